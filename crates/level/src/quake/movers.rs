//! Doors, platforms, buttons and trains: the mover that their keys describe, and the keys for a mover.

use glam::DVec3;

use super::following::live_keys;
use super::keys::{Keys, facing_along, key_number};
use crate::limits::{LONGEST_WAIT, MAX_SIDE};
use crate::{Easing, Entity, Level, Mover, Opens, Pose, round_length, round_lengths};

/// Spawn flags of a door.
pub(super) const STARTS_OPEN: u32 = 1;
pub(super) const STANDS_ALONE: u32 = 4;
pub const GOLD_KEY: u32 = 8;
pub const SILVER_KEY: u32 = 16;
pub const TOGGLES: u32 = 32;

/// The corners, in the world, of the box around the solids of an entity and of those under it.
pub fn brush_bounds(level: &Level, entity: &Entity) -> Option<[DVec3; 2]> {
    let boxes = level.subtrees([entity.id]).filter_map(|part| {
        let solid = part.solid.as_ref().filter(|solid| !solid.cutter)?;
        let pose = level.world_pose(part.id) * Pose::at(solid.centre());
        let half = glam::DMat3::from_quat(pose.rotation).abs() * solid.size / 2.0;
        Some([pose.translation - half, pose.translation + half])
    });
    boxes.reduce(|[low, high], [other_low, other_high]| [low.min(other_low), high.max(other_high)])
}

/// What the keys of `entity` say, but for a train's route. Its brushes are those that the level has under its id.
pub fn mover_of(level: &Level, entity: &Entity) -> Option<Mover> {
    let class = entity.class().filter(|class| class.starts_with("func_"))?;
    let (scale, pose) = (level.world().quake_scale, level.world_pose(entity.id));
    let (keys, [low, high]) = (live_keys(entity, pose, scale), brush_bounds(level, entity)?);
    let (way, has_name) = (keys.facing() * DVec3::NEG_Z, !keys.get("targetname").is_empty());
    let across = |way: DVec3| way.abs().dot(high - low);
    let slide = |lip: f64| way * (across(way) - keys.number_or("lip", lip) / scale);
    let usual = Mover { easing: Easing::Linear, ..Mover::default() };
    let (travel, speed, wait, mover) = match class {
        "func_door" => {
            let is_shot = keys.number_or("health", 0.0) > 0.0;
            let opens = if has_name || is_shot { Opens::Wire } else { Opens::Approach };
            let locked = keys.has_flag(GOLD_KEY | SILVER_KEY);
            let wait = if locked || keys.has_flag(TOGGLES) { -1.0 } else { keys.number_or("wait", 3.0) };
            (slide(8.0), 100.0, wait, Mover { opens, locked, reversed: keys.has_flag(STARTS_OPEN), ..usual })
        }
        // It steps aside and then slides, which is one move here.
        "func_door_secret" => {
            let aside = if keys.has_flag(4) {
                DVec3::NEG_Y
            } else {
                way.cross(DVec3::Y) * if keys.has_flag(2) { -1.0 } else { 1.0 }
            };
            let [width, length] = [("t_width", aside), ("t_length", way)]
                .map(|(key, way)| way * keys.number_or(key, across(way) * scale) / scale);
            (width + length, 50.0, if keys.has_flag(1) { -1.0 } else { keys.number_or("wait", 5.0) }, usual)
        }
        "func_button" => (slide(4.0), 40.0, keys.number_or("wait", 1.0), usual),
        "func_plat" => {
            let height = keys.number_or("height", (high - low).y * scale - 8.0) / scale;
            (
                DVec3::NEG_Y * height,
                150.0,
                3.0,
                Mover { opens: Opens::Ride, reversed: true, starts_open: has_name, locked: has_name, ..usual },
            )
        }
        "func_train" => {
            let pivot = round_lengths(pose.inverse().point(low.with_z(high.z))).clamp_length_max(MAX_SIDE / 2.0);
            let speed = round_length((keys.number_or("speed", 100.0) / scale).clamp(0.01, 100.0));
            return Some(Mover { pivot, speed, opens: if has_name { Opens::Wire } else { Opens::Always }, ..usual });
        }
        _ => return None,
    };
    let (travel, outer) = (travel.clamp_length_max(MAX_SIDE / 2.0), level.world_pose(entity.parent).rotation);
    Some(Mover {
        translation: round_lengths(outer.conjugate() * travel),
        duration: round_length(
            (travel.length() * scale / keys.number_or("speed", speed).abs()).clamp(0.01, LONGEST_WAIT),
        ),
        wait: round_length(wait.clamp(0.0, LONGEST_WAIT)),
        ..mover
    })
}

/// Sets the keys that give brushes of `size` a `travel` in the world, at the pace of `mover`.
pub fn write_mover(keys: &mut Keys, mover: &Mover, travel: DVec3, size: DVec3, units_per_metre: f64) {
    let (way, length) = travel.normalize_and_length();
    let speed = if mover.route.is_some() { mover.speed } else { length / mover.duration };
    keys.set("speed", key_number((speed * units_per_metre).max(0.01)));
    match keys.get("classname") {
        "func_train" => {}
        "func_plat" => keys.set("height", key_number(length * units_per_metre)),
        _ => {
            let lip = key_number((way.abs().dot(size) - length) * units_per_metre);
            keys.direct(facing_along(way));
            // Zero would stand for the usual lip.
            keys.set("lip", if lip == "0" { "0.0001".into() } else { lip });
            keys.set("wait", key_number(if mover.wait > 0.0 { mover.wait } else { -1.0 }));
        }
    }
}
