//! A prefab's parts are stored apart from the list of prefabs, in runs of ids, so that editing one writes one run.

use std::collections::{BTreeMap, BTreeSet};

use blockyard_level::{Entity, Prefab, PrefabId, Prefabs};
use serde_json::value::RawValue;

use super::{ENTITIES_PER_CHUNK, Key, rows_of};
use crate::assets::Assets;
use crate::error::json_cause;
use crate::json_style::to_json;
use crate::record::parse::parse;
use crate::record::prefab::PrefabRecord;
use crate::record::{EntityRecord, List};

pub(super) const PARTS: &str = "parts:";

fn run_of(part: &Entity) -> u64 {
    part.id.0 / ENTITIES_PER_CHUNK as u64
}

fn runs(prefab: Option<&Prefab>) -> BTreeMap<u64, Vec<&Entity>> {
    let mut runs = BTreeMap::<_, Vec<_>>::new();
    prefab
        .into_iter()
        .flat_map(Prefab::written_parts)
        .for_each(|part| runs.entry(run_of(part)).or_default().push(part));
    runs
}

/// The chunks in which they differ.
pub(super) fn differences(old: &Prefabs, new: &Prefabs) -> BTreeSet<Key> {
    let mut keys = BTreeSet::new();
    for id in BTreeSet::from_iter(old.iter().chain(new.iter()).map(|(id, _)| id)) {
        let [before, after] = [old, new].map(|prefabs| prefabs.get(id));
        if before == after {
            continue;
        }
        let [head_before, head_after] = [before, after].map(|it| it.map(|it| (&it.name, it.array(), it.outside())));
        keys.extend((head_before != head_after).then_some(Key::List(List::Prefabs)));
        let [before, after] = [before, after].map(runs);
        keys.extend(
            before
                .keys()
                .chain(after.keys())
                .filter(|run| before.get(run) != after.get(run))
                .map(|run| Key::Parts(id, *run)),
        );
    }
    keys
}

pub(super) fn list_json(prefabs: &Prefabs) -> Option<String> {
    let lines = Vec::from_iter(prefabs.iter().map(PrefabRecord::json_without_parts));
    (!lines.is_empty()).then(|| format!("[{}]", lines.join(", ")))
}

pub(super) fn parts_json(prefabs: &Prefabs, id: PrefabId, run: u64) -> Option<String> {
    let parts = prefabs.get(id)?.written_parts().iter().filter(|part| run_of(part) == run);
    let rows = Vec::from_iter(parts.map(|part| (part.order, EntityRecord::from(part))));
    (!rows.is_empty()).then(|| to_json(&rows))
}

/// With whether the list held the parts itself, as in version 1. An error is a chunk's name and the cause.
pub(super) fn read<'a>(stored: &'a [(String, String)], assets: &Assets) -> Result<(Prefabs, bool), (&'a str, String)> {
    let mut parts = BTreeMap::<_, Vec<_>>::new();
    for (chunk, text) in stored.iter().filter(|(chunk, _)| chunk.starts_with(PARTS)) {
        let id = chunk
            .split(':')
            .nth(1)
            .and_then(|id| id.parse().ok())
            .ok_or((&**chunk, "no such chunk is known".into()))?;
        parts.entry(id).or_default().extend(rows_of(text).map_err(|cause| (&**chunk, cause))?);
    }
    let (name, mut prefabs, mut held_parts) = (List::Prefabs.key(), Prefabs::default(), false);
    let text = stored.iter().find(|(chunk, _)| chunk == name).map_or("[]", |(_, text)| text);
    for json in serde_json::from_str::<Vec<&RawValue>>(text).map_err(|error| (name, json_cause(&error)))? {
        let mut record: PrefabRecord = parse(json.get(), "a prefab").map_err(|(_, cause)| (name, cause))?;
        held_parts |= record.rejoin(&mut parts);
        record.add_to(&mut prefabs, assets).map_err(|cause| (name, cause.0))?;
    }
    match parts.keys().next() {
        Some(id) => Err((name, format!("the prefab {id} has stored parts, but is not listed"))),
        None => Ok((prefabs, held_parts)),
    }
}
