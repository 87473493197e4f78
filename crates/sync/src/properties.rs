//! A record's JSON as separate properties, each of which one person's edit wins.

use std::collections::BTreeMap;

use blockyard_level::ShapeKind;
use serde_json::{Map, Value, json};

/// By path. What has its usual value is left out.
pub(crate) type Properties = BTreeMap<String, Value>;

/// Whether the record exists. A deleted one keeps the rest, for undo and for its orphans.
pub(crate) const HERE: &str = "here";
/// An entity's parent and its order among its siblings, which must go together.
pub(crate) const PLACE: &str = "place";
/// For a part, its instance and its id in the prefab. No other property then counts.
pub(crate) const PART: &str = "part";
const SHAPE: &str = "shape";
const SIDES: [&str; 6] = ["+x", "-x", "+y", "-y", "+z", "-z"];
/// Objects whose members mean nothing apart.
const WHOLE: [&str; 4] = ["poly", "map", "texture_lock", "array"];
/// Objects that are only lists of members. Any other counts only while it has a property of its own, as a component does.
const BAGS: [&str; 7] = ["face_materials", "face_alignments", "outside", "sun", "sky", "player", "mesh"];

fn is_shape(key: &str) -> bool {
    ShapeKind::ALL.iter().any(|kind| kind.key() == key)
}

/// Of an object, or of its first level alone.
pub(crate) fn flatten(json: &str, is_deep: bool) -> Properties {
    let mut all = Properties::from([(HERE.into(), true.into())]);
    for (key, value) in serde_json::from_str::<Map<_, _>>(json).unwrap_or_default() {
        if is_deep && is_shape(&key) {
            all.insert(SHAPE.into(), key.clone().into());
        }
        match (&*key, value) {
            ("id" | "entities", _) | (_, Value::Null) => {}
            (_, value) if !is_deep || WHOLE.contains(&&*key) => _ = all.insert(key, value),
            ("translation", Value::Array(parts)) => add_parts(&mut all, &key, parts, |part| *part != 0.0),
            ("face_materials", Value::Array(ids)) => {
                all.extend(
                    SIDES.iter().zip(ids).filter(|(_, id)| *id != 0).map(|(side, id)| (format!("{key}/{side}"), id)),
                );
            }
            (_, Value::Object(mut members)) => {
                if is_shape(&key) {
                    add_parts(&mut all, "size", parts_of(members.remove("size")), |_| true);
                } else if !BAGS.contains(&&*key) {
                    all.insert(key.clone(), json!({}));
                }
                if key == "terrain" {
                    add_parts(&mut all, &chunks_path(&members), parts_of(members.remove("chunks")), |hash| *hash != "");
                }
                all.extend(members.into_iter().map(|(name, value)| (format!("{key}/{name}"), value)));
            }
            (_, value) => _ = all.insert(key, value),
        }
    }
    all
}

pub(crate) fn of_entity(json: &str, order: i64) -> Properties {
    let mut all = flatten(json, true);
    let parent = all.remove("parent");
    all.insert(PLACE.into(), json!([parent, order]));
    all
}

fn parts_of(list: Option<Value>) -> Vec<Value> {
    if let Some(Value::Array(parts)) = list { parts } else { Vec::new() }
}

fn add_parts(all: &mut Properties, path: &str, parts: Vec<Value>, counts: impl Fn(&Value) -> bool) {
    all.extend(
        parts
            .into_iter()
            .enumerate()
            .filter(|(_, part)| counts(part))
            .map(|(place, part)| (format!("{path}/{place}"), part)),
    );
}

fn samples_of(terrain: &Map<String, Value>) -> [u64; 2] {
    [0, 1].map(|axis| terrain.get("samples").and_then(|it| it[axis].as_u64()).unwrap_or(0).min(8192))
}

/// A chunk is of use only to terrain with as many samples as it was made for.
fn chunks_path(terrain: &Map<String, Value>) -> String {
    let [across, along] = samples_of(terrain);
    format!("chunks/{across}x{along}")
}

/// The object that the file would have.
pub(crate) fn unflatten(all: &Properties) -> Map<String, Value> {
    let part = |path: &str, place: u64| all.get(&format!("{path}/{place}")).cloned();
    let shape = all.get(SHAPE).and_then(Value::as_str);
    let mut object = Map::new();
    object.extend(shape.map(|key| (key.into(), json!({}))));
    for (path, value) in all {
        let (key, member) = path.split_once('/').map_or((&**path, None), |(key, member)| (key, Some(member)));
        match (key, member) {
            (HERE | PART | SHAPE | "size" | "chunks" | "order", _) => {}
            _ if is_shape(key) && shape != Some(key) => {}
            (PLACE, _) => {
                object.extend(Some(&value[0]).filter(|it| !it.is_null()).map(|it| ("parent".into(), it.clone())))
            }
            ("translation", _) => {
                _ = object.insert(key.into(), (0..3).map(|axis| part(key, axis).unwrap_or(0.into())).collect())
            }
            (_, None) => _ = object.insert(key.into(), value.clone()),
            (_, Some(member)) => {
                let outer = if BAGS.contains(&key) {
                    Some(object.entry(key).or_insert(json!({})))
                } else {
                    object.get_mut(key)
                };
                outer.and_then(Value::as_object_mut).map(|outer| outer.insert(member.into(), value.clone()));
            }
        }
    }
    let is_sized = |key: &&str| ShapeKind::ALL.iter().any(|kind| kind.key() == *key && kind.has_size());
    if let Some(Value::Object(shape)) = shape.filter(is_sized).and_then(|key| object.get_mut(key)) {
        shape.insert("size".into(), (0..3).map(|axis| part("size", axis).unwrap_or(1.into())).collect());
    }
    if let Some(Value::Object(terrain)) = object.get_mut("terrain") {
        let (path, count) =
            (chunks_path(terrain), samples_of(terrain).iter().map(|it| it.div_ceil(128)).product::<u64>());
        terrain.insert("chunks".into(), (0..count).map(|place| part(&path, place).unwrap_or("".into())).collect());
    }
    object
}

/// What `read` makes of as many of the properties as it takes, and whether it had to do without some.
pub(crate) fn salvage<T>(all: &Properties, mut read: impl FnMut(&Properties) -> Option<T>) -> (Option<T>, bool) {
    /// Trying each alone costs the square of their number.
    const MOST_TRIED: usize = 64;
    if let Some(whole) = read(all) {
        return (Some(whole), false);
    }
    let without = |path: &String| {
        all.iter().filter(|(own, _)| *own != path).map(|(own, value)| (own.clone(), value.clone())).collect()
    };
    if let Some(most) = all.keys().filter(|path| *path != SHAPE).take(MOST_TRIED).find_map(|path| read(&without(path)))
    {
        return (Some(most), true);
    }
    // The shape goes first, because materials and switches mean nothing without one.
    let mut groups = BTreeMap::<_, Properties>::new();
    for (path, value) in all {
        let key = path.split('/').next().unwrap_or_default();
        let group = if key == SHAPE || key == "size" || is_shape(key) {
            ""
        } else if key == "chunks" {
            "terrain"
        } else {
            key
        };
        groups.entry(group).or_default().insert(path.clone(), value.clone());
    }
    let mut kept = Properties::new();
    for group in groups.into_values().take(MOST_TRIED) {
        let more = kept.clone().into_iter().chain(group).collect();
        kept = if read(&more).is_some() { more } else { kept };
    }
    (read(&kept), true)
}
