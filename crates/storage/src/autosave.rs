//! How far one level has been saved.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use blockyard_formats::ChunkedLevel;
use blockyard_level::Level;

use crate::Lock;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SaveState {
    Saved,
    Saving,
    /// Not in the library, and not meant to be until it is edited.
    Unkept,
    Failed,
}

/// The right to write a level, until it is dropped or another tab takes it.
pub(crate) struct Claim {
    pub(crate) _lock: Lock,
    pub(crate) is_stolen: Rc<Cell<bool>>,
}

/// One level's saving. It outlives the level's time on screen until its last write has ended.
#[derive(Clone)]
pub struct Autosave(pub(crate) Rc<RefCell<State>>);

#[derive(Default)]
pub(crate) struct State {
    pub(crate) id: String,
    pub(crate) level: ChunkedLevel,
    /// The rows of a live level, and the names of those that are yet to be written.
    pub(crate) live: BTreeMap<String, String>,
    pub(crate) live_unsaved: BTreeSet<String>,
    /// As this tab last read or wrote it. Zero until the level is first stored.
    pub(crate) revision: u64,
    /// False while a level is only being looked at, and so stays out of the library.
    pub(crate) kept: bool,
    pub(crate) dirty: bool,
    pub(crate) writing: bool,
    pub(crate) failure: Option<String>,
    /// Edits that are neither stored nor downloaded.
    pub(crate) at_risk: bool,
    pub(crate) claim: Option<Claim>,
    /// This tab waits to hear that the one which edits the level has let go.
    pub(crate) is_waiting_for_claim: bool,
    pub(crate) is_snapshot_planned: bool,
    /// What the level was stored as after a conflict, until the editor is free to take that name.
    pub(crate) new_name: Option<String>,
    /// The level has been deleted forever.
    pub(crate) abandoned: bool,
}

impl Autosave {
    pub(crate) fn new(id: String, level: ChunkedLevel, revision: u64, claim: Option<Claim>) -> Self {
        Self(Rc::new(RefCell::new(State { id, level, revision, kept: revision > 0, claim, ..State::default() })))
    }

    pub fn id(&self) -> String {
        self.0.borrow().id.clone()
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }

    pub(crate) fn revision(&self) -> u64 {
        self.0.borrow().revision
    }

    pub(crate) fn is_saved_at(&self, revision: u64) -> bool {
        self.state() == SaveState::Saved && self.revision() == revision
    }

    /// No other tab knows of a level that has not been stored yet.
    pub fn has_claim(&self) -> bool {
        self.0.borrow().claim.as_ref().is_some_and(|claim| !claim.is_stolen.get()) || self.revision() == 0
    }

    pub fn is_at_risk(&self) -> bool {
        self.0.borrow().at_risk
    }

    pub fn failure(&self) -> Option<String> {
        self.0.borrow().failure.clone()
    }

    pub fn state(&self) -> SaveState {
        match &*self.0.borrow() {
            State { kept: false, .. } => SaveState::Unkept,
            State { failure: Some(_), .. } => SaveState::Failed,
            State { dirty: false, writing: false, .. } => SaveState::Saved,
            _ => SaveState::Saving,
        }
    }

    pub fn to_level(&self) -> Result<Level, String> {
        self.0.borrow().level.to_level().map_err(|error| error.to_string())
    }

    pub fn note_download(&self) {
        self.0.borrow_mut().at_risk = false;
    }
}
