use std::collections::VecDeque;
use std::rc::Rc;

use blockyard_level::ChangeSet;
use blockyard_sync::Edit;

const MAX_BYTES: usize = 256 << 20;

#[derive(Clone, Debug)]
struct Entry {
    label: String,
    changes: Rc<ChangeSet>,
    weight: usize,
    /// In a live level, which is stepped through by this.
    shared: Option<Rc<Edit>>,
}

/// Committed transactions, oldest first. Those from `done` on have been undone.
#[derive(Clone, Debug, Default)]
pub struct History {
    entries: VecDeque<Entry>,
    done: usize,
}

impl History {
    /// Every entry's label, oldest first.
    pub fn labels(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator {
        self.entries.iter().map(|entry| entry.label.as_str())
    }

    /// How many entries are in effect.
    pub fn done(&self) -> usize {
        self.done
    }

    /// Roughly the memory that the entries keep alive.
    pub fn bytes(&self) -> usize {
        self.entries.iter().map(|entry| entry.weight).sum()
    }

    pub(crate) fn next_undo(&self) -> Option<&str> {
        Some(&self.entries.get(self.done.checked_sub(1)?)?.label)
    }

    pub fn next_redo(&self) -> Option<&str> {
        Some(&self.entries.get(self.done)?.label)
    }

    pub(crate) fn push(&mut self, label: String, changes: Rc<ChangeSet>, shared: Option<Rc<Edit>>, limit: usize) {
        self.entries.truncate(self.done);
        self.entries.push_back(Entry { label, weight: changes.weight(), changes, shared });
        let mut bytes = self.bytes();
        while self.entries.len() > limit || (bytes > MAX_BYTES && self.entries.len() > 1) {
            bytes -= self.entries.pop_front().map_or(0, |entry| entry.weight);
        }
        self.done = self.entries.len();
    }

    /// The label of the next entry to undo or to redo, with what it shared.
    pub(crate) fn next_shared(&self, is_undo: bool) -> Option<(String, Rc<Edit>)> {
        let entry = self.entries.get(self.done.checked_sub(is_undo.into())?)?;
        Some((entry.label.clone(), entry.shared.clone()?))
    }

    pub(crate) fn pass(&mut self, is_undo: bool) {
        self.done = if is_undo { self.done - 1 } else { self.done + 1 };
    }

    /// Steps back, and gives the entry's label and the change that takes the level there.
    pub(crate) fn undo(&mut self) -> Option<(String, Rc<ChangeSet>)> {
        self.done = self.done.checked_sub(1)?;
        let entry = &self.entries[self.done];
        Some((entry.label.clone(), Rc::new(entry.changes.reversed())))
    }

    pub(crate) fn redo(&mut self) -> Option<(String, Rc<ChangeSet>)> {
        let entry = self.entries.get(self.done)?;
        self.done += 1;
        Some((entry.label.clone(), entry.changes.clone()))
    }
}
