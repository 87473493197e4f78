use std::collections::HashSet;

use blockyard_geometry::solid_mesh;
use blockyard_level::{Block, Shape, Side, Solid};
use glam::DVec3;
use proptest::prelude::*;

use crate::support::is_closed;

fn predicted_volume(solid: &Solid) -> f64 {
    let (size, Block { bevel, insets, .. }) = (solid.size, *solid.as_block().unwrap());
    let bevelled = size.element_product() - 2.0 * bevel.powi(2) * size.element_sum() + 16.0 * bevel.powi(3) / 3.0;
    let panels = Side::ALL.map(|face| {
        let inset = insets[face.index()];
        let sides = [1, 2].map(|turn| size[(face.axis() + turn) % 3]);
        let [width, height] = sides.map(|side| side - 2.0 * (bevel + inset).min(0.48 * side));
        width * height * inset / 2.0
    });
    bevelled - panels.iter().sum::<f64>()
}

fn any_block() -> impl Strategy<Value = Solid> {
    let side = || prop_oneof![Just(0.001), Just(100_000.0), 0.25..8.0, (-3.0..5.0).prop_map(|power| 10f64.powf(power))];
    let share = || prop_oneof![Just(0.0), Just(1.0), 0.001..1.0];
    ([side(), side(), side()], share(), proptest::array::uniform6(share())).prop_map(|(size, bevel, insets)| {
        let most = Block::max_detail(size.into());
        let (bevel, insets) = (bevel * most, insets.map(|inset| inset * most));
        Solid::new(size.into(), Shape::Block(Block { bevel, insets }))
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4000, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn every_block_is_closed_fits_its_box_and_has_the_predicted_volume(solid in any_block()) {
        let mesh = solid_mesh(&solid);
        prop_assert!(is_closed(&mesh));
        prop_assert!(mesh.positions.iter().all(|point| point.abs().cmple(solid.size / 2.0).all()));
        let predicted = predicted_volume(&solid);
        prop_assert!(predicted > 0.0 && (mesh.volume() / predicted - 1.0).abs() < 1e-7, "{} against {predicted}", mesh.volume());
    }

    #[test]
    fn shrinking_a_block_keeps_its_details_within_the_limit(mut solid in any_block(), other in any_block()) {
        solid.resize(other.size);
        let limit = 0.45 * other.size.min_element() + 1e-9;
        let block = solid.as_block().unwrap();
        prop_assert!(block.insets.iter().chain([&block.bevel]).all(|amount| (0.0..=limit).contains(amount)));
    }
}

#[test]
fn a_bevelled_block_has_26_faces_that_all_face_outward() {
    let mesh =
        solid_mesh(&Solid::new(DVec3::new(1.0, 2.0, 3.0), Shape::Block(Block { bevel: 0.2, ..Block::default() })));
    let normals: HashSet<_> = mesh.triangles.iter().map(|it| (mesh.normal(it) * 1000.0).round().as_ivec3()).collect();
    assert_eq!(normals.len(), 26);
    assert!(mesh.triangles.iter().all(|it| mesh.normal(it).dot(mesh.points(it)[0]) > 0.0));
}
