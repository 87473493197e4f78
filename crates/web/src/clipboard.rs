//! The system's clipboard. Nothing is said to be copied, and nothing is cut, until the browser has taken it.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use blockyard_editor::Copied;
use blockyard_formats::{read_level, write_level};
use blockyard_level::Level;
use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo::utils::{document, window};
use wasm_bindgen::JsCast as _;
use wasm_bindgen_futures::JsFuture;
use web_sys::{ClipboardEvent, Event, HtmlDocument};

use crate::shared::Shared;

thread_local! {
    static LATEST_EVENT: RefCell<Option<ClipboardEvent>> = const { RefCell::new(None) };
    /// The text of this tab's latest copy, and the copy with what that text leaves out.
    static OWN_COPY: RefCell<Option<(String, Level)>> = const { RefCell::new(None) };
}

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

impl Shared {
    pub(crate) fn copy(&self, copied: Copied) {
        let text = write_level(&copied.level);
        let written = write(text.clone());
        self.spawn_for_script(async move |shared| {
            if !written.await {
                return Err("The browser did not allow copying, so nothing was copied or cut. Use the keyboard's shortcut instead.".into());
            }
            OWN_COPY.set(Some((text, copied.whole.clone())));
            shared.with(|session| session.editor.finish_copy(&copied)).map_err(|refusal| refusal.0)
        });
    }

    /// Takes what a text field has copied from eframe, which would write it only where that is easiest.
    pub(crate) fn copy_from_fields(&self, ctx: &egui::Context) {
        let is_copy = |command: &mut _| matches!(command, egui::OutputCommand::CopyText(_));
        let latest = ctx.output_mut(|output| output.commands.extract_if(.., is_copy).last());
        if let Some(egui::OutputCommand::CopyText(text)) = latest {
            let written = write(text);
            self.spawn(async |_| {
                written.await.then_some(()).ok_or_else(|| "The browser did not allow copying.".into())
            });
        }
    }

    pub(crate) async fn paste_from_clipboard(&self) -> Result<(), String> {
        const REFUSED: &str = "The browser did not allow reading the clipboard. Press Ctrl+V instead.";
        let text = JsFuture::from(clipboard().ok_or(REFUSED)?.read_text()).await;
        self.paste(&text.ok().and_then(|text| text.as_string()).ok_or(REFUSED)?)
    }

    pub(crate) fn paste(&self, text: &str) -> Result<(), String> {
        // The system may have changed the ends of the lines.
        let is_same = |(own, _): &&(String, Level)| own.lines().eq(text.lines());
        let level = match OWN_COPY.with_borrow(|own| own.as_ref().filter(is_same).map(|(_, whole)| whole.clone())) {
            Some(whole) => whole,
            None => {
                read_level(text.as_bytes()).map_err(|error| format!("The clipboard could not be pasted. {error}"))?
            }
        };
        self.with(|session| session.editor.paste(&level)).map_err(|refusal| refusal.0)
    }
}
