//! Menus, the palette, dialogs and the layout.

use egui::vec2;

use crate::window::Window;

#[test]
fn the_palette_runs_any_action_however_quickly_it_is_typed_in() {
    assert_eq!(Window::lettered().keys("Ctrl+k s e l e c t Enter").tool(), "select");
    assert_eq!(Window::lettered().keys("Ctrl+k").type_text("select all").keys("Enter").selected(), [1, 2, 3, 4, 5]);
}

#[test]
fn a_key_is_rebound_unless_another_action_has_it() {
    let mut window = Window::lettered();
    assert!(window.menu(&["Help", "Shortcuts…"]).fill("Filter", "export").shows("Keys for Level as GLB"));
    window.keys("Ctrl+a").type_text("create block").click("Keys for Create Block").keys("Ctrl+d");
    assert!(window.message().text.contains("already runs Duplicate"));
    assert_eq!(
        window.click("Keys for Create Block").keys("n").click("Close dialog").keys("n").undo_labels(),
        ["Create Block"]
    );
}

#[test]
fn a_button_takes_a_click_however_long_it_is_held() {
    assert_eq!(Window::lettered().press("Ruler").wait(1.5).release().tool(), "ruler");
}

#[test]
fn menus_work_from_the_keyboard() {
    let mut window = Window::lettered();
    window.keys("Tab Tab Tab Enter");
    (0..4).for_each(|_| _ = window.keys("ArrowDown"));
    assert_eq!(window.keys("Enter").undo_labels(), ["Create Block"]);
    assert_eq!(window.keys("b").tool(), "draw");
}

#[test]
fn panels_close_dock_resize_and_maximize_and_make_no_entries() {
    let mut window = Window::lettered();
    let [viewport, inspector] = ["Viewport", "Inspector"].map(|label| window.control(label).rect);
    let width = |window: &Window| window.control("Viewport").rect.width();
    let splitter = viewport.min + vec2(-0.5, 200.0);
    assert!(width(window.drag(splitter, splitter + vec2(40.0, 0.0))) < viewport.width() - 30.0);
    window.drag("History", inspector.min + vec2(160.0, 14.0)).wait(1.0);
    assert_eq!(window.control("History").rect.top(), inspector.top());
    assert!(!window.menu(&["View", "Panels", "Outliner"]).shows("Search"));
    assert_eq!(width(window.click("Maximize Viewport")), 1100.0);
    window.menu(&["View", "Panels", "Reset Layout"]);
    assert_eq!((width(&window), window.undo_labels()), (viewport.width(), vec![]));
}
