//! Where things are drawn when they do not go on the surface under the pointer.

use blockyard_geometry::{Body, FLUSH};
use blockyard_level::limits::MAX_SIDE;
use blockyard_level::{Outcome, Pose, Refusal, refuse, round_length};
use glam::{DMat3, DQuat, DVec2, DVec3};

use crate::input::DRIFT_PIXELS;
use crate::interaction::action::{Action, action};
use crate::viewport::picking::surface;
use crate::{Context, Elevation};

pub(crate) const PICK: Action = action("grid.elevation", "Draw at This Height", pick_elevation)
    .keys(&["Shift+E"])
    .about("Take the elevation from what is under the pointer.");
pub(crate) const LOCK: Action = action("grid.lock_elevation", "Lock Elevation", toggle_lock)
    .keys(&["Shift+L"])
    .about("Draw at the elevation in perspective too, and keep it when the slice moves.")
    .on_when(|cx| cx.elevation.is_locked);
pub(crate) const ON_FACE: Action = action("grid.work_plane", "Work Plane on Face", lay_work_plane)
    .keys(&["Shift+W"])
    .about("Lay the grid on the face under the pointer, or else the selected one.")
    .requires(|cx| face_at_hand(cx).map(drop))
    .in_context_menu();
pub(crate) const RESET: Action = action("grid.reset", "Reset Work Plane", reset)
    .about("Draw on surfaces and the ground again.")
    .requires(|cx| if cx.elevation == Elevation::default() { refuse!("The grid is on the ground.") } else { Ok(()) });

pub fn set_elevation(cx: &mut Context, metres: f64) -> Outcome {
    if !(-MAX_SIDE..=MAX_SIDE).contains(&metres) {
        refuse!("The elevation is at most 100 km above or below the ground.");
    }
    cx.elevation = Elevation { height: round_length(metres), work_plane: None, before_slice: None, ..cx.elevation };
    cx.say(format!("Elevation {}", cx.lengths().text(metres)));
    Ok(())
}

/// The highest thing near the pointer, because the top of a wall is only a few pixels wide.
fn pick_elevation(cx: &mut Context) -> Outcome {
    let steps = [-1.0, -0.5, 0.0, 0.5, 1.0].map(|step| step * DRIFT_PIXELS / 2.0);
    let near = steps.into_iter().flat_map(|x| steps.map(|y| cx.pointer_or_centre() + DVec2::new(x, y)));
    let hits = near.filter_map(|at| surface(cx, cx.view.ray(at)));
    // A wall that the slice cuts through stands for its top.
    let is_cap = |height: f64| cx.slice.is_some_and(|slice| (slice.y - height).abs() < FLUSH);
    let heights = hits.filter_map(|hit| {
        Some(if is_cap(hit.point.y) { cx.scene().body(hit.id)?.bounds().max.y } else { hit.point.y })
    });
    let height = heights.reduce(f64::max).unwrap_or(0.0);
    set_elevation(cx, height)
}

fn toggle_lock(cx: &mut Context) -> Outcome {
    cx.elevation.is_locked ^= true;
    cx.say(if cx.elevation.is_locked { "Elevation locked" } else { "Elevation unlocked" });
    Ok(())
}

fn reset(cx: &mut Context) -> Outcome {
    cx.elevation = Elevation::default();
    Ok(())
}

/// Its body, a point on it and its normal.
fn face_at_hand(cx: &Context) -> Outcome<(&Body, DVec3, DVec3)> {
    let pointed = cx.pointer.at.or(cx.pointer.menu_at).and_then(|at| surface(cx, cx.view.ray(at)));
    let selected = || {
        let (id, face) = cx.selection().only().zip(cx.selection().face())?;
        let body = cx.scene().body(id)?;
        let of_mesh = body.mesh().and_then(|mesh| {
            let triangle = mesh.triangles.iter().find(|it| it.face == Some(face) && it.cut.is_none())?;
            Some((id, body.pose.point(mesh.points(triangle)[0]), body.pose.rotation * mesh.normal(triangle)))
        });
        of_mesh.or(Some((id, body.side_centre(face.side), body.side_normal(face.side))))
    };
    let face = pointed.map(|hit| (hit.id, hit.point, hit.normal)).or_else(selected);
    face.and_then(|(id, point, normal)| Some((cx.scene().body(id)?, point, normal)))
        .ok_or_else(|| Refusal("Point at a face, or select one, to lay the work plane on it.".into()))
}

/// Its grid is counted from a corner of the face, along the solid's own X where that lies in it.
fn lay_work_plane(cx: &mut Context) -> Outcome {
    let (body, point, normal) = face_at_hand(cx)?;
    let in_plane = body.vertices().into_iter().filter(|corner| (corner - point).dot(normal).abs() < FLUSH);
    let translation = in_plane.min_by(|a, b| a.distance(point).total_cmp(&b.distance(point))).unwrap_or(point);
    let level = DVec3::Y.cross(normal).try_normalize().filter(|_| normal.y.abs() < 0.999_999);
    let right = level.or(body.pose.axis(0).reject_from_normalized(normal).try_normalize()).unwrap_or(DVec3::X);
    let rotation = DQuat::from_mat3(&DMat3::from_cols(right, normal, right.cross(normal)));
    cx.elevation.work_plane = Some(Pose { translation, rotation });
    cx.say("Drawing on the work plane");
    Ok(())
}
