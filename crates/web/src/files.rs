//! Level files on the user's disk.

use blockyard_formats::{check_file_size, read_level};
use gloo::events::EventListener;
use gloo::file::{Blob, ObjectUrl};
use gloo::utils::document;
use wasm_bindgen::JsCast as _;
use web_sys::{FileList, HtmlAnchorElement, HtmlInputElement};

use crate::session::Shared;

/// Long enough for the browser to have started reading a download.
const DOWNLOAD_GRACE_MS: u32 = 60_000;

fn picker() -> Option<HtmlInputElement> {
    document().get_element_by_id("file-picker")?.dyn_into().ok()
}

pub(crate) fn listen_to_picker(shared: &Shared) {
    let Some(input) = picker() else { return };
    let shared = shared.clone();
    EventListener::new(&input.clone(), "change", move |_| {
        open(&shared, input.files());
        // Otherwise choosing the same file again would be no change.
        input.set_value("");
    })
    .forget();
}

pub(crate) fn pick() -> Result<(), String> {
    picker().map(|input| input.click()).ok_or_else(|| "This page has no file picker.".into())
}

/// Opens each file as a new level. The last one stays open.
pub(crate) fn open(shared: &Shared, files: Option<FileList>) {
    let files: Vec<_> = files.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index))).collect();
    shared.spawn(async move |shared| {
        for file in files.into_iter().map(gloo::file::File::from) {
            let naming = |cause: &dyn std::fmt::Display| format!("{} could not be opened. {cause}", file.name());
            check_file_size(file.size()).map_err(|error| naming(&error))?;
            let bytes = gloo::file::futures::read_as_bytes(&file)
                .await
                .map_err(|_| naming(&"The browser could not read it."))?;
            shared.open_new(read_level(&bytes).map_err(|error| naming(&error))?, None)?;
        }
        Ok(())
    });
}

pub(crate) fn download(name: &str, text: &str) -> Result<(), String> {
    let anchor = document().create_element("a").ok().and_then(|element| element.dyn_into::<HtmlAnchorElement>().ok());
    let anchor = anchor.ok_or("The browser refused the download.")?;
    let url = ObjectUrl::from(Blob::new_with_options(text, Some("application/octet-stream")));
    anchor.set_href(&url);
    anchor.set_download(name);
    anchor.click();
    gloo::timers::callback::Timeout::new(DOWNLOAD_GRACE_MS, move || drop(url)).forget();
    Ok(())
}
