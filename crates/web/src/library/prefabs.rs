//! The prefabs that every level can draw on: the user's own, and the starter set.

use std::rc::Rc;

use blockyard_editor::{OwnAsset, mannequin};
use blockyard_formats::{read_level, write_level};
use blockyard_level::Level;
use blockyard_storage::prefabs;
use blockyard_ui::{HostCommand, LibraryPrefab, Notice};

use crate::app::App;

const STARTERS: &[u8] = include_bytes!("../../../../web/levels/starter-prefabs.blockyard");

#[derive(Default)]
struct LastRead(Option<Vec<String>>);

fn starters() -> Vec<Level> {
    let set = read_level(STARTERS).unwrap_or_default();
    OwnAsset::all(&set).into_iter().filter_map(|asset| asset.as_level(&set).ok()).chain([mannequin()]).collect()
}

/// Reads the library, unless it is as it was last read. One that cannot be read is left as it is.
pub(crate) fn refresh(app: App) {
    if app.is_viewing() {
        return;
    }
    app.spawn(async move {
        let stored = prefabs::all(app.tab()).await;
        if app.state::<LastRead>().0.as_ref() == Some(&stored) {
            return Ok(());
        }
        let own: Vec<_> = stored.iter().filter_map(|text| read_level(text.as_bytes()).ok()).collect();
        let unread = stored.len() - own.len();
        let listed = |is_starter| move |level| LibraryPrefab { level: Rc::new(level), is_starter };
        let all = own.into_iter().map(listed(false)).chain(starters().into_iter().map(listed(true)));
        app.with(|session| session.workspace.set_prefab_library(all.collect()));
        app.state::<LastRead>().0 = Some(stored);
        match unread {
            0 => Ok(()),
            _ => Err(format!("{unread} of the prefabs in your library cannot be read, and are left as they are.")),
        }
    });
}

pub(crate) fn keep(app: App, level: &Level) {
    app.spawn(change(app, level.settings().name.clone(), Some(write_level(level))));
}

pub(crate) fn put_back(app: App, text: &str) -> Result<(), String> {
    app.set_notice(None);
    read_level(text.as_bytes()).map(|level| keep(app, &level)).map_err(|error| error.to_string())
}

/// The library has no history, so whatever this replaces or removes is offered back.
pub(crate) async fn change(app: App, name: String, text: Option<String>) -> Result<(), String> {
    let old = prefabs::swap(app.tab(), &name, text.as_deref()).await?;
    app.say(if text.is_some() { "Saved to your library" } else { "Removed from your library" });
    if let Some(old) = old.filter(|old| Some(old) != text.as_ref()) {
        let verb = if text.is_some() { "replaced in" } else { "removed from" };
        let notice = Notice::dismissible(format!("{name:.80} was {verb} your library."));
        app.set_notice(Some(notice.offering("Put It Back", HostCommand::RestorePrefab(old))));
    }
    refresh(app);
    Ok(())
}
