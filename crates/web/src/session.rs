//! Everything that one tab holds.

use std::cell::{Ref, RefCell, RefMut};
use std::rc::Rc;

use blockyard_editor::{Access, Editor, Event, Preferences, Quality, Selection};
use blockyard_ui::{HostCommand, Notice, SaveState, Workspace};
use gloo::timers::callback::Timeout;
use serde_json::json;
use wasm_bindgen::prelude::*;

use crate::api::{selection_json, to_js};
use crate::arrivals::Arrival;
use crate::autosave::Autosave;
use crate::database::Database;
use crate::files::Purpose;
use crate::remembered::{self, Remembered};
use crate::tasks::Running;
use crate::viewport::Viewport;

#[wasm_bindgen]
extern "C" {
    /// The page's script listeners.
    #[derive(Clone)]
    pub type Listeners;

    #[wasm_bindgen(method)]
    fn has(this: &Listeners, event: &str) -> bool;

    /// False if a listener refused.
    #[wasm_bindgen(method)]
    fn emit(this: &Listeners, event: &str, detail: JsValue) -> bool;
}

impl Listeners {
    fn announce_selection(&self, event: &str, from: &Selection, to: &Selection) -> bool {
        !self.has(event) || self.emit(event, to_js(&json!({ "from": selection_json(from), "to": selection_json(to) })))
    }
}

pub(crate) struct Session {
    pub(crate) ctx: egui::Context,
    pub(crate) editor: Editor,
    pub(crate) workspace: Workspace,
    pub(crate) viewport: Viewport,
    pub(crate) database: Database,
    /// Of the open level. `None` only while the first one loads, so nothing can be written before then.
    pub(crate) autosave: Option<Autosave>,
    /// Of earlier levels, until their last writes end.
    pub(crate) closing: Vec<Autosave>,
    /// Files and stored levels that are being read.
    pub(crate) jobs: usize,
    pub(crate) arrivals: Vec<Arrival>,
    pub(crate) tasks: Vec<Running>,
    /// The personal library as it was last read.
    pub(crate) shelved: Option<Vec<String>>,
    /// What the open file picker is for.
    pub(crate) picking: Purpose,
    pub(crate) is_releasing_lock: bool,
    pub(crate) passes: u64,
    pub(crate) cpu_ms: f64,
    pub(crate) lasting_notice: Option<Notice>,
    pub(crate) channel: Option<web_sys::BroadcastChannel>,
    /// Another tab may have written the open level.
    pub(crate) is_behind: bool,
    pub(crate) is_catching_up: bool,
    pub(crate) next_snapshot: Option<Timeout>,
    pub(crate) snapshot_turn: Rc<futures_util::lock::Mutex<()>>,
    pub(crate) next_thumbnail: Option<Timeout>,
    /// Snapshots and thumbnails that are being written.
    pub(crate) chores: usize,
    /// What reloads into a newer build, while one is on offer.
    pub(crate) update: Option<js_sys::Function>,
    /// Deleted levels that storage had no room to mark so.
    pub(crate) unrecorded_trash: std::collections::HashSet<String>,
    pub(crate) lacks_thumbnail: bool,
    /// The user has come back to this tab, which should edit its level if no other does.
    pub(crate) wants_claim: bool,
    has_asked_to_persist: bool,
    listeners: Listeners,
    remembered: Remembered,
}

impl Session {
    pub(crate) fn new(ctx: egui::Context, workspace: Workspace, viewport: Viewport, listeners: Listeners) -> Self {
        let mut editor = Editor::default();
        editor.set_preferences(remembered::preferences());
        let asked = listeners.clone();
        editor.set_selection_guard(move |from, to| asked.announce_selection("beforeselectionchange", from, to));
        Self {
            remembered: Remembered::new(editor.preferences(), workspace.layout()),
            ctx,
            editor,
            workspace,
            viewport,
            database: Database::default(),
            autosave: None,
            closing: Vec::new(),
            jobs: 0,
            arrivals: Vec::new(),
            tasks: Vec::new(),
            shelved: None,
            picking: Purpose::Open,
            is_releasing_lock: false,
            passes: 0,
            cpu_ms: 0.0,
            lasting_notice: None,
            channel: crate::tabs::open_channel(),
            is_behind: false,
            is_catching_up: false,
            next_snapshot: None,
            snapshot_turn: Rc::default(),
            next_thumbnail: None,
            chores: 0,
            update: None,
            unrecorded_trash: Default::default(),
            lacks_thumbnail: false,
            wants_claim: false,
            has_asked_to_persist: false,
            listeners,
        }
    }

    pub(crate) fn has_level(&self) -> bool {
        self.autosave.is_some()
    }

    pub(crate) fn is_viewing(&self) -> bool {
        self.editor.access() == Access::Viewing
    }

    /// Sets the quality for this visit only.
    pub(crate) fn override_quality(&mut self, quality: Quality) {
        self.editor.set_preferences(Preferences { quality, ..self.editor.preferences().clone() });
        self.remembered.ignore_quality(quality);
    }

    pub(crate) fn save_state(&self) -> SaveState {
        self.autosave.as_ref().map_or(SaveState::Unsaved, Autosave::state)
    }

    pub(crate) fn autosaves(&self) -> impl Iterator<Item = &Autosave> {
        self.autosave.iter().chain(&self.closing)
    }

    pub(crate) fn notice(&self) -> Option<Notice> {
        let failure = self.autosave.as_ref().and_then(Autosave::failure).map(|cause| Notice {
            text: format!("This level is not being saved: {cause}. Download it to keep your work."),
            buttons: vec![("Download", HostCommand::Download)],
        });
        let of_closed =
            self.closing.iter().filter(|closed| closed.is_at_risk()).find_map(Autosave::failure).map(|cause| Notice {
                text: format!("The level that you had open before has edits that are not saved: {cause}."),
                buttons: vec![("Download That Level", HostCommand::DownloadClosed)],
            });
        let following = (self.editor.access() == Access::Following).then(|| Notice {
            text: "This level was opened for editing in another tab. Here it is read-only, and follows that tab."
                .into(),
            buttons: vec![
                ("Take Over", HostCommand::Run("file.take_over")),
                ("Edit a Copy", HostCommand::Run("file.edit_copy")),
            ],
        });
        let update = self.update.is_some().then(|| Notice {
            text: "A new version of Blockyard is ready.".into(),
            buttons: vec![("Reload to Update", HostCommand::Update), ("Later", HostCommand::PutOffUpdate)],
        });
        // A link may have failed because it needs the update.
        let lasting = self.lasting_notice.clone().filter(|_| !(self.is_viewing() && update.is_some()));
        of_closed.or(failure).or(lasting).or(following).or(update)
    }

    /// Stores the preferences, the layout and the camera, if they have changed.
    pub(crate) fn remember(&mut self) {
        if self.is_viewing() {
            return;
        }
        let level =
            self.autosave.as_ref().filter(|autosave| autosave.is_kept() && autosave.has_claim()).map(Autosave::id);
        self.remembered.update(&self.editor, self.workspace.layout(), level.as_deref());
    }
}

/// A handle on the session. A borrow must never last across an `await` or a call to a script's listener.
#[derive(Clone)]
pub(crate) struct Shared(Rc<RefCell<Session>>);

impl Shared {
    pub(crate) fn new(session: Session) -> Self {
        Self(Rc::new(RefCell::new(session)))
    }

    pub(crate) fn borrow(&self) -> Ref<'_, Session> {
        self.0.borrow()
    }

    pub(crate) fn borrow_mut(&self) -> RefMut<'_, Session> {
        self.0.borrow_mut()
    }

    pub(crate) fn database(&self) -> Database {
        self.borrow().database.clone()
    }

    /// A level that has been closed, and is still being written.
    pub(crate) fn closing_level(&self, id: &str) -> Option<Autosave> {
        self.borrow().closing.iter().find(|closing| closing.id() == id).cloned()
    }

    pub(crate) fn is_open(&self, level: &Autosave) -> bool {
        self.borrow().autosave.as_ref().is_some_and(|open| open.is(level))
    }

    /// Changes the session from outside a frame, and follows up on whatever comes of it.
    pub(crate) fn with<T>(&self, change: impl FnOnce(&mut Session) -> T) -> T {
        let value = change(&mut self.borrow_mut());
        self.deliver_events();
        self.borrow().ctx.request_repaint();
        value
    }

    /// As [`Self::with`], but once whatever is running now has returned.
    pub(crate) fn soon(&self, change: impl FnOnce(&mut Session) + 'static) {
        let shared = self.clone();
        wasm_bindgen_futures::spawn_local(async move { shared.with(change) });
    }

    /// Runs `job`, which `idle()` waits for. Its error goes to the user.
    pub(crate) fn spawn(&self, job: impl AsyncFnOnce(&Self) -> Result<(), String> + 'static) {
        self.borrow_mut().jobs += 1;
        let shared = self.clone();
        wasm_bindgen_futures::spawn_local(async move {
            let outcome = job(&shared).await;
            shared.with(|session| {
                session.jobs -= 1;
                outcome.unwrap_or_else(|reason| session.editor.complain(reason));
            });
        });
    }

    /// Runs something that changes nothing on screen. `idle()` waits for it, and `ready` does not.
    pub(crate) fn chore(&self, chore: impl Future<Output = ()> + 'static) {
        self.borrow_mut().chores += 1;
        let shared = self.clone();
        wasm_bindgen_futures::spawn_local(async move {
            chore.await;
            shared.borrow_mut().chores -= 1;
        });
    }

    fn keep_safe(&self, changes: &blockyard_level::ChangeSet) {
        self.save(|autosave| autosave.record(changes));
        self.plan_snapshot();
        self.plan_thumbnail();
        // Some browsers put this to the user, so it waits until there is work to keep.
        if !std::mem::replace(&mut self.borrow_mut().has_asked_to_persist, true) {
            crate::page::ask_for_persistent_storage();
        }
    }

    pub(crate) fn deliver_events(&self) {
        let (events, listeners) = {
            let session = &mut *self.borrow_mut();
            (session.editor.take_events(), session.listeners.clone())
        };
        // Saving goes first, because a listener or a request may open another level.
        for event in &events {
            if let Event::Changed(changes) = event {
                self.keep_safe(changes);
            }
        }
        for event in events {
            self.borrow().ctx.request_repaint();
            match event {
                Event::Changed(changes) if listeners.has("change") => {
                    let ids: Vec<_> = changes.entities().iter().map(|change| change.id.0).collect();
                    listeners.emit("change", to_js(&json!({ "ids": ids })));
                }
                Event::Changed(_) => {}
                Event::SelectionChanged { from, to } => _ = listeners.announce_selection("selectionchange", &from, &to),
                Event::Asked(request) => self.fulfil(request),
            }
        }
    }
}
