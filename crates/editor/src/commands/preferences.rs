//! The switches and steps among the preferences. None is an undo entry.

use blockyard_level::Outcome;

use crate::brush::SCULPT_TOOL;
use crate::interaction::action::{Action, action};
use crate::{Context, Phase, Preferences, Quality};

/// An action that turns a preference on and off.
macro_rules! switch {
    ($id:literal, $label:literal, $field:ident) => {
        action($id, $label, |cx| {
            cx.preferences.$field = !cx.preferences.$field;
            Ok(())
        })
        .on_when(|cx| cx.preferences.$field)
        .any_time()
    };
}

pub(crate) const SNAP: Action = action("grid.snap", "Snap", toggle_snap)
    .on_when(|cx| if is_landscaping(cx) { cx.preferences.brush.snap } else { cx.preferences.snap })
    .about("Move in grid steps, and turn in 15° steps. In Land, keep the brush to the grid.")
    .any_time();
pub(crate) const FINER: Action = action("grid.finer", "Finer Grid", |cx| scale_grid(cx, 0.5)).keys(&["["]).any_time();
pub(crate) const COARSER: Action =
    action("grid.coarser", "Coarser Grid", |cx| scale_grid(cx, 2.0)).keys(&["]"]).any_time();
pub(crate) const LOCAL_AXES: Action =
    switch!("view.local_axes", "Local Axes", local_axes).about("Turn the gizmo with the primary object.");
pub(crate) const FAST: Action = action("view.fast", "Fast Rendering", toggle_quality)
    .about("Leave out shadows, ambient occlusion and multisampling.")
    .on_when(|cx| cx.preferences.quality == Quality::Fast)
    .any_time()
    .anywhere();
pub(crate) const ADAPTIVE: Action = switch!("view.adaptive", "Adaptive Quality", adapts)
    .about("Draw fewer pixels while the view moves, if this device would not keep up.")
    .anywhere();
pub(crate) const LIGHT_THEME: Action =
    action("view.light_theme", "Light Theme", toggle_theme).on_when(Context::is_light_theme).any_time().anywhere();

/// Choosing what the system has goes back to following it.
fn toggle_theme(cx: &mut Context) -> Outcome {
    cx.preferences.is_light = Some(!cx.is_light_theme()).filter(|is_light| *is_light != cx.system_is_light);
    Ok(())
}

fn toggle_snap(cx: &mut Context) -> Outcome {
    let is_brush = is_landscaping(cx);
    *(if is_brush { &mut cx.preferences.brush.snap } else { &mut cx.preferences.snap }) ^= true;
    Ok(())
}

fn scale_grid(cx: &mut Context, factor: f64) -> Outcome {
    cx.keep_preferences(Preferences { grid: cx.preferences.grid * factor, ..cx.preferences.clone() });
    cx.say(format!("Grid {}", cx.lengths().text(cx.grid())));
    Ok(())
}

fn toggle_quality(cx: &mut Context) -> Outcome {
    cx.preferences.quality = if cx.preferences.quality == Quality::Fast { Quality::Full } else { Quality::Fast };
    Ok(())
}

pub(crate) const GODOT: Action = switch!("export.godot", "Prepare GLB for Godot", godot_suffixes)
    .about("Mark what collides, and give lights in Godot's units.")
    .read_only();

/// Whether Snap stands for the brush's grid.
fn is_landscaping(cx: &Context) -> bool {
    cx.phase() == Phase::Land || cx.tool() == SCULPT_TOOL
}
