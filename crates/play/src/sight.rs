//! Rays through the level as it is played, in which rooms have their ceilings.

use blockyard_geometry::{Body, Ray, Role, Scene};
use blockyard_level::EntityId;

/// The nearest body within `reach` that `accept` lets through, and how far away it is.
pub fn first_hit(
    scene: &Scene,
    ray: Ray,
    reach: f64,
    accept: impl Fn(EntityId, &Body) -> bool,
) -> Option<(f64, EntityId)> {
    let nearest = std::cell::Cell::new(None::<(f64, EntityId)>);
    let limit = || nearest.get().map_or(reach, |(distance, _)| distance);
    scene.search(
        |bounds| ray.entry(bounds).is_some_and(|(entry, _)| entry <= limit() + 1e-9),
        |id, body| {
            let distance = match body.role {
                _ if !accept(id, body) => None,
                // A shot between its legs counts.
                Role::Figure => body.cast_box(ray).map(|(distance, _)| distance),
                _ => body.cast_closed(id, ray).map(|hit| hit.distance),
            };
            let hit = distance.filter(|distance| *distance <= reach).map(|distance| (distance, id));
            if hit.is_some() && nearest.get().is_none_or(|best| hit < Some(best)) {
                nearest.set(hit);
            }
        },
    );
    nearest.get()
}

pub(crate) fn blocks_sight(body: &Body) -> bool {
    body.is_surface() && body.is_rendered()
}

/// How far one can see along a ray, up to `reach`, past whatever `is_spared`.
pub fn clear_distance(scene: &Scene, ray: Ray, reach: f64, is_spared: impl Fn(EntityId) -> bool) -> f64 {
    first_hit(scene, ray, reach, |id, body| blocks_sight(body) && !is_spared(id))
        .map_or(reach, |(distance, _)| distance)
}
