//! Who gets the keyboard and the clicks.

use blockyard_editor::{Editor, Input};

use super::Workspace;
use crate::keyboard::Keyboard;

impl Workspace {
    /// Whether a text field, a menu or a dialog has the keyboard.
    pub fn holds_keyboard(&self) -> bool {
        !self.keyboard.allows_shortcuts()
    }

    /// Whether some input still waits for a pass.
    pub fn is_busy(&self) -> bool {
        !self.pacer.is_idle() || self.double_clicked
    }

    /// To be called with each pass's input, before egui sees it.
    pub fn pace_input(&mut self, input: &mut egui::RawInput) {
        // After a click in a dialog or on a notice, something else may lie under the pointer. So a double-click is one.
        let is_swallowed = self.pacer.pace(&mut input.events).is_some_and(|at| {
            (self.dialog.is_some() && !self.ctx.text_edit_focused()) || self.notices_rect.contains(at)
        });
        // Otherwise a click has no time limit, because one slow frame between a press and its release must not lose it.
        let longest = if is_swallowed { -1.0 } else { f64::INFINITY };
        self.ctx.options_mut(|options| options.input_options.max_click_duration = longest);
    }

    /// Takes the platform's word on whether the latest press follows another as in a double-click.
    pub fn set_repeated_press(&mut self, is_repeated: bool) {
        self.pacer.is_repeated_press = is_repeated;
    }

    /// Takes the platform's word that the latest click was a double-click, since it knows the user's setting.
    pub fn double_click(&mut self) {
        self.double_clicked = true;
    }

    /// Takes the platform's word on whether the latest press was a finger's.
    pub fn set_touched(&mut self, touched: bool) {
        self.touch.in_use = touched;
    }

    pub fn is_touched(&self) -> bool {
        self.touch.in_use
    }

    /// A focused button would take Space, and a dialog needs the pointer back.
    pub(super) fn give_keyboard_to_play(&mut self, editor: &mut Editor) {
        if self.dialog.is_some() {
            return editor.handle(Input::LockLost);
        }
        if let Some(id) = self.ctx.memory(|memory| memory.focused()).filter(|_| !self.keyboard.is_overlay()) {
            self.ctx.memory_mut(|memory| memory.surrender_focus(id));
        }
    }

    /// A list keeps the arrow keys, Home and End only until the pointer goes back to the scene.
    pub(super) fn follow_pointer_into_viewport(&mut self) {
        let has_moved = self.ctx.input(|input| input.pointer.delta() != egui::Vec2::ZERO);
        if has_moved
            && matches!(self.keyboard, Keyboard::Panel(_))
            && self.outcome.viewport.is_some_and(|it| it.hovered)
        {
            self.ctx.memory_mut(|memory| memory.stop_text_input());
            self.keyboard = Keyboard::Editor;
        }
    }

    pub(super) fn give_tab_to_editor(&mut self, editor: &Editor) {
        let is_pressed = self.ctx.input(|input| input.key_pressed(egui::Key::Tab) && !input.modifiers.any());
        if is_pressed && matches!(self.keyboard, Keyboard::Editor) && editor.takes_tab() {
            self.ctx.memory_mut(|memory| memory.move_focus(egui::FocusDirection::None));
            self.keyboard = Keyboard::Modeling;
        }
    }

    pub(super) fn follow_double_click(&mut self, editor: &mut Editor) {
        let has_ended = self.pacer.is_idle() && std::mem::take(&mut self.double_clicked);
        if has_ended
            && !self.panels.iter_mut().any(|panel| panel.double_click(&self.ctx, editor))
            && editor.has_pointer()
        {
            editor.handle(Input::DoubleClicked);
        }
    }

    pub(super) fn keyboard_owner(&self, is_typing: bool) -> Keyboard {
        let has_overlay = self.dialog.is_some() || self.context_menu.is_some() || egui::Popup::is_any_open(&self.ctx);
        let focused = self.ctx.memory(|memory| memory.focused());
        match self.panels.iter().find_map(|panel| panel.keyboard(focused)) {
            claim if has_overlay || claim.is_some_and(Keyboard::is_overlay) => Keyboard::Overlay,
            _ if is_typing || self.ctx.text_edit_focused() => Keyboard::Field,
            Some(claim) => claim,
            None if focused.is_some() => Keyboard::Control,
            None => Keyboard::Editor,
        }
    }
}
