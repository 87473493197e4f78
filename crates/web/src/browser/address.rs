//! The page's URL.

use blockyard_formats::{LINK_KEY, NOTES_KEY};
use gloo::utils::window;
use wasm_bindgen::JsValue;
use web_sys::UrlSearchParams;

pub(super) const SOURCE: &str = "src";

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

pub(crate) fn notes_link() -> Option<String> {
    window().location().hash().ok().filter(|hash| hash.starts_with(NOTES_KEY))
}

pub(crate) fn live_link() -> Option<String> {
    window().location().hash().ok().filter(|hash| hash.starts_with(blockyard_sync::LIVE_KEY))
}

/// The address of the level file that this visit is for.
pub(crate) fn source() -> Option<String> {
    parameter(SOURCE)
}

/// Takes a link or a `?src=` out of the address.
pub(crate) fn clear_link() {
    let url = web_sys::Url::new(&window().location().href().unwrap_or_default()).ok();
    if let Some((url, history)) =
        url.filter(|_| link().or(source()).or(notes_link()).or(live_link()).is_some()).zip(window().history().ok())
    {
        url.search_params().delete(SOURCE);
        url.set_hash("");
        _ = history.replace_state_with_url(&JsValue::NULL, "", Some(&url.href()));
    }
}

pub(crate) fn open_in_new_tab() -> Result<(), String> {
    let opened = window()
        .location()
        .href()
        .and_then(|own| window().open_with_url_and_target_and_features(&own, "_blank", "noopener"));
    opened.map(drop).map_err(|_| "The page around this one does not allow new tabs.".into())
}
