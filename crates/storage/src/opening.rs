//! The ways that a level comes to be open. A level that cannot be read leaves the open one untouched.

use blockyard_editor::{Access, Document};
use blockyard_formats::ChunkedLevel;
use blockyard_level::{Level, Viewpoint};

use crate::database::levels;
use crate::{Autosave, News, SaveState, Tab, following, saving, snapshots};

/// Why a stored level was not opened.
#[derive(Debug, PartialEq, Eq)]
pub enum NotOpened {
    /// It is left as it is.
    Unreadable(String),
    Refused(String),
    /// Whatever the user has opened meanwhile is what they want now.
    Overtaken,
}

/// Opens a level as a new one in the library.
pub fn open_new(tab: &Tab, level: Level, viewpoint: Option<Viewpoint>) -> Result<(), String> {
    open_unkept(tab, level, viewpoint)?;
    saving::save(tab, None);
    tab.stored_level().iter().for_each(|open| snapshots::take_automatic(tab, open, "On opening"));
    Ok(())
}

/// Opens a level that enters the library only if it is edited.
pub fn open_unkept(tab: &Tab, level: Level, viewpoint: Option<Viewpoint>) -> Result<(), String> {
    let autosave = Autosave::new(tab.new_id(), ChunkedLevel::new(&level), 0, None);
    switch_to(tab, within_limits(level)?, viewpoint, autosave, Access::Editing)
}

/// Opens a level that cannot be edited, and stores nothing.
pub fn view(tab: &Tab, level: Level, viewpoint: Option<Viewpoint>) -> Result<(), String> {
    let autosave = Autosave::new(tab.new_id(), ChunkedLevel::default(), 0, None);
    switch_to(tab, within_limits(level)?, viewpoint, autosave, Access::Viewing)
}

pub async fn edit_a_copy(tab: &Tab) -> Result<(), String> {
    let (mut level, viewpoint) = tab.edit(|editor| (editor.level().clone(), editor.view().viewpoint()));
    let name = levels::name_for_copy(&*tab.store, &level.settings().name).await;
    _ = level.transact(|edit| {
        edit.edit_settings(|settings| settings.name = name);
        Ok(())
    });
    open_new(tab, level, Some(viewpoint))?;
    tab.edit(|editor| editor.say("Editing a copy"));
    Ok(())
}

/// It opens read-only if another tab is editing it, unless this `takes_over`.
pub async fn open_stored(tab: &Tab, id: &str, viewpoint: Option<Viewpoint>, takes_over: bool) -> Result<(), NotOpened> {
    let opened_before = tab.host.editor().levels_opened();
    // What this tab is still writing is newer than what is stored.
    let (level, autosave) = match tab.closing_level(id) {
        Some(closing) => (closing.to_level().map_err(NotOpened::Refused)?, closing),
        None => {
            let claim = following::claim(tab, id, takes_over).await;
            let read = levels::read(&*tab.store, id).await.and_then(|records| Ok((records.decode()?, records.live)));
            let ((level, chunks, header), live) = read.map_err(NotOpened::Unreadable)?;
            let autosave = Autosave::new(id.into(), chunks, header.revision, claim);
            autosave.0.borrow_mut().live.extend(live);
            (level, autosave)
        }
    };
    if tab.host.editor().levels_opened() != opened_before {
        return Err(NotOpened::Overtaken);
    }
    let access = if autosave.has_claim() { Access::Editing } else { Access::Following };
    // A stored level opens even if it is past the limit on cutting, so that it can be brought back within it.
    switch_to(tab, level.into(), viewpoint, autosave.clone(), access).map_err(NotOpened::Refused)?;
    tab.host.hear(News::Kept(id.into()));
    if access == Access::Editing {
        snapshots::take_automatic(tab, &autosave, "On opening");
        _ = following::leave_trash(tab, id).await;
    } else {
        following::wait_for_claim(tab);
    }
    // Another tab may have written it while it was being read.
    following::hear_of_write(tab, id);
    Ok(())
}

fn switch_to(
    tab: &Tab,
    level: Document,
    viewpoint: Option<Viewpoint>,
    autosave: Autosave,
    access: Access,
) -> Result<(), String> {
    // Whatever the old level has committed must reach its own autosave first.
    tab.host.commit_typing();
    if tab.stored_level().is_some_and(|open| open.state() == SaveState::Failed && open.is_at_risk()) {
        return Err("The open level has edits that could not be saved. Download it first.".into());
    }
    tab.host.hear(News::Closing);
    tab.edit(|editor| {
        let closing = &mut *tab.own.closing.borrow_mut();
        closing.retain(|closing| closing.id() != autosave.id());
        closing.extend(tab.own.open.replace(Some(autosave)).filter(|old| old.0.borrow().writing));
        editor.open(level, viewpoint);
        editor.set_access(access);
        editor.say("");
    });
    tab.host.hear(News::Opened);
    Ok(())
}

fn within_limits(level: Level) -> Result<Document, String> {
    let document = Document::from(level);
    document.check_limits().map(|()| document).map_err(|refusal| refusal.0)
}
