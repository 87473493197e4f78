//! Whether the open level may be changed here.

use blockyard_level::{Outcome, refuse};

/// Each allows less than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Access {
    Editing,
    /// Another tab is editing the level.
    Following,
    /// The level came from a link.
    Viewing,
}

impl Access {
    pub fn require_editing(self) -> Outcome {
        match self {
            Self::Editing => Ok(()),
            Self::Following => {
                refuse!("This level is read-only while another tab edits it. Use Take Over, or Edit a Copy.")
            }
            Self::Viewing => refuse!("This level is read-only, because it came from a link. Use Edit a Copy."),
        }
    }
}
