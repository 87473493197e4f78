//! Importing models and maps, and exporting the level.

use std::rc::Rc;

use blockyard_editor::{ExportKind, Landing};
use blockyard_formats::{
    Companions, ExportFormat, Exported, ImportFormat, ImportOptions, Imported, export, file_name, import,
    write_heightmap, zip_files,
};
use blockyard_level::limits::MAX_FILE_BYTES;
use blockyard_level::{EntityId, Refusal};
use blockyard_ui::{HostCommand, Notice};

use crate::dropped::Brought;
use crate::files::{self, Purpose};
use crate::session::Session;
use crate::shared::Shared;

impl Session {
    fn report_notes(&mut self, done: &str, name: &str, notes: Vec<String>) {
        self.editor.say(format!("{done} {name}. {}", notes.join(" ")).trim_end());
        if let Some(first) = notes.first() {
            let more = if notes.len() > 1 { format!(" (and {} more)", notes.len() - 1) } else { String::new() };
            let text = format!("{name}: {first}{more}");
            self.lasting_notice = Some(Notice::dismissible(text).offering("Details", HostCommand::ShowNotes(notes)));
        }
    }
}

impl Shared {
    /// Imports each of `models`, which may name any of `others`. Gives what failed.
    pub(crate) async fn import_all(&self, models: Vec<Brought>, others: Vec<Brought>, purpose: Purpose) -> Vec<String> {
        let level = self.borrow().editor.levels_opened();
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
            let name = file.name();
            match self.read_model(&file, Companions::of_files(companions.clone())).await {
                None => break,
                Some(Ok(imported)) => failures.extend(self.take_import(name, imported, purpose, level).err()),
                Some(Err(cause)) => failures.push(format!("{name} could not be imported. {cause}")),
            }
        }
        failures
    }

    /// `None` if the user cancelled it.
    async fn read_model(&self, file: &gloo::file::File, companions: Companions) -> Option<Result<Imported, Refusal>> {
        let mut options = ImportOptions::default();
        options.units_per_metre = self.borrow().editor.preferences().units_per_metre.into();
        match files::read(file).await {
            Ok(bytes) => {
                self.run_task(
                    format!("Importing {:.40}", file.name()),
                    import(&file.name(), bytes, companions, options),
                )
                .await
            }
            Err(cause) => Some(Err(Refusal(cause))),
        }
    }

    fn take_import(&self, name: String, imported: Imported, purpose: Purpose, for_level: u64) -> Result<(), String> {
        let Imported { level, notes, .. } = imported;
        let landing = match purpose {
            Purpose::Open => {
                return self
                    .open_new(level, None)
                    .map(|()| self.with(|session| session.report_notes("Imported", &name, notes)));
            }
            _ if ImportFormat::of(&name) == Some(ImportFormat::QuakeMap) => Landing::AsMap,
            Purpose::Drop(destination) => Landing::OnSurface(destination.at),
            _ => Landing::OnSurface(None),
        };
        self.arrive(for_level, move |session| {
            session
                .editor
                .import(&level, landing)
                .map_err(|cause| Refusal(format!("{name} could not be imported. {cause}")))?;
            session.report_notes("Imported", &name, notes);
            Ok(())
        });
        Ok(())
    }

    pub(crate) fn download_heightmap(&self) -> Result<(), String> {
        let editor = &self.borrow().editor;
        let bytes = editor
            .single_terrain()
            .and_then(|(_, terrain)| write_heightmap(&terrain.heights))
            .map_err(|refusal| refusal.0)?;
        files::download(&file_name(&format!("{} heights", editor.level().settings().name), "png"), &bytes)
    }

    /// It works on a copy, so editing can go on meanwhile.
    pub(crate) fn export(&self, kind: ExportKind, roots: Vec<EntityId>) {
        let (name, task) = {
            let editor = &self.borrow().editor;
            let (format, extension) = match kind {
                ExportKind::Obj => (ExportFormat::Obj, "obj"),
                ExportKind::Glb if editor.preferences().godot_suffixes => (ExportFormat::GlbForGodot, "glb"),
                ExportKind::Glb => (ExportFormat::Glb, "glb"),
            };
            let (level, name) = (editor.level(), editor.level().settings().name.clone());
            let task = export(level.clone(), editor.scene().clone(), roots, format, file_name(&name, extension));
            (name, task)
        };
        self.spawn(async move |shared| {
            let Some(outcome) = shared.run_task("Exporting".into(), task).await else { return Ok(()) };
            let Exported { files, notes } = outcome.map_err(|refusal| refusal.0)?;
            match &files[..] {
                [only] => files::download(&only.name, &only.bytes)?,
                _ => files::download(&file_name(&name, "zip"), &zip_files(files).map_err(|refusal| refusal.0)?)?,
            }
            shared.with(|session| session.report_notes("Exported", &name, notes));
            Ok(())
        });
    }
}
