use blockyard_geometry::{Bounds, solid_mesh};
use blockyard_level::{Arch, Convex, Room, Shape, Solid, Stairs};
use glam::DVec3;
use proptest::prelude::*;

use crate::support::*;

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn every_shape_is_closed_fills_its_box_and_holds_what_it_should(solid in any_solid()) {
        let mesh = solid_mesh(&solid);
        prop_assert!(is_closed(&mesh));
        let bounds = mesh.positions.iter().copied().map(Bounds::point).reduce(Bounds::union).unwrap();
        prop_assert_eq!(bounds, Bounds::centred(DVec3::ZERO, solid.size));
        let expected = estimate(solid.size, |point| holds(&solid, point));
        prop_assert!((mesh.volume() - expected).abs() < ESTIMATE_ERROR * solid.size.element_product());
        for triangle in &mesh.triangles {
            let (centre, out) = (mesh.points(triangle).iter().sum::<DVec3>() / 3.0, mesh.normal(triangle) * 1e-6);
            prop_assert!(holds(&solid, centre - out) && !holds(&solid, centre + out), "{triangle:?}");
        }
    }

    #[test]
    fn flipping_a_shape_mirrors_it(solid in any_solid(), preferred in 0..3_usize) {
        let mut flipped = solid.clone();
        let axis = DVec3::AXES[flipped.flip(preferred)];
        prop_assert_eq!(estimate(solid.size, |point| holds(&solid, point) != holds(&flipped, point.reflect(axis))), 0.0);
    }

    #[test]
    fn any_points_are_refused_or_give_a_closed_convex_solid(
        points in prop::collection::vec(proptest::array::uniform3(prop_oneof![(0..4_u8).prop_map(f64::from), 0.0..3.0]), 4..30),
    ) {
        if let Ok(convex) = Convex::new(points.into_iter().map(DVec3::from).collect()) {
            let size = DVec3::new(0.001, 2.0, 300.0);
            let mesh = solid_mesh(&Solid::new(size, Shape::Convex(convex.clone())));
            prop_assert!(is_closed(&mesh) && mesh.volume() > 0.0);
            for triangle in &mesh.triangles {
                prop_assert!(convex.fitted_to(size).all(|point| (point - mesh.points(triangle)[0]).dot(mesh.normal(triangle)) < 1e-4));
            }
        }
    }
}

#[test]
fn shapes_are_closed_at_their_smallest_and_with_the_most_parts() {
    for shape in [
        Shape::Room(Room::USUAL),
        Shape::Stairs(Stairs::Count(256)),
        Shape::Cylinder(blockyard_level::Cylinder { sides: 128 }),
        Shape::Arch(Arch { sides: 128, ..Arch::USUAL }),
    ] {
        for size in [shape.least_size(), DVec3::splat(100_000.0), shape.least_size().with_x(100_000.0)] {
            let mesh = solid_mesh(&Solid::new(size, shape.clone()));
            assert!(is_closed(&mesh) && mesh.volume() > 0.0, "{shape:?} at {size}");
        }
    }
}
