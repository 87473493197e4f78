//! The point that a click means.

use glam::{DVec2, DVec3};

use crate::Context;
use crate::viewport::drawing_plane::drawing_plane_at;
use crate::viewport::picking::{CORNER_PULL, surface, visible_corner};
use crate::viewport::snapping::grid_step;

/// A corner near `at`, or else the grid point on the surface there.
pub(crate) fn spot_at(cx: &Context, at: DVec2) -> Option<DVec3> {
    let step = grid_step(cx);
    let on_slope = || {
        surface(cx, cx.view.ray(at)).filter(|hit| {
            cx.plan_elevation().is_none()
                && drawing_plane_at(cx, at).is_none_or(|it| it.normal().dot(hit.normal) < 0.999)
        })
    };
    let corner = step.and_then(|_| visible_corner(cx, at, CORNER_PULL));
    corner.or_else(|| Some(on_slope()?.point)).or_else(|| Some(drawing_plane_at(cx, at)?.snapped_point(step)))
}
