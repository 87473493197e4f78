use std::rc::Rc;

use blockyard_level::{Entity, EntityId, Outcome, refuse};

use crate::Context;
use crate::commands::admission::{editable_roots, on_selection};
use crate::commands::edit_mesh::{dissolve, require_whole_solids};
use crate::commands::points::{chosen_corners, remove_chosen_corners};
use crate::commands::question::{MOST_NAMED, go_ahead_after_asking, instance_effects, lost_references};
use crate::interaction::action::Action;

pub(crate) const DELETE: Action = on_selection("edit.delete", "Delete", |cx| match chosen_corners(cx).is_empty() {
    _ if cx.selection().has_elements() => dissolve(cx),
    _ if cx.selection().elements().is_some() => {
        refuse!("Select something to dissolve, or press Tab to leave Edit Mesh first.")
    }
    true => delete_after_asking(cx, "Delete", |cx| delete_selection(cx, "Delete")),
    false => remove_chosen_corners(cx),
})
.keys(&["Delete", "Backspace"])
.in_context_menu();

/// Runs a command that deletes the selection, or first asks if that would affect anything outside it.
pub(crate) fn delete_after_asking(
    cx: &mut Context,
    verb: &'static str,
    go_ahead: fn(&mut Context) -> Outcome,
) -> Outcome {
    require_whole_solids(cx, verb)?;
    let roots = deletable_roots(cx)?;
    let lost = lost_references(cx.level(), |entity| cx.selection().contains(entity.id));
    let effects = [contents_in_diagrams(cx, &roots), lost, effects_on_other_instances(cx, &roots)].concat();
    go_ahead_after_asking(cx, verb, effects, Rc::new(go_ahead))
}

/// A fragment's rows and a state's inner states, where they are not selected themselves.
fn contents_in_diagrams(cx: &Context, roots: &[EntityId]) -> Vec<String> {
    let level = cx.level();
    let holders = roots.iter().copied().filter(|id| level.get(*id).is_some_and(|it| it.is_in_diagram()));
    let all =
        Vec::from_iter(level.subtrees(holders).filter(|it| it.is_in_diagram() && !cx.selection().contains(it.id)));
    let named = all
        .iter()
        .take(MOST_NAMED)
        .map(|it| format!("The {} \"{}\" is in it, and would go too.", it.kind().to_lowercase(), level.title_of(it)));
    named.chain((all.len() > MOST_NAMED).then(|| format!("So would {} more.", all.len() - MOST_NAMED))).collect()
}

/// What deleting parts of the prefab that is being edited would do elsewhere.
fn effects_on_other_instances(cx: &Context, roots: &[EntityId]) -> Vec<String> {
    let level = cx.level();
    let Some((open, prefab)) = cx.edited_instance().and_then(|id| Some((id, level.get(id)?.prefab?))) else {
        return Vec::new();
    };
    let others: Vec<_> = level.instances_of(prefab).filter(|id| *id != open).collect();
    let mut effects = instance_effects(level, &others, "would lose it too");
    let is_doomed = |part: &Entity| {
        level.instance_around(part.id).is_some_and(|it| it.id != open && it.prefab == Some(prefab))
            && roots.iter().filter_map(|root| level.get(*root)).any(|root| root.part == part.part)
    };
    effects.extend(lost_references(level, is_doomed));
    effects
}

fn deletable_roots(cx: &Context) -> Outcome<Vec<EntityId>> {
    let roots = editable_roots(cx)?;
    if let Some(locked) = cx
        .level()
        .subtrees(roots.iter().copied())
        .find(|entity| entity.locked && cx.document.require_no_closed_parts([entity.id]).is_ok())
    {
        refuse!("{} is locked, and would be deleted too. Unlock it in the outliner first.", locked.label());
    }
    Ok(roots)
}

/// Deletes each selected subtree once. `label` tells Delete from Cut.
pub(crate) fn delete_selection(cx: &mut Context, label: &str) -> Outcome {
    let roots = deletable_roots(cx)?;
    let is_unseen = |id| !cx.selection().contains(id) && cx.scene().body(id).is_some_and(|body| !cx.is_shown(id, body));
    let unseen = Vec::from_iter(cx.level().subtrees(roots.iter().copied()).filter(|entity| is_unseen(entity.id)));
    let news = unseen.first().map(|first| match unseen.len() {
        1 => format!("{} was hidden in it, and went too. Undo brings it back.", first.label()),
        count => format!("{count} hidden objects in it went too. Undo brings them back."),
    });
    cx.perform(label, |edit| {
        roots.iter().for_each(|root| edit.delete(*root));
        Ok(())
    })?;
    news.into_iter().for_each(|news| cx.announce(news));
    Ok(())
}
