use std::collections::BTreeMap;
use std::fmt;

use blockyard_level::{Outcome, refuse};
use serde::{Deserialize, Serialize};

use crate::{Key, Modifiers};

/// Chords that no action can be given, and why.
const RESERVED: [(&[&str], &str); 4] = [
    (&["Escape", "Enter", "Shift+Tab", "Space"], "it works menus, fields and gestures"),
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
    pub(crate) fn chords(&self, action: &str, usual: &[&str]) -> Vec<Chord> {
        match self.0.get(action) {
            Some(own) => own.iter().filter_map(|text| Chord::parse(text)).collect(),
            // A later release may give an action a key that the user has already put to another use.
            None => usual
                .iter()
                .filter_map(|text| Chord::parse(text))
                .filter(|chord| !self.has_given_away(*chord))
                .collect(),
        }
    }

    fn has_given_away(&self, chord: Chord) -> bool {
        self.0.values().flatten().any(|text| Chord::parse(text) == Some(chord))
    }

    pub fn is_default(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn set(&mut self, action: &str, chord: Option<Chord>) -> Outcome {
        if let Some((chord, (_, reason))) =
            chord.and_then(|chord| Some((chord, RESERVED.iter().find(|(all, _)| chord.is_any_of(all))?)))
        {
            refuse!("{chord} cannot be used: {reason}.");
        }
        self.0.insert(action.into(), chord.map(|chord| chord.to_string()));
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_users_key_wins_over_one_that_a_release_adds() {
        let keymap = Keymap([("create.block".into(), Some("N".into()))].into());
        assert_eq!(keymap.chords("tool.path", &["N", "Y"]), [Chord::parse("Y").unwrap()]);
    }
}
