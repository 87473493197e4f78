use blockyard_level::{Entity, EntityId, Group, Level, Outcome, Pose, refuse};

use crate::Context;
use crate::commands::admission::{editable_roots, on_selection, require_of_first_member};
use crate::commands::clips::has_timed_things;
use crate::commands::sequences::group_tracks;
use crate::document::openings::wall_holding;
use crate::interaction::action::{Action, action};
use crate::viewport::placing::snapped_centre;

pub(crate) const MAKE: Action =
    on_selection("group.make", "Group", group_selection).keys(&["Ctrl+G"]).in_context_menu();
pub(crate) const DISSOLVE: Action = action("group.dissolve", "Ungroup", ungroup_selection)
    .requires(require_group_selected)
    .keys(&["Ctrl+Shift+G"])
    .in_context_menu();

/// Groups the selection under the nearest ancestor that its members share, in the first one's place.
pub(crate) fn group_selection(cx: &mut Context) -> Outcome {
    if has_timed_things(cx) {
        return group_tracks(cx);
    }
    let roots = editable_roots(cx)?;
    if let Some(part) = roots.iter().filter_map(|id| cx.level().get(*id)).find(|it| it.is_in_diagram()) {
        refuse!("In a group, {} would be out of its diagram.", cx.level().title_of(part));
    }
    let (parent, place) = place_for_group(cx, &roots)?;
    let origin = Pose::at(snapped_centre(cx).unwrap_or_default());
    let group = cx.perform("Group", |edit| {
        let group = edit.create(Entity { parent, group: Some(Group::default()), ..Entity::empty() })?;
        edit.set_world_pose(group, origin)?;
        edit.reparent(&[group], parent, place)?;
        edit.reparent(&roots, Some(group), None)?;
        Ok(group)
    })?;
    cx.select_result([group]);
    Ok(())
}

/// The parent for a group of `roots`, and the child of it that the group goes before.
pub(crate) fn place_for_group(cx: &Context, roots: &[EntityId]) -> Outcome<(Option<EntityId>, Option<EntityId>)> {
    let level = cx.level();
    let holds_all = |ancestor: EntityId| roots.iter().all(|root| level.is_within(*root, ancestor));
    let parent = level.lineage(roots[0]).skip(1).map(|entity| entity.id).find(|id| holds_all(*id));
    for root in roots.iter().filter_map(|id| level.get(*id)) {
        if let Some(wall) =
            wall_holding(level, root).filter(|wall| !parent.is_some_and(|it| level.is_within(it, wall.id)))
        {
            refuse!(
                "{} would be taken off {}, and no longer move with it. Select that too.",
                root.label(),
                wall.label()
            );
        }
    }
    Ok((parent, level.lineage(roots[0]).find(|entity| entity.parent == parent).map(|entity| entity.id)))
}

pub(crate) fn require_group_selected(cx: &Context) -> Outcome {
    require_of_first_member(cx, |id| require_bare_group(cx.level(), id))
}

pub(crate) fn ungroup_selection(cx: &mut Context) -> Outcome {
    editable_roots(cx)?;
    let groups: Vec<_> = cx.selection().ids().collect();
    groups.iter().try_for_each(|id| require_bare_group(cx.level(), *id))?;
    let members: Vec<_> = groups.iter().flat_map(|group| cx.level().children(Some(*group)).iter()).collect();
    cx.perform("Ungroup", |edit| {
        groups.iter().try_for_each(|&group| {
            let children: Vec<_> = edit.children(Some(group)).iter().collect();
            edit.reparent(&children, edit.require(group)?.parent, Some(group))?;
            edit.delete(group);
            Ok(())
        })
    })?;
    cx.select_result(Vec::from_iter(members.into_iter().filter(|id| cx.level().contains(*id))));
    Ok(())
}

/// Ungrouping removes the group's own entity, so it must hold nothing else.
fn require_bare_group(level: &Level, id: EntityId) -> Outcome {
    match level.require(id)? {
        entity if entity.group.is_none() => refuse!("{} is not a group.", entity.label()),
        entity if entity.prefab.is_some() => refuse!("{} is an instance of a prefab. Unlink it first.", entity.label()),
        entity if !entity.is_bare_group() => {
            refuse!("{} is more than a group, and ungrouping would delete the rest of it.", entity.label())
        }
        _ => Ok(()),
    }
}
