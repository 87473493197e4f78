//! Pick Target: one click wires the selected entities to another.

use blockyard_level::{EntityId, Outcome, refuse};

use crate::commands::fields::{require_classes, set_target};
use crate::context::ToolId;
use crate::interaction::action::{Action, tool};
use crate::interaction::intent::{Act, Intent};
use crate::interaction::tool::Tool;
use crate::viewport::target::Target;
use crate::{Context, Cursor, Modifiers};

pub(crate) const TARGET: Action = tool("tool.target", "Pick Target", &TargetTool)
    .requires(require_classes)
    .about("Click the entity that the selected ones should target. It gets a name if it has none.")
    .in_context_menu();

/// The field that the click is for.
struct Field(String);

pub fn pick_target_for(cx: &mut Context, key: &str) -> Outcome {
    cx.require_may_edit().and(require_classes(cx)).and_then(|()| TargetTool.take_up(cx))?;
    cx.set_note(Field(key.into()));
    cx.announce("Click the entity to target.");
    Ok(())
}

struct TargetTool;

impl Tool for TargetTool {
    fn id(&self) -> ToolId {
        ToolId::in_any_phase("target")
    }

    fn take_up(&self, cx: &mut Context) -> Outcome {
        cx.set_note(Field("target".into()));
        cx.tool = self.id();
        Ok(())
    }

    fn intent(&self, cx: &Context, _: Modifiers, target: Target) -> Intent {
        let is_game_entity =
            |id: &EntityId| cx.level().get(*id).and_then(|it| it.class()).is_some_and(|it| it != "worldspawn");
        let found = target.hit.and_then(|hit| cx.level().lineage(hit.id).map(|it| it.id).find(is_game_entity));
        let act = Act::command(found.map(|_| "target it"), move |cx| {
            let Some(id) = found else { refuse!("Click an entity that has a class, or press Escape.") };
            let key = cx.note::<Field>().map_or("target".into(), |it| it.0.clone());
            cx.tool = ToolId::SELECT;
            set_target(cx, &key, id)
        });
        Intent::either(Some(Act { outlines: found, ..act.with_cursor(Cursor::Crosshair) }), None)
    }
}
