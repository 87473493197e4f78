use std::collections::VecDeque;

use egui::{Event, Key};

/// Hands input to egui so that each event meets the focus that those before it left.
///
/// When frames are slow, Ctrl+K and the letters typed after it can arrive in one batch. Unpaced,
/// the letters would run as shortcuts before the palette had opened.
#[derive(Default)]
pub(crate) struct Pacer {
    waiting: VecDeque<Event>,
    passes_to_skip: u8,
}

impl Pacer {
    pub(crate) fn pace(&mut self, events: &mut Vec<Event>) {
        self.waiting.extend(events.drain(..));
        if self.passes_to_skip > 0 {
            self.passes_to_skip -= 1;
            return;
        }
        let length = self.waiting.iter().position(may_move_focus).map_or(self.waiting.len(), |last| last + 1);
        events.extend(self.waiting.drain(..length));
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
            modifiers.command || matches!(key, Key::Enter | Key::Escape | Key::Tab | Key::F1 | Key::F2)
        }
        _ => false,
    }
}
