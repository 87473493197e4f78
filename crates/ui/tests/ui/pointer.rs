//! That the viewport's events reach the editor, whose own tests hold the rules.

use blockyard_editor::Input;
use egui::{Event, Modifiers, PointerButton, Pos2, vec2};
use serde_json::{Value, json};

use crate::window::{Place, Window, block, with};

const LEFT: [f64; 3] = [-4.5, 0.5, 1.0];
const MIDDLE: [f64; 3] = [-0.5, 0.5, 1.0];
const RIGHT: [f64; 3] = [3.5, 0.5, 1.0];

fn three() -> [Value; 3] {
    [1, 2, 3].map(|id| block(id, [id as f64 * 4.0 - 8.0, 1.0, 0.0]))
}

#[test]
fn clicks_modifiers_a_double_click_and_the_context_menu_select_by_the_rules() {
    let mut window = Window::new(three());
    window.double_click(MIDDLE);
    assert_eq!((window.selected(), window.selection().face()), (vec![2], None));
    window
        .hold(Modifiers::SHIFT)
        .click(LEFT)
        .hold(Modifiers::COMMAND)
        .click(MIDDLE)
        .hold(Modifiers::COMMAND)
        .click(RIGHT);
    assert!(window.selected() == [1, 3] && window.shows("2 selected · 3 solids"));
    window.right_click(LEFT).keys("Delete Escape");
    assert_eq!((window.selected(), window.undo_labels()), (vec![1, 3], vec![]));
    assert_eq!(window.right_click(MIDDLE).click("Delete").level().len(), 2);
    let start = window.right_click([0.0, 0.0, 3.0]).menu(&["Add Here", "Player Start"]).selected()[0];
    assert_eq!(
        (&window.entity(start)["translation"], &window.entity(start)["player_start"]),
        (&json!([0, 0, 3]), &json!({}))
    );
}

#[test]
fn the_marquee_encloses_one_way_and_crosses_the_other_from_the_fifth_pixel() {
    let beam = with(block(3, [0.0, -1.0, 0.0]), json!({ "block": { "size": [0.5, 0.5, 8] } }));
    let mut window = Window::new([block(1, [0.0, 0.0, -10.0]), block(2, [0.0, 0.0, 10.0]), beam]);
    let within = window.look([0.0; 3], [0.0, 0.0, -1.0]).control("Viewport").rect.shrink(12.0);
    assert_eq!(window.press(within.min).move_to(within.min + vec2(4.0, 0.0)).gesture(), None);
    assert_eq!(window.move_to(within.min + vec2(5.0, 0.0)).gesture(), Some("Marquee"));
    assert_eq!(window.move_to(within.max).release().selected(), [1]);
    assert_eq!(window.drag(within.max, within.min).selected(), [1, 3]);
}

#[test]
fn a_turned_parent_its_child_and_another_block_each_move_once_by_drag_and_by_key() {
    let [_, middle, right] = three();
    let child = with(block(4, [0.0, 2.0, 0.0]), json!({ "parent": 2 }));
    let mut window = Window::new([with(middle, json!({ "rotation": [0, 0.6, 0, 0.8] })), child, right]);
    window.pick(&[4, 2, 3]).drag(RIGHT, [3.5, 0.5, 3.0]).keys("ArrowLeft");
    assert_eq!(
        json!([2, 4, 3].map(|id| window.entity(id)["translation"].clone())),
        json!([[-0.25, 1, 2], [0, 2, 0], [3.75, 1, 2]])
    );
    assert_eq!(window.undo_labels(), ["Move", "Nudge"]);
}

#[test]
fn shift_with_a_press_on_a_grip_or_the_gizmo_moves_nothing_and_keeps_the_selection() {
    let mut window = Window::new(three());
    let before = window.pick(&[2]).file();
    for (tool, handle) in [("1", "Grip +X"), ("2", "Move Y"), ("3", "Rotate Y")] {
        window.keys(tool).hold(Modifiers::SHIFT).drag(handle, RIGHT);
        assert_eq!((window.file(), window.selected()), (before.clone(), vec![2]));
    }
}

#[test]
fn whatever_interrupts_a_drag_nothing_is_left_of_it() {
    type Start = fn(&Window) -> Pos2;
    let drags: [(&str, Start); 9] = [
        ("1", |it| MIDDLE.on(it)),
        ("1", |it| "Grip +X".on(it)),
        ("2", |it| "Move X".on(it)),
        ("3", |it| "Rotate Y".on(it)),
        ("e", |it| "Amount arrow".on(it)),
        ("b", |it| [0.0, 0.0, 4.0].on(it)),
        ("u", |it| [0.0, 0.0, 4.0].on(it)),
        ("1", |it| "Orange".on(it)),
        ("1", |it| [-5.0, 0.0, 4.0].on(it)),
    ];
    let interruptions: [fn(&mut Window); 6] = [
        |it| _ = it.keys("Escape"),
        |it| it.handle(Input::FocusLost),
        |it| _ = it.resize(1100.0, 730.0),
        |it| _ = it.keys("Ctrl+z"),
        |it| _ = it.keys("Ctrl+k Escape"),
        |it| it.open_level(three()),
    ];
    for (drag, (tool, start)) in drags.into_iter().enumerate() {
        for (way, interrupt) in interruptions.into_iter().enumerate() {
            let mut window = Window::new(three());
            let before = window.pick(&[1]).act("edit.lock").act("edit.unlock_all").pick(&[2]).keys(tool).file();
            let from = start(&window);
            assert!(window.press(from).move_to([5.0, 0.0, 3.0]).gesture().is_some(), "{drag}");
            interrupt(&mut window);
            window.move_to([4.0, 0.0, 4.0]).release();
            let kept = if way == 5 { (0, vec![]) } else { (2, vec![2]) };
            assert_eq!(
                (window.file(), (window.undo_labels().len(), window.selected())),
                (before, kept),
                "{drag} {way}"
            );
        }
    }
}

#[test]
fn a_double_click_opens_a_group_and_the_breadcrumb_leads_out() {
    let mut window = Window::new(three());
    assert_eq!(window.pick(&[1, 2]).keys("Ctrl+g Escape").click(LEFT).selected(), [4]);
    assert_eq!(window.double_click(LEFT).selected(), [1]);
    assert_eq!(window.click("Go to Level").selected(), [4]);
}

#[test]
fn the_camera_looks_flies_orbits_pans_and_zooms_and_the_axis_widget_gives_a_top_view() {
    let mut window = Window::new(three());
    let (centre, modifiers) = ("Viewport".on(&window), Modifiers::NONE);
    let beside = centre + vec2(60.0, 0.0);
    let back = |pressed| [Event::Key { key: egui::Key::S, physical_key: None, pressed, repeat: false, modifiers }];
    for way in 0..6 {
        let before = RIGHT.on(&window);
        match way {
            0 => window.drag_with(PointerButton::Secondary, centre, beside),
            1 => window.drag_with(PointerButton::Middle, centre, beside),
            2 => window.hold(Modifiers::ALT).drag(centre, beside),
            3 => window.scroll(-200.0),
            4 => window.send([Event::Zoom(0.8)]),
            _ => window.keys("Shift+F").send(back(true)).send(back(false)),
        };
        assert_ne!(RIGHT.on(&window), before, "{way}");
    }
    assert_eq!((window.undo_labels(), window.selected()), (vec![], vec![]));
    window.click("Top View");
    assert!([4.0, 0.0, 0.0].on(&window).distance([4.0, 50.0, 0.0].on(&window)) < 0.001);
}

#[test]
fn signs_that_egui_has_no_key_for_reach_a_gesture() {
    assert_eq!(
        Window::new(three()).pick(&[2]).keys("e").type_text("(1+2)*2").keys("Enter").entity(2)["block"]["size"][0],
        8
    );
}

#[test]
fn the_elevation_is_typed_beside_a_plan() {
    let mut window = Window::new(three());
    assert!(!window.keys("7").shows("Elevation"));
    assert_eq!(window.keys("b").fill("Elevation", "7/2").keys("Enter").plan_elevation(), Some(3.5));
}

#[test]
fn the_name_of_a_drawn_area_is_typed_at_once() {
    let mut window = Window::new([]);
    window.act("tool.area").drag([-2.0, 0.0, -2.0], [2.0, 0.0, 2.0]).keys("3 Enter");
    assert_eq!(window.type_text("Boss room").keys("Enter").names(), "Boss room");
    assert!(window.entity(window.selected()[0])["area"].is_object());
}
