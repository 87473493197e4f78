//! Where things go: on the surface in view, and about the selection.

use blockyard_geometry::Bounds;
use blockyard_level::{Pose, Side};
use glam::{DQuat, DVec2, DVec3};

use crate::Context;
use crate::document::openings::{Opening, wall_holding};
use crate::viewport::camera::ground_under;
use crate::viewport::picking::surface;
use crate::viewport::snapping::{grid_point_near, snapped};

/// What several objects turn about.
pub(crate) fn snapped_centre(cx: &Context) -> Option<DVec3> {
    let own = cx.level().world_pose(cx.selection().primary()).rotation;
    Some(grid_point_near(cx.selection_bounds()?.centre(), own, cx.grid()))
}

/// If the selection is all doors and windows that go the same way through one solid, that solid's pose and each of them.
pub(crate) fn selected_openings(cx: &Context) -> Option<(Pose, Vec<Opening>)> {
    let (level, mut openings) = (cx.level(), Vec::new());
    let wall = wall_holding(level, level.get(cx.selection().primary()?)?)?.id;
    for id in cx.selection().ids() {
        openings.extend(Opening::all_in(
            level,
            level.get(id).filter(|it| wall_holding(level, it).is_some_and(|own| own.id == wall))?,
        ));
    }
    let (through, frame) = (openings.first()?.side.axis(), openings[0].frame());
    openings
        .iter()
        .all(|it| it.side.axis() == through && it.frame() == frame)
        .then(|| (level.world_pose(wall) * frame, openings))
}

/// How far to move `bounds` so that they rest against the surface under `at`, in grid steps along it.
pub(crate) fn offset_onto_surface(cx: &Context, bounds: Bounds, at: DVec2) -> DVec3 {
    let distance = cx.view.viewpoint().distance;
    let (point, normal) = match surface(cx, cx.view.ray(at)) {
        Some(hit) => (hit.point, hit.normal),
        None => {
            let ground = ground_under(cx, at).filter(|point| cx.view.depth(*point) < (distance * 4.0).max(50.0));
            (ground.unwrap_or_else(|| cx.view.unproject(at, distance).with_y(0.0)), DVec3::Y)
        }
    };
    let axis = normal.abs().max_position();
    let contact = bounds.centre() - Side::toward(normal).normal() * bounds.size() / 2.0;
    let exact = point - contact;
    let mut offset = exact.map(|part| snapped(part, cx.preferences.snap.then_some(cx.grid())));
    offset[axis] = exact[axis];
    if axis != 1 {
        // Against the foot of a wall, it stands on the floor and not in it.
        let down = blockyard_geometry::Ray { origin: point + normal * 0.01, direction: DVec3::NEG_Y };
        offset.y = surface(cx, down).map_or(offset.y, |floor| offset.y.max(floor.point.y - bounds.min.y));
    }
    offset
}

/// Where something of `size` would rest on the surface in view: the middle of its underside.
pub(crate) fn spot_in_view(cx: &Context, size: DVec3) -> DVec3 {
    offset_onto_surface(cx, Bounds::centred(DVec3::Y * size.y / 2.0, size), cx.aim())
}

/// The quarter turn that faces most nearly the way of the view.
pub(crate) fn facing_away(cx: &Context) -> DQuat {
    let quarter = std::f64::consts::FRAC_PI_2;
    DQuat::from_rotation_y((cx.view.viewpoint().yaw / quarter).round() * quarter)
}

/// `height` over a floor, or half a metre out from a wall or a ceiling.
pub(crate) fn clear_of_surface_in_view(cx: &Context, height: f64) -> DVec3 {
    let on_floor = surface(cx, cx.view.ray(cx.aim())).is_none_or(|hit| hit.normal.y > 0.5);
    spot_in_view(cx, DVec3::ONE) + DVec3::Y * if on_floor { height } else { 0.5 }
}
