//! Movers and sequences as animations.

use blockyard_level::{Animation, Aspect, Channel, Components, Easing, Entity, EntityId, IdMap, Level, Mover, Pose};
use glam::DVec3;
use serde_json::{Value, json};

use super::document::{Document, Use};

/// Keys of a curve between two poses. A turn takes more, so that none is far from the next.
const KEYS: f64 = 24.0;
const DEGREES_PER_KEY: f64 = 10.0;
const MOST_STOPS: usize = 4096;

/// A node's number, and what takes its entity's parent's frame to that of the node's parent.
pub(super) type Node = (usize, Pose);

/// The samplers and channels of one animation.
#[derive(Default)]
struct Curves(Vec<Value>, Vec<Value>);

impl Curves {
    /// The times must rise, also as they are rounded.
    fn add(&mut self, out: &mut Document, (node, outer): Node, turns: bool, keys: &[(f64, Pose)]) {
        let mut accessor = |numbers: Vec<f32>, mut item: Value| {
            let bytes = Vec::from_iter(numbers.into_iter().flat_map(f32::to_le_bytes));
            (item["bufferView"], item["componentType"], item["count"]) =
                (out.view(&bytes, Use::Other).into(), 5126.into(), keys.len().into());
            out.share("accessors", &item)
        };
        let input = accessor(
            keys.iter().map(|it| it.0 as f32).collect(),
            json!({ "type": "SCALAR", "min": [0], "max": [keys[keys.len() - 1].0 as f32] }),
        );
        let poses = keys.iter().map(|it| outer * it.1);
        let (path, output) = match turns {
            true => (
                "rotation",
                accessor(
                    poses.flat_map(|it| it.rotation.normalize().as_quat().to_array()).collect(),
                    json!({ "type": "VEC4" }),
                ),
            ),
            false => (
                "translation",
                accessor(poses.flat_map(|it| it.translation.as_vec3().to_array()).collect(), json!({ "type": "VEC3" })),
            ),
        };
        self.1.push(json!({ "sampler": self.0.len(), "target": { "node": node, "path": path } }));
        self.0.push(json!({ "input": input, "output": output }));
    }

    fn finish(self, out: &mut Document, name: String) {
        if !self.0.is_empty() {
            out.push("animations", &json!({ "name": name, "samplers": self.0, "channels": self.1 }));
        }
    }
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

pub(super) fn add_mover(out: &mut Document, level: &Level, entity: &Entity, node: Node, name: String) {
    let Some(mover) = entity.components().mover else { return };
    let (keys, mut curves) = (keys_of(level, entity, mover), Curves::default());
    curves.add(out, node, false, &keys);
    if mover.turn != 0.0 && mover.route.is_none() {
        curves.add(out, node, true, &keys);
    }
    curves.finish(out, name);
}

/// Those between which a channel is nearly straight.
fn times_of(channel: &Channel, length: f64) -> Vec<f64> {
    let mut times = vec![0.0, length];
    for span in &channel.spans {
        let of_turn =
            if channel.aspect == Aspect::Rotation { (span.reach() * 2.0 / DEGREES_PER_KEY).ceil() } else { 0.0 };
        // A longer way needs more keys to stay within a centimetre.
        let of_curve = if span.easing == Easing::Linear {
            1.0
        } else {
            (span.reach() * 100.0).sqrt().ceil().clamp(1.0, 8.0 * KEYS)
        };
        let count = of_curve.max(of_turn.min(4.0 * KEYS));
        times.extend((0..=count as u32).map(|key| span.start + (span.end - span.start) * f64::from(key) / count));
        // One of hardly any duration is a jump, whose two sides rounding must not join.
        times.extend(
            [span.start - 0.001, span.end + 0.001]
                .map(|it| it.clamp(0.0, length))
                .into_iter()
                .filter(|_| span.end - span.start < 0.002),
        );
    }
    times.sort_by(f64::total_cmp);
    times.dedup_by_key(|time| *time as f32);
    times
}

pub(super) fn add_sequence(out: &mut Document, level: &Level, sequence: EntityId, nodes: &IdMap<Node>, name: String) {
    let (animation, mut curves) = (Animation::of(level, sequence), Curves::default());
    for driven in &animation.targets {
        let Some((node, target)) = nodes.get(&driven.id).zip(level.get(driven.id)) else { continue };
        for channel in [Aspect::Translation, Aspect::Rotation].into_iter().filter_map(|it| driven.channel(it)) {
            let keys =
                times_of(channel, animation.length).into_iter().map(|time| (time, driven.pose_at(target.pose, time)));
            curves.add(out, *node, channel.aspect == Aspect::Rotation, &Vec::from_iter(keys));
        }
    }
    curves.finish(out, name);
}
