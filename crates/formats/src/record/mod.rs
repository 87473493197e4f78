//! Records as they are written. These types are apart from those in memory, so that either can change.

mod component;
mod entity;
mod list;
mod material;
mod mesh;
mod prefab;
mod shape;
mod sparse;
mod terrain;
mod world;

use serde::de::DeserializeOwned;

pub(crate) use self::entity::EntityRecord;
pub(crate) use self::list::List;
pub(crate) use self::material::MaterialRecord;
pub(crate) use self::mesh::StockMeshRecord;
pub(crate) use self::prefab::{PrefabRecord, outline};
#[cfg(test)]
pub(crate) use self::world::WorldRecord;
pub(crate) use self::world::{read_world, world_json};
use crate::error::json_cause;

/// Reads one record's JSON. An error gives the line within `json`, and the cause with its key.
fn parse<T: DeserializeOwned>(json: &str, what: &str) -> Result<T, (usize, String)> {
    if !json.starts_with('{') {
        return Err((1, format!("{what} must be an object")));
    }
    serde_json::from_str(json).map_err(|error| {
        // Tracking the path is slow, so it is done on a second reading.
        let tracked = serde_path_to_error::deserialize::<_, T>(&mut serde_json::Deserializer::from_str(json));
        let path = tracked.err().map(|error| error.path().to_string()).filter(|path| path != ".");
        let cause = json_cause(&error);
        let path = path.filter(|_| !cause.starts_with("unknown key"));
        (error.line(), path.map_or(cause.clone(), |path| format!("{path}: {cause}")))
    })
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn is_true(value: &bool) -> bool {
    *value
}

fn yes() -> bool {
    true
}
