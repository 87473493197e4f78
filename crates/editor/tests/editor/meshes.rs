use blockyard_editor::{Event, Key, Landing};
use blockyard_editor::{Placing, import, paint_selection, paste};
use blockyard_formats::ChunkedLevel;
use blockyard_level::property::Value;
use glam::DVec2;

use crate::bench::*;

/// The gate is 2, its frame 3 and its deck 4. The frame stands at z = −2.
fn with_gate() -> Bench {
    let mut bench = Bench::new(r#"{"id": 1, "translation": [0, 1, -9], "block": {"size": [9, 2, 1]}}"#);
    import(&mut bench, &frame_model(), Landing::OnSurface(None)).unwrap();
    bench.look([0.0, 1.0, 14.0], [0.0, 1.0, 0.0]);
    bench
}

#[test]
fn an_import_is_one_entry_and_equal_assets_are_stored_once() {
    let mut bench = with_gate();
    assert_eq!(
        (bench.undo_labels(), bench.selected(), bench.bounds(3)),
        (vec!["Import"], vec![2], [[-2.0, 0.0, -2.0], [2.0, 4.0, -2.0]])
    );
    import(&mut bench, &frame_model(), Landing::OnSurface(None)).unwrap();
    assert_eq!(
        (bench.level().len(), bench.level().assets().sorted().len(), bench.level().settings().meshes.len()),
        (7, 2, 2)
    );
    assert!(!bench.keys("Ctrl+Z Ctrl+Z").file().contains("mesh"));
}

#[test]
fn a_mesh_is_picked_by_its_triangles_also_when_mirrored() {
    let mut bench = with_gate();
    for scale in [1.0, -1.0] {
        bench.set(3, "mesh.scale.x", Value::Number(scale)).unwrap();
        bench.click([0.0, 1.0, -2.0]);
        assert_eq!(bench.selected(), [1], "through the hole");
        bench.click([1.5, 1.0, -2.0]);
        assert_eq!(bench.selected(), [2]);
    }
}

#[test]
fn scale_edits_the_meshes_own_scale_as_one_entry_and_refuses_a_solid_by_name() {
    let mut bench = with_gate();
    let before = bench.keys("4").file();
    let beside = "Scale X".on(&bench) + DVec2::X * 90.0;
    bench.press("Scale X").move_to(beside).key_down(Key::Escape).release(beside);
    assert_eq!(bench.file(), before);
    bench.drag("Scale X", beside);
    assert_eq!(bench.bounds(3), [[-4.0, 0.0, -2.0], [4.0, 4.0, -2.0]]);
    bench.press("Scale All").move_to(SKY).keys(". 5 Enter").release(SKY);
    assert_eq!(
        (bench.bounds(3), bench.undo_labels()),
        ([[-2.0, 0.0, -1.0], [2.0, 2.0, -1.0]], vec!["Import", "Scale", "Scale"])
    );
    assert!(bench.set(3, "mesh.scale.y", Value::Number(0.0)).unwrap_err().0.contains("its scale"));
    assert!(bench.pick(&[2, 1]).refusal("tool.scale").starts_with("Block 1 is a solid"));
}

#[test]
fn the_player_stands_on_a_mesh_goes_through_its_hole_and_not_through_its_side() {
    for (x, passes) in [(0.0, true), (1.5, false)] {
        let mut bench = with_gate();
        bench.look([x, 1.7, 1.0], [x, 1.7, -9.0]);
        bench.act("play.here").key_down(Key::Char('W')).advance(0.7);
        let feet = bench.player_position().unwrap();
        assert!(if passes { feet.z < -2.2 } else { (feet.z + 1.7).abs() < 0.01 && feet.y.abs() < 0.01 }, "{feet}");
    }
}

#[test]
fn a_mesh_travels_on_the_clipboard_and_a_later_edit_does_not_store_it_again() {
    let (mut bench, mut other) = (with_gate(), Bench::new(THREE));

    paint_selection(bench.pick(&[3]), None, Some(material(5))).unwrap();
    paste(&mut other, &bench.act("edit.copy").copied()).unwrap();
    assert_eq!(other.entity(4).model, bench.entity(3).model);

    let mut stored = ChunkedLevel::new(bench.level());
    stored.take_unsaved();
    for event in bench.pick(&[1, 2]).act("nudge.up").take_events() {
        if let Event::Changed(changes, _) = event {
            stored.apply(&changes);
        }
    }
    assert_eq!(Vec::from_iter(stored.take_unsaved().iter().map(|chunk| chunk.name())), ["0"]);
}

#[test]
fn a_mesh_dragged_from_the_assets_previews_and_lands_as_one_entry() {
    let mut bench = with_gate();
    bench.look([5.0, 8.0, 14.0], [0.0; 3]);
    let item = blockyard_editor::OwnAsset::Mesh(0).as_level(bench.level()).unwrap();
    bench.begin(|_| Placing::new(item.into())).unwrap();
    bench.move_to([6.0, 0.0, 4.0]);
    assert_eq!((bench.level().len(), bench.undo_labels()), (5, vec!["Import"]));
    bench.release([6.0, 0.0, 4.0]);
    assert_eq!((bench.bounds(bench.selected()[0])[0][1], bench.undo_labels()), (0.0, vec!["Import", "Place Mesh"]));
}

#[test]
fn a_cutter_cuts_neither_meshes_nor_terrain() {
    let mut bench = Bench::new(
        r#"{"id": 1, "terrain": {"size": [20, 4, 20], "samples": [5, 5]}}, {"id": 2, "block": {"size": [1, 1, 1]}},
           {"id": 3, "block": {"size": [30, 30, 30]}, "cutter": true}"#,
    );
    import(&mut bench, &frame_model(), Landing::OnSurface(None)).unwrap();
    assert_eq!([1, 2, 5, 6].map(|id| bench.body(id).is_cut()), [false, true, false, false]);
}

#[test]
fn a_map_that_is_imported_into_a_level_brings_its_player_in_the_same_entry() {
    let text = &include_bytes!("../../../formats/tests/fixtures/yard.map")[..];
    let companions = blockyard_formats::Companions::of_files(Default::default());
    let map = blockyard_formats::import("yard.map", text.into(), companions, Default::default()).finish().unwrap();
    let mut bench = Bench::new(THREE);
    let before = bench.file();
    import(&mut bench, &map.level, Landing::AsMap).unwrap();
    let player = bench.level().world().player;
    assert_eq!([player.height, player.step, player.jump], [1.75, 0.5625, 1.4]);
    assert_eq!(bench.keys("Ctrl+Z").file(), before);
}

#[test]
fn what_is_dropped_low_on_a_wall_stands_on_the_floor() {
    let mut bench =
        Bench::new(&format!(r#"{THREE}, {{"id": 4, "translation": [0, -1, 0], "block": {{"size": [40, 2, 40]}}}}"#));
    let at = MIDDLE.on(&bench);
    import(&mut bench, &frame_model(), Landing::OnSurface(Some(at))).unwrap();
    assert!(bench.selection_bounds().unwrap().min.y.abs() < 1e-6);
}
