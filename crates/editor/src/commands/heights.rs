//! The heights of the bottom and the top of upright solids.

use blockyard_geometry::{Body, Bounds};
use blockyard_level::{EntityId, Outcome, Pose, Side, refuse, round_length};
use glam::DVec3;

use crate::Context;
use crate::commands::admission::editable_roots;
use crate::commands::shape::extrude;
use crate::document::openings::top_side;

/// A larger selection would be slow to ask on every frame.
const MOST_SOLIDS: usize = 1000;

fn upright_solids(cx: &Context) -> Option<Vec<(EntityId, &Body)>> {
    let upright = |id| {
        let body = cx.scene().body(id).filter(|_| cx.level().get(id).is_some_and(|it| it.solid.is_some()))?;
        (body.side_normal(top_side(body.pose.rotation)).y > 1.0 - 1e-9).then_some((id, body))
    };
    (1..=MOST_SOLIDS).contains(&cx.selection().len()).then(|| cx.selection().ids().map(upright).collect())?
}

fn ends(bounds: Bounds) -> [f64; 2] {
    [bounds.min.y, bounds.max.y].map(round_length)
}

/// In the world: the bottom and the top, each if the whole selection shares it. `None` unless it is all upright solids.
pub fn bottom_and_top(cx: &Context) -> Option<[Option<f64>; 2]> {
    let all = Vec::from_iter(upright_solids(cx)?.into_iter().map(|(_, body)| ends(body.bounds())));
    Some([0, 1].map(|end| Some(all[0][end]).filter(|own| all.iter().all(|other| other[end] == *own))))
}

/// The other end stays. A solid that it would pass is moved whole instead.
pub fn set_bottom_or_top(cx: &mut Context, is_top: bool, height: f64) -> Outcome {
    editable_roots(cx)?;
    let Some(solids) = upright_solids(cx) else { refuse!("Select upright solids first.") };
    let mut solids =
        Vec::from_iter(solids.into_iter().map(|(id, body)| (id, cx.level().world_pose(id), body.bounds())));
    solids.sort_by_key(|(id, ..)| cx.level().lineage(*id).count());
    cx.perform(if is_top { "Set Top" } else { "Set Bottom" }, |edit| {
        solids.into_iter().try_for_each(|(id, pose, bounds)| {
            let (rise, up) = (height - ends(bounds)[usize::from(is_top)], top_side(pose.rotation));
            let (side, growth) = if is_top { (up, rise) } else { (Side::toward(-up.normal()), -rise) };
            match bounds.size().y + growth > 0.0 {
                // Its parent may have carried it off.
                true => edit.set_world_pose(id, pose).and_then(|()| extrude(edit, id, side, growth)),
                false => edit.set_world_pose(id, Pose::at(DVec3::Y * rise) * pose),
            }
        })
    })
}
