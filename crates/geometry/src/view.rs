use blockyard_level::Viewpoint;
use blockyard_level::limits::MAX_DISTANCE;
use glam::{DQuat, DVec2, DVec3};

use crate::Ray;

/// A viewpoint seen through a viewport. Screen positions are CSS pixels from its top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct View {
    viewpoint: Viewpoint,
    size: DVec2,
    rotation: DQuat,
    half_slope: f64,
}

impl View {
    /// For a field of view of 55°.
    const HALF_SLOPE: f64 = 0.520_567_050_551_746;
    /// Metres. In perspective, anything nearer counts as behind the camera.
    pub const NEAR: f64 = 0.02;

    /// An upright picture takes in more, so that a view which was framed in a wide window still fits a phone.
    pub fn new(viewpoint: Viewpoint, size: DVec2) -> Self {
        let size = size.max(DVec2::ONE);
        let half_slope = Self::HALF_SLOPE * (size.y / size.x).clamp(1.0, 2.0);
        Self { viewpoint, size, rotation: viewpoint.rotation(), half_slope }
    }

    /// With another angle, in degrees, from the bottom of the picture to the top.
    pub fn with_field_of_view(self, degrees: f64) -> Self {
        Self { half_slope: (degrees.to_radians() / 2.0).tan(), ..self }
    }

    /// The tangent of half the vertical field of view.
    pub fn half_slope(&self) -> f64 {
        self.half_slope
    }

    pub fn viewpoint(&self) -> Viewpoint {
        self.viewpoint
    }

    pub fn size(&self) -> DVec2 {
        self.size
    }

    pub fn rotation(&self) -> DQuat {
        self.rotation
    }

    pub fn forward(&self) -> DVec3 {
        self.rotation * DVec3::NEG_Z
    }

    /// The axis that an orthographic view looks along.
    pub fn flat_axis(&self) -> Option<usize> {
        self.viewpoint.orthographic.then(|| self.forward().abs().max_position())
    }

    /// The direction in which `point` is seen.
    pub fn sight_line(&self, point: DVec3) -> DVec3 {
        if self.viewpoint.orthographic {
            self.forward()
        } else {
            (point - self.viewpoint.eye).normalize_or(self.forward())
        }
    }

    pub fn depth(&self, point: DVec3) -> f64 {
        (point - self.viewpoint.eye).dot(self.forward())
    }

    /// The length that one pixel covers at `point`.
    pub fn pixel_at(&self, point: DVec3) -> f64 {
        self.pixel_at_depth(self.depth(point))
    }

    fn pixel_at_depth(&self, depth: f64) -> f64 {
        let depth = if self.viewpoint.orthographic { self.viewpoint.distance } else { depth.max(Self::NEAR) };
        2.0 * self.half_slope * depth / self.size.y
    }

    /// The point under `screen` at a depth along the view.
    pub fn unproject(&self, screen: DVec2, depth: f64) -> DVec3 {
        let offset = (screen - self.size / 2.0) * self.pixel_at_depth(depth);
        self.viewpoint.eye + self.rotation * DVec3::new(offset.x, -offset.y, -depth)
    }

    pub fn ray(&self, screen: DVec2) -> Ray {
        if self.viewpoint.orthographic {
            // An orthographic view also shows what is behind its eye.
            let start = self.depth(DVec3::ZERO) - 1.2 * MAX_DISTANCE;
            return Ray { origin: self.unproject(screen, start), direction: self.forward() };
        }
        let offset = (screen - self.size / 2.0) * self.pixel_at_depth(1.0);
        Ray { origin: self.viewpoint.eye, direction: self.rotation * DVec3::new(offset.x, -offset.y, -1.0).normalize() }
    }

    /// `None` behind the camera.
    pub fn project(&self, point: DVec3) -> Option<DVec2> {
        let local = self.local(point);
        self.is_in_front(local).then(|| self.flatten(local))
    }

    /// The part of a line that is in front of the camera.
    pub fn project_segment(&self, from: DVec3, to: DVec3) -> Option<[DVec2; 2]> {
        let ends = [self.local(from), self.local(to)];
        let crossing = || ends[0].lerp(ends[1], (-Self::NEAR - ends[0].z) / (ends[1].z - ends[0].z));
        let visible = ends.iter().any(|end| self.is_in_front(*end));
        visible.then(|| ends.map(|end| self.flatten(if self.is_in_front(end) { end } else { crossing() })))
    }

    fn local(&self, point: DVec3) -> DVec3 {
        self.rotation.conjugate() * (point - self.viewpoint.eye)
    }

    fn is_in_front(&self, local: DVec3) -> bool {
        self.viewpoint.orthographic || -local.z >= Self::NEAR
    }

    fn flatten(&self, local: DVec3) -> DVec2 {
        self.size / 2.0 + DVec2::new(local.x, -local.y) / self.pixel_at_depth(-local.z)
    }
}

/// How a view shows solids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Shading {
    #[default]
    Solid,
    /// Faint faces and all edges.
    XRay,
    Wireframe,
}
