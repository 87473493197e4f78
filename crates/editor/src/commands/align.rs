//! Dropping onto a surface, lining up, spacing evenly and snapping to the grid.

use crate::commands::states::{has_states, line_up_states, space_states};
use std::sync::Arc;

use blockyard_geometry::{Body, Bounds, Ray, Role};
use blockyard_level::{Entity, EntityId, Outcome, Pose, Shape, refuse, round_lengths};
use glam::DVec3;
use rustc_hash::FxHashMap;

use crate::Context;
use crate::commands::admission::{on_selection, placed_roots};
use crate::interaction::action::Action;
use crate::viewport::snapping::snapped;

pub(crate) const ALIGN: Action = on_selection("edit.align", "Align", drop_selection)
    .keys(&["End"])
    .about("Drop onto the surface below, or the ground.")
    .in_context_menu();
pub(crate) const SNAP_TO_GRID: Action =
    on_selection("edit.snap", "Snap to Grid", snap_selection).about("Put the lowest corner on the grid.");
pub(crate) const MIN_X: Action = on_selection("align.min_x", "Line Up −X Sides", |cx| line_up(cx, 0, Edge::Low));
pub(crate) const CENTRE_X: Action =
    on_selection("align.centre_x", "Line Up X Centres", |cx| line_up(cx, 0, Edge::Centre));
pub(crate) const MAX_X: Action = on_selection("align.max_x", "Line Up +X Sides", |cx| line_up(cx, 0, Edge::High));
pub(crate) const MIN_Y: Action = on_selection("align.min_y", "Line Up Bottoms", |cx| line_up(cx, 1, Edge::Low));
pub(crate) const CENTRE_Y: Action =
    on_selection("align.centre_y", "Line Up Y Centres", |cx| line_up(cx, 1, Edge::Centre));
pub(crate) const MAX_Y: Action = on_selection("align.max_y", "Line Up Tops", |cx| line_up(cx, 1, Edge::High));
pub(crate) const MIN_Z: Action = on_selection("align.min_z", "Line Up −Z Sides", |cx| line_up(cx, 2, Edge::Low));
pub(crate) const CENTRE_Z: Action =
    on_selection("align.centre_z", "Line Up Z Centres", |cx| line_up(cx, 2, Edge::Centre));
pub(crate) const MAX_Z: Action = on_selection("align.max_z", "Line Up +Z Sides", |cx| line_up(cx, 2, Edge::High));
pub(crate) const SPACE_X: Action = on_selection("align.space_x", "Space Along X", |cx| space_evenly(cx, 0));
pub(crate) const SPACE_Y: Action = on_selection("align.space_y", "Space Along Y", |cx| space_evenly(cx, 1));
pub(crate) const SPACE_Z: Action = on_selection("align.space_z", "Space Along Z", |cx| space_evenly(cx, 2));

/// Things that overlap by less than this only touch.
const TOUCHING: f64 = 1e-5;

/// Which part of each object lines up.
#[derive(Clone, Copy)]
pub(crate) enum Edge {
    Low,
    Centre,
    High,
}

fn roots_with_bounds(cx: &Context, least: usize) -> Outcome<Vec<(EntityId, Bounds)>> {
    let roots = placed_roots(cx)?;
    if roots.len() < least {
        refuse!("Select at least {least} separate objects.");
    }
    Ok(roots.into_iter().map(|id| (id, cx.scene().subtree_bounds(cx.level(), id))).collect())
}

pub(crate) fn shift_each(cx: &mut Context, label: &str, offsets: Vec<(EntityId, DVec3)>) -> Outcome {
    cx.perform(label, |edit| offsets.into_iter().try_for_each(|(id, offset)| edit.shift(id, Pose::at(offset))))
}

/// Drops each object onto the surface below it, or to the ground. A stack stays a stack.
pub(crate) fn drop_selection(cx: &mut Context) -> Outcome {
    let mut roots = roots_with_bounds(cx, 1)?;
    roots.sort_by(|(_, a), (_, b)| a.min.y.total_cmp(&b.min.y));
    let mut rises = FxHashMap::default();
    let mut offsets = Vec::new();
    for (root, bounds) in roots {
        let mut supports = Vec::new();
        let mut column = bounds.grown(-TOUCHING.min(bounds.size().min_element() / 2.0));
        (column.min.y, column.max.y) = (f64::NEG_INFINITY, bounds.centre().y);
        cx.scene().search(
            |other| other.overlaps(column),
            |id, body| {
                let rise = match cx.selection().covers(cx.level(), id) {
                    true => cx.level().lineage(id).find_map(|entity| rises.get(&entity.id).copied()),
                    false => Some(0.0),
                };
                let top = (body.is_surface() && cx.is_shown(id, body)).then(|| top_within(id, body, column)).flatten();
                let starts_below = |rise| body.bounds().min.y + rise < bounds.min.y + TOUCHING;
                let footprint = |bounds: Bounds| bounds.size().x * bounds.size().z;
                let is_wide = 2.0 * footprint(body.bounds().intersection(bounds)) >= footprint(bounds);
                supports
                    .extend(top.zip(rise.filter(|rise| starts_below(*rise))).map(|(top, rise)| (top + rise, is_wide)));
            },
        );
        let is_room = |it: &Arc<Entity>| it.solid.as_ref().is_some_and(|solid| matches!(solid.shape, Shape::Room(_)));
        let support = height_to_rest_at(&supports, bounds.min.y, cx.level().subtrees([root]).any(is_room));
        let rise = support.or_else(|| ground_over(cx, bounds.centre())).unwrap_or(0.0) - bounds.min.y;
        rises.insert(root, rise);
        offsets.push((root, DVec3::Y * rise));
    }
    shift_each(cx, "Align", offsets)
}

/// `supports` are the tops of what is under a thing, each with whether it is under at least half of it.
/// A narrow one may be the thing's own stairs or furniture, which it must not be lifted onto.
fn height_to_rest_at(supports: &[(f64, bool)], bottom: f64, is_hollow: bool) -> Option<f64> {
    /// Metres that stairs reach above the storey that they stand in.
    const FLOOR: f64 = 0.5;
    let highest = |counts: &dyn Fn(f64, bool) -> bool| {
        supports.iter().filter(|it| counts(it.0, it.1)).map(|it| it.0).reduce(f64::max)
    };
    let (wide, below) = (highest(&|_, is_wide| is_wide), highest(&|top, _| top < bottom + TOUCHING));
    let is_resting = (below.unwrap_or(0.0) - bottom).abs() < TOUCHING;
    highest(&|top, is_wide| match top < bottom + TOUCHING {
        _ if is_wide => true,
        true => !is_hollow || wide.is_none_or(|wide| top > wide + FLOOR),
        false => !is_hollow && !is_resting,
    })
}

/// The height of the terrain that a point is buried in.
fn ground_over(cx: &Context, point: DVec3) -> Option<f64> {
    let from_above = Ray { origin: point + DVec3::Y * blockyard_level::limits::MAX_SIDE, direction: DVec3::NEG_Y };
    let is_ground =
        |id, body: &Body| body.is_ground() && cx.is_shown(id, body) && !cx.selection().covers(cx.level(), id);
    Some(cx.scene().cast(from_above, is_ground)?.point.y)
}

pub(crate) fn line_up(cx: &mut Context, axis: usize, edge: Edge) -> Outcome {
    // A diagram's Y points down.
    if has_states(cx) {
        let share = f64::from(edge as u8) / 2.0;
        return line_up_states(cx, axis.min(1), if axis == 1 { 1.0 - share } else { share });
    }
    let roots = roots_with_bounds(cx, 2)?;
    let place = |bounds: Bounds| [bounds.min, bounds.centre(), bounds.max][edge as usize][axis];
    let line = roots.iter().map(|(_, bounds)| *bounds).reduce(Bounds::union).map_or(0.0, place);
    let offsets = roots.into_iter().map(|(id, bounds)| (id, DVec3::AXES[axis] * (line - place(bounds))));
    shift_each(cx, "Line Up", offsets.collect())
}

/// Makes the gaps between objects equal. The two at the ends stay.
pub(crate) fn space_evenly(cx: &mut Context, axis: usize) -> Outcome {
    if has_states(cx) {
        return space_states(cx, axis.min(1));
    }
    let mut roots = roots_with_bounds(cx, 3)?;
    roots.sort_by(|(_, a), (_, b)| a.centre()[axis].total_cmp(&b.centre()[axis]));
    let (mut next, end) = (roots[0].1.min[axis], roots[roots.len() - 1].1.max[axis]);
    let gap =
        (end - next - roots.iter().map(|(_, bounds)| bounds.size()[axis]).sum::<f64>()) / (roots.len() - 1) as f64;
    let offsets = roots.into_iter().map(|(id, bounds)| {
        let offset = DVec3::AXES[axis] * (next - bounds.min[axis]);
        next += bounds.size()[axis] + gap;
        (id, offset)
    });
    shift_each(cx, "Space Evenly", offsets.collect())
}

/// Puts each object's lowest corner on the grid.
pub(crate) fn snap_selection(cx: &mut Context) -> Outcome {
    let height_first = |corner: &DVec3| round_lengths(DVec3::new(corner.y, corner.x, corner.z)).to_array();
    let offsets = placed_roots(cx)?.into_iter().map(|root| {
        let lowest =
            cx.document.corners_under(root).reduce(|a, b| if height_first(&b) < height_first(&a) { b } else { a });
        let lowest = lowest.unwrap_or_else(|| cx.level().world_pose(root).translation);
        (root, lowest.map(|part| snapped(part, Some(cx.grid()))) - lowest)
    });
    shift_each(cx, "Snap to Grid", offsets.collect())
}

/// The highest point of a body that is inside `column` and faces up into it.
fn top_within(id: EntityId, body: &Body, column: Bounds) -> Option<f64> {
    let own = body.bounds();
    let shared = Bounds { min: own.min.max(column.min), max: own.max.min(column.max) };
    let spots = shared.corners().into_iter().chain([shared.centre()]);
    let from_above = spots.filter_map(|spot| {
        let ray = Ray { origin: spot.with_y(column.max.y), direction: DVec3::NEG_Y };
        Some(body.cast_closed(id, ray)?.point.y)
    });
    let peaks = match body.role {
        Role::Solid { .. } => body
            .vertices()
            .into_iter()
            .filter(|corner| column.overlaps(Bounds::point(*corner)))
            .map(|corner| corner.y)
            .collect(),
        _ => Vec::from_iter(body.highest_corner_within(column)),
    };
    from_above.chain(peaks.into_iter().filter(|peak| *peak > own.min.y + TOUCHING)).reduce(f64::max)
}
