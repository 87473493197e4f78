//! Every change of the selection is decided here, for the viewport, the outliner and scripts alike.

use std::rc::Rc;

use blockyard_geometry::Hit;
use blockyard_level::{ChangeSet, EntityId, Outcome, refuse};
use rustc_hash::FxHashSet;

use crate::selection::Combine;
use crate::{Editor, Event, Selection, SelectionMode};

pub(crate) type SelectionGuard = Box<dyn FnMut(&Selection, &Selection) -> bool>;

impl Editor {
    pub fn selection(&self) -> &Selection {
        &self.selection
    }

    /// Advances only when the selection changes, not when what is selected is edited.
    pub fn selection_revision(&self) -> u64 {
        self.selection_revision
    }

    /// Sets who is asked, with the selection before and after, whether a change may happen.
    pub fn set_selection_guard(&mut self, guard: impl FnMut(&Selection, &Selection) -> bool + 'static) {
        self.selection_guard = Some(Box::new(guard));
    }

    /// Replaces the selection with whole objects. The last is primary.
    pub fn select(&mut self, ids: &[EntityId]) -> Outcome {
        ids.iter().try_for_each(|id| self.level().require(*id).map(drop))?;
        self.select_from_outside(Selection::of(ids.iter().copied()))
    }

    /// Selects the World Settings row, and nothing else.
    pub(crate) fn select_world(&mut self) -> Outcome {
        self.select(&[])?;
        self.is_world_selected = true;
        Ok(())
    }

    pub fn is_world_selected(&self) -> bool {
        self.is_world_selected && self.selection.is_empty()
    }

    /// A change that does not come from the viewport, and so ends what is going on there.
    pub(crate) fn select_from_outside(&mut self, wanted: Selection) -> Outcome {
        if wanted == *self.selection && !self.is_world_selected {
            return Ok(());
        }
        self.leave_gesture();
        // Something that only the cancelled preview held is gone now.
        self.propose_selection(wanted.filtered(|id| self.level().contains(id)))
    }

    pub(crate) fn propose_selection(&mut self, wanted: Selection) -> Outcome {
        if wanted != *self.selection
            && let Some(guard) = &mut self.selection_guard
            && !guard(&self.selection, &wanted)
        {
            refuse!("A script refused that change of selection.");
        }
        self.force_selection(wanted);
        self.is_world_selected = false;
        Ok(())
    }

    /// Selects what an edit made. The edit stands even if a listener refuses.
    pub(crate) fn select_result(&mut self, ids: impl IntoIterator<Item = EntityId>) {
        let outcome = self.propose_selection(Selection::of(ids));
        self.report(outcome);
    }

    pub(crate) fn force_selection(&mut self, wanted: Selection) {
        if wanted == *self.selection {
            return;
        }
        let to = Rc::new(wanted);
        let from = std::mem::replace(&mut self.selection, to.clone());
        self.selection_revision += 1;

        self.leave_groups_without(|level, group| to.ids().all(|id| id != group && level.is_within(id, group)));
        self.lift_storeys_above_selection();
        self.events.push(Event::SelectionChanged { from, to });
    }

    /// Drops what a change removed or hid. This cannot be refused.
    pub(crate) fn follow_in_selection(&mut self, changes: &ChangeSet) {
        let gone = changes.entities().iter().filter(|change| match (&change.before, &change.after) {
            (Some(before), Some(after)) => after.hidden && !before.hidden,
            (_, after) => after.is_none(),
        });
        let gone: FxHashSet<_> = gone.map(|change| change.id).collect();
        if !gone.is_empty() {
            let level = self.level();
            let stays = |id| level.contains(id) && !level.lineage(id).any(|entity| gone.contains(&entity.id));
            self.force_selection(self.selection.filtered(stays));
        }
        let is_solid = |id| self.level().get(id).is_some_and(|entity| entity.solid.is_some());
        if let Some(id) = self.selection.only().filter(|id| self.selection.face().is_some() && !is_solid(*id)) {
            self.force_selection(Selection::one(id, None));
        }
    }

    pub(crate) fn click_on(&mut self, hit: Hit, combine: Combine) -> Outcome {
        let id = self.selectable_for(hit.id);
        let takes_face = id == hit.id
            && self.preferences.selection_mode != SelectionMode::Object
            && self.level().get(id).is_some_and(|entity| entity.solid.is_some());
        self.propose_selection(match combine {
            Combine::Replace => Selection::one(id, takes_face.then_some(hit.face)),
            _ => self.selection.combined(&[id], combine),
        })?;
        self.switch_to_phase_of(id);
        Ok(())
    }

    /// A joint is reached through closed groups, so that a figure can be posed without opening it.
    pub(crate) fn click_on_icon(&mut self, id: EntityId, combine: Combine) -> Outcome {
        let id = if self.level().require(id)?.components().joint.is_some() { id } else { self.selectable_for(id) };
        self.propose_selection(self.selection.combined(&[id], combine))?;
        self.switch_to_phase_of(id);
        Ok(())
    }

    /// Opens the closed group that was hit, or with none left selects the whole solid.
    pub(crate) fn double_click_on(&mut self, hit: Hit) -> Outcome {
        let scope = self.scope.clone();
        self.open_group_around(hit.id);
        let outcome = self.propose_selection(Selection::one(self.selectable_for(hit.id), None));
        if outcome.is_err() {
            self.set_scope(scope);
        }
        outcome
    }

    /// A right-click keeps a selection that it lands on, and otherwise selects first.
    pub(crate) fn select_for_menu(&mut self, hit: Option<Hit>) -> Outcome {
        match hit.filter(|hit| !self.selection.covers(self.level(), hit.id)) {
            Some(hit) => self.click_on(hit, Combine::Replace),
            None => Ok(()),
        }
    }

    pub(crate) fn select_all(&mut self) -> Outcome {
        self.propose_selection(Selection::of(self.selectables()))
    }

    pub(crate) fn select_none(&mut self) -> Outcome {
        self.propose_selection(Selection::default())
    }

    pub(crate) fn invert_selection(&mut self) -> Outcome {
        let level = self.level();
        let holding_members: FxHashSet<_> =
            self.selection.ids().flat_map(|id| level.lineage(id)).map(|it| it.id).collect();
        let holds_member = |id| holding_members.contains(&id) && level.get(id).is_some_and(|it| it.group.is_some());
        let covered_by_group = |id| level.lineage(id).any(|it| self.selection.contains(it.id) && it.group.is_some());
        let others = self.selectables().into_iter();
        let others = others.filter(|id| !self.selection.contains(*id) && !holds_member(*id) && !covered_by_group(*id));
        self.propose_selection(Selection::of(others))
    }

    pub(crate) fn set_selection_mode(&mut self, mode: SelectionMode) -> Outcome {
        if mode == SelectionMode::Object {
            self.propose_selection(Selection::of(self.selection.ids()))?;
        }
        self.preferences.selection_mode = mode;
        Ok(())
    }
}
