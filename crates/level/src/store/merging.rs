//! Taking in what other people have changed, where that needs no mending.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::store::validate;
use crate::{
    Change, ChangeSet, Entity, EntityId, IdMap, Level, Outcome, Settings, SettingsChange, Transaction, refuse,
};

/// All that people who edit together need to agree on about an entity.
#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    Whole(Arc<Entity>),
    /// The rest follows from the instance's prefab, in which it has the id `key`.
    Part {
        instance: EntityId,
        key: EntityId,
    },
}

impl Level {
    pub fn entry_of(&self, id: EntityId) -> Option<Entry> {
        let entity = self.get(id)?;
        Some(match entity.part.and_then(|key| Some((self.instance_around(id)?.id, key))) {
            Some((instance, key)) => Entry::Part { instance, key },
            None => Entry::Whole(entity.clone()),
        })
    }

    /// Makes entities as `wanted` has them, as one transaction. If any other would then fail to be as `entry_of` says,
    /// or the result would not be valid, nothing changes.
    pub fn merge(
        &mut self,
        wanted: &[(EntityId, Option<Entry>)],
        settings: Option<Settings>,
        mut entry_of: impl FnMut(EntityId) -> Option<Entry>,
    ) -> Option<ChangeSet> {
        let expected = settings.clone().unwrap_or_else(|| self.settings().clone());
        let ((), changes) = self
            .transact(|edit| {
                settings.into_iter().for_each(|new| edit.edit_settings(|settings| *settings = new));
                edit.put_entries(wanted)
            })
            .ok()?;
        let asked = IdMap::from_iter(wanted.iter().map(|(id, entry)| (*id, entry)));
        // What is no longer an instance may be left with a part that somebody added meanwhile.
        let unlinked = changes.entities.iter().filter(|it| it.before.as_ref().is_some_and(|it| it.prefab.is_some()));
        let unlinked = unlinked.filter_map(|it| it.after.as_ref().filter(|it| it.prefab.is_none())).map(|it| it.id);
        let agrees = *self.settings() == expected
            && self.subtrees(unlinked).all(|it| it.part.is_none() || self.instance_around(it.id).is_some())
            && wanted.iter().all(|(id, entry)| self.entry_of(*id) == *entry)
            && changes.entities.iter().all(|it| asked.contains_key(&it.id) || self.entry_of(it.id) == entry_of(it.id));
        if !agrees {
            self.replay(&changes.reversed());
        }
        agrees.then_some(changes)
    }

    /// Makes a preview's changes again, on a level that has changed elsewhere since they were taken back.
    pub fn rebase(&mut self, preview: &ChangeSet) -> Option<ChangeSet> {
        let is_untouched = |change: &Change| self.get(change.id) == change.before.as_ref();
        let has_settings = |change: &SettingsChange| change.reversed().applied_to(self.settings()) == *self.settings();
        if !preview.entities.iter().all(is_untouched) || !preview.settings().is_none_or(has_settings) {
            return None;
        }
        let ((), changes) = self
            .transact(|edit| {
                preview.settings().into_iter().for_each(|change| edit.edit_settings(|it| *it = change.applied_to(it)));
                preview.entities.iter().for_each(|change| edit.put_any(change.id, change.after.clone()));
                edit.require_rooted(preview.entities.iter().map(|change| change.id))
            })
            .ok()?;
        Some(ChangeSet { first_new_id: preview.first_new_id, ..changes })
    }

    /// The latest two changes as one.
    pub fn joined(&self, first: &ChangeSet, second: &ChangeSet) -> ChangeSet {
        let mut entities = indexmap::IndexMap::<_, Change, rustc_hash::FxBuildHasher>::default();
        for change in first.entities.iter().chain(&second.entities) {
            entities.entry(change.id).or_insert(change.clone()).after.clone_from(&change.after);
        }
        let before = [second, first]
            .into_iter()
            .filter_map(ChangeSet::settings)
            .fold(self.settings().clone(), |it, change| change.reversed().applied_to(&it));
        ChangeSet {
            entities: entities.into_values().filter(|change| change.before != change.after).collect(),
            settings: SettingsChange::between(&before, self.settings()),
            first_new_id: None,
            beyond_poses: first.beyond_poses || second.beyond_poses,
        }
    }
}

impl Transaction<'_> {
    fn put_entries(&mut self, wanted: &[(EntityId, Option<Entry>)]) -> Outcome {
        let differing = Vec::from_iter(wanted.iter().filter(|(id, entry)| self.entry_of(*id) != *entry));
        let mut instances = BTreeSet::new();
        for (id, entry) in &differing {
            match entry {
                None => self.put(*id, None),
                Some(Entry::Whole(entity)) => {
                    let is_new = self.get(*id).is_none_or(|old| old.prefab != entity.prefab);
                    instances.extend(entity.prefab.filter(|_| is_new).map(|_| *id));
                    self.put_any(*id, Some(entity.clone()));
                }
                Some(Entry::Part { .. }) => {}
            }
        }
        for (id, entry) in &differing {
            let Some(Entry::Part { instance, key }) = *entry else { continue };
            let prefab = self.get(instance).and_then(|it| self.prefabs().get(it.prefab?));
            let Some(part) = prefab.and_then(|it| it.parts().iter().find(|part| part.id == key)) else {
                refuse!("a part has no prefab")
            };
            self.put(
                *id,
                Some(Arc::new(Entity { id: *id, parent: Some(instance), part: Some(key), ..part.as_placeholder() })),
            );
            instances.insert(instance);
        }
        self.require_rooted(differing.iter().map(|(id, _)| *id))?;
        self.prefabs().clone().needed_for(instances.iter().filter_map(|id| self.get(*id)?.prefab))?;
        instances.into_iter().try_for_each(|instance| self.write_to(instance))
    }

    /// Nothing can walk the level until this holds.
    fn require_rooted(&self, mut ids: impl Iterator<Item = EntityId>) -> Outcome {
        ids.try_for_each(|id| match self.get(id) {
            Some(entity) => validate::ancestry(self, entity),
            None if self.children(Some(id)).is_empty() => Ok(()),
            None => Err(validate::missing_parent(id)),
        })
    }
}
