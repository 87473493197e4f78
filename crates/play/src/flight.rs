//! The arc that a launcher throws the player along.

use blockyard_geometry::{Bounds, Collision, Ray, Scene};
use glam::DVec3;

use crate::sight::first_hit;
use crate::walker::FASTEST_FALL;

/// Seconds between the points of an arc.
pub const ARC_STEP: f64 = 0.05;

/// Where the feet leave a launcher of these bounds.
pub fn launch_point(bounds: Bounds) -> DVec3 {
    bounds.centre().with_y(bounds.max.y)
}

/// The way of the feet, until it meets something or has gone on for long.
pub fn arc_of(scene: &Scene, from: DVec3, mut velocity: DVec3, gravity: f64) -> Vec<DVec3> {
    let mut points = vec![from + DVec3::Y * 0.01];
    for _ in 0..160 {
        let (origin, next) =
            (points[points.len() - 1], velocity.with_y((velocity.y - gravity * ARC_STEP).max(-FASTEST_FALL)));
        let (direction, length) = (velocity.midpoint(next) * ARC_STEP).normalize_and_length();
        let ray = Ray { origin, direction };
        let hit = first_hit(scene, ray, length, |_, body| body.collision() != Collision::None);
        points.push(ray.at(hit.map_or(length, |(distance, _)| distance)));
        velocity = next;
        if hit.is_some() {
            break;
        }
    }
    points
}
