//! What every feature is lent.

use std::any::{Any, TypeId};
use std::cell::{Cell, OnceCell, Ref, RefCell, RefMut};
use std::collections::HashMap;

use blockyard_editor::{Access, Editor};
use blockyard_storage::{Tab, Wait};
use blockyard_ui::{Notice, SaveState, Workspace};
use wasm_bindgen_futures::spawn_local;

use crate::browser::js;
use crate::viewport::Viewport;

/// What is on screen.
pub(crate) struct Session {
    pub(crate) ctx: egui::Context,
    pub(crate) editor: Editor,
    pub(crate) workspace: Workspace,
    pub(crate) viewport: Viewport,
    /// It stays until it is dismissed, or another level is opened.
    pub(crate) notice: Option<Notice>,
}

impl Session {
    /// To be called before the user can lose sight of a field.
    pub(crate) fn commit_typing(&mut self) {
        self.workspace.commit_typing(&mut self.editor);
    }
}

/// It lasts as long as the page. Nothing borrowed from it may be held across an `await` or a call to a script's listener.
#[derive(Clone, Copy)]
pub(crate) struct App(&'static Parts);

struct Parts {
    session: RefCell<Session>,
    tab: OnceCell<Tab>,
    follow_up: fn(App),
    /// Each feature's own, by its type.
    states: RefCell<HashMap<TypeId, &'static dyn Any>>,
    /// How much is under way, by who waits for it.
    work: [Cell<usize>; 3],
    /// The end of what the latest command began, for the script that ran it.
    promised: Cell<Option<js_sys::Promise>>,
}

impl App {
    /// `follow_up` acts on the editor's events.
    pub(crate) fn new(session: Session, follow_up: fn(Self), tab: impl FnOnce(Self) -> Tab) -> Self {
        let (session, (own_tab, states, work, promised)) = (session.into(), Default::default());
        let app = Self(Box::leak(Box::new(Parts { session, tab: own_tab, follow_up, states, work, promised })));
        app.0.tab.get_or_init(|| tab(app));
        app
    }

    pub(crate) fn session(self) -> Ref<'static, Session> {
        self.0.session.borrow()
    }

    /// For what makes no event and needs no frame. Otherwise there is [`Self::with`].
    pub(crate) fn session_mut(self) -> RefMut<'static, Session> {
        self.0.session.borrow_mut()
    }

    pub(crate) fn editor(self) -> Ref<'static, Editor> {
        Ref::map(self.session(), |session| &session.editor)
    }

    pub(crate) fn tab(self) -> &'static Tab {
        self.0.tab.get().expect("it is set with the app")
    }

    /// What a feature keeps, under a type that only it knows.
    pub(crate) fn state<T: Any + Default>(self) -> RefMut<'static, T> {
        let new = || &*Box::leak(Box::<RefCell<T>>::default()) as &dyn Any;
        let state = *self.0.states.borrow_mut().entry(TypeId::of::<T>()).or_insert_with(new);
        state.downcast_ref::<RefCell<T>>().expect("it is kept under its type").borrow_mut()
    }

    pub(crate) fn is_viewing(self) -> bool {
        self.editor().access() == Access::Viewing
    }

    pub(crate) fn save_state(self) -> SaveState {
        use blockyard_storage::SaveState as Stored;
        match self.tab().open_level().map(|open| open.state()) {
            Some(Stored::Saved) if self.session().workspace.has_uncommitted(&self.editor()) => SaveState::Editing,
            Some(Stored::Saved) => SaveState::Saved,
            Some(Stored::Saving) => SaveState::Saving,
            Some(Stored::Failed) => SaveState::Failed,
            Some(Stored::Unkept) | None => SaveState::Unsaved,
        }
    }

    /// Changes the session from outside a frame, and follows up on whatever comes of it.
    pub(crate) fn with<T>(self, change: impl FnOnce(&mut Session) -> T) -> T {
        let value = change(&mut self.session_mut());
        (self.0.follow_up)(self);
        self.repaint();
        value
    }

    /// As [`Self::with`], but once whatever is running now has returned.
    pub(crate) fn soon(self, change: impl FnOnce(&mut Session) + 'static) {
        spawn_local(async move { self.with(change) });
    }

    pub(crate) fn repaint(self) {
        self.session().ctx.request_repaint();
    }

    pub(crate) fn set_notice(self, notice: Option<Notice>) {
        self.with(|session| session.notice = notice);
    }

    pub(crate) fn say(self, text: &str) {
        self.with(|session| session.editor.say(text));
    }

    pub(crate) fn report(self, outcome: Result<(), String>) {
        if let Err(reason) = outcome {
            self.with(|session| session.editor.complain(reason));
        }
    }

    pub(crate) fn spawn_for(self, wait: Wait, work: impl Future<Output = ()> + 'static) {
        let count = &self.0.work[wait as usize];
        count.update(|count| count + 1);
        spawn_local(async move {
            work.await;
            count.update(|count| count - 1);
        });
    }

    pub(crate) fn has_work_for(self, wait: Wait) -> bool {
        self.0.work[wait as usize].get() > 0
    }

    /// Runs what the user has asked for. Its error goes to them.
    pub(crate) fn spawn(self, job: impl Future<Output = Result<(), String>> + 'static) {
        self.spawn_for(Wait::User, async move {
            self.report(job.await);
            self.repaint();
        });
    }

    /// As [`Self::spawn`], and a script whose command began it is given a promise of its outcome.
    pub(crate) fn spawn_for_script(self, job: impl Future<Output = Result<(), String>> + 'static) {
        let (promise, tell) = js::deferred();
        self.0.promised.set(Some(promise));
        self.spawn(async move {
            let outcome = job.await;
            _ = tell.call1(&wasm_bindgen::JsValue::NULL, &outcome.clone().err().into());
            outcome
        });
    }

    pub(crate) fn take_promised(self) -> Option<js_sys::Promise> {
        self.0.promised.take()
    }
}
