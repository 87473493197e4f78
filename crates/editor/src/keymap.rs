use std::collections::BTreeMap;
use std::fmt;

use blockyard_level::{Outcome, refuse};
use serde::{Deserialize, Serialize};

use crate::actions::{self, Action};
use crate::{Key, Modifiers};

/// Chords that no action can be given, and why.
const RESERVED: [(&[&str], &str); 4] = [
    (&["Escape", "Enter", "Tab", "Shift+Tab", "Space"], "it works menus, fields and gestures"),
    (&["M", "Shift+M", "V"], "it is held for the marquee or to snap corners"),
    (
        &["Ctrl+W", "Ctrl+T", "Ctrl+N", "Ctrl+Shift+W", "Ctrl+Shift+T", "Ctrl+Shift+N", "Ctrl+Tab"],
        "the browser keeps it",
    ),
    (&CLIPBOARD, "the browser gives it to the clipboard"),
];
const CLIPBOARD: [&str; 3] = ["Ctrl+X", "Ctrl+C", "Ctrl+V"];

/// A key with its modifiers, written as `Ctrl+Shift+Z`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Chord {
    pub key: Key,
    pub modifiers: Modifiers,
}

impl Chord {
    pub fn parse(text: &str) -> Option<Self> {
        let mut rest = text;
        let mut take = |prefix: &str| rest.strip_prefix(prefix).map(|after| rest = after).is_some();
        let modifiers = Modifiers { ctrl: take("Ctrl+"), alt: take("Alt+"), shift: take("Shift+") };
        Some(Self { key: Key::from_name(rest)?, modifiers })
    }

    /// Whether a browser turns this into a clipboard event, which a host must let through.
    pub fn is_clipboard(self) -> bool {
        self.is_any_of(&CLIPBOARD)
    }

    fn is_any_of(self, chords: &[&str]) -> bool {
        chords.iter().any(|text| Self::parse(text) == Some(self))
    }
}

impl fmt::Display for Chord {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Modifiers { ctrl, alt, shift } = self.modifiers;
        for (_, prefix) in [(ctrl, "Ctrl+"), (alt, "Alt+"), (shift, "Shift+")].into_iter().filter(|(held, _)| *held) {
            out.write_str(prefix)?;
        }
        out.write_str(&self.key.name())
    }
}

/// The user's changes to the action table's shortcuts.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Keymap(BTreeMap<String, Option<String>>);

impl Keymap {
    pub fn chords(&self, action: &Action) -> Vec<Chord> {
        match self.0.get(action.id) {
            Some(own) => own.iter().filter_map(|text| Chord::parse(text)).collect(),
            None => action.keys.iter().filter_map(|text| Chord::parse(text)).collect(),
        }
    }

    pub fn action_for(&self, chord: Chord) -> Option<&'static Action> {
        actions::all().find(|action| self.chords(action).contains(&chord))
    }

    pub fn is_default(&self) -> bool {
        self.0.is_empty()
    }

    /// Gives `action` one chord in place of those it has, or none.
    pub fn rebind(&mut self, action: &Action, chord: Option<Chord>) -> Outcome {
        if self.chords(action).iter().any(|chord| chord.is_clipboard()) {
            refuse!("The browser decides the keys for {}.", action.label);
        }
        if let Some(chord) = chord {
            if let Some((_, reason)) = RESERVED.iter().find(|(chords, _)| chord.is_any_of(chords)) {
                refuse!("{chord} cannot be used: {reason}.");
            }
            if let Some(other) = self.action_for(chord).filter(|other| other.id != action.id) {
                refuse!("{chord} already runs {}. Clear that one first.", other.label);
            }
        }
        self.0.insert(action.id.into(), chord.map(|chord| chord.to_string()));
        Ok(())
    }
}
