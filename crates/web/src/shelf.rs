//! The prefabs that every level can draw on: the personal library in IndexedDB, and the starter set.

use std::rc::Rc;

use blockyard_editor::{Editor, Stock};
use blockyard_formats::{read_level, write_level};
use blockyard_level::Level;
use blockyard_ui::{HostCommand, Notice, ShelvedPrefab};

use crate::database::{PREFABS, StorageError};
use crate::shared::Shared;

const STARTERS: &[u8] = include_bytes!("../../../web/levels/starter-prefabs.blockyard");

fn starters() -> Vec<Level> {
    let set = read_level(STARTERS).unwrap_or_default();
    Stock::all(&set).into_iter().filter_map(|stock| stock.as_level(&set).ok()).chain([Editor::mannequin()]).collect()
}

impl Shared {
    /// Reads the library, unless it is as it was last read. One that cannot be read is left as it is.
    pub(crate) fn refresh_shelf(&self) {
        if self.borrow().is_viewing() {
            return;
        }
        self.spawn(async |shared| {
            let database = shared.database();
            let stored =
                Vec::from_iter(database.all(PREFABS).await.unwrap_or_default().into_iter().map(|(_, text)| text));
            if shared.borrow().shelved.as_ref() == Some(&stored) {
                return Ok(());
            }
            let own: Vec<_> = stored.iter().filter_map(|text| read_level(text.as_bytes()).ok()).collect();
            let unread = stored.len() - own.len();
            let levels =
                own.into_iter().map(|level| (level, false)).chain(starters().into_iter().map(|level| (level, true)));
            shared.with(|session| {
                session.workspace.set_shelf(
                    levels.map(|(level, is_starter)| ShelvedPrefab { level: Rc::new(level), is_starter }).collect(),
                );
                session.shelved = Some(stored);
            });
            if unread == 0 {
                Ok(())
            } else {
                Err(format!("{unread} of the prefabs in your library cannot be read, and are left as they are."))
            }
        });
    }

    pub(crate) fn keep_prefab(&self, level: &Level) {
        self.change_shelf(level.settings().name.clone(), Some(write_level(level)));
    }

    /// The library has no history, so whatever this replaces or removes is offered back.
    pub(crate) fn change_shelf(&self, name: String, text: Option<String>) {
        self.spawn(async move |shared| {
            let database = shared.database();
            let old = database.swap(PREFABS, &name, text.as_deref()).await;
            let old = old.map_err(|StorageError(cause)| format!("Your library was not changed: {cause}."))?;
            shared.with(|session| {
                session.editor.say(if text.is_some() { "Saved to your library" } else { "Removed from your library" });
                let verb = if text.is_some() { "replaced in" } else { "removed from" };
                session.lasting_notice = old
                    .filter(|old| Some(old) != text.as_ref())
                    .map(|old| {
                        Notice::dismissible(format!("{name:.80} was {verb} your library."))
                            .offering("Put It Back", HostCommand::RestorePrefab(old))
                    })
                    .or(session.lasting_notice.take());
            });
            shared.refresh_shelf();
            Ok(())
        });
    }
}
