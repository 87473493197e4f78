//! What has been read from the user's files, and waits for the open gesture or Play to end.

use blockyard_editor::Editor;
use blockyard_level::Outcome;

use crate::session::Session;
use crate::shared::Shared;

type Enter = Box<dyn FnOnce(&mut Session) -> Outcome>;

pub(crate) struct Arrival {
    /// [`Editor::levels_opened`] when the user brought it.
    level: u64,
    enter: Enter,
}

impl Session {
    /// One that was meant for a level since closed is dropped, and the user is told.
    pub(crate) fn admit_arrivals(&mut self) {
        let is_free = |editor: &Editor| editor.gesture().is_none() && !editor.is_playing();
        while is_free(&self.editor) && !self.arrivals.is_empty() {
            let Arrival { level, enter } = self.arrivals.remove(0);
            if level == self.editor.levels_opened() {
                let outcome = enter(self);
                self.editor.report(outcome);
            } else {
                self.editor.complain("A file was not added, because the level that it was for has been closed.");
            }
        }
    }
}

impl Shared {
    pub(crate) fn arrive(&self, level: u64, enter: impl FnOnce(&mut Session) -> Outcome + 'static) {
        self.with(|session| {
            session.arrivals.push(Arrival { level, enter: Box::new(enter) });
            session.admit_arrivals();
        });
    }
}
