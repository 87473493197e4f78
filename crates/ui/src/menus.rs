//! Menus, all drawn from the action table.

use blockyard_editor::actions::{Action, MENUS, Menu, Section};
use blockyard_editor::{Editor, actions};
use egui::containers::menu::{MenuButton, SubMenuButton};
use egui::{Role, Ui, WidgetInfo};

use crate::theme::{GAP, ROW};
use crate::widgets::{Button, act, action_control};
use crate::{icons, keys, theme};

const WIDTH: f32 = 250.0;
const ADDED_HERE: [&str; 16] = [
    "create.block",
    "create.player_start",
    "create.point_light",
    "create.spot_light",
    "create.probe",
    "create.mannequin",
    "create.enemy",
    "create.trigger",
    "create.button",
    "create.pickup",
    "create.checkpoint",
    "create.hazard",
    "create.teleporter",
    "create.ladder",
    "create.launcher",
    "create.label",
];

pub(crate) fn menu_bar(ui: &mut Ui, editor: &mut Editor) {
    let mut titles = Vec::new();
    for menu in MENUS {
        let title = egui::Button::new(menu.title).min_size(egui::vec2(menu.title.len() as f32 * 7.0 + 2.0 * GAP, ROW));
        let (response, open) = MenuButton::from_button(title).ui(ui, |ui| sections(ui, editor, menu.sections));
        titles.push((response, open.is_some()));
    }
    // Once one menu is open, the pointer opens the others as it passes.
    if titles.iter().any(|(_, open)| *open)
        && let Some((title, _)) = titles.iter().find(|(title, open)| title.hovered() && !open && !title.clicked())
    {
        egui::Popup::open_id(ui.ctx(), egui::Popup::default_response_id(title));
        ui.request_repaint();
    }
}

fn sections(ui: &mut Ui, editor: &mut Editor, sections: &[Section]) {
    begin(ui);
    for (index, section) in sections.iter().enumerate() {
        let follows_submenu = index > 0 && sections[index - 1].submenu.is_some();
        if index > 0 && (section.submenu.is_none() || !follows_submenu) {
            ui.separator();
        }
        match section.submenu {
            None => section.shown().for_each(|action| item(ui, editor, action)),
            Some(title) => submenu(ui, title, |ui| section.shown().for_each(|action| item(ui, editor, action))),
        }
    }
}

pub(crate) fn submenu(ui: &mut Ui, title: &str, items: impl FnOnce(&mut Ui)) {
    let arrow = egui::RichText::new(icons::CHEVRON_RIGHT).font(theme::icon(13.0)).weak();
    let indent = egui::AtomExt::atom_size(egui::Atom::default(), egui::vec2(19.0, 0.0));
    let button = egui::Button::new((indent, title)).right_text(arrow).min_size(egui::vec2(WIDTH, ROW));
    let (response, _) = SubMenuButton::from_button(button).ui(ui, |ui| {
        begin(ui);
        items(ui);
    });
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, title));
}

/// The context menu, after what can be made at the place that was clicked.
pub(crate) fn viewport_menu(ui: &mut Ui, editor: &mut Editor) {
    begin(ui);
    let found = ADDED_HERE.into_iter().filter_map(|id| actions::find(id).ok());
    let offered: Vec<_> = found.filter(|action| action.availability(editor).is_ok()).collect();
    if !offered.is_empty() {
        submenu(ui, "Add Here", |ui| {
            for action in offered {
                if action.id == "create.enemy" {
                    ui.separator();
                }
                let label = action.label.trim_start_matches("Create ");
                if ui.add(Button::new(label).icon(' ').row("")).clicked() {
                    act(editor, |editor| editor.run_at_menu(action.id));
                    ui.close();
                }
            }
        });
        ui.separator();
    }
    context_menu(ui, editor);
}

/// The actions that suit what is selected.
pub(crate) fn context_menu(ui: &mut Ui, editor: &mut Editor) {
    /// More would not fit a small window.
    const MOST_ROWS: usize = 16;
    let suits = |action: &&Action| action.in_context_menu && action.availability(editor).is_ok();
    let offered = |menu: &Menu| Vec::from_iter(menu.sections.iter().flat_map(Section::actions).filter(suits));
    let mut groups = Vec::from_iter(MENUS.iter().map(|menu| (menu.title, offered(menu))));
    groups.retain(|(_, actions)| !actions.is_empty());
    let is_long = groups.iter().map(|(_, actions)| actions.len()).sum::<usize>() > MOST_ROWS;
    let is_modeling = editor.selection().elements().is_some();
    let is_folded = |title| is_long && (title == "Arrange" || (title == "Mesh" && !is_modeling));
    begin(ui);
    for (place, (title, actions)) in groups.iter().enumerate() {
        if place > 0 && !(is_folded(*title) && is_folded(groups[place - 1].0)) {
            ui.separator();
        }
        let mut items = |ui: &mut Ui| actions.iter().for_each(|action| item(ui, editor, action));
        if is_folded(*title) { submenu(ui, title, items) } else { items(ui) }
    }
}

fn begin(ui: &mut Ui) {
    ui.set_width(WIDTH);
    ui.spacing_mut().item_spacing.y = 0.0;
}

fn item(ui: &mut Ui, editor: &mut Editor, action: &Action) {
    let title = action.title(editor);
    let tick = if action.is_on(editor) == Some(true) { icons::CHECK } else { ' ' };
    let button = Button::new(&title).icon(tick).row(keys::shortcut(ui.ctx(), editor, action));
    if action_control(ui, editor, action, button, !action.about.is_empty()).clicked() {
        ui.close();
    }
}
