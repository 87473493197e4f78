//! A mesh or a prefab on its way in from a panel. It previews on the surface under the pointer.

use std::rc::Rc;

use blockyard_geometry::Bounds;
use blockyard_level::{EntityId, Level, Outcome, Pose, Refusal, refuse};
use glam::DVec2;

use super::Activity;
use crate::Editor;
use crate::commands::adopt::{adopt, bounds_of};

pub(crate) struct Placing {
    /// A level of one copy.
    pub(crate) item: Rc<Level>,
    bounds: Bounds,
    pub(super) placed: Vec<EntityId>,
    pub(crate) refusal: Option<Refusal>,
}

impl Placing {
    pub(super) fn label(&self) -> &'static str {
        if self.item.walk().next().is_some_and(|root| root.model.is_some()) { "Place Mesh" } else { "Place Prefab" }
    }

    /// `at` is `None` while the pointer is outside the viewport.
    pub(super) fn update(&mut self, editor: &mut Editor, at: Option<DVec2>) {
        // The preview would be in the pointer's way, and a door's would cut the wall that it is aimed at.
        _ = editor.document.preview(|_| Ok(()));
        let landing = at.map(|at| {
            self.in_a_wall(editor, at)
                .unwrap_or_else(|| (editor.open_group(), Pose::at(editor.offset_onto_surface(self.bounds, at))))
        });
        let outcome = landing.map_or(Ok(Vec::new()), |(parent, motion)| {
            editor.require_editable(parent)?;
            editor.document.preview(|edit| adopt(edit, &self.item, parent, motion))
        });
        (self.refusal, self.placed) = (outcome.as_ref().err().cloned(), outcome.unwrap_or_default());
    }

    /// A prefab that has a door's or a window's cutter goes where the tool would put that.
    fn in_a_wall(&self, editor: &Editor, at: DVec2) -> Option<(Option<EntityId>, Pose)> {
        let mut cutters =
            self.item.walk().filter_map(|part| Some((part.id, part.solid.as_ref().filter(|solid| solid.cutter)?)));
        let (id, cutter) = cutters
            .next()
            .filter(|(_, cutter)| cutter.size.element_product() > self.bounds.size().element_product() / 4.0)?;
        let plan = editor.plan_pasted_opening(cutter, at)?;
        Some((Some(plan.wall), plan.pose * self.item.world_pose(id).inverse()))
    }
}

impl Editor {
    /// Opens the gesture. It ends with the release of the button, and does nothing if that is outside the viewport.
    pub fn begin_placing(&mut self, item: Rc<Level>) -> Outcome {
        self.finish_edit()?;
        self.require_may_edit()?;
        let Some(bounds) = bounds_of(&item) else { refuse!("There is nothing in it to place.") };
        self.activity = Activity::Placing(Placing { item, bounds, placed: Vec::new(), refusal: None });
        Ok(())
    }

    /// Places it on the surface in the middle of the view.
    pub fn place_in_view(&mut self, item: Rc<Level>) -> Outcome {
        self.begin_placing(item)?;
        let pointer = self.pointer.at.replace(self.view.size() / 2.0);
        self.update_gesture();
        self.pointer.at = pointer;
        self.finish_gesture()
    }

    /// Whether a material, a mesh or a prefab is being dragged in.
    pub fn is_dragging_asset(&self) -> bool {
        matches!(self.activity, Activity::Painting(_) | Activity::Placing(_))
    }
}
