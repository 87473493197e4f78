use blockyard_editor::{Button, Mark, Slot};
use blockyard_editor::{answer, edit_game_property, offered_tools, place_in_view, set_property};
use blockyard_level::property::{Path, Value};
use blockyard_level::{Component, EntityId};
use glam::DVec3;

use crate::bench::*;

const CAMERA: &str = r#"{"id": 1, "name": "Rig", "group": {}}, {"id": 2, "name": "Lookout", "parent": 1, "translation": [0, 2, 3], "camera": {}}"#;

#[test]
fn each_change_of_the_world_or_a_component_is_one_entry_that_undo_takes_back() {
    let mut bench = Bench::new(CAMERA);
    let mut files = vec![bench.file()];
    let mut step = |change: &dyn Fn(&mut Bench)| {
        change(&mut bench);
        files.push(bench.file());
    };
    step(&|bench| set_property(bench, Slot::World(Path::parse("player.jump").unwrap()), &Value::Number(2.0)).unwrap());
    step(&|bench| _ = bench.pick(&[2]).act("camera.startup"));
    step(&|bench| bench.set(2, "probe", Value::Switch(true)).unwrap());
    step(&|bench| bench.set(2, "probe.update", Value::Text("once".into())).unwrap());
    step(&|bench| edit_game_property(bench, EntityId(2), None, Some(("team", "red".into()))).unwrap());
    step(&|bench| bench.set(2, "camera", Value::Switch(false)).unwrap());
    step(&|bench| _ = bench.act("transform.reset"));
    let labels = [
        "Set Jump",
        "Set Startup Camera",
        "Add Reflection Probe",
        "Set Update",
        "Set Property",
        "Remove Camera",
        "Reset Transform",
    ];
    assert_eq!(bench.undo_labels(), labels);
    assert!(files[2].contains(r#""world": {"startup_camera": 2, "player": {"jump": 2}}"#));
    assert!(
        files[7].contains(r#""parent": 1, "probe": {"update": "once"}, "properties": {"team": "red"}}"#)
            && !files[7].contains("startup")
    );
    files.iter().rev().skip(1).for_each(|file| assert_eq!(&bench.keys("Ctrl+Z").file(), file));
}

#[test]
fn deleting_the_startup_camera_names_that_first_and_undo_restores_both() {
    for (keys, verb) in [("Delete", "Delete"), ("Ctrl+X", "Cut")] {
        let mut bench = Bench::new(CAMERA);
        bench.set_startup_camera(Some(EntityId(2))).unwrap();
        let before = bench.file();
        let question = bench.pick(&[1]).keys(keys).question().cloned().unwrap();
        assert!(question.verb == verb && question.effects[0].starts_with("Lookout is the startup camera"));
        answer(&mut bench, false).unwrap();
        assert!(bench.file() == before && answer(&mut bench, true).is_err());
        assert!(bench.keys(keys).pick(&[2]).question().is_none(), "it lapses with the selection");
        answer(bench.keys(keys), true).unwrap();
        if verb == "Cut" {
            bench.copied();
        }
        assert_eq!((bench.order(), bench.level().world().startup_camera), (vec![1], None));
        assert_eq!(bench.keys("Ctrl+Z").file(), before);
    }
    assert!(Bench::new(CAMERA).set_startup_camera(Some(EntityId(1))).unwrap_err().0.contains("has a camera"));
}

#[test]
fn world_settings_is_selected_alone_and_cannot_be_deleted_moved_or_duplicated() {
    let mut bench = Bench::new(THREE);
    assert!(bench.pick(&[1]).act("world.select").is_world_selected() && bench.selected().is_empty());
    for action in ["edit.delete", "edit.duplicate", "nudge.up", "order.later"] {
        assert!(bench.refusal(action).starts_with("World Settings cannot"));
    }
    assert!(!bench.act("select.all").act("select.none").is_world_selected());
}

#[test]
fn every_component_has_an_icon_that_picks_and_drags_its_entity_unless_a_wall_hides_it() {
    // The first three have labels in its place, and the others have no place.
    for component in Component::all().filter(|it| it.diagram().is_none()).filter(|it| {
        !matches!(
            it,
            Component::Area | Component::Measurement | Component::Route | Component::Wire | Component::Variable
        )
    }) {
        let mut bench = Bench::new(&format!(
            r#"{THREE}, {{"id": 4, "name": "It", "translation": [0, 0.5, 4], "{}": {}}}"#,
            component.key(),
            if component == Component::Class { "\"thing\"" } else { "{}" }
        ));
        bench.look([1.0, 4.0, 10.0], [0.0, 0.5, 4.0]);
        let icon = format!("{} of It", component.label());
        bench.click(&*icon);
        assert_eq!((bench.selected(), offered_tools(&bench).contains(&"model.bevel")), (vec![4], false), "{icon}");
        bench.drag(&*icon, icon.as_str().on(&bench) + glam::DVec2::X * 200.0);
        assert!(bench.position(4)[0] > 1.0, "{icon}");
        bench.keys("Ctrl+Z Escape").look([0.0, 1.0, -3.0], [0.0, 0.5, 4.0]);
        assert!(bench.overlay().is_empty(), "{icon}");
    }
}

#[test]
fn a_selected_light_shows_its_reach_and_properties_show_their_rows() {
    let mut bench = Bench::new(r#"{"id": 1, "light": {"range": 2}, "properties": {"on": "yes"}}"#);
    let marks = bench.pick(&[1]).overlay();
    assert!(marks.iter().filter(|mark| matches!(mark, Mark::Line { .. })).count() > 100);
    assert!(marks.iter().any(|mark| matches!(mark, Mark::Label { text, .. } if text == "on = yes")));
    edit_game_property(&mut bench, EntityId(1), None, Some(("off", "".into()))).unwrap();
    assert!(
        edit_game_property(&mut bench, EntityId(1), Some("off"), Some(("on", "".into())))
            .unwrap_err()
            .0
            .contains("already")
    );
    assert!(
        edit_game_property(&mut bench, EntityId(1), Some("off"), Some(("", "".into())))
            .unwrap_err()
            .0
            .contains("cannot be empty")
    );
}

#[test]
fn the_mannequin_is_as_tall_as_the_player_and_is_posed_by_its_pivots() {
    let mut bench = Bench::new("");
    set_property(&mut bench, Slot::World(Path::parse("player.height").unwrap()), &Value::Number(2.7)).unwrap();
    bench.act("create.mannequin").look([3.0, 2.0, 4.0], [0.0, 1.5, 0.0]);
    let bounds = bench.scene().subtree_bounds(bench.level(), EntityId(1));
    assert!(bounds.min.y.abs() < 1e-6 && (bounds.max.y - 2.7).abs() < 1e-6);

    let named = |bench: &Bench, name: &str| bench.level().walk().find(|entity| entity.name == name).unwrap().id.0;
    let (arm, hand) = (named(&bench, "Left upper arm"), named(&bench, "Left hand"));
    let shoulder = |bench: &Bench| bench.body(arm).pose.point(bench.entity(arm).components().joint.unwrap().pivot);
    let (pivot, hanging) = (shoulder(&bench), bench.position(hand));
    bench.click("Joint of Left upper arm");
    assert_eq!(bench.selected(), [arm], "through the closed group");
    bench.press("Rotate Z").move_to(SKY).keys("9 0 Enter");
    assert!(shoulder(&bench).abs_diff_eq(pivot, 1e-5));
    assert!(DVec3::from(bench.position(hand)).abs_diff_eq(pivot + DVec3::X * (pivot.y - hanging[1]), 1e-4));
    assert_eq!(bench.undo_labels(), ["Set Height", "Create Mannequin", "Rotate"]);
}

#[test]
fn a_camera_is_made_at_the_view_and_can_be_looked_through_and_a_light_hangs_over_the_floor() {
    let mut bench = Bench::new("");
    let view = bench.view().viewpoint();
    bench.act("create.camera").look([9.0; 3], [0.0; 3]);
    let seen = bench.act("camera.look_through").view().viewpoint();
    assert!(seen.eye == view.eye && seen.forward().abs_diff_eq(view.forward(), 1e-9));
    assert_eq!(bench.act("create.spot_light").position(2), [0.0, 2.25, 0.0]);
    assert_eq!(bench.entity(2).pose.degrees(), DVec3::NEG_X * 90.0);
}

#[test]
fn an_icon_is_not_a_face_and_only_the_icon_of_a_camera_takes_clicks() {
    let mut bench = Bench::new(r#"{"id": 1, "name": "It", "block": {"size": [4, 4, 4]}, "properties": {}}"#);
    bench.press_with(blockyard_editor::Button::Right, "Properties of It").release("Properties of It");
    assert_eq!((bench.selected(), bench.selection().face()), (vec![1], None));
    bench.act("select.mode_face").drag("Properties of It", [3.0, 0.0, 0.0]);
    assert_eq!((bench.size(1), bench.position(1)), ([4.0; 3], [3.0, 0.0, 0.0]));

    let mut bench = Bench::new(r#"{"id": 1, "camera": {}}"#);
    bench.look([0.0, 0.0, 0.5], [0.0; 3]);
    bench.click([0.1, 0.1, 0.0]);
    assert!(bench.selected().is_empty());
}

#[test]
fn each_mannequin_from_the_assets_panel_is_posed_alone() {
    let mut bench = Bench::new(THREE);
    (0..2).for_each(|_| place_in_view(&mut bench, blockyard_editor::mannequin().into()).unwrap());
    let chests = Vec::from_iter(bench.level().walk().filter(|part| part.name == "Chest").map(|part| part.id.0));
    bench.set(chests[0], "rotation_degrees.x", Value::Number(30.0)).unwrap();
    assert_ne!(bench.entity(chests[0]).pose.rotation, bench.entity(chests[1]).pose.rotation);
}

#[test]
fn what_is_added_from_the_context_menu_goes_where_that_was_opened() {
    const SPOT: [f64; 3] = [3.0, 0.0, 1.0];
    for (action, height) in [("create.player_start", 0.0), ("create.block", 1.0), ("create.point_light", 2.25)] {
        let mut bench = Bench::new("");
        bench.look([0.0, 10.0, 10.0], [0.0; 3]);
        bench.press_with(Button::Right, SPOT).release(SPOT);
        bench.run_at_menu(action).unwrap();
        bench.act(action);
        assert_eq!([bench.position(1), bench.position(2)], [[3.0, height, 1.0], [0.0, height, 0.0]], "{action}");
    }
}
