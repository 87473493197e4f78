//! Keys that stand for an entity's pose or its light. Whichever of the two was edited, the other follows.

use glam::{DQuat, DVec3};

use super::keys::{Keys, facing_along, is_same_turn, key_numbers};
use super::lights::{lamp_of, write_lamp};
use super::units::to_units;
use crate::{Entity, Light, Pose};

fn is_of_brushes(entity: &Entity) -> bool {
    entity.solid.is_some() || entity.group.is_some()
}

/// Its properties as text, with its class.
pub fn stored_keys(entity: &Entity) -> Keys {
    let mut keys = Keys::of(entity.components().properties.as_ref());
    keys.0.extend(entity.class().map(|class| ("classname".into(), class.into())));
    keys
}

/// The same, brought up to date with where the entity is in the world and how it shines.
pub fn live_keys(entity: &Entity, pose: Pose, units_per_metre: f64) -> Keys {
    let mut keys = stored_keys(entity);
    if entity.class().is_none_or(|class| class == "worldspawn") {
        return keys;
    }
    if is_of_brushes(entity) {
        if keys.has_direction() && !is_same_turn(pose.rotation, DQuat::IDENTITY) {
            keys.direct(pose.rotation * keys.facing());
        }
        // An origin of zero stands for none, and the games would shift the brushes by any other.
        let origin = keys.origin(units_per_metre).filter(|origin| *origin != DVec3::ZERO);
        if let Some((origin, place)) = origin.zip(entity.map.as_ref().and_then(|it| it.place))
            && pose.point(origin - place).distance(origin) > 1e-5
        {
            keys.set("origin", key_numbers(to_units(pose.point(origin - place), units_per_metre).to_array()));
        }
        return keys;
    }
    if let Some(light) = entity.components().light.filter(|_| keys.is_light()) {
        write_lamp(&mut keys, light, pose.rotation, units_per_metre);
    }
    if keys.has_facing() && !is_same_turn(pose.rotation, keys.facing()) {
        keys.face(pose.rotation);
    }
    keys
}

/// Turns an entity and sets its light as far as its keys differ from `old`. `outer` is its parent's turn in the world.
pub fn obey_keys(entity: &mut Entity, old: &Keys, outer: DQuat, units_per_metre: f64) {
    let keys = stored_keys(entity);
    if is_of_brushes(entity) || entity.class().is_none() {
        return;
    }
    if keys.has_facing() && !is_same_turn(keys.facing(), old.facing()) {
        entity.pose = Pose { rotation: outer.conjugate() * keys.facing(), ..entity.pose }.tidied(entity.pose);
    }
    let [before, after] = [old, &keys].map(|keys| lamp_of(keys, units_per_metre));
    entity.edit_components(|it| match (it.light, before, after) {
        (Some(own), Some(before), Some(after)) => {
            macro_rules! merged {
                ($($field:ident),*) => {
                    Light { $($field: if before.$field == after.$field { own.$field } else { after.$field }),* }
                };
            }
            it.light = Some(merged!(kind, colour, intensity, range, angle));
        }
        (None, None, _) | (_, Some(_), None) => it.light = after,
        _ => {}
    });
}

/// Mirrors the way that a door or the like moves, along one of its own axes.
pub fn flip_direction(entity: &mut Entity, axis: usize) {
    let mut keys = stored_keys(entity);
    let way = keys.facing() * DVec3::NEG_Z;
    if is_of_brushes(entity) && keys.has_direction() && way[axis].abs() > 1e-6 {
        keys.direct(facing_along(way.reflect(DVec3::AXES[axis])));
        entity.edit_components(|it| {
            let rows = it.properties.get_or_insert_default();
            rows.retain(|key, _| keys.0.contains_key(key));
            rows.extend(
                keys.0
                    .into_iter()
                    .filter(|(key, _)| matches!(&**key, "angle" | "angles" | "mangle"))
                    .map(|(key, text)| (key, text.into())),
            );
        });
    }
}
