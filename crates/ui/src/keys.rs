//! egui's keys in the editor's terms.

use blockyard_editor::actions::Action;
use blockyard_editor::{Chord, Editor, Key, Modifiers};

pub(crate) fn modifiers(held: egui::Modifiers) -> Modifiers {
    Modifiers { ctrl: held.command, shift: held.shift, alt: held.alt }
}

pub(crate) fn key(key: egui::Key) -> Option<Key> {
    match key {
        egui::Key::Minus => Some(Key::Char('-')),
        _ => Key::from_name(key.name()).or_else(|| Key::from_name(key.symbol_or_name())),
    }
}

pub(crate) fn chord_text(ctx: &egui::Context, chord: Chord) -> String {
    let text = chord.to_string();
    if ctx.os().is_mac() { text.replace("Ctrl+", "Cmd+").replace("Alt+", "Option+") } else { text }
}

/// An action's first shortcut, or nothing.
pub(crate) fn shortcut(ctx: &egui::Context, editor: &Editor, action: &Action) -> String {
    action.chords(&editor.preferences().keymap).first().map(|chord| chord_text(ctx, *chord)).unwrap_or_default()
}
