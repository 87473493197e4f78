use blockyard_editor::Mark;
use blockyard_editor::{appearance, drop_selection_at, paste};
use blockyard_level::property::Value;
use blockyard_level::{EntityId, Room, Shape};

use crate::bench::*;

const WALL: &str = r#"{"id": 1, "name": "Wall", "translation": [0, 1.5, 0], "block": {"size": [6, 3, 0.25]}}"#;
/// They share the plane z = 0.
const ROOMS: &str = r#"
    {"id": 1, "translation": [0, 1.75, -3], "room": {"size": [8, 3.5, 6]}},
    {"id": 2, "translation": [0, 1.75, 2], "room": {"size": [8, 3.5, 4]}}"#;
const DOOR_VOLUME: f64 = 1.25 * 2.25 * 0.25;

/// With a door, id 3, in room 1 and through room 2.
fn rooms_with_door() -> Bench {
    let mut bench = Bench::new(ROOMS);
    bench.look([0.0, 12.0, -9.0], [0.0; 3]);
    bench.keys("D").click([1.1, 2.0, -0.25]);
    bench.keys("1");
    bench
}

fn wall_with_door() -> Bench {
    let door =
        r#"{"id": 2, "parent": 1, "translation": [0, -0.5, 0], "block": {"size": [1, 2, 0.25]}, "cutter": true}"#;
    let mut bench = Bench::new(&format!(
        r#"{WALL}, {door}, {{"id": 3, "translation": [0, 1, -4], "block": {{"size": [8, 2, 2]}}}}"#
    ));
    bench.look([3.0, 1.5, 5.0], [0.0, 1.0, 0.0]);
    bench
}

#[test]
fn a_door_goes_through_the_wall_and_the_one_behind_it_and_stands_on_the_floor() {
    let (bench, whole) = (rooms_with_door(), Bench::new(ROOMS));
    assert_eq!(
        (bench.entity(3).parent, bench.selected(), bench.undo_labels()),
        (Some(EntityId(1)), vec![3], vec!["Add Door"])
    );
    assert_eq!(bench.bounds(3), [[0.5, 0.25, -0.25], [1.75, 2.5, 0.25]]);
    assert_eq!([1, 2].map(|id| whole.volume(id) - bench.volume(id)), [DOOR_VOLUME; 2]);
}

#[test]
fn a_window_sits_on_its_sill_above_the_floor_and_stays_clear_of_the_corner() {
    let mut bench = Bench::new(ROOMS);
    bench.keys("W").move_to([3.9, 3.0, 4.0]);
    assert!(bench.overlay().iter().any(|mark| matches!(mark, Mark::Fill { .. })), "it is shown before the click");
    bench.click([3.9, 3.0, 4.0]);
    assert_eq!(bench.bounds(3), [[2.5, 1.25, 3.75], [3.75, 2.5, 4.0]]);
}

#[test]
fn a_door_stands_on_a_floor_that_its_wall_is_sunk_in_and_leaves_a_crate_behind_it_whole() {
    let mut bench = Bench::new(&format!(
        r#"{WALL}, {{"id": 2, "translation": [0, 0.2, 0], "block": {{"size": [9, 0.4, 9]}}}},
        {{"id": 3, "translation": [0, 0.9, -0.625], "block": {{"size": [1, 1, 1]}}}}"#
    ));
    bench.keys("D").click([0.1, 1.3, 0.125]);
    assert_eq!(bench.bounds(4), [[-0.5, 0.4, -0.125], [0.75, 2.65, 0.125]]);
    assert!(bench.body(1).is_cut() && !bench.body(2).is_cut() && !bench.body(3).is_cut());
}

#[test]
fn a_door_fits_a_turned_wall_and_can_be_placed_from_the_top_view() {
    let mut bench = Bench::new(&WALL.replace(r#""block""#, r#""rotation": [0, 0.6, 0, 0.8], "block""#));
    bench.keys("7 D").click([0.0, 3.0, 0.0]);
    assert_eq!((bench.volume(1), bench.position(2)[1]), (4.5 - DOOR_VOLUME, 1.125));
}

#[test]
fn the_door_tool_says_why_it_cannot_act() {
    let mut bench = Bench::new(THREE);
    bench.set(1, "locked", Value::Switch(true)).unwrap();
    bench.set(3, "cuttable", Value::Switch(false)).unwrap();
    for (place, reason) in [
        ([0.0, 0.0, 5.0], "Point at a wall"),
        ([0.0, 2.0, 0.0], "Point at a wall"),
        (LEFT, "Left is locked"),
        (RIGHT, "Can be cut"),
    ] {
        bench.keys("D").click(place);
        assert!(bench.message().text.contains(reason) && bench.level().len() == 3, "{:?}", bench.message());
    }
}

#[test]
fn a_click_goes_through_an_opening_and_its_edges_and_the_faces_it_made_pick_the_cutter() {
    let mut bench = wall_with_door();
    assert_eq!(bench.volume(1), 4.0);
    for (place, id) in [([0.1, 1.3, 0.0], 3), ([-0.5, 1.3, 0.0], 2), ([0.51, 0.6, 0.125], 2), ([1.5, 1.0, 0.125], 1)] {
        bench.pick(&[]).click(place);
        assert_eq!(bench.selected(), [id], "{place:?}");
    }
    bench.pick(&[2]).click([0.1, 1.5, 0.0]);
    assert_eq!(bench.selected(), [3], "also while the cutter is selected");
    bench.look([0.0, 1.5, -9.0], [0.0, 1.0, 0.0]);
    bench.click([0.5, 1.0, 0.0]);
    assert_eq!(bench.selected(), [3], "an edge that is out of sight takes no click");
}

#[test]
fn dragging_a_door_slides_the_opening_live_along_its_wall_as_one_entry() {
    let mut bench = wall_with_door();
    bench.pick(&[2]).press([0.25, 1.5, 0.125]).move_to([1.25, 1.5, 0.125]);
    assert_eq!((bench.position(2), bench.volume(1)), ([1.0, 1.0, 0.0], 4.0));
    assert!(bench.body(1).vertices().contains(&[1.5, 2.0, 0.125].into()));
    bench.release([-9.0, 2.5, 0.125]);
    assert_eq!(
        (bench.position(2), bench.undo_labels()),
        ([-2.5, 1.0, 0.0], vec!["Move"]),
        "it stops at the end of the wall"
    );
    assert_eq!(bench.keys("Delete").volume(1), 4.5);
    assert!(bench.body(1).mesh().is_none(), "the healed wall is a plain box again");
    assert_eq!(bench.keys("Ctrl+Z").volume(1), 4.0);
}

#[test]
fn a_window_also_slides_up_and_down() {
    let mut bench = Bench::new(WALL);
    bench.keys("W").click([0.1, 1.5, 0.125]);
    bench.keys("1").drag([-0.25, 1.25, 0.125], [-0.25, 1.75, 0.125]);
    assert_eq!(bench.bounds(2), [[-0.5, 1.5, -0.125], [0.75, 2.75, 0.125]]);
    bench.drag([-0.25, 1.75, 0.125], [0.75, 0.5, 0.125]);
    assert_eq!(bench.bounds(2), [[0.5, 0.25, -0.125], [1.75, 1.5, 0.125]]);
}

#[test]
fn a_door_stays_in_its_wall_and_on_the_floor_however_its_room_changes() {
    let number =
        |path: &'static str, value: f64| move |bench: &mut Bench| bench.set(1, path, Value::Number(value)).unwrap();
    let extrude = |place: [f64; 3], keys: &'static str| {
        move |bench: &mut Bench| {
            bench.pick(&[]).click(place);
            bench.keys("E").keys(keys).keys("Enter");
        }
    };
    let check = |change: &dyn Fn(&mut Bench), expected: [[f64; 3]; 2]| {
        let mut bench = rooms_with_door();
        let before = bench.file();
        change(&mut bench);
        assert_eq!(bench.bounds(3), expected);
        assert_eq!(bench.keys("Ctrl+Z").file(), before);
    };
    check(&|bench| _ = bench.pick(&[1]).keys("PageUp"), [[0.5, 0.5, -0.25], [1.75, 2.75, 0.25]]);
    check(&extrude([-2.0, 2.0, -0.25], "- 2"), [[0.5, 0.25, -2.25], [1.75, 2.5, -1.75]]);
    check(&extrude([-2.0, 2.0, -6.0], "2"), [[0.5, 0.25, -0.25], [1.75, 2.5, 0.25]]);
    check(&extrude([3.75, 2.0, -2.0], "- 4"), [[-1.5, 0.25, -0.25], [-0.25, 2.5, 0.25]]);
    check(&extrude([0.0, 0.25, -1.0], "1"), [[0.5, -0.75, -0.25], [1.75, 1.5, 0.25]]);
    check(&number("room.size.y", 5.5), [[0.5, -0.75, -0.25], [1.75, 1.5, 0.25]]);
    check(&number("room.size.y", 1.5), [[0.5, 1.25, -0.25], [1.75, 3.5, 0.25]]);
    check(&number("room.size.z", 8.0), [[0.5, 0.25, 0.75], [1.75, 2.5, 1.25]]);
    check(&number("room.wall", 0.5), [[0.5, 0.5, -0.5], [1.75, 2.75, 0.25]]);
    check(&|bench| bench.set(1, "room.floor", Value::Switch(false)).unwrap(), [[0.5, 0.0, -0.25], [1.75, 2.25, 0.25]]);

    let mut bench = rooms_with_door();
    number("room.size.x", 3.0)(&mut bench);
    assert_eq!(bench.solid(1).shape, Shape::Room(Room::USUAL));
}

#[test]
fn a_door_deepens_with_its_block_wall_while_other_children_stay() {
    let mut bench = wall_with_door();
    drop_selection_at(bench.pick(&[3]), blockyard_editor::RowDrop::Inside(Some(EntityId(1)))).unwrap();
    bench.click([2.0, 1.0, 0.125]);
    bench.keys("E 1 Enter");
    assert_eq!((bench.size(2), bench.volume(1), bench.position(3)), ([1.0, 2.0, 1.25], 20.0, [0.0, 1.0, -4.0]));
}

#[test]
fn any_solid_can_cut_locked_solids_too_and_hiding_it_changes_nothing() {
    let mut bench =
        Bench::new(&format!(r#"{THREE}, {{"id": 4, "translation": [0, 2, 0], "ramp": {{"size": [20, 1, 2]}}}}"#));
    bench.set(1, "locked", Value::Switch(true)).unwrap();
    bench.set(3, "cuttable", Value::Switch(false)).unwrap();
    bench.pick(&[4]).keys("Shift+C H");
    assert_eq!([1, 2, 3].map(|id| bench.volume(id)), [6.5, 6.5, 8.0]);
    bench.pick(&[4]).keys("Shift+C");
    assert_eq!([1, 2, 3].map(|id| bench.volume(id)), [8.0; 3]);
}

#[test]
fn a_door_goes_through_the_rim_of_an_inset_wall_too() {
    let mut bench = Bench::new(&WALL.replace("0.25]", r#"0.25], "insets": [0, 0, 0, 0, 0.1, 0.1]"#));
    bench.keys("D").click([0.1, 1.5, 0.075]);
    assert_eq!(bench.bounds(2), [[-0.5, 0.0, -0.125], [0.75, 2.25, 0.125]]);
}

#[test]
fn a_door_stays_on_the_floor_when_its_block_wall_is_sunk_into_that() {
    let mut bench = wall_with_door();
    bench.set(1, "size.y", Value::Number(4.0)).unwrap();
    assert_eq!(bench.position(2), [0.0, 1.0, 0.0]);
}

#[test]
fn two_windows_slide_together_in_their_wall_down_to_the_floor_and_up_again() {
    let mut bench = Bench::new(WALL);
    [-1.4, 1.1].into_iter().for_each(|x| bench.keys("W").click([x, 1.5, 0.125]));
    bench.keys("1").pick(&[2, 3]).drag([1.0, 1.5, 0.125], [5.0, 0.25, 0.125]);
    assert_eq!([2, 3].map(|id| bench.position(id)), [[-0.125, 0.625, 0.0], [2.375, 0.625, 0.0]]);
    bench.drag([2.25, 0.5, 0.125], [2.25, 1.5, 0.125]);
    assert_eq!(bench.position(2), [-0.125, 1.625, 0.0]);
}

#[test]
fn a_wall_that_is_duplicated_while_isolating_stays_in_view_with_its_door() {
    let mut bench = wall_with_door();
    bench.pick(&[1]).keys("/ Ctrl+D");
    assert_eq!([3, 4, 5].map(|id| appearance(&bench, EntityId(id)).is_some()), [false, true, true]);
}

#[test]
fn a_door_goes_on_through_a_room_that_is_drawn_against_it_or_whose_wall_thickens() {
    let mut bench = Bench::new(r#"{"id": 1, "translation": [0, 1.75, -3], "room": {"size": [8, 3.5, 6]}}"#);
    bench.keys("D").click([1.1, 2.0, 0.0]);
    bench.keys("R").drag([4.0, 0.0, 4.0], [-4.0, 0.0, 0.05]);
    assert_eq!(bench.keys("Enter").bounds(2), [[0.5, 0.25, -0.25], [1.75, 2.5, 0.25]]);
    bench.set(3, "room.wall", Value::Number(0.4)).unwrap();
    assert_eq!(bench.bounds(2)[1][2], 0.4);
}

#[test]
fn a_door_is_dragged_by_its_middle_nudged_only_along_its_wall_and_pasted_into_another() {
    let mut bench = rooms_with_door();
    bench.drag([1.125, 1.375, -0.25], [0.125, 1.375, -0.25]);
    assert_eq!(bench.keys("Left").bounds(3), [[-0.25, 0.25, -0.25], [1.0, 2.5, 0.25]]);
    assert!(bench.refusal("nudge.forward").contains("out of its wall"));
    let copied = bench.act("edit.copy").copied();
    paste(bench.move_to([3.75, 2.0, -2.9]), &copied).unwrap();
    assert_eq!((bench.entity(4).parent, bench.bounds(4)), (Some(EntityId(1)), [[3.75, 0.25, -3.5], [4.0, 2.5, -2.25]]));
    bench.keys("Escape 7").click([4.0, 3.5, -3.0]);
    assert_eq!(bench.selected(), [4], "in the top view it is picked through the wall above it");
}
