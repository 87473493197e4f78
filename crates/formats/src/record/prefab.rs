use blockyard_level::{Entity, Level, Outcome, Prefab, PrefabId, Prefabs, refuse};
use serde::{Deserialize, Serialize};

use super::EntityRecord;
use crate::assets::Assets;
use crate::json_style::to_json;

/// What each of its instances holds.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct PrefabRecord {
    /// Unique among the level's prefabs.
    id: u32,
    #[serde(default)]
    name: String,
    /// Its parts, with ids of their own. One with no parent hangs from the instance.
    #[serde(default)]
    entities: Vec<EntityRecord>,
}

impl PrefabRecord {
    /// With one part on a line, as for the level's entities.
    pub(super) fn json((id, prefab): (PrefabId, &Prefab)) -> String {
        let parts: Vec<_> =
            prefab.parts().iter().map(|part| format!("\n  {}", to_json(&EntityRecord::from(part)))).collect();
        format!(r#"{{"id": {id}, "name": {}, "entities": [{}]}}"#, to_json(&prefab.name), parts.join(","))
    }

    pub(super) fn add_to(self, prefabs: &mut Prefabs, assets: &Assets) -> Outcome {
        if prefabs.get(PrefabId(self.id)).is_some() {
            refuse!("duplicate prefab id {}", self.id);
        }
        let parts = self.entities.into_iter().map(|record| record.into_entity(0, assets)).collect::<Outcome<_>>()?;
        prefabs.set(PrefabId(self.id), Prefab::new(self.name, parts)?);
        Ok(())
    }
}

/// The records of a file or a link, in which an instance stands for its parts.
pub(crate) fn outline(level: &Level) -> impl Iterator<Item = EntityRecord> {
    level.walk().filter(|entity| entity.part.is_none()).map(|entity| {
        let mut record = EntityRecord::from(&**entity);
        record.parts = part_ids(level, entity);
        record
    })
}

/// None where they simply follow the instance's own.
fn part_ids(level: &Level, entity: &Entity) -> Vec<u64> {
    let ids = || level.subtrees(entity.prefab.map(|_| entity.id)).map(|part| part.id.0);
    if ids().zip(entity.id.0..).all(|(id, next)| id == next) { Vec::new() } else { ids().skip(1).collect() }
}
