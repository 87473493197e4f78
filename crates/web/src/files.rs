//! Files on the user's disk.

use blockyard_editor::ImagePurpose;
use blockyard_formats::{EXTENSION, ImportFormat, ReadError, file_name, read_level, write_level};
use blockyard_level::limits::MAX_FILE_BYTES;
use blockyard_level::{Image, Level};
use glam::DVec2;
use gloo::events::EventListener;
use gloo::file::{Blob, File, ObjectUrl};
use gloo::utils::document;
use wasm_bindgen::JsCast as _;
use web_sys::{HtmlAnchorElement, HtmlInputElement};

use crate::dropped::Dropped;
use crate::images::Destination;
use crate::shared::Shared;

pub(crate) const TOO_LARGE: &str = "It is too large: a file is at most 256 MB.";
/// Long enough for the browser to have started reading a download.
const DOWNLOAD_GRACE_MS: u32 = 60_000;

/// Why files were brought.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    /// Each becomes a new level, models and maps too.
    Open,
    Import,
    /// A backup of the library.
    Restore,
    Image(ImagePurpose),
    /// Levels are opened, models are imported, and images go where they were let go.
    Drop(Destination),
}

fn picker() -> Option<HtmlInputElement> {
    document().get_element_by_id("file-picker")?.dyn_into().ok()
}

pub(crate) fn listen_to_picker(shared: &Shared) {
    let Some(input) = picker() else { return };
    let shared = shared.clone();
    EventListener::new(&input.clone(), "change", move |_| {
        let purpose = std::mem::replace(&mut shared.borrow_mut().picking, Purpose::Open);
        take(&shared, Dropped::of_list(input.files()), purpose);
        // Otherwise choosing the same file again would be no change.
        input.set_value("");
    })
    .forget();
}

pub(crate) fn pick(shared: &Shared, purpose: Purpose) -> Result<(), String> {
    let (input, is_image) = (picker().ok_or("This page has no file picker.")?, matches!(purpose, Purpose::Image(_)));
    shared.borrow_mut().picking = purpose;
    input.set_accept(if is_image { "image/png,image/jpeg,image/webp" } else { "" });
    input.set_multiple(!is_image);
    input.click();
    Ok(())
}

/// Takes files that were let go at a place on the page.
pub(crate) fn take_dropped(shared: &Shared, files: Dropped, at: egui::Pos2) {
    let (viewport, purpose) = {
        let workspace = &shared.borrow().workspace;
        (workspace.viewport().filter(|viewport| viewport.contains(at)), workspace.purpose_of_drop(at))
    };
    let at = viewport.map(|viewport| DVec2::new((at.x - viewport.left()).into(), (at.y - viewport.top()).into()));
    take(shared, files, Purpose::Drop(Destination { purpose, at }));
}

/// Where there are models among the files, the rest are their companions, but for levels.
fn take(shared: &Shared, files: Dropped, purpose: Purpose) {
    shared.spawn(async move |shared| {
        let is_model =
            |path: &str| ImportFormat::of(path).is_some() && !matches!(purpose, Purpose::Image(_) | Purpose::Restore);
        let (models, others): (Vec<_>, Vec<_>) =
            files.into_files().await?.into_iter().partition(|(path, _)| is_model(path));
        let (singles, companions): (Vec<_>, _) =
            others.into_iter().partition(|(path, _)| models.is_empty() || path.ends_with(EXTENSION));
        let mut failures = Vec::new();
        for (_, file) in singles {
            failures.extend(take_one(shared, &file, purpose).await.err());
        }
        failures.extend(shared.import_all(models, companions, purpose).await);
        match &failures[..] {
            [] => Ok(()),
            [first, rest @ ..] if rest.len() > 2 => Err(format!("{first} {} more files failed too.", rest.len())),
            few => Err(few.join(" ")),
        }
    });
}

/// An error is a sentence.
pub(crate) async fn read(file: &File) -> Result<Vec<u8>, String> {
    if file.size() > MAX_FILE_BYTES {
        return Err(TOO_LARGE.into());
    }
    gloo::file::futures::read_as_bytes(file).await.map_err(|_| "The browser could not read it.".into())
}

async fn take_one(shared: &Shared, file: &File, purpose: Purpose) -> Result<(), String> {
    let naming = |cause: &dyn std::fmt::Display| format!("{} could not be opened. {cause}", file.name());
    if matches!(purpose, Purpose::Restore) || crate::backup::is_backup(file).await {
        return shared.restore_backup(file).await;
    }
    let bytes = read(file).await.map_err(|cause| naming(&cause))?;
    if !matches!(purpose, Purpose::Image(_)) && Image::media_type_of(&bytes).is_none() {
        match read_level(&bytes) {
            // A picture of another kind is better told which kinds will do.
            Err(ReadError::NotALevel(_)) if file.raw_mime_type().starts_with("image/") => {}
            Err(error @ ReadError::NotALevel(_)) => {
                return Err(naming(&format!(
                    "{error} Models and maps must be .glb, .gltf, .obj or .map files, brought together with their companions."
                )));
            }
            Ok(level) if matches!(purpose, Purpose::Import) => {
                let open = shared.borrow().editor.levels_opened();
                shared.arrive(open, move |session| {
                    session.editor.import(&level, blockyard_editor::Landing::OnSurface(None))
                });
                return Ok(());
            }
            level => {
                return shared.open_new(level.map_err(|error| naming(&error))?, None).map_err(|cause| naming(&cause));
            }
        }
    }
    let destination = match purpose {
        Purpose::Drop(destination) => destination,
        Purpose::Image(purpose) => Destination { purpose, at: None },
        Purpose::Open | Purpose::Import | Purpose::Restore => {
            Destination { purpose: ImagePurpose::Reference, at: None }
        }
    };
    let outcome = shared.bring_image(&file.name(), bytes, destination).await;
    outcome.map_err(|cause| format!("{} could not be added: {cause}.", file.name()))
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
