//! Running a transaction, and the rules that hold after any.

use std::collections::BTreeSet;
use std::sync::Arc;

use crate::property::Subject;
use crate::references::fits;
use crate::{ChangeSet, IdSet, Level, Outcome, Transaction, map_references};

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
        self.settle_instances()?;
        self.seal()
    }

    /// Brings every instance in line with the open one, which the end of the transaction does anyway.
    pub fn settle_instances(&mut self) -> Outcome {
        // A prefab must not be read back with a lost reference, and writing it to its instances may lose more.
        self.clear_lost_references();
        self.follow_prefabs()?;
        self.clear_lost_references();
        Ok(())
    }

    /// Those whose target is gone, or has lost the component that it was chosen for.
    fn clear_lost_references(&mut self) {
        if self.only_moves() || self.links().next().is_none() {
            return;
        }
        let changed: IdSet = self.changed().filter_map(|(before, _)| Some(before?.id)).collect();
        for holder in Vec::from_iter(changed.iter().flat_map(|id| self.holders_of(*id)).collect::<BTreeSet<_>>()) {
            if let Some(cleared) = self.find(holder).and_then(|entity| self.without_lost(entity, &changed)) {
                self.put(holder, Some(Arc::new(cleared)));
            }
        }
        if let Some(cleared) = self.without_lost(self.world(), &changed) {
            self.edit_settings(|settings| settings.world = cleared);
        }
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
