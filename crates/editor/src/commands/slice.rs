//! Cutting away all above a height, or in front of a depth. It is never an edit.

use blockyard_level::Component;
use blockyard_level::limits::MAX_DISTANCE;
use blockyard_level::{Outcome, refuse, round_length};
use glam::DVec2;
use glam::DVec3;

use crate::Context;
use crate::commands::component::entities_with;
use crate::interaction::action::{Action, action};
use crate::viewport::floors::floors_around;

pub(crate) const SLICE: Action = action("view.slice", "Slice", toggle_slice)
    .keys(&["K"])
    .about("Cut away what is above a floor, to see a plan of it.")
    .on_when(|cx| cx.slice.is_some())
    .any_time()
    .in_viewer();
pub(crate) const UP: Action =
    stepping("view.slice_up", "Slice Up a Floor", |cx| step(cx, 1.0)).about("Page Up does this while the slice is on.");
pub(crate) const DOWN: Action = stepping("view.slice_down", "Slice Down a Floor", |cx| step(cx, -1.0))
    .about("Page Down does this while the slice is on.");

/// The share of the player's height that a plan is cut at: over a sill, and under the head of a door.
const CUT_AT: f64 = 0.7;

const fn stepping(id: &'static str, label: &'static str, run: fn(&mut Context) -> Outcome) -> Action {
    action(id, label, run)
        .requires(|cx| if cx.slice.is_some() { Ok(()) } else { refuse!("Turn Slice on first.") })
        .any_time()
        .in_viewer()
}

fn over_floor(cx: &Context) -> f64 {
    ((cx.level().world().player.height * CUT_AT * 4.0).round() / 4.0).max(0.125)
}

/// What the user is looking at: a selected solid, or else the middle of the view.
fn focus(cx: &Context) -> DVec3 {
    let body = cx.selection().only().and_then(|id| cx.scene().body(id)).filter(|body| body.is_surface());
    body.map_or(cx.view.viewpoint().target(), |body| body.bounds().centre())
}

fn toggle_slice(cx: &mut Context) -> Outcome {
    if cx.slice.is_some() {
        end_slice(cx);
        cx.say("Slice off");
        return Ok(());
    }
    let floor = floor_under(cx, focus(cx));
    cut_at(cx, floor + over_floor(cx), Some(floor));
    Ok(())
}

/// Of the floor and of the cut in a plan: of a storey with these bounds, or else of the slice, or else of what is in view.
pub(crate) fn plan_heights(cx: &Context, storey: Option<blockyard_geometry::Bounds>) -> [f64; 2] {
    let floor = match (storey, cx.slice_height()) {
        (Some(bounds), _) => floors_around(cx, bounds.centre())
            .iter()
            .map(|it| it.height)
            .find(|it| (bounds.min.y - 0.01..bounds.centre().y).contains(it))
            .unwrap_or(bounds.min.y),
        (None, Some(cut)) => {
            return [
                floors_around(cx, focus(cx))
                    .iter()
                    .map(|it| it.height)
                    .rfind(|it| *it <= cut)
                    .unwrap_or(cut - over_floor(cx)),
                cut,
            ];
        }
        // Of a level that is seen whole, the floor that it starts on says the most.
        (None, None) => {
            let starts = entities_with(cx, Component::PlayerStart.key())
                .into_iter()
                .map(|id| cx.level().world_pose(id).translation);
            let is_seen = |feet: &DVec3| {
                cx.view.project(*feet).is_some_and(|at| at.cmpge(DVec2::ZERO).all() && at.cmple(cx.view.size()).all())
            };
            starts
                .filter(|_| cx.selection().is_empty())
                .find(is_seen)
                .map_or_else(|| floor_under(cx, focus(cx)), |feet| feet.y)
        }
    };
    [floor, floor + over_floor(cx)]
}

fn floor_under(cx: &Context, focus: DVec3) -> f64 {
    let mut floors = floors_around(cx, focus);
    if floors.iter().any(|floor| floor.is_indoors) {
        floors.retain(|floor| floor.is_indoors);
    } else {
        floors.truncate(1);
    }
    floors.iter().rfind(|floor| floor.height < focus.y).or(floors.first()).map_or(0.0, |it| it.height)
}

/// Slices at a height, or with `None` ends the slice.
pub fn set_slice(cx: &mut Context, height: Option<f64>) -> Outcome {
    cx.require_not_playing()?;
    match height {
        None => end_slice(cx),
        Some(height) if height.abs() <= MAX_DISTANCE => {
            let floor = floors_around(cx, focus(cx)).into_iter().rfind(|floor| floor.height <= height);
            cut_at(cx, height, floor.map(|floor| floor.height));
        }
        Some(_) => refuse!("A slice is at most 1,000 km above or below the ground."),
    }
    Ok(())
}

/// Moves the slice of the views that look along an axis.
pub fn move_slice(cx: &mut Context, axis: usize, place: f64) -> Outcome {
    match &mut cx.slice {
        Some(point) if axis != 1 && place.abs() <= MAX_DISTANCE => point[axis] = round_length(place),
        _ => set_slice(cx, Some(place))?,
    }
    say_where(cx);
    Ok(())
}

fn cut_at(cx: &mut Context, height: f64, floor: Option<f64>) {
    cx.slice = Some(cx.slice.unwrap_or_else(|| focus(cx).round()).with_y(round_length(height)));
    if let Some(floor) = floor.filter(|floor| !cx.elevation.is_locked && *floor != cx.elevation.height) {
        cx.elevation.before_slice.get_or_insert(std::mem::replace(&mut cx.elevation.height, floor));
    }
    say_where(cx);
}

fn end_slice(cx: &mut Context) {
    cx.slice = None;
    if let Some(height) = cx.elevation.before_slice.take().filter(|_| !cx.elevation.is_locked) {
        cx.elevation.height = height;
    }
}

fn say_where(cx: &mut Context) {
    if let Some(slice) = cx.slice() {
        cx.say(format!("Slice at {}", cx.lengths().text(slice.place)));
    }
}

fn step(cx: &mut Context, way: f64) -> Outcome {
    let Some(slice) = cx.slice() else { return Ok(()) };
    if slice.side.axis() != 1 {
        return move_slice(cx, slice.side.axis(), slice.place + way * slice.side.sign() * 4.0 * cx.grid());
    }
    let (over, mut floors) = (over_floor(cx), floors_around(cx, cx.view.viewpoint().target()));
    if way < 0.0 {
        floors.reverse();
    }
    // From a cut that is not at the usual height, going down should still leave its floor.
    let own = floors.iter().map(|it| it.height).filter(|height| *height <= slice.place).reduce(f64::max);
    match floors.iter().find(|floor| own.map_or(way > 0.0, |own| (floor.height - own) * way > 0.0)) {
        Some(floor) => cut_at(cx, floor.height + over, Some(floor.height)),
        None => cx.say(if way > 0.0 { "There is no floor above" } else { "There is no floor below" }),
    }
    Ok(())
}
