//! Choosing, adding and removing the points of a plan or a sweep.

use blockyard_level::{EntityId, Outcome, Shape, refuse};
use glam::DVec3;

use crate::Context;
use crate::commands::admission::single_solid;
use crate::commands::shape::shift_alone;
use crate::document::points::Points;
use crate::interaction::action::{Action, action};
use crate::viewport::picking::surface;

pub(crate) const ADD_CORNER: Action = action("model.add_corner", "Add Corner", add_corner)
    .about("Put one in the middle of the side that was clicked. A block or a room becomes a plan.")
    .requires(|cx| outlined_solid(cx).map(drop))
    .in_context_menu();

/// They last while nothing else is chosen, and their solid has as many.
struct Chosen {
    when: (u64, usize),
    corners: Vec<usize>,
}

pub(crate) fn selected_points(cx: &Context) -> Option<(EntityId, Points)> {
    let id = cx.selection().only()?;
    Some((id, Points::of(cx.level().get(id)?.solid.as_ref()?)?))
}

pub(crate) fn chosen_corners(cx: &Context) -> Vec<usize> {
    let Some((chosen, (_, points))) = cx.note::<Chosen>().and_then(|it| Some((it, selected_points(cx)?))) else {
        return Vec::new();
    };
    if chosen.when == (cx.times_chosen(), points.all.len()) { chosen.corners.clone() } else { Vec::new() }
}

pub(crate) fn choose_corner(cx: &mut Context, corner: usize, toggles: bool) {
    let mut corners = if toggles { chosen_corners(cx) } else { Vec::new() };
    if corners.extract_if(.., |it| *it == corner).count() == 0 {
        corners.push(corner);
    }
    corners.sort_unstable();
    let count = selected_points(cx).map_or(0, |(_, points)| points.all.len());
    cx.set_note(Chosen { when: (cx.times_chosen(), count), corners });
}

fn edit_points(cx: &mut Context, label: &str, change: impl FnOnce(&mut Points)) -> Outcome {
    let Some((id, mut points)) = selected_points(cx) else { refuse!("Select one plan or sweep first.") };
    cx.require_editable([id])?;
    change(&mut points);
    cx.perform(label, |edit| edit.edit_solid(id, |solid| points.put_in(solid)))
}

pub(crate) fn split_side(cx: &mut Context, side: usize) -> Outcome {
    edit_points(cx, "Add Point", |points| points.split(side))?;
    choose_corner(cx, side + 1, false);
    Ok(())
}

pub(crate) fn remove_chosen_corners(cx: &mut Context) -> Outcome {
    let corners = chosen_corners(cx);
    edit_points(cx, "Delete Points", |points| corners.into_iter().rev().for_each(|corner| points.remove(corner)))?;
    cx.set_note(Chosen { when: (0, 0), corners: Vec::new() });
    Ok(())
}

fn outlined_solid(cx: &Context) -> Outcome<EntityId> {
    let entity = cx.level().require(single_solid(cx)?)?;
    match entity.solid.as_ref().is_some_and(|it| it.is_plain() || matches!(it.shape, Shape::Room(_) | Shape::Plan(_))) {
        true => Ok(entity.id),
        false => refuse!("Only a plain block, a room or a plan takes another corner."),
    }
}

fn add_corner(cx: &mut Context) -> Outcome {
    let id = outlined_solid(cx)?;
    cx.require_editable([id])?;
    let Some((body, mut solid)) = cx.scene().body(id).zip(cx.level().require(id)?.solid.clone()) else { return Ok(()) };
    let Some((plan, foot)) = solid.as_plan() else { return Ok(()) };
    let pointed =
        cx.pointer.at.or(cx.pointer.menu_at).and_then(|at| surface(cx, cx.view.ray(at))).filter(|hit| hit.id == id);
    let near = pointed
        .map(|hit| hit.point)
        .or(cx.selection().side().map(|side| body.side_centre(side)))
        .unwrap_or(body.pose.translation);
    let near = cx.level().world_pose(id).inverse().point(near).with_y(0.0);
    solid.reshape(Shape::Plan(plan));
    let Some(mut points) = Points::of(&solid) else { return Ok(()) };
    let distance = |side: &usize| crate::document::followers::distance_from_line(&points.ends(*side), near);
    let side = (0..points.side_count()).min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(0);
    points.split(side);
    points.put_in(&mut solid);
    cx.perform("Add Corner", |edit| {
        edit.edit_solid(id, |own| *own = solid)?;
        shift_alone(edit, id, DVec3::Y * foot)
    })?;
    choose_corner(cx, side + 1, false);
    Ok(())
}
