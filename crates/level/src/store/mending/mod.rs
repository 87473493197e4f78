//! Makes a valid level of records that people have changed at once. The same records always give the same level.

mod record;
mod tree;

use std::collections::{BTreeMap, BTreeSet};

pub use self::tree::Tree;
use crate::limits::MAX_ID;
use crate::references::fits;
use crate::{
    Array, Entity, EntityId, Level, Outside, PartIds, Prefab, PrefabId, Prefabs, Settings, map_references, references,
};

/// Of a level past its limits, this many entities that are named as the cause go one by one.
const PATIENT_ROUNDS: u32 = 64;

/// Something that had to be made other than its records say.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Mend {
    /// Whose parts the ids are.
    pub prefab: Option<PrefabId>,
    /// What was changed, and then what else had a share in the conflict.
    pub ids: Vec<EntityId>,
    /// A sentence, or nothing where nobody's work was touched.
    pub text: String,
}

/// A prefab whose parts may not fit together.
#[derive(Default)]
pub struct LoosePrefab {
    pub name: String,
    pub array: Option<Array>,
    pub outside: Outside,
    pub parts: Tree,
}

impl LoosePrefab {
    pub fn mended(mut self, id: PrefabId, mends: &mut Vec<Mend>) -> Prefab {
        self.parts.root(Some(id), mends);
        let mut parts = Vec::from_iter(self.parts.living.into_values());
        parts.sort_by_key(|part| (part.order, part.id));
        let array = self
            .array
            .zip(parts.first())
            .and_then(|(array, first)| Prefab::of_array(self.name.clone(), first, array).ok());
        self.outside.retain(|key, _| parts.iter().all(|part| part.id != *key));
        let whole = array.map_or_else(|| Prefab::new(self.name.clone(), parts)?.pointing_out(self.outside), Ok);
        whole.unwrap_or_else(|cause| {
            mends.push(Mend {
                prefab: Some(id),
                ids: Vec::new(),
                text: format!("A prefab lost its parts, because {cause}."),
            });
            Prefab::empty(self.name)
        })
    }
}

/// Which entity stands for each part of each instance.
struct Casting<'a> {
    prefabs: &'a Prefabs,
    given: &'a BTreeMap<(EntityId, EntityId), EntityId>,
    tree: &'a Tree,
    taken: BTreeSet<EntityId>,
    /// Those that nobody has given an id, because the instance and the part were made at once.
    made_up: Vec<EntityId>,
}

impl Casting<'_> {
    fn add(&mut self, instance: EntityId, prefab: PrefabId, ids: &mut Vec<u64>) {
        for part in self.prefabs.get(prefab).into_iter().flat_map(Prefab::parts) {
            let id = self.given.get(&(instance, part.id)).copied().unwrap_or_else(|| {
                // Nobody takes ids from the upper half.
                let mixed =
                    (instance.0.wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ part.id.0).wrapping_mul(0xD6E8_FEB8_6659_FD93);
                let free = (MAX_ID / 2 + 1 + (mixed >> 13)..)
                    .map(EntityId)
                    .find(|id| !self.taken.contains(id) && !self.tree.living.contains_key(id));
                *self.made_up.push_mut(free.unwrap_or(instance))
            });
            self.taken.insert(id);
            ids.push(id.0);
            if let Some(inner) = part.prefab.filter(|_| self.taken.len() <= crate::limits::MAX_ENTITIES) {
                self.add(id, inner, ids);
            }
        }
    }
}

impl Level {
    /// Each record must be valid alone. `parts` has the entity that stands for a part, by its instance and its id in the prefab.
    pub fn mended(
        mut settings: Settings,
        mut tree: Tree,
        parts: &BTreeMap<(EntityId, EntityId), EntityId>,
        mends: &mut Vec<Mend>,
    ) -> Self {
        unnest_prefabs(&mut settings.prefabs, mends);
        let (mut named_rounds, mut cuts) = (0, 0);
        loop {
            tree.root(None, mends);
            let mut casting = Casting {
                prefabs: &settings.prefabs,
                given: parts,
                tree: &tree,
                taken: BTreeSet::new(),
                made_up: Vec::new(),
            };
            let mut part_ids = PartIds::new();
            for (index, (instance, prefab)) in
                tree.living.values().enumerate().filter_map(|(index, it)| Some((index, (it.id, it.prefab?))))
            {
                casting.add(instance, prefab, part_ids.entry(index).or_default());
            }
            let unused = parts.values().filter(|id| !casting.taken.contains(id)).copied();
            let odd_parts = Vec::from_iter(unused.chain(casting.made_up));
            let assembled = Self::assembled(settings.clone(), tree.living.values().cloned().collect(), &part_ids);
            let flaw = match assembled {
                Ok(level) if drop_references(&level, &mut settings, &mut tree, mends) => continue,
                Ok(level) => match crate::diagrams::check::all(&level) {
                    Ok(()) => {
                        mends.extend((!odd_parts.is_empty()).then(|| Mend {
                            prefab: None,
                            ids: odd_parts,
                            text: String::new(),
                        }));
                        return level;
                    }
                    Err((id, cause)) => {
                        mend_diagram(&level, id, &cause.0, (&mut settings.prefabs, &mut tree), mends);
                        continue;
                    }
                },
                Err(flaw) => flaw,
            };
            // What is left is a level past its limits. The newest entities go.
            let named =
                flaw.index.and_then(|index| tree.living.keys().nth(index)).filter(|_| named_rounds < PATIENT_ROUNDS);
            let newest = tree.living.keys().rev().take(1 << cuts.min(24));
            *(if named.is_some() { &mut named_rounds } else { &mut cuts }) += 1;
            let doomed = Vec::from_iter(named.into_iter().chain(newest.filter(|_| named.is_none())).copied());
            mends.push(Mend {
                prefab: None,
                ids: doomed.clone(),
                text: format!("Some objects were left out, because {}.", flaw.cause),
            });
            if doomed.is_empty() {
                break;
            }
            doomed.into_iter().for_each(|id| tree.bury(id));
        }
        Self::from_records(Settings { name: settings.name, ..Settings::default() }, Vec::new()).unwrap_or_default()
    }
}

fn revise(prefabs: &mut Prefabs, id: PrefabId, change: impl FnOnce(&mut Tree), mends: &mut Vec<Mend>) {
    let Some(prefab) = prefabs.get(id) else { return };
    let living = prefab.parts().iter().map(|part| (part.id, part.clone())).collect();
    let mut loose = LoosePrefab {
        name: prefab.name.clone(),
        array: None,
        outside: prefab.outside().clone(),
        parts: Tree { living, ..Tree::default() },
    };
    change(&mut loose.parts);
    prefabs.set(id, loose.mended(id, mends));
}

/// A prefab that would contain itself, or too much, loses the instances in it.
fn unnest_prefabs(prefabs: &mut Prefabs, mends: &mut Vec<Mend>) {
    while prefabs.needed_for(prefabs.iter().map(|(id, _)| id)).is_err() {
        let inner = |id: PrefabId| {
            Vec::from_iter(prefabs.get(id).into_iter().flat_map(Prefab::parts).filter_map(|part| part.prefab))
        };
        let is_flawed = |id: &PrefabId| prefabs.size_of(*id).is_err();
        let Some(mut id) = prefabs.iter().map(|(id, _)| id).find(is_flawed) else { return };
        // Going inward ends in the cycle, or at the one that is too large.
        let mut seen = BTreeSet::new();
        while let Some(next) = inner(id).into_iter().find(is_flawed).filter(|_| seen.insert(id)) {
            id = next;
        }
        let Some(prefab) = prefabs.get(id).cloned() else { return };
        let instances = Vec::from_iter(prefab.parts().iter().filter(|part| part.prefab.is_some()));
        let flawed = Vec::from_iter(
            instances.iter().filter(|part| part.prefab.as_ref().is_some_and(is_flawed)).map(|part| part.id),
        );
        let ids = if flawed.is_empty() { instances.iter().map(|part| part.id).collect() } else { flawed };
        let text = format!(
            "The prefab {} lost an instance inside it, by which it would have contained itself.",
            prefab.label()
        );
        match ids.is_empty() {
            true => prefabs.set(id, Prefab::empty(prefab.name)),
            false => revise(prefabs, id, |parts| ids.iter().for_each(|id| parts.bury(*id)), mends),
        }
        mends.push(Mend { prefab: Some(id), ids, text });
    }
}

/// Clears those whose target is gone. A wire, a transition and the like go with it. Says whether there were any.
fn drop_references(level: &Level, settings: &mut Settings, tree: &mut Tree, mends: &mut Vec<Mend>) -> bool {
    fn lost<'a>(
        holder: &Entity,
        find: impl Fn(EntityId) -> Option<&'a Entity>,
    ) -> Option<(Entity, bool, Vec<EntityId>)> {
        let lost = Vec::from_iter(references(holder).filter(|(property, id)| !fits(property, find(*id))));
        let mut cleared = lost.first().map(|_| holder.clone())?;
        map_references(&mut cleared, |property, id| fits(property, find(id)).then_some(id));
        let goes = lost.iter().any(|(property, _)| holder.goes_with(property));
        Some((cleared, goes, [holder.id].into_iter().chain(lost.into_iter().map(|(_, id)| id)).collect()))
    }
    fn apply(tree: &mut Tree, prefab: Option<PrefabId>, (cleared, goes, ids): (Entity, bool, Vec<EntityId>)) -> Mend {
        let text = match goes {
            true => format!("{} was removed, because what it pointed at has been deleted.", cleared.label()),
            false => format!("{} no longer points at something that has been deleted.", cleared.label()),
        };
        match goes {
            true => tree.bury(cleared.id),
            false => _ = tree.living.insert(cleared.id, cleared),
        }
        Mend { prefab, ids, text }
    }

    let before = mends.len();
    for found in Vec::from_iter(tree.living.values().filter_map(|holder| lost(holder, |id| level.find(id)))) {
        mends.push(apply(tree, None, found));
    }
    for (id, prefab) in settings.prefabs.clone().iter() {
        let parts = BTreeMap::from_iter(prefab.parts().iter().map(|part| (part.id, part)));
        let find = |key| parts.get(&key).copied().or_else(|| level.find(*prefab.outside().get(&key)?));
        let (found, mut own) = (Vec::from_iter(prefab.parts().iter().filter_map(|part| lost(part, find))), Vec::new());
        if !found.is_empty() {
            revise(
                &mut settings.prefabs,
                id,
                |parts| own.extend(found.into_iter().map(|it| apply(parts, Some(id), it))),
                mends,
            );
        }
        mends.extend(own);
    }
    let ids = Vec::from_iter(
        references(&settings.world).filter(|(property, id)| !fits(property, level.find(*id))).map(|(_, id)| id),
    );
    if !ids.is_empty() {
        map_references(&mut settings.world, |_, id| (!ids.contains(&id)).then_some(id));
        mends.push(Mend {
            prefab: None,
            ids,
            text: "World Settings no longer point at something that has been deleted.".into(),
        });
    }
    mends.len() > before
}

/// Of two initial states the later gives way. Anything else that a diagram cannot hold is removed, so this comes to an end.
fn mend_diagram(
    level: &Level,
    id: EntityId,
    cause: &str,
    (prefabs, tree): (&mut Prefabs, &mut Tree),
    mends: &mut Vec<Mend>,
) {
    let Some(entity) = level.find(id) else { return };
    let is_initial = entity.components().state.is_some_and(|state| state.initial);
    let (prefab, own) = (level.instance_around(id).and_then(|it| it.prefab), entity.part.unwrap_or(id));
    let change = |tree: &mut Tree| match tree.living.get_mut(&own).filter(|_| is_initial) {
        Some(state) => _ = state.edit_components(|it| it.state.as_mut().map(|state| state.initial = false)),
        None => tree.bury(own),
    };
    match prefab {
        Some(prefab) => revise(prefabs, prefab, change, mends),
        None => change(tree),
    }
    let outcome = if is_initial { "is no longer initial" } else { "was removed" };
    mends.push(Mend { prefab, ids: vec![own], text: format!("{} {outcome}, because {cause}.", entity.label()) });
}
