//! How a box that is being drawn becomes each shape: which way it faces, and how tall it starts.

use std::f64::consts::FRAC_PI_2;

use blockyard_geometry::Ray;
use blockyard_level::{EntityId, Pose, Room, Shape, ShapeKind, Side, Solid, round_length, round_lengths};
use glam::{DQuat, DVec3};

use crate::Context;
use crate::tools::habits::{BLOCK_TOOL, WALL, WallSide, remembered, wall_side};
use crate::viewport::drawing_plane::DrawingPlane;
use crate::viewport::snapping::snapped;

/// With the usual walls, a room this tall has three metres inside.
pub(super) const STOREY: f64 = 3.5;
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
    /// For a wall: the axis across the line that it was drawn along, and which way along that the drag strayed.
    pub(super) line: Option<(usize, f64)>,
}

impl Draft {
    /// Lays the footprint out to `reached`. A drag that strays by less than `drift` is along a line, which draws
    /// a wall one step thick, or a ramp or stairs wide enough to walk up.
    pub(super) fn span(&mut self, reached: DVec3, step: Option<f64>, drift: f64) {
        let (plane, thinnest) = (self.plane, step.unwrap_or(THINNEST));
        let (mut from, mut to) = (plane.snap(plane.point, step), plane.snap(reached, step));
        let drag = (reached - plane.point).abs();
        (self.heading, self.line) = (Some(Side::toward(to - from)), None);
        for axis in (0..3).filter(|axis| *axis != plane.face.axis()) {
            let is_slight = step.is_some() && drag[axis] < drift.min(drag.max_element() / 6.0);
            let side = to[axis] - from[axis];
            if is_slight && self.climbs() {
                let half = snapped(FLIGHT_WIDTH / 2.0, step).max(thinnest);
                (from[axis], to[axis]) = (from[axis] - half, from[axis] + half);
            } else if is_slight && self.kind == ShapeKind::Block && side.abs() < 2.5 * thinnest {
                let way = if side < -thinnest / 2.0 { -1.0 } else { 1.0 };
                (to[axis], self.line) =
                    (from[axis] + thinnest * way, Some((axis, way)).filter(|_| plane.face == Side::PosY));
            } else if side.abs() < thinnest / 2.0 {
                to[axis] = from[axis] + thinnest;
            }
        }
        self.footprint = [from, to];
    }

    /// With a wall as thick as the last, and on the chosen side of its line.
    fn with_wall_laid(mut self, cx: &Context) -> Self {
        let (Some((axis, strayed)), [from, to]) = (self.line, &mut self.footprint) else { return self };
        let thickness = remembered(cx, WALL).thickness.unwrap_or((to[axis] - from[axis]).abs());
        let right = self.heading.map_or(1.0, |ahead| ahead.normal().cross(DVec3::Y)[axis]);
        let [near, far] = match wall_side(cx) {
            None => [0.0, strayed],
            Some(WallSide::Left) => [0.0, -right],
            Some(WallSide::Centre) => [-0.5, 0.5],
            Some(WallSide::Right) => [0.0, right],
        };
        (from[axis], to[axis]) = (from[axis] + near * thickness, from[axis] + far * thickness);
        self
    }

    /// What its height and its walls are remembered under.
    pub(super) fn habit(&self, cx: &Context) -> &'static str {
        if cx.tool() == BLOCK_TOOL && (self.line.is_some() || self.is_wall(cx.grid())) { WALL } else { cx.tool() }
    }

    pub(super) fn can_turn(&self) -> bool {
        matches!(self.kind, ShapeKind::Ramp | ShapeKind::Stairs | ShapeKind::Arch)
    }

    /// Ramps and stairs rise the way of the drag, or toward a wall. An arch spans the drag, and a
    /// cylinder stands on the plane.
    fn rotation(&self) -> DQuat {
        let (drag, face) = (self.footprint[1] - self.footprint[0], self.plane.face);
        let ahead = match self.kind {
            ShapeKind::Cylinder | ShapeKind::Dome | ShapeKind::Cone | ShapeKind::Tube if face.axis() != 1 => {
                return DQuat::from_rotation_arc(DVec3::Y, face.normal());
            }
            _ if !self.can_turn() => return DQuat::IDENTITY,
            _ if face.axis() != 1 => -face.normal(),
            ShapeKind::Arch if drag.x.abs() >= drag.z.abs() => DVec3::NEG_Z,
            ShapeKind::Arch => DVec3::NEG_X,
            _ => self.heading.unwrap_or(Side::toward(drag)).normal(),
        };
        DQuat::from_rotation_y((-ahead.x).atan2(-ahead.z) - f64::from(self.quarter_turns) * FRAC_PI_2)
    }

    /// The height that a click takes, until the pointer sets another.
    pub(super) fn first_height(&self, cx: &Context, preview: Option<EntityId>) -> f64 {
        let run = (self.footprint[1] - self.footprint[0]).abs().max_element();
        let (on_grid, last) = (|height: f64| snapped(height, Some(cx.grid())), remembered(cx, self.habit(cx)).height);
        let (fitted, usual) = match self.kind {
            _ if self.plane.face != Side::PosY => return 0.0,
            ShapeKind::Ramp => (self.height_of_ledge(cx, preview), on_grid(run / 3.0)),
            ShapeKind::Stairs => (
                self.height_to_floor_above(cx, preview).or_else(|| self.height_of_ledge(cx, preview)),
                on_grid(run * 2.0 / 3.0),
            ),
            ShapeKind::Block if cx.tool() == BLOCK_TOOL => (
                None,
                if cx.plan_elevation().is_some() && self.is_wall(cx.grid()) {
                    cx.in_round_units(WALL_HEIGHT)
                } else {
                    0.0
                },
            ),
            ShapeKind::Spiral => (self.height_to_floor_above(cx, preview), cx.in_round_units(STOREY)),
            ShapeKind::Sphere => (Some(run), run),
            ShapeKind::Dome => (Some(run / 2.0), run),
            ShapeKind::Block => (self.height_to_ceiling(cx), cx.in_round_units(STOREY)),
            _ => (None, cx.in_round_units(STOREY)),
        };
        fitted.or(last).unwrap_or(usual)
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

    /// What an area fills.
    fn height_to_ceiling(&self, cx: &Context) -> Option<f64> {
        let origin = self.plane.frame.point(self.footprint[0].midpoint(self.footprint[1]));
        let spans = cx.document.solid_spans(Ray { origin, direction: self.plane.normal() }, FLOOR_ABOVE.end);
        spans.into_iter().map(|(_, [from, _])| round_length(from)).find(|from| *from >= FLOOR_ABOVE.start)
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
    pub(super) fn solid(&self, cx: &Context, height: f64) -> (Pose, Solid) {
        let ([from, to], rotation) = (self.with_wall_laid(cx).footprint, self.rotation());
        let to = to + self.plane.face.normal() * height;
        let size = round_lengths((rotation.conjugate() * (to - from)).abs());
        let usual = self.kind.fitted_to(size).unwrap_or(Shape::Block(Default::default()));
        let as_last = match (&usual, remembered(cx, cx.tool()).thickness) {
            (Shape::Room(room), Some(wall)) => Some(Shape::Room(Room { wall, ..*room })),
            (Shape::Room(room), None) => Some(Shape::Room(Room { wall: cx.in_round_units(room.wall), ..*room })),
            _ => None,
        };
        let shape = as_last.filter(|shape| shape.least_size().cmple(size).all()).unwrap_or(usual);
        (self.plane.frame * Pose { translation: from.midpoint(to), rotation }, Solid::new(size, shape))
    }
}
