//! Writes each committed change at once.

use blockyard_editor::{Access, Event, Origin};
use blockyard_level::ChangeSet;

use crate::database::levels::{self, Written};
use crate::{Autosave, Header, News, StorageError, Tab, Wait, following, snapshots};

const RETRY_MS: u32 = 3000;
const CONFLICT: &str = "This level was changed in another tab, so your edits here went to a separate copy. Both are under File, Recent Levels.";

/// Saves the changes among the editor's events, and says whether there were any.
pub fn record(tab: &Tab, events: &[Event]) -> bool {
    // What a view link follows is not this browser's to keep.
    if tab.host.editor().access() == Access::Viewing {
        return false;
    }
    let own_changes = events.iter().filter_map(|event| match event {
        Event::Changed(changes, origin) if *origin != Origin::OtherTab => Some(changes),
        _ => None,
    });
    own_changes.map(|changes| save(tab, Some(changes))).count() > 0
}

/// Puts the open level in the library, and starts writing it unless that is under way.
pub(crate) fn save(tab: &Tab, changes: Option<&ChangeSet>) {
    let Some(open) = tab.open_level() else { return };
    let (was_kept, was_writing) = {
        let state = &mut *open.0.borrow_mut();
        changes.iter().for_each(|changes| state.level.apply(changes));
        (state.dirty, state.at_risk) = (true, state.at_risk || changes.is_some());
        (std::mem::replace(&mut state.kept, true), std::mem::replace(&mut state.writing, true))
    };
    if !was_kept {
        tab.host.hear(News::Kept(open.id()));
    }
    if changes.is_some() {
        snapshots::plan(tab, &open);
    }
    if !was_writing {
        tab.spawn(Wait::Nobody, async move |tab| {
            write_until_clean(tab, &open).await;
            Ok(())
        });
    }
}

/// Waits for the writes that are under way, and says whether every edit is then stored or downloaded.
pub async fn is_all_saved(tab: &Tab) -> bool {
    let autosaves = Vec::from_iter(tab.autosaves());
    for autosave in &autosaves {
        tab.settled(autosave).await;
    }
    !autosaves.iter().any(Autosave::is_at_risk)
}

async fn write_until_clean(tab: &Tab, level: &Autosave) {
    let state = &level.0;
    while state.borrow().dirty && !state.borrow().abandoned {
        if level.revision() == 0 && state.borrow().claim.is_none() {
            let claim = following::claim(tab, &level.id(), false).await;
            state.borrow_mut().claim = claim;
        }
        let (id, header, chunks) = {
            let state = &mut *state.borrow_mut();
            state.dirty = false;
            (state.id.clone(), Header::of(&state.level, state.revision + 1, tab.host.now()), state.level.take_unsaved())
        };
        let names = std::mem::take(&mut state.borrow_mut().live_unsaved);
        let live = Vec::from_iter(names.iter().map(|name| (name.clone(), state.borrow().live.get(name).cloned())));
        match levels::write(&*tab.store, &id, &header, &chunks, &live).await {
            Ok(Written::Yes) => {
                {
                    let state = &mut *state.borrow_mut();
                    (state.revision, state.failure, state.at_risk) =
                        (header.revision, None, state.at_risk && state.dirty);
                }
                tab.announce(&id);
            }
            Ok(Written::Conflict) if state.borrow().abandoned => {}
            Ok(Written::Conflict) => become_a_copy(tab, level, levels::name_for_copy(&*tab.store, &header.name).await),
            Err(StorageError(cause)) => {
                {
                    let state = &mut *state.borrow_mut();
                    state.level.mark_unsaved(&chunks);
                    state.live_unsaved.extend(names);
                    (state.failure, state.dirty) = (Some(cause), true);
                }
                tab.edit(|_| ());
                tab.host.sleep(RETRY_MS).await;
            }
        }
    }
    state.borrow_mut().writing = false;
    tab.edit(|_| tab.own.closing.borrow_mut().retain(|closing| closing.0.borrow().writing));
}

/// Another tab has written this level. Neither may lose its edits, so this tab's go to a new level.
fn become_a_copy(tab: &Tab, level: &Autosave, name: String) {
    {
        let state = &mut *level.0.borrow_mut();
        (state.id, state.revision, state.dirty, state.claim) = (tab.new_id(), 0, true, None);
        state.level.mark_all_unsaved();
        (state.live, state.live_unsaved) = Default::default();
        state.level.rename(name.clone());
        state.new_name = Some(name);
    }
    tab.host.hear(News::Warning(CONFLICT.into()));
    tab.edit(|editor| editor.complain(CONFLICT));
    if tab.is_open(level) {
        tab.host.hear(News::Diverged(level.id()));
        tab.edit(|editor| editor.set_access(Access::Editing));
        rename_copy_when_free(tab);
    }
}

/// To be called after each frame. A level that has become a copy takes its name once no gesture is open.
pub fn rename_copy_when_free(tab: &Tab) {
    let is_free = || tab.host.editor().gesture().is_none() && !tab.host.editor().is_playing();
    if let Some(name) = tab.open_level().and_then(|open| open.0.borrow_mut().new_name.take_if(|_| is_free())) {
        tab.edit(|editor| {
            _ = blockyard_editor::rename_level(editor, &name);
            editor.complain(CONFLICT);
        });
    }
}
