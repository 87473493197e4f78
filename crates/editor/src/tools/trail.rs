//! Points that are placed click by click, for the Outline and Path tools.

use std::f64::consts::PI;

use blockyard_level::{Outcome, Paint, Pose, Side, refuse, round_lengths};
use glam::{DQuat, DVec2, DVec3, Vec3Swizzles as _};

use crate::commands::create::paint_for;
use crate::gestures::typed::Typed;
use crate::viewport::camera::point_on_plane;
use crate::viewport::drawing_plane::drawing_plane_at;
use crate::viewport::marks::segment;
use crate::viewport::picking::CORNER_PULL;
use crate::viewport::snapping::{grid_step, snapped};
use crate::viewport::spot::{corner_or_edge_at, on_top_of_floor};
use crate::{Context, Key, Mark, Overlay, Tone};

const FINE_TURN: f64 = PI / 12.0;

/// Where the points after the first may go.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Footing {
    /// On the plane of the first, which in a front or side view faces the camera.
    OnePlane,
    /// At the height of the last, except in a front or side view.
    Level,
    /// On whatever is under the pointer.
    Surfaces,
}

pub(super) struct Trail {
    /// Its XZ plane is the one that is drawn on, and it carries the grid.
    pub(super) frame: Pose,
    pub(super) footing: Footing,
    /// In that frame.
    pub(super) points: Vec<DVec3>,
    /// Where a click would put one.
    pub(super) next: DVec3,
    pub(super) typed: Typed,
    pub(super) paint: Paint,
}

impl Trail {
    pub(super) fn start(cx: &Context, at: DVec2, footing: Footing) -> Outcome<Self> {
        let Some(plane) = drawing_plane_at(cx, at) else { refuse!("Start on the ground or on a surface.") };
        let faces_view = footing == Footing::OnePlane && cx.view.flat_axis().is_some();
        let turn = if faces_view { DQuat::from_rotation_arc(DVec3::Y, plane.face.normal()) } else { DQuat::IDENTITY };
        let frame = plane.frame * Pose { translation: DVec3::ZERO, rotation: turn };
        let on_plane = frame.inverse().point(plane.snapped_point(grid_step(cx)));
        let mut trail = Self {
            frame,
            footing,
            points: Vec::new(),
            next: round_lengths(on_plane),
            typed: Typed::new(cx.lengths()),
            paint: paint_for(cx, at),
        };
        trail.next = trail.corner_at(cx, at, trail.next.y).unwrap_or(trail.next);
        trail.points.push(trail.next);
        Ok(trail)
    }

    pub(super) fn last(&self) -> DVec3 {
        self.points[self.points.len() - 1]
    }

    /// Of another solid, if it is seen where it would be at `height`.
    fn corner_at(&self, cx: &Context, at: DVec2, height: f64) -> Option<DVec3> {
        let corner = grid_step(cx).and_then(|_| corner_or_edge_at(cx, at))?;
        let local = |point| round_lengths(self.frame.inverse().point(point));
        let is_free = self.footing == Footing::Surfaces && cx.plan_elevation().is_none();
        let seen = if is_free { local(corner) } else { round_lengths(local(corner).with_y(height)) };
        self.is_near(cx, seen, at).then(|| if is_free { local(on_top_of_floor(cx, at, corner)) } else { seen })
    }

    fn is_near(&self, cx: &Context, point: DVec3, at: DVec2) -> bool {
        cx.view.project(self.frame.point(point)).is_some_and(|it| it.distance(at) <= CORNER_PULL * 1.2)
    }

    fn under(&self, cx: &Context, at: DVec2) -> Option<DVec3> {
        let (last, is_side_view) = (self.last(), matches!(cx.view.flat_axis(), Some(0 | 2)));
        let on_floor =
            || drawing_plane_at(cx, at).filter(|it| it.face == Side::PosY).map(|it| it.frame.point(it.point));
        let point = match self.footing {
            Footing::Level | Footing::Surfaces if is_side_view => {
                cx.view.ray(at).plane_point(self.frame.point(last), cx.view.forward())
            }
            Footing::Surfaces => on_floor(),
            _ => None,
        };
        Some(
            self.frame
                .inverse()
                .point(point.or_else(|| point_on_plane(cx, at, self.frame * Pose::at(DVec3::Y * last.y)))?),
        )
    }

    /// Sets where the next point would go.
    pub(super) fn aim(&mut self, cx: &Context, at: DVec2) {
        let (Some(raw), last, step) = (self.under(cx, at), self.last(), grid_step(cx)) else { return };
        let (way, lift) = ((raw - last).xz(), |at: DVec2, y: f64| round_lengths(DVec3::new(at.x, y, at.y)));
        let height = if matches!(cx.view.flat_axis(), Some(0 | 2)) && self.footing != Footing::OnePlane {
            snapped(raw.y, step)
        } else {
            raw.y
        };
        let heading = |turn: f64| DVec2::from_angle(snapped(way.to_angle() / turn, step.map(|_| 1.0)) * turn);
        let own = [self.points[0], last].into_iter().find(|point| self.is_near(cx, *point, at));
        self.next = match (self.typed.value(), own.or_else(|| self.corner_at(cx, at, height))) {
            (Some(length), _) => lift(last.xz() + heading(FINE_TURN) * length, height),
            (_, Some(point)) => point,
            _ if cx.pointer.modifiers.ctrl => {
                lift(last.xz() + heading(FINE_TURN) * snapped(way.length(), step), height)
            }
            _ => {
                // Nearly square, nearly diagonal or nearly in line with the first point is meant to be so.
                let (drift, eighth) = (CORNER_PULL * cx.view.pixel_at(self.frame.point(raw)), heading(PI / 4.0));
                let (unit, first) = (eighth.map(|part| (part * 1.2).round()), self.points[0].xz());
                let mut point = raw.xz().map(|part| snapped(part, step));
                let is_straight = step.is_some() && way.perp_dot(eighth).abs() < drift.min(way.length() / 6.0);
                if is_straight {
                    point = last.xz() + unit * snapped(way.dot(unit) / unit.length_squared(), step);
                }
                for axis in (0..2)
                    .filter(|axis| step.is_some() && self.points.len() > 1 && (raw.xz() - first)[*axis].abs() < drift)
                {
                    point[axis] = if is_straight && unit[axis] * unit[axis] != unit.length_squared() {
                        point[axis]
                    } else {
                        first[axis]
                    };
                }
                lift(point, height)
            }
        };
    }

    pub(super) fn is_at_last(&self) -> bool {
        self.next.xz().distance(self.last().xz()) < 0.002
    }

    pub(super) fn is_at_first(&self) -> bool {
        self.points.len() > 2 && self.next.distance(self.points[0]) < 0.002
    }

    /// With the next, unless that is on the last.
    pub(super) fn with_next(&self) -> Vec<DVec3> {
        self.points.iter().copied().chain((!self.is_at_last()).then_some(self.next)).collect()
    }

    pub(super) fn place(&mut self) {
        self.points = self.with_next();
        self.typed.clear();
    }

    /// Backspace takes back a digit, or else a point.
    pub(super) fn take_key(&mut self, key: Key) -> bool {
        if key == Key::Backspace && self.typed.is_empty() {
            self.points.truncate((self.points.len() - 1).max(1));
        }
        self.typed.take(key)
    }

    /// Where the solid's origin goes: on the grid near its middle, and as high as its first point.
    pub(super) fn origin_for(&self, cx: &Context, points: &[DVec3]) -> DVec3 {
        let middle = points.iter().sum::<DVec3>() / points.len() as f64;
        middle.map(|part| snapped(part, Some(cx.grid()))).with_y(points[0].y)
    }

    pub(super) fn add_marks(&self, cx: &Context, overlay: &mut Overlay, is_wrong: bool) {
        let (points, tone) = (
            Vec::from_iter(self.with_next().into_iter().map(|at| self.frame.point(at))),
            if is_wrong { Tone::Axis(0) } else { Tone::Accent },
        );
        let lines = points.windows(2).filter_map(|pair| segment(&cx.view, pair[0], pair[1]));
        overlay.marks.extend(lines.map(|points| Mark::Line { points, width: 2.0, tone, dashed: false }));
        overlay.marks.extend(points.iter().filter_map(|at| cx.view.project(*at)).map(|at| Mark::Dot {
            at,
            radius: 4.5,
            tone,
            hollow: false,
        }));
        let way = self.next - self.last();
        let before = self.points.iter().nth_back(1).map_or(DVec2::X, |it| (it - self.last()).xz());
        let (degrees, rise) = (before.angle_to(way.xz()).abs().to_degrees(), cx.lengths().rounded(way.y));
        let rise = if rise == 0.0 {
            String::new()
        } else {
            format!("   {} {}", if rise > 0.0 { "up" } else { "down" }, cx.lengths().text(rise.abs()))
        };
        let text = format!(
            "{}   {}°{rise}",
            self.typed.readout(cx.lengths().rounded(way.xz().length())),
            (degrees * 10.0).round() / 10.0
        );
        (overlay.measured, overlay.readout) = (None, (!self.is_at_last() || !self.typed.is_empty()).then_some(text));
    }
}
