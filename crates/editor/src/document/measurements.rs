//! Keeps the ends of measurements on what they were taken from.

use std::collections::BTreeSet;

use blockyard_level::{Entity, EntityId, Outcome, Pose, Transaction, round_lengths};
use glam::DVec3;

use crate::document::originals::Originals;

/// Runs after every edit. An end keeps its distances from the nearest sides of its solid.
pub(crate) fn follow_measured(edit: &mut Transaction) -> Outcome {
    let holders = edit.links().filter_map(|link| edit.get(link.holder?));
    let ids = BTreeSet::from_iter(holders.filter(|it| it.components().measurement.is_some()).map(|it| it.id));
    if ids.is_empty() {
        return Ok(());
    }
    if edit.open_instance.is_some() {
        edit.settle_instances()?;
    }
    let originals = Originals::of(edit);
    ids.into_iter().try_for_each(|id| follow(edit, id, &originals).unwrap_or(Ok(())))
}

fn follow(edit: &mut Transaction, id: EntityId, originals: &Originals) -> Option<Outcome> {
    let own = edit.get(id)?.components().measurement?;
    // One that is new, or whose ends were set, is as it is meant to be.
    originals.get(edit, id)?.components().measurement.filter(|before| *before == own)?;
    let (old_pose, pose) = (originals.world_pose(edit, id), edit.world_pose(id));
    let [from, to] = [(own.from, own.from_object), (own.to, own.to_object)].map(|(end, object)| {
        let followed = object.and_then(|object| {
            let local = originals.world_pose(edit, object).inverse().point(old_pose.point(end));
            Some(
                edit.world_pose(object)
                    .point(local + growth_at([&*originals.get(edit, object)?, edit.get(object)?], local)),
            )
        });
        pose.inverse().point(followed.unwrap_or(pose.point(end)))
    });
    if from.distance(own.from).max(to.distance(own.to)) < 2e-6 {
        return None;
    }
    let middle = round_lengths(from.midpoint(to));
    Some(edit.edit(id, |entity| {
        entity.pose = (entity.pose * Pose::at(middle)).tidied(entity.pose);
        entity.edit_components(|it| {
            it.measurement = Some(blockyard_level::Measurement {
                from: round_lengths(from - middle),
                to: round_lengths(to - middle),
                ..own
            })
        });
        Ok(())
    }))
}

/// How far a point in a solid's frame goes as that is resized, to keep its distances from the nearest sides.
pub(super) fn growth_at(versions: [&Entity; 2], point: DVec3) -> DVec3 {
    let [(centre, size), (new_centre, new_size)] =
        versions.map(|it| it.solid.as_ref().map(|solid| (solid.centre(), solid.size)).unwrap_or_default());
    new_centre - centre
        + (point - centre).map(|part| if part.abs() < 1e-6 { 0.0 } else { part.signum() }) * (new_size - size) / 2.0
}
