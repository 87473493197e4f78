//! A point of the user's own, which Rotate turns about and Mirror reflects through.

use blockyard_level::{Outcome, refuse, round_lengths};
use glam::{DVec2, DVec3};

use crate::context::ToolId;
use crate::interaction::action::{Action, action, tool};
use crate::interaction::intent::{Act, Intent};
use crate::interaction::tool::Tool;
use crate::viewport::marks::spot_mark;
use crate::viewport::picking::{CORNER_PULL, surface, visible_corner};
use crate::viewport::snapping::{grid_step, snapped};
use crate::viewport::spot::spot_at;
use crate::viewport::target::Target;
use crate::viewport::track::segment_distance;
use crate::{Context, Cursor, Mark, Modifiers};

pub(crate) const PIVOT: Action = tool("tool.pivot", "Place Pivot", &PivotTool)
    .keys(&["Shift+O"])
    .about("Click a corner, an edge or a grid point for Rotate and Mirror to use.");
pub(crate) const RESET: Action = action("pivot.reset", "Reset Pivot", reset)
    .requires(|cx| if cx.pivot.is_some() { Ok(()) } else { refuse!("No pivot has been placed.") });

/// The tool that was in hand, and is again once the pivot is placed.
struct Interrupted(ToolId);

struct PivotTool;

impl Tool for PivotTool {
    fn id(&self) -> ToolId {
        ToolId::in_any_phase("pivot")
    }

    fn take_up(&self, cx: &mut Context) -> Outcome {
        if cx.tool != self.id() {
            cx.set_note(Interrupted(cx.tool));
        }
        cx.tool = self.id();
        Ok(())
    }

    fn intent(&self, _: &Context, _: Modifiers, target: Target) -> Intent {
        Intent::pressing(
            Act::command("put the pivot here", move |cx| place(cx, target.at)).with_cursor(Cursor::Crosshair),
        )
    }

    fn add_marks(&self, cx: &Context, at: Option<DVec2>, marks: &mut Vec<Mark>) {
        marks.extend(at.and_then(|at| spot_mark(&cx.view, pivot_at(cx, at)?)));
    }
}

fn reset(cx: &mut Context) -> Outcome {
    cx.pivot = None;
    Ok(())
}

fn place(cx: &mut Context, at: DVec2) -> Outcome {
    let Some(point) = pivot_at(cx, at) else { refuse!("Put the pivot on the ground or on a surface.") };
    let earlier = cx.note::<Interrupted>().map(|it| it.0).filter(|tool| tool.phases.contains(&cx.phase()));
    (cx.pivot, cx.tool) = (Some(round_lengths(point)), earlier.unwrap_or(ToolId::SELECT));
    Ok(())
}

fn pivot_at(cx: &Context, at: DVec2) -> Option<DVec3> {
    let on_solid = || visible_corner(cx, at, CORNER_PULL).or_else(|| point_on_edge(cx, at));
    grid_step(cx).and_then(|_| on_solid()).or_else(|| spot_at(cx, at))
}

/// The middle of an edge near the pointer, or else a whole number of steps along it.
fn point_on_edge(cx: &Context, at: DVec2) -> Option<DVec3> {
    let around = [DVec2::ZERO, DVec2::X, DVec2::NEG_X, DVec2::Y, DVec2::NEG_Y].map(|way| at + way * CORNER_PULL);
    let bodies = around.into_iter().filter_map(|at| cx.scene().body(surface(cx, cx.view.ray(at))?.id));
    let pixels =
        |[from, to]: [DVec3; 2]| cx.view.project_segment(from, to).map(|[from, to]| segment_distance(from, to, at));
    let near = bodies
        .flat_map(|body| body.edges())
        .filter_map(|edge| Some((edge, pixels(edge).filter(|it| *it <= CORNER_PULL)?)));
    let points = near.map(|([from, to], pixels)| {
        let ray = cx.view.ray(at);
        let is_at_middle = cx.view.project(from.midpoint(to)).is_some_and(|it| it.distance(at) <= CORNER_PULL);
        let along = snapped(ray.nearest_share(from, to) * from.distance(to), grid_step(cx));
        (if is_at_middle { from.midpoint(to) } else { from.move_towards(to, along) }, pixels)
    });
    let seen = points.filter(|(point, _)| crate::viewport::picking::is_in_sight(cx, *point));
    seen.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(point, _)| point)
}
