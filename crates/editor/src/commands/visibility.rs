use blockyard_level::Outcome;
use blockyard_level::property::{Path, Value};

use crate::{Editor, Slot};

impl Editor {
    /// Turns on `hidden` or `locked` for every member.
    pub(crate) fn flag_selection(&mut self, flag: &str) -> Outcome {
        self.set_property(Slot::Selection(Path::parse(flag)?), &Value::Switch(true))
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
