//! How a box that is being drawn becomes each shape: which way it faces, and how tall it starts.

use std::f64::consts::FRAC_PI_2;

use blockyard_geometry::Ray;
use blockyard_level::{EntityId, Pose, Shape, ShapeKind, Side, Solid, round_length, round_lengths};
use glam::{DQuat, DVec3};

use crate::Context;
use crate::viewport::drawing_plane::DrawingPlane;
use crate::viewport::snapping::snapped;

/// With the usual walls, a room this tall has three metres inside.
const STOREY: f64 = 3.5;
/// Stairs reach for a floor that is between these heights above them.
const FLOOR_ABOVE: std::ops::Range<f64> = 1.5..8.0;

/// Metres.
pub(super) const THINNEST: f64 = 0.01;
const FLIGHT_WIDTH: f64 = 1.5;
/// A plan does not show heights, so there a wall starts this tall.
const WALL_HEIGHT: f64 = 3.0;

/// Metres that take a probe clear of a face.
const HAIR: f64 = 0.01;

#[derive(Clone, Copy, Debug)]
pub(super) struct Draft {
    pub(super) kind: ShapeKind,
    pub(super) plane: DrawingPlane,
    /// Opposite corners on the plane: where the drag began, and where it has got to.
    pub(super) footprint: [DVec3; 2],
    pub(super) quarter_turns: u8,
    /// The way of the drag, from before a wall cut it short.
    pub(super) heading: Option<Side>,
}

impl Draft {
    /// Lays the footprint out to `reached`. A drag that strays by less than `drift` is along a line, which draws
    /// a wall one step thick, or a ramp or stairs wide enough to walk up.
    pub(super) fn span(&mut self, reached: DVec3, step: Option<f64>, drift: f64) {
        let (plane, thinnest) = (self.plane, step.unwrap_or(THINNEST));
        let (mut from, mut to) = (plane.snap(plane.point, step), plane.snap(reached, step));
        let drag = (reached - plane.point).abs();
        self.heading = Some(Side::toward(to - from));
        for axis in (0..3).filter(|axis| *axis != plane.face.axis()) {
            let is_slight = step.is_some() && drag[axis] < drift.min(drag.max_element() / 6.0);
            let side = to[axis] - from[axis];
            if is_slight && self.climbs() {
                let half = snapped(FLIGHT_WIDTH / 2.0, step).max(thinnest);
                (from[axis], to[axis]) = (from[axis] - half, from[axis] + half);
            } else if side.abs() < thinnest / 2.0 {
                to[axis] = from[axis] + thinnest;
            } else if is_slight && self.kind == ShapeKind::Block && side.abs() < 2.5 * thinnest {
                to[axis] = from[axis] + thinnest.copysign(side);
            }
        }
        self.footprint = [from, to];
    }

    pub(super) fn can_turn(&self) -> bool {
        matches!(self.kind, ShapeKind::Ramp | ShapeKind::Stairs | ShapeKind::Arch)
    }

    /// Ramps and stairs rise the way of the drag, or toward a wall. An arch spans the drag, and a
    /// cylinder stands on the plane.
    fn rotation(&self) -> DQuat {
        let (drag, face) = (self.footprint[1] - self.footprint[0], self.plane.face);
        let ahead = match self.kind {
            ShapeKind::Cylinder if face.axis() != 1 => return DQuat::from_rotation_arc(DVec3::Y, face.normal()),
            _ if !self.can_turn() => return DQuat::IDENTITY,
            _ if face.axis() != 1 => -face.normal(),
            ShapeKind::Arch if drag.x.abs() >= drag.z.abs() => DVec3::NEG_Z,
            ShapeKind::Arch => DVec3::NEG_X,
            _ => self.heading.unwrap_or(Side::toward(drag)).normal(),
        };
        DQuat::from_rotation_y((-ahead.x).atan2(-ahead.z) - f64::from(self.quarter_turns) * FRAC_PI_2)
    }

    /// The height that the pointer adds to or takes from.
    pub(super) fn first_height(&self, cx: &Context, preview: Option<EntityId>) -> f64 {
        let run = (self.footprint[1] - self.footprint[0]).abs().max_element();
        let on_grid = |height: f64| snapped(height, Some(cx.preferences.grid));
        match self.kind {
            _ if self.plane.face != Side::PosY => 0.0,
            ShapeKind::Room | ShapeKind::Arch | ShapeKind::Cylinder => STOREY,
            ShapeKind::Ramp => self.height_of_ledge(cx, preview).unwrap_or_else(|| on_grid(run / 3.0)),
            ShapeKind::Stairs => (self.height_to_floor_above(cx, preview))
                .or_else(|| self.height_of_ledge(cx, preview))
                .unwrap_or_else(|| on_grid(run * 2.0 / 3.0)),
            ShapeKind::Block if cx.plan_elevation().is_some() && self.is_wall(cx.preferences.grid) => WALL_HEIGHT,
            _ => 0.0,
        }
    }

    fn is_wall(&self, grid: f64) -> bool {
        let size = (self.footprint[1] - self.footprint[0]).abs();
        size.x.min(size.z) <= grid + HAIR && size.x.max(size.z) >= 4.0 * grid
    }

    /// Of what stands against the high end, if a slope of 45° or less gets onto it.
    fn height_of_ledge(&self, cx: &Context, preview: Option<EntityId>) -> Option<f64> {
        let ([from, to], ahead) = (self.footprint, self.rotation() * DVec3::NEG_Z);
        let run = (to - from).dot(ahead).abs();
        let origin = self.plane.frame.point(from.midpoint(to) + ahead * (run / 2.0 + HAIR) + DVec3::Y * HAIR);
        let spans = cx.document.solid_spans(Ray { origin, direction: self.plane.normal() }, 0.0);
        let (_, [_, top]) = spans.into_iter().find(|(id, _)| Some(*id) != preview)?;
        Some(round_length(top + HAIR)).filter(|height| *height <= run + HAIR)
    }

    /// Ends a ramp or stairs at the first wall in their way, or at one that is no more than `slack` further on.
    pub(super) fn stop_at_wall(&mut self, cx: &Context, preview: Option<EntityId>, slack: f64) {
        /// Metres. What is lower than this is a kerb, which they may be drawn over.
        const KERB: f64 = 0.4;
        if !self.climbs() {
            return;
        }
        let ([from, to], ahead) = (self.footprint, self.rotation() * DVec3::NEG_Z);
        let run = (to - from).dot(ahead);
        let foot = from.midpoint(to) - ahead * run / 2.0;
        let ray = Ray {
            origin: self.plane.frame.point(foot + DVec3::Y * KERB),
            direction: self.plane.frame.rotation * ahead,
        };
        let mut walls = cx.document.solid_spans(ray, run + slack).into_iter();
        if let Some((_, [wall, _])) = walls.find(|(id, [near, _])| Some(*id) != preview && *near > KERB) {
            self.footprint[1] = round_lengths(to + ahead * (wall - run));
        }
    }

    /// Whether it is a ramp or stairs on a floor, rising the way of the drag.
    pub(super) fn climbs(&self) -> bool {
        matches!(self.kind, ShapeKind::Ramp | ShapeKind::Stairs)
            && self.plane.face == Side::PosY
            && self.quarter_turns == 0
    }

    /// To the top of the first thing overhead, and of whatever lies on that.
    fn height_to_floor_above(&self, cx: &Context, preview: Option<EntityId>) -> Option<f64> {
        let origin = self.plane.frame.point(self.footprint[0].midpoint(self.footprint[1]));
        let spans = cx.document.solid_spans(Ray { origin, direction: self.plane.normal() }, FLOOR_ABOVE.end);
        let spans = spans.into_iter().filter(|(id, _)| Some(*id) != preview);
        let mut slabs = spans.map(|(_, span)| span).filter(|[from, to]| *from >= FLOOR_ABOVE.start && to - from <= 1.0);
        let [_, first] = slabs.next()?;
        Some(round_length(slabs.fold(first, |top, [from, to]| if from <= top + 1e-3 { top.max(to) } else { top })))
    }

    /// The solid and its pose in the world.
    pub(super) fn solid(&self, height: f64) -> (Pose, Solid) {
        let ([from, to], rotation) = (self.footprint, self.rotation());
        let to = to + self.plane.face.normal() * height;
        let size = round_lengths((rotation.conjugate() * (to - from)).abs());
        (
            self.plane.frame * Pose { translation: from.midpoint(to), rotation },
            Solid::new(size, self.kind.fitted_to(size).unwrap_or(Shape::Block(Default::default()))),
        )
    }
}
