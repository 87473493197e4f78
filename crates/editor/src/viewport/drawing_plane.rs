//! The plane under the pointer that things are drawn on, with its grid.

use blockyard_geometry::Body;
use blockyard_level::{Pose, Side, round_length};
use glam::{DMat3, DVec2, DVec3};

use crate::viewport::camera::point_on_plane;
use crate::viewport::marks::segment;
use crate::viewport::picking::surface;
use crate::viewport::snapping::snapped;
use crate::{Context, Mark, Tone};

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

fn on_plane(cx: &Context, at: DVec2, frame: Pose, height: f64) -> Option<DrawingPlane> {
    let point = point_on_plane(cx, at, frame * Pose::at(DVec3::Y * height))?;
    Some(DrawingPlane { frame, face: Side::PosY, point: frame.inverse().point(point).with_y(height) })
}

/// The work plane, or in a plan the elevation. Otherwise the surface under `at`, and where there is none or the elevation is
/// locked, the elevation. A front or side view has the plane that it looks at in its place.
pub(crate) fn drawing_plane_at(cx: &Context, at: DVec2) -> Option<DrawingPlane> {
    if let Some(plane) = cx.elevation.work_plane.and_then(|frame| on_plane(cx, at, frame, 0.0)) {
        return Some(plane);
    }
    if let Some(elevation) = cx.plan_elevation() {
        return Some(DrawingPlane {
            frame: Pose::IDENTITY,
            face: Side::PosY,
            point: cx.view.unproject(at, 1.0).with_y(elevation),
        });
    }
    if let Some(hit) = surface(cx, cx.view.ray(at)).filter(|_| !cx.elevation.is_locked || cx.view.flat_axis().is_some())
    {
        let frame = grid_frame(cx.scene().body(hit.id)?);
        // A slope of up to 45° is something to stand on.
        let face = Side::toward(frame.rotation.conjugate() * hit.normal * DVec3::new(1.0, 1.001, 1.0));
        return Some(DrawingPlane { frame, face, point: frame.inverse().point(hit.point) });
    }
    let (viewpoint, face) = (cx.view.viewpoint(), Side::toward(-cx.view.forward()));
    if viewpoint.orthographic && face.axis() != 1 {
        let mut point = cx.view.unproject(at, viewpoint.distance);
        point[face.axis()] = snapped(point[face.axis()], Some(cx.grid()));
        return Some(DrawingPlane { frame: Pose::IDENTITY, face, point });
    }
    on_plane(cx, at, Pose::IDENTITY, cx.elevation.height)
}

/// A patch of its grid, around the pointer or else where it was laid.
pub(crate) fn add_work_plane(cx: &Context, marks: &mut Vec<Mark>) {
    const LINES: i32 = 6;
    let Some(frame) = cx.elevation.work_plane else { return };
    let around = cx.pointer.at.and_then(|at| on_plane(cx, at, frame, 0.0)).map_or(DVec3::ZERO, |plane| plane.point);
    let coarser = (18.0 * cx.view.pixel_at(frame.point(around)) / cx.grid()).log2().ceil().max(0.0).exp2();
    let step = cx.grid() * coarser;
    let middle = around.map(|part| snapped(part, Some(step)));
    for (line, (across, along)) in
        (-LINES..=LINES).flat_map(|line| [(DVec3::X, DVec3::Z), (DVec3::Z, DVec3::X)].map(|axes| (line, axes)))
    {
        let reach = f64::from((LINES + 1).pow(2) - line * line).sqrt();
        let [from, to] =
            [-reach, reach].map(|end| frame.point(middle + (across * f64::from(line) + along * end) * step));
        marks.extend(segment(&cx.view, from, to).map(|points| Mark::Line {
            points,
            width: 0.6,
            tone: Tone::Plain,
            dashed: false,
        }));
    }
}
