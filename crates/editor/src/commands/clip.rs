//! Cutting solids with a plane.

use blockyard_geometry::modeling::{self, Plane};
use blockyard_geometry::solid_mesh;
use blockyard_level::{Entity, EntityId, Outcome, Side, Transaction, refuse};

use crate::Context;
use crate::commands::admission::require_selection;
use crate::commands::edit_mesh::{naming, painted, put_poly, require_few_enough, solid_of};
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
    require_few_enough(cx, &ids).map(|()| ids)
}

/// Takes away what is above a plane, or with `keeps_both` makes new solids of that, which it gives.
pub(crate) fn clip(edit: &mut Transaction, ids: &[EntityId], plane: Plane, keeps_both: bool) -> Outcome<Vec<EntityId>> {
    let (mut made, mut is_hit) = (Vec::new(), false);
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
        let (openings, others): (Vec<_>, Vec<_>) = children.partition(|child| wall_holding(edit, child).is_some());
        let is_above = |id: &EntityId| plane.height(edit.world_pose(*id).translation) > 0.0;
        let (above, others) = (
            Vec::from_iter(openings.iter().map(|it| it.id).filter(is_above)),
            Vec::from_iter(others.iter().map(|it| it.id)),
        );
        if !has_below {
            edit.reparent(&others, entity.parent, None)?;
            edit.delete(id);
            continue;
        }
        if keeps_both {
            let piece = edit.create(Entity { part: None, ..Entity::clone(&entity) })?;
            keep_below(edit, piece, local.flipped())?;
            edit.reparent(&above, Some(piece), None)?;
            made.push(piece);
        } else {
            above.into_iter().for_each(|opening| edit.delete(opening));
        }
        keep_below(edit, id, local)?;
    }
    if is_hit { Ok(made) } else { refuse!("That line misses the selection. Drag its points, or press Escape.") }
}

/// `plane` is in the solid's own frame.
fn keep_below(edit: &mut Transaction, id: EntityId, plane: Plane) -> Outcome {
    let (solid, side) = (solid_of(edit, id)?, Side::toward(plane.normal));
    if solid.as_block().is_some() && plane.normal.distance(side.normal()) < 1e-6 {
        return extrude(edit, id, side, plane.point.dot(plane.normal) - solid.size[side.axis()] / 2.0);
    }
    let whole = painted(edit, id)?;
    let left = modeling::clip(&whole, plane, whole.plain_look()).map_err(naming(edit, id))?;
    put_poly(edit, id, left, "Clip")
}
