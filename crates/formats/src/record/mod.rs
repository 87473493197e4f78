//! Records as they are written. These types are apart from those in memory, so that either can change.

pub(crate) mod class;
mod components;
mod entity;
mod faces;
mod list;
mod map_source;
pub(crate) mod material;
pub(crate) mod mesh;
pub(crate) mod parse;
pub(crate) mod prefab;
mod shapes;
mod sparse;
mod terrain;
mod usual;
mod world;

pub(crate) use self::components::review::NoteRecord;
pub(crate) use self::entity::EntityRecord;
pub(crate) use self::list::List;
pub(crate) use self::prefab::outline;
pub(crate) use self::sparse::Written;
#[cfg(test)]
pub(crate) use self::world::WorldRecord;
pub(crate) use self::world::{read_world, world_json};
