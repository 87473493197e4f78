//! The part of the Logic panel or the Timeline that the editor lays out, and whose input it takes.

use blockyard_editor::{Editor, Input, Key, Modifiers};
use egui::{Event, Id, Pos2, Response, Role, Sense, Ui, WidgetInfo};
use glam::DVec2;

use crate::router::{editor_button, wheel_pixels};
use crate::{keys, menus};

/// The editor's side of it.
pub(super) struct Listener {
    pub(super) name: &'static str,
    pub(super) handle: fn(&mut Editor, Input),
    pub(super) interrupt: fn(&mut Editor),
    pub(super) takes_key: fn(Key, Modifiers) -> bool,
    pub(super) has_focus: fn(&mut Editor) -> &mut bool,
}

impl Listener {
    pub(super) fn id(&self) -> Id {
        Id::unique(("sheet", self.name))
    }

    pub(super) fn takes(&self, key: egui::Key, modifiers: egui::Modifiers) -> bool {
        keys::key(key).is_some_and(|key| (self.takes_key)(key, keys::modifiers(modifiers)))
    }
}

#[derive(Default)]
pub(super) struct SheetInput {
    /// A press began here, which follows the pointer anywhere until it ends.
    captured: bool,
    /// The latest press was here, so a double-click is the panel's.
    was_pressed: bool,
    double_clicked: bool,
}

impl SheetInput {
    /// Takes the rest of the panel.
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut Editor, listener: &Listener) -> egui::Rect {
        let response = ui.interact(ui.available_rect_before_wrap(), listener.id(), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, listener.name));
        let size = Input::Resized(DVec2::new(response.rect.width().into(), response.rect.height().into()));
        (listener.handle)(editor, size);
        self.route(ui, editor, &response, listener);
        (listener.handle)(editor, size);
        response.context_menu(|ui| menus::context_menu(ui, editor));
        response.rect
    }

    pub(super) fn take_double_click(&mut self, has_focus: bool) -> bool {
        self.double_clicked = self.was_pressed && has_focus;
        self.double_clicked
    }

    fn route(&mut self, ui: &Ui, editor: &mut Editor, response: &Response, listener: &Listener) {
        let place = |at: Pos2| DVec2::new((at.x - response.rect.left()).into(), (at.y - response.rect.top()).into());
        let is_over = response.contains_pointer() && !egui::Popup::is_any_open(ui.ctx());
        let has_keys = response.has_focus();
        if std::mem::take(&mut self.double_clicked) {
            (listener.handle)(editor, Input::DoubleClicked);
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
                        && listener.takes(key, modifiers)
                        && let Some(key) = keys::key(key) =>
                {
                    (Input::KeyDown { key, position: key, repeat }, Some(modifiers))
                }
                // The editor hears of these later in the pass, when a release would have committed the drag.
                Event::Key { key: egui::Key::Escape, pressed: true, .. } | Event::WindowFocused(false)
                    if ui.input(|input| input.pointer.any_released()) =>
                {
                    (listener.interrupt)(editor);
                    continue;
                }
                _ => continue,
            };
            held.into_iter().for_each(|held| editor.handle(Input::Modifiers(keys::modifiers(held))));
            (listener.handle)(editor, input);
            if matches!(input, Input::Pressed(..)) {
                response.request_focus();
            }
            ui.request_repaint();
        }
        if !is_over && !self.captured {
            (listener.handle)(editor, Input::Left);
        }
        let filter = egui::EventFilter { horizontal_arrows: true, vertical_arrows: true, escape: true, tab: false };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(listener.id(), filter));
        // A menu or the palette borrows the focus, and Select All from there is still about the diagram.
        let is_lent = ui.memory(|memory| memory.focused().is_none()) || ui.ctx().text_edit_focused();
        let (is_kept, has_focus) = (is_lent && !editor.has_pointer(), (listener.has_focus)(editor));
        *has_focus = response.has_focus() || (*has_focus && is_kept);
    }
}
