//! Edit Mesh leaves no trace if nothing is then edited.

use std::any::TypeId;

use blockyard_level::EntityId;

use crate::document::Incoming;
use crate::{Context, History};

/// Solids that Edit Mesh has made polys of, which can be taken back without trace until something else is done.
struct Conversion {
    ids: Vec<EntityId>,
    /// From before it.
    history: History,
    /// How many entries it took, and how many were done after those.
    steps: usize,
    done: usize,
}

impl Context {
    /// One that comes straight after another is taken back with it.
    pub(crate) fn note_conversion(&mut self, ids: Vec<EntityId>, history: History) {
        let (earlier, done) = (self.take_conversion(&history), self.history().done());
        self.set_note(match earlier {
            Some(earlier) => Conversion { ids: [earlier.ids, ids].concat(), steps: earlier.steps + 1, done, ..earlier },
            None => Conversion { ids, history, steps: 1, done },
        });
    }

    /// The latest, if all that `history` has had since is undone.
    fn take_conversion(&mut self, history: &History) -> Option<Conversion> {
        let noted = self.notes.remove(&TypeId::of::<Conversion>())?.downcast::<Conversion>().ok()?;
        (history.done() == noted.done && history.next_undo() == Some("Edit Mesh")).then_some(*noted)
    }

    /// For the host too, as the page goes: the history that could undo it goes with that.
    pub fn take_back_conversion(&mut self) {
        if let Some(conversion) =
            self.take_conversion(&self.history().clone()).filter(|_| self.require_may_edit().is_ok())
        {
            (0..conversion.steps).for_each(|_| _ = self.admit(Incoming::Undo));
            self.document.history = conversion.history;
            self.announce("Nothing was edited, so nothing has changed.");
        }
    }

    pub(super) fn take_back_unselected_conversion(&mut self) {
        if self.note::<Conversion>().is_some_and(|it| !it.ids.iter().any(|id| self.selection().contains(*id))) {
            self.take_back_conversion();
        }
    }
}
