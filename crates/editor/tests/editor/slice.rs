//! What a slice keeps, and the elevation that follows it.

use blockyard_editor::{Access, entity_at, set_elevation, set_slice};
use blockyard_level::EntityId;

use crate::bench::*;

/// On the house: an upper storey, and a crate in each.
const UPSTAIRS: &str = r#"
{"id": 5, "name": "Upper", "translation": [0, 5.25, 0], "room": {"size": [8, 3.5, 6]}},
{"id": 6, "translation": [-2, 0.75, 0], "block": {"size": [1, 1, 1]}},
{"id": 7, "translation": [-2, 4.25, 0], "block": {"size": [1, 1, 1]}}"#;

fn storeys() -> Bench {
    let mut bench = Bench::new(&format!("{HOUSE}, {UPSTAIRS}"));
    bench.keys("7");
    bench
}

fn height(bench: &Bench) -> Option<(f64, f64)> {
    Some((bench.slice()?.place, bench.elevation().height))
}

#[test]
fn one_key_slices_over_a_floor_the_page_keys_go_from_floor_to_floor_and_none_of_it_is_an_edit() {
    let mut bench = storeys();
    let before = bench.pick(&[6]).file();
    assert_eq!(height(bench.keys("K")), Some((1.5, 0.25)));
    assert_eq!(height(bench.keys("PageUp")), Some((5.0, 3.75)));
    assert_eq!(height(bench.keys("PageDown PageDown PageDown")), Some((1.5, 0.25)));
    assert_eq!(height(bench.keys("Shift+L PageUp")), Some((5.0, 0.25)), "a locked elevation stays");
    assert_eq!((bench.keys("P").panes()[0].slice, bench.file(), bench.history().done()), (None, before, 0));
    assert!(bench.act("play.stop").slice().is_some() && bench.keys("K").slice().is_none());
    assert!(set_slice(&mut bench, Some(f64::NAN)).is_err());
    bench.set_access(Access::Viewing);
    assert!(bench.keys("K").slice().is_some());
}

#[test]
fn the_elevation_comes_back_when_the_slice_ends_unless_it_was_locked_or_typed() {
    let mut bench = storeys();
    assert_eq!(bench.pick(&[6]).keys("K PageUp K").elevation().height, 0.0);
    assert_eq!(bench.keys("K PageUp Shift+L K Shift+L").elevation().height, 3.75);
    set_elevation(bench.keys("K"), 2.0).unwrap();
    assert_eq!(bench.keys("K").elevation().height, 2.0);
}

#[test]
fn the_elevation_is_exactly_the_floors() {
    let mut bench = Bench::new(r#"{"id": 1, "translation": [0, 0.3048, 0], "block": {"size": [40, 0.6096, 40]}}"#);
    bench.keys("K");
    set_slice(&mut bench, Some(2.0)).unwrap();
    assert_eq!(bench.elevation().height, 0.6096);
}

#[test]
fn what_is_cut_away_is_neither_picked_boxed_nor_snapped_to() {
    let mut bench = storeys();
    let picked = |bench: &Bench, point: [f64; 3]| entity_at(bench, point.on(bench));
    assert_eq!(picked(&bench, [-2.0, 0.0, 0.0]), Some(EntityId(7)));
    set_slice(&mut bench, Some(1.5)).unwrap();
    assert_eq!([[-2.0, 0.0, 0.0], [-3.9, 0.0, 0.0]].map(|at| picked(&bench, at)), [6, 1].map(|id| Some(EntityId(id))));
    bench.drag([-6.0, 0.0, -5.0], [6.0, 0.0, 5.0]);
    assert_eq!(bench.selected(), [1, 6]);
    bench.keys("U").drag([-2.45, 0.0, -0.45], [0.0; 3]);
    assert_eq!(blockyard_editor::measurement(&bench).unwrap()[0].to_array(), [-2.5, 1.25, -0.5]);
}

#[test]
fn a_front_view_slices_by_depth() {
    let mut bench = storeys();
    bench.keys("8 K").click([-2.0, 4.25, 0.0]);
    assert_eq!((bench.slice().unwrap().side.label(), bench.selected()), ("+Z", vec![7]));
}

#[test]
fn a_plan_draws_at_the_elevation_and_perspective_only_where_it_is_locked_or_there_is_no_surface() {
    let mut bench = Bench::new(THREE);
    set_elevation(&mut bench, 0.5).unwrap();
    let bottom = |bench: &mut Bench, from: [f64; 3]| {
        bench.keys("B").drag(from, [from[0] + 1.0, from[1], from[2] + 1.0]);
        bench.keys("1 Enter");
        let bottom = bench.bounds(bench.selected()[0])[0][1];
        bench.keys("Ctrl+Z");
        bottom
    };
    assert_eq!([[-0.5, 2.0, -0.5], [0.0, 0.5, 4.0]].map(|from| bottom(&mut bench, from)), [2.0, 0.5]);
    assert_eq!(bottom(bench.keys("Shift+L"), [-0.5, 2.0, -0.5]), 0.5);
    assert_eq!(bottom(bench.keys("Shift+L 7"), [-0.5, 2.0, -0.5]), 0.5);
    assert_eq!(bench.move_to([0.0; 3]).labels(), ["Elevation 0.5 m"]);
}

#[test]
fn the_grid_is_laid_on_a_slope_drawn_on_and_reset() {
    let mut bench = Bench::new(r#"{"id": 1, "translation": [0, 1.5, 0], "ramp": {"size": [6, 3, 4]}}"#);
    bench.move_to([0.0, 1.5, 0.0]).keys("Shift+W B").drag([0.0, 1.5, 0.0], [2.0, 0.9, 0.8]);
    let pose = bench.keys("1 Enter").body(2).pose;
    assert!(pose.axis(1).abs_diff_eq([0.0, 0.8, 0.6].into(), 1e-9) && bench.size(2) == [2.0, 1.0, 1.0]);
    assert!((pose.translation.dot(pose.axis(1)) - 1.7).abs() < 1e-5, "it lies on the slope");
    assert_eq!(bench.act("grid.reset").elevation().work_plane, None);
}
