use blockyard_editor::{Button, Event, Input, Modifiers, Preferences, Slot};
use blockyard_editor::{FieldEdit, Painting, step_history_to};
use blockyard_level::EntityId;
use blockyard_level::property::{Path, Value};
use glam::DVec2;

use crate::bench::*;

const FAR: DVec2 = DVec2::new(820.0, 560.0);

type Named = (&'static str, fn(&mut Bench));

/// Each starts a drag of block 2 and leaves the button down.
const DRAGS: [Named; 13] = [
    ("slide", |bench| _ = bench.press(MIDDLE)),
    ("spin", |bench| _ = bench.hold(Modifiers::CTRL).press_with(Button::Right, MIDDLE)),
    ("axis", |bench| _ = bench.keys("2").press("Move X")),
    ("copy", |bench| _ = bench.keys("2").hold(Modifiers::ALT).press("Move XZ")),
    ("ring", |bench| _ = bench.keys("3").press("Rotate Y")),
    ("grip", |bench| _ = bench.press("Grip +X")),
    ("face", |bench| _ = bench.act("select.mode_face").press(MIDDLE)),
    ("arrow", |bench| _ = bench.keys("E").press("Amount arrow")),
    ("draw", |bench| _ = bench.keys("B").press([0.0, 0.0, 4.0])),
    ("room", |bench| _ = bench.keys("R").press([0.0, 0.0, 4.0])),
    ("ruler", |bench| _ = bench.keys("U").press([0.0, 0.0, 4.0])),
    ("material", |bench| bench.begin(|cx| Painting::new(cx, material(4))).unwrap()),
    ("marquee", |bench| _ = bench.press(SKY)),
];

fn dragging(start: fn(&mut Bench)) -> (Bench, String) {
    let mut bench = Bench::new(THREE);
    bench.pick(&[1]).keys("Left Left Ctrl+Z").pick(&[2]).take_events();
    let before = bench.file();
    start(&mut bench);
    bench.move_to(FAR / 2.0).move_to(FAR);
    assert!(bench.gesture().is_some());
    (bench, before)
}

#[test]
fn every_interruption_of_every_drag_leaves_no_trace_and_the_late_release_does_nothing() {
    let interruptions: [Named; 6] = [
        ("Escape", |bench| _ = bench.keys("Escape")),
        ("blur", |bench| bench.handle(Input::FocusLost)),
        ("resize", |bench| bench.handle(Input::Resized(SIZE + 1.0))),
        ("undo", |bench| _ = bench.keys("Ctrl+Z")),
        ("dialog", |bench| _ = bench.keys("Ctrl+K")),
        ("tool", |bench| _ = bench.act("tool.rotate")),
    ];
    for (drag, start) in DRAGS {
        for (name, interrupt) in interruptions {
            let (mut bench, before) = dragging(start);
            assert!(["marquee", "ruler", "material"].contains(&drag) || bench.file() != before, "{drag} previews");
            interrupt(&mut bench);
            bench.move_to(FAR + 30.0).release(FAR + 30.0);
            assert_eq!((bench.file(), bench.selected()), (before, vec![2]), "{name} during {drag}");
            assert_eq!((bench.history().done(), bench.history().labels().len()), (1, 2), "{name} during {drag}");
            assert!(!bench.take_events().iter().any(|event| matches!(event, Event::Changed(..))));
        }
    }
}

#[test]
fn opening_a_level_ends_any_drag_and_clears_the_history_and_the_selection() {
    for (drag, start) in DRAGS {
        let (mut bench, _) = dragging(start);
        bench.open(level(THREE), None);
        bench.move_to(SKY).release(SKY);
        assert_eq!(bench.file(), Bench::new(THREE).file(), "{drag}");
        assert!(bench.history().labels().len() == 0 && bench.selection().is_empty() && bench.gesture().is_none());
    }
}

#[test]
fn each_drag_is_one_entry_that_clears_redo() {
    for (drag, start) in &DRAGS[..9] {
        let (mut bench, before) = dragging(*start);
        bench.release(FAR);
        bench.keys("Enter");
        assert_eq!((bench.history().done(), bench.history().labels().len()), (2, 2), "{drag}");
        assert_eq!(bench.keys("Ctrl+Z").file(), before, "{drag}");
    }
}

#[test]
fn during_a_gesture_edits_and_redo_are_refused_and_undo_names_it() {
    let (mut bench, _) = dragging(DRAGS[0].1);
    for action in ["edit.redo", "edit.delete", "create.block"] {
        assert!(bench.refusal(action).contains("Finish Move first"));
    }
    assert!(bench.set(1, "name", Value::Text("x".into())).is_err());
    assert_eq!(blockyard_editor::actions::find("edit.undo").unwrap().title(&bench), "Undo Move");
}

#[test]
fn a_drag_that_ends_where_it_began_is_no_entry_and_keeps_redo() {
    let (mut bench, before) = dragging(DRAGS[0].1);
    bench.move_to(MIDDLE).release(MIDDLE);
    assert_eq!((bench.file(), bench.history().next_redo()), (before, Some("Nudge")));
}

#[test]
fn losing_focus_keeps_an_operation_open_but_a_tool_switch_closes_it() {
    let mut bench = Bench::new(THREE);
    bench.pick(&[2]).keys("Ctrl+B . 2");
    bench.handle(Input::FocusLost);
    bench.handle(Input::Resized(SIZE * 0.9));
    assert_eq!((bench.gesture().unwrap(), bench.block(2).bevel), ("Bevel", 0.2));
    bench.act("tool.move");
    assert_eq!((bench.gesture(), bench.block(2).bevel), (None, 0.0));
}

#[test]
fn history_holds_64_entries_unless_a_preference_raises_that() {
    let mut bench = Bench::new(THREE);
    bench.pick(&[2]).keys(&vec!["Right"; 70].join(" "));
    step_history_to(&mut bench, 0).unwrap();
    assert_eq!((bench.history().labels().len(), bench.position(2)), (64, [1.5, 1.0, 0.0]));
    bench.set_preferences(Preferences { history_limit: 256, ..Preferences::default() });
    assert_eq!(bench.keys(&vec!["Right"; 70].join(" ")).history().done(), 70);
}

#[test]
fn history_drops_its_oldest_entries_at_256_mb() {
    let mut bench = Bench::new(THREE);
    // Each nudge keeps the name as it was before and after, which is 40 MB.
    bench.set(2, "name", Value::Text("n".repeat(20 << 20))).unwrap();
    bench.pick(&[2]).keys(&["Right"; 8].join(" "));
    assert_eq!((bench.undo_labels(), bench.history().bytes() >> 20), (vec!["Nudge"; 6], 240));
    step_history_to(&mut bench, 0).unwrap();
    assert_eq!(bench.position(2), [0.5, 1.0, 0.0]);
}

#[test]
fn both_redo_keys_work() {
    let mut bench = Bench::new(THREE);
    assert_eq!(bench.pick(&[2]).keys("Right Right Ctrl+Z Ctrl+Z Ctrl+Y Ctrl+Shift+Z").position(2), [0.5, 1.0, 0.0]);
}

#[test]
fn undoing_a_delete_brings_back_the_same_ids_in_the_same_places() {
    let mut bench = Bench::new(&format!(r#"{THREE}, {{"id": 4, "parent": 2}}"#));
    let before = bench.file();
    assert_eq!(bench.pick(&[4, 2]).keys("Delete").order(), [1, 3]);
    assert_eq!(bench.keys("Ctrl+Z").file(), before);
}

#[test]
fn what_is_created_is_selected_until_it_is_undone_and_its_id_is_not_reused() {
    let mut bench = Bench::new(THREE);
    assert_eq!(bench.act("create.block").selected(), [4]);
    assert!(bench.keys("Ctrl+Z").selection().is_empty());
    assert_eq!(bench.act("create.block").selected(), [5]);
}

#[test]
fn a_field_is_one_entry_from_focus_to_blur_and_a_click_commits_it_and_then_acts() {
    let mut bench = Bench::new(THREE);
    bench
        .pick(&[2])
        .begin(|cx| FieldEdit::new(cx, Slot::Entity(EntityId(2), Path::parse("block.size.y").unwrap()), false))
        .unwrap();
    [0.5, 3.0, 3.5].into_iter().for_each(|height| {
        bench.with_gesture(|field: &mut FieldEdit, cx| field.preview(cx, Ok(Value::Number(height))))
    });
    bench.click(LEFT);
    assert_eq!((bench.undo_labels(), bench.size(2), bench.selected()), (vec!["Set Size"], [2.0, 3.5, 2.0], vec![1]));
    assert_eq!(bench.solid(2).log.len(), 1);
}

#[test]
fn a_typed_value_out_of_range_is_refused_but_a_dragged_one_stops_at_the_limit() {
    for (dragged, bevel) in [(false, 0.0), (true, 0.9)] {
        let mut bench = Bench::new(THREE);
        bench
            .begin(|cx| FieldEdit::new(cx, Slot::Entity(EntityId(2), Path::parse("block.bevel").unwrap()), dragged))
            .unwrap();
        [0.5, 5.0].into_iter().for_each(|value| {
            bench.with_gesture(|field: &mut FieldEdit, cx| field.preview(cx, Ok(Value::Number(value))))
        });
        assert_eq!((bench.finish_field().is_ok(), bench.block(2).bevel), (dragged, bevel));
    }
}

#[test]
fn a_dialog_play_undo_or_another_level_closes_an_operation_unapplied() {
    let endings: [Named; 4] = [
        ("dialog", |bench| _ = bench.keys("Ctrl+K")),
        ("play", |bench| _ = bench.act("play.start").keys("P")),
        ("undo", |bench| _ = bench.keys("Ctrl+Z")),
        ("opening", |bench| bench.open(level(THREE), None)),
    ];
    for (name, end) in endings {
        let mut bench = Bench::new(THREE);
        let before = bench.file();
        assert_eq!(bench.pick(&[2]).keys("Ctrl+B . 2").block(2).bevel, 0.2);
        end(&mut bench);
        assert_eq!((bench.gesture(), bench.file(), bench.history().done()), (None, before, 0), "{name}");
    }
}

#[test]
fn a_grip_or_a_field_that_ends_where_it_began_is_no_entry_and_keeps_redo() {
    let mut bench = Bench::new(THREE);
    let before = bench.pick(&[2]).keys("Left Ctrl+Z").file();
    let grip = "Grip +X".on(&bench);
    bench.press(grip).move_to(FAR).move_to(grip).release(grip);
    bench
        .begin(|cx| FieldEdit::new(cx, Slot::Entity(EntityId(2), Path::parse("block.size.y").unwrap()), false))
        .unwrap();
    [3.0, 2.0].into_iter().for_each(|height| {
        bench.with_gesture(|field: &mut FieldEdit, cx| field.preview(cx, Ok(Value::Number(height))))
    });
    bench.finish_field().unwrap();
    assert_eq!((bench.file(), bench.history().done(), bench.history().next_redo()), (before, 0, Some("Nudge")));
}

#[test]
fn undo_and_redo_name_the_entry_that_they_would_act_on() {
    let titles =
        |bench: &Bench| ["edit.undo", "edit.redo"].map(|id| blockyard_editor::actions::find(id).unwrap().title(bench));
    let mut bench = Bench::new(THREE);
    assert_eq!(titles(bench.pick(&[2]).keys("Ctrl+B . 2 Enter")), ["Undo Bevel", "Redo"]);
    assert_eq!(titles(bench.keys("Ctrl+Z")), ["Undo", "Redo Bevel"]);
}
