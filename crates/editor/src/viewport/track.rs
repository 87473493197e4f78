//! Lines and planes that a pointer drags along.

use blockyard_geometry::View;
use glam::{DVec2, DVec3};

/// A drag toward the horizon stops at this many times the distance it began from.
const FARTHEST: f64 = 60.0;

/// Whether a line points so nearly at the camera that it has no direction on the screen.
pub(crate) fn is_end_on(view: &View, origin: DVec3, direction: DVec3) -> bool {
    view.sight_line(origin).dot(direction).abs() > 0.992
}

fn plane_point(view: &View, at: DVec2, origin: DVec3, normal: DVec3) -> Option<DVec3> {
    let point = view.ray(at).plane_point(origin, normal)?;
    (view.viewpoint().orthographic || view.depth(point) < view.depth(origin).max(1.0) * FARTHEST).then_some(point)
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct LineTrack {
    origin: DVec3,
    direction: DVec3,
    press: DVec2,
    /// Where the press was along the line. `None` when it is end on, and upward travel stands in.
    start: Option<f64>,
}

impl LineTrack {
    pub(crate) fn new(view: &View, origin: DVec3, direction: DVec3, press: DVec2) -> Self {
        let track = Self { origin, direction, press, start: None };
        Self { start: track.place(view, press).filter(|_| !is_end_on(view, origin, direction)), ..track }
    }

    /// One that measures from `origin` itself. `None` if it is end on.
    pub(crate) fn from_origin(view: &View, origin: DVec3, direction: DVec3) -> Option<Self> {
        (!is_end_on(view, origin, direction)).then_some(Self {
            origin,
            direction,
            press: DVec2::ZERO,
            start: Some(0.0),
        })
    }

    /// How far the pointer has gone along the line. `None` while it points past the horizon.
    pub(crate) fn distance(&self, view: &View, at: DVec2) -> Option<f64> {
        match self.start {
            Some(start) => Some(self.place(view, at)? - start),
            None => Some((self.press.y - at.y) * view.pixel_at(self.origin)),
        }
    }

    fn place(&self, view: &View, at: DVec2) -> Option<f64> {
        let facing = view.sight_line(self.origin).reject_from_normalized(self.direction).try_normalize()?;
        Some((plane_point(view, at, self.origin, facing)? - self.origin).dot(self.direction))
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct PlaneTrack {
    origin: DVec3,
    normal: DVec3,
    press: DVec2,
    /// Where the press was on the plane. `None` when it is edge on, and upward travel goes away.
    start: Option<DVec3>,
}

impl PlaneTrack {
    pub(crate) fn new(view: &View, origin: DVec3, normal: DVec3, press: DVec2) -> Self {
        let edge_on = view.sight_line(origin).dot(normal).abs() < 0.04;
        Self { origin, normal, press, start: plane_point(view, press, origin, normal).filter(|_| !edge_on) }
    }

    /// How far the pointer has gone across the plane. `None` while it points past the horizon.
    pub(crate) fn offset(&self, view: &View, at: DVec2) -> Option<DVec3> {
        let Some(start) = self.start else {
            let pixels = (at - self.press) * view.pixel_at(self.origin);
            let travel = view.rotation() * DVec3::new(pixels.x, -pixels.y, pixels.y);
            return Some(travel.reject_from_normalized(self.normal));
        };
        Some(plane_point(view, at, self.origin, self.normal)? - start)
    }
}

pub(crate) fn segment_distance(from: DVec2, to: DVec2, point: DVec2) -> f64 {
    let share = (point - from).dot(to - from) / from.distance_squared(to).max(1e-9);
    point.distance(from.lerp(to, share.clamp(0.0, 1.0)))
}
