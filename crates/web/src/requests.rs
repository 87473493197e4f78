//! The browser's half of the actions that need one.

use blockyard_editor::Request;
use blockyard_formats::read_level;
use blockyard_level::Level;
use blockyard_ui::HostCommand;

use crate::autosave::Autosave;
use crate::files::Purpose;
use crate::session::Session;
use crate::shared::Shared;
use crate::{files, pointer_lock, source};

impl Shared {
    pub(crate) fn fulfil(&self, request: Request) {
        match request {
            Request::NewLevel => self.report(self.open_new(Level::default(), None)),
            Request::OpenExample(example) => self.report(self.open_example(example)),
            Request::OpenFile => self.report(files::pick(self, Purpose::Open)),
            Request::KeepPrefab(level) => self.keep_prefab(&level),
            Request::ExportHeightmap => self.report(self.download_heightmap()),
            Request::Import => self.report(files::pick(self, Purpose::Import)),
            Request::Export(kind, roots) => self.export(kind, roots),
            Request::PickImage(purpose) => self.report(files::pick(self, Purpose::Image(purpose))),
            Request::ShowMaterial(id) => self.with(|session| session.workspace.show_material(&session.editor, id)),
            Request::Library => self.show_library(),
            Request::Snapshots => self.show_snapshots(),
            Request::EditCopy => self.spawn_for_script(Self::edit_a_copy),
            Request::TakeOver => self.take_over(true),
            Request::CloseLevel => {
                let thumbnail = self.renew_thumbnail();
                match self.open_unkept(Level::default(), None) {
                    Ok(()) => self.spawn(async |shared| {
                        thumbnail.await;
                        shared.list_levels(true).await
                    }),
                    refused => self.report(refused),
                }
            }
            Request::Download => self.download(),
            Request::ShareLink => self.report(self.with(Session::open_share)),
            Request::Copy(copied) => self.copy(*copied),
            Request::Paste => self.spawn_for_script(Self::paste_from_clipboard),
            Request::ContextMenu => self.with(|session| session.workspace.open_context_menu()),
            Request::LockPointer => pointer_lock::request(&self.borrow()),
            Request::Rename => self.with(|session| session.workspace.rename_primary(&session.editor)),
            Request::Dialog(dialog) => self.with(|session| session.workspace.open_dialog(dialog)),
            Request::Layout(command) => self.with(|session| session.workspace.change_layout(command)),
        }
    }

    pub(crate) fn obey(&self, command: HostCommand) {
        match command {
            HostCommand::Paste(text) => self.report(self.paste(&text)),
            HostCommand::Level(id, command) => self.act_on_level(id, command),
            HostCommand::TakeSnapshot(name) => self.take_named_snapshot(name),
            HostCommand::Snapshot(id, command) => self.act_on_snapshot(id, command),
            HostCommand::CopyLink(link) => self.copy_link(link),
            HostCommand::CopySourceLink(address) => {
                self.report(source::link_to(&address).map(|link| self.copy_link(link)))
            }
            HostCommand::DownloadShared => self.report(self.with(Session::download_shared)),
            HostCommand::Library(command) => self.act_on_library(command),
            HostCommand::ResumeCutting => self.with(|session| session.editor.resume_cutting()),
            HostCommand::Run(action) => {
                self.report(self.with(|session| session.editor.run(action)).map_err(|refusal| refusal.0))
            }
            HostCommand::Update => self.spawn(async |shared| shared.update().await),
            HostCommand::PutOffUpdate => self.with(|session| session.update = None),
            HostCommand::OpenInNewTab => self.report(crate::address::open_in_new_tab()),
            HostCommand::Download => self.download(),
            HostCommand::DownloadClosed => self.report(self.download_closed()),
            HostCommand::PickImage(purpose) => self.fulfil(Request::PickImage(purpose)),
            HostCommand::ForgetPrefab(name) => self.change_shelf(name, None),
            HostCommand::RestorePrefab(text) => {
                self.borrow_mut().lasting_notice = None;
                self.report(
                    read_level(text.as_bytes())
                        .map(|level| self.keep_prefab(&level))
                        .map_err(|error| error.to_string()),
                );
            }
            HostCommand::CancelTask => self.with(Session::cancel_latest_task),
            HostCommand::ShowNotes(notes) => self.with(|session| {
                session.editor.cancel_gesture();
                session.workspace.open_notes(notes);
            }),
            HostCommand::DismissNotice => self.with(|session| session.lasting_notice = None),
        }
    }

    pub(crate) fn report(&self, outcome: Result<(), String>) {
        if let Err(reason) = outcome {
            self.with(|session| session.editor.complain(reason));
        }
    }

    async fn update(&self) -> Result<(), String> {
        if !self.is_all_saved().await {
            return Err("There are edits that could not be saved. Download them first.".into());
        }
        let reload = self.borrow_mut().update.take();
        reload.iter().for_each(|reload| _ = reload.call0(&wasm_bindgen::JsValue::NULL));
        Ok(())
    }

    fn download(&self) {
        let outcome = self.with(|session| {
            session.commit_typing();
            session.editor.cancel_gesture();
            files::download_level(session.editor.level())?;
            session.autosave.iter().for_each(Autosave::note_download);
            session.editor.say("Downloaded");
            Ok(())
        });
        self.report(outcome);
    }

    fn download_closed(&self) -> Result<(), String> {
        for closed in self.borrow().closing.iter().filter(|closed| closed.is_at_risk()) {
            files::download_level(&closed.to_level()?)?;
            closed.note_download();
        }
        Ok(())
    }
}
