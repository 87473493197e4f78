//! Leaving kinds of things out of the view. None of it is in the level.

use blockyard_level::Outcome;
use blockyard_level::quake::ToolKind;

use crate::interaction::action::{Action, action};
use crate::viewport::class_marks::AllTargetLines;
use crate::viewport::wire_marks::AllWires;
use crate::{Context, Repaint};

macro_rules! shows {
    ($id:literal, $label:literal, $kind:ident) => {
        action($id, $label, |cx| toggle(cx, ToolKind::$kind))
            .on_when(|cx| !cx.selector.scope.filtered.contains(&ToolKind::$kind))
            .in_viewer()
    };
}

pub(crate) const SKY: Action = shows!("show.sky", "Show Sky", Sky);
pub(crate) const CLIPS: Action = shows!("show.clips", "Show Clips", Clip);
pub(crate) const TRIGGERS: Action = shows!("show.triggers", "Show Triggers", Trigger);
pub(crate) const HINTS: Action = shows!("show.hints", "Show Hints", Hint);
pub(crate) const LIQUIDS: Action = shows!("show.liquids", "Show Liquids", Liquid);
pub(crate) const ENTITIES: Action = shows!("show.game_entities", "Show Game Entities", GameEntity);
pub(crate) const TARGETS: Action = action("show.targets", "Show All Target Lines", |cx| {
    cx.set_note(AllTargetLines(!AllTargetLines::are_shown(cx)));
    Ok(())
})
.on_when(AllTargetLines::are_shown)
.about("Those of the selection always show.")
.read_only();

pub(crate) const WIRES: Action = action("show.wires", "Show All Wires", |cx| {
    cx.set_note(AllWires(!AllWires::are_shown(cx)));
    Ok(())
})
.on_when(AllWires::are_shown)
.about("Those of the selection always show.")
.read_only();

fn toggle(cx: &mut Context, kind: ToolKind) -> Outcome {
    let filtered = &mut cx.selector.scope.filtered;
    match filtered.iter().position(|other| *other == kind) {
        Some(place) => _ = filtered.remove(place),
        None => filtered.push(kind),
    }
    cx.document.repaint = Repaint::Everything;
    let level = cx.level();
    cx.propose_selection(
        cx.selection().filtered(|id| level.get(id).is_some_and(|it| !cx.selector.is_filtered_out(level, it))),
    )
}
