//! Edit Mesh, the elements of polys, and the edits to them.

use blockyard_editor::{Input, Key, Modifiers, Operation, change_looks, place_elements, selected_looks, stretch};
use blockyard_formats::read_level;
use blockyard_geometry::Scene;
use blockyard_level::property::Value;
use blockyard_level::{EntityId, ShapeKind};
use glam::{DVec2, DVec3};
use proptest::prelude::*;
use proptest::sample::{Index, select};

use crate::bench::*;

const CUBE: &str = r#"{"id": 1, "name": "Hut", "translation": [0, 1, 0], "block": {"size": [2, 2, 2]}, "material": 2, "face_materials": [0, 0, 3, 0, 0, 0]}"#;
const TOP: [f64; 3] = [0.4, 2.0, 0.4];
const CORNER: [f64; 3] = [1.0, 2.0, 1.0];

fn editing(entities: &str, ids: &[u64], mode: &str) -> Bench {
    let mut bench = Bench::new(entities);
    bench.look([3.0, 5.0, 7.0], [0.0, 1.0, 0.0]);
    bench.pick(ids).keys("Tab").act(&format!("select.mode_{mode}"));
    bench
}

fn chosen(bench: &Bench) -> String {
    bench.selection().elements().map_or("none".into(), |elements| elements.summary())
}

fn faces(bench: &Bench, id: u64) -> usize {
    bench.solid(id).as_poly().unwrap().faces().count()
}

/// Drags from a point straight up or down.
fn lift(bench: &mut Bench, from: [f64; 3], by: f64) {
    let to = [from[0], from[1] + by, from[2]];
    bench.press(from).move_to(to).keys("Y").move_to(to).release(to);
}

#[test]
fn edit_mesh_is_one_entry_that_says_what_is_given_up() {
    let mut bench = Bench::new(HOUSE);
    let volume = bench.volume(1);
    bench.pick(&[1]).keys("Tab");
    assert!(
        bench.message().text.starts_with("House is now a poly, and gives up Ceiling, Floor, Wall."),
        "{:?}",
        bench.message()
    );
    assert_eq!(
        (bench.undo_labels(), bench.volume(1), faces(&bench, 1), chosen(&bench)),
        (vec!["Edit Mesh"], volume, 12, "0 vertices".into())
    );
}

#[test]
fn entering_and_leaving_with_no_edit_changes_nothing() {
    let leavings: [fn(&mut Bench); 4] =
        [|it| _ = it.keys("Tab"), |it| _ = it.keys("Escape"), |it| it.click(LEFT), |it| _ = it.pick(&[])];
    for leave in leavings {
        let mut bench = Bench::new(THREE);
        bench.pick(&[2]).keys("Up Up Ctrl+Z");
        let file = bench.file();
        bench.keys("Tab").act("select.mode_edge");
        leave(&mut bench);
        assert_eq!(
            (bench.file(), bench.undo_labels(), bench.history().next_redo()),
            (file, vec!["Nudge"], Some("Nudge"))
        );
        assert_eq!(chosen(&bench), "none");
    }
}

#[test]
fn every_shape_becomes_a_poly_of_the_same_form() {
    let shapes = [
        r#""block": {"size": [2, 2, 3], "bevel": 0.2, "insets": [0.2, 0, 0.1, 0, 0, 0]}"#,
        r#""room": {"size": [4, 3, 4], "floor": false, "ceiling": false}"#,
        r#""stairs": {"size": [2, 2, 3], "steps": 9}"#,
        r#""arch": {"size": [4, 4, 1]}"#,
        r#""sphere": {"size": [2, 3, 2]}"#,
        r#""dome": {"size": [2, 3, 2]}"#,
        r#""cone": {"size": [2, 3, 2]}"#,
        r#""tube": {"size": [2, 3, 2]}"#,
        r#""plan": {"outline": [[0, 0], [6, 0], [6, 3], [3, 3], [3, 6], [0, 6]], "height": 3, "wall": 0.25}"#,
        r#""sweep": {"path": [[0, 0, 0], [4, 1, 0], [4, 2, 3]], "width": 0.25, "height": 3}"#,
        r#""sweep": {"path": [[0, 0, 0], [4, 1, 0], [4, 1, 3]], "width": 0.1, "height": 1, "profile": "railing"}"#,
        r#""sweep": {"path": [[0, 0, 0], [8, 1, 0], [8, 2, 8]], "width": 2, "height": 3, "profile": "corridor"}"#,
        r#""sweep": {"path": [[0, 0, 0], [4, 1, 0], [4, 2, 3]], "width": 1, "height": 0.25, "profile": "stairs"}"#,
        r#""sweep": {"path": [[0, 0, 0], [4, 1, 0], [4, 2, 3]], "width": 0.5, "height": 0.5, "profile": "pipe"}"#,
        r#""spiral": {"radius": 2, "inner": 0.5, "height": 3, "turn": 270, "steps": 12}"#,
        r#""spiral": {"radius": 2, "inner": 0, "height": 6, "turn": 720, "steps": 24}"#,
        r#""spiral": {"radius": 2, "inner": 0.5, "height": 3, "turn": 270, "steps": 12, "open": true}"#,
        r#""roof": {"outline": [[0, 0], [6, 0], [6, 3], [3, 3], [3, 6], [0, 6]]}"#,
    ];
    let extent = |bench: &Bench| blockyard_geometry::Bounds::around(bench.body(1).vertices()).unwrap();
    for shape in shapes {
        let mut bench =
            Bench::new(&format!(r#"{{"id": 1, "translation": [1, 2, 3], "rotation": [0, 0.6, 0, 0.8], {shape}}}"#));
        let (volume, bounds) = (bench.volume(1), extent(&bench));
        assert_eq!(bench.pick(&[1]).run("model.edit_mesh"), Ok(()), "{shape}");
        assert!((bench.volume(1) - volume).abs() < 1e-3 && bench.solid(1).shape.kind() == ShapeKind::Poly, "{shape}");
        assert!(bounds.min.distance(extent(&bench).min) + bounds.max.distance(extent(&bench).max) < 1e-4, "{shape}");
    }
}

#[test]
fn a_solid_that_is_no_poly_has_no_vertex_or_edge_mode() {
    let mut bench = Bench::new(THREE);
    assert!(
        bench.pick(&[2]).refusal("select.mode_vertex").contains("Edit Mesh")
            && bench.refusal("model.loop_cut").contains("Edit Mesh")
    );
}

#[test]
fn a_loop_cut_and_one_edge_drag_make_a_gabled_house() {
    let mut bench = editing(CUBE, &[1], "vertex");
    bench.keys("Shift+X").click([0.06, 1.8, 1.0]);
    assert_eq!((chosen(&bench), faces(&bench, 1)), ("4 edges".into(), 10));
    bench.click([0.02, 2.0, -0.5]);
    let to = bench.beyond("Move Y", [0.0, 2.0, 0.0], [0.0, 1.04, 0.0]);
    bench.drag("Move Y", to);
    assert_eq!(
        (bench.volume(1), chosen(&bench), bench.undo_labels()),
        (10.0, "1 edge".into(), vec!["Edit Mesh", "Loop Cut", "Move"])
    );
    assert_eq!(bench.solid(1).paint.faces().len(), 2, "both slopes keep the top's material");
}

#[test]
fn clicks_replace_add_and_toggle_and_escape_steps_back() {
    let mut bench = editing(CUBE, &[1], "vertex");
    bench.click(CORNER.on(&bench) + DVec2::new(5.0, -4.0));
    bench.hold(Modifiers::SHIFT).click([-1.0, 2.0, 1.0]);
    bench.hold(Modifiers::CTRL).click([-1.0, 0.0, 1.0]);
    assert_eq!(chosen(&bench), "3 vertices");
    bench.hold(Modifiers::CTRL).click(CORNER);
    assert_eq!(chosen(&bench), "2 vertices");
    assert_eq!(chosen(bench.act("select.mode_edge")), "1 edge");
    bench.click(SKY);
    assert_eq!((chosen(&bench), bench.selected()), ("0 edges".into(), vec![1]));
    assert_eq!(
        ["Ctrl+A", "Ctrl+I", "Ctrl+A", "Escape", "Escape"].map(|keys| chosen(bench.keys(keys))),
        ["12 edges", "0 edges", "12 edges", "0 edges", "none"]
    );
}

#[test]
fn a_drag_from_an_unselected_element_or_with_shift_moves_nothing() {
    let mut bench = editing(CUBE, &[1], "vertex");
    bench.drag(CORNER, [2.0, 2.0, 1.0]);
    bench.click(CORNER);
    bench.hold(Modifiers::SHIFT).drag(CORNER, [2.0, 2.0, 1.0]);
    assert_eq!(bench.undo_labels(), ["Edit Mesh"]);
}

#[test]
fn a_marquee_takes_what_is_in_sight_or_with_x_ray_all() {
    let mut bench = editing(CUBE, &[1], "vertex");
    let (from, to) = (SKY, SIZE - 5.0);
    bench.drag(from, to);
    assert_eq!(chosen(&bench), "7 vertices");
    bench.keys("Shift+Z").drag(from, to);
    assert_eq!(chosen(&bench), "8 vertices");
    bench.keys("Shift+Z Escape").act("select.mode_face");
    let around_corner = [30.0, -30.0].map(|reach| CORNER.on(&bench) + reach);
    bench.key_down(Key::Char('M')).drag(around_corner[1], around_corner[0]);
    assert_eq!(chosen(&bench), "0 faces");
    bench.drag(around_corner[0], around_corner[1]);
    assert_eq!(chosen(&bench), "3 faces");
}

#[test]
fn a_double_click_takes_a_loop_or_the_whole_solid() {
    let mut bench = editing(CUBE, &[1], "edge");
    bench.click([0.5, 2.0, 1.0]);
    bench.keys("Shift+X Enter").double_click([0.0, 0.4, 1.0]);
    assert_eq!([chosen(&bench), chosen(bench.act("select.ring"))], ["4 edges", "12 edges"]);
    bench.act("select.mode_face").keys("Escape").click([0.6, 2.0, -0.5]);
    assert_eq!(
        ["select.coplanar", "select.grow", "select.shrink"].map(|id| chosen(bench.act(id))),
        ["2 faces", "8 faces", "2 faces"]
    );
    bench.double_click([0.6, 0.4, 1.0]);
    assert_eq!((chosen(&bench), bench.selected()), ("0 faces".into(), vec![1]));
}

#[test]
fn elements_move_by_drag_nudge_and_typed_value() {
    let mut bench = editing(CUBE, &[1], "face");
    bench.click(TOP);
    bench.drag([-0.7, 2.0, -0.7], [-0.7, 2.55, -0.7]);
    assert_eq!(bench.volume(1), 10.0);
    assert_eq!(bench.keys("PageUp").volume(1), 11.0);
    place_elements(&mut bench, 1, 1.0).unwrap();
    assert_eq!((bench.volume(1), bench.position(1)), (4.0, [0.0, 1.0, 0.0]));
    bench.press("Move Y").move_to(SKY).type_text("0.3").keys("Enter");
    assert_eq!((bench.volume(1), bench.undo_labels().len()), (5.2, 5));
}

#[test]
fn elements_turn_and_scale_about_their_middle() {
    let mut bench = editing(CUBE, &[1], "face");
    bench.click(TOP);
    bench.keys("4").press("Scale All").move_to(SKY).type_text("0.5").keys("Enter");
    assert_eq!(bench.volume(1), 4.666667);
    bench.keys("3").press("Rotate Y").move_to(SKY).type_text("45").keys("Enter");
    assert_eq!((faces(&bench, 1), bench.undo_labels()), (10, vec!["Edit Mesh", "Scale", "Rotate"]));
}

#[test]
fn a_drag_stops_at_the_last_valid_place() {
    let mut bench = editing(CUBE, &[1], "face");
    bench.click(TOP);
    bench.press([-0.7, 2.0, -0.7]).move_to([-0.7, 0.5, -0.7]).move_to([-0.7, -1.0, -0.7]);
    assert_eq!(bench.labels(), ["Hut would turn inside out."]);
    bench.release([-0.7, -1.0, -0.7]);
    assert_eq!(bench.volume(1), 1.0);
    assert_eq!(place_elements(&mut bench, 1, -1.0).unwrap_err().0, "Hut would turn inside out.");
}

#[test]
fn a_vertex_that_is_dropped_on_its_neighbour_is_welded() {
    let mut bench = editing(CUBE, &[1], "vertex");
    bench.click(CORNER);
    bench.drag(CORNER, [1.0, 0.0, 1.0].on(&bench) + DVec2::new(4.0, -5.0));
    assert_eq!(
        (bench.solid(1).as_poly().unwrap().vertices().len(), bench.volume(1), chosen(&bench)),
        (7, 6.666667, "1 vertex".into())
    );
}

#[test]
fn coinciding_vertices_of_several_polys_move_together() {
    let brush = |id, x, z| format!(r#"{{"id": {id}, "translation": [{x}, 1, {z}], "block": {{"size": [2, 2, 2]}}}}"#);
    let mut bench = editing(&[brush(1, -1, -1), brush(2, 1, -1), brush(3, -1, 1)].join(","), &[1, 2, 3], "vertex");
    bench.click([0.0, 2.0, 0.0]);
    lift(&mut bench, [0.0, 2.0, 0.0], 0.75);
    assert_eq!([1, 2, 3].map(|id| bench.volume(id)), [9.0; 3]);
}

#[test]
fn operations_take_a_typed_amount_and_leave_their_result_selected() {
    let mut bench = editing(CUBE, &[1], "face");
    bench.click(TOP);
    bench.keys("I").type_text("0.5").keys("Enter E").type_text("-1").keys("Enter");
    assert_eq!((bench.volume(1), chosen(&bench)), (7.0, "1 face".into()));
    assert_eq!(bench.act("model.push").type_text("0.5").keys("Enter").volume(1), 7.5);
    bench.act("select.mode_edge").click([0.5, 0.0, 1.0]);
    bench.keys("Ctrl+B").type_text("0.5").with_gesture(|it: &mut Operation, cx| it.set_segments(cx, 3));
    assert_eq!((chosen(bench.keys("Enter")), bench.volume(1)), ("3 faces".into(), 7.375));
    assert_eq!(bench.undo_labels(), ["Edit Mesh", "Inset", "Extrude", "Push", "Bevel"]);
}

#[test]
fn an_amount_that_would_break_it_is_refused_and_the_operation_stays_open() {
    let mut bench = editing(CUBE, &[1], "face");
    bench.click(TOP);
    bench.keys("I").type_text("3").keys("Enter");
    assert_eq!((&*bench.message().text, bench.gesture()), ("Hut has no room for so wide a rim.", Some("Inset")));
    assert_eq!(bench.keys("Escape E Enter").undo_labels(), ["Edit Mesh"]);
}

#[test]
fn the_arrow_sets_the_amount() {
    let mut bench = editing(CUBE, &[1], "face");
    bench.click(TOP);
    let to = bench.keys("E").beyond("Amount arrow", [0.0, 2.0, 0.0], [0.0, 0.95, 0.0]);
    bench.drag("Amount arrow", to);
    assert_eq!((bench.volume(1), faces(&bench, 1), bench.gesture()), (12.0, 10, None));
}

#[test]
fn elements_keep_their_identity_through_edits_undo_and_redo() {
    let mut bench = editing(CUBE, &[1], "vertex");
    bench.click([-1.0, 0.0, 1.0]);
    bench.keys("Delete").click(CORNER);
    for keys in ["PageUp", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+Y"] {
        let middle = blockyard_editor::middle_of_elements(bench.keys(keys)).unwrap();
        assert_eq!((chosen(&bench), middle.with_y(2.0)), ("1 vertex".into(), CORNER.into()));
    }
    assert_eq!((chosen(bench.keys("Ctrl+Z Ctrl+Z Ctrl+Z")), bench.selected()), ("none".into(), vec![1]));
}

#[test]
fn a_face_that_auto_has_selected_can_be_extruded() {
    let mut bench = editing(CUBE, &[1], "auto");
    bench.click(TOP);
    assert_eq!((bench.keys("E 1 Enter").volume(1), faces(&bench, 1)), (12.0, 10));
}

#[test]
fn faces_take_materials_and_alignments_that_last() {
    let mut bench = editing(CUBE, &[1], "face");
    bench.click(TOP);
    change_looks(&mut bench, "Align", |look| (look.material, look.alignment.turn) = (Some(material(5)), 30.0)).unwrap();
    let look = selected_looks(&bench);
    assert_eq!(selected_looks(bench.keys("E 1 Enter")), look);
    assert!(change_looks(&mut bench, "Align", |look| look.alignment.scale.x = 0.0).unwrap_err().0.contains("scale"));
    bench.act("edit.mirror");
    let read = read_level(bench.file().as_bytes()).unwrap();
    for id in [1, 2] {
        let paint = &read.get(EntityId(id)).unwrap().solid.as_ref().unwrap().paint;
        assert_eq!((paint, paint.alignments().len(), bench.volume(id)), (&bench.solid(id).paint, 1, 12.0));
    }
}

#[test]
fn doors_stay_live_and_go_with_their_faces() {
    let mut bench = editing(HOUSE, &[1], "vertex");
    let cut = 2.25 * 1.25 + 2.0 * 1.25 * 1.25;
    stretch(&mut bench, [DVec3::new(-9.0, -1.0, 2.0), DVec3::splat(9.0)], DVec3::Z).unwrap();
    assert_eq!(
        (bench.position(2), bench.volume(1)),
        ([0.0, 1.375, 3.875], 8.0 * 3.5 * 7.0 - 7.5 * 3.0 * 6.5 - cut / 4.0)
    );
    bench.look([3.0, 5.0, 14.0], [0.0, 1.0, 0.0]);
    bench.act("select.mode_face").click([-2.0, 2.0, 4.0]);
    bench.act("model.push").type_text("0.5").keys("Enter");
    assert_eq!((bench.bounds(2), bench.size(4)), ([[-0.625, 0.25, 3.75], [0.625, 2.5, 4.5]], [0.25, 1.25, 1.25]));
    bench.keys("Ctrl+A Right");
    assert_eq!(bench.position(2), [0.25, 1.375, 4.125]);
}

#[test]
fn a_door_goes_into_a_poly_at_any_angle_and_slides_along_it() {
    let wall = r#"{"id": 1, "poly": {"vertices": [[0,0,0],[6,0,-8],[5.6,0,-8.3],[-0.4,0,-0.3],[0,3,0],[6,3,-8],[5.6,3,-8.3],[-0.4,3,-0.3]],
        "faces": [[3,2,1,0],[4,5,6,7],[0,1,5,4],[1,2,6,5],[2,3,7,6],[3,0,4,7]]}}"#;
    let mut bench = Bench::new(wall);
    bench.look([12.0, 4.0, 4.0], [3.0, 1.0, -4.0]);
    bench.keys("D").click([3.0, 1.0, -4.0]);
    assert!((bench.volume(1) - (15.0 - 1.25 * 2.25 * 0.5)).abs() < 1e-3);
    let before = DVec3::from(bench.position(2));
    bench.keys("1").drag([3.0, 1.0, -4.0], [4.2, 1.3, -5.6]);
    assert!((DVec3::from(bench.position(2)) - before).abs_diff_eq(DVec3::new(1.2, 0.0, -1.6), 1e-4));
}

#[test]
fn a_poly_is_resized_by_its_size_and_refuses_to_be_flattened() {
    let mut bench = editing(CUBE, &[1], "object");
    bench.set(1, "poly.size", Value::Numbers(vec![4.0, 3.0, 2.0])).unwrap();
    assert_eq!(bench.bounds(1), [[-2.0, 0.0, -1.0], [2.0, 3.0, 1.0]]);
    assert!(bench.set(1, "size.y", Value::Number(0.0)).is_err());
}

#[test]
fn bridge_makes_one_poly_of_two_rooms_with_a_tunnel() {
    let room = |id, x| format!(r#"{{"id": {id}, "translation": [{x}, 1.5, 0], "room": {{"size": [4, 3, 4]}}}}"#);
    let mut bench = editing(&[room(1, -4), room(2, 4)].join(","), &[1, 2], "face");
    bench.look([0.0, 4.0, 9.0], [0.0, 1.0, 0.0]);
    bench.click([-2.0, 1.5, 1.0]);
    bench.hold(Modifiers::SHIFT).click([2.0, 1.5, 1.0]);
    bench.act("model.bridge");
    assert_eq!((bench.order(), bench.volume(1)), (vec![1], 12.0 * 3.0 * 4.0 - 11.5 * 2.5 * 3.5));
}

const OVERLAPPING: &str = r#"
    {"id": 1, "translation": [0, 1, 0], "block": {"size": [2, 2, 2]}},
    {"id": 2, "translation": [1, 2, 0], "rotation": [0, 0.7071067811865476, 0, 0.7071067811865476], "block": {"size": [2, 2, 2]}},
    {"id": 3, "parent": 2, "light": {}}"#;

#[test]
fn booleans_leave_one_poly_that_keeps_all_children() {
    for (action, volume, count) in
        [("union", 14.0, 10), ("subtract", 6.0, 8), ("intersect", 2.0, 6), ("convex_hull", 16.0, 8)]
    {
        let mut bench = Bench::new(OVERLAPPING);
        let file = bench.file();
        bench.pick(&[1, 2]).act(&format!("model.{action}"));
        assert_eq!(
            (bench.volume(1), faces(&bench, 1), bench.order(), bench.position(3)),
            (volume, count, vec![1, 3], [1.0, 2.0, 0.0])
        );
        assert_eq!(bench.keys("Ctrl+Z").file(), file);
    }
    assert_eq!(Bench::new(THREE).pick(&[1, 2]).refusal("model.intersect"), "Left would have no volume left.");
    assert_eq!(Bench::new(OVERLAPPING).pick(&[1, 3]).refusal("model.union"), "Light 3 is not a solid.");
}

#[test]
fn apply_cutters_keeps_the_form_and_only_the_cutters_that_are_still_needed() {
    let mut bench =
        Bench::new(&format!(r#"{HOUSE}, {{"id": 5, "translation": [0, 1, 2.9], "block": {{"size": [0.5, 0.5, 4]}}}}"#));
    let volume = bench.volume(1);
    bench.pick(&[1]).act("model.apply_cutters");
    assert_eq!((bench.volume(1), bench.order()), (volume, vec![1, 2, 5]));
    assert_eq!(bench.pick(&[2]).keys("Delete").pick(&[1]).volume(1), volume);
    assert_eq!(bench.refusal("model.apply_cutters"), "Nothing cuts House.");
}

#[test]
fn hollow_leaves_walls() {
    let mut bench = Bench::new(CUBE);
    assert_eq!(bench.pick(&[1]).act("model.hollow").keys("Enter").volume(1), 8.0 - 1.5_f64.powi(3));
    assert_eq!(bench.keys("Ctrl+Z").act("model.hollow").type_text("0.5").keys("Enter").volume(1), 7.0);
}

const EDITS: &[&str] = &[
    "select.mode_vertex",
    "select.mode_edge",
    "select.mode_face",
    "select.mode_face",
    "select.grow",
    "select.ring",
    "select.invert",
    "model.extrude",
    "model.extrude",
    "model.push",
    "model.inset",
    "model.bevel",
    "model.loop_cut",
    "model.connect",
    "model.bridge",
    "model.weld",
    "model.dissolve",
    "model.hollow",
    "model.union",
    "model.edit_mesh",
    "nudge.up",
    "nudge.left",
    "tool.select",
    "tool.rotate",
    "tool.scale",
    "tool.clip",
    "view.xray",
    "edit.undo",
    "edit.redo",
];

proptest! {
    #![proptest_config(ProptestConfig { cases: 96, rng_seed: proptest::test_runner::RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

    #[test]
    fn random_edits_keep_polys_valid_and_undo_byte_for_byte(
        steps in prop::collection::vec((select(EDITS), any::<[Index; 2]>(), -6..7_i32, 0..4_u8), 1..40),
    ) {
        let mut bench = Bench::new(&format!(r#"{HOUSE}, {{"id": 5, "translation": [5, 1, 0], "ramp": {{"size": [2, 2, 4]}}, "material": 4}}"#));
        bench.set_preferences(blockyard_editor::Preferences { history_limit: 256, ..Default::default() });
        let first = bench.file();
        bench.pick(&[1, 5]).keys("Tab");
        for (action, picks, amount, way) in steps {
            let points = Vec::from_iter(bench.selection().ids().flat_map(|id| bench.body(id.0).edges()).flat_map(|[a, b]| [a, a.midpoint(b)]));
            let [from, to] = picks.map(|pick| points.get(pick.index(points.len().max(1))).and_then(|it| bench.view().project(*it)).unwrap_or(SKY));
            bench.hold(if way == 0 { Modifiers::SHIFT } else { Modifiers::NONE }).click(from);
            if way == 1 {
                bench.drag(from, to);
            }
            bench.cancel_gesture();
            _ = bench.run(action);
            if action == "tool.clip" {
                bench.drag(from, to);
            }
            if bench.gesture().is_some() {
                bench.handle(Input::Moved(to));
                bench.type_text(&if bench.gesture() == Some("Clip") { String::new() } else { (f64::from(amount) / 8.0).to_string() }).keys("Enter");
                bench.cancel_gesture();
            }
            let read = read_level(bench.file().as_bytes()).unwrap();
            for (id, body) in Scene::new(&read).bodies() {
                prop_assert!((body.volume() - bench.body(id.0).volume()).abs() < 1e-6 && body.paint == bench.body(id.0).paint);
            }
        }
        let (last, done) = (bench.file(), bench.history().done());
        for (entries, expected) in [(0, first), (done, last)] {
            blockyard_editor::step_history_to(&mut bench, entries).unwrap();
            prop_assert_eq!(bench.file(), expected);
        }
    }
}

const WALL: &str = r#"{"id": 1, "translation": [0, 1.5, 0], "block": {"size": [6, 3, 0.5]}, "material": 3},
    {"id": 2, "parent": 1, "translation": [1, -0.375, 0], "block": {"size": [1.25, 2.25, 0.5]}, "cutter": true},
    {"id": 3, "translation": [-3, 1, 0], "block": {"size": [1, 2, 1]}, "light": {}, "cuttable": false}"#;

#[test]
fn an_edit_that_moves_no_wall_moves_no_door() {
    let edits: [fn(&mut Bench); 4] = [
        |it| _ = it.pick(&[1]).keys("Tab Ctrl+B").type_text("0.1").keys("Enter"),
        |it| _ = it.pick(&[3, 1]).act("model.union"),
        |it| _ = (it.pick(&[1]).keys("7 X").drag([-2.5, 0.0, 0.0], [4.0, 0.0, 0.0]), it.keys("Tab Tab Enter")),
        |it| _ = (it.pick(&[1]).keys("7 X").drag([0.75, 0.0, -2.0], [0.75, 0.0, 2.0]), it.keys("Tab Tab Enter")),
    ];
    for edit in edits {
        let mut bench = Bench::new(WALL);
        let door = bench.bounds(2);
        edit(&mut bench);
        assert!(!bench.undo_labels().is_empty() && !bench.body(2).hidden);
        assert_eq!(bench.bounds(2), door, "{:?}", bench.undo_labels());
        assert!(
            bench
                .scene()
                .bodies()
                .filter(|(_, it)| it.is_surface())
                .all(|(_, it)| !it.holds(DVec3::new(0.9, 1.0, 0.1)))
        );
    }
}

#[test]
fn a_boolean_keeps_the_light_and_the_plain_faces_of_what_it_uses_up_and_refuses_what_would_surprise() {
    let mut bench = Bench::new(WALL);
    assert!(bench.pick(&[2, 1]).refusal("model.union").contains("cannot mix cutters"));
    assert!(bench.pick(&[3, 2]).refusal("model.subtract").contains("take nothing"));
    bench.pick(&[1, 3]).act("model.union");
    assert!(bench.entity(3).solid.is_none() && bench.entity(3).components().light.is_some());
    assert_eq!(bench.solid(1).paint.whole, None);
    let room = |id, x| {
        format!(r#"{{"id": {id}, "translation": [{x}, 1.5, 0], "room": {{"size": [4, 3, 4]}}, "joined": true}}"#)
    };
    assert!(Bench::new(&[room(1, 0), room(2, 3)].join(",")).pick(&[1, 2]).refusal("model.union").contains("joined"));
}

#[test]
fn keys_that_are_meant_for_elements_never_take_the_whole_solid() {
    let mut bench = editing(CUBE, &[1], "face");
    assert!(
        ["edit.delete", "edit.cut", "edit.duplicate"]
            .iter()
            .all(|action| bench.refusal(action).contains("leave Edit Mesh"))
    );
}

#[test]
fn conversions_that_were_never_used_are_all_taken_back() {
    let mut bench = Bench::new(THREE);
    let file = bench.file();
    bench.pick(&[1]).keys("Tab").act("select.all").keys("PageUp Ctrl+Z").keys("Tab");
    assert_eq!((bench.file(), bench.undo_labels().len()), (file, 0));
}

#[test]
fn a_drag_that_jumps_past_the_limit_stops_at_it() {
    let mut bench = editing(CUBE, &[1], "edge");
    bench.click([0.3, 2.0, 1.0]);
    lift(&mut bench, [0.6, 2.0, 1.0], -3.5);
    assert_eq!(bench.volume(1), 4.0);
}

#[test]
#[ignore = "needs BLOCKYARD_SAMPLES"]
fn every_brush_of_a_real_map_becomes_a_poly_of_its_volume() {
    let text = std::fs::read(std::env::var("BLOCKYARD_SAMPLES").unwrap() + "/map/e2m2.map").unwrap();
    let companions = blockyard_formats::Companions::of_files(Default::default());
    let map = blockyard_formats::import("e2m2.map", text, companions, Default::default()).finish().unwrap().level;
    for solid in map.walk().filter_map(|it| it.solid.as_ref()) {
        let mut poly = solid.clone();
        blockyard_geometry::modeling::from_solid(solid).unwrap().put_in(&mut poly);
        let [was, is] = [solid, &poly].map(|it| blockyard_geometry::solid_mesh(it).volume());
        assert!((was - is).abs() < 1e-4 * was.max(1.0) && poly.paint.lock() == solid.paint.lock());
    }
}
