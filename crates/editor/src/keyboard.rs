//! Keys that no text field, menu or dialog has taken.

use blockyard_level::Outcome;

use crate::{Access, Chord, Editor, Key, Tool, tiers};

impl Editor {
    pub(crate) fn key_down(&mut self, key: Key, position: Key, repeat: bool) -> Outcome {
        let modifiers = self.pointer.modifiers;
        if key == Key::Escape {
            return if repeat { Ok(()) } else { self.escape() };
        }
        if !modifiers.ctrl && self.navigation.can_fly() && self.navigation.set_key(position, true) {
            // Having flown, letting go of the right button opens no menu.
            self.pointer.press = None;
            return Ok(());
        }
        // Ctrl+M is the marquee that toggles, unless it has been given to an action.
        let is_plain = !modifiers.ctrl
            || (key == Key::Char('M') && self.preferences.keymap.action_for(Chord { key, modifiers }).is_none());
        if is_plain && (self.set_held_key(key, true) || self.key_in_gesture(key, repeat)?) {
            self.update_gesture();
            return Ok(());
        }
        // On some layouts the digit row gives signs, and the tools should still be on it.
        let digit_row = Some(position).filter(|position| matches!(position, Key::Char('0'..='9')));
        let action = [key]
            .into_iter()
            .chain(digit_row)
            .find_map(|key| self.preferences.keymap.action_for(Chord { key, modifiers }));
        match action.filter(|action| action.repeats || !repeat) {
            Some(action) => self.run(action.id),
            None => Ok(()),
        }
    }

    pub(crate) fn key_up(&mut self, key: Key, position: Key) {
        self.navigation.set_key(position, false);
        self.set_held_key(key, false);
    }

    fn set_held_key(&mut self, key: Key, down: bool) -> bool {
        match key {
            Key::Char('M') => self.pointer.marquee_key = down,
            Key::Char('V') => self.pointer.corner_key = down,
            _ => return false,
        }
        true
    }

    /// Does the first of these that applies. Menus and fields have had their turn in the panels.
    fn escape(&mut self) -> Outcome {
        if self.navigation.fly_mode {
            return self.toggle_fly_mode();
        }
        if self.gesture().is_some() || self.pointer.press.is_some() {
            self.cancel_gesture();
        } else if self.access() == Access::Viewing {
            self.propose_selection(tiers::stepped_back(self.level(), &self.selection))?;
        } else if !self.selection.is_empty() || self.is_world_selected {
            self.select_none()?;
        } else if self.open_group().is_some() {
            self.leave_innermost_group();
        } else {
            self.set_tool(Tool::Select);
        }
        Ok(())
    }
}
