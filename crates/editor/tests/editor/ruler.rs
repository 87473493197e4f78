use blockyard_editor::{add_reference, is_scaling_reference, measurement, scale_reference};
use glam::{DVec2, DVec3};

use crate::bench::*;

#[test]
fn the_ruler_measures_between_grid_points_by_a_drag_or_two_clicks_and_changes_nothing() {
    let mut bench = Bench::new(THREE);
    let before = bench.file();
    bench.pick(&[1]).keys("U").drag([-0.05, 0.0, 3.04], [2.96, 0.0, 7.05]);
    assert_eq!(measurement(&bench), Some([DVec3::new(0.0, 0.0, 3.0), DVec3::new(3.0, 0.0, 7.0)]));
    assert_eq!(bench.labels(), ["3 m", "4 m", "5 m"]);

    bench.click([0.0, 0.0, 3.0]);
    assert_eq!(bench.gesture().unwrap(), "Measure");
    bench.click([2.0, 0.0, 3.0]);
    assert_eq!((&*bench.message().text, bench.selected(), bench.file()), ("Measured 2 m", vec![1], before));
    assert_eq!((bench.history().done(), measurement(&*bench.keys("1"))), (0, None));
}

#[test]
fn the_ruler_snaps_to_corners_off_the_grid_and_to_those_that_a_cut_made() {
    let mut bench = Bench::new(
        r#"{"id": 1, "translation": [0, 1.05, 0], "block": {"size": [4.2, 2.1, 1]}},
        {"id": 2, "translation": [0, 0.55, 0], "block": {"size": [1.3, 1.1, 1]}, "cutter": true}"#,
    );
    bench.keys("U").drag([2.05, 2.05, 0.5], [0.7, 1.15, 0.5]);
    let [from, to] = measurement(&bench).unwrap();
    assert!(from.abs_diff_eq(DVec3::new(2.1, 2.1, 0.5), 1e-9) && to.abs_diff_eq(DVec3::new(0.65, 1.1, 0.5), 1e-9));
}

#[test]
fn a_reference_image_is_scaled_by_two_points_and_a_distance_and_then_traced() {
    let mut bench = Bench::new("");
    add_reference(&mut bench, "Plan", image(4), DVec2::new(400.0, 200.0), None).unwrap();
    let size = bench.body(1).size;
    assert_eq!((bench.position(1), size.x / size.z, is_scaling_reference(&bench)), ([0.0; 3], 2.0, true));
    assert!(scale_reference(&mut bench, 5.0).unwrap_err().0.contains("Mark two points"));

    bench.drag([-1.1, 0.0, 0.3], [0.1, 0.0, 0.3]);
    assert!(scale_reference(&mut bench, 0.0).is_err() && scale_reference(&mut bench, 1e9).is_err());
    scale_reference(&mut bench, 3.6).unwrap();
    assert!(bench.body(1).size.abs_diff_eq(size * 3.0, 1e-5));
    assert_eq!((bench.position(1), bench.tool()), ([2.2, 0.0, -0.6], "select"), "the first point stays where it is");

    bench.keys("B").drag([0.0, 0.0, 0.0], [2.0, 0.0, 1.0]);
    assert_eq!(bench.keys("1 Enter").bounds(2), [[0.0; 3], [2.0, 1.0, 1.0]]);
    assert_eq!(bench.undo_labels(), ["Add Reference Image", "Scale Reference Image", "Draw Block"]);
}

#[test]
fn an_image_dropped_in_a_front_view_stands_upright() {
    let mut bench = Bench::new("");
    add_reference(bench.keys("8"), "Front", image(4), DVec2::ONE, None).unwrap();
    let pose = bench.body(1).pose;
    assert!(pose.axis(1).abs_diff_eq(DVec3::Z, 1e-9) && pose.axis(2).abs_diff_eq(DVec3::NEG_Y, 1e-9));
}

#[test]
fn a_mirrored_plan_shows_its_picture_mirrored() {
    let mut bench = Bench::new("");
    add_reference(&mut bench, "Plan", image(4), DVec2::ONE, None).unwrap();
    let pose = bench.act("edit.mirror_x").body(2).pose;
    assert!(pose.axis(0).abs_diff_eq(DVec3::NEG_X, 1e-9) && pose.axis(2).abs_diff_eq(DVec3::Z, 1e-9));
}
