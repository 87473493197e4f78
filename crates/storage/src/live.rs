//! What a live level keeps beside its chunks, and writes together with them: its invitation, and the room's updates.

use crate::database::levels;
pub use crate::database::levels::INVITATION;
use crate::{Autosave, Key, Tab, Table, saving};

impl Autosave {
    /// By name.
    pub fn live_rows(&self) -> std::cell::Ref<'_, std::collections::BTreeMap<String, String>> {
        std::cell::Ref::map(self.0.borrow(), |state| &state.live)
    }
}

/// Sets rows of the open level, or with `None` removes them.
pub fn keep(tab: &Tab, rows: Vec<(String, Option<String>)>) {
    let Some(open) = tab.open_level().filter(|_| !rows.is_empty()) else { return };
    for (name, text) in rows {
        let state = &mut *open.0.borrow_mut();
        match text {
            Some(text) => state.live.insert(name.clone(), text),
            None => state.live.remove(&name),
        };
        state.live_unsaved.insert(name);
    }
    saving::save(tab, None);
}

/// The id of the latest stored level whose invitation `suits`.
pub async fn find(tab: &Tab, suits: impl Fn(&str) -> bool) -> Option<String> {
    for (id, _) in levels::list(&*tab.store).await.ok()? {
        if tab
            .store
            .begin(&[Table::Chunks], false)
            .await
            .ok()?
            .get(Table::Chunks, Key::of(&id, INVITATION))
            .await
            .ok()?
            .is_some_and(|text| suits(&text))
        {
            return Some(id);
        }
    }
    None
}
