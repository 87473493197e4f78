//! Everything that one tab holds.

use std::rc::Rc;

use blockyard_editor::{Access, Editor, Preferences, Quality};
use blockyard_ui::{Notice, SaveState, Workspace};
use gloo::timers::callback::Timeout;

use crate::Listeners;
use crate::arrivals::Arrival;
use crate::autosave::Autosave;
use crate::database::Database;
use crate::files::Purpose;
use crate::folder::FolderCopies;
use crate::remembered::{self, Remembered};
use crate::tasks::Running;
use crate::viewport::Viewport;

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
    pub(crate) has_asked_to_persist: bool,
    pub(crate) is_cutting: bool,
    /// The stored level whose first frame is yet to be drawn.
    pub(crate) opening: Option<String>,
    pub(crate) folder: FolderCopies,
    /// The end of what the latest command began, for the script that ran it.
    pub(crate) promised: Option<js_sys::Promise>,
    pub(crate) listeners: Listeners,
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
            is_cutting: false,
            opening: None,
            folder: FolderCopies::default(),
            promised: None,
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
        match self.autosave.as_ref().map_or(SaveState::Unsaved, Autosave::state) {
            SaveState::Saved if self.workspace.has_uncommitted(&self.editor) => SaveState::Editing,
            state => state,
        }
    }

    /// To be called before the user can lose sight of a field.
    pub(crate) fn commit_typing(&mut self) {
        self.workspace.commit_typing(&mut self.editor);
    }

    pub(crate) fn autosaves(&self) -> impl Iterator<Item = &Autosave> {
        self.autosave.iter().chain(&self.closing)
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
