//! The moves that the camera can make.

use std::f64::consts::FRAC_PI_2;

use blockyard_geometry::{Bounds, Ray};
use blockyard_level::{Pose, Viewpoint};
use glam::{DQuat, DVec2, DVec3};

use crate::Context;
use crate::viewport::picking::surface;

const RADIANS_PER_PIXEL: f64 = 0.005;
/// Further than this, the ground under the pointer is the horizon and no place to put things.
const GROUND_REACH: f64 = 2000.0;

fn turned(cx: &Context, pixels: DVec2) -> Viewpoint {
    let from = cx.view.viewpoint();
    let pitch = (from.pitch - pixels.y * RADIANS_PER_PIXEL).clamp(-FRAC_PI_2, FRAC_PI_2);
    Viewpoint { yaw: from.yaw - pixels.x * RADIANS_PER_PIXEL, pitch, orthographic: false, ..from }
}

pub(crate) fn look(cx: &mut Context, pixels: DVec2) {
    cx.set_viewpoint(turned(cx, pixels));
}

pub(crate) fn orbit(cx: &mut Context, pivot: DVec3, pixels: DVec2) {
    let to = turned(cx, pixels);
    let arm = cx.view.rotation().conjugate() * (to.eye - pivot);
    cx.set_viewpoint(Viewpoint { eye: pivot + to.rotation() * arm, ..to });
}

/// Slides the view so that `anchor` follows the pointer.
pub(crate) fn pan(cx: &mut Context, anchor: DVec3, pixels: DVec2) {
    travel(cx, cx.view.rotation() * DVec3::new(-pixels.x, pixels.y, 0.0) * cx.view.pixel_at(anchor));
}

pub(crate) fn travel(cx: &mut Context, offset: DVec3) {
    let from = cx.view.viewpoint();
    cx.set_viewpoint(Viewpoint { eye: from.eye + offset, ..from });
}

/// Scales the distance to what is under `screen`, which stays under it.
pub(crate) fn zoom(cx: &mut Context, screen: DVec2, scale: f64) {
    // Without a least step, zooming would never get through a wall.
    const CLOSEST: f64 = 0.5;
    let from = cx.view.viewpoint();
    let (eye, distance) = if from.orthographic {
        let anchor = cx.view.unproject(screen, from.distance);
        (anchor + (from.eye - anchor) * scale, from.distance * scale)
    } else {
        let reach = point_under(cx, screen).distance(from.eye).max(CLOSEST);
        (from.eye + cx.view.ray(screen).direction * reach * (1.0 - scale), (reach * scale).max(CLOSEST))
    };
    cx.set_viewpoint(Viewpoint { eye, distance, ..from });
}

/// Where `screen` meets the ground, short of the horizon.
pub(crate) fn ground_under(cx: &Context, screen: DVec2) -> Option<DVec3> {
    Some(point_on_plane(cx, screen, Pose::IDENTITY)?.with_y(0.0))
}

/// As [`ground_under`], for the XZ plane of `frame`.
pub(crate) fn point_on_plane(cx: &Context, screen: DVec2, frame: Pose) -> Option<DVec3> {
    let viewpoint = cx.view.viewpoint();
    let reach = GROUND_REACH.max(frame.inverse().point(viewpoint.eye).y.abs() * 10.0);
    let point = cx.view.ray(screen).plane_point(frame.translation, frame.axis(1))?;
    (viewpoint.orthographic || point.distance(viewpoint.eye) < reach).then_some(point)
}

/// The yaw and the pitch of a perspective view that has no other to go by.
pub(crate) const THREE_QUARTERS: (f64, f64) = (35.0, -28.0);

/// Turned about its point of interest, to look from a direction given in degrees.
pub(crate) fn seen_from(from: Viewpoint, (yaw, pitch): (f64, f64), orthographic: bool) -> Viewpoint {
    let to = Viewpoint { yaw: yaw.to_radians(), pitch: pitch.to_radians(), orthographic, ..from };
    Viewpoint { eye: from.target() - to.forward() * to.distance, ..to }
}

/// What the camera turns about or zooms toward: a solid, the nearby ground, or else the air.
pub(crate) fn point_under(cx: &Context, screen: DVec2) -> DVec3 {
    let distance = cx.view.viewpoint().distance;
    let ground = || ground_under(cx, screen).filter(|point| cx.view.depth(*point) < distance * 4.0);
    let solid = surface(cx, cx.view.ray(screen)).map(|hit| hit.point);
    solid.or_else(ground).unwrap_or_else(|| cx.view.unproject(screen, distance))
}

pub(crate) fn frame_all(cx: &mut Context) {
    match cx.scene().bounds() {
        Some(bounds) => frame(cx, bounds),
        None => cx.set_viewpoint(Viewpoint::default()),
    }
}

pub(crate) fn frame(cx: &mut Context, bounds: Bounds) {
    const MARGIN: f64 = 1.2;
    let (from, size) = (cx.view.viewpoint(), cx.view.size());
    let slopes = DVec2::new(size.x / size.y, 1.0) * cx.view.half_slope() / MARGIN;
    let needed = bounds.corners().map(|corner| {
        let local = cx.view.rotation().conjugate() * (corner - bounds.centre());
        (local.truncate().abs() / slopes).max_element() + if from.orthographic { 0.0 } else { local.z }
    });
    let distance = needed.into_iter().fold(if bounds.size() == DVec3::ZERO { 4.0 } else { 0.1 }, f64::max);
    cx.set_viewpoint(Viewpoint { eye: bounds.centre() - from.forward() * distance, distance, ..from });
}

/// Indoors, it is moved to take in the room that the eye is in, which is what a plan of that place should show.
pub(crate) fn backed_out_of_room(cx: &Context, from: Viewpoint) -> Viewpoint {
    const FARTHEST_WALL: f64 = 30.0;
    let reach = |direction| {
        let ray = Ray { origin: from.eye, direction };
        let hit = cx.scene().cast(ray, |id, body| body.is_surface() && cx.is_shown(id, body));
        hit.map(|hit| hit.point).filter(|point| point.distance(from.eye) < FARTHEST_WALL)
    };
    let around = (0..48).map(|step| DQuat::from_rotation_y(f64::from(step) * FRAC_PI_2 / 12.0) * DVec3::X);
    let walls = Vec::from_iter(around.filter_map(reach));
    let is_indoors = !from.orthographic && walls.len() > 24 && reach(DVec3::Y).is_some();
    let Some(room) = Bounds::around(walls).filter(|_| is_indoors) else { return from };
    let distance = room.size().max_element() * 0.85 / cx.view.half_slope();
    Viewpoint { eye: room.centre() - from.forward() * distance, distance, ..from }
}
