use glam::{DVec2, DVec3};

use crate::Body;

/// Where a point of a face is on the one-metre grid, measured along the face: to the right, and down.
pub fn grid_place(point: DVec3, normal: DVec3) -> DVec2 {
    grid_axes(normal).map(|axis| point.dot(axis)).into()
}

/// To the right and down, along a face.
pub fn grid_axes(normal: DVec3) -> [DVec3; 2] {
    let right = if normal.y.abs() > 0.9999 { DVec3::X } else { DVec3::Y.cross(normal).normalize() };
    [right, right.cross(normal)]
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
