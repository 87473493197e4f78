//! The height that things are drawn at in a plan.

use blockyard_level::limits::MAX_SIDE;
use blockyard_level::{Outcome, format_number, refuse, round_length};
use glam::DVec2;

use crate::Context;
use crate::input::DRIFT_PIXELS;
use crate::interaction::action::{Action, action};
use crate::viewport::picking::surface;

pub(crate) const PICK: Action = action("grid.elevation", "Draw at This Height", pick_elevation)
    .keys(&["Shift+E"])
    .about("In the top view, draw at the height of what is under the pointer.");

pub fn set_elevation(cx: &mut Context, metres: f64) -> Outcome {
    if metres.abs() > MAX_SIDE {
        refuse!("The elevation is at most 100 km above or below the ground.");
    }
    cx.elevation = round_length(metres);
    cx.say(format!("Elevation {} m", format_number(cx.elevation)));
    Ok(())
}

/// The highest thing near the pointer, because the top of a wall is only a few pixels wide.
fn pick_elevation(cx: &mut Context) -> Outcome {
    let steps = [-1.0, -0.5, 0.0, 0.5, 1.0].map(|step| step * DRIFT_PIXELS / 2.0);
    let near = steps.into_iter().flat_map(|x| steps.map(|y| cx.pointer_or_centre() + DVec2::new(x, y)));
    let heights = near.filter_map(|at| Some(surface(cx, cx.view.ray(at))?.point.y));
    let height = heights.reduce(f64::max).unwrap_or(0.0);
    set_elevation(cx, height)
}
