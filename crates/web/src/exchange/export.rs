//! Exporting the level and its terrain.

use blockyard_editor::{ExportKind, look_for_leak, single_terrain};
use blockyard_formats::{ExportFormat, Exported, file_name, write_heightmap, zip_files};
use blockyard_level::{EntityId, Task};

use crate::app::App;
use crate::browser::decoders::DECODER;
use crate::browser::files;
use crate::exchange::notes::report_notes;
use crate::tasks;

pub(crate) fn download_heightmap(app: App) -> Result<(), String> {
    let editor = app.editor();
    let bytes =
        single_terrain(&editor).and_then(|(_, terrain)| write_heightmap(terrain)).map_err(|refusal| refusal.0)?;
    files::download(&file_name(&format!("{} heights", editor.level().settings().name), "png"), &bytes)
}

pub(super) fn extension_of(kind: ExportKind) -> &'static str {
    ["glb", "obj", "map"][kind as usize]
}

/// It works on a copy, so editing can go on meanwhile.
fn task_of(app: App, kind: ExportKind, roots: Vec<EntityId>) -> Task<Exported> {
    let (editor, extension) = (app.editor(), extension_of(kind));
    let format = match kind {
        ExportKind::Obj => ExportFormat::Obj,
        ExportKind::Map => ExportFormat::Map(editor.level().map_scale()),
        ExportKind::Glb if editor.preferences().godot_suffixes => ExportFormat::GlbForGodot,
        ExportKind::Glb => ExportFormat::Glb,
    };
    let name = file_name(&editor.level().settings().name, extension);
    blockyard_formats::export(editor.level().clone(), editor.scene().clone(), roots, format, name, DECODER)
}

/// The bytes and the notes, for a format of one file. `None` if the user cancelled it.
pub(super) async fn of_level(app: App, kind: ExportKind) -> Result<Option<(Vec<u8>, Vec<String>)>, String> {
    let roots = app.editor().level().children(None).iter().collect();
    let outcome = tasks::run(app, "Exporting".into(), task_of(app, kind, roots))
        .await
        .transpose()
        .map_err(|refusal| refusal.0)?;
    Ok(outcome.map(|mut exported| (exported.files.swap_remove(0).bytes, exported.notes)))
}

pub(crate) fn export(app: App, kind: ExportKind, roots: Vec<EntityId>) {
    let (task, name) = (task_of(app, kind, roots), app.editor().level().settings().name.clone());
    let leak_search = (kind == ExportKind::Map).then(|| look_for_leak(&app.editor()));
    app.spawn(async move {
        let Some(outcome) = tasks::run(app, "Exporting".into(), task).await else { return Ok(()) };
        let Exported { files, mut notes } = outcome.map_err(|refusal| refusal.0)?;
        match &files[..] {
            [only] => files::download(&only.name, &only.bytes)?,
            _ => files::download(&file_name(&name, "zip"), &zip_files(files).map_err(|refusal| refusal.0)?)?,
        }
        if let Some(search) = leak_search {
            notes.splice(..0, tasks::run(app, "Looking for leaks".into(), search).await.and_then(Result::ok).flatten());
        }
        app.with(|session| report_notes(session, "Exported", &name, notes));
        Ok(())
    });
}
