use egui::Key;

/// Who has the keyboard.
#[derive(Clone, Copy, Default)]
pub(crate) enum Keyboard {
    #[default]
    Editor,
    /// As that, and Tab is the editor's too. Shift+Tab still reaches the panels.
    Modeling,
    /// A panel takes the keys that this passes.
    Panel(fn(Key, egui::Modifiers) -> bool),
    /// A button that was reached with Tab takes the keys that press it and leave it, and Delete.
    Control,
    Field,
    /// A menu or a dialog, which takes the pointer too.
    Overlay,
}

impl Keyboard {
    pub(crate) fn takes(self, key: Key, modifiers: egui::Modifiers) -> bool {
        match self {
            _ if key == Key::Tab => !matches!(self, Self::Modeling) || modifiers.any(),
            Self::Editor | Self::Modeling => false,
            Self::Panel(takes) => takes(key, modifiers),
            Self::Control => {
                matches!(
                    key,
                    Key::Delete
                        | Key::Backspace
                        | Key::Enter
                        | Key::Space
                        | Key::Escape
                        | Key::ArrowUp
                        | Key::ArrowDown
                        | Key::ArrowLeft
                        | Key::ArrowRight
                )
            }
            Self::Field | Self::Overlay => true,
        }
    }

    pub(crate) fn is_overlay(self) -> bool {
        matches!(self, Self::Overlay)
    }

    pub(crate) fn allows_shortcuts(self) -> bool {
        !matches!(self, Self::Field | Self::Overlay)
    }
}
