//! Move and Rotate, which show a gizmo on the selection.

use crate::context::ToolId;
use crate::interaction::action::Action;
use crate::interaction::action::tool;
use crate::interaction::intent::Intent;
use crate::interaction::tool::Tool;
use crate::tools::picking::{direct_intent, sliding};
use crate::viewport::handles::{Handles, gizmo_pose, move_gizmo, rotate_gizmo, turning_pose};
use crate::viewport::target::Target;
use crate::{Context, Modifiers};

pub(crate) const MOVE_ID: ToolId = ToolId::in_any_phase("move");

pub(crate) const MOVE: Action =
    tool("tool.move", "Move", &MoveTool).keys(&["2"]).about("Move along an axis or a plane.");
pub(crate) const ROTATE: Action = tool("tool.rotate", "Rotate", &RotateTool).keys(&["3"]).about("Turn about an axis.");

struct MoveTool;

impl Tool for MoveTool {
    fn id(&self) -> ToolId {
        MOVE_ID
    }

    fn intent(&self, cx: &Context, modifiers: Modifiers, target: Target) -> Intent {
        direct_intent(cx, modifiers, target, |hit| sliding(cx, hit, target.at))
    }

    fn handles(&self, cx: &Context) -> Handles {
        gizmo_pose(cx).map_or_else(Handles::new, |pose| move_gizmo(&cx.view, pose))
    }
}

struct RotateTool;

impl Tool for RotateTool {
    fn id(&self) -> ToolId {
        ToolId::in_any_phase("rotate")
    }

    fn intent(&self, cx: &Context, modifiers: Modifiers, target: Target) -> Intent {
        direct_intent(cx, modifiers, target, |_| None)
    }

    fn handles(&self, cx: &Context) -> Handles {
        turning_pose(cx).map_or_else(Handles::new, |pose| rotate_gizmo(&cx.view, pose))
    }
}
