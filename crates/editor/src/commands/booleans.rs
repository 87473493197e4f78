//! Commands that make one poly of whole solids.

use std::collections::BTreeSet;

use blockyard_geometry::modeling::{self, Boolean, Painted};
use blockyard_level::{EntityId, Outcome, Pose, refuse};

use crate::Context;
use crate::commands::admission::require_solid_selected;
use crate::commands::edit_mesh::{
    absorb, naming, painted, put_poly, require_unjoined, selected_solids, solid_of, use_up,
};
use crate::interaction::action::{Action, action};

macro_rules! boolean {
    ($id:literal, $kind:ident, $about:literal) => {
        action($id, stringify!($kind), |cx| {
            combine(cx, stringify!($kind), |first, others| modeling::boolean(first, others, Boolean::$kind))
        })
        .requires(require_several)
        .about($about)
    };
}

pub(crate) const UNION: Action = boolean!("model.union", Union, "Make one poly of the selected solids.");
pub(crate) const SUBTRACT: Action =
    boolean!("model.subtract", Subtract, "Take the others away from the solid that was selected first.");
pub(crate) const INTERSECT: Action =
    boolean!("model.intersect", Intersect, "Keep only what all the selected solids share.");
pub(crate) const HULL: Action =
    action("model.convex_hull", "Convex Hull", |cx| combine(cx, "Convex Hull", modeling::convex_hull))
        .requires(require_solid_selected)
        .about("Replace the selected solids with the least convex one around them.");
pub(crate) const APPLY_CUTTERS: Action = action("model.apply_cutters", "Apply Cutters", apply_cutters)
    .requires(require_solid_selected)
    .about("Make doors and other cuts a part of the mesh. Cutters that cut nothing else go.");

/// The boolean library cannot be interrupted.
const MOST_COMBINED: usize = 500;

fn require_several(cx: &Context) -> Outcome {
    if cx.selection().len() < 2 {
        refuse!("Select two or more solids first.");
    }
    require_solid_selected(cx)
}

/// The first becomes the result. Cutters stay live on it.
fn combine(cx: &mut Context, label: &str, work: impl Fn(&Painted, &[(Painted, Pose)]) -> Outcome<Painted>) -> Outcome {
    let (ids, level) = (selected_solids(cx)?, cx.level());
    if ids.len() > MOST_COMBINED {
        refuse!("{label} takes at most {MOST_COMBINED} solids at once.");
    }
    require_unjoined(cx, &ids)?;
    let is_cutter = |id: &EntityId| solid_of(level, *id).is_ok_and(|solid| solid.cutter);
    if matches!(label, "Union" | "Convex Hull") && ids.iter().any(is_cutter) && !ids.iter().all(is_cutter) {
        refuse!("{label} cannot mix cutters with other solids. Leave the doors and windows out: they go on cutting.");
    }
    let (first, into_first) = (ids[0], level.world_pose(ids[0]).inverse());
    let others = ids[1..].iter().map(|id| Ok((painted(level, *id)?, into_first * level.world_pose(*id))));
    let result = work(&painted(level, first)?, &others.collect::<Outcome<Vec<_>>>()?).map_err(naming(level, first))?;
    if label == "Subtract" && (volume_of(&result) - volume_of(&painted(level, first)?)).abs() < 1e-9 {
        refuse!("The others take nothing from {}.", level.require(first)?.label());
    }
    cx.perform(label, |edit| {
        edit.walls_stay = true;
        put_poly(edit, first, result, label).and_then(|()| absorb(edit, first, &ids[1..]))
    })?;
    cx.select_result([first]);
    Ok(())
}

fn apply_cutters(cx: &mut Context) -> Outcome {
    cx.document.require_cutting_ended()?;
    let (ids, mut results, mut cutters) = (selected_solids(cx)?, Vec::new(), BTreeSet::new());
    for &id in &ids {
        let Some(body) = cx.scene().body(id).filter(|body| body.is_cut()) else {
            refuse!("Nothing cuts {}.", cx.level().require(id)?.label());
        };
        results.push(modeling::from_cut_body(solid_of(cx.level(), id)?, body).map_err(naming(cx.level(), id))?);
        cutters.extend(body.cut_by());
    }
    cutters.retain(|cutter| is_used_up(cx, *cutter));
    cx.perform("Apply Cutters", |edit| {
        ids.iter().zip(results).try_for_each(|(id, result)| put_poly(edit, *id, result, "Apply Cutters"))?;
        edit.walls_stay = true;
        cutters.iter().try_for_each(|id| use_up(edit, *id, edit.require(*id)?.parent))
    })?;
    cx.select_result(ids);
    Ok(())
}

fn is_used_up(cx: &Context, cutter: EntityId) -> bool {
    let Some(own) = cx.scene().body(cutter).filter(|body| body.is_cutter()) else { return false };
    let mut cuts_others = false;
    cx.scene().search(
        |bounds| bounds.overlaps(own.bounds()),
        |id, body| cuts_others |= !cx.selection().contains(id) && body.cut_by().contains(&cutter),
    );
    !cuts_others && cx.require_editable([cutter]).is_ok()
}

fn volume_of(Painted { poly, .. }: &Painted) -> f64 {
    poly.triangles()
        .iter()
        .map(|corners| corners.map(|it| poly.vertices()[it]))
        .map(|[a, b, c]| a.dot(b.cross(c)) / 6.0)
        .sum()
}
