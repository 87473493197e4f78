//! The level library: listing the stored levels, and what can be done to each.

use std::collections::HashMap;

use blockyard_formats::ChunkedLevel;
use blockyard_level::Level;
use blockyard_ui::{LevelCommand, StoredLevel};

use crate::autosave::new_id;
use crate::database::{Header, StorageError, THUMBNAILS, TRASH, Written};
use crate::session::Shared;
use crate::{files, page, remembered, thumbnails};

pub(crate) fn name_of_copy(name: &str) -> String {
    format!("{name} copy")
}

impl Shared {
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
                is_trashed: trash.contains_key(&id),
                thumbnail: thumbnails::decode(pictures.get(&id).map_or("", String::as_str)).await,
                id,
            });
        }
        self.with(|session| {
            session.editor.cancel_gesture();
            session.workspace.show_library(rows, opens);
        });
        Ok(())
    }

    pub(crate) fn act_on_level(&self, id: String, command: LevelCommand) {
        self.spawn(async move |shared| {
            match command {
                LevelCommand::Open => return shared.open_stored(&id).await,
                LevelCommand::Download => return shared.download_stored(&id).await,
                LevelCommand::Duplicate => shared.duplicate(&id).await?,
                LevelCommand::PutBack => _ = shared.database().swap(TRASH, &id, None).await?,
                LevelCommand::Rename(name) => shared.rename(&id, name).await?,
                LevelCommand::Trash => shared.trash(&id).await?,
                LevelCommand::Erase => {
                    let _claim = shared.claim_for_library(&id).await?;
                    shared.database().erase(&id).await?;
                    remembered::forget_viewpoint(&id);
                }
            }
            shared.list_levels(false).await
        });
    }

    /// `None` where this tab is the one that edits it.
    async fn claim_for_library(&self, id: &str) -> Result<Option<crate::tabs::Claim>, String> {
        if self.stored_level().is_some_and(|open| open.id() == id && open.has_claim()) {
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
            name: name_of_copy(&header.name),
            revision: 1,
            version: blockyard_formats::VERSION.into(),
            ..header
        };
        database.write(&copy, &header, &ChunkedLevel::new(&level).take_unsaved()).await?;
        database.swap(THUMBNAILS, &copy, database.get(THUMBNAILS, id).await?.as_deref()).await?;
        remembered::copy_viewpoint(id, &copy);
        Ok(())
    }

    async fn rename(&self, id: &str, name: String) -> Result<(), String> {
        let claim = self.claim_for_library(id).await?;
        if claim.is_none() || name.trim().is_empty() {
            self.with(|session| session.editor.rename_level(&name)).map_err(|refusal| refusal.0)?;
            if let Some(open) = self.stored_level() {
                open.settled().await;
            }
            return Ok(());
        }
        let header =
            self.read_stored(id).await?.header().map_err(|cause| format!("That level is left as it is. {cause}"))?;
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
        self.database().swap(TRASH, id, Some(&js_sys::Date::now().to_string())).await?;
        Ok(())
    }
}
