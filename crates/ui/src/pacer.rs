use std::collections::VecDeque;

use egui::{Event, Key, Pos2};

use crate::keys;

/// Hands input to egui so that each event meets the focus that those before it left.
///
/// When frames are slow, Ctrl+K and the letters typed after it can arrive in one batch. Unpaced,
/// the letters would run as shortcuts before the palette had opened.
#[derive(Default)]
pub(crate) struct Pacer {
    /// Each with whether it ends the second click of a double-click.
    waiting: VecDeque<(Event, bool)>,
    /// The button that is down is down for the second time.
    pub(crate) is_repeated_press: bool,
    passes_to_skip: u8,
}

impl Pacer {
    /// Gives where a repeated click ends, if one does among these events.
    pub(crate) fn pace(&mut self, events: &mut Vec<Event>) -> Option<Pos2> {
        for event in events.drain(..) {
            let is_release = matches!(event, Event::PointerButton { pressed: false, .. });
            self.waiting.push_back((event, is_release && std::mem::take(&mut self.is_repeated_press)));
        }
        if self.passes_to_skip > 0 {
            self.passes_to_skip -= 1;
            return None;
        }
        let last = self.waiting.iter().position(|(event, _)| may_move_focus(event));
        let repeated = match last.map(|last| &self.waiting[last]) {
            Some(&(Event::PointerButton { pos, .. }, true)) => Some(pos),
            _ => None,
        };
        events.extend(self.waiting.drain(..last.map_or(self.waiting.len(), |last| last + 1)).map(|(event, _)| event));
        repeated
    }

    /// Waits while something new is measured, shown and focused.
    pub(crate) fn pause(&mut self) {
        self.passes_to_skip = 2;
    }

    pub(crate) fn is_idle(&self) -> bool {
        self.waiting.is_empty() && self.passes_to_skip == 0
    }
}

fn may_move_focus(event: &Event) -> bool {
    match event {
        Event::PointerButton { .. } => true,
        Event::Key { key, pressed: true, modifiers, .. } => {
            // Safari takes a copy only during its own event, so nothing may hold that back.
            let is_shortcut = modifiers.command && keys::key(*key).is_some() && !matches!(key, Key::C | Key::X);
            is_shortcut || matches!(key, Key::Enter | Key::Escape | Key::Tab | Key::F1 | Key::F2)
        }
        _ => false,
    }
}
