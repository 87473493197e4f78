use std::sync::Arc;

use blockyard_level::quake::flip_direction;
use blockyard_level::{Entity, EntityId, Outcome, Pose, Side, Transaction, refuse, round_lengths};
use glam::{DMat3, DQuat, DVec3};

use crate::Context;
use crate::commands::admission::{on_selection, placed_roots, single_solid};
use crate::interaction::action::Action;
use crate::viewport::sight::select_made;

pub(crate) const MIRROR: Action =
    on_selection("edit.mirror", "Mirror", |cx| mirror_selection(cx, cx.selection().side().unwrap_or(Side::PosX)))
        .about("Make a mirrored copy against the selected face, or else the +X side. A pivot moves the mirror.")
        .in_context_menu();
pub(crate) const MIRROR_X: Action = on_selection("edit.mirror_x", "Mirror X", |cx| mirror_selection(cx, Side::PosX));
pub(crate) const MIRROR_Y: Action = on_selection("edit.mirror_y", "Mirror Y", |cx| mirror_selection(cx, Side::PosY));
pub(crate) const MIRROR_Z: Action = on_selection("edit.mirror_z", "Mirror Z", |cx| mirror_selection(cx, Side::PosZ));

/// Makes a mirrored copy against one side: a single solid's own, or else that of the selection's bounds.
/// A pivot moves the mirror's plane onto itself.
pub(crate) fn mirror_selection(cx: &mut Context, side: Side) -> Outcome {
    let roots = placed_roots(cx)?;
    if let Some(terrain) = cx.level().subtrees(roots.iter().copied()).find(|entity| entity.terrain.is_some()) {
        refuse!("{} is terrain, which cannot be mirrored.", terrain.label());
    }
    let (point, normal) = match (single_solid(cx).ok().and_then(|id| cx.scene().body(id)), cx.selection_bounds()) {
        (Some(body), _) => (body.side_centre(side), body.side_normal(side)),
        (None, Some(bounds)) => (bounds.centre() + side.normal() * bounds.size() / 2.0, side.normal()),
        (None, None) => (DVec3::ZERO, side.normal()),
    };
    let point = cx.pivot.unwrap_or(point);
    let copies = cx.perform("Mirror", |edit| {
        let originals: Vec<_> =
            edit.subtrees(roots.iter().copied()).map(|it| (it.id, edit.world_pose(it.id))).collect();
        let travel =
            |it: &Arc<Entity>| Some((it.id, edit.world_pose(it.parent).rotation * it.components().mover?.translation));
        let travels = Vec::from_iter(edit.subtrees(roots.iter().copied()).filter_map(travel));
        let copies = edit.copy_subtrees(&roots)?;
        // A mirror image is not what its prefab says, so the copy stands alone.
        for copy in originals.iter().map(|(id, _)| copies[id]) {
            if edit.require(copy)?.prefab.is_some() {
                edit.unlink(copy)?;
            }
        }
        originals.iter().try_for_each(|&(id, pose)| reflect(edit, copies[&id], pose, point, normal))?;
        for (id, pose) in
            originals.into_iter().filter(|(id, _)| edit.holders_of(copies[id]).next().is_some()).collect::<Vec<_>>()
        {
            let [before, now] =
                [id, copies[&id]].map(|id| edit.world_pose(edit.get(id).and_then(|it| it.parent)).rotation);
            // Only a turn about the mirror's normal keeps its way.
            let signs = DVec3::AXES[(pose.rotation.conjugate() * normal).abs().max_position()] * 2.0 - 1.0;
            edit.edit_clips_of(copies[&id], |it| {
                it.translation =
                    it.translation.map(|by| round_lengths(now.conjugate() * (before * by).reflect(normal)));
                it.degrees = it.degrees.map(|by| by * signs + 0.0);
            })?;
        }
        for (id, travel) in travels {
            let outer = edit.world_pose(edit.require(copies[&id])?.parent).rotation;
            let translation = round_lengths(outer.conjugate() * travel.reflect(normal));
            edit.edit(copies[&id], |entity| {
                entity.edit_components(|it| it.mover.iter_mut().for_each(|it| it.translation = translation));
                Ok(())
            })?;
        }
        Ok(copies)
    })?;
    let selection = cx.selection().clone();
    select_made(cx, selection.ids().map(|id| copies[&id]));
    Ok(())
}

/// A pose cannot hold a reflection, so one of the entity's own axes is flipped back and its shape with it.
fn reflect(edit: &mut Transaction, id: EntityId, pose: Pose, point: DVec3, normal: DVec3) -> Outcome {
    let nearest = (pose.rotation.conjugate() * normal).abs().max_position();
    let flipped = match edit.require(id)? {
        entity if entity.solid.is_some() => edit.edit_solid(id, |solid| solid.flip(nearest))?,
        // Flipping X leaves the way that a marker faces mirrored too, and a picture is its own mirror image from behind.
        entity if entity.components.is_some() || entity.model.is_some() => 0,
        entity if entity.reference.is_some() => 1,
        _ => nearest,
    };
    edit.edit(id, |entity| {
        entity.model.iter_mut().for_each(|model| model.scale[flipped] *= -1.0);
        entity.edit_components(|components| components.flip(flipped));
        flip_direction(entity, flipped);
        Ok(())
    })?;
    let [x, y, z] = [0, 1, 2].map(|axis| pose.axis(axis).reflect(normal) * if axis == flipped { -1.0 } else { 1.0 });
    let translation = point + (pose.translation - point).reflect(normal);
    edit.set_world_pose(id, Pose { translation, rotation: DQuat::from_mat3(&DMat3::from_cols(x, y, z)) })
}
