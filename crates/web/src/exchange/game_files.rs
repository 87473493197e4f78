//! A game's entity classes and textures: FGD files, WADs and folders of images.

use std::rc::Rc;

use blockyard_editor::{add_classes, add_pictures};
use blockyard_formats::{Companions, read_fgd, read_wad};
use blockyard_level::limits::MAX_FILE_BYTES;
use blockyard_level::quake::{Picture, supply_pictures};
use blockyard_level::{Image, Refusal};

use crate::app::App;
use crate::browser::dropped::Brought;
use crate::browser::files;
use crate::exchange::deferred;
use crate::exchange::notes::report_notes;
use crate::tasks;

pub(super) fn has_extension(path: &str, extensions: &[&str]) -> bool {
    path.rsplit_once('.').is_some_and(|(_, own)| extensions.iter().any(|it| own.eq_ignore_ascii_case(it)))
}

/// Each may include the others. Gives what failed.
pub(super) async fn bring_classes(app: App, brought: Vec<Brought>) -> Vec<String> {
    let (level, scale) = (app.editor().levels_opened(), app.editor().level().world().quake_scale);
    let (mut all, mut failures) = (Vec::new(), Vec::new());
    for (path, file) in brought {
        match files::read(&file).await {
            Ok(bytes) => all.push((path, bytes)),
            Err(cause) => failures.push(format!("{} could not be read. {cause}", file.name())),
        }
    }
    let all = Rc::new(all);
    let mut read = Vec::from_iter(
        all.iter().map(|(path, bytes)| (path, bytes, read_fgd(bytes, Companions::of_files(all.clone()), scale))),
    );
    // One that another includes is nothing by itself.
    for index in (0..read.len()).rev() {
        let includes =
            |other: usize| other != index && read[other].2.as_ref().is_ok_and(|it| it.includes(read[index].1));
        if (0..read.len()).any(includes) {
            drop(read.remove(index));
        }
    }
    for (path, _, outcome) in read {
        let name = path.rsplit('/').next().unwrap_or_default().to_owned();
        match outcome {
            Err(cause) => failures.push(format!("{name} could not be read. {cause}")),
            Ok(definitions) => deferred::when_free(app, level, move |session| {
                let count = definitions.classes.len();
                add_classes(&mut session.editor, definitions.classes)
                    .map_err(|cause| Refusal(format!("{name} could not be added. {cause}")))?;
                report_notes(session, "Read", &name, definitions.notes);
                session.editor.announce(format!(
                    "{name} gave this level {count} {}. They are under Entities in Assets.",
                    if count == 1 { "class" } else { "classes" }
                ));
                Ok(())
            }),
        }
    }
    failures
}

/// `images` count only where a material waits for one of them. Gives what failed, and whether they counted.
pub(super) async fn bring_pictures(
    app: App,
    wads: Vec<Brought>,
    images: &[Brought],
    may_add: bool,
) -> (Vec<String>, bool) {
    let (level, mut pictures, mut failures) = (app.editor().levels_opened(), Vec::new(), Vec::new());
    for (_, file) in &wads {
        let outcome = match files::read(file).await {
            Ok(bytes) => tasks::run(app, format!("Reading {:.40}", file.name()), read_wad(bytes)).await,
            Err(cause) => Some(Err(Refusal(cause))),
        };
        match outcome {
            None => return (failures, true),
            Some(Ok(own)) => pictures.extend(own),
            Some(Err(cause)) => failures.push(format!("{} could not be read. {cause}", file.name())),
        }
    }
    let is_waiting =
        app.editor().level().materials().iter().any(|(_, it)| it.in_maps.is_some() && it.texture.is_none());
    let fits = images.iter().map(|(_, file)| file.size()).sum::<u64>() <= MAX_FILE_BYTES;
    let mut loose = Vec::new();
    for (path, file) in images.iter().filter(|_| is_waiting && fits) {
        let image = files::read(file).await.ok().and_then(|bytes| Image::new(bytes).ok());
        loose.extend(image.zip(path.rsplit_once('.')).map(|(image, (stem, _))| Picture { name: stem.into(), image }));
    }
    let supplied = (!loose.is_empty()).then(|| supply_pictures(app.editor().level(), &loose, false));
    let are_textures = supplied.is_some_and(|it| it.textured + it.left_out > 0);
    pictures.extend(loose.into_iter().filter(|_| are_textures));
    if !pictures.is_empty() {
        let may_add = may_add && !are_textures;
        deferred::when_free(app, level, move |session| {
            add_pictures(&mut session.editor, &pictures, may_add).map(|news| session.editor.announce(news))
        });
    }
    (failures, are_textures)
}
