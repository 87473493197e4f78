//! Setting properties: at once, or as a gesture from a field's focus to its blur.

use blockyard_level::property::{Path, Value};
use blockyard_level::{EntityId, Material, MaterialId, Outcome, Refusal, Transaction, refuse};

use super::Activity;
use crate::Editor;
use crate::commands::material::edit_material;
use crate::opening::carrying_openings;

enum Target {
    Entities(Vec<EntityId>, Path),
    Material(MaterialId, Path<Material>),
}

impl Target {
    /// With `clamps`, a number stops at its limit and is not refused.
    fn set(&self, edit: &mut Transaction, mut value: Value, clamps: bool) -> Outcome {
        if let (Value::Number(number), true) = (&mut value, clamps) {
            *number = match self {
                Self::Entities(ids, path) => {
                    ids.iter().filter_map(|id| edit.get(*id)).fold(*number, |number, it| path.clamp(it, number))
                }
                Self::Material(id, path) => path.clamp(edit.materials().require(*id)?, *number),
            };
        }
        match self {
            Self::Entities(ids, path) => set_all(edit, ids, *path, &value),
            Self::Material(id, path) => edit_material(edit, *id, |material| path.set(material, &value)),
        }
    }
}

pub(crate) struct FieldEdit {
    target: Target,
    pub(super) dragged: bool,
    /// Why the latest value was not taken.
    pub(super) refusal: Option<Refusal>,
}

impl FieldEdit {
    pub(super) fn label(&self) -> String {
        match self.target {
            Target::Entities(_, path) => label(path, None),
            Target::Material(_, path) => material_label(path),
        }
    }
}

pub(crate) fn material_label(path: Path<Material>) -> String {
    if path.property.path == "name" { "Rename Material".into() } else { format!("Set {}", path.property.label) }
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
    ids.iter().try_for_each(|id| carrying_openings(edit, *id, |edit| edit.edit(*id, |entity| path.set(entity, value))))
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
        self.open_field(Target::Entities(ids, path), dragged)
    }

    /// As [`Self::begin_edit`], for a property of a material.
    pub fn begin_material_edit(&mut self, id: MaterialId, path: Path<Material>, dragged: bool) -> Outcome {
        self.open_field(Target::Material(id, path), dragged)
    }

    fn open_field(&mut self, target: Target, dragged: bool) -> Outcome {
        let previous = self.finish_edit();
        self.report(previous);
        match &target {
            Target::Entities(ids, path) => self.admit_edit(ids, *path)?,
            Target::Material(..) => self.require_no_gesture()?,
        }
        self.pointer.press = None;
        self.activity = Activity::Editing(FieldEdit { target, dragged, refusal: None });
        Ok(())
    }

    pub fn is_editing_material(&self, id: MaterialId, path: Path<Material>) -> bool {
        matches!(self.activity, Activity::Editing(FieldEdit { target: Target::Material(own, at), .. }) if (own, at) == (id, path))
    }

    pub fn is_editing(&self, path: Path) -> bool {
        matches!(self.activity, Activity::Editing(FieldEdit { target: Target::Entities(_, own), .. }) if own == path)
    }

    /// Previews the field's value, or takes the reason why its text is no value. A dragged value
    /// stops at its limit.
    pub fn preview_edit(&mut self, value: Outcome<Value>) {
        let Activity::Editing(field) = &mut self.activity else { return };
        let outcome =
            value.and_then(|value| self.document.preview(|edit| field.target.set(edit, value, field.dragged)));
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
