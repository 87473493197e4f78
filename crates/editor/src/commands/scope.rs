//! Groups, phases and Isolate, which narrow what is worked on without editing it.

use blockyard_level::{EntityId, Outcome, Tier, refuse};

use crate::commands::admission::{require_selection, require_selection_within};
use crate::context::ToolId;
use crate::interaction::action::{Action, action};
use crate::{Context, Phase, Repaint, Selection};

macro_rules! phase {
    ($id:literal, $label:literal, $phase:ident, $about:literal) => {
        action($id, $label, |cx| set_phase(cx, Phase::$phase))
            .on_when(|cx| cx.phase() == Phase::$phase)
            .about($about)
            .ends_gesture()
            .read_only()
    };
}

pub(crate) const ISOLATE: Action = action("view.isolate", "Isolate", toggle_isolation)
    .keys(&["/"])
    .about("Show the selection alone.")
    .requires(|cx| if cx.is_isolating() { Ok(()) } else { require_selection(cx) })
    .on_when(Context::is_isolating)
    .in_context_menu()
    .read_only();
pub(crate) const ISOLATE_STOREY: Action = action("view.isolate_storey", "Isolate Storey", isolate_storey)
    .requires(|cx| storey_of_selection(cx).map(drop))
    .read_only();
pub(crate) const ALL: Action = phase!("phase.all", "All", All, "Select anything.");
pub(crate) const LAND: Action =
    phase!("phase.land", "Land", Land, "Sculpt terrain, and select it and whole buildings.");
pub(crate) const STRUCTURE: Action = phase!("phase.structure", "Structure", Structure, "Select and draw solids.");
pub(crate) const FURNISH: Action =
    phase!("phase.furnish", "Furnish", Furnish, "Select meshes, prefabs, lights and markers.");
pub(crate) const ZONES: Action = action("phase.zones", "Zones", toggle_zones_layer)
    .about("Select whole zones.")
    .on_when(|cx| cx.selector.zones_layer())
    .ends_gesture()
    .read_only();

pub(crate) fn toggle_isolation(cx: &mut Context) -> Outcome {
    let members = (!cx.is_isolating()).then(|| cx.selection().ids().collect());
    cx.selector.isolate(&mut cx.document, members);
    Ok(())
}

pub(crate) fn storey_of_selection(cx: &Context) -> Outcome<EntityId> {
    let storey_of = |id| cx.level().lineage(id).find(|entity| entity.tier() == Some(Tier::Storey)).map(|it| it.id);
    match cx.selection().primary().or(cx.open_group()).and_then(storey_of) {
        Some(storey) => Ok(storey),
        None => refuse!("Select something in a group that is marked as a Storey."),
    }
}

pub(crate) fn isolate_storey(cx: &mut Context) -> Outcome {
    let storey = storey_of_selection(cx)?;
    require_selection_within(cx, cx.level().require(storey)?)?;
    cx.selector.isolate(&mut cx.document, Some([storey].into_iter().collect()));
    Ok(())
}

pub fn set_revealing(cx: &mut Context, is_revealing: bool) {
    (cx.selector.scope.is_revealing, cx.document.repaint) = (is_revealing, Repaint::Everything);
}

pub(crate) fn require_building_phase(cx: &Context) -> Outcome {
    if !BUILDING_PHASES.contains(&cx.phase()) {
        refuse!("Solids are drawn in the Structure phase, or in All.");
    }
    Ok(())
}

pub(crate) fn toggle_zones_layer(cx: &mut Context) -> Outcome {
    cx.selector.scope.zones_layer = !cx.selector.scope.zones_layer;
    set_phase(cx, Phase::Structure)
}

pub(crate) fn switch_to_phase_of(cx: &mut Context, id: EntityId) {
    if cx.selector.scope.phase != Phase::All {
        let outcome = set_phase(cx, cx.selector.phase_of(&cx.document, id));
        cx.report(outcome);
    }
}

/// Leaves all but the outermost `depth` open groups, and selects the last one left.
pub fn leave_groups_to(cx: &mut Context, depth: usize) -> Outcome {
    match cx.selector.scope.open_groups.get(depth) {
        Some(&group) => {
            cx.propose_selection(Selection::of([group]))?;
            cx.selector.leave_groups_without(&mut cx.document, |level, open| !level.is_within(open, group));
            Ok(())
        }
        None => Ok(()),
    }
}

pub(crate) fn set_phase(cx: &mut Context, phase: Phase) -> Outcome {
    cx.selector.scope.phase = phase;
    cx.selector.scope.zones_layer &= phase == Phase::Structure;
    if !cx.tool.phases.contains(&phase) {
        cx.tool = ToolId::SELECT;
    }
    Ok(())
}

/// The phases that solids are drawn in.
pub(crate) const BUILDING_PHASES: &[Phase] = &[Phase::All, Phase::Structure];
