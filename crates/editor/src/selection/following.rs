//! Changing the selection and its scope, and keeping both true to the level.

use std::rc::Rc;

use blockyard_geometry::face_of;
use blockyard_geometry::modeling::{Element, ElementKind};
use blockyard_level::{ChangeSet, Entity, EntityId, Face, Level, Outcome, Tier, refuse};
use rustc_hash::FxHashSet;

use crate::selection::elements::{Elements, poly_of};
use crate::selection::state::{Scope, Selector};
use crate::selection::tiers;
use crate::{Access, Document, Phase, Repaint, Selection};

impl Selector {
    pub(crate) fn propose(&mut self, document: &mut Document, wanted: Selection) -> Outcome {
        if wanted != *self.selection
            && let Some(guard) = &mut self.guard
            && !guard(&self.selection, &wanted)
        {
            refuse!("A script refused that change of selection.");
        }
        self.force_selection(document, wanted);
        (self.is_world_selected, self.times_chosen) = (false, self.times_chosen + 1);
        Ok(())
    }

    /// The entities whose look may have changed since this was last called.
    pub(crate) fn take_repaint(&mut self, document: &mut Document) -> Repaint {
        let (from, to) = (std::mem::replace(&mut self.painted, self.selection.clone()), &self.selection);
        if !Rc::ptr_eq(&from, to) {
            let left = from.ids().filter(|id| !to.contains(*id));
            let joined = to.ids().filter(|id| !from.contains(*id) || from.has_elements() != to.has_elements());
            document.repaint_subtrees(left.chain(joined).chain(from.primary()).chain(to.primary()));
        }
        document.repaint.tidy();
        std::mem::replace(&mut document.repaint, Repaint::Only(Vec::new()))
    }

    /// Storeys above the chosen one would cover what is to be chosen next.
    pub(crate) fn lift_storeys_above_selection(&mut self, document: &mut Document) {
        let is_storey = |id: &EntityId| document.level().get(*id).is_some_and(|it| it.tier() == Some(Tier::Storey));
        let path = if document.access == Access::Viewing {
            tiers::tiers_around(document.level(), self.selection.primary())
        } else {
            Vec::new()
        };
        let mut lifted = Vec::new();
        if let Some(depth) = path.iter().position(is_storey) {
            let bounds = |id| document.scene().subtree_bounds(document.level(), id);
            let middle = bounds(path[depth]).centre().y;
            let others = tiers::tiers_in(document.level(), path[..depth].last().copied());
            lifted.extend(others.into_iter().filter(|id| is_storey(id) && bounds(*id).min.y > middle));
        }
        self.lift(document, lifted);
    }

    pub(crate) fn force_selection(&mut self, document: &mut Document, wanted: Selection) {
        if wanted == *self.selection {
            return;
        }
        self.last_element_kind = wanted.elements().map_or(self.last_element_kind, |elements| elements.kind);
        let to = Rc::new(wanted);
        let from = std::mem::replace(&mut self.selection, to.clone());
        self.selection_revision += 1;

        self.leave_groups_without(document, |level, group| {
            to.ids().all(|id| id != group && level.is_within(id, group))
        });
        self.lift_storeys_above_selection(document);
        self.untold.push([from, to]);
    }

    /// Drops what a change removed or hid. This cannot be refused.
    pub(crate) fn follow_in_selection(&mut self, document: &mut Document, changes: &ChangeSet) {
        let gone = changes.entities().iter().filter(|change| match (&change.before, &change.after) {
            (Some(before), Some(after)) => after.hidden && !before.hidden,
            (_, after) => after.is_none(),
        });
        let gone: FxHashSet<_> = gone.map(|change| change.id).collect();
        if !gone.is_empty() {
            let level = document.level();
            let stays = |id| level.contains(id) && !level.lineage(id).any(|entity| gone.contains(&entity.id));
            self.force_selection(document, self.selection.filtered(stays));
        }
        if !changes.only_moves() {
            self.follow_in_polys(document, changes);
        }
        let has_face = |id, face: Face| {
            document.level().get(id).and_then(|it| it.solid.as_ref()).is_some_and(|it| it.has_face(face.id))
        };
        if let Some(id) =
            self.selection.only().filter(|id| self.selection.face().is_some_and(|face| !has_face(*id, face)))
        {
            self.force_selection(document, Selection::one(id, None));
        }
    }

    /// Elements go by their ids. Those that an edit has taken leave, and all do once a member is no poly.
    fn follow_in_polys(&mut self, document: &mut Document, changes: &ChangeSet) {
        let (level, selection) = (document.level(), self.selection.clone());
        let whole = || Selection::of(selection.ids());
        let wanted = match (selection.elements(), selection.only().zip(selection.face())) {
            (Some(Elements { kind, chosen }), _) if selection.ids().all(|id| poly_of(level, id).is_some()) => {
                let stays = |(id, element): &(EntityId, Element)| {
                    poly_of(level, *id).is_some_and(|it| element.place_in(it).is_some())
                };
                whole().with_elements(Elements::new(*kind, chosen.iter().copied().filter(stays)))
            }
            (Some(_), _) => whole(),
            (None, Some((id, face))) => {
                let Some(before) =
                    changes.entities().iter().find(|change| change.id == id).and_then(|it| it.before.as_ref())
                else {
                    return;
                };
                match (before.solid.as_ref().and_then(|solid| solid.as_poly()), poly_of(level, id)) {
                    (None, None) => return,
                    (Some(old), Some(new)) => {
                        let index = face.id.own_index().filter(|index| *index < old.faces().count());
                        let place = index.and_then(|index| Element::at(old, ElementKind::Face, index).place_in(new));
                        Selection::one(id, place.map(|place| face_of(new, place)))
                    }
                    _ => whole(),
                }
            }
            (None, None) => return,
        };
        self.force_selection(document, wanted);
    }

    pub(crate) fn isolate(&mut self, document: &mut Document, members: Option<FxHashSet<EntityId>>) {
        self.scope.isolated = members;
        document.repaint = Repaint::Everything;
    }

    pub(crate) fn follow_in_isolation(&mut self, document: &mut Document, changes: &ChangeSet) {
        let Some(isolated) = &self.scope.isolated else { return };
        // What is made while isolating stays in view, and so does what leaves an isolated parent.
        let was_in_view = |entity: &Entity| {
            entity.parent.is_some_and(|it| isolated.contains(&it) || self.is_in_isolation(document, it))
        };
        // A new group around old things is in view through them.
        let created: FxHashSet<_> =
            changes.entities().iter().filter(|it| it.before.is_none()).map(|it| it.id).collect();
        let joining = changes.entities().iter().filter(|change| match (&change.before, &change.after) {
            (None, Some(_)) => document.level().children(Some(change.id)).iter().all(|child| created.contains(&child)),
            (Some(before), Some(after)) => before.parent != after.parent && was_in_view(before),
            _ => false,
        });
        let joining: Vec<_> = joining.map(|change| change.id).collect();
        self.scope.isolated.iter_mut().for_each(|isolated| isolated.extend(&joining));
        document.repaint_subtrees(joining);
    }

    pub(crate) fn lift(&mut self, document: &mut Document, storeys: Vec<EntityId>) {
        let before = std::mem::replace(&mut self.scope.lifted, storeys.into_iter().collect());
        document.repaint_subtrees(Vec::from_iter(before.symmetric_difference(&self.scope.lifted).copied()));
    }

    pub(crate) fn set_scope(&mut self, document: &mut Document, scope: Scope) {
        self.set_open_groups(document, scope.open_groups.clone());
        self.scope = scope;
    }

    pub(crate) fn follow_in_scope(&mut self, document: &mut Document, changes: &ChangeSet) {
        let open = self.scope.open_groups.clone();
        self.leave_groups_without(document, |level, group| {
            level.contains(group)
                && open.iter().take_while(|outer| **outer != group).all(|outer| level.is_within(group, *outer))
        });
        self.follow_in_isolation(document, changes);
    }

    pub(crate) fn leave_innermost_group(&mut self, document: &mut Document) {
        let innermost = self.open_group();
        self.leave_groups_without(document, |_, group| Some(group) != innermost);
    }

    /// Closes the first open group that `stays` turns down, and those inside it.
    pub(crate) fn leave_groups_without(&mut self, document: &mut Document, stays: impl Fn(&Level, EntityId) -> bool) {
        let staying = self.scope.open_groups.iter().copied().take_while(|group| stays(document.level(), *group));
        self.set_open_groups(document, staying.collect());
    }

    pub(crate) fn open_group_around(&mut self, document: &mut Document, id: EntityId) {
        let closed = self.selectable_for(document, id);
        let level = document.level();
        let Some(group) = level.get(closed).filter(|_| closed != id) else { return };
        let is_building = group.tier() == Some(Tier::Building);
        let storey = level.lineage(id).find(|entity| is_building && entity.tier() == Some(Tier::Storey));
        let around = self.scope.open_groups.iter().copied().filter(|open| level.is_within(closed, *open));
        self.set_open_groups(document, around.chain([closed]).chain(storey.map(|storey| storey.id)).collect());
        if is_building {
            self.scope.phase = Phase::Structure;
        }
    }

    /// Opens a group and each group around it.
    pub(crate) fn open_down_to(&mut self, document: &mut Document, group: EntityId) {
        let around = document.level().lineage(group).filter(|it| it.group.is_some_and(|group| group.tier.is_none()));
        let mut groups: Vec<_> = around.map(|entity| entity.id).collect();
        groups.reverse();
        self.set_open_groups(document, groups);
    }

    pub(crate) fn set_open_groups(&mut self, document: &mut Document, groups: Vec<EntityId>) {
        let before = self.open_group();
        document.open_instance.take_if(|instance| !groups.contains(instance));
        self.scope.open_groups = groups;
        if before != self.open_group() {
            document.repaint_subtrees(before.into_iter().chain(self.open_group()));
        }
    }
}
