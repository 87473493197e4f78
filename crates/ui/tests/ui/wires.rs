//! Wires in the outliner and the inspector.

use serde_json::json;

use crate::window::*;

fn yard() -> Window {
    Window::new([
        with(block(1, [-3.0, 1.0, 0.0]), json!({ "name": "Zone", "trigger": {} })),
        with(block(2, [3.0, 1.0, 0.0]), json!({ "name": "Gate", "mover": { "translation": [0, 3, 0] } })),
        json!({ "id": 3, "name": "Keys", "variable": {} }),
    ])
}

#[test]
fn a_rows_handle_is_dragged_to_another_row_or_into_the_viewport() {
    let mut window = yard();
    window.pick(&[1]).press("Wire from this row").move_to("Keys").release();
    window.press("Wire from this row").move_to([3.5, 0.5, 1.0]).release();
    assert_eq!(window.entity(4)["wire"], json!({ "on": "enter", "target": 3, "do": "add", "value": 1 }));
    assert_eq!(window.entity(5)["wire"], json!({ "on": "enter", "target": 2, "do": "open" }));
    assert_eq!((window.undo_labels(), window.selected()), (vec!["Add Wire"; 2], vec![1]));
}

#[test]
fn a_sentence_leads_to_a_page_that_offers_only_what_the_two_ends_have() {
    let mut window = yard();
    window.pick(&[1]).click("Add Wire");
    let gate = window.controls().into_iter().find(|it| it.label == "Gate" && it.role == "button").unwrap();
    window.click(gate.rect.center()).pick(&[2]).click("Zone: On enter, open Gate");
    let offers =
        |window: &Window, labels: [&str; 2]| labels.map(|label| window.controls().iter().any(|it| it.label == label));
    assert_eq!(offers(window.click("On"), ["Leave", "Opened"]), [true, false]);
    assert_eq!(offers(window.click("Leave").click("Do"), ["Close", "Defeat"]), [true, false]);
    window.click("Unlock");
    assert_eq!(window.entity(4)["wire"], json!({ "on": "leave", "target": 2, "do": "unlock" }));
}

#[test]
fn a_plain_block_is_wired_from_add_component() {
    let mut window = Window::new([block(1, [-3.0, 1.0, 0.0]), yard().entity(2)]);
    assert!(!window.resize(1100.0, 1000.0).pick(&[1]).shows("Add Wire"));
    window.menu(&["Add Component", "Wire To", "Gate"]);
    assert_eq!(window.entity(3), json!({ "id": 3, "parent": 1, "wire": { "on": "start", "target": 2, "do": "open" } }));
    assert!(window.shows("On start, open Gate"));
}
