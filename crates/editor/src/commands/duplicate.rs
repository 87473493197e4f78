use std::sync::Arc;

use blockyard_level::{Entity, EntityId, Outcome, Pose, Transaction, refuse};
use rustc_hash::FxHashMap;

use crate::{Editor, Selection};

/// A copy and where its original stood. Whatever has moved the copy since is what Repeat does again.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Duplication {
    copy: EntityId,
    original_pose: Pose,
}

/// Adds copies of `records`, which list parents first, and gives each original's new id.
/// A record whose parent is not among them goes where `place` says.
pub(crate) fn add_copies(
    edit: &mut Transaction,
    records: &[Arc<Entity>],
    place: impl Fn(&Entity) -> Option<EntityId>,
) -> Outcome<FxHashMap<EntityId, EntityId>> {
    let mut copies = FxHashMap::default();
    for record in records {
        let parent = record.parent.and_then(|parent| copies.get(&parent).copied()).or_else(|| place(record));
        copies.insert(record.id, edit.create(Entity { parent, ..Entity::clone(record) })?);
    }
    Ok(copies)
}

/// Copies whole subtrees beside their originals.
pub(crate) fn copy_subtrees(edit: &mut Transaction, roots: &[EntityId]) -> Outcome<FxHashMap<EntityId, EntityId>> {
    let records: Vec<_> = edit.subtrees(roots.iter().copied()).cloned().collect();
    add_copies(edit, &records, |root| root.parent)
}

/// Copies `roots`, moves the copies, and gives what then stands for `selection`.
pub(crate) fn duplicate(
    edit: &mut Transaction,
    selection: &Selection,
    roots: &[EntityId],
    motion: Pose,
) -> Outcome<(Selection, Duplication)> {
    let Some(&first) = roots.first() else {
        refuse!("Select something first.");
    };
    let copies = copy_subtrees(edit, roots)?;
    roots.iter().try_for_each(|root| edit.shift(copies[root], motion))?;
    let duplication = Duplication { copy: copies[&first], original_pose: edit.world_pose(first) };
    Ok((Selection::of(selection.ids().map(|id| copies[&id])), duplication))
}

impl Editor {
    pub(crate) fn duplicate_selection(&mut self) -> Outcome {
        self.duplicate_by("Duplicate", Pose::IDENTITY)
    }

    pub(crate) fn repeat_duplicate(&mut self) -> Outcome {
        self.duplicate_by("Repeat", self.motion_to_repeat()?)
    }

    pub(crate) fn motion_to_repeat(&self) -> Outcome<Pose> {
        match self.duplications.iter().rev().find(|latest| self.level().contains(latest.copy)) {
            Some(latest) => Ok(self.level().world_pose(latest.copy) * latest.original_pose.inverse()),
            None => refuse!("Duplicate something and move the copy. Repeat then does both again."),
        }
    }

    fn duplicate_by(&mut self, label: &str, motion: Pose) -> Outcome {
        let (roots, selection) = (self.editable_roots()?, self.selection.clone());
        let (copies, duplication) = self.perform(label, |edit| duplicate(edit, &selection, &roots, motion))?;
        self.remember_duplication(duplication);
        self.select_result(copies.ids());
        Ok(())
    }

    /// Older ones are kept so that Repeat still works after undoing some of them.
    pub(crate) fn remember_duplication(&mut self, duplication: Duplication) {
        self.duplications.push(duplication);
        self.duplications.drain(..self.duplications.len().saturating_sub(self.preferences.history_limit));
    }
}
