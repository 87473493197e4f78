//! The tools that ask: Route, Sight and Note. None changes the level by itself.

use blockyard_analysis::End;
use blockyard_level::{Outcome, refuse};
use glam::DVec2;

use crate::commands::asking::{MOST_STOPS, ROUTE_TOOL, SIGHT_TOOL, clear_route, place_of};
use crate::commands::notes::{begin_note, pin_at};
use crate::context::ToolId;
use crate::interaction::action::{Action, tool};
use crate::interaction::gesture::Hints;
use crate::interaction::intent::{Act, Intent};
use crate::interaction::tool::Tool;
use crate::survey::Study;
use crate::viewport::camera::ground_under;
use crate::viewport::marks::spot_mark;
use crate::viewport::picking::surface;
use crate::viewport::target::Target;
use crate::viewport::trail_marks::LastRun;
use crate::{Access, Context, Cursor, Gesture, Mark, Modifiers};

pub(crate) const ROUTE: Action = tool("tool.route", "Route", &RouteTool)
    .keys(&["Y"])
    .about("Click two or more places or entities, for the shortest way and its time.")
    .read_only();
pub(crate) const SIGHT: Action = tool("tool.sight", "Sight", &SightTool)
    .keys(&["Shift+Y"])
    .about("Press or drag on the floor, to shade where a player would be seen from there.")
    .read_only();
pub(crate) const NOTE: Action =
    tool("tool.note", "Note", &NoteTool).keys(&["Shift+K"]).about("Pin a note to a surface.").in_viewer();

pub(crate) const NOTE_TOOL: ToolId = ToolId::in_any_phase("note");
/// CSS pixels within which a stop is taken hold of.
const GRAB: f64 = 12.0;

/// An entity by its icon or its figure, and else the point on a surface.
fn end_at(cx: &Context, target: Target) -> Option<End> {
    let figure = target.hit.map(|hit| hit.id).filter(|id| {
        cx.scene()
            .body(*id)
            .is_some_and(|it| !it.is_surface() && !it.is_cutter() && it.role != blockyard_geometry::Role::Area)
    });
    target.icon.or(figure).map(End::Entity).or_else(|| point_at(cx, target.at))
}

/// On a wall, it is a little before that.
fn point_at(cx: &Context, at: DVec2) -> Option<End> {
    surface(cx, cx.view.ray(at)).map(|hit| {
        End::Point(
            hit.point + hit.normal.with_y(0.0) * f64::from(hit.normal.y < 0.5) * cx.level().world().player.radius,
        )
    })
}

fn selected_ends(cx: &Context) -> Vec<End> {
    let placed =
        cx.selection().ids().filter(|id| cx.scene().body(*id).is_some_and(|it| !it.is_surface() && !it.is_cutter()));
    placed.take(MOST_STOPS).map(End::Entity).collect()
}

fn add_spot(cx: &Context, at: Option<DVec2>, marks: &mut Vec<Mark>) {
    marks.extend(at.and_then(|at| spot_mark(&cx.view, surface(cx, cx.view.ray(at))?.point)));
}

/// Moves a stop, or with `None` the eye.
struct Dragging(Option<usize>, DVec2);

impl Gesture for Dragging {
    fn label(&self) -> String {
        if self.0.is_some() { "Move Stop" } else { "Move Eye" }.into()
    }

    fn hints(&self) -> Hints {
        vec![("Release", "leave it here")]
    }

    fn update(&mut self, cx: &mut Context, at: Option<DVec2>) {
        let Some(end) =
            at.filter(|at| at.distance(self.1) > crate::input::CLICK_RADIUS).and_then(|at| point_at(cx, at))
        else {
            return;
        };
        self.1 = DVec2::MAX;
        match (self.0, &mut cx.survey.study) {
            (Some(stop), _) => cx.survey.stops.get_mut(stop).into_iter().for_each(|it| *it = end),
            (None, Study::Sight { from, .. }) => *from = end,
            (None, _) => {}
        }
    }
}

struct RouteTool;

impl Tool for RouteTool {
    fn id(&self) -> ToolId {
        ROUTE_TOOL
    }

    fn take_up(&self, cx: &mut Context) -> Outcome {
        (cx.tool, cx.survey.stops) = (ROUTE_TOOL, selected_ends(cx));
        Ok(())
    }

    fn intent(&self, cx: &Context, _: Modifiers, target: Target) -> Intent {
        let is_held = |end: &End| {
            place_of(cx, *end).and_then(|it| cx.view.project(it)).is_some_and(|it| it.distance(target.at) < GRAB)
        };
        let held = cx.survey.stops.iter().rposition(is_held);
        let hint = ["start the route here", "end it here", "go on to here"][cx.survey.stops.len().min(2)];
        let add = Act::command(hint, move |cx| {
            let Some(end) = end_at(cx, target) else { refuse!("Click a floor or an entity.") };
            if cx.survey.stops.len() == MOST_STOPS {
                refuse!("A route has at most 64 stops.");
            }
            cx.survey.stops.extend((held != cx.survey.stops.len().checked_sub(1) || held.is_none()).then_some(end));
            Ok(())
        });
        let drag = held.map(|stop| {
            Act::begin("move this stop", move |_| Ok(Dragging(Some(stop), target.at))).with_cursor(Cursor::Grab)
        });
        Intent::either(Some(add), drag.map(|it| Act { is_read_only: true, ..it }))
    }

    fn add_marks(&self, cx: &Context, at: Option<DVec2>, marks: &mut Vec<Mark>) {
        add_spot(cx, at, marks);
    }

    fn step_back(&self, cx: &mut Context) -> bool {
        let had_stops = !cx.survey.stops.is_empty();
        clear_route(cx);
        had_stops
    }
}

struct SightTool;

fn look_from(cx: &mut Context, from: End) {
    cx.survey.study =
        Study::Sight { from, is_crouched: matches!(cx.survey.study, Study::Sight { is_crouched: true, .. }) };
}

impl Tool for SightTool {
    fn id(&self) -> ToolId {
        SIGHT_TOOL
    }

    fn take_up(&self, cx: &mut Context) -> Outcome {
        cx.tool = SIGHT_TOOL;
        selected_ends(cx).pop().into_iter().for_each(|end| look_from(cx, end));
        Ok(())
    }

    fn intent(&self, _: &Context, _: Modifiers, target: Target) -> Intent {
        let place = Act::begin("look from here", move |cx| {
            let Some(end) = end_at(cx, target) else { refuse!("Press on a floor or an entity.") };
            look_from(cx, end);
            Ok(Dragging(None, target.at))
        });
        Intent::pressing(place.with_cursor(Cursor::Crosshair))
    }

    fn add_marks(&self, cx: &Context, at: Option<DVec2>, marks: &mut Vec<Mark>) {
        add_spot(cx, at, marks);
    }
}

struct NoteTool;

pub(crate) fn pinning(at: DVec2) -> Act {
    Act::command("pin a note here", move |cx| {
        let pin = surface(cx, cx.view.ray(at)).map(pin_at).or_else(|| Some((ground_under(cx, at)?, None)));
        let Some(pin) = pin else { refuse!("Pin the note to a surface.") };
        let (viewpoint, run) = (
            cx.view.viewpoint(),
            cx.note::<LastRun>().and_then(|it| it.0.clone()).filter(|_| cx.access() == Access::Viewing),
        );
        let eye = if viewpoint.orthographic { pin.0 - viewpoint.forward() * viewpoint.distance } else { viewpoint.eye };
        begin_note(cx, pin, eye, run.as_ref())
    })
}

impl Tool for NoteTool {
    fn id(&self) -> ToolId {
        NOTE_TOOL
    }

    /// The viewer has no other tool to go back to.
    fn take_up(&self, cx: &mut Context) -> Outcome {
        cx.tool = if cx.tool == NOTE_TOOL && cx.access() == Access::Viewing { ToolId::SELECT } else { NOTE_TOOL };
        Ok(())
    }

    fn intent(&self, _: &Context, _: Modifiers, target: Target) -> Intent {
        Intent::either(Some(pinning(target.at)), None)
    }

    fn add_marks(&self, cx: &Context, at: Option<DVec2>, marks: &mut Vec<Mark>) {
        add_spot(cx, at, marks);
    }
}
