//! Menus, the palette, dialogs and the layout.

use blockyard_ui::HostCommand;
use egui::{Theme, vec2};

use crate::window::Window;

#[test]
fn the_palette_runs_any_action_however_quickly_it_is_typed_in() {
    assert_eq!(Window::lettered().keys("Ctrl+k s e l e c t Enter").tool(), "select");
    assert_eq!(Window::lettered().keys("Ctrl+k").type_text("select all").keys("Enter").selected(), [1, 2, 3, 4, 5]);
}

#[test]
fn the_palette_knows_the_words_of_other_editors() {
    for (word, tool) in [("translate", "move"), ("tape", "ruler"), ("catwalk", "path_floor"), ("wedge", "ramp")] {
        assert_eq!(Window::lettered().keys("Ctrl+k").type_text(word).keys("Enter").tool(), tool);
    }
}

#[test]
fn a_key_is_rebound_unless_another_action_has_it() {
    let mut window = Window::lettered();
    assert!(window.menu(&["Help", "Shortcuts…"]).fill("Filter", "export").shows("Keys for Level as GLB"));
    window.keys("Ctrl+a").type_text("create block").click("Keys for Create Block").keys("Ctrl+d");
    assert!(window.message().text.contains("already runs Duplicate"));
    assert_eq!(
        window.click("Keys for Create Block").keys("F9").click("Close dialog").keys("F9").undo_labels(),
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
    (0..6).for_each(|_| _ = window.keys("ArrowDown"));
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

#[test]
fn play_brings_the_viewport_to_the_front() {
    let mut window = Window::lettered();
    assert!(!window.drag("History", "Viewport").wait(1.0).shows("Top View"));
    assert!(window.click("Inspector").act("play.start").workspace.viewport().is_some());
}

#[test]
fn the_tiles_of_a_narrow_assets_panel_are_clear_of_its_search() {
    let mut window = Window::lettered();
    let tab = window.control("Outliner").rect.center();
    window.drag("Assets", tab + vec2(90.0, 0.0)).wait(1.0);
    let [search, tile] = ["Search assets", "White"].map(|label| window.control(label).rect);
    assert!(search.right() < 220.0 && tile.right() < 220.0 && tile.top() > search.bottom(), "{search} {tile}");
}

#[test]
fn a_phone_gets_the_viewport_and_the_offer_of_the_viewer() {
    let mut window = Window::lettered();
    assert!(window.resize(372.0, 664.0).controls().iter().all(|it| it.rect.left() >= 0.0 && it.rect.right() <= 372.0));
    assert_eq!(window.control("Viewport").rect.width(), 372.0);
    assert_eq!(window.click("Open in the Viewer").commands, [HostCommand::View]);
}

#[test]
fn the_theme_follows_the_system_until_the_user_chooses_the_other() {
    let mut window = Window::lettered();
    let on = |window: &mut Window, theme| {
        window.system_theme = Some(theme);
        window.send([]).is_light_theme()
    };
    assert_eq!([Theme::Light, Theme::Dark].map(|theme| on(&mut window, theme)), [true, false]);
    assert!(on(window.act("view.light_theme"), Theme::Dark));
    assert!(on(window.act("view.light_theme"), Theme::Light));
}

#[test]
fn the_large_font_is_asked_for_once_and_only_for_a_name_that_needs_it() {
    let mut window = Window::lettered();
    assert_eq!(window.click("C").fill("Name", "Tür ☃").keys("Enter").commands, []);
    assert_eq!(window.fill("Name", "倉庫").keys("Enter").fill("Name", "창고").commands, [HostCommand::FetchFont]);
}

#[test]
fn the_context_menu_of_a_block_fits_a_window_of_720_pixels() {
    let [short, tall] = [720.0, 1600.0].map(|height| {
        let mut window = Window::lettered();
        window.resize(1100.0, height).right_click([0.4, 0.4, 1.0]);
        let first = window.control("Add Here").rect;
        let rows = Vec::from_iter(window.controls().into_iter().filter(|it| it.rect.x_range() == first.x_range()));
        assert!(rows.iter().all(|it| it.rect.top() >= 0.0 && it.rect.bottom() <= height));
        Vec::from_iter(rows.into_iter().map(|it| it.label))
    });
    assert!(short == tall && short.contains(&"Delete".into()), "{short:?} {tall:?}");
}
