use blockyard_editor::{Button, Key, Mark, Modifiers};
use blockyard_level::EntityId;
use blockyard_level::property::Value;
use glam::DVec2;

use crate::bench::*;

const CENTRE: [f64; 3] = [0.0, 1.0, 0.0];

/// A turned parent at the origin, its child, and an unrelated block.
const FAMILY: &str = r#"
    {"id": 1, "translation": [0, 1, 0], "rotation": [0, 0.6, 0, 0.8], "block": {"size": [2, 2, 2]}},
    {"id": 2, "parent": 1, "translation": [0, 2, 0], "block": {"size": [1, 1, 1]}},
    {"id": 3, "translation": [4, 1, 0], "block": {"size": [2, 2, 2]}}"#;

fn yaw(bench: &Bench, id: u64) -> f64 {
    bench.level().world_pose(EntityId(id)).degrees().y
}

#[test]
fn dragging_a_selected_object_moves_it_along_the_ground_in_grid_steps() {
    for modifiers in [Modifiers::NONE, Modifiers::CTRL] {
        let mut bench = Bench::new(THREE);
        bench.pick(&[2]).hold(modifiers).drag(MIDDLE, [0.6, 0.5, 3.95]);
        assert_eq!((bench.position(2), bench.undo_labels()), ([1.0, 1.0, 3.0], vec!["Move"]));
    }
}

#[test]
fn the_grid_halves_doubles_and_is_suspended_by_shift_or_snap() {
    let moved = |prepare: fn(&mut Bench), during: Modifiers| {
        let mut bench = Bench::new(THREE);
        prepare(bench.pick(&[2]));
        bench.press(MIDDLE).move_to([0.14, 0.5, 1.0]).hold(during).release([0.14, 0.5, 1.0]);
        bench.position(2)[0]
    };
    assert_eq!(moved(|_| (), Modifiers::NONE), 0.75);
    assert_eq!(moved(|bench| _ = bench.keys("["), Modifiers::NONE), 0.625);
    assert_eq!(moved(|bench| _ = bench.keys("] ]"), Modifiers::NONE), 1.0);
    assert_eq!(moved(|_| (), Modifiers::SHIFT), 0.64);
    assert_eq!(moved(|bench| _ = bench.act("grid.snap"), Modifiers::NONE), 0.64);
}

#[test]
fn an_axis_key_constrains_a_drag_and_digits_type_the_distance() {
    let mut bench = Bench::new(THREE);
    bench.pick(&[2]).press(MIDDLE).move_to([-0.5, 3.5, 1.0]).keys("Y");
    assert_eq!(bench.position(2), [0.0, 4.0, 0.0]);
    bench.keys("X - 1 . 3 3 Backspace");
    assert!(bench.overlay().iter().any(|mark| matches!(mark, Mark::Label { text, .. } if text == "X -1.3 m")));
    bench.keys("Enter").release(SKY);
    assert_eq!((bench.position(2), bench.tool(), bench.history().done()), ([-1.3, 1.0, 0.0], "select", 1));
}

#[test]
fn a_parent_its_child_and_another_block_each_move_once() {
    let mut bench = Bench::new(FAMILY);
    bench.pick(&[2, 1, 3]).drag(RIGHT, [5.5, 0.5, 1.0]);
    assert_eq!([1, 2, 3].map(|id| bench.position(id)), [[2.0, 1.0, 0.0], [2.0, 3.0, 0.0], [6.0, 1.0, 0.0]]);
    bench.keys("Up PageUp Left");
    assert_eq!([1, 2, 3].map(|id| bench.position(id)), [[1.75, 1.25, -0.25], [1.75, 3.25, -0.25], [5.75, 1.25, -0.25]]);
    assert_eq!(bench.undo_labels(), ["Move", "Nudge", "Nudge", "Nudge"]);
}

#[test]
fn nudging_follows_the_view() {
    let mut bench = Bench::new(THREE);
    bench.look([14.0, 5.0, 2.0], [0.0; 3]);
    assert_eq!(bench.pick(&[2]).keys("Right Up Up").position(2), [-0.5, 1.0, -0.25]);
}

#[test]
fn a_child_of_a_turned_parent_follows_the_world_axis_or_in_local_its_own() {
    let mut bench = Bench::new(FAMILY);
    let to = bench.pick(&[2]).keys("2").beyond("Move X", [0.0, 3.0, 0.0], [2.0, 0.0, 0.0]);
    bench.drag("Move X", to);
    assert_eq!(bench.position(2), [2.0, 3.0, 0.0]);
    bench.act("view.local_axes").press("Move X").move_to(SKY).keys("1 Enter");
    assert_eq!(bench.position(2), [2.28, 3.0, -0.96]);
}

#[test]
fn the_gizmo_keeps_its_size_on_the_screen() {
    let mut bench = Bench::new(THREE);
    let lengths = [10.0, 500.0].map(|distance| {
        bench.pick(&[2]).keys("2").look([0.0, 1.0, distance], CENTRE);
        "Move X".on(&bench).distance(CENTRE.on(&bench))
    });
    assert!((lengths[0] - lengths[1]).abs() < 1e-6 && lengths[0] > 50.0);
}

#[test]
fn several_objects_turn_about_their_centre_in_steps_of_15_degrees() {
    let mut bench = Bench::new(THREE);
    bench.pick(&[2, 3]).keys("3 7");
    let (pivot, grabbed) = ([2.0, 1.0, 0.0].on(&bench), "Rotate Y".on(&bench));
    bench.drag(grabbed, pivot + DVec2::from_angle(-94f64.to_radians()).rotate(grabbed - pivot));
    assert_eq!((bench.position(2), bench.position(3), yaw(&bench, 3)), ([2.0, 1.0, 2.0], [2.0, 1.0, -2.0], 90.0));
}

#[test]
fn ctrl_with_a_right_drag_turns_about_the_vertical() {
    let mut bench = Bench::new(THREE);
    let (camera, to) = (*bench.view(), SKY + DVec2::new(88.0, 40.0));
    bench.pick(&[2]).hold(Modifiers::CTRL).press_with(Button::Right, SKY).move_to(to).release(to);
    assert_eq!((yaw(&bench, 2), bench.position(2), *bench.view()), (45.0, CENTRE, camera));
}

#[test]
fn alt_on_the_gizmo_drags_a_copy_and_repeat_does_it_again() {
    let mut bench = Bench::new(THREE);
    let to = bench.pick(&[2]).keys("2").beyond("Move Z", CENTRE, [0.0, 0.0, 3.0]);
    bench.hold(Modifiers::ALT).press("Move Z").move_to(SKY).move_to(to).release(to);
    assert_eq!((bench.selected(), bench.position(2), bench.position(4)), (vec![4], CENTRE, [0.0, 1.0, 3.0]));
    bench.keys("Shift+R Shift+R");
    assert_eq!((bench.selected(), bench.position(6), bench.history().done()), (vec![6], [0.0, 1.0, 9.0], 3));
}

#[test]
fn a_shift_press_on_any_handle_moves_nothing_and_keeps_the_selection() {
    for (tool, handle) in
        [("1", "Grip +X"), ("2", "Move Y"), ("2", "Move XZ"), ("3", "Rotate Y"), ("E", "Amount arrow")]
    {
        let mut bench = Bench::new(THREE);
        let before = bench.file();
        bench.click(MIDDLE);
        let selection = bench.keys(tool).selection().clone();
        bench.hold(Modifiers::SHIFT).drag(handle, RIGHT);
        bench.hold(Modifiers::SHIFT).click(handle);
        assert_eq!((bench.file(), bench.selection()), (before, &selection), "{handle}");
    }
}

#[test]
fn v_snaps_the_grabbed_corner_to_another_solids_corner() {
    let mut bench = Bench::new(THREE);
    bench.set(3, "translation", Value::Numbers(vec![4.13, 1.07, 0.0])).unwrap();
    let near_corner = [3.13, 2.07, 1.0].on(&bench) + 6.0;
    bench.pick(&[2]).press(MIDDLE).move_to(near_corner).key_down(Key::Char('V')).release(near_corner);
    assert_eq!(bench.position(2), [4.13, 3.07, 0.0]);
}

#[test]
fn dragging_works_in_the_front_view_along_the_screen() {
    let mut bench = Bench::new(THREE);
    bench.pick(&[2]).keys("8").drag(MIDDLE, [0.5, 2.5, 1.0]);
    assert_eq!(bench.position(2), [1.0, 3.0, 0.0]);
}

#[test]
fn a_typed_distance_past_the_edge_of_the_world_is_refused() {
    let mut bench = Bench::new(THREE);
    bench.pick(&[2]).press(MIDDLE).move_to(RIGHT).keys("X 9 9 9 9 9 9 9 Enter");
    assert_eq!((bench.position(2), bench.history().done(), bench.message().is_refusal), (CENTRE, 0, true));
}

#[test]
fn a_plane_of_the_gizmo_moves_along_both_of_its_axes() {
    let mut bench = Bench::new(THREE);
    let handle = "Move XZ".on(bench.pick(&[2]).keys("2"));
    let grabbed = bench.view().ray(handle).plane_point(CENTRE.into(), glam::DVec3::Y).unwrap();
    bench.drag(handle, (grabbed + glam::DVec3::new(1.05, 0.0, 2.0)).to_array());
    assert_eq!(bench.position(2), [1.0, 1.0, 2.0]);
}

#[test]
fn a_turn_shows_its_angle_and_shift_suspends_its_steps() {
    let shows = |bench: &Bench, angle: &str| {
        bench.overlay().iter().any(|mark| matches!(mark, Mark::Label { text, .. } if text == angle))
    };
    let mut bench = Bench::new(THREE);
    bench.pick(&[2]).hold(Modifiers::CTRL).press_with(Button::Right, SKY).move_to(SKY + DVec2::X * 88.0);
    assert!(shows(&bench, "45°"));
    assert!(shows(bench.hold(Modifiers::SHIFT), "44°") && (yaw(&bench, 2) - 44.0).abs() < 1e-4);
}

#[test]
fn the_centre_that_several_objects_turn_about_is_on_the_grid() {
    let mut bench = Bench::new(THREE);
    bench.set(3, "translation.x", Value::Number(4.2)).unwrap();
    let half_a_turn = SKY + DVec2::X * 360.0;
    bench.pick(&[2, 3]).hold(Modifiers::CTRL).press_with(Button::Right, SKY).move_to(half_a_turn).release(half_a_turn);
    assert_eq!([2, 3].map(|id| bench.position(id)), [[4.0, 1.0, 0.0], [-0.2, 1.0, 0.0]]);
}
