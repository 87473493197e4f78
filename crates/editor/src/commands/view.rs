//! Placing the camera.

use blockyard_geometry::Bounds;
use blockyard_level::{Outcome, Viewpoint, refuse};
use glam::DVec3;

use crate::Context;
use crate::interaction::action::{Action, action};
use crate::viewport::camera::{frame, frame_all};

pub(crate) const FRAME: Action =
    action("view.frame", "Frame Selection", frame_selection).keys(&["F"]).any_time().in_context_menu().in_viewer();
pub(crate) const FRAME_ALL: Action = action("view.frame_all", "Frame All", |cx| {
    frame_all(cx);
    Ok(())
})
.keys(&["Home"])
.any_time()
.in_viewer();
pub(crate) const FLY: Action = action("view.fly", "Fly Mode", |cx| {
    cx.is_fly_mode ^= true;
    Ok(())
})
.keys(&["Shift+F"])
.on_when(|cx| cx.is_fly_mode)
.any_time()
.in_viewer();
pub(crate) const PERSPECTIVE: Action =
    action("view.perspective", "Perspective View", perspective).keys(&["5"]).any_time().in_viewer();
pub(crate) const TOP: Action =
    action("view.top", "Top View", |cx| view_from(cx, 0.0, -90.0, true)).keys(&["7"]).any_time().in_viewer();
pub(crate) const FRONT: Action =
    action("view.front", "Front View", |cx| view_from(cx, 0.0, 0.0, true)).keys(&["8"]).any_time().in_viewer();
pub(crate) const SIDE: Action =
    action("view.side", "Side View", |cx| view_from(cx, 90.0, 0.0, true)).keys(&["9"]).any_time().in_viewer();
pub(crate) const BOTTOM: Action =
    action("view.bottom", "Bottom View", |cx| view_from(cx, 0.0, 90.0, true)).any_time().in_viewer();
pub(crate) const BACK: Action =
    action("view.back", "Back View", |cx| view_from(cx, 180.0, 0.0, true)).any_time().in_viewer();
pub(crate) const LEFT: Action =
    action("view.left", "Left View", |cx| view_from(cx, -90.0, 0.0, true)).any_time().in_viewer();

/// Places the perspective camera.
pub fn look_at(cx: &mut Context, eye: DVec3, target: DVec3) -> Outcome {
    cx.require_not_playing()?;
    let viewpoint = Viewpoint::looking_at(eye, target);
    if !viewpoint.is_usable() {
        refuse!("The eye and the target must be two different, finite points within 10,000 km of the origin.");
    }
    cx.set_viewpoint(viewpoint);
    Ok(())
}

/// Without a viewpoint, a level is seen from its startup camera, or else whole.
pub(crate) fn show_first_view(cx: &mut Context, viewpoint: Option<Viewpoint>) {
    let viewpoint = viewpoint.or_else(|| startup_viewpoint(cx));
    cx.set_viewpoint(viewpoint.unwrap_or_default());
    if viewpoint.is_none() {
        frame_all(cx);
    }
}

/// Its point of interest is as far off as the middle of the level.
pub(crate) fn startup_viewpoint(cx: &Context) -> Option<Viewpoint> {
    let pose = cx.level().world_pose(cx.level().world().startup_camera?);
    Some(Viewpoint::from_pose(pose, cx.scene().bounds()?.centre().distance(pose.translation).max(1.0)))
}

pub(crate) fn frame_selection(cx: &mut Context) -> Outcome {
    // A selected icon is no part of any measure, but should be in view.
    match cx.selection().ids().map(|id| cx.scene().subtree_bounds(cx.level(), id)).reduce(Bounds::union) {
        Some(bounds) => frame(cx, bounds),
        None => frame_all(cx),
    }
    Ok(())
}

/// Turns about the point of interest to look from a direction given in degrees.
pub(crate) fn view_from(cx: &mut Context, yaw: f64, pitch: f64, orthographic: bool) -> Outcome {
    let from = cx.view.viewpoint();
    let to = Viewpoint { yaw: yaw.to_radians(), pitch: pitch.to_radians(), orthographic, ..from };
    cx.set_viewpoint(Viewpoint { eye: from.target() - to.forward() * to.distance, ..to });
    Ok(())
}

fn perspective(cx: &mut Context) -> Outcome {
    if cx.view.viewpoint().orthographic { view_from(cx, 35.0, -28.0, false) } else { Ok(()) }
}
