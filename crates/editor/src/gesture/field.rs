//! Setting properties: at once, or as a gesture from a field's focus to its blur.

use blockyard_level::property::{Path, Value};
use blockyard_level::{EntityId, Outcome, Refusal, Transaction, refuse};

use super::Activity;
use crate::Editor;

pub(crate) struct FieldEdit {
    ids: Vec<EntityId>,
    path: Path,
    pub(super) dragged: bool,
    /// Why the latest value was not taken.
    pub(super) refusal: Option<Refusal>,
}

impl FieldEdit {
    pub(super) fn label(&self) -> String {
        label(self.path, None)
    }
}

fn label(path: Path, value: Option<&Value>) -> String {
    match (path.property.path, value) {
        ("name", _) => "Rename".into(),
        ("hidden", Some(Value::Switch(on))) => if *on { "Hide" } else { "Show" }.into(),
        ("locked", Some(Value::Switch(on))) => if *on { "Lock" } else { "Unlock" }.into(),
        _ => format!("Set {}", path.property.label),
    }
}

fn set_all(edit: &mut Transaction, ids: &[EntityId], path: Path, value: &Value) -> Outcome {
    ids.iter().try_for_each(|id| edit.edit(*id, |entity| path.set(entity, value)))
}

impl Editor {
    /// Sets one property of every one of `ids`, as one undo entry.
    pub fn set_property(&mut self, ids: &[EntityId], path: Path, value: &Value) -> Outcome {
        self.admit_edit(ids, path)?;
        self.perform(&label(path, Some(value)), |edit| set_all(edit, ids, path, value))
    }

    pub fn rename_level(&mut self, name: &str) -> Outcome {
        if name.trim().is_empty() {
            refuse!("A level needs a name.");
        }
        self.perform("Rename Level", |edit| {
            edit.edit_settings(|settings| settings.name = name.into());
            Ok(())
        })
    }

    fn admit_edit(&self, ids: &[EntityId], path: Path) -> Outcome {
        self.require_no_gesture()?;
        if path.property.ignores_lock { Ok(()) } else { self.require_unlocked(ids.iter().copied()) }
    }

    /// Opens the gesture of a field that gained focus or, with `dragged`, is being scrubbed.
    pub fn begin_edit(&mut self, ids: Vec<EntityId>, path: Path, dragged: bool) -> Outcome {
        let previous = self.finish_edit();
        self.report(previous);
        self.admit_edit(&ids, path)?;
        self.pointer.press = None;
        self.activity = Activity::Editing(FieldEdit { ids, path, dragged, refusal: None });
        Ok(())
    }

    pub fn is_editing(&self, path: Path) -> bool {
        matches!(&self.activity, Activity::Editing(edit) if edit.path == path)
    }

    /// Previews the field's value, or takes the reason why its text is no value. A dragged value
    /// stops at its limit.
    pub fn preview_edit(&mut self, value: Outcome<Value>) {
        let Activity::Editing(field) = &mut self.activity else { return };
        let outcome = value.and_then(|mut value| {
            self.document.preview(|edit| {
                if let (Value::Number(number), true) = (&mut value, field.dragged) {
                    for range in field.ids.iter().filter_map(|id| field.path.range(edit.get(*id)?)) {
                        *number = number.clamp(*range.start(), (range.end() * 1e6).floor() / 1e6);
                    }
                }
                set_all(edit, &field.ids, field.path, &value)
            })
        });
        field.refusal = outcome.err().filter(|_| !field.dragged);
        if field.refusal.is_some() {
            self.document.discard_preview();
        }
    }

    /// Commits the open field, if there is one.
    pub fn finish_edit(&mut self) -> Outcome {
        if matches!(self.activity, Activity::Editing(_)) { self.finish_gesture() } else { Ok(()) }
    }
}
