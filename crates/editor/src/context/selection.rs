//! The selection, as commands see it.

use std::rc::Rc;

use blockyard_geometry::{Body, Bounds, Shading};
use blockyard_level::property::Path;
use blockyard_level::{Entity, EntityId, Outcome};

use crate::selection::elements::Part;
use crate::selection::occlusion::Occlusion;
use crate::{Context, Phase, Repaint, Selection, SharedValue};

impl Context {
    pub fn selection(&self) -> &Rc<Selection> {
        &self.selector.selection
    }

    /// Advances only when the selection changes, not when what is selected is edited.
    pub fn selection_revision(&self) -> u64 {
        self.selector.selection_revision
    }

    /// Advances each time that something is chosen, even if it was selected already.
    pub fn times_chosen(&self) -> u64 {
        self.selector.times_chosen
    }

    pub fn is_world_selected(&self) -> bool {
        self.selector.is_world_selected && self.selection().is_empty()
    }

    /// Sets who is asked, with the selection before and after, whether a change may happen.
    pub fn set_selection_guard(&mut self, guard: impl FnMut(&Selection, &Selection) -> bool + 'static) {
        self.selector.guard = Some(Box::new(guard));
    }

    pub(crate) fn propose_selection(&mut self, wanted: Selection) -> Outcome {
        let entered = wanted.ids().filter(|id| {
            wanted.elements().is_some() && !(self.selection().elements().is_some() && self.selection().contains(*id))
        });
        entered.filter_map(|id| self.level().get(id)).try_for_each(|poly| self.document.live.require_free(poly))?;
        self.selector.propose(&mut self.document, wanted)?;
        self.take_back_unselected_conversion();
        Ok(())
    }

    pub(crate) fn parts(&self) -> Rc<[Part]> {
        self.selector.parts(&self.document)
    }

    /// Whether the present view shows, and takes, the elements that are behind others.
    pub(crate) fn is_x_ray(&self) -> bool {
        self.views.shading() != Shading::Solid
    }

    pub(crate) fn occlusion(&self) -> Rc<Occlusion> {
        self.selector.occlusion(&self.document, (self.view, self.slice(), self.is_x_ray()))
    }

    /// Selects what an edit made. The edit stands even if a listener refuses.
    pub(crate) fn select_result(&mut self, ids: impl IntoIterator<Item = EntityId>) {
        let outcome = self.propose_selection(Selection::of(ids));
        self.report(outcome);
    }

    /// The first member that the playhead shows other than the level has it.
    pub(crate) fn posed_member(&self) -> Option<EntityId> {
        let posing = &self.timeline.posing;
        self.selection().ids().take_while(|_| !posing.is_empty()).find(|id| posing.get(*id).is_some())
    }

    pub fn selection_bounds(&self) -> Option<Bounds> {
        self.selector.selection_bounds(&self.document)
    }

    pub fn shared_value(&self, path: Path<Entity>) -> Option<SharedValue> {
        self.selector.shared_value(&self.document, path)
    }

    pub fn open_groups(&self) -> &[EntityId] {
        self.selector.open_groups()
    }

    pub fn open_group(&self) -> Option<EntityId> {
        self.selector.open_group()
    }

    pub fn phase(&self) -> Phase {
        self.selector.phase()
    }

    pub fn is_isolating(&self) -> bool {
        self.selector.is_isolating()
    }

    pub fn is_revealing(&self) -> bool {
        self.selector.is_revealing(&self.document)
    }

    pub(crate) fn is_shown(&self, id: EntityId, body: &Body) -> bool {
        self.selector.is_shown(&self.document, id, body)
    }

    pub(crate) fn selectable_for(&self, id: EntityId) -> EntityId {
        self.selector.selectable_for(&self.document, id)
    }

    /// The entities whose [`crate::appearance`] may have changed since this was last called.
    pub fn take_repaint(&mut self) -> Repaint {
        // The selected face's look depends on the tool.
        if std::mem::replace(&mut self.painted_tool, self.tool) != self.tool && self.selection().face().is_some() {
            self.document.repaint.add(self.selector.selection.primary());
        }
        self.timeline.pose(&mut self.document, true);
        self.selector.take_repaint(&mut self.document)
    }
}
