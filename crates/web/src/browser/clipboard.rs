//! The system's clipboard.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo::utils::{document, window};
use wasm_bindgen::JsCast as _;
use wasm_bindgen_futures::JsFuture;
use web_sys::{ClipboardEvent, Event, HtmlDocument};

thread_local!(static LATEST_EVENT: RefCell<Option<ClipboardEvent>> = const { RefCell::new(None) });

/// To be called with each copy and cut event, before eframe runs the UI for it.
pub(crate) fn note_event(event: &Event) {
    LATEST_EVENT.set(event.dyn_ref().cloned());
}

fn answer(event: &ClipboardEvent, text: &str) -> bool {
    event.prevent_default();
    event.clipboard_data().is_some_and(|data| data.set_data("text/plain", text).is_ok())
}

/// Browsers offer it only to pages served over HTTPS or from the same machine.
fn clipboard() -> Option<web_sys::Clipboard> {
    Some(window().navigator().clipboard()).filter(|it| !it.is_undefined())
}

/// Says whether it worked. The write begins at this call, because Safari allows one only during the user's event.
pub(crate) fn write(text: String) -> impl Future<Output = bool> {
    let event = LATEST_EVENT.take().filter(|event| event.event_phase() != Event::NONE);
    let is_answered = event.is_some_and(|event| answer(&event, &text));
    let asked = clipboard().filter(|_| !is_answered).map(|clipboard| JsFuture::from(clipboard.write_text(&text)));
    async move {
        match asked {
            Some(asked) => asked.await.is_ok() || write_by_command(text),
            None => is_answered || write_by_command(text),
        }
    }
}

/// The older way is the one that works in a frame and over plain HTTP.
fn write_by_command(text: String) -> bool {
    let is_written = Rc::new(Cell::new(false));
    let (told, options) =
        (is_written.clone(), EventListenerOptions { phase: EventListenerPhase::Capture, passive: false });
    let _listener = EventListener::new_with_options(&window(), "copy", options, move |event| {
        event.stop_immediate_propagation();
        told.set(event.dyn_ref().is_some_and(|event| answer(event, &text)));
    });
    document().unchecked_into::<HtmlDocument>().exec_command("copy") == Ok(true) && is_written.get()
}

/// `None` if the browser does not allow it.
pub(crate) async fn read() -> Option<String> {
    JsFuture::from(clipboard()?.read_text()).await.ok()?.as_string()
}
