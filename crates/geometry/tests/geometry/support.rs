use std::collections::HashMap;
use std::f64::consts::{PI, TAU};

use blockyard_geometry::Mesh;
use blockyard_level::{Arch, Block, Convex, Room, Shape, Solid, Stairs};
use glam::{DVec2, DVec3};
use proptest::prelude::*;

/// Closed and consistently wound: each directed edge occurs once, and so does its reverse.
pub(crate) fn is_closed(mesh: &Mesh) -> bool {
    let mut edges = HashMap::new();
    for [a, b, c] in mesh.triangles.iter().map(|triangle| triangle.corners) {
        for edge in [(a, b), (b, c), (c, a)] {
            *edges.entry(edge).or_insert(0) += 1;
        }
    }
    edges.iter().all(|(&(from, to), &count)| count == 1 && edges.get(&(to, from)) == Some(&1))
}

pub(crate) fn seeded(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |text| text.parse().unwrap());
    ProptestConfig {
        cases,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 100,
        ..Default::default()
    }
}

/// Every shape, in a box with sides of 1.5 m to 6 m on the quarter-metre grid.
pub(crate) fn any_solid() -> impl Strategy<Value = Solid> {
    let octahedron = DVec3::AXES.iter().flat_map(|axis| [*axis, -*axis]).chain([DVec3::ZERO]).collect();
    let shape = prop_oneof![
        Just(Shape::Block(Block::default())),
        (0.05..0.6).prop_map(|bevel| Shape::Block(Block { bevel, ..Block::default() })),
        (1..3_u8, any::<[bool; 2]>()).prop_map(|(wall, [floor, ceiling])| Shape::Room(Room {
            wall: f64::from(wall) / 4.0,
            floor,
            ceiling,
        })),
        Just(Shape::Ramp(blockyard_level::Ramp)),
        (1..14_u32).prop_map(|count| Shape::Stairs(Stairs::Count(count))),
        (3..20_u32).prop_map(|sides| Shape::Cylinder(blockyard_level::Cylinder { sides })),
        (1..3_u8, 2..12_u32)
            .prop_map(|(thickness, sides)| Shape::Arch(Arch { thickness: f64::from(thickness) / 4.0, sides })),
        Just(Shape::Convex(Convex::new(octahedron).unwrap())),
    ];
    (proptest::array::uniform3(6..25_u8), shape)
        .prop_map(|(size, shape)| Solid::new(DVec3::from(size.map(f64::from)) / 4.0, shape))
}

/// Whether one of [`any_solid`] holds a point, from the shape's definition and with no mesh.
pub(crate) fn holds(solid: &Solid, point: DVec3) -> bool {
    let (half, depth, unit) = (solid.size / 2.0, solid.size / 2.0 - point.abs(), point / solid.size + 0.5);
    depth.min_element() > 0.0
        && match solid.shape {
            Shape::Block(Block { bevel, .. }) => {
                depth.element_sum() - depth.max_element() > bevel && depth.element_sum() > 2.0 * bevel
            }
            Shape::Room(Room { wall, floor, ceiling, .. }) => {
                depth.x.min(depth.z) < wall || (depth.y < wall && if point.y < 0.0 { floor } else { ceiling })
            }
            Shape::Ramp(blockyard_level::Ramp) => unit.y < 1.0 - unit.z,
            Shape::Stairs(steps) => {
                let count = f64::from(steps.count(solid.size.y));
                unit.y < ((1.0 - unit.z) * count).ceil() / count
            }
            Shape::Cylinder(blockyard_level::Cylinder { sides }) => {
                let normals = (0..sides).map(|side| DVec2::from_angle(f64::from(side) / f64::from(sides) * TAU));
                let (turn, apothem) = (PI / f64::from(sides), (PI / f64::from(sides)).cos());
                let corners = normals.clone().map(|normal| normal.rotate(DVec2::from_angle(turn)));
                let (low, high) = (corners.clone().fold(DVec2::ONE, DVec2::min), corners.fold(-DVec2::ONE, DVec2::max));
                let at = low + DVec2::new(unit.z, unit.x) * (high - low);
                normals.into_iter().all(|normal| normal.dot(at) < apothem)
            }
            Shape::Arch(Arch { thickness, sides, .. }) => {
                let (span, turn) = (half.x - thickness, PI / f64::from(sides));
                let rise = span.min(solid.size.y - thickness);
                let crown = if sides % 2 == 0 { 1.0 } else { (turn / 2.0).cos() };
                let at = DVec2::new(point.x / span, ((point.y - half.y + thickness) / rise + 1.0) * crown);
                let over_curve = (0..sides)
                    .any(|side| DVec2::from_angle((f64::from(side) + 0.5) * turn).dot(at) > (turn / 2.0).cos());
                at.x.abs() > 1.0 || (at.y > 0.0 && over_curve)
            }
            Shape::Convex(_) => (point / half).abs().element_sum() < 1.0,
            _ => panic!("this shape has an estimate of its own"),
        }
}

/// The volume within a box of `size` where `test` holds, from a point in each cell of a grid. It is good to
/// within [`ESTIMATE_ERROR`] of the box.
pub(crate) fn estimate(size: DVec3, test: impl Fn(DVec3) -> bool) -> f64 {
    const CELLS: u32 = 30;
    let jitter = |n: u32| {
        f64::from(n.wrapping_mul(0x9E37_79B9).rotate_left(15).wrapping_mul(0x85EB_CA6B) >> 8) / f64::from(1 << 24)
    };
    let point =
        |n: u32| DVec3::from([0, 1, 2].map(|axis| f64::from(n / CELLS.pow(axis) % CELLS) + jitter(n * 3 + axis + 1)));
    let inside = (0..CELLS.pow(3)).filter(|n| test((point(*n) / f64::from(CELLS) - 0.5) * size)).count();
    size.element_product() * inside as f64 / f64::from(CELLS.pow(3))
}

pub(crate) const ESTIMATE_ERROR: f64 = 0.006;
