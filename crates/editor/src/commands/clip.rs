//! Cutting solids with a plane.

use blockyard_geometry::modeling::{self, Plane};
use blockyard_geometry::{Bounds, solid_mesh};
use blockyard_level::{
    Component, Entity, EntityId, Outcome, Pose, Side, Transaction, Wire, WireAction, WireEvent, refuse,
};

use crate::document::textures::hold_textures;
use glam::DVec3;

use crate::Context;
use crate::commands::admission::require_selection;
use crate::commands::edit_mesh::{naming, painted, put_poly, require_few_enough, require_unjoined, solid_of, use_up};
use crate::commands::shape::extrude;
use crate::document::openings::wall_holding;

/// Each member that is a solid, and the solids in each other one.
pub(crate) fn solids_to_clip(cx: &Context) -> Outcome<Vec<EntityId>> {
    require_selection(cx).or_else(|_| refuse!("Select the solids to clip first."))?;
    let (level, mut ids) = (cx.level(), Vec::new());
    for member in cx.selection().ids() {
        let inside = level.subtrees([member]).filter(|it| it.solid.as_ref().is_some_and(|solid| !solid.cutter));
        let own = if solid_of(level, member).is_ok() { vec![member] } else { inside.map(|it| it.id).collect() };
        if own.is_empty() {
            refuse!("{} is not a solid, so it cannot be clipped.", level.require(member)?.label());
        }
        ids.extend(own);
    }
    ids.sort_unstable();
    ids.dedup();
    require_unjoined(cx, &ids).and(require_few_enough(cx, &ids)).map(|()| ids)
}

/// Takes away what is above a plane, or with `keeps_both` makes new solids of that, which it gives.
pub(crate) fn clip(edit: &mut Transaction, ids: &[EntityId], plane: Plane, keeps_both: bool) -> Outcome<Vec<EntityId>> {
    let (mut made, mut is_hit) = (Vec::new(), false);
    edit.walls_stay = true;
    for &id in ids {
        let Some(entity) = edit.get(id).cloned() else { continue };
        let (solid, local) = (solid_of(edit, id)?, plane.within(edit.world_pose(id)));
        let heights =
            Vec::from_iter(solid_mesh(solid).positions.iter().map(|point| local.height(point + solid.centre())));
        let [has_below, has_above] = [-1.0, 1.0].map(|side| heights.iter().any(|height| height * side > 0.0));
        if !has_above || (!has_below && keeps_both) {
            continue;
        }
        is_hit = true;
        let children = edit.children(Some(id)).iter().filter_map(|child| edit.get(child));
        let openings = Vec::from_iter(children.filter(|child| wall_holding(edit, child).is_some()).map(|it| it.id));
        // One that the plane goes through still cuts what is left.
        let is_above = |id: &EntityId| {
            let boxes = edit.subtrees([*id]).filter_map(|it| Some((edit.world_pose(it.id), it.solid.as_ref()?.size)));
            let mut corners =
                boxes.flat_map(|(pose, size)| Bounds::centred(DVec3::ZERO, size).corners().map(|it| pose.point(it)));
            !has_below || corners.all(|corner| plane.height(corner) >= 0.0)
        };
        let above = Vec::from_iter(openings.into_iter().filter(is_above));
        if keeps_both {
            let piece = twin(edit, &entity)?;
            keep_below(edit, piece, local.flipped())?;
            hold_textures(edit, piece, &entity)?;
            edit.reparent(&above, Some(piece), None)?;
            made.push(piece);
        } else {
            above.into_iter().for_each(|opening| edit.delete(opening));
        }
        if !has_below {
            use_up(edit, id, entity.parent)?;
            continue;
        }
        keep_below(edit, id, local)?;
    }
    if is_hit { Ok(made) } else { refuse!("That cut misses the selection. Place it again, or press Escape.") }
}

/// A copy of a solid that acts as it does. A light or a start that the solid also is stays one.
fn twin(edit: &mut Transaction, entity: &Entity) -> Outcome<EntityId> {
    use WireAction::{Disable, Enable, Hide, Show};
    let (id, mut own) = (entity.id, entity.components().clone());
    let is_keyed = edit.holders_of(id).any(|it| edit.get(it).is_some_and(|it| it.components().track.is_some()));
    // What is under a moving solid goes with it.
    let is_carried = own.mover.is_some() || is_keyed;
    let dropped = Component::all().filter(|it| match it {
        Component::Class | Component::Properties => is_carried,
        _ => !it.is_of_solid(),
    });
    dropped.for_each(|it| own.set(it, false));
    let out = Vec::from_iter(
        edit.wires_from(id).map(|(_, wire)| wire).filter(|it| it.on != WireEvent::Start && own.has_event(it.on)),
    );
    let (parent, pose) = if is_carried { (Some(id), Pose::IDENTITY) } else { (entity.parent, entity.pose) };
    let piece = edit.create(Entity { parent, pose, part: None, components: own.shared(), ..entity.clone() })?;
    let reaches_solid = |wire: &Wire| !is_carried && matches!(wire.action, Show | Hide | Enable | Disable);
    let into = edit.wires_to(id).filter(|(_, wire)| reaches_solid(wire));
    let into = Vec::from_iter(into.filter_map(|(own, wire)| {
        Some(Entity { parent: edit.get(own)?.parent, ..Entity::of_wire(id, Wire { target: Some(piece), ..wire }) })
    }));
    let out = out.into_iter().map(|wire| Entity::of_wire(piece, wire));
    into.into_iter().chain(out).try_for_each(|wire| edit.create(wire).map(drop))?;
    Ok(piece)
}

/// `plane` is in the solid's own frame.
fn keep_below(edit: &mut Transaction, id: EntityId, plane: Plane) -> Outcome {
    let (solid, side) = (solid_of(edit, id)?, Side::toward(plane.normal));
    if solid.is_plain() && plane.normal.distance(side.normal()) < 1e-6 {
        let log = solid.log.clone();
        extrude(edit, id, side, plane.point.dot(plane.normal) - solid.size[side.axis()] / 2.0)?;
        return edit.edit_solid(id, |solid| {
            solid.log = log;
            solid.note("Clip".into())
        });
    }
    let whole = painted(edit, id)?;
    let left = modeling::clip(&whole, plane, whole.plain_look()).map_err(naming(edit, id))?;
    put_poly(edit, id, left, "Clip")
}
