//! The list of stored levels, and its buttons.

use blockyard_storage::library::{self, Entry};
use blockyard_ui::{LevelCommand, Safety, StoredLevel};

use crate::app::App;
use crate::browser::{files, page, remembered};
use crate::library::{folder, opening, thumbnails};

/// With `closes`, the open level is closed first.
pub(crate) fn show(app: App, closes: bool) {
    let thumbnail = thumbnails::renew(app);
    let closed = if closes { opening::open_nothing(app) } else { Ok(()) };
    app.spawn(async move {
        thumbnail.await;
        closed?;
        list(app, true).await
    });
}

/// Unless `opens`, it only brings a list that is showing up to date.
pub(crate) async fn list(app: App, opens: bool) -> Result<(), String> {
    let (stored, pictures) = (library::list(app.tab()).await?, library::thumbnails(app.tab()).await?);
    let (open, mut rows) = (app.tab().stored_level().map(|open| open.id()), Vec::new());
    for Entry { id, header, is_trashed } in stored {
        rows.push(StoredLevel {
            date: header.as_ref().map_or_else(String::new, |header| page::local_time(header.modified)),
            entities: header.as_ref().map_or(0, |header| header.entities),
            name: header.map_or("Damaged level".into(), |header| header.name),
            is_open: open.as_ref() == Some(&id),
            is_trashed,
            thumbnail: thumbnails::decode(pictures.get(&id).map_or("", String::as_str)).await,
            id,
        });
    }
    let safety = Safety { folder: folder::look(app).await, is_persistent: page::is_storage_persistent().await };
    app.with(|session| {
        if opens {
            session.editor.cancel_gesture();
        }
        session.workspace.show_library(rows, safety, opens);
    });
    Ok(())
}

pub(crate) async fn act_on(app: App, id: String, command: LevelCommand) -> Result<(), String> {
    let tab = app.tab();
    let outcome = match command {
        LevelCommand::Open => return opening::open_stored(app, &id, false).await,
        LevelCommand::Download => return download(app, &id).await,
        LevelCommand::Duplicate => {
            library::duplicate(tab, &id).await.map(|copy| remembered::copy_viewpoint(&id, &copy))
        }
        LevelCommand::PutBack => library::put_back(tab, &id).await,
        LevelCommand::Rename(name) => library::rename(tab, &id, name).await,
        LevelCommand::Trash => library::trash(tab, &id).await,
        LevelCommand::Erase => library::erase(tab, &id).await.map(|()| remembered::forget_viewpoint(&id)),
    };
    outcome.and(list(app, false).await)
}

async fn download(app: App, id: &str) -> Result<(), String> {
    let records = library::records(app.tab(), id).await?;
    match records.decode() {
        Ok((level, ..)) => files::download_level(&level),
        Err(_) => files::download("stored-level.json", serde_json::json!(records).to_string().as_bytes()),
    }
}

pub(crate) fn download_open(app: App) -> Result<(), String> {
    app.with(|session| {
        session.commit_typing();
        session.editor.cancel_gesture();
    });
    files::download_level(app.editor().level())?;
    app.tab().open_level().iter().for_each(|open| open.note_download());
    app.say("Downloaded");
    Ok(())
}

/// Those that were closed before their last edits could be saved.
pub(crate) fn download_closed(app: App) -> Result<(), String> {
    for closed in app.tab().closing_levels().iter().filter(|closed| closed.is_at_risk()) {
        files::download_level(&closed.to_level()?)?;
        closed.note_download();
    }
    Ok(())
}
