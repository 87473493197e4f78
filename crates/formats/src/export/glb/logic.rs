//! All that acts in Play as extras.

use blockyard_level::{Entity, EntityId, Level};
use serde_json::{Map, Value, json};

use crate::record::EntityRecord;

fn record(entity: &Entity) -> Value {
    json!(EntityRecord::from(&Entity { components: entity.components.clone(), ..Entity::empty() }))
}

/// One that another points at has its id.
pub(super) fn wires_among(level: &Level, ids: impl Iterator<Item = EntityId>) -> Vec<Value> {
    let wires = ids.filter_map(|id| level.get(id)).filter(|it| it.as_wire().is_some());
    Vec::from_iter(wires.map(|wire| {
        let mut keys = record(wire)["wire"].take();
        if level.holders_of(wire.id).next().is_some() {
            keys["id"] = wire.id.0.into();
        }
        keys
    }))
}

/// What goes under `extras.blockyard`: its components as the level file has them, its wires, and the id that they point at.
pub(super) fn marks_of(level: &Level, entity: &Entity) -> Map<String, Value> {
    let mut marks = Map::new();
    if entity.components().has_logic() {
        let (mut record, keys) = (record(entity), entity.components().present().filter(|it| it.is_logic()));
        marks.extend(keys.map(|it| (it.key().into(), record[it.key()].take())));
    }
    let wires = wires_among(level, level.children(Some(entity.id)).iter());
    marks.extend((!wires.is_empty()).then(|| ("wires".into(), wires.into())));
    if !marks.is_empty()
        || level.holders_of(entity.id).any(|id| level.get(id).is_some_and(|it| it.components().has_logic()))
    {
        marks.insert("id".into(), entity.id.0.into());
    }
    marks
}

/// Whether it is a door, or a part of one. Nothing would open it in an engine, so a collider would wall the way off.
pub(super) fn is_door(level: &Level, entity: &Entity) -> bool {
    let is_one = |it: &Entity| {
        it.components()
            .mover
            .is_some_and(|mover| mover.fits || it.class().is_some_and(|class| class.starts_with("func_door")))
    };
    level.lineage(entity.id).any(|it| is_one(it))
}
