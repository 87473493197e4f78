use blockyard_editor::{Mark, Modifiers, Tone};

use crate::bench::*;

const STACK: &str = r#"
    {"id": 1, "translation": [0, 0.5, 0], "block": {"size": [4, 1, 4]}, "material": 2},
    {"id": 2, "translation": [0, 2, 0], "room": {"size": [4, 2, 4], "floor": false, "ceiling": false}},
    {"id": 3, "translation": [-6, 1, 0], "block": {"size": [2, 2, 2]}}"#;

fn shows_red(bench: &Bench) -> bool {
    bench
        .overlay()
        .iter()
        .any(|mark| matches!(mark, Mark::Triangles { corners, tone: Tone::Axis(0), .. } if !corners.is_empty()))
}

fn in_plan() -> Bench {
    let mut bench = Bench::new(STACK);
    bench.pick(&[1, 2, 3]).keys("7 X");
    bench
}

#[test]
fn a_corner_is_clipped_off_several_solids_in_a_plan() {
    let mut bench = in_plan();
    let file = bench.file();
    bench.click([0.55, 0.0, 2.45]);
    bench.click([2.55, 0.0, 0.45]);
    assert!(shows_red(&bench) && bench.file() == file);
    bench.keys("Enter");
    assert_eq!([1, 2, 3].map(|id| bench.volume(id)), [15.5, 7.5 - 2.0 * (0.5 - 0.125), 8.0]);
    assert_eq!(
        (bench.undo_labels(), bench.solid(3).is_plain(), bench.solid(1).paint.whole),
        (vec!["Clip"], true, Some(material(2)))
    );
    assert_eq!(bench.keys("Ctrl+Z").file(), file);
}

#[test]
fn tab_cycles_the_side_that_is_kept() {
    let mut bench = in_plan();
    bench.pick(&[1]).drag([0.5, 0.0, 2.5], [2.5, 0.0, 0.5]);
    assert_eq!(bench.keys("Tab Enter").volume(1), 0.5);
    bench.keys("Ctrl+Z").drag([0.5, 0.0, 2.5], [2.5, 0.0, 0.5]);
    assert!(!shows_red(bench.keys("Tab Tab")));
    bench.keys("Enter");
    assert_eq!((bench.selected(), bench.volume(1), bench.volume(4)), (vec![1, 4], 15.5, 0.5));
}

#[test]
fn a_block_that_is_clipped_square_stays_a_block() {
    let mut bench = in_plan();
    bench.pick(&[1]).drag([1.0, 0.0, -3.0], [1.0, 0.0, 3.0]);
    bench.keys("Tab Tab Enter");
    assert!(bench.solid(1).is_plain() && bench.solid(4).is_plain());
    assert_eq!(
        [bench.bounds(1), bench.bounds(4)],
        [[[-2.0, 0.0, -2.0], [1.0, 1.0, 2.0]], [[1.0, 0.0, -2.0], [2.0, 1.0, 2.0]]]
    );
}

/// Of a 4 × 1 × 4 m block with these keys, split at x = 1. The new piece has the id 11.
fn split(keys: &str, wires: &str) -> Bench {
    let mut bench = in_plan();
    let viewpoint = bench.view().viewpoint();
    let block = format!(r#"{{"id": 1, "translation": [0, 0.5, 0], "block": {{"size": [4, 1, 4]}}, {keys}}}"#);
    bench.open(level(&format!(r#"{block}, {wires} {{"id": 10, "variable": {{}}}}"#)), Some(viewpoint));
    bench.pick(&[1]).act("tool.clip").drag([1.0, 0.0, -3.0], [1.0, 0.0, 3.0]);
    bench.keys("Tab Tab Enter");
    assert_eq!(bench.bounds(11), [[1.0, 0.0, -2.0], [2.0, 1.0, 2.0]]);
    bench
}

#[test]
fn both_halves_of_a_trigger_are_triggers_with_its_wires() {
    let wires = r#"{"id": 2, "parent": 1, "wire": {"on": "enter", "do": "add", "target": 10}},
        {"id": 3, "parent": 10, "wire": {"on": "change", "do": "disable", "target": 1}},"#;
    let bench = split(r#""trigger": {}"#, wires);
    let (level, piece) = (bench.level(), bench.entity(11));
    assert!(piece.components().trigger.is_some());
    assert_eq!([level.wires_from(piece.id).count(), level.wires_to(piece.id).count()], [1, 1]);
}

#[test]
fn both_halves_of_a_mover_move() {
    let bench = split(r#""mover": {"translation": [0, 3, 0]}"#, "");
    assert_eq!((bench.entity(11).parent, bench.entity(11).components().mover), (Some(bench.entity(1).id), None));
}

#[test]
fn a_solid_that_a_wire_needs_is_not_used_up() {
    let wire = r#"{"id": 4, "parent": 3, "wire": {"on": "start", "do": "hide", "target": 2}}"#;
    let mut bench = Bench::new(&format!("{THREE}, {wire}"));
    assert!(bench.pick(&[1, 2]).refusal("model.convex_hull").starts_with("Middle would be used up, and its wire"));
    assert_eq!(bench.pick(&[2, 1]).act("model.convex_hull").volume(2), 24.0);
}

#[test]
fn two_points_on_a_face_cut_square_to_it_and_three_give_any_plane() {
    let mut bench = Bench::new(THREE);
    bench.look([3.0, 5.0, 7.0], [0.0, 1.0, 0.0]);
    bench.pick(&[2]).keys("X").click([0.0, 2.0, 1.0]);
    bench.click([1.0, 1.0, 1.0]);
    assert_eq!(bench.keys("Enter").volume(2), 7.0);
    bench.keys("Ctrl+Z");
    [[0.0, 2.0, 1.0], [1.0, 1.0, 1.0], [1.0, 2.0, 0.0]].into_iter().for_each(|point| bench.click(point));
    assert_eq!(bench.keys("Enter").volume(2), 7.833333);
}

#[test]
fn a_face_of_another_solid_gives_the_plane() {
    let mut bench = Bench::new(STACK);
    bench.pick(&[2]).keys("X").hold(Modifiers::CTRL).click([-6.0, 2.0, 0.0]);
    assert_eq!(bench.keys("Enter").volume(2), 3.75);
}

#[test]
fn a_point_can_be_dragged_and_a_line_that_misses_is_refused() {
    let mut bench = in_plan();
    bench.pick(&[1]).drag([4.0, 0.0, -2.0], [4.0, 0.0, 2.0]);
    assert!(bench.keys("Enter").message().text.starts_with("That cut misses") && bench.gesture() == Some("Clip"));
    bench.drag("Point 2", [0.0, 0.0, 2.0]);
    assert_eq!(bench.keys("Enter").volume(1), 14.0);
}

#[test]
fn doors_go_with_their_side() {
    let mut bench = Bench::new(HOUSE);
    let volume = bench.volume(1);
    bench.pick(&[1]).keys("7 X").drag([1.5, 0.0, -4.0], [1.5, 0.0, 4.0]);
    bench.keys("Tab Tab Enter");
    assert_eq!((bench.order(), bench.volume(1) + bench.volume(5)), (vec![1, 2, 5, 3, 4], volume));
    bench.keys("Ctrl+Z").drag([1.5, 0.0, -4.0], [1.5, 0.0, 4.0]);
    assert_eq!((bench.keys("Enter").order(), bench.position(2)), (vec![1, 2], [0.0, 1.375, 2.875]));
}
