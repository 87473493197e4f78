//! What a box takes in, and how it is fitted when that cannot be stretched alone.

use blockyard_geometry::{Bounds, FLUSH, Role};
use blockyard_level::{EntityId, IdSet, Side};
use glam::{DQuat, DVec3};

use crate::Context;
use crate::stretch::plan::Plan;
use crate::stretch::reach::is_slab;

/// Metres that a side of the box may move out by.
const MARGINS: [f64; 6] = [0.0, 1.0, -1.0, 2.5, -2.0, 5.0];
/// Over all the boxes that are tried, so that a drag does not stall.
const MOST_ITEMS_TRIED: usize = 40_000;

/// Whether a stretch may take an entity. What is hidden or cut away is taken too, or it would be torn from the rest.
pub(crate) fn is_in_scope(cx: &Context, id: EntityId) -> bool {
    match cx.selection().is_empty() {
        true => cx.open_group().is_none_or(|group| id != group && cx.level().is_within(id, group)),
        false => cx.selection().covers(cx.level(), id),
    }
}

/// Where an edge of the box runs inside a wall, it takes the whole thickness of that. That moves the cut for all, so a crate must not count.
fn around_walls(cx: &Context, drawn: Bounds) -> Bounds {
    let mut region = drawn;
    cx.scene().search(
        |bounds| bounds.overlaps(drawn.grown(-2.0 * FLUSH)),
        |id, body| {
            for axis in (0..3).filter(|axis| is_slab(body, *axis, 4.0) && is_in_scope(cx, id)) {
                region.min[axis] = region.min[axis].min(body.bounds().min[axis]);
                region.max[axis] = region.max[axis].max(body.bounds().max[axis]);
            }
        },
    );
    region
}

pub(crate) fn plan_for(cx: &Context, drawn: Bounds) -> Plan {
    /// Metres that a mesh, or the nearest part of an instance, may be from its origin.
    const OFF_ORIGIN: f64 = 16.0;
    let (region, mut ids) = (around_walls(cx, drawn), Vec::new());
    cx.scene().search(
        |bounds| bounds.overlaps(region.grown(OFF_ORIGIN)),
        |id, body| {
            let counts = match body.role {
                Role::Ground(_) | Role::Picture(_) if !cx.selection().contains(id) => false,
                Role::Prop(_) => true,
                _ => {
                    body.bounds().overlaps(region.grown(FLUSH))
                        || cx.level().get(id).is_some_and(|it| it.part.is_some())
                }
            };
            ids.extend((counts && is_in_scope(cx, id)).then_some(id));
        },
    );
    Plan::new(cx, &region, DQuat::IDENTITY, &ids)
}

pub(crate) fn is_cut_away(cx: &Context, id: EntityId) -> bool {
    cx.scene().body(id).zip(cx.slice()).is_some_and(|(body, slice)| !slice.keeps_some_of(body.bounds()))
}

/// The box nearest to `drawn` that can go by `offset`, which is then previewed. One that is drawn in a plan cannot allow for
/// what overhangs. The side where the user has cut stays, and so does all that is seen in the box.
pub(crate) fn fitted(cx: &mut Context, drawn: Bounds, depth: usize, offset: DVec3) -> Option<(Bounds, Plan)> {
    cx.document.discard_preview();
    let (axis, first) = (offset.abs().max_position(), plan_for(cx, drawn));
    let seen = Vec::from_iter(first.members(axis).map(|(id, _)| id).filter(|id| !is_cut_away(cx, *id)));
    let outward = first.outward()[axis];
    let cut = Side::on_axis(axis, if outward == 0.0 { offset[axis] } else { outward } < 0.0);
    let sides = Side::ALL.into_iter().filter(|side| side.axis() != depth && *side != cut);
    let mut tries = sides.fold(vec![(0.0, drawn)], |tries, side| {
        let moved = |(sum, mut region): (f64, Bounds), margin: f64| {
            *(if side.sign() > 0.0 { &mut region.max } else { &mut region.min }) += side.normal() * margin;
            (sum + margin.abs(), region)
        };
        tries.into_iter().flat_map(|it| MARGINS.map(|margin| moved(it, margin))).collect()
    });
    tries.retain(|(sum, region)| *sum > 0.0 && region.min.cmplt(region.max).all());
    tries.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut spent = 0;
    for (_, region) in tries {
        let mut plan = plan_for(cx, region);
        spent += plan.items.len();
        if spent > MOST_ITEMS_TRIED {
            break;
        }
        let members = IdSet::from_iter(plan.members(axis).map(|(id, _)| id));
        if seen.iter().all(|id| members.contains(id)) && plan.limited(offset, None).1.is_none() {
            plan.find_contacts(cx, |id| is_in_scope(cx, id));
            if plan.preview(cx, offset, None).is_ok() {
                return Some((region, plan));
            }
        }
    }
    None
}
