//! Exporting the level and its terrain.

use blockyard_editor::{ExportKind, single_terrain};
use blockyard_formats::{ExportFormat, Exported, file_name, write_heightmap, zip_files};
use blockyard_level::EntityId;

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

/// It works on a copy, so editing can go on meanwhile.
pub(crate) fn export(app: App, kind: ExportKind, roots: Vec<EntityId>) {
    let editor = app.editor();
    let (format, extension) = match kind {
        ExportKind::Obj => (ExportFormat::Obj, "obj"),
        ExportKind::Glb if editor.preferences().godot_suffixes => (ExportFormat::GlbForGodot, "glb"),
        ExportKind::Glb => (ExportFormat::Glb, "glb"),
    };
    let (level, name) = (editor.level().clone(), editor.level().settings().name.clone());
    let task =
        blockyard_formats::export(level, editor.scene().clone(), roots, format, file_name(&name, extension), DECODER);
    app.spawn(async move {
        let Some(outcome) = tasks::run(app, "Exporting".into(), task).await else { return Ok(()) };
        let Exported { files, notes } = outcome.map_err(|refusal| refusal.0)?;
        match &files[..] {
            [only] => files::download(&only.name, &only.bytes)?,
            _ => files::download(&file_name(&name, "zip"), &zip_files(files).map_err(|refusal| refusal.0)?)?,
        }
        app.with(|session| report_notes(session, "Exported", &name, notes));
        Ok(())
    });
}
