//! A point of the user's own, which Rotate turns about and Mirror reflects through.

use blockyard_level::{Outcome, refuse, round_lengths};
use glam::{DVec2, DVec3};

use crate::context::ToolId;
use crate::interaction::action::{Action, action, tool};
use crate::interaction::intent::{Act, Intent};
use crate::interaction::tool::Tool;
use crate::viewport::marks::spot_mark;
use crate::viewport::snapping::grid_step;
use crate::viewport::spot::{corner_or_edge_at, spot_at};
use crate::viewport::target::Target;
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
    grid_step(cx).and_then(|_| corner_or_edge_at(cx, at)).or_else(|| spot_at(cx, at))
}
