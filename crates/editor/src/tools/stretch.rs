//! Stretch: a box is dragged out, and then what is in it is dragged, or sent a typed distance.

use blockyard_geometry::{Bounds, Role};
use blockyard_level::{EntityId, Outcome, Pose, Refusal, Side, refuse};
use glam::{DVec2, DVec3};

use crate::context::ToolId;
use crate::document::Incoming;
use crate::gestures::typed::Typed;
use crate::interaction::action::{Action, tool};
use crate::interaction::gesture::{CANCEL, Hints, NO_SNAP};
use crate::interaction::intent::{Act, Intent};
use crate::interaction::tool::Tool;
use crate::stretch::apply::Obstacle;
use crate::stretch::boxed::{fitted, is_cut_away, is_in_scope, plan_for};
use crate::stretch::plan::Plan;
use crate::tools::picking::selecting_click;
use crate::viewport::drawing_plane::drawing_plane_at;
use crate::viewport::handles::{Handles, grips, move_gizmo};
use crate::viewport::marks::box_edges;
use crate::viewport::snapping::{grid_step, snapped};
use crate::viewport::target::Target;
use crate::viewport::track::{LineTrack, PlaneTrack};
use crate::{Context, Cursor, Gesture, Handle, Key, Mark, Modifiers, OnPress, Overlay, Tone};

pub(crate) const STRETCH: Action = tool("tool.stretch", "Stretch", &StretchTool)
    .keys(&["Q"])
    .about("Drag a box around one end of something, then drag it or type a distance.");

const LABEL: &str = "Stretch";
/// More outlines than this would hide what they are about.
const MOST_OUTLINED: usize = 200;

struct StretchTool;

impl Tool for StretchTool {
    fn id(&self) -> ToolId {
        ToolId::in_any_phase("stretch")
    }

    fn intent(&self, cx: &Context, modifiers: Modifiers, target: Target) -> Intent {
        let hint =
            if cx.selection().is_empty() { "box what is to move" } else { "box what is to move, of the selection" };
        let drag = Act::begin(hint, move |cx| Ok(Stretching::new(cx, target.at))).with_cursor(Cursor::Crosshair);
        Intent::either(selecting_click(cx, modifiers, target), Some(drag))
    }
}

fn stopped_by(cx: &Context, stopper: Option<EntityId>) -> Option<String> {
    Some(format!("{} can be no shorter", cx.level().get(stopper?)?.label()))
}

fn nothing_in_box(cx: &Context) -> Refusal {
    Refusal(match cx.selection().is_empty() {
        true => "Nothing in the box can be stretched.".into(),
        false => "Nothing in the box is selected. To stretch it all, clear the selection with Escape.".into(),
    })
}

/// Moves what is in the box between two corners, and lengthens what crosses its edge, as one undo entry.
pub fn stretch(cx: &mut Context, corners: [DVec3; 2], offset: DVec3) -> Outcome {
    cx.require_may_edit()?;
    let mut plan = plan_for(cx, Bounds::point(corners[0]).union(Bounds::point(corners[1])));
    if plan.is_empty() {
        return Err(nothing_in_box(cx));
    }
    plan.find_contacts(cx, |id| is_in_scope(cx, id));
    let (offset, stopper) = plan.limited(offset, None);
    if let Some(cause) = stopped_by(cx, stopper).filter(|_| offset == DVec3::ZERO) {
        refuse!("{cause}.");
    }
    plan.preview(cx, offset, None)?;
    cx.admit(Incoming::Preview(LABEL));
    announce_limit(cx, stopper);
    Ok(())
}

fn announce_limit(cx: &mut Context, stopper: Option<EntityId>) {
    if let Some(cause) = stopped_by(cx, stopper) {
        cx.announce(format!("The stretch stopped at its limit: {cause}."));
    }
}

#[derive(Clone, Copy)]
enum Drag {
    /// With the corner where it began.
    Box(PlaneTrack, DVec3),
    /// With where that side was.
    Side(LineTrack, Side, f64),
    Along(LineTrack, usize),
    /// It goes along whichever axis the pointer has gone furthest.
    Across(PlaneTrack),
}

struct Stretching {
    /// As it was dragged out, and as it has been fitted to what is attached.
    drawn: Bounds,
    region: Bounds,
    /// An offset that no fitting made possible.
    hopeless: Option<DVec3>,
    /// The axis that the box was drawn across. It goes right through the level that way.
    depth: usize,
    plan: Plan,
    drag: Option<Drag>,
    /// Where a typed distance goes.
    way: Side,
    typed: Typed,
    offset: DVec3,
    stopper: Option<EntityId>,
    obstacle: Option<Obstacle>,
}

impl Stretching {
    fn new(cx: &Context, press: DVec2) -> Self {
        // On a wall the box would go through the level sideways, and a drag there means the floor at that height.
        let surface = drawing_plane_at(cx, press).map(|plane| plane.frame.point(plane.point));
        let depth =
            cx.view.flat_axis().or(surface.map(|_| 1)).unwrap_or(cx.view.forward().with_y(0.0).abs().max_position());
        let target = cx.view.viewpoint().target();
        let start = surface.or_else(|| cx.view.ray(press).plane_point(target, DVec3::AXES[depth])).unwrap_or(target);
        Self {
            drawn: Bounds::point(start),
            region: Bounds::point(start),
            hopeless: None,
            depth,
            plan: Plan::default(),
            drag: Some(Drag::Box(PlaneTrack::new(&cx.view, start, DVec3::AXES[depth], press), start)),
            way: Side::PosX,
            typed: Typed::new(cx.lengths()),
            offset: DVec3::ZERO,
            stopper: None,
            obstacle: None,
        }
    }

    fn set_region(&mut self, cx: &Context, region: Bounds) {
        (self.drawn, self.region, self.hopeless, self.plan) = (region, region, None, plan_for(cx, region));
        // A box over one end of a room also catches the ends of the walls beside it, but fewer of them.
        let outward = self.plan.outward() + (1.0 - DVec3::AXES[self.depth]) * DVec3::new(0.3, 0.1, 0.2);
        self.way = Side::toward(outward);
    }

    fn set_offset(&mut self, cx: &mut Context, wanted: DVec3, step: Option<f64>) {
        let wanted = wanted.map(|part| snapped(part, step));
        let (offset, stopper) = self.plan.limited(wanted, step);
        if (offset, stopper) == (self.offset, self.stopper) {
            return;
        }
        let obstacle = self.plan.preview(cx, offset, None).err();
        (self.offset, self.stopper, self.obstacle) = (offset, stopper, obstacle);
        // A limit is meant if it can be seen, and lets the stretch begin.

        let is_stuck = stopper.is_some_and(|id| offset == DVec3::ZERO || is_cut_away(cx, id));
        let is_wrong = self.obstacle.is_some() || is_stuck;
        if is_wrong && wanted != DVec3::ZERO && self.hopeless.is_none_or(|it| wanted.dot(it) < it.length_squared()) {
            match fitted(cx, self.drawn, self.depth, wanted) {
                Some((region, plan)) => {
                    (self.region, self.plan, self.offset, self.stopper, self.obstacle) =
                        (region, plan, wanted, None, None)
                }
                None => (self.hopeless, _) = (Some(wanted), self.plan.preview(cx, offset, None)),
            }
        }
        if let Some(cause) = stopped_by(cx, self.stopper).filter(|_| self.offset == DVec3::ZERO) {
            self.obstacle = Some(Refusal(format!("{cause}.")).into());
        }
    }

    fn shown_region(&self) -> Bounds {
        let offset = if self.obstacle.is_some() { DVec3::ZERO } else { self.offset };
        Bounds { min: self.region.min + offset, max: self.region.max + offset }
    }

    fn is_boxing(&self) -> bool {
        matches!(self.drag, Some(Drag::Box(..) | Drag::Side(..)))
    }

    fn readout(&self, cx: &Context) -> String {
        let [moved, stretched] =
            [false, true].map(|kind| self.plan.members(self.way.axis()).filter(|it| it.1 == kind).count());
        let distance = format!("{} {}", self.way.label(), self.typed.readout(self.offset.dot(self.way.normal())));
        match (&self.obstacle, stopped_by(cx, self.stopper)) {
            (Some(why), _) => format!("{:.110}", why.cause.0),
            (_, Some(cause)) => {
                format!("{} {}: {cause}", self.way.label(), cx.lengths().text(self.offset.dot(self.way.normal())))
            }
            _ if self.is_boxing() => format!("{moved} to move, {stretched} to stretch"),
            _ if self.region != self.drawn => {
                format!("{distance}   {moved} to move, {stretched} to stretch, with what is attached")
            }
            _ => format!("{distance}   {moved} to move, {stretched} to stretch"),
        }
    }
}

impl Gesture for Stretching {
    fn label(&self) -> String {
        LABEL.into()
    }

    fn hints(&self) -> Hints {
        match self.drag {
            _ if self.is_boxing() => vec![("Release", "take this box"), CANCEL],
            Some(_) => vec![("Release", "apply"), ("0–9", "type the distance"), NO_SNAP, CANCEL],
            None => vec![
                ("Drag the box", "stretch"),
                ("0–9", "type the distance"),
                ("X Y Z", "choose the axis"),
                ("Enter", "apply"),
                CANCEL,
            ],
        }
    }

    fn holds_pointer(&self) -> bool {
        self.drag.is_some()
    }

    fn update(&mut self, cx: &mut Context, at: Option<DVec2>) {
        let pulled = match self.drag.zip(at) {
            Some((Drag::Box(track, start), at)) => {
                let Some(offset) = track.offset(&cx.view, at) else { return };
                let mut region = Bounds::point(start).union(Bounds::point(start + offset));
                let whole = cx.scene().bounds().unwrap_or(region).grown(0.25);
                (region.min[self.depth], region.max[self.depth]) = (whole.min[self.depth], whole.max[self.depth]);
                return self.set_region(cx, region);
            }
            Some((Drag::Side(track, side, place), at)) => {
                let (Bounds { mut min, mut max }, axis) = (self.region, side.axis());
                let place = place + side.sign() * track.distance(&cx.view, at).unwrap_or(0.0);
                if side.sign() > 0.0 {
                    max[axis] = place.max(min[axis])
                } else {
                    min[axis] = place.min(max[axis])
                }
                return self.set_region(cx, Bounds { min, max });
            }
            Some((Drag::Along(track, axis), at)) => {
                track.distance(&cx.view, at).map(|distance| DVec3::AXES[axis] * distance)
            }
            Some((Drag::Across(track), at)) => {
                track.offset(&cx.view, at).map(|it| it * DVec3::AXES[it.abs().max_position()])
            }
            None => None,
        };
        self.way = pulled.filter(|it| *it != DVec3::ZERO).map_or(self.way, Side::toward);
        match (self.typed.value(), pulled) {
            (Some(distance), _) => self.set_offset(cx, self.way.normal() * distance, None),
            (None, Some(pulled)) => self.set_offset(cx, pulled, grid_step(cx)),
            (None, None) if self.drag.is_none() => self.set_offset(cx, DVec3::ZERO, None),
            (None, None) => {}
        }
    }

    fn ends_with_enter(&self) -> bool {
        !self.is_boxing()
    }

    fn take_key(&mut self, _: &mut Context, key: Key, repeat: bool) -> bool {
        match key {
            _ if self.is_boxing() => return false,
            Key::Char('X'..='Z') if repeat => {}
            Key::Char(letter @ 'X'..='Z') => {
                let axis = letter as usize - 'X' as usize;
                self.way = Side::on_axis(axis, self.plan.outward()[axis] >= 0.0);
            }
            _ => return self.typed.take(key),
        }
        true
    }

    fn outlasts_release(&mut self, cx: &mut Context) -> bool {
        let was_boxing = self.is_boxing();
        if was_boxing {
            self.plan.find_contacts(cx, |id| is_in_scope(cx, id));
            self.obstacle = self.plan.is_empty().then(|| nothing_in_box(cx).into());
        }
        // A drag that came to nothing leaves the box for another try.
        self.drag = None;
        !self.plan.is_empty() && (was_boxing || self.offset == DVec3::ZERO)
    }

    fn outlasts_interruption(&mut self, _: &mut Context) -> bool {
        self.drag.is_none()
    }

    fn refusal(&self) -> Option<Refusal> {
        self.typed.refusal().or_else(|| Some(self.obstacle.as_ref()?.cause.clone()))
    }

    fn outlasts_refusal(&self) -> bool {
        !self.plan.is_empty()
    }

    fn finish(&mut self, cx: &mut Context) -> Outcome {
        announce_limit(cx, self.stopper);
        Ok(())
    }

    fn on_press(&self, handle: Option<Handle>, _: Modifiers) -> OnPress {
        OnPress::Drags(if matches!(handle, Some(Handle::Bound(_))) { "resize the box" } else { "stretch" })
    }

    fn begin_drag(&mut self, cx: &mut Context, press: DVec2) {
        let handle = self.handles(cx).and_then(|all| crate::viewport::handles::handle_at(all, press));
        let (shown, ray) = (self.shown_region(), cx.view.ray(press));
        self.typed.clear();
        self.set_offset(cx, DVec3::ZERO, None);
        let (centre, across) = (self.region.centre(), cx.view.flat_axis().unwrap_or(self.depth));
        self.drag = Some(match (handle, ray.entry(shown)) {
            // The other arrows start in the middle, where people take hold to go any way.
            (Some(Handle::Axis(axis)), _) if axis == across => {
                Drag::Along(LineTrack::new(&cx.view, centre, DVec3::AXES[axis], press), axis)
            }
            (Some(Handle::Bound(side)), _) => {
                let origin = centre + side.normal() * self.region.size() / 2.0;
                Drag::Side(LineTrack::new(&cx.view, origin, side.normal(), press), side, origin[side.axis()])
            }
            (_, Some((entry, _))) => {
                let grabbed =
                    crate::viewport::picking::surface(cx, ray).map_or(ray.at(entry.max(1.0)), |hit| hit.point);
                Drag::Across(PlaneTrack::new(&cx.view, grabbed, DVec3::AXES[across], press))
            }
            (Some(_), None) => Drag::Across(PlaneTrack::new(&cx.view, centre, DVec3::AXES[across], press)),
            (None, None) => return *self = Self::new(cx, press),
        });
    }

    fn handles(&self, cx: &Context) -> Option<Handles> {
        let (pose, size) = (Pose::at(self.shown_region().centre()), self.region.size());
        let arrows = move_gizmo(&cx.view, pose).into_iter().filter(|(handle, _)| matches!(handle, Handle::Axis(_)));
        Some(if matches!(self.drag, Some(Drag::Box(..))) {
            Handles::new()
        } else {
            arrows.chain(grips(&cx.view, pose, size, Handle::Bound)).collect()
        })
    }

    /// What moves has a plain outline, and what stretches a dashed one.
    fn overlay(&self, cx: &Context, overlay: &mut Overlay) {
        let is_seen = |bounds: Bounds| cx.slice().is_none_or(|slice| slice.keeps_some_of(bounds));
        let members =
            self.plan.members(self.way.axis()).filter_map(|(id, stretches)| Some((cx.scene().body(id)?, stretches)));
        let mut shown = Vec::from_iter(members.filter(|(body, _)| body.role != Role::Icon && is_seen(body.bounds())));
        shown.sort_by_key(|(_, stretches)| !stretches);
        for (body, dashed) in shown.into_iter().take(MOST_OUTLINED).rev() {
            let (tone, width) = if dashed { (Tone::Axis(2), 2.0) } else { (Tone::Accent, 1.0) };
            overlay.marks.extend(box_edges(&cx.view, body.corners()).into_iter().map(|points| Mark::Line {
                points,
                width,
                tone,
                dashed,
            }));
        }
        let in_the_way = self.stopper.iter().chain(self.obstacle.iter().flat_map(|it| &it.ids));
        let edges = in_the_way.filter_map(|id| cx.scene().body(*id)).flat_map(|it| box_edges(&cx.view, it.corners()));
        overlay.marks.extend(edges.map(|points| Mark::Line { points, width: 2.5, tone: Tone::Axis(0), dashed: false }));
        let edges = box_edges(&cx.view, self.shown_region().corners());
        overlay.marks.extend(edges.into_iter().map(|points| Mark::Line {
            points,
            width: 1.5,
            tone: Tone::Plain,
            dashed: false,
        }));
        overlay.readout = Some(self.readout(cx));
    }

    fn cursor(&self) -> Option<Cursor> {
        self.drag.map(|_| if self.is_boxing() { Cursor::Crosshair } else { Cursor::Grabbing })
    }
}
