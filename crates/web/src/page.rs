//! The page around the canvas: its address, its clipboard and the events that eframe does not cover.

use blockyard_editor::{Chord, Input, Key, Modifiers};
use blockyard_formats::LINK_KEY;
use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo::utils::{document, window};
use wasm_bindgen::{JsCast as _, JsValue};
use web_sys::{DragEvent, Event, EventTarget, HtmlCanvasElement, KeyboardEvent, UrlSearchParams};

use crate::autosave::Autosave;
use crate::dropped::Dropped;
use crate::session::Shared;
use crate::source::PARAMETER;
use crate::{files, pointer_lock};

pub(crate) fn now() -> f64 {
    window().performance().map_or(0.0, |clock| clock.now())
}

pub(crate) fn local_time(milliseconds: f64) -> String {
    let locale = window().navigator().language().unwrap_or_default();
    let is_tag = !locale.is_empty() && locale.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '-');
    js_sys::Date::new(&milliseconds.into())
        .to_locale_string(if is_tag { &locale } else { "en" }, &JsValue::UNDEFINED)
        .into()
}

pub(crate) fn parameter(name: &str) -> Option<String> {
    UrlSearchParams::new_with_str(&window().location().search().ok()?).ok()?.get(name)
}

/// The app's address, without this visit's parameters.
pub(crate) fn app_url() -> String {
    window().location().href().unwrap_or_default().split(['?', '#']).next().unwrap_or_default().into()
}

pub(crate) fn link() -> Option<String> {
    window().location().hash().ok().filter(|hash| hash.starts_with(LINK_KEY))
}

/// Takes a link or a `?src=` out of the address.
pub(crate) fn clear_link() {
    let url = web_sys::Url::new(&window().location().href().unwrap_or_default()).ok();
    if let Some((url, history)) = url.filter(|_| link().or(parameter(PARAMETER)).is_some()).zip(window().history().ok())
    {
        url.search_params().delete(PARAMETER);
        url.set_hash("");
        _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&url.href()));
    }
}

pub(crate) fn is_framed() -> bool {
    window().top().ok().flatten().is_none_or(|top| top != window())
}

pub(crate) fn open_in_new_tab() -> Result<(), String> {
    let opened = window()
        .location()
        .href()
        .and_then(|own| window().open_with_url_and_target_and_features(&own, "_blank", "noopener"));
    opened.map(drop).map_err(|_| "The page around this one does not allow new tabs.".into())
}

/// The answer changes nothing here, and a page that is not served over HTTPS cannot ask.
pub(crate) fn ask_for_persistent_storage() {
    let storage = Some(window().navigator().storage()).filter(|storage| !storage.is_undefined());
    if let Some(Ok(asked)) = storage.map(|storage| storage.persist()) {
        wasm_bindgen_futures::spawn_local(async { _ = wasm_bindgen_futures::JsFuture::from(asked).await });
    }
}

/// Whether the main pointer is a finger, before any press has told.
pub(crate) fn is_touch_screen() -> bool {
    window().match_media("(pointer: coarse)").ok().flatten().is_some_and(|query| query.matches())
}

pub(crate) fn set_title(level: &str) {
    let title =
        format!("{} · Blockyard", format!("{level:.80}").split_ascii_whitespace().collect::<Vec<_>>().join(" "));
    if document().title() != title {
        document().set_title(&title);
    }
}

/// Browsers offer it only to pages served over HTTPS or from the same machine.
fn clipboard() -> Result<web_sys::Clipboard, String> {
    Some(window().navigator().clipboard())
        .filter(|it| !it.is_undefined())
        .ok_or_else(|| "The clipboard needs the editor to be served over HTTPS.".into())
}

pub(crate) async fn write_clipboard(text: &str) -> Result<(), String> {
    let written = wasm_bindgen_futures::JsFuture::from(clipboard()?.write_text(text)).await;
    written
        .map(drop)
        .map_err(|_| "The browser did not allow copying. After a Cut, Undo brings the objects back.".into())
}

pub(crate) async fn read_clipboard() -> Result<String, String> {
    let text = wasm_bindgen_futures::JsFuture::from(clipboard()?.read_text()).await;
    text.ok()
        .and_then(|text| text.as_string())
        .ok_or_else(|| "The browser did not allow reading the clipboard. Press Ctrl+V instead.".into())
}

/// Under device emulation, Chromium reports the canvas's pixels without the emulated ratio, and eframe
/// believes it. This puts the size right, and then gives it in CSS pixels.
pub(crate) fn correct_canvas_size(canvas: &HtmlCanvasElement) -> Option<egui::Rect> {
    let (size, ratio) =
        (egui::vec2(canvas.client_width() as f32, canvas.client_height() as f32), window().device_pixel_ratio() as f32);
    let wanted = (size * ratio).round();
    let error = (wanted - egui::vec2(canvas.width() as f32, canvas.height() as f32)).abs().max_elem();
    (error > ratio + 1.0 && wanted.min_elem() >= 1.0).then(|| {
        canvas.set_width(wanted.x as u32);
        canvas.set_height(wanted.y as u32);
        egui::Rect::from_min_size(egui::Pos2::ZERO, wanted / ratio)
    })
}

pub(crate) fn listen(shared: &Shared, canvas: &HtmlCanvasElement) {
    // eframe stops its events from bubbling, so these listen on the way down.
    let on = |target: &EventTarget, name: &'static str, handle: fn(&Shared, &Event)| {
        let (shared, options) =
            (shared.clone(), EventListenerOptions { phase: EventListenerPhase::Capture, passive: false });
        EventListener::new_with_options(target, name, options, move |event| {
            if !crate::crash::has_panicked() {
                handle(&shared, event)
            }
        })
        .forget();
    };
    on(&window(), "keydown", keep_shortcut_from_browser);
    on(canvas, "dblclick", |shared, _| shared.with(|session| session.workspace.double_click()));
    on(canvas, "pointercancel", |shared, _| lose_focus(shared));
    on(&window(), "blur", |shared, event| {
        if event.target() == Some(window().into()) {
            lose_focus(shared);
        }
    });
    on(
        &document(),
        "visibilitychange",
        |shared, _| {
            if document().hidden() { lose_focus(shared) } else { come_back(shared) }
        },
    );
    on(&window(), "focus", |shared, event| {
        if event.target() == Some(window().into()) {
            come_back(shared);
        }
    });
    on(&window(), "pointerdown", |shared, event| {
        let is_touch = event.dyn_ref::<web_sys::PointerEvent>().is_some_and(|press| press.pointer_type() == "touch");
        shared.borrow_mut().workspace.set_touched(is_touch);
    });
    on(&document(), "pointerlockchange", pointer_lock::on_change);
    on(&document(), "mousemove", pointer_lock::on_motion);
    on(&window(), "dragover", |_, event| event.prevent_default());
    on(&window(), "drop", |shared, event| {
        event.prevent_default();
        if let Some(drop) = event.dyn_ref::<DragEvent>() {
            let at = egui::pos2(drop.client_x() as f32, drop.client_y() as f32);
            drop.data_transfer().iter().for_each(|data| files::take_dropped(shared, Dropped::of_transfer(data), at));
        }
    });
    on(&window(), "hashchange", |shared, _| {
        match link() {
            Some(link) => shared.open_link(&link).unwrap_or_else(|reason| shared.report_bad_link(reason)),
            // The Back button has left a link.
            None if shared.borrow().is_viewing() => shared.spawn(async |shared| {
                shared.open_first_level().await;
                Ok(())
            }),
            None => {}
        }
    });
    on(&window(), "pagehide", |shared, _| shared.borrow_mut().remember());
    on(&window(), "beforeunload", |shared, event| {
        if shared.borrow().autosaves().any(Autosave::is_at_risk) {
            event.prevent_default();
        }
    });
    files::listen_to_picker(shared);
    shared.listen_to_tabs();
}

/// Other tabs may have been busy, or closed. Focus can come in the middle of a frame, so this waits its turn.
fn come_back(shared: &Shared) {
    let shared = shared.clone();
    wasm_bindgen_futures::spawn_local(async move {
        shared.refresh_shelf();
        shared.with(|session| (session.is_behind, session.wants_claim) = (true, true));
        shared.catch_up_when_free();
    });
}

/// Opening a picker can take the focus in the middle of a frame, so this waits its turn.
fn lose_focus(shared: &Shared) {
    shared.soon(|session| session.editor.handle(Input::FocusLost));
}

/// Ctrl+D would bookmark the page, Ctrl+G would search it, and so on.
fn keep_shortcut_from_browser(shared: &Shared, event: &Event) {
    let Some(event) = event.dyn_ref::<KeyboardEvent>() else { return };
    let Some(key) = Key::from_name(&event.key()) else { return };
    let modifiers =
        Modifiers { ctrl: event.ctrl_key() || event.meta_key(), shift: event.shift_key(), alt: event.alt_key() };
    let (chord, session) = (Chord { key, modifiers }, shared.borrow());
    // A plain key may be a letter on its way into a field that is about to open, and one with Alt into a field that is.
    let is_safe_to_stop = matches!(key, Key::Function(_))
        || (modifiers.ctrl && !modifiers.alt && !chord.is_clipboard())
        || ((modifiers.alt || key == Key::Char('/')) && !session.workspace.holds_keyboard());
    if is_safe_to_stop && session.editor.preferences().keymap.action_for(chord).is_some() {
        event.prevent_default();
    }
}
