//! Aiming as people do.

use blockyard_editor::{measurement, set_elevation};
use glam::DVec2;

use crate::bench::*;

#[test]
fn a_plan_draws_at_one_height_which_can_be_typed_or_picked() {
    let mut bench = Bench::new("");
    let corners = [[0.0; 3], [4.0, 0.0, 0.0], [4.1, 0.0, 4.0], [0.0, 0.0, 4.1], [0.1, 0.0, 0.1]];
    bench.keys("7 B");
    for (id, ends) in (1..).zip(corners.windows(2)) {
        bench.drag(ends[0], ends[1]);
        assert_eq!(bench.keys("3 Enter").bounds(id).map(|corner| corner[1]), [0.0, 3.0]);
    }
    bench.move_to([2.0, 0.0, 0.1]).keys("Shift+E R").drag([0.0; 3], [4.0, 0.0, 4.0]);
    assert_eq!(bench.keys("Enter").bounds(5)[0][1], 3.0);
    set_elevation(&mut bench, -2.0).unwrap();
    bench.drag([1.0, 0.0, 1.0], [3.0, 0.0, 3.0]);
    assert_eq!(bench.keys("Enter").bounds(6)[0][1], -2.0);
}

#[test]
fn a_plan_and_an_elevation_measure_flat() {
    for (view, from, to, length) in [
        ("7", [-3.9, 0.0, 1.0], [0.0, 0.0, 1.0], 4.0),
        ("7", [4.0, 0.0, 3.0], [4.0, 0.0, 6.0], 3.0),
        ("8", [-2.0, 2.0, 0.0], [-6.0, 2.0, 0.0], 4.0),
    ] {
        let mut bench = Bench::new(HOUSE);
        bench.keys(view).keys("U").drag(from, to);
        assert_eq!(measurement(&bench).map(|[from, to]| from.distance(to)), Some(length), "{view} {from:?}");
    }
}

#[test]
fn a_ramp_or_stairs_reach_the_roof_from_anywhere_on_the_wall_or_just_short_of_it() {
    for (key, height) in ["G", "S"].into_iter().flat_map(|key| [-0.2, 0.0, 0.4, 2.9, 3.5].map(|height| (key, height))) {
        let mut bench = Bench::new(HOUSE);
        bench.look([14.0, 12.0, 6.0], [4.0, 0.0, 0.0]);
        let end = [if height == 3.5 { 3.0 } else { 4.0 }, height, -1.0];
        bench.keys(key).drag([10.0, 0.0, -2.5], end);
        bench.click(end.on(&bench) + DVec2::new(5.0, -11.0));
        assert_eq!(bench.bounds(5), [[4.0, 0.0, -2.5], [10.0, 3.5, -1.0]], "{key} {height}");
    }
}

#[test]
fn a_room_that_ends_a_little_way_up_a_wall_stands_against_it() {
    let mut bench = Bench::new(HOUSE);
    bench.look([14.0, 12.0, 6.0], [4.0, 0.0, 0.0]);
    bench.keys("R").drag([10.0, 0.0, -3.0], [4.0, 0.3, 2.0]);
    assert_eq!(bench.keys("Enter").bounds(5), [[4.0, 0.0, -3.0], [10.0, 3.5, 2.0]]);
}

#[test]
fn a_window_slides_by_any_of_its_edges_and_resizes_by_its_grips() {
    for edge in [[2.0, 1.875, 3.0], [3.25, 1.875, 3.0], [2.625, 2.5, 3.0], [2.625, 1.25, 3.0]] {
        let mut bench = Bench::new(HOUSE);
        bench.click(edge);
        bench.drag(edge, [edge[0] - 0.5, edge[1] + 0.2, 3.0]);
        assert_eq!((bench.size(3), bench.position(3)), ([1.25, 1.25, 0.25], [2.125, 1.875, 2.875]), "{edge:?}");
    }
    let mut bench = Bench::new(HOUSE);
    let to = bench.pick(&[3]).beyond("Grip +Y", [2.625, 2.5, 2.875], [0.0, 0.5, 0.0]);
    bench.drag("Grip +Y", to);
    assert_eq!(bench.size(3)[1], 1.75);
}

#[test]
fn a_double_click_makes_one_opening_and_a_near_miss_goes_beside_the_other() {
    for (key, height, view) in [("D", 1.0, "5"), ("D", 3.0, "5"), ("W", 0.5, "5"), ("W", 2.0, "5"), ("D", 3.5, "7")] {
        let mut bench = Bench::new(HOUSE);
        bench.keys(view).keys(key).double_click([-2.5, height, 2.95]);
        assert!(bench.level().len() == 5 && !bench.message().is_refusal, "{key} {height}");
    }
    let mut bench = Bench::new(HOUSE);
    bench.keys("W").click([-0.9, 2.0, 3.0]);
    assert_eq!(bench.bounds(5)[1][0], -0.625);
}

#[test]
fn a_door_in_stacked_brushes_stands_on_the_floor_whichever_is_clicked() {
    let course =
        |id: u64| format!(r#"{{"id": {id}, "translation": [0, {}.5, 0], "block": {{"size": [6, 1, 0.5]}}}}"#, id - 1);
    let floor = r#"{"id": 5, "translation": [0, -0.25, 0], "block": {"size": [12, 0.5, 12]}}"#;
    for height in [0.5, 1.5, 3.5] {
        let mut bench = Bench::new(&[course(1), course(2), course(3), course(4), floor.into()].join(","));
        bench.keys("D").click([0.0, height, 0.25]);
        assert_eq!(bench.bounds(6).map(|corner| corner[1]), [0.0, 2.25], "{height}");
        assert!(bench.refusal("nudge.forward").contains("out of its wall"));
    }
}

#[test]
fn a_crossing_marquee_goes_by_the_outline_of_a_box_and_not_by_the_rectangle_around_that() {
    let wall = r#"{"id": 4, "translation": [0, 1, -6], "rotation": [0, 0.38268343236509, 0, 0.92387953251129], "block": {"size": [30, 2, 0.25]}}"#;
    let mut bench = Bench::new(&format!("{THREE}, {wall}"));
    bench.keys("7").drag([6.0, 0.0, 2.0], [-0.5, 0.0, -1.5]);
    assert_eq!(bench.selected(), [2, 3]);
    bench.drag([6.0, 0.0, 2.0], [-0.5, 0.0, -6.0]);
    assert_eq!(bench.selected(), [2, 3, 4]);
}

#[test]
fn the_elevation_is_taken_from_a_wall_that_the_pointer_just_misses() {
    for (x, bottom) in [(-4.15, 3.5), (-3.6, 3.5), (0.0, 0.25), (-6.0, 0.0)] {
        let mut bench = Bench::new(r#"{"id": 1, "translation": [0, 1.75, 0], "room": {"size": [8, 3.5, 8]}}"#);
        bench.keys("7").move_to([x, 0.0, 0.0]).keys("Shift+E R").drag([-4.0, 0.0, -4.0], [2.0, 0.0, 2.0]);
        bench.click([2.0, 0.0, 2.0]);
        assert_eq!(bench.bounds(2)[0][1], bottom, "{x}");
    }
}

#[test]
fn a_drag_along_a_line_gives_a_flight_to_walk_up_and_in_a_plan_a_whole_wall() {
    for stray in [-0.2, 0.0, 0.2] {
        for tool in ["G", "S"] {
            let mut bench = Bench::new(r#"{"id": 1, "translation": [0, 1.75, 0], "room": {"size": [8, 3.5, 6]}}"#);
            bench.look([11.0, 11.0, 15.0], [0.0; 3]);
            bench.keys(tool).drag([9.0, 0.0, 0.0], [4.0, 0.0, stray]);
            assert_eq!(bench.keys("Enter").bounds(2), [[4.0, 0.0, -0.75], [9.0, 3.5, 0.75]]);
        }
        let mut bench = Bench::new("");
        bench.keys("7 B").drag([-4.0, 0.0, stray / 2.0], [3.0, 0.0, stray * 2.0]);
        assert_eq!(bench.keys("Enter").size(1), [7.0, 3.0, 0.25]);
    }
}

#[test]
fn a_window_that_is_slid_onto_a_door_stops_beside_it() {
    for (to, x) in [(-0.6, -0.125), (-2.0, -2.625), (-3.0, -3.125)] {
        let mut bench = Bench::new(r#"{"id": 1, "translation": [0, 1.5, 0], "block": {"size": [8, 3, 0.25]}}"#);
        bench.keys("D").click([-1.4, 1.0, 0.125]);
        bench.keys("W").click([2.4, 1.5, 0.125]);
        bench.keys("1").drag([2.45, 1.6, 0.125], [to, 1.6, 0.125]);
        assert_eq!((bench.position(2)[0], bench.position(3)[0]), (-1.375, x));
    }
}
