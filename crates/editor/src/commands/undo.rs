//! Stepping through the history.

use blockyard_level::{Level, Outcome, refuse};

use crate::Context;
use crate::document::Incoming;
use crate::interaction::action::{Action, action};

pub(crate) const UNDO: Action =
    action("edit.undo", "Undo", |cx| step_history_to(cx, cx.history().done().saturating_sub(1)))
        .keys(&["Ctrl+Z"])
        .requires(can_undo)
        .cancels_gesture_instead()
        .acts_on(|cx| cx.gesture().or(cx.history().next_undo()))
        .repeats();
pub(crate) const REDO: Action = action("edit.redo", "Redo", |cx| step_history_to(cx, cx.history().done() + 1))
    .keys(&["Ctrl+Y", "Ctrl+Shift+Z"])
    .requires(can_redo)
    .acts_on(|cx| cx.history().next_redo())
    .repeats();

fn can_undo(cx: &Context) -> Outcome {
    if cx.gesture().is_none() && cx.history().next_undo().is_none() {
        refuse!("There is nothing to undo.");
    }
    Ok(())
}

fn can_redo(cx: &Context) -> Outcome {
    if cx.history().next_redo().is_none() {
        refuse!("There is nothing to redo.");
    }
    Ok(())
}

/// Undoes or redoes until `done` entries are in effect.
pub fn step_history_to(cx: &mut Context, done: usize) -> Outcome {
    cx.require_may_edit()?;
    if done > cx.history().labels().len() {
        refuse!("There is nothing to redo.");
    }
    cx.document.resume_cutting();
    // An entry of which nothing is left changes nothing, and is still passed.
    for _ in 0..cx.history().done().abs_diff(done) {
        cx.admit(if cx.history().done() > done { Incoming::Undo } else { Incoming::Redo });
    }
    Ok(())
}

/// Goes back to an earlier version of the level, as one undo entry.
pub fn restore(cx: &mut Context, earlier: &Level) -> Outcome {
    cx.require_may_edit()?;
    let said = cx.message().serial;
    if !cx.admit(Incoming::Version("Restore Snapshot", earlier)) {
        // A live level may have refused it.
        if cx.message().serial != said && cx.message().is_refusal {
            refuse!("{}", cx.message().text);
        }
        cx.say("The level is already so");
    }
    Ok(())
}
