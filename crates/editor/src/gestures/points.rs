//! The handles of a selected plan or sweep, and the drags on them.

use blockyard_level::{EntityId, Outcome, Pose, Refusal, refuse};
use glam::{DVec2, DVec3};

use crate::commands::points::{choose_corner, chosen_corners, selected_points, split_side};
use crate::document::points::Points;
use crate::gestures::typed::Typed;
use crate::interaction::gesture::{CANCEL, Hints, NO_SNAP};
use crate::interaction::intent::{Act, Intent};
use crate::viewport::handles::Handles;
use crate::viewport::picking::nearest_corner;
use crate::viewport::snapping::{grid_step, snapped};
use crate::viewport::track::{LineTrack, PlaneTrack, is_end_on};
use crate::{Context, Cursor, Figure, Gesture, Handle, Key, Modifiers, Overlay};

/// CSS pixels. A side that looks shorter has no handle, and nor has a point that is half as near to the last.
const SHORTEST_SIDE: f64 = 28.0;
const LIFT_ARROW: [f64; 2] = [12.0, 52.0];

/// They stand on its top, where they can be seen.
pub(crate) fn point_handles(cx: &Context) -> Handles {
    let Some((id, points)) = selected_points(cx) else { return Handles::new() };
    let (view, top, chosen) =
        (&cx.view, cx.level().world_pose(id) * Pose::at(DVec3::Y * points.tallness), chosen_corners(cx));
    let seen = |point: DVec3| {
        view.project(top.point(point)).filter(|at| at.cmpge(DVec2::ZERO).all() && at.cmple(view.size()).all())
    };
    let (mut handles, mut last) = (Handles::new(), None::<DVec2>);
    for (corner, at) in points.all.iter().enumerate().filter_map(|(corner, point)| Some((corner, seen(*point)?))) {
        let is_chosen = chosen.contains(&corner);
        if is_chosen || last.is_none_or(|last| last.distance(at) >= SHORTEST_SIDE / 2.0) {
            last = Some(at);
            handles.push((Handle::Point { corner, is_chosen }, Figure::Knob { at, facing: true }));
        }
    }
    for side in 0..points.side_count() {
        let [from, to] = points.ends(side).map(|end| top.point(end));
        let is_long = view.project_segment(from, to).is_some_and(|[from, to]| from.distance(to) >= SHORTEST_SIDE);
        handles.extend(
            seen(points.middle(side))
                .filter(|_| is_long)
                .map(|at| (Handle::Middle(side), Figure::Knob { at, facing: false })),
        );
    }
    if let Some(point) = chosen
        .last()
        .map(|corner| top.point(points.all[*corner]))
        .filter(|it| !points.is_flat && !is_end_on(view, *it, top.axis(1)))
    {
        let [tail, tip] = LIFT_ARROW.map(|pixels| view.project(point + top.axis(1) * pixels * view.pixel_at(point)));
        handles.extend(tail.zip(tip).map(|ends| (Handle::Lift, Figure::Arrow(ends.into()))));
    }
    handles
}

pub(crate) fn point_intent(cx: &Context, handle: Handle, modifiers: Modifiers, press: DVec2) -> Option<Intent> {
    let toggles = modifiers.shift || modifiers.ctrl;
    let bends = modifiers.alt && selected_points(cx).is_some_and(|(_, points)| !points.is_flat);
    let (click, hint) = match handle {
        Handle::Point { corner, .. } => {
            let choose = move |cx: &mut Context| {
                choose_corner(cx, corner, toggles);
                Ok(())
            };
            (
                Some(Act::command(if toggles { "toggle the point" } else { "select the point" }, choose)),
                "move the point",
            )
        }
        Handle::Middle(side) => (
            Some(Act::command("add a point", move |cx| split_side(cx, side))),
            if bends { "bend it" } else { "move the side" },
        ),
        Handle::Lift => (None, "set the height"),
        _ => return None,
    };
    Some(Intent::either(
        click,
        Some(Act::begin(hint, move |cx| PointDrag::new(cx, handle, bends, press)).with_cursor(Cursor::Grab)),
    ))
}

enum Pull {
    /// The point that is held, on the plane of the solid or else of the view.
    Points(usize, PlaneTrack),
    Lift(usize, LineTrack),
    Side(usize, LineTrack),
    Bend(usize, LineTrack),
}

struct PointDrag {
    id: EntityId,
    pose: Pose,
    original: Points,
    chosen: Vec<usize>,
    pull: Pull,
    /// In the entity's frame. For a side or a bend, X is the distance.
    offset: DVec3,
    typed: Typed,
    refusal: Option<Refusal>,
}

impl PointDrag {
    fn new(cx: &mut Context, handle: Handle, bends: bool, press: DVec2) -> Outcome<Self> {
        let Some((id, original)) = selected_points(cx) else { refuse!("Select one plan or sweep first.") };
        cx.require_editable([id])?;
        if let Handle::Point { corner, is_chosen: false } = handle {
            choose_corner(cx, corner, false);
        }
        let (pose, chosen) = (cx.level().world_pose(id), chosen_corners(cx));
        let top = |point: DVec3| pose.point(point + DVec3::Y * original.tallness);
        let line = |point, way: DVec3| LineTrack::new(&cx.view, top(point), pose.rotation * way, press);
        let pull = match (handle, chosen.last()) {
            (Handle::Point { corner, .. }, _) => {
                let normal = if cx.view.flat_axis().is_some() { cx.view.forward() } else { pose.axis(1) };
                Pull::Points(corner, PlaneTrack::new(&cx.view, top(original.all[corner]), normal, press))
            }
            (Handle::Middle(side), _) if bends => {
                Pull::Bend(side, line(original.middle(side), original.right_of(side)))
            }
            (Handle::Middle(side), _) => Pull::Side(side, line(original.middle(side), original.right_of(side))),
            (_, Some(&corner)) => Pull::Lift(corner, line(original.all[corner], DVec3::Y)),
            _ => refuse!("Select a point first."),
        };
        Ok(Self {
            id,
            pose,
            original,
            chosen,
            pull,
            offset: DVec3::ZERO,
            typed: Typed::new(cx.lengths()),
            refusal: None,
        })
    }

    fn pulled(&self, cx: &Context, at: DVec2) -> Option<DVec3> {
        let (step, typed, into_own) = (grid_step(cx), self.typed.value(), self.pose.rotation.conjugate());
        Some(match self.pull {
            Pull::Points(corner, track) => {
                let (from, raw) = (self.pose.point(self.original.all[corner]), track.offset(&cx.view, at)?);
                let other = cx
                    .pointer
                    .corner_key
                    .then(|| nearest_corner(cx, at, |id| !cx.level().is_within(id, self.id)))
                    .flatten();
                // Along an axis that the pointer cannot go, it stays off the grid if it was.
                let on_grid = DVec3::select(
                    raw.abs().cmplt(DVec3::splat(1e-9)),
                    DVec3::ZERO,
                    (from + raw).map(|part| snapped(part, step)) - from,
                );
                let offset = match (typed, other) {
                    (Some(distance), _) => blockyard_level::Side::toward(raw).normal() * distance,
                    (_, Some(other)) => (other - from).reject_from(self.pose.axis(1)),
                    _ => on_grid,
                };
                let own = into_own * offset;
                if self.original.is_flat || cx.view.flat_axis().is_none() { own.with_y(0.0) } else { own }
            }
            // What is typed is the height in the world.
            Pull::Lift(corner, track) => {
                let from = self.pose.point(self.original.all[corner]).y;
                DVec3::Y * (typed.unwrap_or(snapped(from + track.distance(&cx.view, at)?, step)) - from)
            }
            Pull::Side(_, track) | Pull::Bend(_, track) => {
                let distance = track.distance(&cx.view, at)?;
                DVec3::X * typed.map_or(snapped(distance, step), |typed| typed * distance.signum())
            }
        })
    }
}

impl Gesture for PointDrag {
    fn label(&self) -> String {
        match self.pull {
            Pull::Points(..) | Pull::Lift(..) => "Move Points",
            Pull::Side(..) => "Move Side",
            Pull::Bend(..) => "Bend",
        }
        .into()
    }

    fn hints(&self) -> Hints {
        let typing = if matches!(self.pull, Pull::Lift(..)) { "type the height" } else { "type the distance" };
        let corner = matches!(self.pull, Pull::Points(..)).then_some(("V", "snap to a corner"));
        [("Release", "apply"), ("0–9", typing)].into_iter().chain(corner).chain([NO_SNAP, CANCEL]).collect()
    }

    fn update(&mut self, cx: &mut Context, at: Option<DVec2>) {
        let Some(offset) = at.and_then(|at| self.pulled(cx, at)).filter(|offset| *offset != self.offset) else {
            return;
        };
        let mut points = self.original.clone();
        match self.pull {
            Pull::Points(..) | Pull::Lift(..) => self.chosen.iter().for_each(|corner| points.all[*corner] += offset),
            Pull::Side(side, _) => points.push(side, offset.x),
            Pull::Bend(side, _) => points.set_bend(side, snapped(points.bend(side) + offset.x, None)),
        }
        let outcome = cx.document.preview(|edit| {
            if offset == DVec3::ZERO { Ok(()) } else { edit.edit_solid(self.id, |solid| points.put_in(solid)) }
        });
        (self.offset, self.refusal) = (offset, outcome.err());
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
        let value = match self.pull {
            Pull::Lift(corner, _) => self.pose.point(self.original.all[corner]).y + self.offset.y,
            _ => cx.lengths().rounded(self.offset.length()),
        };
        (overlay.measured, overlay.readout) = (None, Some(self.typed.readout_unless(value, self.refusal.as_ref())));
    }
}
