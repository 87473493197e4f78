//! Door and Window, which put a cutter through the wall that is clicked.

use blockyard_geometry::{Bounds, View};
use glam::{DVec2, DVec3};

use crate::commands::opening::{add_opening, plan_opening};
use crate::commands::scope::{BUILDING_PHASES, require_building_phase};
use crate::context::ToolId;
use crate::interaction::action::Action;
use crate::interaction::action::tool;
use crate::interaction::intent::{Act, Intent};
use crate::interaction::tool::Tool;
use crate::viewport::marks::segment;
use crate::viewport::target::Target;
use crate::{Context, Cursor, Mark, Modifiers, OpeningKind, Tone};

pub(crate) const DOOR: Action = tool("tool.door", "Door", &OpeningTool(OpeningKind::Door))
    .keys(&["D"])
    .about("Click a wall to put a door through it.")
    .requires(require_building_phase);
pub(crate) const WINDOW: Action = tool("tool.window", "Window", &OpeningTool(OpeningKind::Window))
    .keys(&["W"])
    .about("Click a wall to put a window through it.")
    .requires(require_building_phase);

struct OpeningTool(OpeningKind);

impl Tool for OpeningTool {
    fn id(&self) -> ToolId {
        ToolId { name: ["door", "window"][self.0 as usize], phases: BUILDING_PHASES }
    }

    fn intent(&self, _: &Context, _: Modifiers, target: Target) -> Intent {
        let (kind, hint) = (self.0, ["put a door through the wall", "put a window through the wall"][self.0 as usize]);
        Intent::pressing(Act::command(hint, move |cx| add_opening(cx, kind, target.at)).with_cursor(Cursor::Crosshair))
    }

    fn add_marks(&self, cx: &Context, at: Option<DVec2>, marks: &mut Vec<Mark>) {
        if let Some(Ok(plan)) = at.map(|at| plan_opening(cx, self.0, at)) {
            add_ghost(marks, &cx.view, plan.pose, plan.size);
        }
    }
}

/// An opening that is not there yet: its front filled, and the rest of it in thin lines.
fn add_ghost(marks: &mut Vec<Mark>, view: &View, pose: blockyard_level::Pose, size: DVec3) {
    let corners = Bounds::centred(DVec3::ZERO, size).corners().map(|corner| pose.point(corner));
    let front: Option<Vec<_>> = [4, 5, 7, 6].into_iter().map(|corner| view.project(corners[corner])).collect();
    marks.extend(front.map(|points| Mark::Fill { points, opacity: 0.3, tone: Tone::Accent }));
    for (from, to) in (0..8).flat_map(|from| [1, 2, 4].map(|bit| (from, from | bit))).filter(|(from, to)| from != to) {
        let width = if from >= 4 { 2.0 } else { 0.75 };
        marks.extend(segment(view, corners[from], corners[to]).map(|points| Mark::Line {
            points,
            width,
            tone: Tone::Accent,
            dashed: false,
        }));
    }
}
