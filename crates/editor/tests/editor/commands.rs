use blockyard_editor::{Chord, Keymap, Preferences, RowDrop, actions};
use blockyard_editor::{drop_selection_at, offered_tools, paste, set_property};
use blockyard_level::EntityId;
use blockyard_level::property::{Path, Value};

use crate::bench::*;

#[test]
fn a_bad_value_is_refused_with_its_reason_and_changes_nothing() {
    let mut bench = Bench::new(THREE);
    let before = bench.file();
    for (path, value, reason) in [
        ("block.bevel", Value::Number(f64::NAN), "finite"),
        ("block.bevel", Value::Number(0.91), "between 0 m and 0.9 m"),
        ("block.size", Value::Numbers(vec![1.0, 0.0, 1.0]), "between 0.001 m and 100000 m"),
        ("block.size", Value::Numbers(vec![1.0]), "3 numbers"),
        ("translation", Value::Numbers(vec![9e5, 9e5, 0.0]), "1,000 km"),
        ("translation.x", Value::Number(f64::INFINITY), "finite"),
        ("rotation", Value::Numbers(vec![0.0; 4]), "not all zero"),
        ("hidden", Value::Number(1.0), "true or false"),
        ("id", Value::Number(7.0), "read-only"),
        ("parent", Value::Number(1.0), "only through Reparent"),
        ("group.kind", Value::Text("zone".into()), "Middle has no Kind"),
        ("colour", Value::Number(1.0), "There is no property"),
    ] {
        let refusal = bench.set(2, path, value).unwrap_err().0;
        assert!(refusal.contains(reason), "{path}: {refusal}");
    }
    assert_eq!((bench.file(), bench.history().done(), bench.level().revision()), (before, 0, 0));
}

#[test]
fn the_level_and_the_selection_have_separate_revisions() {
    let mut bench = Bench::new(THREE);
    let selection = bench.pick(&[2]).selection_revision();
    bench.set(2, "block.size", Value::Numbers(vec![2.0; 3])).unwrap();
    assert_eq!((bench.level().revision(), bench.history().done()), (0, 0));
    bench.set(2, "block.insets[2]", Value::Number(0.1)).unwrap();
    bench.drag(MIDDLE, RIGHT);
    assert!(bench.level().revision() > 1 && bench.selection_revision() == selection);
}

#[test]
fn rotation_is_stored_as_a_unit_quaternion_and_edited_as_degrees() {
    let mut bench = Bench::new(THREE);
    bench.set(2, "rotation", Value::Numbers(vec![0.0, 2.0, 0.0, 2.0])).unwrap();
    assert_eq!(bench.entity(2).pose.degrees().to_array(), [0.0, 90.0, 0.0]);
    bench.set(2, "rotation_degrees.y", Value::Number(180.0)).unwrap();
    assert_eq!(bench.entity(2).pose.rotation.to_array(), [0.0, 1.0, 0.0, 0.0]);
}

#[test]
fn reparenting_keeps_the_world_pose_and_refuses_a_cycle() {
    let mut bench = Bench::new(THREE);
    bench.set(1, "rotation_degrees.y", Value::Number(30.0)).unwrap();
    drop_selection_at(bench.pick(&[3]), RowDrop::Inside(Some(EntityId(1)))).unwrap();
    assert_eq!((bench.entity(3).parent, bench.position(3)), (Some(EntityId(1)), [4.0, 1.0, 0.0]));
    assert_eq!(bench.level().world_pose(EntityId(3)).degrees().to_array(), [0.0; 3]);
    assert!(drop_selection_at(bench.pick(&[1]), RowDrop::Inside(Some(EntityId(3)))).unwrap_err().0.contains("cycle"));
}

#[test]
fn a_selection_that_cannot_wholly_be_served_is_refused_by_name() {
    let mut bench = Bench::new(&format!(r#"{THREE}, {{"id": 4, "name": "Spawn", "player_start": {{}}}}"#));
    bench.set(3, "locked", Value::Switch(true)).unwrap();
    bench.set(1, "block.bevel", Value::Number(0.1)).unwrap();
    let before = bench.file();
    for action in ["edit.delete", "edit.cut", "edit.duplicate", "nudge.left", "edit.align", "group.make", "order.later"]
    {
        assert!(bench.pick(&[1, 3, 2]).refusal(action).starts_with("Right is locked"), "{action}");
    }
    assert_eq!(bench.pick(&[1, 4]).refusal("model.reset"), "Spawn is not a solid.");
    assert_eq!(bench.refusal("group.dissolve"), "Left is not a group.");
    bench.pick(&[2, 3]).drag(MIDDLE, LEFT);
    assert!(bench.message().text.starts_with("Right is locked"));
    assert_eq!(bench.file(), before);
}

#[test]
fn tools_follow_from_components_and_not_from_names() {
    let mut bench = Bench::new(
        r#"{"id": 1, "name": "Block", "player_start": {}}, {"id": 2, "name": "Light", "translation": [0, 1, 3], "block": {"size": [2, 2, 2]}}"#,
    );
    assert!(!offered_tools(&*bench.pick(&[1])).iter().any(|id| id.starts_with("model.")));
    assert!(bench.refusal("model.bevel").contains("not a solid"));
    let whole = [
        "model.bevel",
        "model.reset",
        "model.edit_mesh",
        "tool.clip",
        "model.roof",
        "model.railing",
        "edit.array",
        "edit.duplicate",
        "edit.mirror",
        "edit.align",
        "edit.snap",
    ];
    assert_eq!(offered_tools(&*bench.pick(&[2])), whole);
    bench.click([0.5, 0.5, 4.0]);
    assert_eq!(
        offered_tools(&bench),
        ["model.extrude", "model.inset", "model.bevel", "model.edit_mesh", "tool.clip", "model.roof", "model.railing"]
    );
    assert!(bench.refusal("tool.scale").contains("Drag a face grip, or type a size"));
}

#[test]
fn several_entities_are_edited_together_and_mixed_values_are_marked() {
    let mut bench = Bench::new(THREE);
    let [x, y] = ["translation.x", "translation.y"].map(|path| Path::parse(path).unwrap());
    assert_eq!([x, y].map(|path| bench.pick(&[1, 3]).shared_value(path).unwrap().mixed), [true, false]);
    set_property(&mut bench, blockyard_editor::Slot::Selection(y), &Value::Number(5.0)).unwrap();
    assert_eq!((bench.position(1), bench.position(3), bench.history().done()), ([-4.0, 5.0, 0.0], [4.0, 5.0, 0.0], 1));
}

#[test]
fn no_two_actions_share_an_id_or_a_key() {
    let keymap = Keymap::default();
    for action in actions::all() {
        assert_eq!(actions::all().filter(|other| other.id == action.id).count(), 1, "{}", action.id);
        for chord in action.chords(&keymap) {
            let users: Vec<_> =
                actions::all().filter(|other| other.chords(&keymap).contains(&chord)).map(|it| it.id).collect();
            assert_eq!(users, [action.id], "{chord}");
            assert!(
                chord.is_clipboard() || actions::rebind(&mut keymap.clone(), action, Some(chord)).is_ok(),
                "{chord} is reserved"
            );
        }
    }
}

#[test]
fn a_key_can_be_rebound_unless_it_clashes() {
    let (mut keymap, delete) = (Keymap::default(), actions::find("edit.delete").unwrap());
    assert!(
        actions::rebind(&mut keymap, delete, Chord::parse("Ctrl+D")).unwrap_err().0.contains("already runs Duplicate")
    );
    assert!(
        actions::rebind(&mut keymap, delete, Chord::parse("Ctrl+W")).unwrap_err().0.contains("the browser keeps it")
    );
    actions::rebind(&mut keymap, delete, Chord::parse("F9")).unwrap();
    let mut bench = Bench::new(THREE);
    bench.set_preferences(Preferences { keymap, ..Preferences::default() });
    assert_eq!(bench.pick(&[2]).keys("Delete").order(), [1, 2, 3]);
    assert_eq!(bench.keys("F9").order(), [1, 3]);
    let keymap = serde_json::from_str(r#"{"tool.ruler": "Delete"}"#).unwrap();
    bench.set_preferences(Preferences { keymap, ..Preferences::default() });
    assert_eq!(bench.pick(&[1]).keys("Delete").tool(), "ruler");
}

#[test]
fn what_is_cut_pastes_into_another_level_on_the_surface_under_the_pointer() {
    let mut source = Bench::new(&format!(
        r#"{THREE}, {{"id": 4, "parent": 3, "translation": [0, 2, 0], "block": {{"size": [1, 2, 1]}}}}, {{"id": 5, "parent": 4}}"#
    ));
    let copied = &source.pick(&[4]).act("edit.cut").copied();
    assert_eq!((source.order(), source.undo_labels()), (vec![1, 2, 3], vec!["Cut"]));

    let mut target = Bench::new(THREE);
    paste(target.move_to([-4.5, 2.0, 0.5]), copied).unwrap();
    assert_eq!((target.selected(), target.position(4)), (vec![4], [-4.5, 3.0, 0.5]));
    assert_eq!((target.entity(5).parent, target.undo_labels()), (Some(EntityId(4)), vec!["Paste"]));
}

#[test]
fn the_file_edit_and_help_menus_hold_the_usual_items() {
    for (title, items) in [
        ("File", "New,Open,Recent Levels,Import,Download,Export,Share Link,Close Level"),
        ("Edit", "Undo,Redo,Cut,Copy,Paste,Duplicate,Delete,Select All,Deselect All,Invert Selection"),
        ("Help", "Shortcuts,About"),
    ] {
        let sections = actions::MENUS.iter().find(|menu| menu.title == title).unwrap().sections;
        let labels = sections.iter().flat_map(|section| section.actions().map(|it| it.label).chain(section.submenu));
        let labels: Vec<_> = labels.map(|label| label.trim_end_matches('…')).collect();
        items.split(',').for_each(|item| assert!(labels.contains(&item), "{title} lacks {item}"));
    }
}

#[test]
fn a_block_that_has_a_camera_still_offers_its_modeling_tools() {
    let mut bench = Bench::new(r#"{"id": 1, "block": {"size": [2, 2, 2]}, "camera": {}}"#);
    let tools = offered_tools(&*bench.pick(&[1]));
    assert!(["model.bevel", "model.reset", "edit.mirror", "camera.startup"].iter().all(|id| tools.contains(id)));
}

#[test]
fn the_context_menu_of_one_object_offers_only_what_works_on_it() {
    let objects = [
        r#"{"id": 1, "block": {"size": [2, 2, 2]}}"#,
        r#"{"id": 1, "room": {"size": [4, 3, 4]}}"#,
        r#"{"id": 1, "light": {}}"#,
        r#"{"id": 1, "group": {}}, {"id": 2, "parent": 1, "block": {"size": [2, 2, 2]}}"#,
    ];
    for object in objects {
        for action in blockyard_editor::actions::all().filter(|action| action.in_context_menu) {
            let mut bench = Bench::new(object);
            if action.availability(bench.pick(&[1])).is_ok() {
                assert_eq!(bench.run(action.id), Ok(()), "{} on {object}", action.id);
            }
        }
    }
}
