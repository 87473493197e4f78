use blockyard_editor::{Event, Request};
use egui::{Modifiers, vec2};
use serde_json::json;

use crate::window::{Place, Window};

#[test]
fn a_field_is_one_entry_takes_arithmetic_reverts_on_escape_and_refuses_nonsense() {
    let mut window = Window::lettered();
    window.click("C").fill("Size X", "1,5+50cm*3").keys("Enter");
    window.fill("Size Y", "7").keys("Escape").fill("Size Z", "wide").keys("Enter");
    assert_eq!((window.undo_labels(), window.selected()), (vec!["Set Size"], vec![3]));
    assert!(window.message().text.contains("not a number"));
    window.fill("Rotation Y", "180").click([3.0, 1.0, 1.0]);
    assert_eq!(
        (&window.entity(3)["rotation"], &window.entity(3)["block"]["size"]),
        (&json!([0, 1, 0, 0]), &json!([3, 2, 2]))
    );
    assert_eq!(window.selected(), [4]);
}

#[test]
fn a_scrub_stops_at_its_limit_is_one_entry_and_is_taken_back_by_escape() {
    let mut window = Window::lettered();
    let grip = "Drag Size X".on(window.click("D"));
    window.press(grip).move_to(grip + vec2(50.0, 0.0));
    assert_ne!(window.entity(4)["block"]["size"], json!([2, 2, 2]));
    window.keys("Escape").release();
    assert_eq!((&window.entity(4)["block"]["size"], window.selected()), (&json!([2, 2, 2]), vec![4]));

    let grip = "Drag Bevel".on(window.fill("Size X", "3").keys("Enter"));
    window.drag(grip, grip + vec2(150.0, 0.0));
    assert_eq!(
        (&window.entity(4)["block"]["bevel"], window.undo_labels()),
        (&json!(0.9), vec!["Set Size", "Set Bevel"])
    );
    assert_eq!(window.click("History").click("Step 1: Set Size").undo_labels(), ["Set Size"]);
}

#[test]
fn features_reopen_their_operation_and_the_size_row_focuses_the_size() {
    let mut window = Window::lettered();
    window.resize(1100.0, 800.0).click("C").fill("Bevel", "0.2").keys("Enter").click("Bevel feature");
    assert!(!window.control("Size X").enabled);
    window.fill("Amount", "0.4").menu(&["Cancel", "Size feature"]).keys("5 Tab 6 Enter");
    let block = |window: &Window| window.entity(3)["block"].clone();
    assert_eq!((&block(&window)["size"], &block(&window)["bevel"]), (&json!([5, 6, 2]), &json!(0.2)));

    window.click("Bevel feature").fill("Amount", "0.5").keys("Escape");
    assert_eq!((window.gesture(), &block(&window)["bevel"]), (Some("Bevel"), &json!(0.2)));
    window.fill("Amount", "0.3").click("Apply");
    assert_eq!((window.undo_labels().pop(), &block(&window)["bevel"]), (Some("Bevel"), &json!(0.3)));
}

#[test]
fn the_inspector_offers_the_selection_modes_that_work() {
    let mut window = Window::lettered();
    window.resize(1100.0, 1200.0).click("C");
    assert!(["Auto", "Object", "Face", "Box, 2 × 2 × 2 m", "Saved"].iter().all(|label| window.shows(label)));
    assert!(!["Edge", "Vertex", "Undo", "Redo"].iter().any(|label| window.shows(label)));
    window.click("Object").click([0.5, 1.5, 1.0]);
    assert_eq!((window.selected(), window.selection().face()), (vec![3], None));
}

#[test]
fn shortcuts_stay_out_of_text_fields() {
    let mut window = Window::lettered();
    window.menu(&["C", "Name"]).keys("Delete b 2 h Ctrl+d Enter");
    assert_eq!((window.names(), window.tool()), ("ABb2hDE".into(), "select"));
    window.fill("Name", "x").keys("Ctrl+z");
    assert_eq!((window.gesture(), window.undo_labels()), (Some("Rename"), vec!["Rename"]));
    assert_eq!(
        window.keys("Escape Ctrl+d Ctrl+g Ctrl+z Ctrl+y Ctrl+a").undo_labels(),
        ["Rename", "Duplicate", "Group"]
    );
}

#[test]
fn several_entities_share_the_inspector() {
    let mut window = Window::lettered();
    window.click("A").hold(Modifiers::SHIFT).click("C");
    window
        .fill("Position Y", "4")
        .keys("Enter")
        .fill("Primary's name", "Z")
        .keys("Enter")
        .scroll(600.0)
        .click("Collides");
    let is_changed = |id| window.entity(id)["translation"][1] == 4 && window.entity(id)["collides"] == false;
    assert_eq!(([1, 2, 3, 4, 5].map(is_changed), window.names()), ([true, true, true, false, false], "ABZDE".into()));
}

#[test]
fn a_game_property_keeps_the_focus_from_its_key_to_its_value() {
    let mut window = Window::lettered();
    window.resize(1100.0, 1200.0).menu(&["C", "Add Component", "Properties"]);
    window.fill("New key", "team").keys("Tab").type_text("blue hall").keys("Enter");
    window.fill("New key", "loot").fill("New value", "gold").keys("Enter");
    window.fill("Key team", "band").keys("Tab End").type_text("!").keys("Enter");
    window.fill("Key loot", "a").fill("Value of loot", "hell").keys("Enter").fill("New value", "lone").keys("Enter");
    assert_eq!(window.entity(3)["properties"], json!({ "a": "hell", "band": "blue hall!", "key1": "lone" }));
    assert!(window.entity(3)["locked"].is_null() && window.entity(3)["hidden"].is_null());
}

#[test]
fn a_game_property_is_typed_whole_within_one_slow_frame() {
    let mut window = Window::lettered();
    window.resize(1100.0, 1200.0).menu(&["C", "Add Component", "Properties"]).click("New key");
    let line = |text: &str| {
        [egui::Event::Text(text.into())].into_iter().chain(crate::window::keystroke("Enter", Default::default()))
    };
    window.send(line("team").chain(line("red")));
    assert_eq!(window.entity(3)["properties"], json!({ "team": "red" }));
}

#[test]
fn download_and_the_palette_work_in_a_field_and_commit_it() {
    let mut window = Window::lettered();
    window.click("C").fill("Size X", "5").keys("Ctrl+s");
    let asked = window.take_events().iter().any(|event| matches!(event, Event::Asked(Request::Save)));
    assert!(asked && window.undo_labels() == ["Set Size"]);
    window.fill("Level name", "Yard").keys("Home Ctrl+k").type_text("select all").keys("Enter");
    assert_eq!((&*window.level().settings().name, window.selection().len()), ("Yard", 5));
}

#[test]
fn a_material_gives_way_to_the_selection_at_a_click_on_that() {
    for place in [Place::on([0.5, 1.5, 1.0], &Window::lettered()), "C".on(&Window::lettered())] {
        let mut window = Window::lettered();
        assert!(window.click(place).click("Brick").shows("Close the material"));
        assert_eq!(window.click(place).fill("Name", "Z").keys("Enter").names(), "ABZDE");
    }
}

#[test]
fn an_instance_names_its_prefab() {
    assert!(Window::lettered().pick(&[3]).act("prefab.make").click("Prefab C").shows("Delete Prefab"));
}

#[test]
fn a_game_property_has_the_type_that_is_typed_and_quotes_keep_it_text() {
    let mut window = Window::lettered();
    window.resize(1100.0, 1200.0).menu(&["C", "Add Component", "Properties"]);
    for (key, typed) in
        [("a", "100"), ("b", "false"), ("c", "[1, \"x\"]"), ("d", "\"7\""), ("e", "007"), ("f", "1 2 3")]
    {
        window.fill("New key", key).keys("Tab").type_text(typed).keys("Enter");
    }
    window.fill("Key d", "g").keys("Enter Enter");
    assert_eq!(
        window.entity(3)["properties"],
        json!({ "a": 100, "b": false, "c": [1, "x"], "g": "7", "e": "007", "f": "1 2 3" })
    );
}

#[test]
fn a_new_class_opens_its_page_where_it_is_named_given_a_field_and_placed() {
    let mut window = Window::new([]);
    window.resize(1100.0, 1000.0).act("class.new").fill("Class name", "chest").keys("Enter");
    window.fill("Class size Y", "2").keys("Enter").click("Add Field");
    window.menu(&["Type of field 1", "Choices"]).fill("Options of field 1", "1 = Gold; Gems").keys("Enter");
    window.fill("Key of field 1", "loot").keys("Enter");
    let file: serde_json::Value = serde_json::from_str(&window.file()).unwrap();
    let fields = json!([{ "key": "loot", "kind": "choices", "options": [["1", "Gold"], ["Gems", "Gems"]] }]);
    let bounds = json!([[-0.25, 0, -0.25], [0.25, 2, 0.25]]);
    assert_eq!(file["classes"], json!([{ "name": "chest", "colour": "#4f9f9c", "bounds": bounds, "fields": fields }]));
    assert_eq!(window.click("Place Entity").entity(1)["class"], "chest");
}
