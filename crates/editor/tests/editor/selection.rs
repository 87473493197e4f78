use blockyard_editor::{appearance, select_between};
use std::cell::Cell;
use std::rc::Rc;

use blockyard_editor::{Button, Event, Input, Key, Modifiers, Repaint};
use blockyard_level::property::Value;
use blockyard_level::{EntityId, Side};
use glam::DVec2;

use crate::bench::*;

#[test]
fn a_click_selects_the_solid_and_its_face_except_in_object_mode() {
    let mut bench = Bench::new(THREE);
    bench.click(MIDDLE);
    assert_eq!((bench.selected(), bench.selection().side()), (vec![2], Some(Side::PosZ)));
    bench.click([0.0, 2.0, 0.0]);
    assert_eq!(bench.selection().side(), Some(Side::PosY), "a click on a grip goes through");
    bench.act("select.mode_object").click(LEFT);
    assert_eq!((bench.selected(), bench.selection().side()), (vec![1], None));
}

#[test]
fn a_double_click_selects_the_whole_solid_and_keeps_the_mode() {
    let mut bench = Bench::new(THREE);
    bench.act("select.mode_face").double_click(MIDDLE);
    assert_eq!((bench.selected(), bench.selection().side()), (vec![2], None));
    bench.click(LEFT);
    assert_eq!(bench.selection().side(), Some(Side::PosZ));
}

#[test]
fn shift_adds_ctrl_toggles_and_with_both_ctrl_wins() {
    let mut bench = Bench::new(THREE);
    bench.click(LEFT);
    bench.hold(Modifiers::SHIFT).click(RIGHT);
    bench.hold(Modifiers::CTRL).click(MIDDLE);
    assert_eq!((bench.selected(), bench.selection().side()), (vec![1, 3, 2], None));
    bench.hold(Modifiers { shift: true, ..Modifiers::CTRL }).click(MIDDLE);
    assert_eq!(bench.selection().primary(), Some(EntityId(3)));
    bench.hold(Modifiers::SHIFT).click(LEFT);
    assert_eq!(bench.selected(), [3, 1]);
}

#[test]
fn empty_space_clears_the_selection_unless_a_modifier_is_held() {
    let mut bench = Bench::new(THREE);
    bench.pick(&[1]).hold(Modifiers::SHIFT).click(SKY);
    bench.hold(Modifiers::CTRL).click(SKY);
    assert_eq!(bench.selected(), [1]);
    bench.click(SKY);
    assert!(bench.selection().is_empty());
}

#[test]
fn a_four_pixel_wobble_is_a_click_and_five_pixels_is_a_marquee() {
    let mut bench = Bench::new(THREE);
    bench.press(SKY).move_to(SKY + DVec2::new(4.0, 0.0));
    assert_eq!(bench.gesture(), None);
    bench.move_to(SKY + DVec2::new(3.0, 4.0));
    assert_eq!(bench.gesture().unwrap(), "Marquee");
}

#[test]
fn a_press_on_a_member_keeps_the_set_until_it_is_released_unmoved() {
    let mut bench = Bench::new(THREE);
    bench.pick(&[1, 2]).press(LEFT);
    assert_eq!(bench.selected(), [1, 2]);
    bench.release(LEFT);
    assert_eq!(bench.selected(), [1]);
}

#[test]
fn a_drag_from_an_unselected_object_does_nothing() {
    let mut bench = Bench::new(THREE);
    let before = bench.pick(&[1]).file();
    bench.drag(MIDDLE, RIGHT);
    assert_eq!((bench.file(), bench.selected()), (before, vec![1]));
}

#[test]
fn a_right_click_keeps_a_member_selects_anything_else_and_opens_the_menu() {
    let mut bench = Bench::new(THREE);
    bench.pick(&[1, 2]).press_with(Button::Right, LEFT).release(LEFT);
    assert_eq!(bench.selected(), [1, 2]);
    bench.press_with(Button::Right, RIGHT).release(RIGHT);
    assert_eq!(bench.selected(), [3]);
    assert_eq!(bench.take_prompts(), [blockyard_editor::Prompt::ContextMenu; 2]);
}

#[test]
fn a_listener_can_refuse_a_change_but_not_the_loss_of_what_was_deleted() {
    let mut bench = Bench::new(THREE);
    let asked = Rc::new(Cell::new((0, 0)));
    let record = asked.clone();
    bench.pick(&[1, 3]).set_selection_guard(move |from, to| {
        record.set((from.len(), to.len()));
        false
    });
    bench.click(MIDDLE);
    assert_eq!((bench.selected(), asked.get()), (vec![1, 3], (2, 1)));
    bench.take_events();
    bench.keys("Delete");
    let announced =
        |event: &Event| matches!(event, Event::SelectionChanged { from, to } if from.len() == 2 && to.is_empty());
    assert!(bench.take_events().iter().any(announced));
}

#[test]
fn repainting_costs_what_changed_and_not_what_is_selected() {
    let mut bench = Bench::new(&vec![r#"{"block": {"size": [1, 1, 1]}}"#; 500].join(","));
    bench.pick(&Vec::from_iter(1..500)).take_repaint();
    bench.pick(&Vec::from_iter(1..=500));
    assert_eq!(bench.take_repaint(), Repaint::Only([499, 500].map(EntityId).into_iter().collect()));
    let [first, last] = [1, 500].map(|id| appearance(&bench, EntityId(id)).unwrap());
    assert_eq!([first.selected, first.primary, last.selected, last.primary], [true, false, true, true]);
}

#[test]
fn escape_does_one_thing_per_press() {
    let mut bench = Bench::new(THREE);
    bench.pick(&[1, 2]).keys("Ctrl+G").double_click(MIDDLE);
    bench.keys("2 Ctrl+B Shift+F");
    let state = |bench: &Bench| {
        let flying = bench.hint("Esc") == Some("stop flying");
        [
            flying,
            bench.gesture().is_some(),
            !bench.selection().is_empty(),
            bench.open_group().is_some(),
            bench.tool() != "select",
        ]
    };
    for presses in 0..=5 {
        assert_eq!(state(&bench), std::array::from_fn(|step| step >= presses));
        bench.keys("Escape");
    }
}

#[test]
fn during_an_operation_the_viewport_selects_and_hovers_nothing() {
    let mut bench = Bench::new(THREE);
    assert_eq!(bench.move_to(LEFT).hover(), Some(EntityId(1)));
    bench.pick(&[2]).keys("E 1").double_click(LEFT);
    assert_eq!((bench.selected(), bench.hover(), bench.size(2)), (vec![2], None, [3.0, 2.0, 2.0]));
    bench.pick(&[3]);
    assert_eq!((bench.gesture(), bench.size(2)), (None, [2.0; 3]), "selecting elsewhere cancels it first");
}

#[test]
fn hints_follow_what_a_press_would_do() {
    let mut bench = Bench::new(THREE);
    assert_eq!(bench.move_to(SKY).hint("Drag"), Some("marquee"));
    assert_eq!(bench.move_to(MIDDLE).hint("Drag"), None);
    assert_eq!(bench.pick(&[2]).hint("Drag"), Some("move"));
    assert_eq!(bench.hold(Modifiers::SHIFT).hint("Drag"), None);
    assert_eq!(bench.hold(Modifiers::CTRL).hint("Click"), Some("toggle"));
    assert_eq!(bench.hold(Modifiers::ALT).hint("Drag"), Some("orbit"));
    assert_eq!(bench.hold(Modifiers::NONE).move_to("Grip +X").hint("Drag"), Some("resize"));
}

#[test]
fn the_marquee_encloses_one_way_and_crosses_the_other() {
    let mut bench = Bench::new(
        r#"{"id": 1, "translation": [0, 0, -10], "block": {"size": [1, 1, 1]}},
           {"id": 2, "translation": [0, 0, 10], "block": {"size": [1, 1, 1]}},
           {"id": 3, "translation": [0, -1, 0], "block": {"size": [0.5, 0.5, 8]}}"#,
    );
    bench.look([0.0; 3], [0.0, 0.0, -1.0]);
    bench.drag(SKY, SIZE - SKY);
    assert_eq!(bench.selected(), [1]);
    bench.drag(SIZE - SKY, SKY);
    assert_eq!(bench.selected(), [1, 3]);
    bench.hold(Modifiers::CTRL).drag(SKY, SIZE - SKY);
    assert_eq!(bench.selected(), [3]);
    bench.hold(Modifiers::SHIFT).drag(SKY, SIZE - SKY);
    assert_eq!(bench.selected(), [3, 1]);
}

#[test]
fn among_many_blocks_the_marquee_takes_those_whose_corners_say_so() {
    let block = |index: u64| {
        let (x, z, side) = (index % 30 * 3, index / 30 * 3, 1 + index % 4);
        format!(
            r#"{{"translation": [{x}, 1, {z}], "rotation": [0, 0.6, 0, 0.8], "block": {{"size": [{side}, 2, 1]}}}}"#
        )
    };
    let mut bench = Bench::new(&Vec::from_iter((0..900).map(block)).join(","));
    bench.look([45.0, 70.0, 130.0], [45.0, 0.0, 45.0]);
    let (low, high) = (DVec2::new(300.0, 280.0), DVec2::new(640.0, 450.0));
    let with_rectangle = |bench: &Bench, wanted: &dyn Fn(DVec2, DVec2) -> bool| {
        Vec::from_iter((1..=900).filter(|id| {
            let corners = bench.body(*id).corners().map(|corner| corner.to_array().on(bench));
            wanted(corners.into_iter().fold(SIZE * 9.0, DVec2::min), corners.into_iter().fold(-SIZE, DVec2::max))
        }))
    };
    let enclosed = with_rectangle(&bench, &|min, max| min.cmpge(low).all() && max.cmple(high).all());
    let touched = with_rectangle(&bench, &|min, max| min.cmple(high).all() && max.cmpge(low).all());
    assert!(enclosed.len() > 100 && touched.len() > enclosed.len() && touched.len() < 800);
    select_between(&mut bench, low, high).unwrap();
    assert_eq!(bench.selected(), enclosed);
    select_between(&mut bench, high, low).unwrap();
    assert_eq!(bench.selected(), touched);
}

#[test]
fn a_marquee_that_crosses_the_empty_middle_of_a_group_takes_it() {
    let mut bench = Bench::new(THREE);
    bench.pick(&[2]).keys("Delete").pick(&[1, 3]).keys("Ctrl+G Escape");
    let middle = MIDDLE.on(&bench);
    bench.drag(middle + 10.0, middle - 10.0);
    assert_eq!(bench.selected(), [4]);
    bench.drag(middle - 10.0, middle + 10.0);
    assert!(bench.selection().is_empty());
}

#[test]
fn only_select_starts_a_marquee_and_m_starts_one_on_a_solid() {
    let mut bench = Bench::new(THREE);
    bench.keys("2").drag(SKY, SIZE);
    assert!(bench.selection().is_empty());
    bench.keys("1").key_down(Key::Char('M')).drag(RIGHT, MIDDLE);
    assert_eq!((bench.selected(), bench.selection().side()), (vec![2, 3], None));
}

#[test]
fn hidden_and_locked_things_are_skipped_but_can_still_be_selected_by_name() {
    let mut bench = Bench::new(THREE);
    bench.pick(&[1]).keys("H");
    assert!(bench.selection().is_empty() && appearance(&bench, EntityId(1)).is_none());
    bench.set(3, "locked", Value::Switch(true)).unwrap();
    bench.click(LEFT);
    assert!(bench.selection().is_empty());
    assert_eq!(bench.press(RIGHT).move_to(SKY).gesture().unwrap(), "Marquee", "a locked thing is a miss");
    bench.handle(Input::FocusLost);
    bench.drag(SKY, SIZE);
    assert_eq!(bench.selected(), [2]);
    assert_eq!(bench.keys("Ctrl+I").selected(), [0; 0]);
    assert_eq!(bench.keys("Ctrl+A").selected(), [2]);
    assert_eq!(bench.pick(&[1, 3]).selected(), [1, 3]);
    assert_eq!(bench.keys("Alt+H Alt+L Ctrl+A").selected(), [1, 2, 3]);
}

#[test]
fn a_marquee_is_solid_when_it_encloses_and_dashed_when_it_crosses() {
    for (from, expected) in [(SKY, false), (DVec2::new(SIZE.x - SKY.x, SKY.y), true)] {
        let marks = Bench::new(THREE).press(from).move_to(SIZE / 2.0).overlay();
        let is_outline = |mark: &blockyard_editor::Mark| matches!(mark, blockyard_editor::Mark::Line { dashed, .. } if *dashed == expected);
        assert!(marks.iter().any(is_outline), "{from}");
    }
}

#[test]
fn a_marquee_or_a_modified_click_clears_the_face_in_face_mode_too() {
    let changes: [fn(&mut Bench); 2] = [
        |bench| bench.hold(Modifiers::SHIFT).drag(SKY, SKY + 20.0),
        |bench| bench.hold(Modifiers::SHIFT).click(MIDDLE),
    ];
    for change in changes {
        let mut bench = Bench::new(THREE);
        bench.act("select.mode_face").click(MIDDLE);
        assert_eq!(bench.selection().side(), Some(Side::PosZ));
        change(&mut bench);
        assert_eq!((bench.selected(), bench.selection().side()), (vec![2], None));
    }
}

#[test]
fn a_press_on_the_gizmo_does_not_reach_what_is_behind_it_and_a_drag_hovers_nothing() {
    let mut bench =
        Bench::new(&format!(r#"{THREE}, {{"id": 4, "translation": [0, -1, 0], "block": {{"size": [40, 2, 40]}}}}"#));
    bench.pick(&[2]).keys("2").click("Move X");
    assert_eq!(bench.selected(), [2]);
    assert_eq!(bench.press("Move X").move_to(RIGHT).hover(), None);
    bench.release(RIGHT);
    assert_eq!((bench.selected(), bench.undo_labels()), (vec![2], vec!["Move"]));
}

#[test]
fn m_starts_a_toggling_marquee_on_a_solid_also_when_ctrl_went_down_first() {
    let mut bench = Bench::new(THREE);
    bench.pick(&[1, 2]).hold(Modifiers::CTRL).key_down(Key::Char('M')).drag(RIGHT, MIDDLE);
    assert_eq!(bench.selected(), [1, 3]);
}

#[test]
fn lock_shows_as_on_and_unlocks_when_it_is_run_again() {
    let (mut bench, lock) = (Bench::new(THREE), blockyard_editor::actions::find("edit.lock").unwrap());
    assert_eq!(lock.is_on(bench.pick(&[1]).keys("L")), Some(true));
    assert!(!bench.keys("L").entity(1).locked);
}
