//! Plans and sweeps: drawing them, their points, and what sits in them and on them.

use blockyard_level::property::Value;
use blockyard_level::{EntityId, Shape};
use glam::DVec3;

use crate::bench::*;

const ELL: &str =
    r#"{"id": 1, "plan": {"outline": [[0, 0], [6, 0], [6, 3], [3, 3], [3, 6], [0, 6]], "height": 3, "wall": 0.25}}"#;
const WALL: &str = r#"{"id": 1, "sweep": {"path": [[0, 0, 0], [4, 0, 0], [4, 0, 3]], "width": 0.25, "height": 3}}"#;
const DOOR_VOLUME: f64 = 1.25 * 2.25 * 0.25;

#[track_caller]
fn assert_near(one: f64, other: f64) {
    assert!((one - other).abs() < 1e-4, "{one} is not {other}");
}

/// It looks down on the first few metres from the side of -Z.
fn bench(entities: &str) -> Bench {
    let mut bench = Bench::new(entities);
    bench.look([3.0, 12.0, -9.0], [3.0, 0.0, 2.0]);
    bench
}

fn points(bench: &Bench, id: u64) -> Vec<[f64; 3]> {
    let own = match &bench.solid(id).shape {
        Shape::Plan(plan) => plan.outline.iter().map(|at| DVec3::new(at.x, 0.0, at.y)).collect(),
        Shape::Sweep(sweep) => sweep.path.to_vec(),
        other => panic!("{other:?}"),
    };
    own.into_iter()
        .map(|at| blockyard_level::round_lengths(bench.level().world_pose(EntityId(id)).point(at)).into())
        .collect()
}

/// How much all cutters take out of a solid.
fn opened(bench: &Bench, id: u64) -> f64 {
    blockyard_geometry::solid_mesh(bench.solid(id)).volume() - bench.volume(id)
}

fn click_all(bench: &mut Bench, corners: &[[f64; 2]]) {
    corners.iter().for_each(|&[x, z]| bench.click([x + 0.03, 0.0, z - 0.04]));
}

#[test]
fn clicks_and_a_typed_height_make_a_plan_in_one_entry() {
    let mut bench = bench("");
    bench.keys("O");
    click_all(&mut bench, &[[0.0, 0.0], [6.0, 0.0], [6.0, 3.0], [5.0, 5.0]]);
    bench.keys("Backspace");
    click_all(&mut bench, &[[3.0, 3.0], [3.0, 6.0], [0.0, 6.0], [0.0, 0.0]]);
    bench.type_text("3").keys("Enter");
    let id = bench.selected()[0];
    assert_eq!((bench.undo_labels(), bench.bounds(id)), (vec!["Draw Plan"], [[0.0; 3], [6.0, 3.0, 6.0]]));
    assert_near(bench.volume(id), 27.875);
}

#[test]
fn an_outline_cannot_cross_itself_or_close_on_two_corners() {
    let mut bench = bench("");
    bench.keys("O");
    click_all(&mut bench, &[[0.0, 0.0], [6.0, 0.0]]);
    bench.keys("Enter");
    assert!(bench.message().text.contains("three corners"));
    click_all(&mut bench, &[[0.0, 4.0], [6.0, 4.0], [0.0, 0.0]]);
    assert!(bench.message().text.contains("cross itself"));
    bench.keys("Escape");
    assert_eq!((bench.order(), bench.undo_labels()), (vec![], vec![]));
}

#[test]
fn a_diagonal_wall_ends_on_the_grid_and_a_length_can_be_typed() {
    let mut bench = bench("");
    bench.keys("N");
    click_all(&mut bench, &[[0.0, 0.0], [4.0, 4.0]]);
    bench.move_to([7.0, 0.0, 4.1]).type_text("1.7").keys("Enter").keys("Enter");
    let id = bench.selected()[0];
    assert_eq!(points(&bench, id), [[0.0; 3], [4.0, 0.0, 4.0], [5.7, 0.0, 4.0]]);
    assert_eq!(bench.undo_labels(), ["Draw Wall"]);
}

#[test]
fn a_file_that_cannot_be_built_is_refused_by_name() {
    let many = Vec::from_iter((0..4097).map(|x| [x, 0, 0]));
    let scribble = Vec::from_iter((0..4096).map(|x| [f64::from(x) / 100.0, 0.0, f64::from(x % 2 * 5)]));
    let comb = Vec::from_iter((0..80).map(|x| [x, x % 2]).chain([[79, 9], [0, 9]]));
    for (shape, cause) in [
        (r#""plan": {"outline": [[0, 0], [4, 4], [4, 0], [0, 4]], "height": 3}"#.to_owned(), "crosses itself"),
        (r#""plan": {"outline": [[0, 0], [4, 4]], "height": 3}"#.into(), "3 to 4,096 points"),
        (r#""plan": {"outline": [[0, 0], [1, 0], [0, 1]], "height": 3, "wall": 0.5}"#.into(), "too thick"),
        (r#""plan": {"outline": [[0, 0], [1e300, 0], [0, 1]], "height": 3, "wall": 0.1}"#.into(), "50 km"),
        (r#""sweep": {"path": []}"#.into(), "2 to 4,096 points"),
        (format!(r#""sweep": {{"path": {many:?}}}"#), "2 to 4,096 points"),
        (r#""sweep": {"path": [[0, 0, 0], [0, 2, 0]]}"#.into(), "one place"),
        (r#""sweep": {"path": [[0, 0, 0], [2, 0, 0]], "bends": [1, 1]}"#.into(), "sweep.bends"),
        (r#""spiral": {"radius": 1, "inner": 2, "height": 3, "turn": 90, "steps": 4}"#.into(), "spiral."),
        (r#""spiral": {"radius": 1, "height": 3, "turn": 90, "steps": 0}"#.into(), "spiral.steps"),
        (r#""roof": {"outline": [[0, 0], [4, 0], [0, 4]], "pitch": 90}"#.into(), "roof.pitch"),
        (r#""roof": {"outline": []}"#.into(), "roof.outline"),
        (r#""sweep": {"path": [[0, 0, 0], [4, 0, 0], [0, 0, 0]], "radius": 1}"#.into(), "folds back"),
        (format!(r#""sweep": {{"path": {scribble:?}}}"#), "2,000 times"),
        (format!(r#""roof": {{"outline": {comb:?}}}"#), "point inward"),
    ] {
        let text = format!(r#"{{"format": "blockyard", "version": 2, "entities": [{{"id": 1, {shape}}}]}}"#);
        let error = blockyard_formats::read_level(text.as_bytes()).err().map(|it| it.to_string()).unwrap_or_default();
        assert!(error.contains(cause), "{shape:.80}: {error}");
    }
}

#[test]
fn points_and_sides_are_dragged_added_and_deleted() {
    let mut bench = bench(ELL);
    let before = bench.file();
    bench.pick(&[1]).drag("Point 2", [7.0, 3.0, 0.0]);
    assert_eq!(points(&bench, 1)[1], [7.0, 0.0, 0.0]);
    bench.drag("Side 1", [3.5, 3.0, -3.0]);
    assert_eq!(points(&bench, 1)[..2], [[0.0, 0.0, -3.0], [8.0, 0.0, -3.0]]);
    bench.click("Side 6");
    assert_eq!(points(&bench, 1)[6], [0.0, 0.0, 1.5]);
    bench.keys("Delete");
    assert_eq!(
        (points(&bench, 1).len(), bench.undo_labels()),
        (6, vec!["Move Points", "Move Side", "Add Point", "Delete Points"])
    );
    bench.keys("Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+Z");
    assert_eq!(bench.file(), before);
}

#[test]
fn a_door_stays_in_its_wall_while_corners_move_come_and_go() {
    let mut bench = bench(ELL);
    bench.keys("D").click([1.5, 1.0, 0.0]);
    bench.keys("1").pick(&[1]);
    assert_near(opened(&bench, 1), DOOR_VOLUME);
    bench.drag("Point 2", [7.0, 3.0, -2.0]);
    assert_near(opened(&bench, 1), DOOR_VOLUME);
    bench.click("Side 1");
    bench.drag("Point 2", [3.5, 3.0, -3.0]);
    assert_near(opened(&bench, 1), DOOR_VOLUME);
    bench.keys("Delete");
    assert_near(opened(&bench, 1), DOOR_VOLUME);
    bench.enter("plan.wall", 0.5).unwrap();
    assert_near(opened(&bench, 1), 1.25 * 2.25 * 0.5);
    assert_eq!(bench.undo_labels()[..5], ["Add Door", "Move Points", "Add Point", "Move Points", "Delete Points"]);
}

#[test]
fn a_door_goes_through_a_slanted_wall_and_a_curved_one_and_slides() {
    let mut slanted = bench(r#"{"id": 1, "sweep": {"path": [[0, 0, 0], [6, 0, 6]]}}"#);
    slanted.keys("D").click([3.09, 1.0, 2.91]);
    let before = slanted.position(2);
    slanted.keys("1").pick(&[2]).drag([3.0, 1.2, 3.0], [4.5, 1.2, 4.5]);
    let [x, y, z] = slanted.position(2);
    assert!(x > before[0] + 1.0 && (x - z).abs() < 1e-4 && y == before[1], "{:?}", [x, y, z]);
    assert_near(opened(&slanted, 1), DOOR_VOLUME);

    let mut curved = bench(r#"{"id": 1, "sweep": {"path": [[0, 0, 2], [6, 0, 2]], "bends": [-2]}}"#);
    curved.keys("D").click([3.0, 1.0, -0.125]);
    assert!((opened(&curved, 1) / DOOR_VOLUME - 1.0).abs() < 0.03, "{}", opened(&curved, 1));
}

#[test]
fn a_room_becomes_a_plan_of_the_same_form_and_keeps_its_door() {
    let mut bench = bench(r#"{"id": 1, "translation": [3, 1.75, 3], "room": {"size": [6, 3.5, 6]}}"#);
    bench.keys("D").click([1.5, 1.0, 0.0]);
    let before = (bench.volume(1), bench.bounds(1), bench.bounds(2));
    bench.keys("1").pick(&[1]).act("model.add_corner");
    assert_eq!((points(&bench, 1).len(), bench.bounds(1), bench.bounds(2)), (5, before.1, before.2));
    assert_near(bench.volume(1), before.0);
}

#[test]
fn joined_rooms_are_open_only_while_they_meet() {
    let room = |id, x| format!(r#"{{"id": {id}, "translation": [{x}, 1.75, 0], "room": {{"size": [4, 3.5, 4]}}}}"#);
    let mut bench = bench(&format!("{}, {}", room(1, 0), room(2, 4)));
    bench.pick(&[1, 2]).keys("Ctrl+J");
    for id in [1, 2] {
        assert_near(opened(&bench, id), 3.5 * 3.0 * 0.25);
    }
    bench.pick(&[2]).enter("translation.z", 2.0).unwrap();
    assert_near(opened(&bench, 1), 1.5 * 3.0 * 0.25);
    bench.enter("translation.x", 6.0).unwrap();
    assert_eq!([1, 2].map(|id| opened(&bench, id).abs() < 1e-6), [true; 2]);
    bench.keys("Ctrl+Z");
    assert_near(opened(&bench, 1), 1.5 * 3.0 * 0.25);
    assert_near(Bench::new(&entities_of(&bench.file())).volume(1), bench.volume(1));
}

fn entities_of(file: &str) -> String {
    file[file.find("\"entities\": [").unwrap() + 13..file.rfind(']').unwrap()].to_owned()
}

#[test]
fn a_roof_follows_the_outline_and_the_height() {
    let mut bench = bench(ELL);
    bench.pick(&[1]).act("model.roof");
    let plan_of = |bench: &Bench| (bench.bounds(2)[0], [bench.bounds(2)[1][0], bench.bounds(2)[1][2]]);
    assert_eq!(plan_of(&bench), ([-0.5, 3.0, -0.5], [6.5, 6.5]));
    bench.pick(&[1]).drag("Side 2", [8.0, 3.0, 1.5]);
    bench.enter("plan.height", 4.0).unwrap();
    assert_eq!(plan_of(&bench), ([-0.5, 4.0, -0.5], [8.5, 6.5]));
    assert!(bench.refusal("model.roof").contains("has a roof already"));
}

#[test]
fn railings_follow_a_floor_that_climbs() {
    let mut bench = bench(r#"{"id": 1, "sweep": {"path": [[0, 0, 0], [4, 0, 0], [4, 0, 4]], "profile": "floor"}}"#);
    bench.pick(&[1]).act("model.railing");
    bench.enter("sweep.rise", 2.0).unwrap();
    assert_eq!(points(&bench, 1), [[0.0; 3], [4.0, 1.0, 0.0], [4.0, 2.0, 4.0]]);
    assert_eq!(points(&bench, 2), [[0.0, 0.25, -0.95], [4.95, 1.25, -0.95], [4.95, 2.25, 4.0]]);
    assert_eq!(points(&bench, 3), [[0.0, 0.25, 0.95], [3.05, 1.25, 0.95], [3.05, 2.25, 4.0]]);
}

#[test]
fn they_mirror_resize_and_cut() {
    for entities in [ELL, WALL] {
        let mut bench = bench(entities);
        let (volume, bounds, before) = (bench.volume(1), bench.bounds(1), points(&bench, 1));
        bench.pick(&[1]).act("edit.mirror_x");
        assert_near(bench.volume(2), volume);
        for (old, new) in before.into_iter().zip(points(&bench, 2)) {
            assert_near(old[0] + new[0], 2.0 * bounds[1][0]);
        }
        bench.enter("size.z", 9.0).unwrap();
        assert_near(bench.size(2)[2], 9.0);
    }
    let mut bench = bench(&format!(r#"{WALL}, {{"id": 2, "block": {{"size": [20, 2, 20]}}}}"#));
    bench.set(1, "cutter", Value::Switch(true)).unwrap();
    assert_near(opened(&bench, 2), 1.75);
}

#[test]
fn stretch_moves_the_points_in_its_box() {
    let mut bench = bench(ELL);
    bench.keys("7").act("tool.stretch").drag([4.5, 0.0, -1.0], [8.0, 0.0, 4.5]);
    bench.drag([7.0, 0.0, 1.0], [9.0, 0.0, 1.0]);
    assert_eq!(Vec::from_iter(points(&bench, 1).iter().map(|at| at[0])), [0.0, 8.0, 8.0, 3.0, 3.0, 0.0]);
}

#[test]
fn a_point_that_is_added_in_a_doorway_leaves_the_door_alone() {
    let mut bench = bench(ELL);
    bench.keys("D").click([3.0, 1.0, 0.0]);
    let before = bench.bounds(2);
    bench.keys("1").pick(&[1]).click("Side 1");
    assert_eq!((points(&bench, 1).len(), bench.bounds(2)), (7, before));
}

#[test]
fn a_loop_is_rounded_all_round_and_stays_closed() {
    let mut bench = bench(r#"{"id": 1, "sweep": {"path": [[0, 0, 0], [6, 0, 0], [6, 0, 6], [0, 0, 6], [0, 0, 0]]}}"#);
    bench.pick(&[1]).enter("sweep.radius", 3.0).unwrap();
    assert!((bench.volume(1) - 0.75 * 6.0 * std::f64::consts::PI).abs() < 0.05, "{}", bench.volume(1));
    bench.drag("Point 1", [-1.0, 3.0, 0.0]);
    assert_eq!([0, 4].map(|end| points(&bench, 1)[end]), [[-1.0, 0.0, 0.0]; 2]);
}

#[test]
fn resizing_an_arc_bends_it_and_keeps_its_width() {
    let mut bench = bench(r#"{"id": 1, "sweep": {"path": [[0, 0, 0], [8, 0, 0]], "bends": [1]}}"#);
    let depth = bench.size(1)[2];
    bench.pick(&[1]).enter("size.z", depth + 1.0).unwrap();
    assert!(
        matches!(&bench.solid(1).shape, Shape::Sweep(it) if (it.width, it.bend(0)) == (0.25, 2.0)),
        "{:?}",
        bench.solid(1)
    );
}

#[test]
fn a_railing_keeps_to_its_own_edge() {
    let mut bench = bench(
        r#"{"id": 1, "plan": {"outline": [[0, 0], [6, 0], [6, 6], [0, 6]], "height": 1}},
        {"id": 2, "parent": 1, "sweep": {"path": [[5.95, 1, 5.95], [0.05, 1, 5.95]], "profile": "railing", "follows": true}}"#,
    );
    bench.pick(&[1]).drag("Point 2", [6.0, 1.0, -1.0]);
    assert_eq!(points(&bench, 2), [[5.95, 1.0, 5.95], [0.05, 1.0, 5.95]]);
}

#[test]
fn a_low_neighbour_does_not_lower_the_opening_to_a_tall_one() {
    let room = |id, x, height: f64| {
        format!(
            r#"{{"id": {id}, "translation": [{x}, {}, 0], "room": {{"size": [4, {height}, 4]}}, "joined": true}}"#,
            height / 2.0
        )
    };
    let bench = bench(&[room(1, 0, 6.5), room(2, 4, 6.5), room(3, -4, 2.5)].join(","));
    assert_near(opened(&bench, 1), 3.5 * (6.0 + 2.0) * 0.25);
}

#[test]
fn stairs_that_become_a_spiral_leave_their_children_in_place() {
    let mut bench =
        bench(r#"{"id": 1, "stairs": {"size": [4, 3, 4]}}, {"id": 2, "parent": 1, "block": {"size": [1, 1, 1]}}"#);
    let before = [1, 2].map(|id| bench.bounds(id));
    bench.set(1, "shape", Value::Text("spiral".into())).unwrap();
    assert_eq!([1, 2].map(|id| bench.bounds(id)), before);
}

#[test]
fn a_wall_that_holds_a_door_cannot_be_deleted_from_under_it() {
    let mut bench = bench(WALL);
    bench.keys("D").click([1.0, 1.0, -0.125]);
    bench.keys("1").pick(&[1]).click("Point 1");
    assert!(bench.keys("Delete").message().text.contains("would lose its wall"));
}

#[test]
fn stairs_that_are_drawn_level_rise() {
    let mut bench = bench("");
    bench.act("tool.path_stairs");
    click_all(&mut bench, &[[0.0, 0.0], [4.0, 0.0]]);
    let id = bench.keys("Enter").selected()[0];
    assert_eq!(points(&bench, id), [[0.0; 3], [4.0, 2.0, 0.0]]);
}

#[test]
fn a_catwalk_is_kept_level_over_open_ground_and_walked_at_the_height_that_it_left() {
    let mut bench = bench(r#"{"id": 1, "translation": [-6, 1.5, 0], "block": {"size": [4, 3, 4]}}"#);
    bench.keys("Shift+N").click([-4.5, 3.0, 0.0]);
    assert_eq!(bench.hint("L"), Some("keep level"));
    bench.keys("L").click([3.0, 3.0, 0.0]);
    bench.keys("Enter");
    assert_eq!((bench.bounds(2), bench.entity(2).label()), ([[-4.5, 2.75, -1.0], [3.0, 3.0, 1.0]], "Floor 2".into()));
}

#[test]
fn a_catwalk_is_flush_with_its_ramp_whichever_edge_of_the_end_was_clicked() {
    for height in [3.0, 3.25] {
        let mut bench = Bench::new(r#"{"id": 1, "sweep": {"path": [[-9, 0, 0], [0, 3, 0]], "profile": "floor"}}"#);
        bench.look([9.0, 6.0, 4.0], [0.0, 3.0, 0.0]);
        bench.keys("Shift+N").click([0.0, height, 0.0]);
        bench.keys("L").click([3.0, 3.25, 0.0]);
        assert_eq!(bench.keys("Enter").bounds(2).map(|corner| corner[1]), [3.0, 3.25]);
    }
}

#[test]
fn a_block_that_is_begun_at_the_foot_of_a_wall_stands_on_the_floor() {
    let mut bench = Bench::new(HOUSE);
    bench.look([1.0, 9.0, 2.0], [0.0; 3]);
    bench.keys("B").drag([-3.75, 0.3, -1.0], [0.0, 0.25, 1.0]);
    bench.keys("2 Enter");
    assert_eq!(bench.bounds(5), [[-3.75, 0.25, -1.0], [0.0, 2.25, 1.0]]);
}

#[test]
fn the_outliner_does_not_unfold_a_new_array() {
    let (mut bench, mut outline) = (Bench::new(THREE), blockyard_editor::Outline::default());
    outline.refresh(bench.pick(&[1]), "");
    outline.refresh(bench.keys("Shift+A 9").move_to([-4.0, 0.0, 3.0]), "");
    outline.refresh(bench.keys("Enter"), "");
    assert_eq!((bench.undo_labels(), outline.row_count()), (vec!["Array"], 3));
}

#[test]
fn alt_and_a_drag_bend_a_segment_of_a_sweep_and_leave_its_points() {
    let mut bench = bench(WALL);
    let before = points(&bench, 1);
    bench.pick(&[1]).hold(blockyard_editor::Modifiers::ALT).drag("Side 1", [2.0, 3.0, -1.0]);
    assert!(bench.file().contains(r#""bends": [-1, 0]"#), "{}", bench.file());
    assert_eq!((points(&bench, 1), bench.undo_labels()), (before, vec!["Bend"]));
    assert!((bench.bounds(1)[0][2] + 1.125).abs() < 0.02, "{:?}", bench.bounds(1));
}
