//! The moves that the camera can make.

use std::f64::consts::FRAC_PI_2;

use blockyard_geometry::{Bounds, View};
use blockyard_level::{Outcome, Viewpoint, refuse};
use glam::{DVec2, DVec3};

use crate::Editor;

const RADIANS_PER_PIXEL: f64 = 0.005;
/// Further than this, the ground under the pointer is the horizon and no place to put things.
const GROUND_REACH: f64 = 2000.0;

impl Editor {
    /// Places the perspective camera.
    pub fn look_at(&mut self, eye: DVec3, target: DVec3) -> Outcome {
        self.require_not_playing()?;
        let viewpoint = Viewpoint::looking_at(eye, target);
        if !viewpoint.is_usable() {
            refuse!("The eye and the target must be two different, finite points within 10,000 km of the origin.");
        }
        self.set_viewpoint(viewpoint);
        Ok(())
    }

    /// Its point of interest is as far off as the middle of the level.
    pub(crate) fn startup_viewpoint(&self) -> Option<Viewpoint> {
        let pose = self.level().world_pose(self.level().world().startup_camera?);
        Some(Viewpoint::from_pose(pose, self.scene().bounds()?.centre().distance(pose.translation).max(1.0)))
    }

    /// The camera stops at the edge of where it can be.
    pub(crate) fn set_viewpoint(&mut self, viewpoint: Viewpoint) {
        if viewpoint.is_usable() {
            self.view = View::new(viewpoint, self.view.size());
        }
    }

    fn turned(&self, pixels: DVec2) -> Viewpoint {
        let from = self.view.viewpoint();
        let pitch = (from.pitch - pixels.y * RADIANS_PER_PIXEL).clamp(-FRAC_PI_2, FRAC_PI_2);
        Viewpoint { yaw: from.yaw - pixels.x * RADIANS_PER_PIXEL, pitch, orthographic: false, ..from }
    }

    pub(crate) fn look(&mut self, pixels: DVec2) {
        self.set_viewpoint(self.turned(pixels));
    }

    pub(crate) fn orbit(&mut self, pivot: DVec3, pixels: DVec2) {
        let to = self.turned(pixels);
        let arm = self.view.rotation().conjugate() * (to.eye - pivot);
        self.set_viewpoint(Viewpoint { eye: pivot + to.rotation() * arm, ..to });
    }

    /// Slides the view so that `anchor` follows the pointer.
    pub(crate) fn pan(&mut self, anchor: DVec3, pixels: DVec2) {
        self.travel(self.view.rotation() * DVec3::new(-pixels.x, pixels.y, 0.0) * self.view.pixel_at(anchor));
    }

    pub(crate) fn travel(&mut self, offset: DVec3) {
        let from = self.view.viewpoint();
        self.set_viewpoint(Viewpoint { eye: from.eye + offset, ..from });
    }

    /// Scales the distance to what is under `screen`, which stays under it.
    pub(crate) fn zoom(&mut self, screen: DVec2, scale: f64) {
        // Without a least step, zooming would never get through a wall.
        const CLOSEST: f64 = 0.5;
        let from = self.view.viewpoint();
        let (eye, distance) = if from.orthographic {
            let anchor = self.view.unproject(screen, from.distance);
            (anchor + (from.eye - anchor) * scale, from.distance * scale)
        } else {
            let reach = self.point_under(screen).distance(from.eye).max(CLOSEST);
            (from.eye + self.view.ray(screen).direction * reach * (1.0 - scale), (reach * scale).max(CLOSEST))
        };
        self.set_viewpoint(Viewpoint { eye, distance, ..from });
    }

    /// Where `screen` meets the ground, short of the horizon.
    pub(crate) fn ground_under(&self, screen: DVec2) -> Option<DVec3> {
        let viewpoint = self.view.viewpoint();
        let reach = GROUND_REACH.max(viewpoint.eye.y.abs() * 10.0);
        let point = self.view.ray(screen).plane_point(DVec3::ZERO, DVec3::Y)?;
        (viewpoint.orthographic || point.distance(viewpoint.eye) < reach).then_some(point.with_y(0.0))
    }

    /// What the camera turns about or zooms toward: a solid, the nearby ground, or else the air.
    pub(crate) fn point_under(&self, screen: DVec2) -> DVec3 {
        let distance = self.view.viewpoint().distance;
        let ground = || self.ground_under(screen).filter(|point| self.view.depth(*point) < distance * 4.0);
        let solid = self.surface(self.view.ray(screen)).map(|hit| hit.point);
        solid.or_else(ground).unwrap_or_else(|| self.view.unproject(screen, distance))
    }

    pub(crate) fn frame_selection(&mut self) -> Outcome {
        match self.selection_bounds() {
            Some(bounds) => self.frame(bounds),
            None => self.frame_all(),
        }
        Ok(())
    }

    pub(crate) fn frame_all(&mut self) {
        match self.scene().bounds() {
            Some(bounds) => self.frame(bounds),
            None => self.set_viewpoint(Viewpoint::default()),
        }
    }

    fn frame(&mut self, bounds: Bounds) {
        const MARGIN: f64 = 1.2;
        let (from, size) = (self.view.viewpoint(), self.view.size());
        let slopes = DVec2::new(size.x / size.y, 1.0) * self.view.half_slope() / MARGIN;
        let needed = bounds.corners().map(|corner| {
            let local = self.view.rotation().conjugate() * (corner - bounds.centre());
            (local.truncate().abs() / slopes).max_element() + if from.orthographic { 0.0 } else { local.z }
        });
        let distance = needed.into_iter().fold(if bounds.size() == DVec3::ZERO { 4.0 } else { 0.1 }, f64::max);
        self.set_viewpoint(Viewpoint { eye: bounds.centre() - from.forward() * distance, distance, ..from });
    }

    /// Turns about the point of interest to look from a direction given in degrees.
    pub(crate) fn view_from(&mut self, yaw: f64, pitch: f64, orthographic: bool) -> Outcome {
        let from = self.view.viewpoint();
        let to = Viewpoint { yaw: yaw.to_radians(), pitch: pitch.to_radians(), orthographic, ..from };
        self.set_viewpoint(Viewpoint { eye: from.target() - to.forward() * to.distance, ..to });
        Ok(())
    }
}
