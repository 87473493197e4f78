//! Keeps doors and windows in their walls, and clear of each other, when a solid changes its shape.

use std::sync::Arc;

use blockyard_geometry::{Bounds, FLUSH};
use blockyard_level::{Entity, EntityId, Outcome, Pose, Shape, Solid, Transaction, refuse, round_lengths};

use crate::document::followers::follow_parent;
use crate::document::openings::{Opening, cutters_in, spans, wall_of};
use crate::document::originals::Originals;
use crate::document::seating::{follow_faces, reseat_openings};
use crate::document::walls::walls_of;

/// Metres of wall that stay between two openings when one pushes the other.
const LEAST_PIER: f64 = 0.25;

/// A cutter, in the frame that its host had before the edit.
struct Carried {
    entity: Arc<Entity>,
    pose: Pose,
    before: Bounds,
    after: Bounds,
    /// As it was, and its wall as it is.
    opening: Option<(Opening, Bounds)>,
}

/// Runs after every edit. Where that has changed a solid's shape, its openings go with their walls,
/// its headroom with its box, and its roof and railings with its edges.
pub(crate) fn carry_openings(edit: &mut Transaction) -> Outcome {
    if edit.only_moves() {
        return Ok(());
    }
    let reshaped = edit.changed().filter_map(|(before, after)| {
        let (old, new, id) = (before?.solid.as_ref()?, after?.solid.as_ref()?, after?.id);
        (!old.has_shape_of(new) && !edit.children(Some(id)).is_empty()).then(|| (id, old.clone(), new.clone()))
    });
    let reshaped = Vec::from_iter(reshaped);
    if reshaped.is_empty() {
        return Ok(());
    }
    let originals = Originals::of(edit);
    // One that is not valid is refused when the edit ends, and has no walls to ask about.
    reshaped.into_iter().filter(|(.., new)| new.shape.check().is_ok()).try_for_each(|(id, old, new)| {
        follow_parent(edit, id, [&old, &new], &originals)?;
        match walls_of(&new).is_empty() {
            _ if edit.walls_stay => Ok(()),
            _ if old.as_poly().is_some() || new.as_poly().is_some() => follow_faces(edit, id, [&old, &new], &originals),
            true => carry_those_of(edit, id, [&old, &new], &originals),
            false => reseat_openings(edit, id, [&old, &new], &originals),
        }
    })
}

fn carry_those_of(edit: &mut Transaction, id: EntityId, [old, new]: [&Solid; 2], originals: &Originals) -> Outcome {
    let (original, old_pose) = (|id| originals.get(edit, id), originals.world_pose(edit, id));
    let shift = old_pose.inverse().point(edit.world_pose(id).translation);
    let shifted = |bounds: Bounds| Bounds { min: bounds.min + shift, max: bounds.max + shift };
    let carried = cutters_in(edit, id, &original).into_iter().filter_map(|(entity, pose)| {
        let cutter = entity.solid.as_ref()?;
        let (before, growth) = (Bounds::of_box(pose, cutter.size), (new.size - old.size) / 2.0);
        let opening =
            Opening::in_host(old, old_pose, cutter, pose).and_then(|it| Some((it, shifted(wall_of(new, it.side)?))));
        let after = match opening {
            Some((opening, wall)) => {
                let slid = old_pose.inverse().point(edit.world_pose(entity.id).translation) - pose.translation;
                opening.bounds_in(wall, matches!(new.shape, Shape::Room(_)), slid)
            }
            None if cutter.headroom => shifted(Bounds { min: before.min - growth, max: before.max + growth }),
            None => return None,
        };
        Some(Carried { entity, pose, before, after, opening })
    });
    let mut carried = Vec::from_iter(carried);
    if let Some(crowded) = keep_apart(&mut carried) {
        refuse!("{} would be too short for {crowded} and the openings beside it.", edit.require(id)?.label());
    }
    let frame = edit.world_pose(id) * Pose::at(-shift);
    carried.iter().try_for_each(|cutter| put_in_place(edit, id, frame, cutter))
}

/// Lets an opening that the end of its wall has pushed push those beside it. Gives the label of one that finds no room.
fn keep_apart(all: &mut [Carried]) -> Option<String> {
    for side in blockyard_level::Side::ALL {
        let mut row = Vec::from_iter(all.iter_mut().filter(|it| it.opening.is_some_and(|(own, _)| own.side == side)));
        let Some((Opening { up, wall: old_wall, .. }, wall)) = row.first().and_then(|it| it.opening) else { continue };
        let Some(along) = (up.axis() != side.axis()).then(|| 3 - up.axis() - side.axis()) else { continue };
        row.retain(|it| spans(old_wall, it.before, along));
        if row.iter().all(|it| (it.after.min[along] - it.before.min[along]).abs() < FLUSH) {
            continue;
        }
        row.sort_by(|a, b| a.before.min[along].total_cmp(&b.before.min[along]));
        // How far two reach into the pier between them. Those that overlapped, or are on other levels, pay no heed.
        let crowding = |low: &Carried, high: &Carried| {
            let (gap, up) = (high.before.min[along] - low.before.max[along], up.axis());
            let is_level = low.after.min[up] < high.after.max[up] && high.after.min[up] < low.after.max[up];
            if is_level && gap > -FLUSH {
                low.after.max[along] + gap.min(LEAST_PIER) - high.after.min[along]
            } else {
                0.0
            }
        };
        let slide = |it: &mut Carried, by: f64| {
            (it.after.min[along], it.after.max[along]) = (it.after.min[along] + by, it.after.max[along] + by)
        };
        let mut is_crowded = false;
        for high in 0..row.len() {
            let push = row[..high].iter().map(|low| crowding(low, row[high])).fold(0.0, f64::max);
            is_crowded |= push > FLUSH;
            slide(row[high], push);
        }
        for low in (0..row.len()).rev().filter(|_| is_crowded) {
            let past_the_end = (row[low].after.max[along] - wall.max[along]).max(0.0);
            let push = row[low + 1..].iter().map(|high| crowding(row[low], high)).fold(past_the_end, f64::max);
            slide(row[low], -push);
            if row[low].after.min[along] < wall.min[along] - FLUSH {
                return Some(row[low].entity.label());
            }
        }
    }
    None
}

/// `frame` is the one that the cutter's bounds are in, as it now is in the world.
fn put_in_place(edit: &mut Transaction, host: EntityId, frame: Pose, cutter: &Carried) -> Outcome {
    let Carried { entity, pose, before, after, .. } = cutter;
    let world = frame * Pose { translation: after.centre(), ..*pose };
    // A part cannot change alone, so a door from a prefab takes its frame along.
    let between = edit.ancestors(entity).take_while(|outer| outer.id != host);
    if let Some(instance) = between.filter(|outer| outer.prefab.is_some()).last().map(|it| it.id) {
        return edit.shift(instance, Pose::at(world.translation - edit.world_pose(entity.id).translation));
    }
    let local = (edit.world_pose(entity.parent).inverse() * world).tidied(entity.pose);
    let stretch = glam::DMat3::from_quat(pose.rotation.conjugate()).abs() * (after.size() - before.size());
    // The edit may have given it a size of its own.
    let resized = |size: glam::DVec3| if stretch.length() < 1e-7 { size } else { round_lengths(size + stretch) };
    edit.edit(entity.id, |entity| {
        entity.pose = local;
        entity.solid.iter_mut().for_each(|solid| solid.resize(resized(solid.size).max(solid.shape.least_size())));
        Ok(())
    })
}
