//! Showing only a part of the level, without editing it.

use crate::{Access, Editor, Repaint};
use blockyard_geometry::Body;
use blockyard_level::{ChangeSet, Entity, EntityId, Outcome, Tier, refuse};
use rustc_hash::FxHashSet;

impl Editor {
    pub fn is_isolating(&self) -> bool {
        self.scope.isolated.is_some()
    }

    pub(crate) fn toggle_isolation(&mut self) -> Outcome {
        let members = (!self.is_isolating()).then(|| self.selection.ids().collect());
        self.isolate(members);
        Ok(())
    }

    pub(crate) fn storey_of_selection(&self) -> Outcome<EntityId> {
        let storey_of =
            |id| self.level().lineage(id).find(|entity| entity.tier() == Some(Tier::Storey)).map(|it| it.id);
        match self.selection.primary().or(self.open_group()).and_then(storey_of) {
            Some(storey) => Ok(storey),
            None => refuse!("Select something in a group that is marked as a Storey."),
        }
    }

    pub(crate) fn isolate_storey(&mut self) -> Outcome {
        let storey = self.storey_of_selection()?;
        self.require_selection_within(self.level().require(storey)?)?;
        self.isolate(Some([storey].into_iter().collect()));
        Ok(())
    }

    pub(super) fn isolate(&mut self, members: Option<FxHashSet<EntityId>>) {
        self.scope.isolated = members;
        self.document.repaint = Repaint::Everything;
    }

    pub(super) fn follow_in_isolation(&mut self, changes: &ChangeSet) {
        let Some(isolated) = &self.scope.isolated else { return };
        // What is made while isolating stays in view, and so does what leaves an isolated parent.
        let was_in_view =
            |entity: &Entity| entity.parent.is_some_and(|it| isolated.contains(&it) || self.is_in_isolation(it));
        // A new group around old things is in view through them.
        let created: FxHashSet<_> =
            changes.entities().iter().filter(|it| it.before.is_none()).map(|it| it.id).collect();
        let joining = changes.entities().iter().filter(|change| match (&change.before, &change.after) {
            (None, Some(_)) => self.level().children(Some(change.id)).iter().all(|child| created.contains(&child)),
            (Some(before), Some(after)) => before.parent != after.parent && was_in_view(before),
            _ => false,
        });
        let joining: Vec<_> = joining.map(|change| change.id).collect();
        self.scope.isolated.iter_mut().for_each(|isolated| isolated.extend(&joining));
        self.repaint_subtrees(joining);
    }

    pub(crate) fn lift(&mut self, storeys: Vec<EntityId>) {
        let before = std::mem::replace(&mut self.scope.lifted, storeys.into_iter().collect());
        self.repaint_subtrees(Vec::from_iter(before.symmetric_difference(&self.scope.lifted).copied()));
    }

    /// Whether something that is not hidden may still be out of view.
    pub(crate) fn is_narrowed(&self) -> bool {
        self.is_isolating() || !self.scope.lifted.is_empty()
    }

    pub(super) fn is_in_isolation(&self, id: EntityId) -> bool {
        if !self.scope.lifted.is_empty() && self.level().lineage(id).any(|it| self.scope.lifted.contains(&it.id)) {
            return false;
        }
        let isolated = self.scope.isolated.as_ref();
        isolated.is_none_or(|isolated| self.level().lineage(id).any(|entity| isolated.contains(&entity.id)))
    }

    /// Whether the viewer shows what the author has hidden, and the cutters.
    pub fn is_revealing(&self) -> bool {
        self.scope.is_revealing && self.access() == Access::Viewing
    }

    pub fn set_revealing(&mut self, is_revealing: bool) {
        (self.scope.is_revealing, self.document.repaint) = (is_revealing, Repaint::Everything);
    }

    pub(crate) fn is_shown(&self, id: EntityId, body: &Body) -> bool {
        let is_hidden = body.hidden || (body.is_cutter() && self.access() == Access::Viewing);
        (!is_hidden || self.is_revealing()) && (self.is_in_isolation(id) || self.activity.has_created(self.level(), id))
    }
}
