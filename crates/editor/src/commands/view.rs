//! Placing the camera.

use blockyard_geometry::{Bounds, Shading};
use blockyard_level::{Component, Outcome, Pose, Viewpoint, refuse};
use glam::DVec3;

use crate::Context;
use crate::commands::component::entities_with;
use crate::interaction::action::{Action, action};
use crate::viewport::camera::{THREE_QUARTERS, backed_out_of_room, frame, frame_all, seen_from};
use crate::viewport::views::{aim_all_views, arrange_views};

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

pub(crate) const START: Action = action("view.start", "Player Start View", look_from_start).ends_gesture().in_viewer();

macro_rules! shading {
    ($id:literal, $label:literal, $shading:ident) => {
        action($id, $label, |cx| toggle_shading(cx, Shading::$shading))
            .on_when(|cx| cx.views.shading() == Shading::$shading)
            .any_time()
            .in_viewer()
    };
}

pub(crate) const WIREFRAME: Action = shading!("view.wireframe", "Wireframe", Wireframe).keys(&["Z"]);
pub(crate) const X_RAY: Action = shading!("view.xray", "X-Ray", XRay).keys(&["Shift+Z"]);

macro_rules! split {
    ($id:literal, $label:literal, $count:literal) => {
        action($id, $label, |cx| {
            cx.preferences.views = $count;
            arrange_views(cx);
            Ok(())
        })
        .on_when(|cx| cx.views.count() == $count)
        .keys(&[concat!("Shift+", $count)])
        .ends_gesture()
        .read_only()
    };
}

pub(crate) const ONE: Action = split!("layout.views_one", "One View", 1);
pub(crate) const TWO: Action = split!("layout.views_two", "Two Views", 2).about("A plan beside the perspective view.");
pub(crate) const FOUR: Action = split!("layout.views_four", "Four Views", 4).about("Perspective, top, front and side.");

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
    aim_all_views(cx, |cx| {
        cx.set_viewpoint(viewpoint.unwrap_or_default());
        if viewpoint.is_none() {
            frame_all(cx);
        }
    });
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

fn view_from(cx: &mut Context, yaw: f64, pitch: f64, orthographic: bool) -> Outcome {
    cx.set_viewpoint(seen_from(backed_out_of_room(cx, cx.view.viewpoint()), (yaw, pitch), orthographic));
    Ok(())
}

fn toggle_shading(cx: &mut Context, shading: Shading) -> Outcome {
    cx.views.set_shading(if cx.views.shading() == shading { Shading::Solid } else { shading });
    Ok(())
}

fn first_start(cx: &Context) -> Outcome<Pose> {
    let starts = entities_with(cx, Component::PlayerStart.key());
    let selected = cx.selection().primary().filter(|id| starts.contains(id));
    let Some(start) = selected.or(starts.first().copied()) else { refuse!("The level has no Player Start.") };
    Ok(cx.level().world_pose(start))
}

/// A sealed map shows nothing from outside.
pub fn look_from_start(cx: &mut Context) -> Outcome {
    /// Metres to the point of interest.
    const AHEAD: f64 = 4.0;
    let feet = Viewpoint::from_pose(first_start(cx)?, AHEAD);
    let eye = feet.eye + DVec3::Y * cx.level().world().player.height * 0.9;
    aim_all_views(cx, |cx| cx.set_viewpoint(Viewpoint { eye, pitch: 0.0, ..feet }));
    Ok(())
}

fn perspective(cx: &mut Context) -> Outcome {
    if cx.view.viewpoint().orthographic { view_from(cx, THREE_QUARTERS.0, THREE_QUARTERS.1, false) } else { Ok(()) }
}
