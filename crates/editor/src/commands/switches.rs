//! Switches such as `hidden`, `locked` and `cutter`, for the selection or the whole level.

use blockyard_level::property::{Path, Value};
use blockyard_level::{Entity, Outcome};

use crate::commands::admission::{on_selection, require_solid_selected};
use crate::interaction::action::{Action, action};
use crate::{Context, Slot, set_property};

pub(crate) const CUTTER: Action = action("model.cutter", "Cutter", |cx| toggle_on_selection(cx, "cutter"))
    .requires(require_solid_selected)
    .keys(&["Shift+C"])
    .about("Take its volume out of the solids that it overlaps.")
    .on_when(|cx| is_on_for_selection(cx, "cutter"))
    .in_context_menu();
pub(crate) const HIDE: Action = on_selection("edit.hide", "Hide", hide_selection).keys(&["H"]).in_context_menu();
pub(crate) const SHOW_ALL: Action =
    action("edit.show_all", "Show All", |cx| clear_flag(cx, "hidden", "Show All")).keys(&["Alt+H"]);
pub(crate) const LOCK: Action = on_selection("edit.lock", "Lock", |cx| toggle_on_selection(cx, "locked"))
    .on_when(|cx| is_on_for_selection(cx, "locked"))
    .keys(&["L"])
    .in_context_menu();
pub(crate) const UNLOCK_ALL: Action =
    action("edit.unlock_all", "Unlock All", |cx| clear_flag(cx, "locked", "Unlock All")).keys(&["Alt+L"]);

pub(crate) fn hide_selection(cx: &mut Context) -> Outcome {
    set_property(cx, Slot::Selection(Path::parse("hidden")?), &Value::Switch(true))
}

pub(crate) fn is_on_for_selection(cx: &Context, switch: &str) -> bool {
    let shared = Path::parse(switch).ok().and_then(|path| cx.shared_value(path));
    shared.is_some_and(|shared| !shared.mixed && shared.value == Value::Switch(true))
}

pub(crate) fn toggle_on_selection(cx: &mut Context, switch: &str) -> Outcome {
    set_property(cx, Slot::Selection(Path::parse(switch)?), &Value::Switch(!is_on_for_selection(cx, switch)))
}

/// Turns off `hidden` or `locked` throughout the level.
pub(crate) fn clear_flag(cx: &mut Context, flag: &str, label: &str) -> Outcome {
    let (path, off) = (Path::<Entity>::parse(flag)?, Value::Switch(false));
    let flagged = cx.level().walk().filter(|entity| path.get(entity).as_ref() != Some(&off));
    // What a prefab hides or locks is part of its design.
    let ids: Vec<_> =
        flagged.map(|entity| entity.id).filter(|id| cx.document.require_no_closed_parts([*id]).is_ok()).collect();
    cx.perform(label, |edit| ids.into_iter().try_for_each(|id| edit.edit(id, |entity| path.set(entity, &off))))
}
