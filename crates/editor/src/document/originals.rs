use std::sync::Arc;

use blockyard_level::{Entity, EntityId, IdMap, Pose, Transaction};

/// The level as it was before an edit.
pub(super) struct Originals(IdMap<Option<Arc<Entity>>>);

impl Originals {
    pub(super) fn of(edit: &Transaction) -> Self {
        Self(edit.changed().filter_map(|(before, after)| Some((before.or(after)?.id, before.cloned()))).collect())
    }

    pub(super) fn get(&self, edit: &Transaction, id: EntityId) -> Option<Arc<Entity>> {
        self.0.get(&id).map_or_else(|| edit.get(id).cloned(), Clone::clone)
    }

    pub(super) fn world_pose(&self, edit: &Transaction, id: EntityId) -> Pose {
        let lineage = std::iter::successors(self.get(edit, id), |it| self.get(edit, it.parent?));
        lineage.fold(Pose::IDENTITY, |inner, outer| outer.pose * inner)
    }
}
