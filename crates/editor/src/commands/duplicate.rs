use blockyard_level::{Clip, EntityId, IdSet, Outcome, Pose, Transaction, refuse, round_length};

use crate::commands::admission::{editable_roots, on_selection, require_selection};
use crate::commands::edit_mesh::require_whole_solids;
use crate::interaction::action::Action;
use crate::viewport::sight::select_made;
use crate::{Context, Selection};

pub(crate) const DUPLICATE: Action = on_selection("edit.duplicate", "Duplicate", duplicate_selection)
    .keys(&["Ctrl+D"])
    .about("Make a copy in the same place, and select it.")
    .in_context_menu();
pub(crate) const REPEAT: Action = on_selection("edit.repeat", "Repeat Duplicate", repeat_duplicate)
    .keys(&["Shift+R"])
    .requires(|cx| motion_to_repeat(cx).and(require_selection(cx)))
    .repeats();

/// A copy and where its original stood. Whatever has moved the copy since is what Repeat does again.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Duplication {
    copy: EntityId,
    original_pose: Pose,
}

/// Copies `roots`, moves the copies, and gives what then stands for `selection`.
pub(crate) fn duplicate(
    edit: &mut Transaction,
    selection: &Selection,
    roots: &[EntityId],
    motion: Pose,
) -> Outcome<(Selection, Duplication)> {
    let Some(&first) = roots.first() else {
        refuse!("Select something first.");
    };
    let copies = edit.copy_subtrees(&edit.with_arrows(roots))?;
    roots.iter().try_for_each(|root| edit.shift(copies[root], motion))?;
    // A state's copy would otherwise be hidden under it.
    for copy in Vec::from_iter(
        roots
            .iter()
            .map(|root| copies[root])
            .filter(|id| edit.get(*id).is_some_and(|it| it.components().state.is_some())),
    ) {
        edit.edit(copy, |entity| Ok(entity.edit_components(|it| it.state.as_mut().map(|it| it.at += 20.0))))?;
    }
    put_clips_last(edit, roots.iter().map(|root| copies[root]).collect())?;
    let duplication = Duplication { copy: copies[&first], original_pose: edit.world_pose(first) };
    Ok((Selection::of(selection.ids().map(|id| copies[&id])), duplication))
}

/// Moves those of `copies` that are clips behind all others on their tracks, if they would overlap any.
pub(crate) fn put_clips_last(edit: &mut Transaction, mut copies: IdSet) -> Outcome {
    copies.retain(|id| edit.get(*id).is_some_and(|it| it.components().clip.is_some()));
    let tracks = IdSet::from_iter(copies.iter().filter_map(|id| edit.get(*id)?.parent));
    let (own, others): (Vec<_>, Vec<_>) =
        tracks.iter().flat_map(|track| edit.clips_on(*track)).partition(|(id, _)| copies.contains(id));
    let mut pairs = own.iter().flat_map(|own| others.iter().map(move |other| (own, other)));
    let track = |id| edit.get(id).map(|it| it.parent);
    let overlaps = |a: &Clip, b: &Clip| a.start < b.start + b.duration && b.start < a.start + a.duration;
    if !pairs.any(|((one, a), (other, b))| overlaps(a, b) && track(*one) == track(*other)) {
        return Ok(());
    }
    let first = own.iter().map(|(_, it)| it.start).fold(f64::INFINITY, f64::min);
    let delay = others.iter().map(|(_, it)| it.start + it.duration - first).fold(0.0, f64::max);
    copies.into_iter().try_for_each(|id| edit.edit_clip(id, |it| it.start = round_length(it.start + delay)))
}

pub(crate) fn duplicate_selection(cx: &mut Context) -> Outcome {
    duplicate_by(cx, "Duplicate", Pose::IDENTITY)
}

pub(crate) fn repeat_duplicate(cx: &mut Context) -> Outcome {
    duplicate_by(cx, "Repeat", motion_to_repeat(cx)?)
}

pub(crate) fn motion_to_repeat(cx: &Context) -> Outcome<Pose> {
    match cx.note::<Vec<Duplication>>().into_iter().flatten().rev().find(|latest| cx.level().contains(latest.copy)) {
        Some(latest) => Ok(cx.level().world_pose(latest.copy) * latest.original_pose.inverse()),
        None => refuse!("Duplicate something and move the copy. Repeat then does both again."),
    }
}

fn duplicate_by(cx: &mut Context, label: &str, motion: Pose) -> Outcome {
    require_whole_solids(cx, label)?;
    let (roots, selection) = (editable_roots(cx)?, cx.selection().clone());
    let (copies, duplication) = cx.perform(label, |edit| duplicate(edit, &selection, &roots, motion))?;
    remember_duplication(cx, duplication);
    select_made(cx, copies.ids());
    Ok(())
}

/// Older ones are kept so that Repeat still works after undoing some of them.
pub(crate) fn remember_duplication(cx: &mut Context, duplication: Duplication) {
    let mut all = cx.note::<Vec<Duplication>>().cloned().unwrap_or_default();
    all.push(duplication);
    all.drain(..all.len().saturating_sub(cx.preferences.history_limit));
    cx.set_note(all);
}
