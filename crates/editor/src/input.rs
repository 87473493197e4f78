use glam::DVec2;

/// What a person does in the viewport. Positions are CSS pixels from its top left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    Moved(DVec2),
    /// The pointer is over something else. This is not a release.
    Left,
    Pressed(Button, DVec2),
    /// No button is down any more. Browsers do not report a second button, so none is named.
    Released(DVec2),
    /// The click that just ended was the second of a double-click.
    DoubleClicked,
    /// Wheel or two-finger travel in pixels. Positive y is away from the user.
    Scrolled(DVec2),
    /// Greater than one when the fingers spread.
    Pinched(f64),
    /// On a touch screen: where their middle is, how far it moved, and by what factor they spread.
    TwoFingers {
        at: DVec2,
        moved: DVec2,
        spread: f64,
    },
    Modifiers(Modifiers),
    /// `position` is the key that a US keyboard has in that place.
    KeyDown {
        key: Key,
        position: Key,
        repeat: bool,
    },
    KeyUp {
        key: Key,
        position: Key,
    },
    /// The window lost focus or the tab was hidden.
    FocusLost,
    Resized(DVec2),
    /// Pixels that the mouse moved under pointer lock, or a finger while looking around in Play.
    Looked(DVec2),
    /// In Play: a click under pointer lock, which has no place, or a tap.
    Tapped(Option<DVec2>),
    /// The pointer lock has ended.
    LockLost,
    /// The touch stick, to the right and ahead, from zero to one.
    Stick(DVec2),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Button {
    Left,
    Middle,
    Right,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Modifiers {
    /// Cmd on macOS.
    pub ctrl: bool,
    pub shift: bool,
    pub alt: bool,
}

impl Modifiers {
    pub const NONE: Self = Self { ctrl: false, shift: false, alt: false };
    pub const CTRL: Self = Self { ctrl: true, ..Self::NONE };
    pub const SHIFT: Self = Self { shift: true, ..Self::NONE };
    pub const ALT: Self = Self { alt: true, ..Self::NONE };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    /// A capital letter, a digit or a sign.
    Char(char),
    Function(u8),
    Escape,
    Enter,
    Tab,
    Space,
    Backspace,
    Delete,
    Home,
    End,
    PageUp,
    PageDown,
    Left,
    Right,
    Up,
    Down,
}

const NAMED_KEYS: [(Key, &str); 14] = [
    (Key::Escape, "Escape"),
    (Key::Enter, "Enter"),
    (Key::Tab, "Tab"),
    (Key::Space, "Space"),
    (Key::Backspace, "Backspace"),
    (Key::Delete, "Delete"),
    (Key::Home, "Home"),
    (Key::End, "End"),
    (Key::PageUp, "PageUp"),
    (Key::PageDown, "PageDown"),
    (Key::Left, "Left"),
    (Key::Right, "Right"),
    (Key::Up, "Up"),
    (Key::Down, "Down"),
];

impl Key {
    /// Reads a key's own name, or the one that browsers give it.
    pub fn from_name(name: &str) -> Option<Self> {
        let mut letters = name.chars();
        match (letters.next()?, letters.as_str()) {
            (' ', "") => Some(Self::Space),
            (letter, "") => Some(Self::Char(letter.to_ascii_uppercase())),
            ('F', number) => number.parse().ok().map(Self::Function),
            _ => NAMED_KEYS.iter().find(|(_, known)| *known == name.trim_start_matches("Arrow")).map(|(key, _)| *key),
        }
    }

    pub fn name(self) -> String {
        match self {
            Self::Char(letter) => letter.into(),
            Self::Function(number) => format!("F{number}"),
            _ => NAMED_KEYS.iter().filter(|(key, _)| *key == self).map(|(_, name)| *name).collect(),
        }
    }
}

/// CSS pixels that a press may stray and still be a click.
pub(crate) const CLICK_RADIUS: f64 = 4.0;

/// CSS pixels that a hand wanders when it means to keep still, or to go straight.
pub(crate) const DRIFT_PIXELS: f64 = 20.0;

/// The state of the pointer, and of the keys that change what it does.
#[derive(Debug, Default)]
pub(crate) struct Pointer {
    /// `None` while it is not over the viewport.
    pub(crate) at: Option<DVec2>,
    /// Where the context menu was opened, which stands in for the pointer while the menu has it.
    pub(crate) menu_at: Option<DVec2>,
    /// Where a new thing goes, while an action runs that was chosen for a place.
    pub(crate) aim: Option<DVec2>,
    pub(crate) modifiers: Modifiers,
    pub(crate) marquee_key: bool,
    pub(crate) corner_key: bool,
}
