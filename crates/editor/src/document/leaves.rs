//! The leaves of doors, which keep to the size of their openings.

use blockyard_level::{Outcome, Pose, Transaction, round_lengths};
use glam::DVec3;

/// Of the leaf of an opening that goes `through` its wall along an axis.
pub(crate) fn leaf_size(mut opening: DVec3, through: usize) -> DVec3 {
    opening[through] = (opening[through] / 2.0).clamp(0.01, 0.1);
    round_lengths(opening)
}

/// Runs after every edit.
pub(super) fn fit_leaves(edit: &mut Transaction) -> Outcome {
    let resized = edit.changed().filter_map(|(before, after)| {
        let [old, new] =
            [before?, after?].map(|it| it.solid.as_ref().filter(|solid| solid.cutter).map(|solid| solid.size));
        (old? != new?).then_some((after?.id, [old?, new?]))
    });
    let resized = Vec::from_iter(resized);
    if resized.is_empty() {
        return Ok(());
    }
    let originals = super::originals::Originals::of(edit);
    for (opening, [old, new]) in resized {
        for id in Vec::from_iter(edit.children(Some(opening)).iter()) {
            let leaf = originals
                .get(edit, id)
                .and_then(|it| Some((it.components().mover.filter(|it| it.fits)?, it.solid.as_ref()?.size)));
            let Some((mover, size)) = leaf else { continue };
            edit.edit(id, |entity| {
                entity.pose = Pose::IDENTITY;
                entity
                    .solid
                    .iter_mut()
                    .for_each(|it| it.resize(leaf_size(new, size.min_position()).max(it.shape.least_size())));
                let [translation, pivot] = [mover.translation, mover.pivot].map(|it| round_lengths(it * new / old));
                entity.edit_components(|it| {
                    it.mover.iter_mut().for_each(|it| (it.translation, it.pivot) = (translation, pivot))
                });
                Ok(())
            })?;
        }
    }
    Ok(())
}
