//! The clicks and drags that Select, Move, Rotate and Scale share.

use blockyard_geometry::Hit;
use blockyard_level::{EntityId, Side};
use glam::DVec2;

use crate::commands::admission::single_solid;
use crate::commands::select::{click_on, click_on_icon, select_none};
use crate::gestures::modeling::drag_grip;
use crate::gestures::resize::Resizing;
use crate::gestures::transform::{start_gizmo_drag, start_slide};
use crate::interaction::intent::{Act, Intent};
use crate::selection::set::Combine;
use crate::tools::elements::element_intent;
use crate::viewport::handles::{Handles, grips};
use crate::viewport::placing::selected_openings;
use crate::viewport::target::Target;
use crate::{Context, Cursor, Figure, Handle, Modifiers};

/// CSS pixels between an opening and its grips.
const GRIP_CLEARANCE: f64 = 24.0;

/// Selects what is under the pointer.
fn pick_act(cx: &Context, modifiers: Modifiers, target: Target) -> Option<Act> {
    let (hit, combine, is_icon) = (target.hit?, Combine::from(modifiers), target.icon.is_some());
    let selected = cx.selectable_for(hit.id);
    let hint = match combine {
        Combine::Replace if !is_icon && selected != hit.id => "select the group (twice: open it)",
        Combine::Replace => "select",
        Combine::Add => "add",
        Combine::Toggle => "toggle",
    };
    let act = Act::command(
        hint,
        move |cx| if is_icon { click_on_icon(cx, hit.id, combine) } else { click_on(cx, hit, combine) },
    );
    Some(Act {
        outlines: (!is_icon).then_some(selected),
        repeats_on: (combine == Combine::Replace).then_some(hit),
        ..act
    })
}

/// Selects what is under the pointer, or else nothing.
pub(crate) fn selecting_click(cx: &Context, modifiers: Modifiers, target: Target) -> Option<Act> {
    let deselect = || Act::command((!cx.selection().is_empty()).then_some("deselect"), select_none);
    pick_act(cx, modifiers, target).or_else(|| (Combine::from(modifiers) == Combine::Replace).then(deselect))
}

/// A handle is dragged, and elsewhere `drag_on` says what a drag on something does.
pub(crate) fn direct_intent(
    cx: &Context,
    modifiers: Modifiers,
    target: Target,
    drag_on: impl FnOnce(Hit) -> Option<Act>,
) -> Intent {
    let (pick, at) = (|| pick_act(cx, modifiers, target), target.at);
    if let Some(intent) = element_intent(cx, modifiers, target, pick()) {
        return intent;
    }
    match (target.handle, target.opening.or(target.hit)) {
        (Some(_), _) if modifiers.shift => Intent::default(),
        // A grip sits in the middle of its face, so a click on it goes through.
        (Some(Handle::Grip(id, side)), _) => Intent::either(pick(), Some(resizing(cx, id, side, modifiers, at))),
        (Some(Handle::Bound(side)), _) => {
            let drag = Act::begin("resize all", move |cx| Resizing::of_selection(cx, side, at));
            Intent::either(pick(), Some(drag.with_cursor(Cursor::Grab)))
        }
        // The rings around one joint lie over the next, so a click on a pivot goes through.
        (Some(handle), _) => {
            let hint = match handle {
                _ if modifiers.alt => "drag a copy",
                Handle::Ring(_) => "turn",
                _ => "move",
            };
            let drag = Act::begin(hint, move |cx| start_gizmo_drag(cx, handle, modifiers.alt, at));
            Intent::either(target.icon.and_then(|_| pick()), Some(drag.with_cursor(Cursor::Grab)))
        }
        (None, hit) => {
            Intent::either(selecting_click(cx, modifiers, target), hit.filter(|_| !modifiers.shift).and_then(drag_on))
        }
    }
}

pub(crate) fn resizing(cx: &Context, id: EntityId, side: Side, modifiers: Modifiers, press: DVec2) -> Act {
    let act = match modifiers.alt && !cx.scene().body(id).is_some_and(|body| body.is_cutter()) {
        true => Act::begin("resize with its neighbours", move |cx| Resizing::with_neighbours(cx, id, side, press)),
        false => Act::begin("resize", move |cx| drag_grip(cx, id, side, press)),
    };
    act.with_cursor(Cursor::Grab)
}

/// A drag on what is selected moves it.
pub(crate) fn sliding(cx: &Context, hit: Hit, press: DVec2) -> Option<Act> {
    let act = Act::begin("move", move |cx| start_slide(cx, hit, press)).with_cursor(Cursor::Move);
    cx.selection().covers(cx.level(), hit.id).then_some(act)
}

/// The single selected solid, if it can be resized by its grips.
pub(crate) fn gripped_solid(cx: &Context) -> Option<EntityId> {
    let id = single_solid(cx).ok().filter(|_| cx.selection().elements().is_none())?;
    let body = cx.scene().body(id)?;
    (!body.locked && cx.is_shown(id, body) && cx.document.require_no_closed_parts([id]).is_ok()).then_some(id)
}

pub(crate) fn grips_of(cx: &Context, id: EntityId) -> Handles {
    let Some(body) = cx.scene().body(id) else { return Handles::new() };
    // The middle of a door is for sliding it, and its depth follows its wall.
    let through = selected_openings(cx).map(|(wall, openings)| wall.axis(openings[0].side.axis()));
    let is_depth = |side| through.is_some_and(|through| body.side_normal(side).dot(through).abs() > 0.9);
    let mut all = grips(&cx.view, body.pose, body.size, |side| Handle::Grip(id, side));
    all.retain(|(handle, _)| !matches!(handle, Handle::Grip(_, side) if is_depth(*side)));
    // Its edges are for sliding it too, so the grips stand off from them.
    let middle = through.and(cx.view.project(body.pose.translation));
    for ((_, figure), middle) in all.iter_mut().filter_map(|handle| Some((handle, middle?))) {
        if let Figure::Knob { at, .. } = figure {
            *at += (*at - middle).normalize_or_zero() * GRIP_CLEARANCE;
        }
    }
    all
}
