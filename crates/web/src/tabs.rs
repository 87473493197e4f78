//! How tabs share a level: the one that holds its lock edits it, and the others hear of each write and follow.
//!
//! The revision check in each write is what keeps edits safe. The lock only saves tabs from running into it.

use std::cell::Cell;
use std::rc::Rc;

use blockyard_editor::Access;
use blockyard_ui::Notice;
use gloo::events::EventListener;
use gloo::utils::{document, window};
use js_sys::{Function, Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{BroadcastChannel, MessageEvent};

use crate::autosave::Autosave;
use crate::database::TRASH;
use crate::page::deferred;
use crate::script_values::to_js;
use crate::shared::Shared;

#[wasm_bindgen]
extern "C" {
    type LockManager;

    #[wasm_bindgen(method, catch)]
    fn request(this: &LockManager, name: &str, options: &JsValue, granted: &JsValue) -> Result<Promise, JsValue>;
}

/// The right to write a level, until it is dropped or another tab takes it.
pub(crate) struct Claim {
    release: Option<Function>,
    is_stolen: Rc<Cell<bool>>,
}

impl Claim {
    pub(crate) fn is_held(&self) -> bool {
        !self.is_stolen.get()
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        self.release.iter().for_each(|release| _ = release.call0(&JsValue::NULL));
    }
}

/// Asks for a level's lock, which is held until what `granted` returns has settled. `None` where the browser has no locks.
fn request_lock(
    id: &str,
    options: &serde_json::Value,
    granted: impl FnOnce(JsValue) -> JsValue + 'static,
) -> Option<Promise> {
    let locks: LockManager = Reflect::get(&window().navigator(), &"locks".into()).ok()?.unchecked_into();
    locks.request(&format!("blockyard.level.{id}"), &to_js(options), &Closure::once_into_js(granted)).ok()
}

pub(crate) fn open_channel() -> Option<BroadcastChannel> {
    BroadcastChannel::new("blockyard").ok()
}

impl Shared {
    /// `None` if another tab has it, unless this `steals`. Where the browser has no locks, every tab gets one.
    pub(crate) async fn claim(&self, id: &str, steals: bool) -> Option<Claim> {
        let ((answer, tell), (held, release)) = (deferred(), deferred());
        let unlocked = tell.clone();
        let granted = move |lock: JsValue| {
            _ = tell.call1(&JsValue::NULL, &lock.is_truthy().into());
            held.into()
        };
        let Some(request) = request_lock(id, &serde_json::json!({ "steal": steals, "ifAvailable": !steals }), granted)
        else {
            return Some(Claim { release: None, is_stolen: Rc::default() });
        };
        let claim = Claim { release: Some(release), is_stolen: Rc::default() };
        let (shared, is_stolen) = (self.clone(), claim.is_stolen.clone());
        spawn_local(async move {
            match JsFuture::from(request)
                .await
                .map_err(|error| Reflect::get(&error, &"name".into()).unwrap_or_default())
            {
                Err(name) if name == "AbortError" => {
                    is_stolen.set(true);
                    shared.follow_if_claim_is_lost();
                }
                // A sandboxed frame is refused locks.
                Err(_) => _ = unlocked.call1(&JsValue::NULL, &true.into()),
                Ok(_) => {}
            }
        });

        JsFuture::from(answer).await.is_ok_and(|is_granted| is_granted.is_truthy()).then_some(claim)
    }

    /// What is typed or still being written goes on to be saved, or else becomes a copy.
    fn follow_if_claim_is_lost(&self) {
        if self.stored_level().is_some_and(|open| !open.has_claim()) {
            self.with(|session| {
                session.commit_typing();
                if let Some(gesture) = session.editor.gesture().filter(|_| session.editor.has_preview()) {
                    let text = format!("{gesture} was not applied, because another tab took over.");
                    session.lasting_notice = Some(Notice::dismissible(text));
                }
                session.editor.set_access(Access::Following);
            });
            self.wait_for_claim();
        }
    }

    /// Has a following tab edit its level once no other does.
    pub(crate) fn wait_for_claim(&self) {
        let Some(open) = self.stored_level().filter(|open| !open.set_waiting_for_claim(true)) else { return };
        // The lock is let go at once, because a tab that is hidden or in Play should not keep it from the others.
        let (Some(freed), shared) = (request_lock(&open.id(), &serde_json::json!({}), |_| JsValue::NULL), self.clone())
        else {
            return;
        };
        spawn_local(async move {
            _ = JsFuture::from(freed).await;
            open.set_waiting_for_claim(false);
            shared.look_for_other_tabs();
        });
    }

    /// Other tabs may have been busy, or closed.
    pub(crate) fn look_for_other_tabs(&self) {
        self.with(|session| (session.is_behind, session.wants_claim) = (true, true));
        self.catch_up_when_free();
    }

    /// Tells the other tabs and the folder that a stored level has changed.
    pub(crate) fn announce(&self, id: &str) {
        self.plan_folder_copies();
        self.borrow().channel.iter().for_each(|channel| _ = channel.post_message(&id.into()));
    }

    pub(crate) fn listen_to_tabs(&self) {
        let (Some(channel), shared) = (self.borrow().channel.clone(), self.clone()) else { return };
        EventListener::new(&channel, "message", move |event| {
            let id = event.dyn_ref::<MessageEvent>().and_then(|message| message.data().as_string());
            if shared.stored_level().is_some_and(|open| Some(open.id()) == id) {
                shared.borrow_mut().is_behind = true;
                shared.catch_up_when_free();
            }
        })
        .forget();
    }

    /// A hidden tab waits until it is shown, and one in Play until that stops.
    pub(crate) fn catch_up_when_free(&self) {
        {
            let session = &mut *self.borrow_mut();
            if !session.is_behind || session.is_catching_up || session.editor.is_playing() || document().hidden() {
                return;
            }
            (session.is_behind, session.is_catching_up) = (false, true);
        }
        self.spawn(async |shared| {
            let outcome = shared.catch_up().await;
            shared.borrow_mut().is_catching_up = false;
            if std::mem::take(&mut shared.borrow_mut().wants_claim) {
                shared.take_over(false);
            }
            shared.catch_up_when_free();
            outcome
        });
    }

    /// Reads the open level again if another tab has written it, unless this one has edits of its own on the way.
    async fn catch_up(&self) -> Result<(), String> {
        let Some(open) = self.stored_level() else { return Ok(()) };
        let (id, revision) = (open.id(), open.revision());
        let is_untouched = || self.is_open(&open) && open.is_saved_at(revision);
        if !is_untouched()
            || self.database().header(&id).await?.and_then(Result::ok).is_some_and(|stored| stored.revision == revision)
        {
            return Ok(());
        }
        let read = self.read_stored(&id).await.and_then(|records| records.decode());
        let (level, chunks, header) = read.map_err(|cause| format!("This tab cannot follow the level. {cause}"))?;
        if !is_untouched() {
            return Ok(());
        }
        self.with(|session| match session.editor.catch_up(&level) {
            Ok(()) => open.replace_level(chunks, header.revision),
            Err(_) => session.is_behind = true,
        });
        Ok(())
    }

    /// Makes a following tab the editing one: by force, or else only if the other has let go.
    pub(crate) fn take_over(&self, steals: bool) {
        let Some(open) = self.stored_level().filter(|_| self.borrow().editor.access() == Access::Following) else {
            return;
        };
        self.spawn(async move |shared| {
            let (id, database) = (open.id(), shared.database());
            if !steals && (shared.borrow().editor.is_playing() || database.get(TRASH, &id).await?.is_some()) {
                return Ok(());
            }
            let Some(claim) = shared.claim(&id, steals).await else {
                shared.wait_for_claim();
                return Ok(());
            };
            open.set_claim(Some(claim));
            if let Err(reason) = shared.catch_up().await {
                open.set_claim(None);
                return Err(reason);
            }
            // It may have been taken back meanwhile.
            if shared.is_open(&open) && open.has_claim() {
                shared.with(|session| {
                    session.editor.set_access(Access::Editing);
                    match steals {
                        true => session.editor.say("Editing in this tab"),
                        false => {
                            session.editor.announce("The other tab has let go of this level, so you can edit it here.")
                        }
                    }
                });
                _ = shared.put_back(&id).await;
            }
            Ok(())
        });
    }

    /// The open level's autosave, if it is in the library.
    pub(crate) fn stored_level(&self) -> Option<Autosave> {
        self.borrow().autosave.clone().filter(Autosave::is_kept)
    }
}
