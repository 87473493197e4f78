use blockyard_geometry::{Collision, Ray, Scene};
use blockyard_level::Player;
use blockyard_level::limits::MAX_SIDE;
use glam::DVec3;
use rapier3d_f64::prelude::Cylinder;

use crate::obstacles::Obstacles;
use crate::sight::first_hit;
use crate::walker::figure;

pub(crate) fn distance_to_floor(scene: &Scene, origin: DVec3) -> Option<f64> {
    let down = Ray { origin, direction: DVec3::NEG_Y };
    first_hit(scene, down, f64::MAX, |_, body| body.collision() != Collision::None).map(|(distance, _)| distance)
}

/// A place under terrain, with nothing to stand on, is inside a hill.
pub(crate) fn out_of_the_ground(scene: &Scene, feet: DVec3) -> DVec3 {
    let from_above = Ray { origin: feet + DVec3::Y * MAX_SIDE, direction: DVec3::NEG_Y };
    let hill = scene.cast(from_above, |_, body| body.is_ground()).filter(|hit| hit.point.y > feet.y);
    hill.filter(|_| distance_to_floor(scene, feet + DVec3::Y * 0.1).is_none()).map_or(feet, |hit| hit.point)
}

/// The feet of a standing player, at `wanted` or as near as there is room.
pub(crate) fn free_feet(obstacles: &mut Obstacles, metrics: &Player, wanted: DVec3) -> DVec3 {
    let (standing, to_centre) = figure(metrics, metrics.height);
    nearest_free_spot(obstacles, wanted + to_centre, Cylinder { radius: metrics.radius, ..standing }) - to_centre
}

/// The place nearest to `wanted` where `figure` has room, both as its centre. A place further down
/// counts only if there is something under it, so that a start sunk in a floor comes out on top.
fn nearest_free_spot(obstacles: &mut Obstacles, wanted: DVec3, figure: Cylinder) -> DVec3 {
    if !obstacles.block(wanted, figure) {
        return wanted;
    }
    let ways =
        (0..27).filter_map(|n| DVec3::from([n % 3, n / 3 % 3, n / 9].map(|step| f64::from(step - 1))).try_normalize());
    let mut blocked_to = 0.0;
    while blocked_to < 2.0 * MAX_SIDE {
        let reach = f64::max(blocked_to + 0.05, blocked_to * 1.1);
        let mut suits = |way: DVec3, distance: f64| {
            let spot = wanted + way * distance;
            !obstacles.block(spot, figure) && (way.y >= 0.0 || distance_to_floor(obstacles.scene(), spot).is_some())
        };
        let first_free = |way: DVec3| {
            let (mut near, mut far) = (blocked_to, suits(way, reach).then_some(reach)?);
            while far - near > 0.002 {
                let middle = near.midpoint(far);
                *(if suits(way, middle) { &mut far } else { &mut near }) = middle;
            }
            Some(way * far)
        };
        if let Some(offset) = ways.clone().filter_map(first_free).min_by(|a, b| a.length().total_cmp(&b.length())) {
            return wanted + offset;
        }
        blocked_to = reach;
    }
    wanted
}

/// Where Play would put a player for each of these starts.
pub fn free_places(scene: &Scene, metrics: &Player, starts: &[DVec3]) -> Vec<DVec3> {
    let mut obstacles = Obstacles::new(if starts.is_empty() { Scene::default() } else { scene.clone() });
    starts.iter().map(|feet| free_feet(&mut obstacles, metrics, out_of_the_ground(scene, *feet))).collect()
}
