use blockyard_editor::{Mark, OperationKind};
use blockyard_editor::{Operation, features};
use blockyard_level::Side;
use blockyard_level::property::Value;
use glam::DVec2;

use crate::bench::*;

const FRONT: [f64; 3] = [0.0, 1.0, 1.0];

#[test]
fn create_block_stands_a_two_metre_cube_on_the_surface_in_view() {
    let mut bench = Bench::new(THREE);
    bench.look([4.0, 9.0, 6.0], [4.0, 2.0, 0.0]);
    assert_eq!((bench.act("create.block").position(4), bench.size(4)), ([4.0, 3.0, 0.0], [2.0; 3]));
    bench.look([0.0, 5.0, 16.0], [1.1, 0.0, 7.0]);
    assert_eq!(bench.act("create.block").position(5), [1.0, 1.0, 7.0]);
}

#[test]
fn releasing_the_arrow_commits_an_extrude_that_leaves_the_far_face_and_the_children() {
    let mut bench = Bench::new(&format!(r#"{THREE}, {{"id": 4, "parent": 2, "translation": [0, 2, 0]}}"#));
    bench.click(MIDDLE);
    let to = bench.keys("E").beyond("Amount arrow", FRONT, [0.0, 0.0, 1.45]);
    bench.drag("Amount arrow", to);
    assert_eq!(
        (bench.size(2), bench.position(2), bench.position(4)),
        ([2.0, 2.0, 3.5], [0.0, 1.0, 0.75], [0.0, 3.0, 0.0])
    );
    assert_eq!(
        (bench.gesture(), bench.undo_labels(), &bench.solid(2).log[..]),
        (None, vec!["Extrude"], &["Extrude +Z 1.5 m".to_owned()][..])
    );
}

#[test]
fn inset_and_bevel_drags_snap_to_five_centimetres_and_stop_at_the_limit() {
    let mut bench = Bench::new(THREE);
    bench.click(MIDDLE);
    let to = bench.keys("I").beyond("Amount arrow", FRONT, [0.0, 0.0, 0.36]);
    bench.drag("Amount arrow", to);
    let to = bench.keys("Ctrl+B").beyond("Amount arrow", FRONT, [0.0, 0.0, 4.0]);
    bench.drag("Amount arrow", to);
    assert_eq!((bench.block(2).insets, bench.block(2).bevel), ([0.0, 0.0, 0.0, 0.0, 0.35, 0.0], 0.9));
}

#[test]
fn a_typed_amount_is_not_snapped_and_previews_from_the_block_as_it_was() {
    let mut bench = Bench::new(THREE);
    bench.set(2, "block.bevel", Value::Number(0.5)).unwrap();
    bench.pick(&[2]).keys("E");
    assert_eq!(bench.hint("No face is selected"), Some("using +X"));
    bench.with_gesture(|it: &mut Operation, cx| it.set_amount(cx, Ok(-1.9)));
    assert_eq!((bench.size(2)[0], bench.block(2).bevel), (0.1, 0.045));
    bench.with_gesture(|it: &mut Operation, cx| it.set_amount(cx, Ok(0.123)));
    assert!(bench.set(2, "block.size.x", Value::Number(3.0)).is_err());
    bench.keys("Enter");
    assert_eq!((bench.size(2)[0], bench.block(2).bevel, bench.history().done()), (2.123, 0.5, 2));
}

#[test]
fn an_amount_out_of_range_is_refused_and_the_operation_stays_open() {
    let mut bench = Bench::new(THREE);
    bench.pick(&[2]).keys("Ctrl+B 5 Enter");
    assert!(bench.message().text.contains("between 0 m and 0.9 m") && bench.gesture().is_some());
    assert_eq!(bench.keys("Backspace . 5 Enter").block(2).bevel, 0.5);
}

#[test]
fn an_unchanged_operation_adds_no_entry_and_no_log_line() {
    let mut bench = Bench::new(THREE);
    bench.pick(&[2]).keys("E Enter I 0 Enter Ctrl+B Enter");
    assert_eq!((bench.history().done(), bench.solid(2).log.len(), bench.gesture()), (0, 0, None));
}

#[test]
fn the_log_keeps_the_last_24_edits() {
    let mut bench = Bench::new(THREE);
    (1..=30).for_each(|step| bench.set(2, "block.bevel", Value::Number(f64::from(step) / 100.0)).unwrap());
    assert_eq!((bench.solid(2).log.len(), bench.solid(2).log[0].as_str()), (24, "Bevel 0.07 m"));
}

#[test]
fn typing_a_size_keeps_the_centre_and_clamps_the_details() {
    let mut bench = Bench::new(THREE);
    bench.set(2, "block.insets", Value::Numbers(vec![0.8; 6])).unwrap();
    bench.set(2, "block.size.y", Value::Number(1.0)).unwrap();
    assert_eq!((bench.position(2), bench.block(2).insets), ([0.0, 1.0, 0.0], [0.45; 6]));
}

#[test]
fn features_list_what_is_not_zero_and_reopen_the_present_amount() {
    let mut bench = Bench::new(
        r#"{"id": 1, "translation": [3, 0, 0], "block": {"size": [1, 2, 3], "insets": [0, 0.2, 0, 0, 0, 0]}}"#,
    );
    let features = features(&*bench.pick(&[1]));
    assert_eq!(
        features.iter().map(|it| format!("{} {}", it.name, it.amount)).collect::<Vec<_>>(),
        ["Size 1 × 2 × 3 m", "Inset −X 0.2 m"]
    );
    assert_eq!(features[1].reopens, Some((OperationKind::Inset, Some(Side::NegX))));
    bench.begin(|cx| blockyard_editor::open_operation(cx, OperationKind::Inset, Some(Side::NegX))).unwrap();
    assert_eq!(bench.gesture_as().and_then(Operation::state).unwrap().amount, "0.2");
    bench.keys("Escape").act("model.reset");
    assert_eq!((bench.size(1), bench.solid(1).is_plain(), bench.position(1)), ([2.0; 3], true, [3.0, 0.0, 0.0]));
}

#[test]
fn the_draw_tool_takes_a_footprint_and_then_a_height_as_one_entry() {
    let mut bench = Bench::new("");
    bench.keys("B").drag([-2.05, 0.0, -1.0], [2.0, 0.0, 3.1]);
    bench.move_to([2.0, 2.95, 3.1]);
    assert_eq!(bench.history().done(), 0);
    assert!(bench.overlay().iter().any(|mark| matches!(mark, Mark::Label { text, .. } if text == "3 m")));
    bench.click([2.0, 2.95, 3.1]);
    assert_eq!((bench.size(1), bench.position(1)), ([4.0, 3.0, 4.0], [0.0, 1.5, 1.0]));
    assert_eq!((bench.undo_labels(), bench.selected()), (vec!["Draw Block"], vec![1]));
}

#[test]
fn drawing_on_a_wall_builds_out_from_it_and_a_line_becomes_one_step_thick() {
    let mut bench = Bench::new(THREE);
    bench.keys("B").drag([-0.5, 0.5, 1.0], [0.5, 0.5, 1.0]);
    bench.keys("2 Enter");
    assert_eq!((bench.size(4), bench.position(4)), ([1.0, 0.25, 2.0], [0.0, 0.625, 2.0]));
}

#[test]
fn drawing_on_a_turned_block_follows_it() {
    let mut bench = Bench::new(r#"{"id": 1, "rotation": [0, 0.6, 0, 0.8], "block": {"size": [6, 2, 6]}}"#);
    let [from, to] =
        [[-1.0, 1.0, -1.0], [1.0, 1.0, 2.0]].map(|local| bench.entity(1).pose.point(local.into()).to_array());
    bench.keys("B").drag(from, to);
    bench.keys("1 Enter");
    assert_eq!((bench.size(2), bench.entity(2).pose.rotation), ([2.0, 1.0, 3.0], bench.entity(1).pose.rotation));
}

#[test]
fn drawing_works_in_the_top_view_where_upward_travel_is_the_height() {
    let mut bench = Bench::new("");
    bench.keys("7 B").drag([0.0; 3], [2.0, 0.0, 3.0]);
    bench.click([2.0, 0.0, 1.5]);
    assert_eq!(bench.size(1), [2.0, 1.5, 3.0]);
}

#[test]
fn a_grip_extrudes_with_no_mode_and_stops_before_the_block_vanishes() {
    let mut bench = Bench::new(THREE);
    assert_eq!(bench.pick(&[2]).handle_spots().len(), 6);
    bench.drag("Grip +Y", [0.0, 3.0, 0.0]);
    assert_eq!(
        (bench.size(2), bench.position(2), bench.undo_labels()),
        ([2.0, 3.0, 2.0], [0.0, 1.5, 0.0], vec!["Extrude"])
    );
    bench.drag("Grip +Y", "Grip +Y".on(&bench) + DVec2::Y * 300.0);
    assert_eq!(bench.size(2), [2.0, 0.25, 2.0]);
}

#[test]
fn in_face_mode_dragging_the_face_extrudes_it() {
    let mut bench = Bench::new(THREE);
    bench.pick(&[2]).act("select.mode_face").drag(MIDDLE, [-0.5, 0.5, 3.0]);
    assert_eq!((bench.size(2), bench.position(2)), ([2.0, 2.0, 4.0], [0.0, 1.0, 1.0]));
}

#[test]
fn a_click_past_a_bevel_picks_what_is_behind_and_an_unrendered_solid_is_see_through() {
    let mut bench = Bench::new(
        r#"{"id": 1, "block": {"size": [2, 2, 2], "bevel": 0.8}},
           {"id": 2, "translation": [0, 0, -5], "block": {"size": [9, 9, 1]}, "rendered": false}"#,
    );
    bench.look([0.0, 0.0, 50.0], [0.0; 3]);
    bench.click([0.9, 0.9, 0.0]);
    assert_eq!(bench.selected(), [2]);
    assert!(matches!(bench.body(2).role, blockyard_geometry::Role::Solid { rendered: false, .. }));
}

#[test]
fn a_single_selected_solid_shows_its_dimensions() {
    let mut bench = Bench::new(r#"{"id": 1, "block": {"size": [2, 3, 4]}}"#);
    let marks = bench.pick(&[1]).overlay().into_iter();
    let labels = marks.filter_map(|mark| if let Mark::Label { text, .. } = mark { Some(text) } else { None });
    assert_eq!(labels.collect::<Vec<_>>(), ["2 m", "3 m", "4 m"]);
}
