//! Files on the user's disk.

use blockyard_formats::{EXTENSION, file_name, write_level};
use blockyard_level::Level;
use blockyard_level::limits::MAX_FILE_BYTES;
use gloo::file::{Blob, File, ObjectUrl};
use gloo::utils::document;
use wasm_bindgen::JsCast as _;
use web_sys::{HtmlAnchorElement, HtmlInputElement};

pub(crate) const TOO_LARGE: &str = "It is too large: a file is at most 256 MB.";

/// Long enough for the browser to have started reading a download.
const DOWNLOAD_GRACE_MS: u32 = 60_000;

pub(crate) fn picker() -> Option<HtmlInputElement> {
    document().get_element_by_id("file-picker")?.dyn_into().ok()
}

/// An error is a sentence.
pub(crate) async fn read(file: &File) -> Result<Vec<u8>, String> {
    if file.size() > MAX_FILE_BYTES {
        return Err(TOO_LARGE.into());
    }
    gloo::file::futures::read_as_bytes(file).await.map_err(|_| "The browser could not read it.".into())
}

pub(crate) fn download_level(level: &Level) -> Result<(), String> {
    download(&file_name(&level.settings().name, EXTENSION), write_level(level).as_bytes())
}

pub(crate) fn download(name: &str, bytes: &[u8]) -> Result<(), String> {
    download_blob(name, Blob::new_with_options(bytes, Some("application/octet-stream")))
}

pub(crate) fn download_blob(name: &str, blob: Blob) -> Result<(), String> {
    let anchor = document().create_element("a").ok().and_then(|element| element.dyn_into::<HtmlAnchorElement>().ok());
    let anchor = anchor.ok_or("The browser refused the download.")?;
    let url = ObjectUrl::from(blob);
    anchor.set_href(&url);
    anchor.set_download(name);
    anchor.click();
    gloo::timers::callback::Timeout::new(DOWNLOAD_GRACE_MS, move || drop(url)).forget();
    Ok(())
}
