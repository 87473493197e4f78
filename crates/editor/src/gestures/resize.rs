//! A grip that resizes more than one solid: on the bounds of several, or with Alt on a face that others join.

use blockyard_geometry::Bounds;
use blockyard_level::{EntityId, Outcome, Pose, Refusal, Side, refuse};
use glam::{DQuat, DVec2};

use crate::commands::admission::editable_roots;
use crate::gestures::typed::Typed;
use crate::interaction::gesture::{CANCEL, Hints, NO_SNAP};
use crate::stretch::plan::{Plan, is_rigid};
use crate::stretch::reach::{InPlane, Spread};
use crate::viewport::handles::{Handles, grips};
use crate::viewport::snapping::{grid_step, snapped};
use crate::viewport::track::LineTrack;
use crate::{Context, Gesture, Handle, Key, Overlay};

pub(crate) struct Resizing {
    plan: Plan,
    side: Side,
    track: LineTrack,
    /// Of the selection along that side's axis, where the grip is on its bounds.
    length: Option<f64>,
    /// Outward.
    distance: f64,
    typed: Typed,
    refusal: Option<Refusal>,
}

/// The bounds of a group or of several things, if they hold a solid that can be resized.
fn gripped_bounds(cx: &Context) -> Option<Bounds> {
    /// It is asked on every frame.
    const MOST_LOOKED_AT: usize = 64;
    let (level, primary) = (cx.level(), cx.level().get(cx.selection().primary()?)?);
    let mut solids = level.subtrees(cx.selection().ids()).take(MOST_LOOKED_AT).filter(|it| it.solid.is_some());
    let is_free = |id| {
        cx.scene().body(id).is_some_and(|it| !it.is_cutter() && !it.locked)
            && !level.lineage(id).any(|it| is_rigid(cx, it))
    };
    ((cx.selection().len() > 1 || primary.group.is_some()) && solids.any(|it| is_free(it.id)))
        .then(|| cx.selection_bounds())?
}

pub(crate) fn grips_on_many(cx: &Context) -> Handles {
    gripped_bounds(cx).map_or_else(Handles::new, |it| grips(&cx.view, Pose::at(it.centre()), it.size(), Handle::Bound))
}

impl Resizing {
    pub(crate) fn of_selection(cx: &Context, side: Side, press: DVec2) -> Outcome<Self> {
        let ids = Vec::from_iter(cx.level().subtrees(editable_roots(cx)?).map(|entity| entity.id));
        let Some(bounds) = gripped_bounds(cx) else { refuse!("Select several solids, or a group of them.") };
        let mut plan = Plan::new(cx, &Spread::new(cx, &ids, bounds, side), DQuat::IDENTITY, &ids);
        plan.find_contacts(cx, |id| cx.selection().covers(cx.level(), id));
        let track =
            LineTrack::new(&cx.view, bounds.centre() + side.normal() * bounds.size() / 2.0, side.normal(), press);
        Ok(Self { length: Some(bounds.size()[side.axis()]), ..Self::new(cx, plan, side, track) })
    }

    pub(crate) fn with_neighbours(cx: &Context, id: EntityId, side: Side, press: DVec2) -> Outcome<Self> {
        cx.require_editable([id])?;
        let Some(body) = cx.scene().body(id) else { refuse!("Only a solid can be resized.") };
        let (plane, ids) = InPlane::from_side(cx, (id, body), side);
        let track = LineTrack::new(&cx.view, body.side_centre(side), body.side_normal(side), press);
        Ok(Self::new(cx, Plan::new(cx, &plane, body.pose.rotation, &ids), side, track))
    }

    fn new(cx: &Context, plan: Plan, side: Side, track: LineTrack) -> Self {
        Self { plan, side, track, length: None, distance: 0.0, typed: Typed::new(cx.lengths()), refusal: None }
    }
}

impl Gesture for Resizing {
    fn label(&self) -> String {
        "Resize".into()
    }

    fn hints(&self) -> Hints {
        vec![("Release", "apply"), ("0–9", "type the distance"), NO_SNAP, CANCEL]
    }

    fn update(&mut self, cx: &mut Context, at: Option<DVec2>) {
        let step = grid_step(cx).filter(|_| self.typed.value().is_none());
        let pulled = at.and_then(|at| self.track.distance(&cx.view, at)).map(|distance| snapped(distance, step));
        let (offset, _) =
            self.plan.limited(self.side.normal() * self.typed.value().or(pulled).unwrap_or(self.distance), step);
        let distance = offset.dot(self.side.normal());
        if distance == self.distance && self.refusal.is_none() {
            return;
        }
        // Near the limit, keeping to the grid may leave some solid no room.
        self.refusal = self
            .plan
            .preview(cx, offset, step)
            .or_else(|_| self.plan.preview(cx, offset, None))
            .err()
            .map(Refusal::from);
        self.distance = distance;
    }

    fn ends_with_enter(&self) -> bool {
        true
    }

    fn take_key(&mut self, _: &mut Context, key: Key, _: bool) -> bool {
        self.typed.take(key)
    }

    fn refusal(&self) -> Option<Refusal> {
        self.typed.refusal().or_else(|| self.refusal.clone())
    }

    fn handles(&self, _: &Context) -> Option<Handles> {
        None
    }

    fn overlay(&self, cx: &Context, overlay: &mut Overlay) {
        let whole = self.length.map(|length| format!(", to {}", cx.lengths().text(length + self.distance)));
        let readout = self.typed.readout(self.distance) + &whole.unwrap_or_default();
        overlay.readout = Some(self.refusal.as_ref().map_or(readout, |why| format!("{:.90}", why.0)));
    }
}
