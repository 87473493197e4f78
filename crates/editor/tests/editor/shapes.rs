use blockyard_editor::{offered_tools, paste};
use blockyard_formats::{read_level, read_link, write_level, write_link};
use blockyard_geometry::Ray;
use blockyard_level::property::Value;
use blockyard_level::{EntityId, Room, Shape, ShapeKind, Side, Stairs};
use glam::DVec3;

use crate::bench::*;

const ROOM: &str = r#"{"id": 1, "translation": [0, 1.75, 0], "room": {"size": [8, 3.5, 6]}}"#;
/// Each with parameters that are not the usual ones, and as lopsided as it can be.
const SHAPES: [&str; 7] = [
    r#""block": {"size": [2, 3, 4], "insets": [0.2, 0, 0.3, 0, 0, 0.1]}"#,
    r#""room": {"size": [2, 3, 4], "wall": 0.3, "ceiling": false}"#,
    r#""ramp": {"size": [2, 3, 4]}"#,
    r#""stairs": {"size": [2, 3, 4], "steps": 5}"#,
    r#""cylinder": {"size": [2, 3, 4], "sides": 5}"#,
    r#""arch": {"size": [2, 3, 4], "thickness": 0.4, "sides": 5}"#,
    r#""convex": {"size": [2, 3, 4], "points": [[0, 0, 0], [3, 0, 1], [1, 2, 0], [0, 1, 5]]}"#,
];

fn lopsided(shape: &str) -> Bench {
    Bench::new(&format!(
        r#"{{"id": 1, "translation": [1, 2, 0], "rotation": [0, 0.6, 0, 0.8], {shape}, "face_materials": [1, 2, 3, 4, 5, 6]}}"#
    ))
}

fn height_at(bench: &Bench, x: f64, z: f64) -> f64 {
    let hit = bench.scene().cast(Ray { origin: DVec3::new(x, 50.0, z), direction: DVec3::NEG_Y }, |_, _| true);
    (hit.unwrap().point.y * 1e5).round() / 1e5
}

#[test]
fn each_shape_is_drawn_with_a_drag_and_a_click_as_one_entry() {
    for (key, kind, height) in [
        ("R", ShapeKind::Room, 3.5),
        ("G", ShapeKind::Ramp, 2.0),
        ("S", ShapeKind::Stairs, 4.0),
        ("C", ShapeKind::Cylinder, 3.5),
        ("A", ShapeKind::Arch, 3.5),
    ] {
        let mut bench = Bench::new("");
        bench.keys(key).drag([-3.0, 0.0, -1.0], [3.0, 0.0, 2.0]);
        bench.click([3.0, 0.0, 2.0]);
        assert_eq!((bench.solid(1).shape.kind(), bench.bounds(1)), (kind, [[-3.0, 0.0, -1.0], [3.0, height, 2.0]]));
        assert_eq!(bench.undo_labels(), [format!("Draw {}", kind.label())]);
    }
}

#[test]
fn stairs_rise_the_way_of_the_drag_and_r_turns_them() {
    for (turns, high_end) in [("3 Enter", [-2.9, 0.0]), ("R R 3 Enter", [2.9, 0.0]), ("R 3 Enter", [0.0, -0.95])] {
        let mut bench = Bench::new("");
        bench.keys("S").drag([3.0, 0.0, 1.0], [-3.0, 0.0, -1.0]);
        bench.keys(turns);
        assert_eq!([1.0, -1.0].map(|end| height_at(&bench, high_end[0] * end, high_end[1] * end)), [3.0, 0.25]);
    }
}

#[test]
fn stairs_reach_the_floor_above_and_their_headroom_opens_it_and_follows_them() {
    let mut bench =
        Bench::new(&format!(r#"{ROOM}, {{"id": 2, "translation": [0, 5.25, 0], "room": {{"size": [8, 3.5, 6]}}}}"#));
    let whole = bench.volume(1);
    bench.look([3.0, 3.0, 2.5], [-1.0, 0.0, -2.0]);
    bench.keys("S").drag([1.0, 0.25, -1.25], [-3.0, 0.25, -2.75]);
    bench.keys("Enter");
    assert_eq!(bench.bounds(3), [[-3.0, 0.25, -2.75], [1.0, 3.75, -1.25]]);
    let stairs = bench.volume(3);
    assert!(offered_tools(&bench).contains(&"stairs.headroom"));
    bench.act("stairs.headroom");
    assert_eq!([1, 2, 3].map(|id| bench.volume(id)), [whole - 1.5, whole - 1.5, stairs]);
    assert!(bench.refusal("stairs.headroom").contains("already"));
    bench.set(3, "stairs.size.z", Value::Number(5.0)).unwrap();
    assert_eq!(bench.volume(2), whole - 1.875);
}

#[test]
fn a_cylinder_drawn_on_a_wall_stands_on_that_wall() {
    let mut bench = Bench::new(THREE);
    bench.keys("C").drag([-0.5, 0.5, 1.0], [0.5, 1.5, 1.0]);
    bench.keys("2 Enter");
    assert_eq!(bench.bounds(4), [[-0.5, 0.5, 1.0], [0.5, 1.5, 3.0]]);
    assert!(bench.body(4).side_normal(Side::PosY).abs_diff_eq(DVec3::Z, 1e-9));
}

#[test]
fn from_above_a_ceiling_lets_clicks_through_and_an_inner_wall_selects_its_side() {
    let mut bench =
        Bench::new(&format!(r#"{ROOM}, {{"id": 2, "translation": [1, 0.75, -1], "block": {{"size": [1, 1, 1]}}}}"#));
    bench.look([2.0, 14.0, 6.0], [0.0; 3]);
    let mut clicked = |place: [f64; 3]| {
        bench.pick(&[]).click(place);
        (bench.selected()[0], bench.selection().side().unwrap())
    };
    assert_eq!(clicked([1.0, 1.25, -1.0]), (2, Side::PosY));
    assert_eq!(clicked([-2.0, 0.25, 0.0]), (1, Side::NegY));
    assert_eq!(clicked([-3.75, 3.4, 0.0]), (1, Side::NegX));
    assert_eq!(clicked([-1.0, 2.0, -2.75]), (1, Side::NegZ));
    bench.look([0.0, 1.0, 2.0], [0.0, 3.0, 0.0]);
    bench.pick(&[]).click([0.5, 3.25, 0.0]);
    assert_eq!(bench.selection().side(), Some(Side::PosY));
}

#[test]
fn align_drops_a_crate_onto_the_floor_of_its_room_or_onto_its_roof() {
    let mut bench =
        Bench::new(&format!(r#"{ROOM}, {{"id": 2, "translation": [1, 2, -1], "block": {{"size": [1, 1, 1]}}}}"#));
    assert_eq!(bench.pick(&[2]).act("edit.align").position(2), [1.0, 0.75, -1.0]);
    bench.set(2, "translation.y", Value::Number(9.0)).unwrap();
    assert_eq!(bench.act("edit.align").position(2), [1.0, 4.0, -1.0]);
}

#[test]
fn every_shape_mirrors_onto_its_reflection_with_its_face_materials() {
    for (shape, side) in SHAPES.iter().flat_map(|shape| [(shape, Side::PosX), (shape, Side::PosY), (shape, Side::PosZ)])
    {
        let mut bench = lopsided(shape);
        bench.pick(&[1]).act(&format!("edit.mirror_{}", &side.id()[1..]));
        let (original, copy) = (bench.body(1), bench.body(2));
        let (centre, normal) = (original.side_centre(side), original.side_normal(side));
        let reflected = |point: DVec3| centre + (point - centre).reflect(normal);
        assert_eq!(original.vertices().len(), copy.vertices().len());
        for point in original.vertices() {
            assert!(copy.vertices().iter().any(|other| other.distance(reflected(point)) < 1e-5), "{shape} in {side:?}");
        }
        for face in Side::ALL {
            let facing = Side::toward(copy.pose.rotation.conjugate() * original.side_normal(face).reflect(normal));
            assert_eq!(copy.paint.on(Some(facing.into())), original.paint.on(Some(face.into())));
        }
    }
}

#[test]
fn every_shape_survives_a_file_a_link_the_clipboard_and_undo() {
    for shape in SHAPES {
        let mut bench = lopsided(shape);
        let (file, solid) = (bench.file(), bench.solid(1).clone());
        assert!(file.contains(shape));
        assert!(bench.body(1).shown_mesh().unwrap().triangles.len() as u64 <= bench.level().cost().triangles);
        assert_eq!(write_level(&read_level(file.as_bytes()).unwrap()), file);
        assert_eq!(write_level(&read_link(&write_link("", bench.level(), None).unwrap()).unwrap().level), file);
        let copied = bench.pick(&[1]).act("edit.cut").copied();
        paste(&mut bench, &copied).unwrap();
        assert_eq!(bench.solid(2), &solid);
        bench.keys("E 1 Enter");
        assert_eq!((bench.size(2), &bench.solid(2).shape), ([3.0, 3.0, 4.0], &solid.shape));
        assert_eq!(bench.keys("Ctrl+Z Ctrl+Z Ctrl+Z").file(), file);
    }
}

#[test]
fn impossible_parameters_are_refused_with_a_reason() {
    for (shape, path, number, reason) in [
        (1, "room.wall", 1.0, "Wall must be between 0.001 m and 0.995 m, not 1 m"),
        (1, "room.wall", 0.0, "between 0.001 m"),
        (1, "room.size.x", 0.6, "Size X must be between 0.61 m"),
        (1, "block.bevel", 0.1, "Room 1 has no Bevel"),
        (3, "stairs.steps", 0.0, "Steps must be between 1 and 256, not 0"),
        (3, "stairs.steps", 2.5, "a whole number"),
        (3, "stairs.step_height", 0.001, "between 0.011719 m"),
        (4, "cylinder.sides", 2.0, "between 3 and 128"),
        (5, "arch.thickness", 1.0, "between 0.001 m and 0.995 m"),
        (5, "material", 77.0, "material 77 is missing"),
    ] {
        let mut bench = lopsided(SHAPES[shape]);
        let before = bench.file();
        let refusal = bench.set(1, path, Value::Number(number)).unwrap_err().0;
        assert!(refusal.contains(reason) && bench.file() == before, "{refusal}");
    }
    assert!(lopsided(SHAPES[2]).pick(&[1]).refusal("model.bevel").contains("Only a block"));
}

#[test]
fn a_grip_stops_before_a_room_is_too_small_for_its_walls_and_a_small_room_is_drawn_with_thin_ones() {
    let mut bench = Bench::new(ROOM);
    bench.pick(&[1]).drag("Grip +X", [-9.0, 1.75, 0.0]);
    assert_eq!((bench.size(1)[0], &bench.solid(1).shape), (0.75, &Shape::Room(Room::USUAL)));
    bench.keys("R").drag([2.0, 0.0, 2.0], [2.5, 0.0, 3.0]);
    assert_eq!(bench.keys("Enter").solid(2).shape, Shape::Room(Room { wall: 0.125, ..Room::USUAL }));
}

#[test]
fn stairs_keep_whichever_of_their_step_height_and_their_count_was_set() {
    let mut bench = Bench::new(r#"{"id": 1, "stairs": {"size": [2, 2, 4]}}"#);
    let mut steps_after = |path: &str, value: Value| {
        bench.set(1, path, value).unwrap();
        let Shape::Stairs(steps) = bench.solid(1).shape else { panic!() };
        (steps, steps.count(bench.size(1)[1]))
    };
    assert_eq!(steps_after("size.y", Value::Number(3.1)), (Stairs::Height(0.25), 13));
    assert_eq!(steps_after("stairs.steps", Value::Number(9.0)), (Stairs::Count(9), 9));
    assert_eq!(steps_after("size.y", Value::Number(1.0)), (Stairs::Count(9), 9));
    assert_eq!(steps_after("stairs.keep", Value::Text("step_height".into())), (Stairs::Height(0.111111), 9));
    assert_eq!(steps_after("size.y", Value::Number(900.0)).1, 256);
    bench.set(1, "shape", Value::Text("ramp".into())).unwrap();
    assert_eq!(bench.level().get(EntityId(1)).unwrap().label(), "Ramp 1");
}

#[test]
fn an_edit_that_would_make_the_file_too_large_to_open_is_refused() {
    let mut bench = Bench::new(ROOM);
    bench.set(1, "name", Value::Text("\u{1}".repeat(15 << 20))).unwrap();
    bench.pick(&[1]).act("edit.duplicate");
    assert!(bench.refusal("edit.duplicate").contains("at most 256 MB"));
}

#[test]
fn stairs_begun_at_the_foot_of_a_wall_stand_on_the_floor() {
    let mut bench = Bench::new(ROOM);
    bench.look([2.0, 13.0, 6.0], [0.0; 3]);
    bench.keys("S").drag([2.0, 0.35, -2.75], [-2.0, 0.35, -1.5]);
    assert_eq!(bench.keys("Enter").bounds(2), [[-2.0, 0.25, -2.75], [2.0, 3.5, -1.5]]);
}

#[test]
fn a_ramp_or_stairs_drawn_up_to_a_platform_start_as_tall_as_that() {
    for tool in ["7 G", "7 S"] {
        let mut bench = Bench::new(r#"{"id": 1, "translation": [0, 1.3, -2], "block": {"size": [4, 2.6, 4]}}"#);
        bench.keys(tool).drag([-1.0, 0.0, 5.0], [1.0, 0.0, 0.0]);
        bench.click([1.0, 0.0, 0.0]);
        assert_eq!(bench.size(2), [2.0, 2.6, 5.0]);
    }
}
