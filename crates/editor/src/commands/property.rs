//! Setting properties.

use blockyard_level::property::{Path, Value};
use blockyard_level::{Entity, EntityId, Material, MaterialId, Outcome, Transaction, World, refuse};

use crate::commands::material::edit_material;
use crate::document::openings::deepen_through;
use crate::{Context, SharedValue};
use blockyard_level::property::Section;

/// A property, with whose it is.
#[derive(Clone, Copy, PartialEq)]
pub enum Slot {
    Selection(Path<Entity>),
    Entity(EntityId, Path<Entity>),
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

    pub(crate) fn label(self, value: Option<&Value>) -> String {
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
pub(crate) struct Admitted {
    pub(crate) slot: Slot,
    ids: Vec<EntityId>,
    /// Around a single entity, whose walls they may have to go through.
    cutters: Vec<EntityId>,
}

impl Admitted {
    /// With `clamps`, a number stops at its limit and is not refused.
    pub(crate) fn set(&self, edit: &mut Transaction, mut value: Value, clamps: bool) -> Outcome {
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

    fn set_on(&self, edit: &mut Transaction, id: EntityId, path: Path<Entity>, value: &Value) -> Outcome {
        let before = edit.require(id)?.clone();
        edit.edit(id, |entity| path.set(entity, value))?;
        if path.property.path == "room.wall" && before != *edit.require(id)? {
            deepen_through(edit, &self.cutters, id)?;
        }

        Ok(())
    }
}

/// `None` unless all that the slot stands for have the property.
pub fn value_of(cx: &Context, slot: Slot) -> Option<SharedValue> {
    let value = match slot {
        Slot::Selection(path) => return cx.shared_value(path),
        Slot::Entity(id, path) => path.get(cx.level().get(id)?),
        Slot::Material(id, path) => path.get(cx.level().materials().get(id)?),
        Slot::World(path) => path.get(cx.level().world()),
    };
    Some(SharedValue { value: value?, mixed: false })
}

/// Sets a property, as one undo entry.
pub fn set_property(cx: &mut Context, slot: Slot, value: &Value) -> Outcome {
    let target = admit_slot(cx, slot)?;
    cx.perform(&slot.label(Some(value)), |edit| target.set(edit, value.clone(), false))
}

pub fn rename_level(cx: &mut Context, name: &str) -> Outcome {
    if name.trim().is_empty() {
        refuse!("A level needs a name.");
    }
    cx.perform("Rename Level", |edit| {
        edit.edit_settings(|settings| settings.name = name.into());
        Ok(())
    })
}

pub(crate) fn admit_slot(cx: &Context, slot: Slot) -> Outcome<Admitted> {
    cx.require_may_edit()?;
    let (ids, ignores_lock) = match slot {
        Slot::Selection(path) => (cx.selection().ids().collect(), path.property.ignores_lock),
        Slot::Entity(id, path) => (vec![id], path.property.ignores_lock),
        Slot::Material(..) | Slot::World(_) => (Vec::new(), true),
    };
    cx.document.require_not_locked(ids.iter().copied().filter(|_| !ignores_lock))?;
    cx.document.require_no_closed_parts(ids.iter().copied())?;
    let only = ids.first().filter(|_| ids.len() == 1).and_then(|id| cx.scene().body(*id));
    Ok(Admitted { slot, cutters: only.map_or(Vec::new(), |body| cx.document.cutters_near(body.bounds())), ids })
}
