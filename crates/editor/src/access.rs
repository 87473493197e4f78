//! Whether the open level may be changed here, and the ways that it changes as a whole.

use blockyard_level::{Level, Outcome, refuse};

use crate::{Editor, History, Repaint, Tool};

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
    pub(crate) fn require_editing(self) -> Outcome {
        match self {
            Self::Editing => Ok(()),
            Self::Following => {
                refuse!("This level is read-only while another tab edits it. Use Take Over, or Edit a Copy.")
            }
            Self::Viewing => refuse!("This level is read-only, because it came from a link. Use Edit a Copy."),
        }
    }
}

impl Editor {
    pub fn access(&self) -> Access {
        self.document.access
    }

    /// Opening a level sets it back to [`Access::Editing`]. The history does not outlast a change of it.
    pub fn set_access(&mut self, access: Access) {
        if access != self.access() {
            self.cancel_gesture();
            self.set_tool(Tool::Select);
            (self.document.access, self.history, self.question) = (access, History::default(), None);
            self.lift_storeys_above_selection();
            self.document.repaint = Repaint::Everything;
        }
    }

    pub fn is_read_only(&self) -> bool {
        self.is_playing() || self.access() != Access::Editing
    }

    /// Goes back to an earlier version of the level, as one undo entry.
    pub fn restore(&mut self, earlier: &Level) -> Outcome {
        self.require_may_edit()?;

        let changes = self.document.assume(earlier);
        if changes.is_empty() {
            self.say("The level is already so");
        }
        self.record("Restore Snapshot", changes);
        Ok(())
    }

    /// Shows what another tab has made of the level. The camera and the selection stay, and the history goes.
    pub fn catch_up(&mut self, latest: &Level) -> Outcome {
        self.require_not_playing()?;
        self.cancel_gesture();
        let changes = self.document.assume(latest);
        self.history = History::default();
        self.follow(&changes);
        Ok(())
    }
}
