//! Keys that no text field, menu or dialog has taken, and all input in Play.

use blockyard_level::Outcome;

use crate::commands::select::step_back;
use crate::commands::{nudge, slice, texture};
use crate::interaction::action::Action;
use crate::{Chord, Clipping, Editor, Input, Key, actions};

impl Editor {
    pub(super) fn key_down(&mut self, key: Key, position: Key, repeat: bool) -> Outcome {
        let modifiers = self.pointer.modifiers;
        if key == Key::Escape {
            return if repeat { Ok(()) } else { self.escape() };
        }
        if !modifiers.ctrl && self.navigation.can_fly(self) && self.navigation.set_key(position, true) {
            // Having flown, letting go of the right button opens no menu.
            self.press = None;
            return Ok(());
        }
        // While there is a slice, the keys that nudge up and down move that, and with Shift still nudge.
        let action = match self.action_for(key, position) {
            Some(action) if self.tool == crate::tools::texture::ID => {
                texture::in_place_of(action, modifiers.shift).or(Some(action))
            }
            Some(action) if self.slice.is_none() || modifiers.shift => Some(action),
            Some(action) if action.id == nudge::UP.id => Some(&slice::UP),
            Some(action) if action.id == nudge::DOWN.id => Some(&slice::DOWN),
            other => other,
        };
        // Ctrl+M is the marquee that toggles, unless it has been given to an action.
        let is_plain = !modifiers.ctrl || (key == Key::Char('M') && action.is_none());
        if is_plain && (self.gesture.offer_key(&mut self.cx, key, repeat)? || self.set_held_key(key, true)) {
            self.update_gesture();
            return Ok(());
        }
        action.filter(|action| action.repeats || !repeat).map_or(Ok(()), |action| self.run(action.id))
    }

    /// Whether Tab would do something here, and so should not move the focus.
    pub fn takes_tab(&self) -> bool {
        self.gesture_as::<Clipping>().is_some()
            || self
                .action_for(Key::Tab, Key::Tab)
                .is_some_and(|it| it.availability(self).is_ok() || (self.has_pointer() && !self.selection().is_empty()))
    }

    fn action_for(&self, key: Key, position: Key) -> Option<&'static Action> {
        actions::for_keystroke(&self.preferences.keymap, Chord { key, modifiers: self.pointer.modifiers }, position)
    }

    pub(super) fn key_up(&mut self, key: Key, position: Key) {
        self.navigation.set_key(position, false);
        self.set_held_key(key, false);
    }

    fn set_held_key(&mut self, key: Key, down: bool) -> bool {
        match key {
            Key::Char('M') => self.cx.pointer.marquee_key = down,
            Key::Char('V') => self.cx.pointer.corner_key = down,
            _ => return false,
        }
        true
    }

    /// Does the first of these that applies. Menus and fields have had their turn in the panels.
    fn escape(&mut self) -> Outcome {
        if std::mem::take(&mut self.cx.is_fly_mode) || (self.gesture().is_none() && self.stop_playhead()) {
            return Ok(());
        }
        if self.gesture().is_some()
            || self.press.is_some()
            || self.board.press.is_some()
            || self.timeline.press.is_some()
        {
            self.cancel_gesture();
            return Ok(());
        }
        if actions::tool_of(self.tool).step_back(&mut self.cx) { Ok(()) } else { step_back(self) }
    }

    pub(super) fn handle_in_play(&mut self, input: Input) -> Outcome {
        match self.play.handle(&mut self.cx, input)?.and_then(|key| self.action_for(key, key)) {
            // The key that starts Play also stops it.
            Some(action) if matches!(action.id, "play.start" | "play.here") => self.run("play.stop"),
            Some(action) if action.id == "tool.note" => self.run("note.here"),
            Some(action) => self.run(action.id),
            None => Ok(()),
        }
    }
}
