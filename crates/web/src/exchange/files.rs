//! Sends each file that is picked or dropped where it belongs.

use blockyard_editor::ImagePurpose;
use blockyard_formats::{EXTENSION, ImportFormat, Imported, ReadError, read_level_file};
use blockyard_level::Image;
use blockyard_storage::Wait;
use glam::DVec2;
use gloo::events::EventListener;
use gloo::file::File;
use wasm_bindgen::{JsCast as _, JsValue};

use crate::app::{App, Session};
use crate::browser::dropped::Dropped;
use crate::browser::files::{picker, read};
use crate::exchange::game_files::{bring_classes, bring_pictures, has_extension};
use crate::exchange::notes::report_notes;
use crate::exchange::purpose::{Destination, Purpose};
use crate::exchange::{comparing, disk, images, import};
use crate::library::{backup, opening};

/// What the open file picker is for.
#[derive(Default)]
struct Picking(Purpose);

pub(crate) fn listen_to_picker(app: App) {
    let Some(input) = picker() else { return };
    EventListener::new(&input.clone(), "change", move |_| {
        let purpose = std::mem::take(&mut app.state::<Picking>().0);
        app.spawn(take(app, Dropped::of_list(input.files()), purpose));
        // Otherwise choosing the same file again would be no change.
        input.set_value("");
    })
    .forget();
}

/// With the picker that gives handles, where there is one, so that Save can write back.
pub(crate) fn pick_to_open(app: App) {
    if !disk::is_supported() {
        return app.report(pick(app, Purpose::Open));
    }
    app.spawn_for(Wait::Nobody, async move {
        match disk::open().await.ok().and_then(|files| files.dyn_into::<js_sys::Array>().ok()) {
            Some(files) => {
                app.spawn(take(app, Dropped::of_files(files.iter().map(JsValue::unchecked_into)), Purpose::Open))
            }
            None => app.report(pick(app, Purpose::Open)),
        }
    });
}

pub(crate) fn pick(app: App, purpose: Purpose) -> Result<(), String> {
    let (input, is_image) = (picker().ok_or("This page has no file picker.")?, matches!(purpose, Purpose::Image(_)));
    app.state::<Picking>().0 = purpose;
    input.set_accept(if is_image { "image/png,image/jpeg,image/webp" } else { "" });
    input.set_multiple(!is_image && !matches!(purpose, Purpose::Compare));
    input.click();
    Ok(())
}

/// Takes files that were let go at a place on the page.
pub(crate) fn take_dropped(app: App, files: Dropped, at: egui::Pos2) {
    let Session { workspace, editor, .. } = &mut *app.session_mut();
    let (viewport, purpose) =
        (workspace.viewport().filter(|viewport| viewport.contains(at)), workspace.purpose_of_drop(at));
    let at = viewport.map(|viewport| {
        editor.use_view_at(DVec2::new((at.x - viewport.left()).into(), (at.y - viewport.top()).into()))
    });
    app.spawn(take(app, files, Purpose::Drop(Destination { purpose, at })));
}

/// Where there are models among the files, the rest are their companions, but for levels and a game's files.
async fn take(app: App, files: Dropped, purpose: Purpose) -> Result<(), String> {
    let (mut others, takes_any) =
        (files.into_files().await?, !matches!(purpose, Purpose::Image(_) | Purpose::Restore | Purpose::Compare));
    let mut those =
        |is_one: &dyn Fn(&str) -> bool| Vec::from_iter(others.extract_if(.., |(path, _)| takes_any && is_one(path)));
    let [fgds, wads, levels] =
        ["fgd", "wad", EXTENSION].map(|extension| those(&|path| has_extension(path, &[extension])));
    let (models, mut failures) = (those(&|path| ImportFormat::of(path).is_some()), Vec::new());
    let images = Vec::from_iter(
        others.iter().filter(|(path, _)| takes_any && has_extension(path, &["png", "jpg", "jpeg", "webp"])).cloned(),
    );
    let (has_models, has_map) = (!models.is_empty(), models.iter().any(|(path, _)| has_extension(path, &["map"])));
    for (_, file) in &levels {
        failures.extend(take_one(app, file, purpose).await.err());
    }
    if has_models {
        failures.extend(import::import_all(app, models, std::mem::take(&mut others), purpose).await);
    }
    failures.extend(bring_classes(app, fgds).await);
    let (failed, are_textures) =
        bring_pictures(app, wads, if has_models && !has_map { &[] } else { &images }, !has_map).await;
    failures.extend(failed);
    for (_, file) in others.iter().filter(|_| !are_textures) {
        failures.extend(take_one(app, file, purpose).await.err());
    }
    match &failures[..] {
        [] => Ok(()),
        [first, rest @ ..] if rest.len() > 2 => Err(format!("{first} {} more files failed too.", rest.len())),
        few => Err(few.join(" ")),
    }
}

async fn take_one(app: App, file: &File, purpose: Purpose) -> Result<(), String> {
    let naming = |cause: &dyn std::fmt::Display| format!("{} could not be opened. {cause}", file.name());
    if matches!(purpose, Purpose::Compare) {
        let bytes = read(file).await.map_err(|cause| naming(&cause))?;
        return comparing::with_level(app, file.name(), read_level_file(&bytes).map_err(|error| naming(&error))?.0);
    }
    if matches!(purpose, Purpose::Restore) || backup::is_backup(file).await {
        return backup::restore_from(app, file).await;
    }
    let bytes = read(file).await.map_err(|cause| naming(&cause))?;
    if !matches!(purpose, Purpose::Image(_)) && Image::media_type_of(&bytes).is_none() {
        match read_level_file(&bytes) {
            // A picture of another kind is better told which kinds will do.
            Err(ReadError::NotALevel(_)) if file.raw_mime_type().starts_with("image/") => {}
            Err(error @ ReadError::NotALevel(_)) => {
                return Err(naming(&format!(
                    "{error} Models and maps must be .glb, .gltf, .obj, .map or .zip files, brought together with their companions."
                )));
            }
            Err(error) => return Err(naming(&error)),
            Ok((level, note)) if matches!(purpose, Purpose::Import) => {
                let for_level = app.editor().levels_opened();
                import::add(
                    app,
                    file.name(),
                    Imported { level, notes: Vec::from_iter(note), is_map: false, is_whole: false },
                    purpose,
                    for_level,
                );
                return Ok(());
            }
            Ok((level, note)) => {
                opening::open_new(app, level).map_err(|cause| naming(&cause))?;
                // One that has lost some letters must not replace the file that has them.
                if note.is_none() {
                    disk::keep_source(app, file).await;
                }
                note.into_iter().for_each(|note| app.with(|it| report_notes(it, "Opened", &file.name(), vec![note])));
                return Ok(());
            }
        }
    }
    let destination = match purpose {
        Purpose::Drop(destination) => destination,
        Purpose::Image(purpose) => Destination { purpose, at: None },
        Purpose::Open | Purpose::Import | Purpose::Restore | Purpose::Compare => {
            Destination { purpose: ImagePurpose::Reference, at: None }
        }
    };
    let outcome = images::bring(app, &file.name(), bytes, destination).await;
    outcome.map_err(|cause| format!("{} could not be added: {cause}.", file.name()))
}
