//! Web Locks and a broadcast channel, by which tabs share levels.

use blockyard_storage::{Lock, Peers, Pending};
use gloo::events::EventListener;
use gloo::utils::window;
use js_sys::{Function, Promise, Reflect};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{BroadcastChannel, MessageEvent};

use crate::browser::js::{deferred, to_js};

#[wasm_bindgen]
extern "C" {
    type LockManager;

    #[wasm_bindgen(method, catch)]
    fn request(this: &LockManager, name: &str, options: &JsValue, granted: &JsValue) -> Result<Promise, JsValue>;
}

pub(crate) struct Tabs(Option<BroadcastChannel>);

impl Tabs {
    /// `hear` is given the id of each level that another tab writes.
    pub(crate) fn new(hear: impl Fn(&str) + 'static) -> Self {
        let channel = BroadcastChannel::new("blockyard").ok();
        if let Some(channel) = &channel {
            let id_in = |event: &web_sys::Event| event.dyn_ref::<MessageEvent>()?.data().as_string();
            EventListener::new(channel, "message", move |event| id_in(event).iter().for_each(|id| hear(id))).forget();
        }
        Self(channel)
    }
}

struct Release(Function);

impl Drop for Release {
    fn drop(&mut self) {
        _ = self.0.call0(&JsValue::NULL);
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

impl Peers for Tabs {
    fn lock(&self, level: &str, steals: bool, when_stolen: Box<dyn FnOnce()>) -> Pending<'static, Option<Lock>> {
        let ((answer, tell), (held, release)) = (deferred(), deferred());
        let (unlocked, lock) = (tell.clone(), Box::new(Release(release)) as Lock);
        let granted = move |lock: JsValue| {
            _ = tell.call1(&JsValue::NULL, &lock.is_truthy().into());
            held.into()
        };
        let request = request_lock(level, &serde_json::json!({ "steal": steals, "ifAvailable": !steals }), granted);
        spawn_local(async move {
            let ended = async { JsFuture::from(request.ok_or(JsValue::NULL)?).await };
            match ended.await.map_err(|error| Reflect::get(&error, &"name".into()).unwrap_or_default()) {
                Err(name) if name == "AbortError" => when_stolen(),
                // There are no locks, or this is a sandboxed frame, which is refused them.
                Err(_) => _ = unlocked.call1(&JsValue::NULL, &true.into()),
                Ok(_) => {}
            }
        });
        Box::pin(async { JsFuture::from(answer).await.is_ok_and(|is_granted| is_granted.is_truthy()).then_some(lock) })
    }

    fn unlocked(&self, level: &str) -> Option<Pending<'static, ()>> {
        let freed = request_lock(level, &serde_json::json!({}), |_| JsValue::NULL)?;
        Some(Box::pin(async { _ = JsFuture::from(freed).await }))
    }

    fn announce(&self, level: &str) {
        self.0.iter().for_each(|channel| _ = channel.post_message(&level.into()));
    }
}
