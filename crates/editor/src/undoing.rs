//! How changes enter the history, and how it is stepped through.

use crate::Editor;
use crate::Event;
use blockyard_level::{ChangeSet, Outcome, Transaction, refuse};
use std::rc::Rc;

impl Editor {
    /// Runs `edit` as one undo entry.
    pub(crate) fn perform<T>(&mut self, label: &str, edit: impl FnOnce(&mut Transaction) -> Outcome<T>) -> Outcome<T> {
        self.require_may_edit()?;
        self.pointer.press = None;
        let value = self.document.preview(edit)?;
        self.commit(label);
        Ok(value)
    }

    /// Turns the preview into one undo entry, unless it changes nothing.
    pub(crate) fn commit(&mut self, label: &str) {
        let changes = self.document.commit();
        self.record(label, changes);
    }

    pub(crate) fn record(&mut self, label: &str, changes: ChangeSet) {
        if !changes.is_empty() {
            let changes = Rc::new(changes);
            self.history.push(label.into(), changes.clone(), self.preferences.history_limit);
            self.say(label);
            self.follow(&changes);
            self.events.push(Event::Changed(changes));
        }
    }

    pub(crate) fn undo(&mut self) -> Outcome {
        if let Some(gesture) = self.gesture() {
            self.cancel_gesture();
            self.say(format!("Cancelled {gesture}"));
            return Ok(());
        }
        self.step_history_to(self.history.done().saturating_sub(1))
    }

    pub(crate) fn redo(&mut self) -> Outcome {
        self.step_history_to(self.history.done() + 1)
    }

    /// Undoes or redoes until `done` entries are in effect.
    pub fn step_history_to(&mut self, done: usize) -> Outcome {
        self.require_may_edit()?;
        self.pointer.press = None;
        if done > self.history.labels().len() {
            refuse!("There is nothing to redo.");
        }
        self.resume_cutting();
        while self.history.done() != done {
            let (message, changes) = if self.history.done() > done {
                (self.history.next_undo().map(|label| format!("Undid {label}")), self.history.undo())
            } else {
                (self.history.next_redo().map(|label| format!("Redid {label}")), self.history.redo())
            };
            let Some((message, changes)) = message.zip(changes) else { break };
            self.document.replay(&changes);
            self.say(message);
            self.follow(&changes);
            self.events.push(Event::Changed(changes));
        }
        Ok(())
    }
}
