//! What the page and the browser around the canvas can tell and do.

use gloo::utils::{document, window};
use wasm_bindgen::JsValue;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlCanvasElement;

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

/// In CSS pixels.
pub(crate) fn width() -> f32 {
    window().inner_width().ok().and_then(|width| width.as_f64()).unwrap_or(f64::MAX) as f32
}

pub(crate) fn is_framed() -> bool {
    window().top().ok().flatten().is_none_or(|top| top != window())
}

/// A page that is not served over HTTPS has none.
fn storage() -> Option<web_sys::StorageManager> {
    Some(window().navigator().storage()).filter(|storage| !storage.is_undefined())
}

/// [`is_storage_persistent`] gives the answer.
pub(crate) fn ask_for_persistent_storage() {
    if let Some(Ok(asked)) = storage().map(|storage| storage.persist()) {
        wasm_bindgen_futures::spawn_local(async { _ = JsFuture::from(asked).await });
    }
}

pub(crate) async fn is_storage_persistent() -> bool {
    let Some(Ok(asked)) = storage().map(|storage| storage.persisted()) else { return false };
    JsFuture::from(asked).await.is_ok_and(|answer| answer.is_truthy())
}

pub(crate) fn was_reloaded() -> bool {
    let visit = window().performance().map(|clock| clock.get_entries_by_type("navigation").get(0));
    visit.and_then(|visit| js_sys::Reflect::get(&visit, &"type".into()).ok()).is_some_and(|kind| kind == "reload")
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

/// Lets the browser draw and take input. Timers that follow each other would each wait 4 ms.
pub(crate) async fn next_task() {
    let Ok(channel) = web_sys::MessageChannel::new() else { return };
    let (promise, tell) = super::js::deferred();
    channel.port1().set_onmessage(Some(&tell));
    _ = channel.port2().post_message(&wasm_bindgen::JsValue::NULL);
    _ = wasm_bindgen_futures::JsFuture::from(promise).await;
    channel.port1().close();
}

/// The address of the relay that the site names, or nothing.
pub(crate) fn relay() -> String {
    let tag = gloo::utils::document().query_selector("meta[name=relay]").ok().flatten();
    tag.and_then(|tag| tag.get_attribute("content")).unwrap_or_default()
}
