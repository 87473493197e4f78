use egui::{Modifiers, vec2};
use serde_json::json;

use crate::window::{Window, block};

#[test]
fn rows_reorder_as_a_block_reparent_rename_hide_and_are_searched() {
    let mut window = Window::lettered();
    let top = window.control("A").rect.center_top() + vec2(0.0, 2.0);
    assert_eq!(window.click("E").hold(Modifiers::COMMAND).click("C").drag("C", top).names(), "CEABD");
    let moved = window.drag("B", "D").entity(2);
    assert_eq!((&moved["parent"], &moved["translation"]), (&json!(4), &json!([-6, 0, 0])));
    assert_eq!(window.keys("ArrowUp F2 Q Enter").double_click("A").keys("R Enter").names(), "CERQB");
    assert_eq!(window.click("Hide E").undo_labels(), ["Reorder", "Reparent", "Rename", "Rename", "Hide"]);

    let rows = window.fill("Search", "b").keys("Enter").controls().into_iter().filter(|it| it.role == "treeItem");
    assert_eq!(Vec::from_iter(rows.map(|row| row.label)), ["B"]);
    assert_eq!(window.click("Lock B").entity(2)["locked"], true);
}

#[test]
fn it_scrolls_to_a_primary_that_is_deep_in_a_folded_group() {
    let group =
        [json!({ "id": 50, "group": {} })].into_iter().chain((51..60).map(|id| json!({ "id": id, "parent": 50 })));
    let mut window = Window::new((1..=20).map(|id| block(id, [0.0; 3])).chain(group));
    window.pick(&[59]).wait(1.0);
    assert!(window.control("Entity 59").rect.top() < window.control("History").rect.top());
}

#[test]
fn it_lets_go_of_the_keys_when_the_pointer_is_back_over_the_scene() {
    let mut window = Window::lettered();
    assert_eq!(window.click("B").keys("End").selected(), [5]);
    window.click("B").move_to("Viewport").keys("PageUp End");
    assert_eq!((window.selected(), window.undo_labels()), (vec![2], vec!["Nudge", "Align"]));
}
