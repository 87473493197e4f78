//! The plane under the pointer that things are drawn on, with its grid.

use blockyard_geometry::Body;
use blockyard_level::{Pose, Side, round_length};
use glam::{DMat3, DVec2, DVec3};

use crate::Context;
use crate::viewport::camera::ground_under;
use crate::viewport::picking::surface;
use crate::viewport::snapping::snapped;

/// The side `face` of a frame, through `point`, which is in that frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct DrawingPlane {
    pub(crate) frame: Pose,
    pub(crate) face: Side,
    pub(crate) point: DVec3,
}

impl DrawingPlane {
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

/// In a plan, the elevation. Otherwise the surface under `at`, the ground, or in a front or side view the plane that is looked at.
pub(crate) fn drawing_plane_at(cx: &Context, at: DVec2) -> Option<DrawingPlane> {
    if let Some(elevation) = cx.plan_elevation() {
        return Some(DrawingPlane {
            frame: Pose::IDENTITY,
            face: Side::PosY,
            point: cx.view.unproject(at, 1.0).with_y(elevation),
        });
    }
    if let Some(hit) = surface(cx, cx.view.ray(at)) {
        let frame = grid_frame(cx.scene().body(hit.id)?);
        // A slope of up to 45° is something to stand on.
        let face = Side::toward(frame.rotation.conjugate() * hit.normal * DVec3::new(1.0, 1.001, 1.0));
        return Some(DrawingPlane { frame, face, point: frame.inverse().point(hit.point) });
    }
    let (viewpoint, face) = (cx.view.viewpoint(), Side::toward(-cx.view.forward()));
    if viewpoint.orthographic && face.axis() != 1 {
        let mut point = cx.view.unproject(at, viewpoint.distance);
        point[face.axis()] = snapped(point[face.axis()], Some(cx.preferences.grid));
        return Some(DrawingPlane { frame: Pose::IDENTITY, face, point });
    }
    Some(DrawingPlane { frame: Pose::IDENTITY, face: Side::PosY, point: ground_under(cx, at)? })
}
