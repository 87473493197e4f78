//! Writes each committed change to IndexedDB at once.

use std::cell::RefCell;
use std::rc::Rc;

use blockyard_editor::Access;
use blockyard_formats::ChunkedLevel;
use blockyard_level::ChangeSet;
use blockyard_ui::{Notice, SaveState};

use crate::database::{Header, StorageError, Written};
use crate::remembered;
use crate::shared::Shared;
use crate::tabs::Claim;

const RETRY_MS: u32 = 3000;

/// One level's saving. It outlives the level's time on screen until its last write has ended.
#[derive(Clone)]
pub(crate) struct Autosave(Rc<RefCell<State>>);

struct State {
    id: String,
    level: ChunkedLevel,
    /// As this tab last read or wrote it. Zero until the level is first stored.
    revision: u64,
    /// False while a level is only being looked at, and so stays out of the library.
    kept: bool,
    dirty: bool,
    writing: bool,
    failure: Option<String>,
    /// Edits that are neither stored nor downloaded.
    at_risk: bool,
    claim: Option<Claim>,
    /// This tab waits to hear that the one which edits the level has let go.
    is_waiting_for_claim: bool,
    /// The level has been deleted forever.
    abandoned: bool,
}

impl Autosave {
    /// For a level that is not in the library until it is edited or [kept](Self::keep).
    pub(crate) fn new(level: ChunkedLevel) -> Self {
        Self::of_stored(new_id(), level, 0)
    }

    pub(crate) fn of_stored(id: String, level: ChunkedLevel, revision: u64) -> Self {
        let state = State {
            id,
            level,
            revision,
            kept: revision > 0,
            dirty: false,
            writing: false,
            failure: None,
            at_risk: false,
            claim: None,
            is_waiting_for_claim: false,
            abandoned: false,
        };
        Self(Rc::new(RefCell::new(state)))
    }

    pub(crate) fn id(&self) -> String {
        self.0.borrow().id.clone()
    }

    pub(crate) fn is_kept(&self) -> bool {
        self.0.borrow().kept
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

    pub(crate) fn is_writing(&self) -> bool {
        self.0.borrow().writing
    }

    /// No other tab knows of a level that has not been stored yet.
    pub(crate) fn has_claim(&self) -> bool {
        self.0.borrow().claim.as_ref().is_some_and(Claim::is_held) || self.revision() == 0
    }

    pub(crate) fn set_claim(&self, claim: Option<Claim>) {
        self.0.borrow_mut().claim = claim;
    }

    /// Says whether it was so already.
    pub(crate) fn set_waiting_for_claim(&self, is_waiting: bool) -> bool {
        std::mem::replace(&mut self.0.borrow_mut().is_waiting_for_claim, is_waiting)
    }

    /// Takes what another tab has stored.
    pub(crate) fn replace_level(&self, level: ChunkedLevel, revision: u64) {
        let state = &mut *self.0.borrow_mut();
        (state.level, state.revision) = (level, revision);
    }

    pub(crate) fn header(&self) -> Header {
        Header::of(&self.0.borrow().level, self.revision())
    }

    pub(crate) fn frozen(&self) -> ChunkedLevel {
        self.0.borrow().level.frozen()
    }

    /// Waits until what is being written has been, or has failed.
    pub(crate) async fn settled(&self) {
        while self.state() == SaveState::Saving {
            gloo::timers::future::TimeoutFuture::new(10).await;
        }
    }

    pub(crate) fn is_at_risk(&self) -> bool {
        self.0.borrow().at_risk
    }

    pub(crate) fn failure(&self) -> Option<String> {
        self.0.borrow().failure.clone()
    }

    pub(crate) fn state(&self) -> SaveState {
        match &*self.0.borrow() {
            State { kept: false, .. } => SaveState::Unsaved,
            State { failure: Some(_), .. } => SaveState::Failed,
            State { dirty: false, writing: false, .. } => SaveState::Saved,
            _ => SaveState::Saving,
        }
    }

    pub(crate) fn keep(&self) {
        let state = &mut *self.0.borrow_mut();
        (state.kept, state.dirty) = (true, true);
    }

    pub(crate) fn record(&self, changes: &ChangeSet) {
        self.keep();
        let state = &mut *self.0.borrow_mut();
        state.level.apply(changes);
        state.at_risk = true;
    }

    pub(crate) fn to_level(&self) -> Result<blockyard_level::Level, String> {
        self.0.borrow().level.to_level().map_err(|error| error.to_string())
    }

    pub(crate) fn abandon(&self) {
        let state = &mut *self.0.borrow_mut();
        (state.abandoned, state.at_risk) = (true, false);
    }

    pub(crate) fn note_download(&self) {
        self.0.borrow_mut().at_risk = false;
    }

    async fn write_until_clean(&self, shared: &Shared) {
        let database = shared.database();
        while self.0.borrow().dirty && !self.0.borrow().abandoned {
            if self.revision() == 0 && self.0.borrow().claim.is_none() {
                self.set_claim(shared.claim(&self.id(), false).await);
            }
            let (id, header, chunks) = {
                let state = &mut *self.0.borrow_mut();
                state.dirty = false;
                (state.id.clone(), Header::of(&state.level, state.revision + 1), state.level.take_unsaved())
            };
            match database.write(&id, &header, &chunks).await {
                Ok(Written::Yes) => {
                    let state = &mut *self.0.borrow_mut();
                    (state.revision, state.failure) = (header.revision, None);
                    state.at_risk &= state.dirty;
                    shared.announce(&id);
                }
                Ok(Written::Conflict) if self.0.borrow().abandoned => {}
                Ok(Written::Conflict) => self.become_a_copy(shared, shared.name_for_copy(&header.name).await),
                Err(StorageError(cause)) => {
                    self.0.borrow_mut().level.mark_unsaved(&chunks);
                    self.0.borrow_mut().failure = Some(cause);
                    self.keep();

                    shared.with(|_| ());
                    gloo::timers::future::TimeoutFuture::new(RETRY_MS).await;
                }
            }
        }
        self.0.borrow_mut().writing = false;
        shared.with(|session| session.closing.retain(|closing| closing.is_writing()));
    }

    /// Another tab has written this level. Neither may lose its edits, so this tab's go to a new level.
    fn become_a_copy(&self, shared: &Shared, name: String) {
        {
            let state = &mut *self.0.borrow_mut();
            (state.id, state.revision, state.dirty, state.claim) = (new_id(), 0, true, None);
            state.level.mark_all_unsaved();
            state.level.rename(name.clone());
        }
        shared.with(|session| {
            session.editor.complain(CONFLICT);
            session.lasting_notice = Some(Notice::dismissible(CONFLICT));
            if session.autosave.as_ref().is_some_and(|open| open.is(self)) {
                remembered::set_tab_level(&self.id());
                session.editor.set_access(Access::Editing);
            }
        });
        if shared.is_open(self) {
            let level = shared.borrow().editor.levels_opened();
            shared.arrive(level, move |session| {
                session.editor.rename_level(&name).map(|()| session.editor.complain(CONFLICT))
            });
        }
    }
}

const CONFLICT: &str = "This level was changed in another tab, so your edits here went to a separate copy. Both are under File, Recent Levels.";

/// Later ones sort later.
pub(crate) fn new_id() -> String {
    format!("{:x}-{:x}", js_sys::Date::now() as u64, (js_sys::Math::random() * 2f64.powi(52)) as u64)
}

impl Shared {
    /// Waits for the writes that are under way, and says whether every edit is then stored or downloaded.
    pub(crate) async fn is_all_saved(&self) -> bool {
        let autosaves = Vec::from_iter(self.borrow().autosaves().cloned());
        for autosave in &autosaves {
            autosave.settled().await;
        }
        !autosaves.iter().any(Autosave::is_at_risk)
    }

    /// Tells the open level's autosave something, and starts writing unless it already is.
    pub(crate) fn save(&self, tell: impl FnOnce(&Autosave)) {
        let Some(autosave) = self.borrow().autosave.clone() else { return };
        let was_kept = autosave.is_kept();
        tell(&autosave);
        if !was_kept {
            remembered::set_open_level(&autosave.id());
        }
        if !std::mem::replace(&mut autosave.0.borrow_mut().writing, true) {
            let shared = self.clone();
            wasm_bindgen_futures::spawn_local(async move { autosave.write_until_clean(&shared).await });
        }
    }
}
