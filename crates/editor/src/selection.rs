use blockyard_level::{EntityId, Face, Level};
use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashSet};

use crate::Modifiers;

/// Entities in the order picked, the last being primary, with at most one face of a single solid.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    ids: IndexSet<EntityId, FxBuildHasher>,
    face: Option<Face>,
}

impl PartialEq for Selection {
    fn eq(&self, other: &Self) -> bool {
        self.face == other.face && self.ids.as_slice() == other.ids.as_slice()
    }
}

/// How newly picked things meet the selection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Combine {
    Replace,
    Add,
    Toggle,
}

impl From<Modifiers> for Combine {
    fn from(modifiers: Modifiers) -> Self {
        match modifiers {
            Modifiers { ctrl: true, .. } => Self::Toggle,
            Modifiers { shift: true, .. } => Self::Add,
            _ => Self::Replace,
        }
    }
}

impl Selection {
    /// Whole objects. An id that is repeated takes its last place.
    pub(crate) fn of(ids: impl IntoIterator<Item = EntityId>) -> Self {
        let ids: Vec<_> = ids.into_iter().collect();
        let mut ids: IndexSet<_, _> = ids.into_iter().rev().collect();
        ids.reverse();
        Self { ids, face: None }
    }

    pub(crate) fn one(id: EntityId, face: Option<Face>) -> Self {
        Self { face, ..Self::of([id]) }
    }

    pub fn ids(&self) -> impl ExactSizeIterator<Item = EntityId> + '_ {
        self.ids.iter().copied()
    }

    pub fn len(&self) -> usize {
        self.ids.len()
    }

    pub fn is_empty(&self) -> bool {
        self.ids.is_empty()
    }

    pub fn contains(&self, id: EntityId) -> bool {
        self.ids.contains(&id)
    }

    pub fn primary(&self) -> Option<EntityId> {
        self.ids.last().copied()
    }

    /// The member, when there is exactly one.
    pub fn only(&self) -> Option<EntityId> {
        self.primary().filter(|_| self.len() == 1)
    }

    pub fn face(&self) -> Option<Face> {
        self.face
    }

    /// Whether `id` or one of its ancestors is a member.
    pub fn covers(&self, level: &Level, id: EntityId) -> bool {
        !self.is_empty() && level.lineage(id).any(|entity| self.contains(entity.id))
    }

    /// The members that are under no other member, in the order of the level.
    pub(crate) fn roots(&self, level: &Level) -> Vec<EntityId> {
        let is_root = |id: &EntityId| !level.lineage(*id).skip(1).any(|ancestor| self.contains(ancestor.id));
        let mut roots: Vec<_> = self.ids().filter(is_root).collect();
        sort_by_level_order(level, &mut roots);
        roots
    }

    pub(crate) fn combined(&self, picked: &[EntityId], combine: Combine) -> Self {
        let picked_set: FxHashSet<_> = picked.iter().collect();
        let others = self.ids().filter(|id| combine != Combine::Replace && !picked_set.contains(id));
        let joining = picked.iter().copied().filter(|id| combine != Combine::Toggle || !self.contains(*id));
        Self::of(others.chain(joining))
    }

    pub(crate) fn filtered(&self, keep: impl Fn(EntityId) -> bool) -> Self {
        let ids: IndexSet<_, _> = self.ids().filter(|id| keep(*id)).collect();
        Self { face: self.face.filter(|_| !ids.is_empty()), ids }
    }
}

pub(crate) fn sort_by_level_order(level: &Level, ids: &mut [EntityId]) {
    ids.sort_by_cached_key(|id| {
        let mut path: Vec<_> = level.lineage(*id).map(|entity| (entity.order, entity.id)).collect();
        path.reverse();
        path
    });
}
