//! Opening dialogs, and telling them what the host has found.

use blockyard_editor::Editor;

use super::Workspace;
use crate::dialogs::{Dialog, Draft, Link, Share};
use crate::keyboard::Keyboard;
use crate::{Safety, Sharing, StoredLevel, StoredSnapshot};

impl Workspace {
    pub fn open_share(&mut self, sharing: Sharing) {
        self.open(Dialog::Share(Share::new(sharing)));
    }

    /// Tells the Share dialog how going live has ended, or a change to the room. Says whether it is open.
    pub fn set_live_outcome(&mut self, failure: Option<String>) -> bool {
        let Some(Dialog::Share(share)) = &mut self.dialog else { return false };
        (share.together.is_starting, share.together.failure) = (false, failure);
        true
    }

    /// Tells the Share dialog whether its link reached the clipboard.
    pub fn set_link_copied(&mut self, is_copied: bool) {
        if let Some(
            Dialog::Share(Share { link: Ok(link), .. } | Share { source: link, .. }) | Dialog::NotesLink(link),
        ) = &mut self.dialog
        {
            link.is_copied = Some(is_copied);
        }
    }

    pub fn open_notes_link(&mut self, link: String) {
        self.open(Dialog::NotesLink(Link::new(link)));
    }

    pub fn open_notes(&mut self, notes: Vec<String>) {
        self.open(Dialog::Notes(notes));
    }

    /// Unless `opens`, it only brings a library that is showing up to date.
    pub fn show_library(&mut self, levels: Vec<StoredLevel>, safety: Safety, opens: bool) {
        if opens {
            self.open(Dialog::Library(Default::default()));
        }
        if let Some(Dialog::Library(library)) = &mut self.dialog {
            library.set_levels(&self.ctx, levels);
            library.safety = safety;
        }
    }

    /// As [`Self::show_library`].
    pub fn show_snapshots(&mut self, rows: Vec<StoredSnapshot>, opens: bool) {
        if opens {
            self.open(Dialog::Snapshots(Default::default()));
        }
        if let Some(Dialog::Snapshots(snapshots)) = &mut self.dialog {
            snapshots.rows = rows;
        }
    }

    /// Closes whatever is about the level that was open.
    pub fn forget_level(&mut self) {
        self.dialog.take_if(|dialog| {
            matches!(dialog, Dialog::Snapshots(_) | Dialog::Share(_) | Dialog::Draft(_) | Dialog::NotesLink(_))
        });
        self.welcoming = false;
    }

    pub fn has_unwritten_note(&self) -> bool {
        matches!(&self.dialog, Some(Dialog::Draft(draft)) if draft.has_text())
    }

    pub(super) fn follow_draft(&mut self, editor: &Editor) {
        if let Some(draft) = editor.notebook.draft.as_ref().filter(|_| self.dialog.is_none()) {
            self.open(Dialog::Draft(Draft::new(&draft.note.author)));
            self.ctx.request_repaint();
        }
    }

    pub(super) fn open(&mut self, dialog: Dialog) {
        (self.dialog, self.context_menu, self.keyboard) = (Some(dialog), None, Keyboard::Overlay);
        self.pacer.pause();
    }
}
