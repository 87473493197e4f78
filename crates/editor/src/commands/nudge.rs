use crate::commands::states::{has_states, nudge_states};
use blockyard_level::{Outcome, Pose, refuse};
use glam::{DVec2, DVec3};

use crate::Context;
use crate::commands::admission::{keyed_roots, on_selection, placed_roots};
use crate::commands::align::shift_each;
use crate::commands::clips::{Clips, has_timed_things};
use crate::commands::grab::shift_elements;
use crate::commands::keying::key_motion;
use crate::document::openings::Opening;
use crate::interaction::action::Action;
use crate::timeline::TICK;
use crate::viewport::placing::selected_openings;

macro_rules! nudge {
    ($id:literal, $label:literal, $key:literal, $direction:ident, $sign:literal) => {
        on_selection($id, $label, |cx| nudge(cx, Nudge::$direction, $sign)).keys(&[$key]).repeats()
    };
}

pub(crate) const LEFT: Action = nudge!("nudge.left", "Nudge Left", "Left", Right, -1.0);
pub(crate) const RIGHT: Action = nudge!("nudge.right", "Nudge Right", "Right", Right, 1.0);
pub(crate) const FORWARD: Action = nudge!("nudge.forward", "Nudge Forward", "Up", Ahead, 1.0);
pub(crate) const BACK: Action = nudge!("nudge.back", "Nudge Back", "Down", Ahead, -1.0);
pub(crate) const UP: Action = nudge!("nudge.up", "Nudge Up", "PageUp", Above, 1.0).keys(&["PageUp", "Shift+PageUp"]);
pub(crate) const DOWN: Action =
    nudge!("nudge.down", "Nudge Down", "PageDown", Above, -1.0).keys(&["PageDown", "Shift+PageDown"]);

/// The directions of the arrow keys, and of Page Up and Page Down.
#[derive(Clone, Copy)]
pub(crate) enum Nudge {
    Right,
    Ahead,
    Above,
}

/// Moves the selection one grid step along the world axis nearest to a direction of the view.
pub(crate) fn nudge(cx: &mut Context, direction: Nudge, sign: f64) -> Outcome {
    if has_timed_things(cx) {
        return if matches!(direction, Nudge::Right) {
            Clips::selected(cx, None)?.shift(cx, sign * TICK)
        } else {
            refuse!("Clips move only to the left and the right.")
        };
    }
    if has_states(cx) {
        return nudge_states(cx, sign * if matches!(direction, Nudge::Right) { DVec2::X } else { DVec2::NEG_Y });
    }
    let viewpoint = cx.view.viewpoint();
    let level_right = DVec3::new(viewpoint.yaw.cos(), 0.0, -viewpoint.yaw.sin());
    let axis = level_right.abs().max_position();
    let right = DVec3::AXES[axis] * level_right[axis].signum();
    let away = DVec3::Y.cross(right);
    // In a front or side view, moving away could not be seen, so the arrows keep to the screen.
    let is_elevation = viewpoint.orthographic && viewpoint.pitch.abs() < 0.1;
    let step = match (direction, is_elevation) {
        (Nudge::Right, _) => right,
        (Nudge::Ahead, false) | (Nudge::Above, true) => away,
        (Nudge::Ahead, true) | (Nudge::Above, false) => DVec3::Y,
    };
    let mut offset = step * sign * cx.grid();
    if cx.selection().has_elements() {
        return shift_elements(cx, "Nudge", offset);
    }
    if let Some(key) = cx.timeline.key(cx.level()) {
        let roots = keyed_roots(cx)?;
        return cx.perform("Key", |edit| {
            roots.into_iter().try_for_each(|id| key_motion(edit, key, id, (Pose::at(offset), DVec3::ZERO)))
        });
    }
    if let Some((wall, leeway)) =
        selected_openings(cx).and_then(|(wall, all)| Some((wall, Opening::shared_leeway(&all)?)))
    {
        offset = wall.rotation * (wall.rotation.conjugate() * offset).max(leeway.min).min(leeway.max);
        if offset.length() < 1e-6 {
            refuse!("That would take it out of its wall. The Move gizmo can do that.");
        }
    }
    shift_each(cx, "Nudge", placed_roots(cx)?.into_iter().map(|root| (root, offset)).collect())
}
