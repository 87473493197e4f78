//! The turning half of a transform drag.

use std::f64::consts::{PI, TAU};

use blockyard_geometry::View;
use blockyard_level::Pose;
use glam::{DQuat, DVec2, DVec3};

use crate::Context;
use crate::gestures::typed::Typed;
use crate::viewport::snapping::{snap_step, snapped};

const STEP_DEGREES: f64 = 15.0;
const DEGREES_PER_PIXEL: f64 = 0.5;

#[derive(Clone, Copy, Debug)]
enum Track {
    /// The pointer circles the pivot, and this is the direction it started in.
    Circle(DVec3),
    /// The ring is edge on or absent, so travel in this direction on the screen turns it.
    Straight(DVec2),
}

#[derive(Debug)]
pub(super) struct Turn {
    pivot: DVec3,
    pub(super) axis: DVec3,
    press: DVec2,
    track: Track,
    /// Radians, counting whole turns.
    pulled: f64,
    pub(super) degrees: f64,
}

impl Turn {
    pub(super) fn on_ring(view: &View, pivot: DVec3, axis: DVec3, press: DVec2) -> Self {
        let sight = view.sight_line(pivot);
        let spoke = spoke(view, pivot, axis, press).filter(|_| sight.dot(axis).abs() > 0.15);
        let near_side = view.rotation().conjugate() * axis.cross(-sight);
        let straight = Track::Straight(DVec2::new(near_side.x, -near_side.y).normalize_or(DVec2::X));
        Self { pivot, axis, press, track: spoke.map_or(straight, Track::Circle), pulled: 0.0, degrees: 0.0 }
    }

    pub(super) fn about_vertical(pivot: DVec3, press: DVec2) -> Self {
        Self { pivot, axis: DVec3::Y, press, track: Track::Straight(DVec2::X), pulled: 0.0, degrees: 0.0 }
    }

    pub(super) fn motion(&mut self, cx: &Context, at: DVec2, typed: &Typed) -> Pose {
        match self.track {
            Track::Straight(direction) => {
                self.pulled = ((at - self.press).dot(direction) * DEGREES_PER_PIXEL).to_radians()
            }
            Track::Circle(start) => {
                if let Some(now) = spoke(&cx.view, self.pivot, self.axis, at) {
                    let angle = start.cross(now).dot(self.axis).atan2(start.dot(now));
                    self.pulled += (angle - self.pulled + PI).rem_euclid(TAU) - PI;
                }
            }
        }
        self.degrees = typed.value().unwrap_or_else(|| snapped(self.pulled.to_degrees(), snap_step(cx, STEP_DEGREES)));
        Pose::turn_about(self.pivot, DQuat::from_axis_angle(self.axis, (self.degrees % 360.0).to_radians()))
    }

    pub(super) fn readout(&self, typed: &Typed) -> String {
        typed.readout((self.degrees * 10.0).round() / 10.0)
    }
}

fn spoke(view: &View, pivot: DVec3, axis: DVec3, at: DVec2) -> Option<DVec3> {
    (view.ray(at).plane_point(pivot, axis)? - pivot).try_normalize()
}
