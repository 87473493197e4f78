//! The moving half of a transform drag.

use blockyard_geometry::{Bounds, View};
use blockyard_level::{Pose, format_number};
use glam::{DVec2, DVec3};

use super::snapped;
use super::track::{LineTrack, PlaneTrack};
use super::typed::Typed;
use crate::{Editor, Selection};

/// CSS pixels within which a corner draws the pointer to it.
const CORNER_REACH: f64 = 24.0;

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
    corner: DVec3,
    /// Where the pointer has got to, in the frame's axes.
    pulled: DVec3,
    /// What that comes to after snapping or typing.
    offset: DVec3,
    pub(super) snapped_to: Option<DVec3>,
}

impl Slide {
    pub(super) fn new(view: &View, frame: Pose, freedom: Freedom, press: DVec2, corner: DVec3) -> Self {
        let track = match freedom {
            Freedom::Along(axis) => Track::Line(LineTrack::new(view, frame.translation, frame.axis(axis), press)),
            Freedom::Across(axis) => Track::Plane(PlaneTrack::new(view, frame.translation, frame.axis(axis), press)),
        };
        let (pulled, offset) = (DVec3::ZERO, DVec3::ZERO);
        Self { frame, press, first_freedom: freedom, freedom, track, corner, pulled, offset, snapped_to: None }
    }

    /// Keeps the slide to one axis, or frees it again if it already is.
    pub(super) fn toggle_axis(&mut self, view: &View, axis: usize) {
        let freedom = if self.freedom == Freedom::Along(axis) { self.first_freedom } else { Freedom::Along(axis) };
        *self =
            Self { first_freedom: self.first_freedom, ..Self::new(view, self.frame, freedom, self.press, self.corner) };
    }

    /// The motion for the pointer at `at`. `copies` are what the drag has made, which it must not snap to.
    pub(super) fn motion(&mut self, editor: &Editor, at: DVec2, typed: &Typed, copies: Option<&Selection>) -> Pose {
        let into_frame = self.frame.rotation.conjugate();
        let pulled = match self.track {
            Track::Line(line) => line.distance(&editor.view, at).map(|distance| self.allowed() * distance),
            Track::Plane(plane) => plane.offset(&editor.view, at).map(|offset| into_frame * offset * self.allowed()),
        };
        self.pulled = pulled.unwrap_or(self.pulled);
        let moving = copies.unwrap_or(&editor.selection);
        self.snapped_to = editor.pointer.corner_key.then(|| nearest_corner(editor, at, moving)).flatten();

        self.offset = match (typed.value(), self.snapped_to, self.freedom) {
            (Some(distance), _, Freedom::Along(axis)) => DVec3::AXES[axis] * distance,
            (Some(distance), _, Freedom::Across(_)) => {
                let axis = (self.pulled.abs() + self.allowed()).max_position();
                DVec3::AXES[axis] * distance * self.pulled[axis].signum()
            }
            (None, Some(target), Freedom::Along(_)) => into_frame * (target - self.corner) * self.allowed(),
            (None, Some(target), Freedom::Across(_)) => into_frame * (target - self.corner),
            (None, None, _) => self.pulled.map(|part| snapped(part, editor.grid_step())),
        };
        Pose::at(self.frame.rotation * self.offset)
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

    pub(super) fn readout(&self, typed: &Typed) -> String {
        let part = |axis: usize| match self.freedom {
            Freedom::Along(_) => format!("{} {} m", ["X", "Y", "Z"][axis], typed.text_or(self.offset[axis])),
            Freedom::Across(_) => format!("{} {} m", ["X", "Y", "Z"][axis], format_number(self.offset[axis])),
        };
        let shown = (0..3).filter(|axis| self.allowed()[*axis] != 0.0 || self.offset[*axis] != 0.0);
        shown.map(part).collect::<Vec<_>>().join("   ")
    }
}

/// The corner of a still solid that is nearest the pointer: of the one under it, or of any within reach.
fn nearest_corner(editor: &Editor, at: DVec2, moving: &Selection) -> Option<DVec3> {
    let (view, ray) = (&editor.view, editor.view.ray(at));
    let is_still = |id, body: &_| editor.is_shown(id, body) && !moving.covers(editor.level(), id);
    let pixels = |corner: DVec3| view.project(corner).map_or(f64::INFINITY, |point| point.distance(at));

    let under = editor.scene().cast(ray, |id, body| body.solid && is_still(id, body));
    let mut corners: Vec<_> =
        under.iter().filter_map(|hit| editor.scene().body(hit.id)).flat_map(|body| body.corners()).collect();
    let in_reach = |bounds: Bounds| {
        let far_side = bounds.centre() + view.forward() * bounds.size().length() / 2.0;
        ray.entry(bounds.grown(CORNER_REACH * view.pixel_at(far_side))).is_some()
    };
    editor.scene().search(in_reach, |id, body| {
        if body.solid && is_still(id, body) {
            corners.extend(body.corners().into_iter().filter(|corner| pixels(*corner) <= CORNER_REACH));
        }
    });
    // Of corners that look the same, the nearer one is the one that can be seen.
    let score = |corner: &DVec3| (pixels(*corner).round(), view.depth(*corner));
    corners.retain(|corner| pixels(*corner).is_finite());
    corners.into_iter().min_by(|a, b| score(a).partial_cmp(&score(b)).unwrap_or(std::cmp::Ordering::Equal))
}
