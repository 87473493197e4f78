//! Keeps a level what the records give: by the records that have changed where that is sure to be so, and else from them all.

use std::collections::BTreeSet;

use blockyard_level::{Change, ChangeSet, Entity, EntityId, Level, Mend, PrefabId, Settings, references};

use crate::reading::{Reader, Source};
use crate::records::{Name, Records};

fn known_prefabs(records: &Records) -> impl Iterator<Item = PrefabId> {
    let names = records.range(Name::Prefab(PrefabId(0))..=Name::Prefab(PrefabId(u32::MAX)));
    names.filter_map(|(name, _)| if let Name::Prefab(id) = name { Some(*id) } else { None })
}

/// `present` only lends its assets.
pub(crate) fn whole(source: Source, present: &Level) -> (Level, Vec<Mend>) {
    let records = source.records;
    let (mut reader, mut settings) = (Reader::new(source, present), Settings::default());
    records.range(..Name::Mesh(String::new())).for_each(|(name, _)| reader.setting(name, &mut settings));
    reader.check_against(&settings, known_prefabs(records));
    reader.meshes(&mut settings);
    let (tree, parts) = reader.tree(Name::Entity(EntityId(0))..);

    let is_here = |id: &PrefabId| records[&Name::Prefab(*id)].is_here();
    let mut wanted = BTreeSet::from_iter(
        known_prefabs(records).filter(is_here).chain(tree.living.values().filter_map(|it| it.prefab)),
    );
    while let Some(id) = wanted.pop_first() {
        let Some(prefab) = reader.prefab(id) else { continue };
        if !is_here(&id) {
            let text = format!(
                "The prefab {} was kept, because an instance of it was placed as it was deleted.",
                prefab.label()
            );
            reader.mends.push(Mend { prefab: Some(id), ids: Vec::new(), text });
        }
        wanted.extend(
            prefab
                .parts()
                .iter()
                .filter_map(|part| part.prefab)
                .filter(|inner| *inner != id && settings.prefabs.get(*inner).is_none()),
        );
        settings.prefabs.set(id, prefab);
    }
    (Level::mended(settings, tree, &parts, &mut reader.mends), reader.mends)
}

/// `None`, with the level as it was, if something has to be mended or a mend may no longer be needed.
/// `own` is what the level has already taken of the change.
pub(crate) fn step(
    source: Source,
    level: &mut Level,
    (changed, own): (&BTreeSet<Name>, &ChangeSet),
    mends: &[Mend],
) -> Option<ChangeSet> {
    let (records, mut reader) = (source.records, Reader::new(source, level));
    let mut settings = changed.range(..Name::Entity(EntityId(0))).next().map(|_| level.settings().clone());
    if settings.is_some() && !mends.is_empty() {
        return None;
    }
    if let Some(settings) = &mut settings {
        let gone = level.materials().iter().filter(|(id, _)| source.numbering.key(*id).is_none());
        gone.for_each(|(id, _)| settings.materials.remove(id));
        changed.iter().for_each(|name| reader.setting(name, settings));
    }
    reader.check_against(settings.as_ref().unwrap_or(level.settings()), known_prefabs(records));
    if let Some(settings) = &mut settings {
        if changed.iter().any(|name| matches!(name, Name::Mesh(_))) {
            reader.meshes(settings);
        }
        let prefab_of = |name: &Name| if let Name::Prefab(id) | Name::Part(id, _) = *name { Some(id) } else { None };
        for id in BTreeSet::from_iter(changed.iter().filter_map(prefab_of)) {
            match records.get(&Name::Prefab(id)).filter(|it| it.is_here()).and_then(|_| reader.prefab(id)) {
                Some(prefab) => settings.prefabs.set(id, prefab),
                None => settings.prefabs.remove(id),
            }
        }
    }
    let wanted = Vec::from_iter(
        changed
            .iter()
            .filter_map(|name| if let Name::Entity(id) = name { Some((*id, reader.entry(name))) } else { None }),
    );
    if !reader.mends.is_empty() {
        return None;
    }
    let changes = level.merge(&wanted, settings, |id| reader.entry(&Name::Entity(id)))?;
    let involved = BTreeSet::from_iter(mends.iter().filter(|mend| mend.prefab.is_none()).flat_map(|mend| &mend.ids));
    let leaves_mends = |changes: &ChangeSet| {
        changes.settings().is_none() && changes.entities().iter().all(|it| !involved.contains(&it.id) && is_local(it))
    };
    if mends.is_empty()
        || (wanted.iter().all(|(id, _)| !involved.contains(id)) && leaves_mends(own) && leaves_mends(&changes))
    {
        return Some(changes);
    }
    level.replay(&changes.reversed());
    None
}

/// Whether no mend of another entity can depend on it.
fn is_local(change: &Change) -> bool {
    let is_plain = |it: &Entity| it.components.is_none() && it.group.is_none() && it.part.is_none();
    let outline = |it: &Entity| {
        let links = Vec::from_iter(references(it).map(|(_, target)| target));
        (it.parent, it.group, it.prefab, it.part, Vec::from_iter(it.components().present()), links)
    };
    match (&change.before, &change.after) {
        (Some(before), Some(after)) => outline(before) == outline(after) && after.diagram_role().is_none(),
        // One that comes back may be what an orphan or a reference has lost, and is then among the mend's own ids.
        (before, after) => before.iter().chain(after).all(|it| is_plain(it)),
    }
}
