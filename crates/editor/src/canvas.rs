//! The plane under the pointer that things are drawn on, with its grid.

use blockyard_geometry::Body;
use blockyard_level::{Face, Pose, round_length};
use glam::{DMat3, DVec2, DVec3};

use crate::Editor;
use crate::gesture::snapped;

/// The side `face` of a frame, through `point`, which is in that frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Canvas {
    pub(crate) frame: Pose,
    pub(crate) face: Face,
    pub(crate) point: DVec3,
}

impl Canvas {
    /// The grid point nearest to `point`, on this plane.
    pub(crate) fn snap(&self, point: DVec3, step: Option<f64>) -> DVec3 {
        let mut corner = point.map(|part| snapped(part, step));
        corner[self.face.axis()] = round_length(self.point[self.face.axis()]);
        corner
    }

    /// The grid point nearest to its own, in the world.
    pub(crate) fn snapped_point(&self, step: Option<f64>) -> DVec3 {
        self.frame.point(self.snap(self.point, step))
    }

    pub(crate) fn normal(&self) -> DVec3 {
        self.frame.rotation * self.face.normal()
    }
}

/// The frame that the grid is counted in: the world's, or on a turned solid its own from a corner.
pub(crate) fn grid_frame(body: &Body) -> Pose {
    let axes = DMat3::from_quat(body.pose.rotation).abs().to_cols_array();
    if axes.iter().all(|part| part.min(1.0 - part) < 1e-9) {
        Pose::IDENTITY
    } else {
        body.pose * Pose::at(-body.size / 2.0)
    }
}

impl Editor {
    /// The surface under `at`, the ground, or in a front or side view the plane that is looked at.
    pub(crate) fn canvas_at(&self, at: DVec2) -> Option<Canvas> {
        if let Some(hit) = self.surface(self.view.ray(at)) {
            let frame = grid_frame(self.scene().body(hit.id)?);
            // A slope of up to 45° is something to stand on.
            let face = Face::toward(frame.rotation.conjugate() * hit.normal * DVec3::new(1.0, 1.001, 1.0));
            return Some(Canvas { frame, face, point: frame.inverse().point(hit.point) });
        }
        let (viewpoint, face) = (self.view.viewpoint(), Face::toward(-self.view.forward()));
        if viewpoint.orthographic && face.axis() != 1 {
            let mut point = self.view.unproject(at, viewpoint.distance);
            point[face.axis()] = snapped(point[face.axis()], Some(self.preferences.grid));
            return Some(Canvas { frame: Pose::IDENTITY, face, point });
        }
        Some(Canvas { frame: Pose::IDENTITY, face: Face::PosY, point: self.ground_under(at)? })
    }
}
