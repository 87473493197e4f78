//! What a command needs of the selection.

use blockyard_geometry::Body;
use blockyard_level::{Entity, EntityId, Outcome, Refusal, refuse};

use crate::Context;
use crate::interaction::action::{Action, action};

/// The selection's one member, if that is a solid.
pub(crate) fn single_solid(cx: &Context) -> Outcome<EntityId> {
    let Some(id) = cx.selection().only() else {
        refuse!("Select one solid first.");
    };
    match cx.level().require(id)? {
        entity if entity.solid.is_none() => refuse!("{} is not a solid, so it cannot be modeled.", entity.label()),
        _ => Ok(id),
    }
}

/// The selection's one member, if that is a reference image.
pub(crate) fn single_reference(cx: &Context) -> Outcome<(EntityId, &Body)> {
    let id = cx.selection().only().filter(|id| cx.level().get(*id).is_some_and(|entity| entity.reference.is_some()));
    id.and_then(|id| Some((id, cx.scene().body(id)?)))
        .ok_or_else(|| Refusal("Select one reference image first.".into()))
}

pub(crate) fn require_selection(cx: &Context) -> Outcome {
    if cx.is_world_selected() {
        refuse!("World Settings cannot be deleted, moved or duplicated.");
    }
    if cx.selection().is_empty() {
        refuse!("Select something first.");
    }
    Ok(())
}

/// The members that are under no other member, once it is sure that all may be changed.
pub(crate) fn editable_roots(cx: &Context) -> Outcome<Vec<EntityId>> {
    require_selection(cx)?;
    cx.require_editable(cx.selection().ids())?;
    Ok(cx.selection().roots(cx.level()))
}

/// The same, for a command that moves things in the world.
pub(crate) fn placed_roots(cx: &Context) -> Outcome<Vec<EntityId>> {
    if let Some(id) = cx.posed_member() {
        refuse!(
            "{} is shown as the sequence has it. Rewind, or turn Key on and drag it.",
            cx.level().name_of(Some(id))
        );
    }
    keyed_roots(cx)
}

/// The same, for one that writes clips.
pub(crate) fn keyed_roots(cx: &Context) -> Outcome<Vec<EntityId>> {
    let (roots, level) = (editable_roots(cx)?, cx.level());
    let stray = cx.scene().diagrams().chain(cx.scene().sequences()).next().and_then(|_| {
        roots.iter().filter_map(|id| level.get(*id)).find(|it| it.is_placeless() && it.diagram_role().is_some())
    });
    if let Some(stray) = stray {
        refuse!("{} has no place in the world. Deselect it first.", level.title_of(stray));
    }
    Ok(roots)
}

/// Quick enough to disable a control on every frame. The command itself checks the other members.
pub(crate) fn require_of_first_member(cx: &Context, check: impl FnOnce(EntityId) -> Outcome) -> Outcome {
    require_selection(cx)?;
    cx.selection().ids().next().map_or(Ok(()), check)
}

pub(crate) fn require_solid_selected(cx: &Context) -> Outcome {
    require_of_first_member(cx, |id| match cx.level().require(id)? {
        entity if entity.solid.is_none() => refuse!("{} is not a solid.", entity.label()),
        _ => Ok(()),
    })
}

pub(crate) fn require_selection_within(cx: &Context, outer: &Entity) -> Outcome {
    let level = cx.level();
    match cx.selection().ids().find(|id| !level.is_within(*id, outer.id)) {
        Some(outside) => {
            refuse!("{} is not in {}. Deselect it first.", level.require(outside)?.label(), outer.label())
        }
        None => Ok(()),
    }
}

/// An action that needs something to be selected.
pub(crate) const fn on_selection(id: &'static str, label: &'static str, run: fn(&mut Context) -> Outcome) -> Action {
    action(id, label, run).requires(require_selection)
}

pub(crate) fn require_scalable(cx: &Context) -> Outcome {
    cx.selector.require_scalable(&cx.document)
}
