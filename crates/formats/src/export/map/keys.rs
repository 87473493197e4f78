//! The keys that an entity goes out with.

use blockyard_level::quake::{
    Keys, TO_FEET, is_start, key_numbers, live_keys, stored_keys, sun_of_world, to_units, write_sun,
};
use blockyard_level::{Entity, Level, Light, MapSource, Pose};
use glam::{DMat4, DQuat, DVec3};

use super::text::Text;
use crate::map_text::{REPEAT, spell, spelling_in, value_of};

/// With the class that stands for its components, if it has none of its own.
pub(super) fn keys_of(level: &Level, entity: &Entity, class: &str, pose: Pose) -> Keys {
    let mut own = entity.clone();
    own.set_class(class);
    let mut keys = live_keys(&own, pose, level.world().quake_scale);
    if let Some(light) = entity.components().light.filter(|_| class == "light" && entity.class() != Some(class)) {
        // Zero would stand for the usual brightness.
        let reach = light.range * level.world().quake_scale * (light.intensity / Light::default().intensity).sqrt();
        keys.set("light", reach.round().max(1.0).to_string());
    }
    let team = entity.components().player_start.as_ref().map(|start| &start.team).filter(|team| !team.is_empty());
    keys.0.extend(team.map(|team| ("team".into(), team.clone())));
    keys
}

/// Of an entity that has no brushes.
pub(super) fn set_origin(keys: &mut Keys, entity: &Entity, pose: Pose, units_per_metre: f64) {
    let lift = DVec3::Z * f64::from(is_start(keys.get("classname"))) * TO_FEET;
    let origin = to_units(pose.translation, units_per_metre) + lift;
    let spelled = entity
        .map
        .as_ref()
        .and_then(|it| it.key("origin"))
        .map(|text| Keys([("origin".into(), value_of(text))].into()));
    match spelled.filter(|it| it.origin(1.0).is_some_and(|it| to_units(it, 1.0).distance(origin) < 1e-3)) {
        Some(spelled) if spelled.get("origin").is_empty() => _ = keys.0.remove("origin"),
        Some(spelled) => keys.0.extend(spelled.0),
        None => keys.set("origin", origin_text(origin)),
    }
}

/// Lengths are rounded to a micrometre, which must not show.
pub(crate) fn origin_text(origin: DVec3) -> String {
    key_numbers(origin.to_array().map(|part| (part * 1e3).round() / 1e3))
}

/// `entity` is the one that came as `worldspawn`.
pub(super) fn of_world(level: &Level, entity: Option<&Entity>) -> Keys {
    let mut keys = entity.map(|it| keys_of(level, it, "worldspawn", Pose::IDENTITY)).unwrap_or_default();
    if entity.is_none() {
        keys.set("message", &level.settings().name);
    }
    if entity.is_none() || sun_of_world(&keys).is_some_and(|sun| sun != level.world().sun) {
        write_sun(&mut keys, level.world().sun);
    }
    keys.set("classname", "worldspawn");
    keys.set("mapversion", "220");
    keys
}

/// Adds the keys of a second map in the level. The first one's stand, but it needs the WADs of both.
pub(super) fn add_world(keys: &mut Keys, other: &Entity) {
    for (key, value) in stored_keys(other).0 {
        let is_wad = key == "wad";
        let own = keys.0.entry(key).or_insert(value.clone());
        for wad in value.split(';').filter(|_| is_wad) {
            if !own.split(';').any(|known| known == wad) {
                *own += &format!(";{wad}");
            }
        }
    }
}

/// Those of TrenchBroom's keys that the level has no other place for.
pub(super) fn add_kept(keys: &mut Keys, source: Option<&MapSource>, pose: Pose, units_per_metre: f64) {
    let Some(source) = source else { return };
    keys.0.extend(
        source
            .keys
            .iter()
            .filter(|(key, _)| key.starts_with("_tb_") && !key.contains(REPEAT))
            .map(|(key, text)| (key.clone(), value_of(text))),
    );
    // A linked group keeps how it has been moved, from which its editor brings it into line with its copies.
    let Some(motion) = source.place.map(|place| pose * Pose::at(-place)) else { return };
    if keys.0.contains_key("_tb_linked_group_id") && motion.tidied(Pose::IDENTITY) != Pose::IDENTITY {
        let numbers =
            Vec::from_iter(keys.get("_tb_transformation").split_whitespace().map_while(|word| word.parse().ok()));
        let old = numbers.first_chunk().map_or(DMat4::IDENTITY, |rows| DMat4::from_cols_array(rows).transpose());
        let turn = DQuat::from_vec4(to_units(motion.rotation.xyz(), 1.0).extend(motion.rotation.w));
        let new = DMat4::from_rotation_translation(turn, to_units(motion.translation, units_per_metre)) * old;
        let rows = new.transpose().to_cols_array().map(|it| ((it * 1e9).round() / 1e9 + 0.0).to_string());
        keys.set("_tb_transformation", rows.join(" "));
    }
}

/// Says whether each could be written as it is.
pub(super) fn write(out: &mut Text, keys: &Keys, source: Option<&MapSource>) -> bool {
    let mut rows = Vec::from_iter(&keys.0);
    rows.sort_by_key(|(key, _)| (*key != "classname", key.starts_with("_tb_")));
    let mut is_exact = true;
    for (key, value) in rows {
        let is_whole = |text: &&str| spelling_in(&format!("{text}\"\n}}")) == Some(text);
        let prefix = format!("{key}{REPEAT}");
        let repeats = source
            .iter()
            .flat_map(|it| it.keys.range(prefix.clone()..).take_while(|(other, _)| other.starts_with(&prefix)));
        repeats
            .map(|(_, text)| &**text)
            .filter(is_whole)
            .for_each(|text| out.put(&format!("\"{}\" \"{text}\"\n", spell(key))));
        let kept = source.and_then(|it| it.key(key)).filter(|text| is_whole(text) && value_of(text) == *value);
        let (spelled_key, spelled) = (spell(key), kept.map_or_else(|| spell(value), String::from));
        is_exact &= spelled_key == *key && (kept.is_some() || spelled == *value);
        out.put(&format!("\"{spelled_key}\" \"{spelled}\"\n"));
    }
    is_exact
}
