//! Movers as animations, and all that acts in Play as extras.

use blockyard_level::{Components, Entity, EntityId, Level, Mover, Pose};
use glam::DVec3;
use serde_json::{Map, Value, json};

use super::document::{Document, Use};
use crate::record::EntityRecord;

/// Keys of a curve between two poses. A turn takes more, so that none is far from the next.
const KEYS: f64 = 24.0;
const DEGREES_PER_KEY: f64 = 10.0;
const MOST_STOPS: usize = 4096;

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

/// Seconds, each with the pose then in the parent's frame.
fn keys_of(level: &Level, entity: &Entity, mover: Mover) -> Vec<(f64, Pose)> {
    if mover.route.is_none() {
        let count = KEYS.max((mover.turn.abs() * 2.0 / DEGREES_PER_KEY).ceil());
        let shares = (0..=count as u32).map(|key| f64::from(key) / count);
        return shares.map(|share| (share * mover.duration, mover.pose_at(entity.pose, share))).collect();
    }
    let (mut stops, back_to) = level.route_from(mover.route);
    stops.extend(back_to.map(|place| stops[place]));
    let (pivot, outer) = (level.world_pose(entity.id).point(mover.pivot), level.world_pose(entity.parent).rotation);
    let (mut keys, mut time, mut at) = (Vec::<(f64, Pose)>::new(), 0.0, None::<DVec3>);
    for stop in stops.into_iter().take(MOST_STOPS) {
        let (to, own) =
            (level.world_pose(stop).translation, level.get(stop).map_or(Components::NONE, |it| it.components()));
        for seconds in
            [at.replace(to).map_or(0.0, |from| from.distance(to) / mover.speed), own.waypoint.map_or(0.0, |it| it.wait)]
        {
            time += seconds;
            // Times must rise, also as they are rounded.
            if keys.last().is_none_or(|(last, _)| time as f32 > *last as f32) {
                keys.push((time, Pose::at(outer.conjugate() * (to - pivot)) * entity.pose));
            }
        }
    }
    keys
}

/// `outer` takes its parent's frame to that of its node's parent.
pub(super) fn add_animation(
    out: &mut Document,
    level: &Level,
    entity: &Entity,
    (node, outer): (usize, Pose),
    name: String,
) {
    let Some(mover) = entity.components().mover else { return };
    let keys =
        Vec::from_iter(keys_of(level, entity, mover).into_iter().map(|(time, pose)| (time as f32, outer * pose)));
    let mut accessor = |numbers: Vec<f32>, mut item: Value| {
        let bytes = Vec::from_iter(numbers.into_iter().flat_map(f32::to_le_bytes));
        (item["bufferView"], item["componentType"], item["count"]) =
            (out.view(&bytes, Use::Other).into(), 5126.into(), keys.len().into());
        out.share("accessors", &item)
    };
    let input = accessor(
        keys.iter().map(|(time, _)| *time).collect(),
        json!({ "type": "SCALAR", "min": [0], "max": [keys[keys.len() - 1].0] }),
    );
    let mut outputs = vec![(
        "translation",
        accessor(
            keys.iter().flat_map(|(_, it)| it.translation.as_vec3().to_array()).collect(),
            json!({ "type": "VEC3" }),
        ),
    )];
    if mover.turn != 0.0 && mover.route.is_none() {
        outputs.push((
            "rotation",
            accessor(
                keys.iter().flat_map(|(_, it)| it.rotation.normalize().as_quat().to_array()).collect(),
                json!({ "type": "VEC4" }),
            ),
        ));
    }
    let samplers = Vec::from_iter(outputs.iter().map(|(_, output)| json!({ "input": input, "output": output })));
    let channels = outputs
        .iter()
        .enumerate()
        .map(|(sampler, (path, _))| json!({ "sampler": sampler, "target": { "node": node, "path": path } }));
    out.push("animations", &json!({ "name": name, "samplers": samplers, "channels": Vec::from_iter(channels) }));
}
