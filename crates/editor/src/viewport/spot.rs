//! The point that a click means.

use blockyard_level::{EntityId, Profile, Shape};
use glam::{DVec2, DVec3};

use crate::Context;
use crate::viewport::drawing_plane::drawing_plane_at;
use crate::viewport::picking::{CORNER_PULL, is_in_sight, surface, visible_corner};
use crate::viewport::snapping::{grid_step, snapped};
use crate::viewport::track::segment_distance;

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

pub(crate) fn corner_or_edge_at(cx: &Context, at: DVec2) -> Option<DVec3> {
    let pixels = |point| cx.view.project(point).map_or(f64::INFINITY, |it| it.distance(at));
    match (visible_corner(cx, at, CORNER_PULL), point_on_edge(cx, at)) {
        // From afar, the corners of a short edge are in reach all along it.
        (Some(corner), Some((middle, true))) if pixels(middle) < pixels(corner) => Some(middle),
        (corner, on_edge) => corner.or(on_edge.map(|(point, _)| point)),
    }
}

/// A floor path is too thin to aim at one of its edges, and it is the upper that another goes on from.
pub(crate) fn on_top_of_floor(cx: &Context, at: DVec2, point: DVec3) -> DVec3 {
    let above = |id| {
        let Shape::Sweep(sweep) = &cx.level().get(id)?.solid.as_ref()?.shape else { return None };
        let top = point + DVec3::Y * sweep.height;
        let holds = |[from, to]: [DVec3; 2]| {
            let share = ((top - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
            from.lerp(to, share).distance(top) < 0.01
        };
        (sweep.profile == Profile::Floor && cx.scene().body(id)?.edges().into_iter().any(holds)).then_some(top)
    };
    solids_around(cx, at).find_map(above).unwrap_or(point)
}

fn solids_around(cx: &Context, at: DVec2) -> impl Iterator<Item = EntityId> {
    let around = [DVec2::ZERO, DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y].map(|way| at + way * CORNER_PULL);
    around.into_iter().filter_map(|at| Some(surface(cx, cx.view.ray(at))?.id))
}

/// The middle of an edge near the pointer, or else a whole number of steps along it, and whether it is the middle.
fn point_on_edge(cx: &Context, at: DVec2) -> Option<(DVec3, bool)> {
    let bodies = solids_around(cx, at).filter_map(|id| cx.scene().body(id));
    let pixels =
        |[from, to]: [DVec3; 2]| cx.view.project_segment(from, to).map(|[from, to]| segment_distance(from, to, at));
    let near = bodies
        .flat_map(|body| body.edges())
        .filter_map(|edge| Some((edge, pixels(edge).filter(|it| *it <= CORNER_PULL)?)));
    let points = near.map(|([from, to], pixels)| {
        let ray = cx.view.ray(at);
        let is_at_middle = cx.view.project(from.midpoint(to)).is_some_and(|it| it.distance(at) <= CORNER_PULL);
        let along = snapped(ray.nearest_share(from, to) * from.distance(to), grid_step(cx));
        ((if is_at_middle { from.midpoint(to) } else { from.move_towards(to, along) }, is_at_middle), pixels)
    });
    let seen = points.filter(|((point, _), _)| is_in_sight(cx, *point));
    seen.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(point, _)| point)
}
