use std::collections::BTreeMap;

use blockyard_level::limits::{ENTITY_LIMIT_TEXT, MAX_ENTITIES};
use blockyard_level::{Array, Entity, EntityId, Level, LoosePrefab, Outcome, Prefab, PrefabId, Prefabs, refuse};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use super::EntityRecord;
use crate::assets::Assets;
use crate::json_style::to_json;
use crate::record::usual::is_default;

/// What each of its instances holds.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct PrefabRecord {
    /// Unique among the level's prefabs.
    id: u32,
    #[serde(default)]
    name: String,
    /// Makes it repeat its one part, which is an instance.
    array: Option<ArrayRecord>,
    /// Ids that its parts point at and that are no part's, each with the id in the level that it stands for.
    #[serde(default)]
    outside: BTreeMap<u64, u64>,
    /// Its parts, with ids of their own. One with no parent hangs from the instance.
    #[serde(default)]
    entities: Vec<EntityRecord>,
}

#[derive(Default, Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
struct ArrayRecord {
    /// From 1 to 10,000, with the first.
    count: u32,
    /// Metres from each copy to the next.
    step: [f64; 3],
    /// Degrees from each to the next, about Y.
    #[serde(skip_serializing_if = "is_default")]
    turn: f64,
    /// A line that they are also spread along and turn with.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    path: Vec<[f64; 3]>,
    /// Metres between them along it. Without this they reach from end to end.
    #[serde(skip_serializing_if = "is_default")]
    spacing: f64,
}

impl PrefabRecord {
    /// With one part on a line, as for the level's entities.
    pub(super) fn json((id, prefab): (PrefabId, &Prefab)) -> String {
        Self::json_with(id, prefab, prefab.written_parts())
    }

    /// For storage, which keeps the parts apart.
    pub(crate) fn json_without_parts((id, prefab): (PrefabId, &Prefab)) -> String {
        Self::json_with(id, prefab, &[])
    }

    /// Puts back the parts that storage kept apart, and says whether it came with some of its own.
    pub(crate) fn rejoin(&mut self, parts: &mut BTreeMap<u32, Vec<(i64, EntityRecord)>>) -> bool {
        let (mut own, had_some) = (parts.remove(&self.id).unwrap_or_default(), !self.entities.is_empty());
        own.sort_unstable_by_key(|(order, _)| *order);
        self.entities.extend(own.into_iter().map(|(_, part)| part));
        had_some
    }

    fn json_with(id: PrefabId, prefab: &Prefab, parts: &[Entity]) -> String {
        let parts: Vec<_> = parts.iter().map(|part| format!("\n  {}", to_json(&EntityRecord::from(part)))).collect();
        let array = prefab.array().map_or(String::new(), |&Array { count, step, turn, ref path, spacing }| {
            let record = ArrayRecord {
                count,
                step: step.into(),
                turn,
                path: path.iter().map(DVec3::to_array).collect(),
                spacing,
            };
            format!(r#""array": {}, "#, to_json(&record))
        });
        let outside = BTreeMap::from_iter(prefab.outside().iter().map(|(key, id)| (key.0, id.0)));
        let outside = if outside.is_empty() { String::new() } else { format!(r#""outside": {}, "#, to_json(&outside)) };
        format!(
            r#"{{"id": {id}, "name": {}, {array}{outside}"entities": [{}]}}"#,
            to_json(&prefab.name),
            parts.join(",")
        )
    }

    /// Without its parts.
    pub(crate) fn into_loose(self) -> LoosePrefab {
        let array = |ArrayRecord { count, step, turn, path, spacing }| Array {
            count,
            step: step.into(),
            turn,
            path: path.into_iter().map(DVec3::from).collect(),
            spacing,
        };
        let outside = self.outside.into_iter().map(|(key, id)| (EntityId(key), EntityId(id))).collect();
        LoosePrefab { name: self.name, array: self.array.map(array), outside, ..LoosePrefab::default() }
    }

    pub(crate) fn add_to(self, prefabs: &mut Prefabs, assets: &Assets) -> Outcome {
        let id = PrefabId(self.id);
        if prefabs.get(id).is_some() {
            refuse!("duplicate prefab id {}", self.id);
        }
        let parts: Vec<_> =
            self.entities.into_iter().map(|record| record.into_entity(0, assets)).collect::<Outcome<_>>()?;
        let LoosePrefab { name, array, outside, .. } = Self { entities: Vec::new(), ..self }.into_loose();
        let prefab = match (array, &parts[..]) {
            (None, _) => Prefab::new(name, parts)?.pointing_out(outside)?,
            (Some(array), [first]) => Prefab::of_array(name, first, array)?,
            _ => refuse!("an array repeats one instance of a prefab"),
        };
        prefabs.set(id, prefab);
        // A few bytes make many parts, so they are counted as they come.
        if prefabs.iter().map(|(_, it)| it.array().map_or(0, |it| it.count as usize)).sum::<usize>() > MAX_ENTITIES {
            refuse!("{ENTITY_LIMIT_TEXT}");
        }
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

/// None where they simply follow the instance's own, or are those of an array that nothing points into.
fn part_ids(level: &Level, entity: &Entity) -> Vec<u64> {
    let ids = || level.subtrees(entity.prefab.map(|_| entity.id)).map(|part| part.id.0);
    let is_array = |id: &PrefabId| level.prefabs().get(*id).is_some_and(|it| it.array().is_some());
    let has_array = || level.subtrees([entity.id]).filter_map(|it| it.prefab).any(|id| is_array(&id));
    let outside = || level.prefabs().iter().flat_map(|(_, it)| it.outside().values().copied());
    let targets = || level.links().map(|link| link.target).chain(outside());
    let is_free =
        || entity.prefab.is_some() && has_array() && !targets().any(|target| level.is_within(target, entity.id));
    if is_free() || ids().zip(entity.id.0..).all(|(id, next)| id == next) {
        Vec::new()
    } else {
        ids().skip(1).collect()
    }
}
