//! Single records as the level file has them, for those who share a level piece by piece.

use blockyard_level::{
    Asset, Class, Classes, Entity, LoosePrefab, Material, MaterialId, MeshEntry, Outcome, Prefab, PrefabId, Refusal,
    World,
};
use serde::de::DeserializeOwned;

use crate::assets::Assets;
use crate::json_style::to_json;
use crate::record::class::ClassRecord;
use crate::record::material::MaterialRecord;
use crate::record::mesh::MeshEntryRecord;
use crate::record::prefab::PrefabRecord;
use crate::record::{self, EntityRecord};

/// Turns the number of a material in the level into its number in a record, or back.
pub type Renumber<'a> = &'a mut dyn FnMut(u64) -> u64;

fn renumber_all<'a>(numbers: impl IntoIterator<Item = &'a mut u64>, renumber: Renumber) {
    numbers.into_iter().filter(|number| **number != 0).for_each(|number| *number = renumber(*number));
}

/// With no spaces.
pub fn entity_json(entity: &Entity, renumber: Renumber) -> String {
    let mut record = EntityRecord::from(entity);
    record.id = None;
    renumber_all(record.materials_mut(), renumber);
    serde_json::to_string(&record).unwrap_or_default()
}

pub fn material_json(id: MaterialId, material: &Material) -> String {
    to_json(&MaterialRecord::of(id, material))
}

pub fn mesh_json(entry: &MeshEntry, renumber: Renumber) -> String {
    let mut record = MeshEntryRecord::of(entry);
    renumber_all(&mut record.mesh.materials, renumber);
    to_json(&record)
}

pub fn class_json(class: &Class) -> String {
    to_json(&ClassRecord::of(class))
}

/// Without its parts.
pub fn prefab_json(id: PrefabId, prefab: &Prefab) -> String {
    PrefabRecord::json_without_parts((id, prefab))
}

pub fn world_json(world: &World) -> String {
    record::world_json(world).unwrap_or_else(|| "{}".into())
}

fn parse<T: DeserializeOwned>(json: &str) -> Outcome<T> {
    record::parse::parse(json, "a record").map_err(|(_, cause)| Refusal(cause))
}

/// In each of these, `assets` are those that the record names.
pub fn read_entity(json: &str, order: i64, assets: Vec<Asset>, renumber: Renumber) -> Outcome<Entity> {
    let mut record = parse::<EntityRecord>(json)?;
    renumber_all(record.materials_mut(), renumber);
    record.into_entity(order, &Assets::of(assets))
}

pub fn read_material(json: &str, assets: Vec<Asset>) -> Outcome<(MaterialId, Material)> {
    parse::<MaterialRecord>(json)?.into_material(&Assets::of(assets), &mut Default::default())
}

pub fn read_mesh(json: &str, assets: Vec<Asset>, renumber: Renumber) -> Outcome<MeshEntry> {
    let mut record = parse::<MeshEntryRecord>(json)?;
    renumber_all(&mut record.mesh.materials, renumber);
    record.into_entry(&Assets::of(assets))
}

/// Adds it to `classes`, which must not have it.
pub fn read_class(json: &str, classes: &mut Classes) -> Outcome {
    parse::<ClassRecord>(json)?.add_to(classes)
}

pub fn read_prefab(json: &str) -> Outcome<LoosePrefab> {
    parse(json).map(PrefabRecord::into_loose)
}

pub fn read_world(json: &str) -> Outcome<World> {
    record::read_world(json).map_err(|(_, cause)| Refusal(cause))
}
