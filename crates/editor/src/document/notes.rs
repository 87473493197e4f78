//! Keeps notes on what they are pinned to.

use blockyard_level::{EntityId, Outcome, Pose, Transaction};

use crate::document::measurements::growth_at;
use crate::document::originals::Originals;

/// Runs after every edit. `ids` are the level's notes, among others.
pub(crate) fn follow_pins(edit: &mut Transaction, ids: impl Iterator<Item = EntityId>) -> Outcome {
    let pinned = Vec::from_iter(ids.filter_map(|id| Some((id, edit.get(id)?.components().note.as_ref()?.on?))));
    if pinned.is_empty() {
        return Ok(());
    }
    if edit.open_instance.is_some() {
        edit.settle_instances()?;
    }
    let originals = Originals::of(edit);
    for (id, on) in pinned {
        let (Some(before), Some(after)) = (originals.get(edit, on), edit.get(on)) else { continue };
        let (was, local) =
            (originals.world_pose(edit, id), originals.world_pose(edit, on).inverse() * originals.world_pose(edit, id));
        // One that has been moved itself is where it is meant to be.
        if originals.get(edit, id).is_some()
            && edit.world_pose(id) == was
            && edit.get(id).is_some_and(|it| it.part.is_none())
        {
            let now = edit.world_pose(on) * Pose::at(growth_at([&before, after], local.translation)) * local;
            edit.set_world_pose(id, now)?;
        }
    }
    Ok(())
}
