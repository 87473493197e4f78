//! Files on the user's disk.

use blockyard_editor::ImagePurpose;
use blockyard_formats::{ReadError, check_file_size, read_level};
use blockyard_level::Image;
use glam::DVec2;
use gloo::events::EventListener;
use gloo::file::{Blob, ObjectUrl};
use gloo::utils::document;
use wasm_bindgen::JsCast as _;
use web_sys::{FileList, HtmlAnchorElement, HtmlInputElement};

use crate::images::Destination;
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
        let purpose = shared.borrow_mut().picking.take();
        open(
            &shared,
            input.files(),
            Destination { purpose: purpose.unwrap_or(ImagePurpose::Reference), at: None },
            purpose.is_some(),
        );
        // Otherwise choosing the same file again would be no change.
        input.set_value("");
    })
    .forget();
}

/// Asks for an image, or without a purpose for a level.
pub(crate) fn pick(shared: &Shared, purpose: Option<ImagePurpose>) -> Result<(), String> {
    let input = picker().ok_or("This page has no file picker.")?;
    shared.borrow_mut().picking = purpose;
    input.set_accept(if purpose.is_some() { "image/png,image/jpeg,image/webp" } else { "" });
    input.click();
    Ok(())
}

/// Takes files that were let go at a place on the page.
pub(crate) fn open_dropped(shared: &Shared, files: Option<FileList>, at: egui::Pos2) {
    let (viewport, purpose) = {
        let workspace = &shared.borrow().workspace;
        (workspace.viewport().filter(|viewport| viewport.contains(at)), workspace.purpose_of_drop(at))
    };
    let at = viewport.map(|viewport| DVec2::new((at.x - viewport.left()).into(), (at.y - viewport.top()).into()));
    open(shared, files, Destination { purpose, at }, false);
}

/// Sends each image to `destination`, and opens each other file as a new level. The last one stays open.
fn open(shared: &Shared, files: Option<FileList>, destination: Destination, only_images: bool) {
    let files: Vec<_> = files.iter().flat_map(|list| (0..list.length()).filter_map(|index| list.get(index))).collect();
    shared.spawn(async move |shared| {
        let mut failures = Vec::new();
        for file in files {
            failures.extend(open_one(shared, file.into(), destination, only_images).await.err());
        }
        match &failures[..] {
            [] => Ok(()),
            [first, rest @ ..] if rest.len() > 2 => Err(format!("{first} {} more files failed too.", rest.len())),
            few => Err(few.join(" ")),
        }
    });
}

async fn open_one(
    shared: &Shared,
    file: gloo::file::File,
    destination: Destination,
    only_images: bool,
) -> Result<(), String> {
    let naming = |cause: &dyn std::fmt::Display| format!("{} could not be opened. {cause}", file.name());
    check_file_size(file.size()).map_err(|error| naming(&error))?;
    let bytes =
        gloo::file::futures::read_as_bytes(&file).await.map_err(|_| naming(&"The browser could not read it."))?;
    if !only_images && Image::media_type_of(&bytes).is_none() {
        match read_level(&bytes) {
            // A picture of another kind is better told which kinds will do.
            Err(ReadError::NotALevel(_)) if file.raw_mime_type().starts_with("image/") => {}
            level => return shared.open_new(level.map_err(|error| naming(&error))?, None),
        }
    }
    let outcome = shared.bring_image(&file.name(), bytes, destination).await;
    outcome.map_err(|cause| format!("{} could not be added: {cause}.", file.name()))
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
