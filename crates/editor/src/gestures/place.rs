//! A mesh, a prefab or a game entity on its way in from a panel. It previews on the surface under the pointer.

use std::rc::Rc;

use blockyard_geometry::Bounds;
use blockyard_level::{EntityId, Level, Outcome, Pose, Refusal, refuse};
use glam::DVec2;

use crate::commands::adopt::{adopt, bounds_of};
use crate::commands::opening::plan_pasted_opening;
use crate::interaction::gesture::{CANCEL, Hints};
use crate::interaction::open_gesture::OpenGesture;
use crate::viewport::placing::offset_onto_surface;
use crate::viewport::sight::select_made;
use crate::{Context, Gesture, Overlay, Source};

pub struct Placing {
    /// A level of one copy.
    item: Rc<Level>,
    bounds: Bounds,
    placed: Vec<EntityId>,
    refusal: Option<Refusal>,
}

impl Placing {
    /// It ends with the release of the button, and does nothing if that is outside the viewport.
    pub fn new(item: Rc<Level>) -> Outcome<Self> {
        let Some(bounds) = bounds_of(&item) else { refuse!("There is nothing in it to place.") };
        // An icon's size would put a game entity off the grid.
        let is_icon = item.walk().all(|it| {
            it.class().is_some_and(|name| {
                it.components().light.is_some() || item.classes().get(name).is_none_or(|it| it.bounds.is_none())
            })
        });
        let bounds =
            if is_icon { Bounds::point(glam::DVec3::ZERO).grown(8.0 / item.world().quake_scale) } else { bounds };
        Ok(Self { item, bounds, placed: Vec::new(), refusal: None })
    }

    /// A prefab that has a door's or a window's cutter goes where the tool would put that.
    fn in_a_wall(&self, cx: &Context, at: DVec2) -> Option<(Option<EntityId>, Pose)> {
        let mut cutters =
            self.item.walk().filter_map(|part| Some((part.id, part.solid.as_ref().filter(|solid| solid.cutter)?)));
        let (id, cutter) = cutters
            .next()
            .filter(|(_, cutter)| cutter.size.element_product() > self.bounds.size().element_product() / 4.0)?;
        let plan = plan_pasted_opening(cx, cutter, at)?;
        Some((Some(plan.wall), plan.pose * self.item.world_pose(id).inverse()))
    }
}

impl Gesture for Placing {
    fn label(&self) -> String {
        match self.item.walk().next() {
            Some(root) if root.model.is_some() => "Place Mesh",
            Some(root) if root.prefab.is_none() => "Place Entity",
            _ => "Place Prefab",
        }
        .into()
    }

    fn hints(&self) -> Hints {
        vec![("Release", "place it"), CANCEL]
    }

    fn source(&self) -> Source {
        Source::Panel
    }

    fn update(&mut self, cx: &mut Context, at: Option<DVec2>) {
        // The preview would be in the pointer's way, and a door's would cut the wall that it is aimed at.
        _ = cx.document.preview(|_| Ok(()));
        let landing = at.map(|at| {
            self.in_a_wall(cx, at)
                .unwrap_or_else(|| (cx.open_group(), Pose::at(offset_onto_surface(cx, self.bounds, at))))
        });
        let outcome = landing.map_or(Ok(Vec::new()), |(parent, motion)| {
            cx.require_editable(parent)?;
            cx.document.preview(|edit| adopt(edit, &self.item, parent, motion))
        });
        (self.refusal, self.placed) = (outcome.as_ref().err().cloned(), outcome.unwrap_or_default());
    }

    fn refusal(&self) -> Option<Refusal> {
        self.refusal.clone()
    }

    fn finish(&mut self, cx: &mut Context) -> Outcome {
        if !self.placed.is_empty() {
            select_made(cx, self.placed.iter().copied());
        }
        Ok(())
    }

    fn overlay(&self, _: &Context, overlay: &mut Overlay) {
        (overlay.measured, overlay.readout) = (None, self.refusal.as_ref().map(|why| format!("{:.90}", why.0)));
    }
}

/// Places it on the surface in the middle of the view.
pub fn place_in_view(cx: &mut Context, item: Rc<Level>) -> Outcome {
    cx.require_may_edit()?;
    let (mut placing, mut open) = (Placing::new(item)?, OpenGesture::default());
    placing.update(cx, Some(cx.view.size() / 2.0));
    open.begin(cx, Box::new(placing));
    open.finish(cx)
}
