//! What is under the pointer.

use blockyard_geometry::{Body, Bounds, Hit, Ray, Role};
use blockyard_level::{EntityId, Side};
use glam::{DVec2, DVec3};

use crate::Context;
use crate::viewport::track::segment_distance;

/// CSS pixels within which a cutter's edge takes a click.
const EDGE_REACH: f64 = 9.0;
/// CSS pixels within which a corner draws the pointer to it.
const CORNER_REACH: f64 = 24.0;

/// CSS pixels within which a corner takes a point from the grid.
pub(crate) const CORNER_PULL: f64 = 10.0;

/// The nearest body on `ray` that `accept` lets through, of what the slice keeps.
pub(crate) fn cast(cx: &Context, ray: Ray, accept: impl Fn(EntityId, &Body) -> bool) -> Option<Hit> {
    let is_in_place = |id, body: &Body| cx.timeline.posing.get(id).is_none() && accept(id, body);
    let own = match cx.slice() {
        Some(slice) => slice.cast(cx.scene(), ray, is_in_place),
        None => cx.scene().cast(ray, is_in_place),
    };
    let posed = cx.timeline.posing.cast(ray, &accept).filter(|hit| cx.keeps(hit.point));
    own.into_iter().chain(posed).min_by(|a, b| a.distance.total_cmp(&b.distance))
}

fn is_pickable(cx: &Context, id: EntityId, body: &Body) -> bool {
    !body.locked && cx.is_shown(id, body)
}

/// What a click at `at` lands on. Locked things let it through.
pub(crate) fn pick(cx: &Context, at: DVec2) -> Option<Hit> {
    let first =
        |counts: fn(&Body) -> bool| cast(cx, cx.view.ray(at), |id, body| counts(body) && is_pickable(cx, id, body));
    let face = || {
        first(|body| !body.is_cutter() && !matches!(body.role, Role::Icon | Role::Area))
            .or_else(|| first(|body| body.role == Role::Area))
    };
    pick_cutter_edge(cx, at).or_else(|| owner_of(cx, face()?))
}

/// The hit itself, or for a face that a cutter made, that cutter.
pub(crate) fn owner_of(cx: &Context, hit: Hit) -> Option<Hit> {
    Some(match hit.cutter.and_then(|id| Some((id, cx.scene().body(id)?))) {
        Some((id, cutter)) if is_pickable(cx, id, cutter) => Hit { id, cutter: None, ..hit },
        Some(_) => {
            Hit { face: Side::toward(cx.scene().body(hit.id)?.pose.rotation.conjugate() * hit.normal).into(), ..hit }
        }
        None => hit,
    })
}

fn pick_cutter_edge(cx: &Context, at: DVec2) -> Option<Hit> {
    let (view, ray) = (&cx.view, cx.view.ray(at));
    let mut edges = Vec::new();
    cx.scene().search_cutters(within_reach(cx, at, EDGE_REACH), |id, body| {
        let creases = body.mesh().filter(|_| is_pickable(cx, id, body)).into_iter().flat_map(|mesh| mesh.creases());
        for [from, to] in creases.map(|ends| ends.map(|end| body.pose.point(end))) {
            if view.project_segment(from, to).is_some_and(|[from, to]| segment_distance(from, to, at) <= EDGE_REACH) {
                let point = from.lerp(to, ray.nearest_share(from, to));
                let face = Side::toward(body.pose.rotation.conjugate() * -ray.direction).into();
                let distance = (point - ray.origin).dot(ray.direction);
                edges.push(Hit { id, distance, point, normal: -ray.direction, face, cutter: None });
            }
        }
    });
    edges.sort_by(|a, b| a.distance.total_cmp(&b.distance).then(b.id.cmp(&a.id)));
    // In a plan or an elevation, cutters are drawn through everything.
    edges
        .into_iter()
        .find(|edge| cx.keeps(edge.point) && (view.viewpoint().orthographic || is_in_sight(cx, edge.point)))
}

pub(crate) fn is_in_sight(cx: &Context, point: DVec3) -> bool {
    is_in_sight_past(cx, point, None)
}

/// As [`is_in_sight`], for a point that may be inside an entity.
pub(crate) fn is_in_sight_past(cx: &Context, point: DVec3, own: impl Into<Option<EntityId>>) -> bool {
    let Some(at) = cx.view.project(point).filter(|_| cx.keeps(point)) else { return false };
    let depth = cx.view.depth(point) - 2.0 * cx.view.pixel_at(point);
    surface(cx, cx.view.ray(at)).is_none_or(|hit| {
        cx.view.depth(hit.point) >= depth || own.into().is_some_and(|own| cx.level().is_within(hit.id, own))
    })
}

/// A selected cutter or area, where the pointer is in it. It can be dragged from there.
pub(crate) fn selected_cutter_at(cx: &Context, at: DVec2) -> Option<Hit> {
    let is_held = |id, body: &Body| body.is_cutter() && cx.selection().contains(id) && is_pickable(cx, id, body);
    let (ray, mut hits) = (cx.view.ray(at), Vec::new());
    cx.scene().search_cutters(
        |bounds| ray.entry(bounds).is_some(),
        |id, body| hits.extend(is_held(id, body).then(|| body.cast(id, ray)).flatten()),
    );
    let area = cx.selection().primary().and_then(|id| {
        cx.scene().body(id).filter(|it| it.role == Role::Area && is_pickable(cx, id, it))?.cast(id, ray)
    });
    // In a sliced plan, the top of either may be cut away.
    let is_seen = |hit: &Hit| {
        if cx.keeps(hit.point) {
            is_in_sight(cx, hit.point)
        } else {
            cx.slice().zip(cx.scene().body(hit.id)).is_some_and(|(slice, body)| slice.crosses(body.bounds()))
        }
    };
    hits.into_iter().chain(area).min_by(|a, b| a.distance.total_cmp(&b.distance)).filter(is_seen)
}

/// The surface along `ray` that things can be put on, locked or not.
pub(crate) fn surface(cx: &Context, ray: Ray) -> Option<Hit> {
    let hit = cast(cx, ray, |id, body| body.is_surface() && cx.is_shown(id, body))?;
    // Things stand upright on terrain, however steep it is.
    Some(
        cx.scene()
            .body(hit.id)
            .filter(|body| body.is_ground())
            .map_or(hit, |ground| Hit { normal: ground.pose.axis(1), ..hit }),
    )
}

/// Passes the bounds that may come within some pixels of `at`.
pub(crate) fn within_reach(cx: &Context, at: DVec2, pixels: f64) -> impl Fn(Bounds) -> bool {
    let (view, ray) = (&cx.view, cx.view.ray(at));
    move |bounds| {
        let far_side = bounds.centre() + view.forward() * bounds.size().length() / 2.0;
        ray.entry(bounds.grown(pixels * view.pixel_at(far_side))).is_some()
    }
}

/// The corner nearest the pointer, of the solid under it or of any within reach, among those that `accept` passes.
pub(crate) fn nearest_corner(cx: &Context, at: DVec2, accept: impl Fn(EntityId) -> bool) -> Option<DVec3> {
    let view = &cx.view;
    let counts = |id, body: &Body| body.is_surface() && !body.is_ground() && cx.is_shown(id, body) && accept(id);
    let pixels = |corner| view.project(corner).map_or(f64::INFINITY, |point| point.distance(at));
    let under = cast(cx, view.ray(at), counts).and_then(|hit| cx.scene().body(hit.id));
    let mut corners = under.map_or(Vec::new(), Body::vertices);
    cx.scene().search(within_reach(cx, at, CORNER_REACH), |id, body| {
        if counts(id, body) {
            corners.extend(body.vertices().into_iter().filter(|corner| pixels(*corner) <= CORNER_REACH));
        }
    });
    // Of corners that look the same, the nearer one is the one that can be seen.
    let score = |corner: &_| (pixels(*corner).round(), view.depth(*corner));
    corners.retain(|corner| pixels(*corner).is_finite() && cx.keeps(*corner));
    corners.into_iter().min_by(|a, b| score(a).partial_cmp(&score(b)).unwrap_or(std::cmp::Ordering::Equal))
}

/// A solid's corner that can be seen within some pixels of `at`.
pub(crate) fn visible_corner(cx: &Context, at: DVec2, pixels: f64) -> Option<DVec3> {
    let is_near = |corner| cx.view.project(corner).is_some_and(|point| point.distance(at) <= pixels);
    nearest_corner(cx, at, |_| true).filter(|corner| is_near(*corner) && is_in_sight(cx, *corner))
}

/// A lock is for the level's author, so here it lets no click through.
pub(crate) fn seen_at(cx: &Context, at: DVec2) -> Option<EntityId> {
    surface(cx, cx.view.ray(at)).map(|hit| hit.id)
}
