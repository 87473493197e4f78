//! Switches such as `hidden`, `locked` and `cutter`, for the selection or the whole level.

use blockyard_level::Outcome;
use blockyard_level::property::{Path, Value};

use crate::{Editor, Slot};

impl Editor {
    pub(crate) fn hide_selection(&mut self) -> Outcome {
        self.set_property(Slot::Selection(Path::parse("hidden")?), &Value::Switch(true))
    }

    pub(crate) fn is_on_for_selection(&self, switch: &str) -> bool {
        let shared = Path::parse(switch).ok().and_then(|path| self.shared_value(path));
        shared.is_some_and(|shared| !shared.mixed && shared.value == Value::Switch(true))
    }

    pub(crate) fn toggle_on_selection(&mut self, switch: &str) -> Outcome {
        self.set_property(Slot::Selection(Path::parse(switch)?), &Value::Switch(!self.is_on_for_selection(switch)))
    }

    /// Turns off `hidden` or `locked` throughout the level.
    pub(crate) fn clear_flag(&mut self, flag: &str, label: &str) -> Outcome {
        let (path, off) = (<Path>::parse(flag)?, Value::Switch(false));
        let flagged = self.level().walk().filter(|entity| path.get(entity).as_ref() != Some(&off));
        // What a prefab hides or locks is part of its design.
        let ids: Vec<_> =
            flagged.map(|entity| entity.id).filter(|id| self.require_no_closed_parts([*id]).is_ok()).collect();
        self.perform(label, |edit| ids.into_iter().try_for_each(|id| edit.edit(id, |entity| path.set(entity, &off))))
    }
}
