//! The level library: listing the stored levels, and what can be done to each.

use std::collections::{HashMap, HashSet};

use blockyard_formats::ChunkedLevel;
use blockyard_level::Level;
use blockyard_ui::{LevelCommand, LibraryCommand, Safety, StoredLevel};

use crate::autosave::{Autosave, new_id};
use crate::database::{Header, StorageError, THUMBNAILS, TRASH, Written};
use crate::files::Purpose;
use crate::opening::GONE;
use crate::shared::Shared;
use crate::{files, folder, page, remembered, thumbnails};

impl Shared {
    /// One that no stored level has.
    pub(crate) async fn name_for_copy(&self, name: &str) -> String {
        let stored = self.database().list().await.unwrap_or_default();
        let taken: HashSet<_> = stored.into_iter().filter_map(|(_, header)| Some(header?.name)).collect();
        let mut names =
            (1..).map(|copy| if copy == 1 { format!("{name} copy") } else { format!("{name} copy {copy}") });
        names.find(|name| !taken.contains(name)).unwrap_or_default()
    }

    pub(crate) fn act_on_library(&self, command: LibraryCommand) {
        match command {
            LibraryCommand::BackUp => self.spawn(Self::back_up),
            LibraryCommand::Restore => self.report(files::pick(self, Purpose::Restore)),
            LibraryCommand::ChooseFolder => self.change_folder(folder::choose()),
            LibraryCommand::ResumeFolder => self.change_folder(folder::resume()),
            LibraryCommand::ForgetFolder => self.change_folder(folder::forget()),
        }
    }

    pub(crate) fn show_library(&self) {
        let thumbnail = self.renew_thumbnail();
        self.spawn(async |shared| {
            thumbnail.await;
            shared.list_levels(true).await
        });
    }

    pub(crate) async fn list_levels(&self, opens: bool) -> Result<(), String> {
        let (database, open) = (self.database(), self.stored_level().map(|open| open.id()));
        let stored =
            database.list().await.map_err(|StorageError(cause)| format!("Your levels cannot be listed: {cause}."))?;
        let [trash, pictures] =
            [database.all(TRASH).await?, database.all(THUMBNAILS).await?].map(HashMap::<_, _>::from_iter);
        let mut rows = Vec::new();
        for (id, header) in stored {
            rows.push(StoredLevel {
                date: header.as_ref().map_or_else(String::new, |header| page::local_time(header.modified)),
                entities: header.as_ref().map_or(0, |header| header.entities),
                name: header.map_or("Damaged level".into(), |header| header.name),
                is_open: open.as_ref() == Some(&id),
                is_trashed: trash.contains_key(&id) || self.borrow().unrecorded_trash.contains(&id),
                thumbnail: thumbnails::decode(pictures.get(&id).map_or("", String::as_str)).await,
                id,
            });
        }
        self.look_at_folder().await;
        let is_persistent = page::is_storage_persistent().await;
        self.with(|session| {
            if opens {
                session.editor.cancel_gesture();
            }
            session.workspace.show_library(rows, Safety { is_persistent, folder: session.folder.state.clone() }, opens);
        });
        Ok(())
    }

    pub(crate) fn act_on_level(&self, id: String, command: LevelCommand) {
        self.spawn(async move |shared| {
            let outcome = match command {
                LevelCommand::Open => return shared.open_stored(&id).await,
                LevelCommand::Download => return shared.download_stored(&id).await,
                LevelCommand::Duplicate => shared.duplicate(&id).await,
                LevelCommand::PutBack => shared.put_back(&id).await,
                LevelCommand::Rename(name) => shared.rename(&id, name).await,
                LevelCommand::Trash => shared.trash(&id).await,
                LevelCommand::Erase => shared.erase(&id).await,
            };
            outcome.and(shared.list_levels(false).await)
        });
    }

    /// `None` where this tab is the one that edits it.
    async fn claim_for_library(&self, id: &str) -> Result<Option<crate::tabs::Claim>, String> {
        if self.borrow().autosaves().any(|own| own.id() == id && own.has_claim()) {
            return Ok(None);
        }
        let claim = self.claim(id, false).await;
        claim.map(Some).ok_or_else(|| "That level is being edited in another tab. Close it there first.".into())
    }

    async fn download_stored(&self, id: &str) -> Result<(), String> {
        let records = self.read_stored(id).await?;
        match records.decode() {
            Ok((level, ..)) => files::download_level(&level),
            Err(_) => files::download("stored-level.json", serde_json::json!(records).to_string().as_bytes()),
        }
    }

    async fn duplicate(&self, id: &str) -> Result<(), String> {
        let read = self.read_stored(id).await?.decode();
        let (level, _, header) = read.map_err(|cause| format!("That level cannot be duplicated. {cause}"))?;
        let (database, copy) = (self.database(), new_id());
        let header = Header {
            name: self.name_for_copy(&header.name).await,
            revision: 1,
            version: blockyard_formats::VERSION.into(),
            ..header
        };
        database.write(&copy, &header, &ChunkedLevel::new(&level).take_unsaved()).await?;
        database.swap(THUMBNAILS, &copy, database.get(THUMBNAILS, id).await?.as_deref()).await?;
        remembered::copy_viewpoint(id, &copy);
        self.announce(&copy);
        Ok(())
    }

    async fn rename(&self, id: &str, name: String) -> Result<(), String> {
        let claim = self.claim_for_library(id).await?;
        if self.closing_level(id).is_some() {
            return Err("That level is still being saved. Open it to rename it.".into());
        }
        if claim.is_none() || name.trim().is_empty() {
            self.with(|session| session.editor.rename_level(&name)).map_err(|refusal| refusal.0)?;
            if let Some(open) = self.stored_level() {
                open.settled().await;
            }
            return Ok(());
        }
        let header = self.database().header(id).await?.ok_or(GONE)?;
        let header = header.map_err(|cause| format!("That level is left as it is. {cause}"))?;
        match self.database().write(id, &Header { name, revision: header.revision + 1, ..header }, &[]).await? {
            Written::Yes => self.announce(id),
            Written::Conflict => return Err("Another tab has just changed that level. Try again.".into()),
        }
        Ok(())
    }

    async fn trash(&self, id: &str) -> Result<(), String> {
        let _claim = self.claim_for_library(id).await?;
        if self.stored_level().is_some_and(|open| open.id() == id) {
            self.open_unkept(Level::default(), None)?;
        }
        if self.database().swap(TRASH, id, Some(&js_sys::Date::now().to_string())).await.is_err() {
            // Storage that is full has no room even for this, and deleting forever is the way to make some.
            self.borrow_mut().unrecorded_trash.insert(id.into());
            return Err("Storage could not record that, so the level is in the trash only until this tab closes. It can be deleted forever from there.".into());
        }
        self.with(|session| session.editor.say("Moved to the trash"));
        Ok(())
    }

    pub(crate) async fn put_back(&self, id: &str) -> Result<(), String> {
        self.borrow_mut().unrecorded_trash.remove(id);
        self.plan_folder_copies();
        Ok(self.database().swap(TRASH, id, None).await.map(drop)?)
    }

    async fn erase(&self, id: &str) -> Result<(), String> {
        let _claim = self.claim_for_library(id).await?;
        let is_recorded = !self.borrow().unrecorded_trash.contains(id);
        self.database().erase(id, is_recorded).await?;
        self.closing_level(id).iter().for_each(Autosave::abandon);
        remembered::forget_viewpoint(id);
        Ok(())
    }
}
