use glam::{DVec2, DVec3};

use crate::Body;

/// Where a point of a face is on the one-metre grid, measured along the face: to the right, and down.
pub fn grid_place(point: DVec3, normal: DVec3) -> DVec2 {
    let right = if normal.y.abs() > 0.9999 { DVec3::X } else { DVec3::Y.cross(normal).normalize() };
    DVec2::new(point.dot(right), point.dot(right.cross(normal)))
}

impl Body {
    /// Where its centre is on its grid: the world's, wrapped at `period`, or for a turned solid its own from a corner.
    pub fn grid_offset(&self, period: f64) -> DVec3 {
        let centre = self.pose.translation;
        if self.pose.rotation == glam::DQuat::IDENTITY {
            centre - (centre / period + 0.5).floor() * period
        } else {
            self.size / 2.0
        }
    }
}
