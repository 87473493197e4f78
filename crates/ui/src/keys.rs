//! egui's keys in the editor's terms.

use blockyard_editor::actions::Action;
use blockyard_editor::{Chord, Editor, Key, Modifiers, actions};

pub(crate) fn modifiers(held: egui::Modifiers) -> Modifiers {
    Modifiers { ctrl: held.command, shift: held.shift, alt: held.alt }
}

pub(crate) fn key(key: egui::Key) -> Option<Key> {
    match key {
        egui::Key::Minus => Some(Key::Char('-')),
        _ => Key::from_name(key.name()).or_else(|| Key::from_name(key.symbol_or_name())),
    }
}

/// The sign that a text event is. A browser sends one just before the key that typed it.
pub(crate) fn typed_sign(event: &egui::Event) -> Option<Key> {
    let egui::Event::Text(text) = event else { return None };
    Key::from_name(text).filter(|key| matches!(key, Key::Char(sign) if sign.is_ascii_punctuation()))
}

/// Takes the shortcuts that work while typing out of this pass's events, so that no field sees them.
pub(crate) fn take_shortcuts_for_typing(ctx: &egui::Context, editor: &Editor) -> Vec<&'static Action> {
    let action_of = |event: &egui::Event| {
        let &egui::Event::Key { key: pressed, pressed: true, modifiers: held, .. } = event else { return None };
        let chord = Chord { key: key(pressed).filter(|_| held.command)?, modifiers: modifiers(held) };
        actions::for_keystroke(&editor.preferences().keymap, chord, chord.key).filter(|it| it.works_while_typing)
    };
    let taken = ctx.input_mut(|input| Vec::from_iter(input.events.extract_if(.., |event| action_of(event).is_some())));
    taken.iter().filter_map(action_of).collect()
}

pub(crate) fn chord_text(ctx: &egui::Context, chord: Chord) -> String {
    let text = chord.to_string();
    if ctx.os().is_mac() { text.replace("Ctrl+", "Cmd+").replace("Alt+", "Option+") } else { text }
}

/// An action's first shortcut, or nothing.
pub(crate) fn shortcut(ctx: &egui::Context, editor: &Editor, action: &Action) -> String {
    action.chords(&editor.preferences().keymap).first().map(|chord| chord_text(ctx, *chord)).unwrap_or_default()
}
