//! Spheres, domes, cones and tubes.

use std::f64::consts::FRAC_PI_2;

use blockyard_level::{Side, Tube};
use glam::{DVec2, DVec3};

use crate::Mesh;
use crate::shapes::cylinder::unit_outline;

/// Each of `rings` is its share of the box's X and Z, and a height from −0.5 to 0.5. With no share it is one point.
/// They run up the outside, and a hollow one closes on its first.
fn turned(size: DVec3, sides: u32, rings: &[(DVec2, f64)], is_hollow: bool) -> Mesh {
    let (outline, mut mesh) = (unit_outline(sides), Mesh::default());
    let mut corners = Vec::from_iter(rings.iter().map(|(share, y)| {
        let mut add = |at: DVec2| mesh.add_point(DVec3::new(at.y * share.x, *y, at.x * share.y) * size);
        if *share == DVec2::ZERO {
            vec![add(DVec2::ZERO); outline.len()]
        } else {
            outline.iter().map(|at| add(*at)).collect()
        }
    }));
    corners.extend(is_hollow.then(|| corners[0].clone()));
    for (pair, this) in corners.windows(2).flat_map(|pair| (0..outline.len()).map(move |this| (pair, this))) {
        let next = (this + 1) % outline.len();
        let mut quad = vec![pair[0][this], pair[0][next], pair[1][next], pair[1][this]];
        quad.dedup();
        mesh.add_polygon(&quad, None);
    }
    for index in 0..mesh.triangles.len() {
        let normal = mesh.normal(&mesh.triangles[index]);
        mesh.triangles[index].face = Some(Side::toward(normal * size * DVec3::new(1.0, 1.002, 1.001)).into());
    }
    mesh
}

/// From the equator to the pole, as the share of the width and of the height.
fn quarter(sides: u32) -> impl DoubleEndedIterator<Item = (DVec2, f64)> + Clone {
    let count = sides.div_ceil(4).max(2);
    (0..=count).map(move |ring| {
        let (up, out) = (f64::from(ring) / f64::from(count) * FRAC_PI_2).sin_cos();
        (DVec2::splat(if ring == count { 0.0 } else { out }), up)
    })
}

const FOOT: (DVec2, f64) = (DVec2::ZERO, -0.5);

pub(super) fn sphere(size: DVec3, sides: u32) -> Mesh {
    let half = |way: f64| quarter(sides).map(move |(share, up)| (share, up * way / 2.0));
    turned(size, sides, &Vec::from_iter(half(-1.0).rev().chain(half(1.0).skip(1))), false)
}

pub(super) fn dome(size: DVec3, sides: u32) -> Mesh {
    turned(
        size,
        sides,
        &Vec::from_iter([FOOT].into_iter().chain(quarter(sides).map(|(share, up)| (share, up - 0.5)))),
        false,
    )
}

pub(super) fn cone(size: DVec3, sides: u32) -> Mesh {
    turned(size, sides, &[FOOT, (DVec2::ONE, -0.5), (DVec2::ZERO, 0.5)], false)
}

pub(super) fn tube(size: DVec3, Tube { sides, wall }: Tube) -> Mesh {
    let inner = 1.0 - 2.0 * wall / DVec2::new(size.x, size.z);
    turned(size, sides, &[(DVec2::ONE, -0.5), (DVec2::ONE, 0.5), (inner, 0.5), (inner, -0.5)], true)
}
