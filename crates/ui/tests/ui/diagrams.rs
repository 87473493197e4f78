//! The Logic panel under real passes.

use blockyard_level::EntityId;
use egui::{Event, vec2};
use serde_json::json;

use crate::window::*;

fn machine() -> Window {
    let state = |id: u64, name, x| json!({ "id": id, "parent": 20, "name": name, "state": { "at": [x, 0] } });
    let mut window = Window::new([
        block(1, [0.0; 3]),
        json!({ "id": 20, "machine": {} }),
        state(21, "Calm", 0),
        state(22, "Alarm", 240),
    ]);
    assert!(!window.shows("Diagram"));
    window.act("layout.logic");
    window
}

fn node(window: &Window, name: &str) -> egui::Pos2 {
    window.controls().into_iter().find(|it| it.label == name && it.role == "node").unwrap().rect.center()
}

#[test]
fn a_state_is_clicked_dragged_added_and_reached_from_the_keyboard() {
    let mut window = machine();
    let calm = node(&window, "Calm");
    window.click(calm).drag(calm, calm + vec2(0.0, 40.0));
    assert_eq!((window.entity(21)["state"]["at"].clone(), window.undo_labels()), (json!([0, 40]), vec!["Move States"]));
    assert_eq!(window.keys("Shift+ArrowRight").selected(), [21, 22]);
    assert_eq!(window.keys("c").keys("Ctrl+a").selected().len(), 3);
    window.double_click(calm - vec2(0.0, 70.0)).type_text("Patrol").keys("Enter");
    assert_eq!(window.undo_labels()[1..], ["Add Transition", "Add State", "Rename"]);
    assert_eq!(window.move_to([5.0, 0.0, 0.0]).keys("Ctrl+a").selected(), [1]);
}

#[test]
fn a_field_a_dialog_a_zoom_a_lost_focus_or_closing_the_panel_during_a_drag_leaves_no_edit() {
    let interruptions: [fn(&mut Window) -> &mut Window; 6] = [
        |it| it.act("layout.search"),
        |it| it.act("help.palette"),
        |it| it.scroll(100.0),
        |it| it.send([Event::WindowFocused(false)]),
        |it| it.act("layout.logic"),
        |it| it.keys("Escape"),
    ];
    for (place, interrupt) in interruptions.into_iter().enumerate() {
        let mut window = machine();
        let (before, calm) = (window.file(), node(&window, "Calm"));
        assert_ne!(window.click(calm).press(calm).move_to(calm + vec2(0.0, 40.0)).file(), before);
        assert_eq!(
            (interrupt(&mut window).release().file(), window.undo_labels(), window.gesture()),
            (before, vec![], None),
            "{place}"
        );
    }
}

fn nodes(window: &Window) -> Vec<String> {
    window.controls().into_iter().filter(|it| it.role == "node").map(|it| it.label).collect()
}

#[test]
fn a_new_machine_is_shown_at_once_and_an_inner_state_is_named_inside_its_outer() {
    let mut window = Window::new([]);
    assert_eq!(nodes(window.act("create.machine")), ["Idle", "Active"]);
    assert_eq!(window.entity(4)["transition"], json!({ "from": 2, "to": 3 }));
    window.pick(&[3]).act("logic.add_inner").type_text("Search").keys("Enter");
    assert_eq!(
        window.entity(5),
        json!({ "id": 5, "parent": 3, "name": "Search", "state": { "at": [20, 50], "initial": true } })
    );
    let card = |name| window.controls().into_iter().find(|it| it.label == name && it.role == "node").unwrap().rect;
    let [head, inner] = ["Active", "Search"].map(card);
    assert!(head.left() < inner.left() && inner.right() < head.right() && head.bottom() <= inner.top());
    assert_eq!(window.undo_labels(), ["Create Machine", "Add State", "Rename"]);
}

#[test]
fn a_new_flow_is_shown_at_once_and_play_lists_the_objective_that_has_begun() {
    let mut window = Window::new([with(block(1, [0.0, -1.0, 0.0]), json!({ "player_start": {} }))]);
    assert_eq!(nodes(window.act("create.flow")), ["First", "Then"]);
    assert_eq!(window.entity(5)["link"], json!({ "from": 3, "to": 4 }));
    let listed = |window: &mut Window| {
        window.advance(0.1);
        let viewport = window.send([]).workspace.viewport().unwrap();
        let texts = window.controls().into_iter().filter(|it| it.role == "label" && viewport.contains_rect(it.rect));
        Vec::from_iter(texts.map(|it| it.label).filter(|text| ["First", "Then"].contains(&&**text)))
    };
    assert!(listed(&mut window).is_empty());
    assert_eq!(listed(window.act("play.start")), ["First"]);
    blockyard_editor::connect(window.act("play.stop"), EntityId(1), EntityId(3)).unwrap();
    assert_eq!(listed(window.act("play.start")), ["Then"]);
}
