//! The moving half of a transform drag.

use blockyard_geometry::{Bounds, FLUSH, View};
use blockyard_level::Pose;
use glam::{DVec2, DVec3};

use crate::gestures::typed::Typed;
use crate::input::DRIFT_PIXELS;
use crate::viewport::picking::CORNER_PULL;
use crate::viewport::picking::nearest_corner;
use crate::viewport::snapping::{grid_step, snapped};
use crate::viewport::track::{LineTrack, PlaneTrack};
use crate::{Context, Selection};

/// Which axes of the frame a slide may use.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Freedom {
    Along(usize),
    Across(usize),
}

#[derive(Clone, Copy, Debug)]
enum Track {
    Line(LineTrack),
    Plane(PlaneTrack),
}

#[derive(Debug)]
pub(super) struct Slide {
    /// The grabbed point, and the axes to move along.
    frame: Pose,
    press: DVec2,
    first_freedom: Freedom,
    freedom: Freedom,
    track: Track,
    /// The corner that snaps to others, where it was at the start.
    pub(super) corner: DVec3,
    /// Where the pointer has got to, in the frame's axes.
    pulled: DVec3,
    /// What that comes to after snapping or typing.
    offset: DVec3,
    pub(super) snapped_to: Option<DVec3>,
    /// The offsets that keep an opening in its wall. They hold until a key picks an axis.
    pub(super) leeway: Option<Bounds>,
    /// The offsets that would put it on another opening.
    pub(super) taken: Vec<Bounds>,
    /// The vertices that `corner` would be welded to. With `leaps`, it leaves its plane for one that is under the pointer.
    pub(super) neighbours: Vec<DVec3>,
    pub(super) leaps: bool,
}

impl Slide {
    pub(super) fn new(view: &View, frame: Pose, freedom: Freedom, press: DVec2, corner: DVec3) -> Self {
        let track = match freedom {
            Freedom::Along(axis) => Track::Line(LineTrack::new(view, frame.translation, frame.axis(axis), press)),
            Freedom::Across(axis) => Track::Plane(PlaneTrack::new(view, frame.translation, frame.axis(axis), press)),
        };
        let (pulled, offset) = (DVec3::ZERO, DVec3::ZERO);
        Self {
            frame,
            press,
            first_freedom: freedom,
            freedom,
            track,
            corner,
            pulled,
            offset,
            snapped_to: None,
            leeway: None,
            taken: Vec::new(),
            neighbours: Vec::new(),
            leaps: false,
        }
    }

    pub(super) fn grabbed(&self) -> DVec3 {
        self.frame.translation
    }

    /// Keeps the slide to one axis, or frees it again if it already is.
    pub(super) fn toggle_axis(&mut self, view: &View, axis: usize) {
        let freedom = if self.freedom == Freedom::Along(axis) { self.first_freedom } else { Freedom::Along(axis) };
        *self = Self {
            first_freedom: self.first_freedom,
            neighbours: std::mem::take(&mut self.neighbours),
            leaps: self.leaps,
            ..Self::new(view, self.frame, freedom, self.press, self.corner)
        };
    }

    /// The motion for the pointer at `at`. `copies` are what the drag has made, which it must not snap to.
    pub(super) fn motion(&mut self, cx: &Context, at: DVec2, typed: &Typed, copies: Option<&Selection>) -> Pose {
        let into_frame = self.frame.rotation.conjugate();
        let pulled = match self.track {
            Track::Line(line) => line.distance(&cx.view, at).map(|distance| self.allowed() * distance),
            Track::Plane(plane) => plane.offset(&cx.view, at).map(|offset| into_frame * offset * self.allowed()),
        };
        self.pulled = pulled.unwrap_or(self.pulled);
        let meant = if self.leeway.is_some() { self.straightened(&cx.view, at) } else { self.pulled };
        let moving = copies.unwrap_or(cx.selection());
        let is_still = |id| !moving.covers(cx.level(), id);
        self.snapped_to =
            if cx.pointer.corner_key { nearest_corner(cx, at, is_still) } else { self.neighbour_at(cx, at) };

        self.offset = match (typed.value(), self.snapped_to, self.freedom) {
            // A wall's own axes mean nothing to the user, so there a distance goes the way of the drag.
            (Some(distance), _, Freedom::Along(axis)) if self.leeway.is_none() => DVec3::AXES[axis] * distance,
            (Some(distance), ..) => {
                let axis = (self.pulled.abs() + self.allowed()).max_position();
                DVec3::AXES[axis] * distance * self.pulled[axis].signum()
            }
            (None, Some(target), Freedom::Along(_)) => into_frame * (target - self.corner) * self.allowed(),
            (None, Some(target), Freedom::Across(_)) => into_frame * (target - self.corner),
            (None, None, _) => meant.map(|part| snapped(part, grid_step(cx))),
        };
        self.offset = self.leeway.map_or(self.offset, |leeway| self.offset.max(leeway.min).min(leeway.max));
        if typed.value().is_none() {
            self.offset = self.clear_of_others().unwrap_or_default();
        }
        Pose::at(self.frame.rotation * self.offset)
    }

    fn neighbour_at(&self, cx: &Context, at: DVec2) -> Option<DVec3> {
        let pixels = |point: DVec3, at: DVec2| cx.view.project(point).map_or(f64::MAX, |it| it.distance(at));
        let (into_frame, pulled) =
            (self.frame.rotation.conjugate(), cx.view.project(self.corner + self.frame.rotation * self.pulled)?);
        let is_hit =
            |other: &DVec3| match (into_frame * (other - self.corner) * (1.0 - self.allowed())).length() < FLUSH {
                true => pixels(*other, pulled) < CORNER_PULL.min(pixels(self.corner, pulled)),
                false => {
                    self.leaps
                        && self.guide().is_none()
                        && pixels(*other, at) < CORNER_PULL
                        && pixels(*other, self.press) > DRIFT_PIXELS
                }
            };
        self.neighbours.iter().copied().find(is_hit).filter(|_| grid_step(cx).is_some())
    }

    /// The offset, or the nearest one that is level with it and beside the opening in its way.
    fn clear_of_others(&self) -> Option<DVec3> {
        let covers = |taken: &Bounds, offset: DVec3| taken.grown(-FLUSH).overlaps(Bounds::point(offset));
        // What overlapped from the start is meant to.
        let in_way = |offset| self.taken.iter().find(|taken| covers(taken, offset) && !covers(taken, DVec3::ZERO));
        let Some((taken, leeway)) = in_way(self.offset).zip(self.leeway) else { return Some(self.offset) };
        let along = self.offset.abs().max_position();
        let beside = [taken.min, taken.max].map(|end| self.offset + DVec3::AXES[along] * (end - self.offset));
        let free =
            beside.into_iter().filter(|it| leeway.grown(FLUSH).overlaps(Bounds::point(*it)) && in_way(*it).is_none());
        free.min_by(|a, b| a.distance(self.offset).total_cmp(&b.distance(self.offset)))
    }

    /// A window that is slid along its wall is not meant to creep up or down, nor one that is raised to creep along.
    fn straightened(&self, view: &View, at: DVec2) -> DVec3 {
        let (origin, travel) = (self.frame.translation, at - self.press);
        let candidates = (0..3).filter(|axis| self.allowed()[*axis] != 0.0).filter_map(|axis| {
            let direction = self.frame.axis(axis);
            let [from, to] = view.project_segment(origin, origin + direction * 0.1)?;
            let stray = (to - from).try_normalize()?.perp_dot(travel).abs();
            // Along the wall is far the commoner wish, and a slanting view makes it look steep.
            (stray < DRIFT_PIXELS.min(travel.length() * 0.6)).then_some((axis, stray * (1.0 + 4.0 * direction.y.abs())))
        });
        let Some((axis, _)) = candidates.min_by(|a, b| a.1.total_cmp(&b.1)) else { return self.pulled };
        DVec3::AXES[axis] * self.pulled[axis]
    }

    fn allowed(&self) -> DVec3 {
        match self.freedom {
            Freedom::Along(axis) => DVec3::AXES[axis],
            Freedom::Across(axis) => 1.0 - DVec3::AXES[axis],
        }
    }

    /// The axis that it is kept to, with a point on it and its direction.
    pub(super) fn guide(&self) -> Option<(usize, DVec3, DVec3)> {
        match self.freedom {
            Freedom::Along(axis) => Some((axis, self.frame.translation, self.frame.axis(axis))),
            Freedom::Across(_) => None,
        }
    }

    pub(super) fn readout(&self, cx: &Context, typed: &Typed) -> String {
        let part = |axis: usize| match self.freedom {
            Freedom::Along(_) => format!("{} {}", ["X", "Y", "Z"][axis], typed.readout(self.offset[axis])),
            Freedom::Across(_) => format!("{} {}", ["X", "Y", "Z"][axis], cx.lengths().text(self.offset[axis])),
        };
        let shown = (0..3).filter(|axis| self.allowed()[*axis] != 0.0 || self.offset[*axis] != 0.0);
        let typing = Some(typed.text_or(0.0)).filter(|text| text != "0" && matches!(self.freedom, Freedom::Across(_)));
        typing.map(|text| format!("{text}:")).into_iter().chain(shown.map(part)).collect::<Vec<_>>().join("   ")
    }
}
