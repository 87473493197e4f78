use blockyard_level::round_length;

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
    snap_step(cx, cx.preferences.grid)
}
