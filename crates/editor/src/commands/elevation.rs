//! The height that things are drawn at in a plan.

use blockyard_level::limits::MAX_SIDE;
use blockyard_level::{Outcome, format_number, refuse, round_length};

use crate::Context;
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

fn pick_elevation(cx: &mut Context) -> Outcome {
    let height = surface(cx, cx.view.ray(cx.pointer_or_centre())).map_or(0.0, |hit| hit.point.y);
    set_elevation(cx, height)
}
