//! How tabs share a level: the one that holds its lock edits it, and the others hear of each write and follow.

use std::cell::Cell;
use std::rc::Rc;

use blockyard_editor::Access;

use crate::autosave::Claim;
use crate::database::{levels, records};
use crate::store::Stored;
use crate::{News, Tab, Table, Wait};

/// `None` if another tab has it, unless this `steals`.
pub(crate) async fn claim(tab: &Tab, id: &str, steals: bool) -> Option<Claim> {
    let is_stolen = Rc::new(Cell::new(false));
    let (told, loser) = (is_stolen.clone(), tab.clone());
    let when_stolen = move || {
        told.set(true);
        follow_if_claim_is_lost(&loser);
    };
    Some(Claim { _lock: tab.peers.lock(id, steals, Box::new(when_stolen)).await?, is_stolen })
}

/// What is typed or still being written goes on to be saved, or else becomes a copy.
fn follow_if_claim_is_lost(tab: &Tab) {
    if tab.stored_level().is_none_or(|open| open.has_claim()) {
        return;
    }
    tab.host.commit_typing();
    let dropped = tab.edit(|editor| {
        let dropped = editor.gesture().filter(|_| editor.has_preview()).map(String::from);
        editor.set_access(Access::Following);
        dropped
    });
    if let Some(gesture) = dropped {
        tab.host.hear(News::Warning(format!("{gesture} was not applied, because another tab took over.")));
    }
    wait_for_claim(tab);
}

/// Has a following tab edit its level once no other does.
pub(crate) fn wait_for_claim(tab: &Tab) {
    let Some(open) = tab.stored_level().filter(|open| !open.0.borrow().is_waiting_for_claim) else { return };
    // The lock is not taken yet, because a tab that is hidden or in Play should not keep it from the others.
    let Some(unlocked) = tab.peers.unlocked(&open.id()) else { return };
    open.0.borrow_mut().is_waiting_for_claim = true;
    tab.spawn(Wait::Nobody, async move |tab| {
        unlocked.await;
        open.0.borrow_mut().is_waiting_for_claim = false;
        look_for_other_tabs(tab);
        Ok(())
    });
}

/// To be called when the user comes back to the tab. The others may have been busy, or closed.
pub fn look_for_other_tabs(tab: &Tab) {
    tab.own.is_behind.set(true);
    tab.own.wants_claim.set(true);
    catch_up_when_free(tab);
}

pub fn hear_of_write(tab: &Tab, id: &str) {
    if tab.stored_level().is_some_and(|open| open.id() == id) {
        tab.own.is_behind.set(true);
        catch_up_when_free(tab);
    }
}

/// To be called after each frame. A hidden tab waits until it is shown, and one in Play until that stops.
pub fn catch_up_when_free(tab: &Tab) {
    let own = &tab.own;
    if !own.is_behind.get() || own.is_catching_up.get() || tab.host.editor().is_playing() || tab.host.is_hidden() {
        return;
    }
    own.is_behind.set(false);
    own.is_catching_up.set(true);
    tab.spawn(Wait::User, async |tab| {
        let outcome = catch_up(tab).await;
        tab.own.is_catching_up.set(false);
        if tab.own.wants_claim.take() {
            take_over(tab, false);
        }
        catch_up_when_free(tab);
        outcome
    });
}

/// Reads the open level again if another tab has written it, unless this one has edits of its own on the way.
async fn catch_up(tab: &Tab) -> Result<(), String> {
    let Some(open) = tab.stored_level() else { return Ok(()) };
    let (id, revision) = (open.id(), open.revision());
    let is_untouched = || tab.is_open(&open) && open.is_saved_at(revision);
    if !is_untouched()
        || levels::header(&*tab.store, &id).await?.and_then(Result::ok).is_some_and(|it| it.revision == revision)
    {
        return Ok(());
    }
    let read = levels::read(&*tab.store, &id).await.and_then(|records| Ok((records.decode()?, records.live)));
    let ((level, chunks, header), live) = read.map_err(|cause| format!("This tab cannot follow the level. {cause}"))?;
    if is_untouched() {
        tab.edit(|editor| match editor.catch_up(&level) {
            Ok(()) => {
                let state = &mut *open.0.borrow_mut();
                (state.level, state.revision, state.live) = (chunks, header.revision, live.into_iter().collect());
            }
            Err(_) => tab.own.is_behind.set(true),
        });
    }
    Ok(())
}

/// Makes a following tab the editing one: by force, or else only if the other has let go.
pub fn take_over(tab: &Tab, steals: bool) {
    let Some(open) = tab.stored_level().filter(|_| tab.host.editor().access() == Access::Following) else { return };
    tab.spawn(Wait::User, async move |tab| {
        let (id, is_playing) = (open.id(), tab.host.editor().is_playing());
        if !steals && (is_playing || records::get(&*tab.store, Table::Trash, &id).await?.is_some()) {
            return Ok(());
        }
        let Some(claim) = claim(tab, &id, steals).await else {
            wait_for_claim(tab);
            return Ok(());
        };
        open.0.borrow_mut().claim = Some(claim);
        catch_up(tab).await.inspect_err(|_| open.0.borrow_mut().claim = None)?;
        // It may have been taken back meanwhile.
        if tab.is_open(&open) && open.has_claim() {
            tab.edit(|editor| {
                editor.set_access(Access::Editing);
                match steals {
                    true => editor.say("Editing in this tab"),
                    false => editor.announce("The other tab has let go of this level, so you can edit it here."),
                }
            });
            _ = leave_trash(tab, &id).await;
        }
        Ok(())
    });
}

/// A level that a tab edits is never in the trash, though another may have put it there just before.
pub(crate) async fn leave_trash(tab: &Tab, id: &str) -> Stored {
    tab.own.unrecorded_trash.borrow_mut().remove(id);
    tab.host.hear(News::Stored);
    records::swap(&*tab.store, Table::Trash, id, None).await.map(drop)
}
