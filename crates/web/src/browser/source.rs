//! Fetching files: a level on another server for `?src=`, or one of the site's own.

use blockyard_formats::read_level_file;
use blockyard_level::Level;
use blockyard_level::limits::MAX_FILE_BYTES;
use gloo::timers::callback::Timeout;
use gloo::utils::window;
use js_sys::{Promise, Reflect, Uint8Array};
use wasm_bindgen::{JsCast as _, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    AbortController, ReadableStreamDefaultReader, ReferrerPolicy, RequestCredentials, RequestInit, Response, Url,
};

use crate::browser::address::{SOURCE, app_url};
use crate::browser::files::TOO_LARGE;

/// For the answer, and then for each part of it.
const PATIENCE_MS: u32 = 15_000;

/// Aborts the download unless `step` ends in time.
async fn patiently(step: Promise, download: &AbortController, failure: &'static str) -> Result<JsValue, &'static str> {
    let aborter = download.clone();
    let _timer = Timeout::new(PATIENCE_MS, move || aborter.abort());
    let outcome = JsFuture::from(step).await;
    outcome.map_err(|_| if download.signal().aborted() { "Its server sent nothing for 15 seconds." } else { failure })
}

fn is_web_address(url: &Url) -> bool {
    matches!(&*url.protocol(), "http:" | "https:") && url.username().is_empty() && url.password().is_empty()
}

pub(crate) fn link_to(address: &str) -> Result<String, String> {
    let url = Url::new(address.trim()).ok().filter(is_web_address);
    let url = url.ok_or("The file's address must start with https:// or http://, and hold no password.")?;
    let mut escaped = String::from(js_sys::encode_uri_component(&url.href()));
    // Chat and mail programs would take such an ending for punctuation.
    if let Some(last) = escaped.chars().last().filter(|last| !last.is_ascii_alphanumeric()) {
        escaped.pop();
        escaped += &format!("%{:02X}", u32::from(last));
    }
    Ok(format!("{}?{SOURCE}={escaped}", app_url()))
}

/// With a note, if some of its text was replaced.
pub(crate) async fn fetch(address: &str) -> Result<(Level, Option<String>), String> {
    let read = download(address).await.and_then(|bytes| read_level_file(&bytes).map_err(|error| error.to_string()));
    read.map_err(|cause| format!("The level at {address:.100} could not be opened. {cause}"))
}

/// One of the site's own.
pub(crate) async fn own_file(name: &str) -> Option<Vec<u8>> {
    let response: Response = JsFuture::from(window().fetch_with_str(name)).await.ok()?.unchecked_into();
    Some(Uint8Array::new(&JsFuture::from(response.array_buffer().ok()?).await.ok()?).to_vec())
}

async fn download(address: &str) -> Result<Vec<u8>, String> {
    let url = Url::new_with_base(address, &app_url()).ok().filter(is_web_address);
    let url = url.ok_or("That is not an http or https address without a password.")?;
    let options = RequestInit::new();
    options.set_credentials(RequestCredentials::Omit);
    options.set_referrer_policy(ReferrerPolicy::NoReferrer);
    let download = AbortController::new().map_err(|_| "The browser cannot download it.")?;
    options.set_signal(Some(&download.signal()));
    let unreached = "Its server cannot be reached, or does not let other sites read it (CORS).";
    let response: Response = patiently(window().fetch_with_str_and_init(&url.href(), &options), &download, unreached)
        .await?
        .unchecked_into();
    let Some(body) = response.body().filter(|_| response.ok()) else {
        return Err(format!("Its server answered {}.", response.status()));
    };
    let declared = response.headers().get("content-length").ok().flatten().and_then(|length| length.parse().ok());
    let reader: ReadableStreamDefaultReader = body.get_reader().unchecked_into();
    // The parts stay with the browser until their sum is known to fit, because a server can understate it.
    let (mut parts, mut length) = (Vec::new(), 0);
    while declared.unwrap_or(0).max(length) <= MAX_FILE_BYTES {
        let next = patiently(reader.read(), &download, "The download broke off.").await?;
        let Ok(part) = Reflect::get(&next, &"value".into()).and_then(JsValue::dyn_into::<Uint8Array>) else {
            let mut bytes = Vec::with_capacity(length as usize);
            parts.iter().for_each(|part: &Uint8Array| bytes.extend(part.to_vec()));
            return Ok(bytes);
        };
        length += u64::from(part.length());
        parts.push(part);
    }
    _ = JsFuture::from(reader.cancel()).await;
    Err(TOO_LARGE.into())
}
