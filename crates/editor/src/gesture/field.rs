//! Setting properties: at once, or as a gesture from a field's focus to its blur.

use blockyard_level::property::{Path, Section, Value};
use blockyard_level::{EntityId, Material, MaterialId, Outcome, Refusal, Transaction, World, refuse};

use super::Activity;
use crate::commands::material::edit_material;
use crate::wall_opening::{carrying_openings, deepen_through};
use crate::{Editor, SharedValue};

/// A property, with whose it is.
#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    Selection(Path),
    Entity(EntityId, Path),
    Material(MaterialId, Path<Material>),
    World(Path<World>),
}

impl Slot {
    /// One number of it.
    pub fn part(self, part: usize) -> Self {
        let part = Some(part);
        match self {
            Self::Selection(path) => Self::Selection(Path { part, ..path }),
            Self::Entity(id, path) => Self::Entity(id, Path { part, ..path }),
            Self::Material(id, path) => Self::Material(id, Path { part, ..path }),
            Self::World(path) => Self::World(Path { part, ..path }),
        }
    }

    fn label(self, value: Option<&Value>) -> String {
        let (path, label) = match self {
            Self::Selection(path) | Self::Entity(_, path) if path.property.section == Section::Presence => {
                return format!(
                    "{} {}",
                    if value == Some(&Value::Switch(false)) { "Remove" } else { "Add" },
                    path.property.label
                );
            }
            Self::Selection(path) | Self::Entity(_, path) => (path.property.path, path.property.label),
            Self::Material(_, path) if path.property.path == "name" => return "Rename Material".into(),
            Self::Material(_, path) => (path.property.path, path.property.label),
            Self::World(path) => (path.property.path, path.property.label),
        };
        match (path, value) {
            ("name", _) => "Rename".into(),
            ("hidden", Some(Value::Switch(on))) => if *on { "Hide" } else { "Show" }.into(),
            ("locked", Some(Value::Switch(on))) => if *on { "Lock" } else { "Unlock" }.into(),
            _ => format!("Set {label}"),
        }
    }
}

/// A slot that may be edited, with the entities that it stood for when that was decided.
struct Target {
    slot: Slot,
    ids: Vec<EntityId>,
    /// Around a single entity, whose walls they may have to go through.
    cutters: Vec<EntityId>,
}

impl Target {
    /// With `clamps`, a number stops at its limit and is not refused.
    fn set(&self, edit: &mut Transaction, mut value: Value, clamps: bool) -> Outcome {
        if let (Value::Number(number), true) = (&mut value, clamps) {
            *number = match self.slot {
                Slot::Selection(path) | Slot::Entity(_, path) => self
                    .ids
                    .iter()
                    .filter_map(|id| edit.get(*id))
                    .fold(*number, |number, entity| path.clamp(entity, number)),
                Slot::Material(id, path) => path.clamp(edit.materials().require(id)?, *number),
                Slot::World(path) => path.clamp(edit.world(), *number),
            };
        }
        match self.slot {
            Slot::Selection(path) | Slot::Entity(_, path) => {
                self.ids.iter().try_for_each(|id| self.set_on(edit, *id, path, &value))
            }
            Slot::Material(id, path) => edit_material(edit, id, |material| path.set(material, &value)),
            Slot::World(path) => edit.edit_settings(|settings| path.set(&mut settings.world, &value)),
        }
    }

    fn set_on(&self, edit: &mut Transaction, id: EntityId, path: Path, value: &Value) -> Outcome {
        let before = edit.require(id)?.clone();
        carrying_openings(edit, id, |edit| edit.edit(id, |entity| path.set(entity, value)))?;
        if path.property.path == "room.wall" && before != *edit.require(id)? {
            deepen_through(edit, &self.cutters, id)?;
        }

        Ok(())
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
        self.target.slot.label(None)
    }
}

impl Editor {
    /// `None` unless all that the slot stands for have the property.
    pub fn value_of(&self, slot: Slot) -> Option<SharedValue> {
        let value = match slot {
            Slot::Selection(path) => return self.shared_value(path),
            Slot::Entity(id, path) => path.get(self.level().get(id)?),
            Slot::Material(id, path) => path.get(self.level().materials().get(id)?),
            Slot::World(path) => path.get(self.level().world()),
        };
        Some(SharedValue { value: value?, mixed: false })
    }

    /// Sets a property, as one undo entry.
    pub fn set_property(&mut self, slot: Slot, value: &Value) -> Outcome {
        let target = self.admit(slot)?;
        self.perform(&slot.label(Some(value)), |edit| target.set(edit, value.clone(), false))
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

    fn admit(&self, slot: Slot) -> Outcome<Target> {
        self.require_may_edit()?;
        let (ids, ignores_lock) = match slot {
            Slot::Selection(path) => (self.selection.ids().collect(), path.property.ignores_lock),
            Slot::Entity(id, path) => (vec![id], path.property.ignores_lock),
            Slot::Material(..) | Slot::World(_) => (Vec::new(), true),
        };
        self.require_not_locked(ids.iter().copied().filter(|_| !ignores_lock))?;
        self.require_no_closed_parts(ids.iter().copied())?;
        let only = ids.first().filter(|_| ids.len() == 1).and_then(|id| self.scene().body(*id));
        Ok(Target { slot, cutters: only.map_or(Vec::new(), |body| self.cutters_near(body.bounds())), ids })
    }

    /// Opens the gesture of a field that gained focus or, with `dragged`, is being scrubbed.
    pub fn begin_edit(&mut self, slot: Slot, dragged: bool) -> Outcome {
        let previous = self.finish_edit();
        self.report(previous);
        self.activity = Activity::Editing(FieldEdit { target: self.admit(slot)?, dragged, refusal: None });
        self.pointer.press = None;
        Ok(())
    }

    /// Whether a field that is not being dragged has the open gesture.
    pub fn is_typing(&self) -> bool {
        self.activity.is_typing()
    }

    pub fn is_editing(&self, slot: Slot) -> bool {
        matches!(&self.activity, Activity::Editing(edit) if edit.target.slot == slot)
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
