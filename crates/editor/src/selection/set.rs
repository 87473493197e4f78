use blockyard_level::{Entity, EntityId, Face, IdSet, Level, Side};

use crate::Modifiers;
use crate::selection::elements::Elements;

/// Entities in the order picked, the last being primary, with at most one face of a single solid.
#[derive(Clone, Debug, Default)]
pub struct Selection {
    ids: Vec<EntityId>,
    /// `None` when the ids ascend, as a marquee's do, and so can be searched as they are.
    members: Option<IdSet>,
    face: Option<Face>,
    /// Only while all the members are polys, and then in place of a face.
    elements: Option<Elements>,
}

impl PartialEq for Selection {
    fn eq(&self, other: &Self) -> bool {
        self.face == other.face && self.ids == other.ids && self.elements == other.elements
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
        let mut ids: Vec<_> = ids.into_iter().collect();
        let members = (!ids.is_sorted_by(|a, b| a < b)).then(|| {
            let mut members = IdSet::with_capacity_and_hasher(ids.len(), Default::default());
            ids.reverse();
            ids.retain(|id| members.insert(*id));
            ids.reverse();
            members
        });
        Self { ids, members, face: None, elements: None }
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
        self.members.as_ref().map_or_else(|| self.ids.binary_search(&id).is_ok(), |members| members.contains(&id))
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

    pub(crate) fn with_elements(self, elements: Elements) -> Self {
        Self { face: None, elements: (!self.is_empty()).then_some(elements), ..self }
    }

    /// `Some` while its polys are being edited, even if nothing of them is selected.
    pub fn elements(&self) -> Option<&Elements> {
        self.elements.as_ref()
    }

    pub fn has_elements(&self) -> bool {
        self.elements().is_some_and(|elements| elements.count() > 0)
    }

    /// The side of the box that the selected face belongs to.
    pub fn side(&self) -> Option<Side> {
        self.face.map(|face| face.side)
    }

    /// Whether `id` or one of its ancestors is a member.
    pub fn covers(&self, level: &Level, id: EntityId) -> bool {
        !self.is_empty() && level.lineage(id).any(|entity| self.contains(entity.id))
    }

    /// The members that are under no other member, in the order of the level.
    pub(crate) fn roots(&self, level: &Level) -> Vec<EntityId> {
        let is_root = |id: &EntityId| !level.lineage(*id).skip(1).any(|ancestor| self.contains(ancestor.id));
        in_level_order(level, self.ids().filter(is_root).filter_map(|id| Some(&**level.get(id)?)))
    }

    pub(crate) fn combined(&self, picked: &[EntityId], combine: Combine) -> Self {
        if combine == Combine::Replace {
            return Self::of(picked.to_vec());
        }
        let picked_set: IdSet = picked.iter().copied().collect();
        let others = self.ids().filter(|id| !picked_set.contains(id));
        let joining = picked.iter().copied().filter(|id| combine != Combine::Toggle || !self.contains(*id));
        Self::of(others.chain(joining))
    }

    pub(crate) fn filtered(&self, keep: impl Fn(EntityId) -> bool) -> Self {
        let kept = Self::of(self.ids().filter(|id| keep(*id)));
        match self.elements() {
            Some(Elements { kind, chosen }) => {
                kept.with_elements(Elements::new(*kind, chosen.iter().copied().filter(|(id, _)| keep(*id))))
            }
            None => Self { face: self.face.filter(|_| !kept.is_empty()), ..kept },
        }
    }
}

pub(crate) fn in_level_order<'a>(level: &Level, entities: impl Iterator<Item = &'a Entity>) -> Vec<EntityId> {
    let top_order = |entity: &Entity| level.ancestors(entity).last().map_or(entity.order, |top| top.order);
    let mut keyed: Vec<_> = entities.map(|entity| (top_order(entity), entity.id)).collect();
    keyed.sort_unstable_by_key(|(order, _)| *order);
    // Whole paths are slow to compare, so they only part those under one ancestor.
    for cousins in keyed.chunk_by_mut(|a, b| a.0 == b.0).filter(|cousins| cousins.len() > 1) {
        cousins.sort_by_cached_key(|(_, id)| {
            let mut path: Vec<_> = level.lineage(*id).map(|entity| (entity.order, entity.id)).collect();
            path.reverse();
            path
        });
    }
    keyed.into_iter().map(|(_, id)| id).collect()
}
