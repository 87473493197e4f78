use blockyard_geometry::Bounds;
use blockyard_level::{Pose, round_length};
use glam::{DQuat, DVec3};

use crate::Context;

/// Rounds to a whole number of steps, or without a step to a micrometre.
pub(crate) fn snapped(value: f64, step: Option<f64>) -> f64 {
    round_length(step.map_or(value, |step| (value / step).round() * step))
}

/// `step`, unless snapping is off or Shift suspends it.
pub(crate) fn snap_step(cx: &Context, step: f64) -> Option<f64> {
    (cx.preferences.snap && !cx.pointer.modifiers.shift).then_some(step)
}

pub(crate) fn grid_step(cx: &Context) -> Option<f64> {
    snap_step(cx, cx.grid())
}

/// A tie is decided in the frame of `rotation`, so that a thing which has turned about the point finds the same one again.
pub(crate) fn grid_point_near(point: DVec3, rotation: DQuat, grid: f64) -> DVec3 {
    (point + rotation * DVec3::new(1.0, 0.6, 0.4) * 1e-4).map(|part| snapped(part, Some(grid)))
}

/// How far to shift a box that `turn` has turned about its middle, if that took it off the grid.
/// It is then as if it had turned about the nearest grid point.
pub(crate) fn back_onto_grid((pose, size): (Pose, DVec3), turn: DQuat, grid: f64) -> DVec3 {
    let is_on_grid = |pose: Pose| {
        let Bounds { min, max } = Bounds::of_box(pose, size);
        [min, max].map(|corner| corner.map(|part| (part - snapped(part, Some(grid))).abs()).cmplt(DVec3::splat(1e-5)))
    };
    let pivot = grid_point_near(pose.translation, pose.rotation, grid);
    let shift = Pose::turn_about(pivot, turn).point(pose.translation) - pose.translation;
    let turned = Pose { rotation: turn * pose.rotation, ..pose };
    let (axis, angle) = turn.to_axis_angle();
    let holds =
        |pose| is_on_grid(pose).into_iter().all(|on_grid| (on_grid | axis.abs().cmpgt(DVec3::splat(0.999))).all());
    let is_square = Bounds::of_box(turned, size).size().element_product() < size.element_product() * (1.0 + 1e-9);
    let is_quarter = is_square && angle.cos().abs() < 1e-9;
    if is_quarter && holds(pose) && !holds(turned) { shift } else { DVec3::ZERO }
}

fn player_heights(cx: &Context) -> [(f64, &'static str); 4] {
    let player = cx.level().world().player;
    [
        (player.step, "step"),
        (player.crouched_height, "crouch cover"),
        (player.jump, "jump"),
        (player.height, "full cover"),
    ]
}

/// `on_grid`, or one of the player's own measures if that is nearer to `height`.
pub(crate) fn snapped_height(cx: &Context, height: f64, on_grid: f64) -> f64 {
    let named = player_heights(cx).into_iter().map(|(own, _)| own).filter(|own| *own > 0.0 && grid_step(cx).is_some());
    // However coarse the grid, a measure draws only what is near it.
    let near = named.filter(|own| (own - height).abs() < 0.125);
    near.fold(on_grid, |best, own| if (own - height).abs() < (best - height).abs() { own } else { best })
}

/// `text`, and after it what a height is to the player, if it is one of those.
pub(crate) fn naming_height(cx: &Context, text: String, height: f64) -> String {
    let names = player_heights(cx).into_iter().filter(|(own, _)| (own - height).abs() < 1e-6);
    names.fold(text, |text, (_, name)| format!("{text} · {name}"))
}
