use blockyard_level::{EntityId, Outcome};
use glam::DVec2;

use crate::context::ToolId;
use crate::interaction::intent::Intent;
use crate::viewport::handles::Handles;
use crate::viewport::target::Target;
use crate::{Context, Mark, Modifiers};

/// What the left button does in the viewport, until another tool is taken up.
pub(crate) trait Tool: Sync {
    fn id(&self) -> ToolId;

    fn take_up(&self, cx: &mut Context) -> Outcome {
        cx.tool = self.id();
        Ok(())
    }

    /// Whether it makes things on the drawing plane.
    fn draws(&self) -> bool {
        false
    }

    fn intent(&self, cx: &Context, modifiers: Modifiers, target: Target) -> Intent;

    fn handles(&self, _cx: &Context) -> Handles {
        Handles::new()
    }

    /// Takes Escape, and says whether that did anything.
    fn step_back(&self, _cx: &mut Context) -> bool {
        false
    }

    /// The solid whose dimensions are shown.
    fn measured(&self, _cx: &Context) -> Option<EntityId> {
        None
    }

    /// Shows where it would act if the button went down. `at` is `None` while the pointer is elsewhere or is moving the camera.
    fn add_marks(&self, _cx: &Context, _at: Option<DVec2>, _marks: &mut Vec<Mark>) {}
}
