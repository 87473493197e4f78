use crate::autosave::Autosave;
use crate::database::Database;
use crate::script_values::to_js;
use crate::session::Session;
use blockyard_editor::Event;
use serde_json::json;
use std::cell::{Ref, RefCell, RefMut};
use std::rc::Rc;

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

    /// As [`Self::spawn`], and a script whose command began it is given a promise of its outcome.
    pub(crate) fn spawn_for_script(&self, job: impl AsyncFnOnce(&Self) -> Result<(), String> + 'static) {
        let (promise, tell) = crate::page::deferred();
        self.borrow_mut().promised = Some(promise);
        self.spawn(async move |shared| {
            let outcome = job(shared).await;
            _ = tell.call1(&wasm_bindgen::JsValue::NULL, &outcome.clone().err().into());
            outcome
        });
    }

    /// Runs something that the user need not wait for. `idle()` waits for it, and `ready` does not.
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
        self.keep_cutting();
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
