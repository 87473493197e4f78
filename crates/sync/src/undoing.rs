//! What others have worked on is no longer only its maker's to take back.

use std::collections::BTreeSet;

use blockyard_level::{Entity, EntityId, Level};

use crate::properties::HERE;
use crate::reading::Source;
use crate::records::Name;
use crate::writing::Edit;

/// The records that `edit` made and that must outlast its undo: those that have been changed since, those that something
/// outside the edit is in or uses, and all that these need in turn.
pub(crate) fn built_on(edit: &Edit, source: Source, level: &Level) -> BTreeSet<Name> {
    let makings = edit.0.iter().filter(|it| it.path == HERE && it.values[0].is_null());
    let made = BTreeSet::from_iter(makings.map(|it| &it.name));
    let own = BTreeSet::from_iter(edit.0.iter().map(|it| &it.name));
    let is_foreign = |id: EntityId| !own.contains(&Name::Entity(id));
    let assets_of = |entity: &Entity| {
        let materials = entity.materials().filter_map(|id| source.numbering.key(id)).map(Name::Material);
        Vec::from_iter(materials.chain(entity.prefab.map(Name::Prefab)))
    };
    let changed = edit.0.iter().filter(|it| it.is_making).map(|it| &it.name);
    let changed =
        changed.filter(|name| source.records.get(name).is_some_and(|it| it.first_properties() != it.properties()));
    let holds_foreign = |name: &&Name| match **name {
        Name::Entity(id) => {
            let placed =
                level.children(Some(id)).iter().filter(|it| level.get(*it).is_some_and(|it| it.part.is_none()));
            placed.chain(level.wires_to(id).map(|(wire, _)| wire)).any(is_foreign)
        }
        _ => false,
    };
    let mut pending = Vec::from_iter(changed.chain(made.iter().copied().filter(holds_foreign)).cloned());
    if made.iter().any(|name| matches!(name, Name::Material(_) | Name::Prefab(_))) {
        let others = level.walk().filter(|it| it.part.is_none() && is_foreign(it.id));
        pending.extend(others.flat_map(|it| assets_of(it)).filter(|name| made.contains(name)));
    }
    let mut kept = BTreeSet::new();
    while let Some(name) = pending.pop() {
        if made.contains(&name)
            && kept.insert(name.clone())
            && let Name::Entity(id) = name
            && let Some(entity) = level.get(id)
        {
            pending.extend(assets_of(entity).into_iter().chain(entity.parent.map(Name::Entity)));
        }
    }
    kept
}
