//! Running a transaction, and the rules that hold after any.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::property::{Property, Subject};
use crate::references::fits;
use crate::{ChangeSet, Entity, IdSet, Level, Outcome, Transaction, map_references, references};

impl Level {
    /// Runs `edit` as one transaction. If it or the validation of its result fails, nothing changes.
    pub fn transact<T>(&mut self, edit: impl FnOnce(&mut Transaction) -> Outcome<T>) -> Outcome<(T, ChangeSet)> {
        self.amend(&ChangeSet::default(), edit)
    }

    /// Replaces `latest`, the last change made, by running `edit` on the level as it was before.
    /// This is how a gesture previews. If it fails, `latest` stands.
    pub fn amend<T>(
        &mut self,
        latest: &ChangeSet,
        edit: impl FnOnce(&mut Transaction) -> Outcome<T>,
    ) -> Outcome<(T, ChangeSet)> {
        let unused_id = self.next_id;
        for change in &latest.entities {
            match change.before.clone() {
                Some(before) if latest.only_moves() => self.put_moved(before),
                before => self.put(change.id, before),
            };
        }
        if let Some(change) = &latest.settings {
            self.put_settings(change.reversed().applied_to(self.settings()));
        }
        self.next_id = latest.first_new_id.unwrap_or(unused_id);
        let mut transaction = Transaction::new(self);
        let outcome = edit(&mut transaction).and_then(|value| Ok((value, transaction.commit()?)));
        drop(transaction);
        self.next_id = self.next_id.max(unused_id);
        match &outcome {
            Ok((_, changes)) if (&changes.entities, &changes.settings) == (&latest.entities, &latest.settings) => {}
            Ok((_, changes)) => self.advance(changes.beyond_poses || latest.beyond_poses),
            Err(_) => self.write(latest),
        }
        outcome
    }
}

impl Transaction<'_> {
    fn commit(&mut self) -> Outcome<ChangeSet> {
        self.keep_one_initial()?;
        self.settle_instances()?;
        self.seal()
    }

    /// A state that is made initial takes that from its siblings. One that joins them gives way.
    fn keep_one_initial(&mut self) -> Outcome {
        let is_initial = |it: &Entity| it.components().state.is_some_and(|state| state.initial);
        let touched = self
            .touched()
            .take_while(|_| !self.only_moves())
            .filter_map(|(before, after)| Some((before, after.filter(|it| is_initial(it))?)));
        let new = Vec::from_iter(touched.filter_map(|(before, after)| {
            let stays = before.filter(|it| it.parent == after.parent);
            Some((after.id, after.parent?, stays.is_some())).filter(|_| !stays.is_some_and(|it| is_initial(it)))
        }));
        for (id, parent, is_chosen) in new {
            let others =
                Vec::from_iter(self.states_in(parent).filter(|it| it.id != id && is_initial(it)).map(|it| it.id));
            for loser in if is_chosen || others.is_empty() { others } else { vec![id] } {
                self.edit(loser, |it| {
                    Ok(it.edit_components(|it| it.state.as_mut().map(|state| state.initial = false)))
                })?;
            }
        }
        Ok(())
    }

    /// Brings every instance in line with the open one, which the end of the transaction does anyway.
    pub fn settle_instances(&mut self) -> Outcome {
        // A prefab must not be read back with a lost reference, and writing it to its instances may lose more.
        self.clear_lost_references()?;
        self.follow_prefabs()?;
        while self.clear_lost_references()? {
            self.follow_prefabs()?;
        }
        Ok(())
    }

    /// Those whose target is gone, or has lost the component that it was chosen for. A wire, a transition and the like go with what they need.
    /// Says whether there were any.
    fn clear_lost_references(&mut self) -> Outcome<bool> {
        let points_out = self.prefabs().iter().any(|(_, prefab)| !prefab.outside().is_empty());
        if self.only_moves() || (self.links().next().is_none() && !points_out) {
            return Ok(false);
        }
        let mut changed: IdSet = self.changed().filter_map(|(before, _)| Some(before?.id)).collect();
        let mut has_lost = self.clear_in_prefabs(&changed)?;
        let mut holders: BTreeSet<_> = changed.iter().flat_map(|id| self.holders_of(*id)).collect();
        while let Some(holder) = holders.pop_first() {
            if let Some(cleared) = self.find(holder).and_then(|entity| self.without_lost(entity, &changed)) {
                has_lost = true;
                let lost = |entity: &Entity| {
                    references(entity)
                        .any(|(property, id)| entity.goes_with(property) && !fits(property, self.find(id)))
                };
                match self.find(holder).is_some_and(lost) {
                    true => {
                        // It may itself be the target of another.
                        let gone = Vec::from_iter(self.subtrees([holder]).map(|it| it.id));
                        holders.extend(gone.iter().flat_map(|id| self.holders_of(*id)));
                        changed.extend(gone);
                        self.delete(holder);
                    }
                    false => self.put(holder, Some(Arc::new(cleared))),
                }
            }
        }
        if let Some(cleared) = self.without_lost(self.world(), &changed) {
            self.edit_settings(|settings| settings.world = cleared);
        }

        Ok(has_lost)
    }

    /// The same, for the parts of prefabs that point out of them.
    fn clear_in_prefabs(&mut self, changed: &IdSet) -> Outcome<bool> {
        let mut has_lost = false;
        for (id, prefab) in
            self.prefabs().clone().iter().filter(|(_, it)| it.outside().values().any(|id| changed.contains(id)))
        {
            let (mut parts, mut gone) = (prefab.parts().to_vec(), IdSet::default());
            let is_lost = |property: &Property<Entity>, key| {
                prefab.outside().get(&key).is_some_and(|id| !fits(property, self.find(*id)))
            };
            loop {
                let count = parts.len();
                parts.retain(|part| {
                    let has_lost = || {
                        references(part).any(|(property, key)| {
                            part.goes_with(property) && (is_lost(property, key) || gone.contains(&key))
                        })
                    };
                    let goes = part.parent.is_some_and(|it| gone.contains(&it)) || has_lost();
                    gone.extend(goes.then_some(part.id));
                    !goes
                });
                if parts.len() == count {
                    break;
                }
            }
            parts.iter_mut().for_each(|part| {
                map_references(part, |property, key| (!is_lost(property, key) && !gone.contains(&key)).then_some(key))
            });
            if parts != prefab.parts() {
                let cleared = prefab.with_parts(parts)?;
                self.edit_settings(|settings| settings.prefabs.set(id, cleared));
                has_lost = true;
            }
        }
        Ok(has_lost)
    }

    /// `None` if it has lost none. A bad choice of a target that has not changed is left for validation to refuse.
    fn without_lost<T: Subject + Clone + PartialEq>(&self, record: &T, changed: &IdSet) -> Option<T> {
        let mut cleared = record.clone();
        map_references(&mut cleared, |property, id| {
            (!changed.contains(&id) || fits(property, self.find(id))).then_some(id)
        });
        (cleared != *record).then_some(cleared)
    }
}
