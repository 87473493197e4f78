//! Importing models and maps.

use std::rc::Rc;

use blockyard_editor::{Landing, look_from_start};
use blockyard_formats::{Companions, ImportFormat, ImportOptions, Imported, import};
use blockyard_level::limits::MAX_FILE_BYTES;
use blockyard_level::{Outcome, Refusal};

use crate::app::{App, Session};
use crate::browser::decoders::DECODER;
use crate::browser::dropped::Brought;
use crate::browser::files;
use crate::exchange::notes::report_notes;
use crate::exchange::purpose::Purpose;
use crate::exchange::{deferred, disk};
use crate::library::opening;
use crate::tasks;

/// Imports each of `models`, which may name any of `others`. Gives what failed.
pub(super) async fn import_all(app: App, models: Vec<Brought>, others: Vec<Brought>, purpose: Purpose) -> Vec<String> {
    let for_level = app.editor().levels_opened();
    if others.iter().map(|(_, file)| file.size()).sum::<u64>() > MAX_FILE_BYTES {
        return vec!["A model's companion files take at most 256 MB together.".into()];
    }
    let (mut companions, mut failures) = (Vec::new(), Vec::new());
    for (path, file) in others {
        // One that cannot be read is named as missing if it is needed.
        companions.extend(files::read(&file).await.ok().map(|bytes| (path, bytes)));
    }
    let companions = Rc::new(companions);
    for (_, file) in models {
        let (name, is_bare_map) = (file.name(), ImportFormat::of(&file.name()) == Some(ImportFormat::QuakeMap));
        match read_model(app, &file, Companions::of_files(companions.clone())).await {
            None => break,
            Some(Ok(Imported { level, notes, is_map, is_whole })) if matches!(purpose, Purpose::Open) => {
                let show = |session: &mut Session| {
                    // One with no start stays framed whole.
                    _ = is_map.then(|| look_from_start(&mut session.editor));
                    report_notes(session, "Imported", &name, notes);
                };
                match opening::open_new(app, level).map(|()| app.with(show)) {
                    Ok(()) if is_whole && is_bare_map => disk::keep_source(app, &file).await,
                    outcome => failures.extend(outcome.err()),
                }
            }
            Some(Ok(imported)) => {
                // A map that is dropped on an empty level is as good as opened.
                let is_all = imported.is_whole
                    && is_bare_map
                    && app.editor().level().is_empty()
                    && matches!(purpose, Purpose::Drop(_));
                add(app, name, imported, purpose, for_level);
                if is_all && for_level == app.editor().levels_opened() && !app.editor().level().is_empty() {
                    disk::keep_source(app, &file).await;
                }
            }
            Some(Err(cause)) => failures.push(format!("{name} could not be imported. {cause}")),
        }
    }
    failures
}

/// `None` if the user cancelled it.
async fn read_model(app: App, file: &gloo::file::File, companions: Companions) -> Option<Outcome<Imported>> {
    let options =
        ImportOptions { units_per_metre: app.editor().preferences().units_per_metre.into(), decoder: DECODER };
    match files::read(file).await {
        Ok(bytes) => {
            let task = import(&file.name(), bytes, companions, options);
            tasks::run(app, format!("Importing {:.40}", file.name()), task).await
        }
        Err(cause) => Some(Err(Refusal(cause))),
    }
}

/// Adds what a file held to the level that it was brought for.
pub(super) fn add(app: App, name: String, imported: Imported, purpose: Purpose, for_level: u64) {
    let Imported { level, notes, is_map, .. } = imported;
    let landing = match purpose {
        _ if is_map => Landing::AsMap,
        Purpose::Drop(destination) => Landing::OnSurface(destination.at),
        _ => Landing::OnSurface(None),
    };
    deferred::when_free(app, for_level, move |session| {
        blockyard_editor::import(&mut session.editor, &level, landing)
            .map_err(|cause| Refusal(format!("{name} could not be imported. {cause}")))?;
        report_notes(session, "Imported", &name, notes);
        Ok(())
    });
}
