//! The level library: listing the stored levels, and what can be done to each.

use std::collections::HashMap;

use blockyard_formats::{ChunkedLevel, VERSION};
use blockyard_level::Level;

use crate::autosave::Claim;
use crate::database::levels::{self, GONE, Written};
use crate::database::records;
use crate::{Header, Records, StorageError, Tab, Table, following, opening};

pub struct Entry {
    pub id: String,
    /// `None` if it is damaged.
    pub header: Option<Header>,
    pub is_trashed: bool,
}

/// The latest first.
pub async fn list(tab: &Tab) -> Result<Vec<Entry>, String> {
    let stored = levels::list(&*tab.store).await;
    let stored = stored.map_err(|StorageError(cause)| format!("Your levels cannot be listed: {cause}."))?;
    let trash = HashMap::<_, _>::from_iter(records::all(&*tab.store, Table::Trash, None).await?);
    let is_trashed = |id: &String| trash.contains_key(id) || tab.own.unrecorded_trash.borrow().contains(id);
    Ok(stored.into_iter().map(|(id, header)| Entry { is_trashed: is_trashed(&id), id, header }).collect())
}

/// Data URLs, by the id of their level.
pub async fn thumbnails(tab: &Tab) -> Result<HashMap<String, String>, String> {
    Ok(HashMap::from_iter(records::all(&*tab.store, Table::Thumbnails, None).await?))
}

pub async fn set_thumbnail(tab: &Tab, id: &str, url: Option<&str>) -> Result<(), String> {
    Ok(records::swap(&*tab.store, Table::Thumbnails, id, url).await.map(drop)?)
}

pub async fn records(tab: &Tab, id: &str) -> Result<Records, String> {
    levels::read(&*tab.store, id).await
}

/// As it is stored, at `listed`'s revision or later. The open level need not be read for that.
pub async fn level(tab: &Tab, id: &str, listed: Header) -> Result<(Level, Header), String> {
    match tab.stored_level().filter(|open| open.id() == id && open.is_saved_at(listed.revision)) {
        Some(open) => Ok((open.to_level()?, listed)),
        None => records(tab, id).await?.decode().map(|(level, _, header)| (level, header)),
    }
}

/// `None` where this tab is the one that edits it.
async fn claim(tab: &Tab, id: &str) -> Result<Option<Claim>, String> {
    if tab.autosaves().any(|own| own.id() == id && own.has_claim()) {
        return Ok(None);
    }
    let claim = following::claim(tab, id, false).await;
    claim.map(Some).ok_or_else(|| "That level is being edited in another tab. Close it there first.".into())
}

/// Gives the copy's id.
pub async fn duplicate(tab: &Tab, id: &str) -> Result<String, String> {
    let read = records(tab, id).await?.decode();
    let (level, _, header) = read.map_err(|cause| format!("That level cannot be duplicated. {cause}"))?;
    let (store, copy) = (&*tab.store, tab.new_id());
    let name = levels::name_for_copy(store, &header.name).await;
    let header = Header { name, revision: 1, version: VERSION.into(), ..header };
    levels::write(store, &copy, &header, &ChunkedLevel::new(&level).take_unsaved(), &[]).await?;
    set_thumbnail(tab, &copy, records::get(store, Table::Thumbnails, id).await?.as_deref()).await?;
    tab.announce(&copy);
    Ok(copy)
}

pub async fn rename(tab: &Tab, id: &str, name: String) -> Result<(), String> {
    let claim = claim(tab, id).await?;
    if tab.closing_level(id).is_some() {
        return Err("That level is still being saved. Open it to rename it.".into());
    }
    if claim.is_none() || name.trim().is_empty() {
        tab.edit(|editor| blockyard_editor::rename_level(editor, &name)).map_err(|refusal| refusal.0)?;
        if let Some(open) = tab.stored_level() {
            tab.settled(&open).await;
        }
        return Ok(());
    }
    let header = levels::header(&*tab.store, id).await?.ok_or(GONE)?;
    let header = header.map_err(|cause| format!("That level is left as it is. {cause}"))?;
    match levels::write(&*tab.store, id, &Header { name, revision: header.revision + 1, ..header }, &[], &[]).await? {
        Written::Yes => tab.announce(id),
        Written::Conflict => return Err("Another tab has just changed that level. Try again.".into()),
    }
    Ok(())
}

pub async fn trash(tab: &Tab, id: &str) -> Result<(), String> {
    let _claim = claim(tab, id).await?;
    if tab.stored_level().is_some_and(|open| open.id() == id) {
        opening::open_unkept(tab, Level::default(), None)?;
    }
    if records::swap(&*tab.store, Table::Trash, id, Some(&tab.host.now().to_string())).await.is_err() {
        // Storage that is full has no room even for this, and deleting forever is the way to make some.
        tab.own.unrecorded_trash.borrow_mut().insert(id.into());
        return Err("Storage could not record that, so the level is in the trash only until this tab closes. It can be deleted forever from there.".into());
    }
    tab.edit(|editor| editor.say("Moved to the trash"));
    Ok(())
}

pub async fn put_back(tab: &Tab, id: &str) -> Result<(), String> {
    Ok(following::leave_trash(tab, id).await?)
}

pub async fn erase(tab: &Tab, id: &str) -> Result<(), String> {
    let _claim = claim(tab, id).await?;
    let is_recorded = !tab.own.unrecorded_trash.borrow().contains(id);
    levels::erase(&*tab.store, id, is_recorded).await?;
    if let Some(closing) = tab.closing_level(id) {
        let state = &mut *closing.0.borrow_mut();
        (state.abandoned, state.at_risk) = (true, false);
    }
    Ok(())
}
