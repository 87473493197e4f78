//! Keeps a locked texture where it is in the world while its solid is resized.

use blockyard_level::{Entity, EntityId, Outcome, Transaction, round_lengths};

/// Runs after every edit.
pub(crate) fn follow_resizes(edit: &mut Transaction) -> Outcome {
    let resized = edit.changed().filter_map(|(before, after)| {
        let [old, new] = [before?.solid.as_ref()?, after?.solid.as_ref()?];
        (old.paint.lock().is_some() && old.paint.lock() == new.paint.lock() && !old.has_shape_of(new))
            .then(|| before.cloned())?
    });
    Vec::from_iter(resized).into_iter().try_for_each(|before| hold_textures(edit, before.id, &before))
}

/// Makes up for how far a solid's origin has moved from that of `before`.
pub(crate) fn hold_textures(edit: &mut Transaction, id: EntityId, before: &Entity) -> Outcome {
    let own = edit.require(id)?;
    if (own.parent, own.pose.rotation) != (before.parent, before.pose.rotation) {
        return Ok(());
    }
    let shift = round_lengths(before.pose.inverse().point(own.pose.translation));
    edit.edit_solid(id, |solid| {
        solid.paint = solid.paint.clone().locked(solid.paint.lock().map(|lock| lock.about(shift)))
    })
}
