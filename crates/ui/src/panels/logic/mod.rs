//! The Logic panel: the machine, the flow or the scenario that holds the selection.

mod bar;
mod painting;

use blockyard_editor::actions::{Action, Listing};
use blockyard_editor::{Editor, Input, Part, Prompt};
use egui::{Context, CursorIcon, Event, Id, Pos2, Response, Role, Sense, Ui, WidgetInfo};
use glam::DVec2;

use crate::assets::views::AssetViews;
use crate::keyboard::Keyboard;
use crate::panels::panel::{Dock, Panel, PanelKind, Pass};
use crate::router::{editor_button, wheel_pixels};
use crate::{keys, menus};

pub(super) const PANEL: PanelKind = PanelKind {
    name: "Logic",
    toggle: Some(
        Action::of_panel("layout.logic", "Logic")
            .about("Machines, flows and recorded runs, as diagrams.")
            .listed_in(Listing::Play),
    ),
    dock: Dock::Below,
    new: || Box::new(Logic::default()),
};

#[derive(Default)]
struct Logic {
    /// A press began here, which follows the pointer anywhere until it ends.
    captured: bool,
    /// The latest press was here, so a double-click is the panel's.
    was_pressed: bool,
    double_clicked: bool,
}

fn sheet_id() -> Id {
    Id::unique("diagram")
}

fn takes(key: egui::Key, modifiers: egui::Modifiers) -> bool {
    keys::key(key).is_some_and(|key| Editor::is_diagram_key(key, keys::modifiers(modifiers)))
}

impl Panel for Logic {
    fn show(&mut self, ui: &mut Ui, Pass { editor, outcome, .. }: &mut Pass) {
        if editor.scene().diagrams().next().is_none() {
            return bar::invitation(ui, editor);
        }
        outcome.shows_diagram = true;
        bar::show(ui, editor);
        let response = ui.interact(ui.available_rect_before_wrap(), sheet_id(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Diagram"));
        let size = Input::Resized(DVec2::new(response.rect.width().into(), response.rect.height().into()));
        editor.handle_in_diagram(size);
        self.route(ui, editor, &response);
        editor.handle_in_diagram(size);
        let Some(sheet) = editor.board.sheet(editor.level()) else { return };
        painting::paint(ui, editor, &sheet, response.rect);
        match editor.diagram_hover(&sheet) {
            Some((_, Part::Port | Part::End(_))) => ui.set_cursor_icon(CursorIcon::Crosshair),
            Some((_, Part::Grip | Part::Bend(_))) => ui.set_cursor_icon(CursorIcon::Grab),
            _ => {}
        }
        response.context_menu(|ui| menus::context_menu(ui, editor));
    }

    fn answer(&mut self, _: &Context, _: &Editor, _: &mut AssetViews, prompt: Prompt) -> bool {
        prompt == Prompt::Diagram
    }

    fn double_click(&mut self, _: &Context, editor: &Editor) -> bool {
        self.double_clicked = self.was_pressed && editor.board.has_focus;
        self.double_clicked
    }

    fn keyboard(&self, focused: Option<Id>) -> Option<Keyboard> {
        (focused == Some(sheet_id())).then_some(Keyboard::Panel(takes))
    }
}

impl Logic {
    fn route(&mut self, ui: &Ui, editor: &mut Editor, response: &Response) {
        let place = |at: Pos2| DVec2::new((at.x - response.rect.left()).into(), (at.y - response.rect.top()).into());
        let is_over = response.contains_pointer() && !egui::Popup::is_any_open(ui.ctx());
        let has_keys = response.has_focus();
        if std::mem::take(&mut self.double_clicked) {
            editor.handle_in_diagram(Input::DoubleClicked);
        }
        for event in ui.input(|input| input.raw.events.clone()) {
            let (input, held) = match event {
                Event::PointerMoved(at) if self.captured || is_over => (Input::Moved(place(at)), None),
                Event::PointerButton { pos, button, pressed: true, modifiers } => {
                    self.was_pressed = is_over && response.rect.contains(pos);
                    let Some(button) = editor_button(button).filter(|_| self.was_pressed) else { continue };
                    self.captured = true;
                    (Input::Pressed(button, place(pos)), Some(modifiers))
                }
                Event::PointerButton { pos, .. } if std::mem::take(&mut self.captured) => {
                    (Input::Released(place(pos)), None)
                }
                Event::MouseWheel { unit, delta, modifiers, .. } if is_over || self.captured => {
                    (Input::Scrolled(wheel_pixels(unit, delta)), Some(modifiers))
                }
                Event::Zoom(factor) if is_over || self.captured => (Input::Pinched(factor.into()), None),
                Event::Key { key, pressed: true, repeat, modifiers, .. }
                    if has_keys
                        && takes(key, modifiers)
                        && let Some(key) = keys::key(key) =>
                {
                    (Input::KeyDown { key, position: key, repeat }, Some(modifiers))
                }
                // The editor hears of these later in the pass, when a release would have committed the drag.
                Event::Key { key: egui::Key::Escape, pressed: true, .. } | Event::WindowFocused(false)
                    if ui.input(|input| input.pointer.any_released()) =>
                {
                    editor.interrupt_diagram();
                    continue;
                }
                _ => continue,
            };
            held.into_iter().for_each(|held| editor.handle(Input::Modifiers(keys::modifiers(held))));
            editor.handle_in_diagram(input);
            if matches!(input, Input::Pressed(..)) {
                response.request_focus();
            }
            ui.request_repaint();
        }
        if !is_over && !self.captured {
            editor.handle_in_diagram(Input::Left);
        }
        let filter = egui::EventFilter { horizontal_arrows: true, vertical_arrows: true, escape: true, tab: false };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(sheet_id(), filter));
        // A menu or the palette borrows the focus, and Select All from there is still about the diagram.
        let is_lent = ui.memory(|memory| memory.focused().is_none()) || ui.ctx().text_edit_focused();
        editor.board.has_focus = response.has_focus() || (editor.board.has_focus && is_lent && !editor.has_pointer());
    }
}
