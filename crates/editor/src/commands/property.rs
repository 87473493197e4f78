//! Setting properties.

use blockyard_level::property::{Path, Section, Value};
use blockyard_level::{Entity, EntityId, IdMap, Material, MaterialId, Outcome, Pose, Transaction, World, refuse};
use glam::DVec3;

use crate::commands::keying::{Moment, key_value, keyed_value};
use crate::commands::material::edit_material;
use crate::commands::shape::shift_alone;
use crate::document::openings::{deepen_through, top_side};
use crate::viewport::snapping::back_onto_grid;
use crate::{Context, SharedValue};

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

const ANGLES: &str = "rotation_degrees";

/// A rotation can be written in more than one way. These are each entity's latest, and the one before.
#[derive(Clone, Default)]
struct TypedAngles(IdMap<[DVec3; 2]>);

/// As they were typed, for as long as that is the entity's rotation.
fn angles_of(cx: &Context, entity: &Entity) -> DVec3 {
    let mut typed = cx.note::<TypedAngles>().and_then(|all| all.0.get(&entity.id)).into_iter().flatten().copied();
    typed.find(|angles| entity.pose.with_degrees(*angles) == entity.pose).unwrap_or_else(|| entity.pose.degrees())
}

/// A slot that may be edited, with the entities that it stood for when that was decided.
pub(crate) struct Admitted {
    pub(crate) slot: Slot,
    ids: Vec<EntityId>,
    /// Around a single entity, whose walls they may have to go through.
    cutters: Vec<EntityId>,
    /// As each one's rotation was shown, if that is the property.
    angles: IdMap<DVec3>,
    /// A field keeps a solid on its base. A script changes only what it names.
    pub(crate) keeps_base: bool,
    /// The grid that a field's quarter turn keeps a solid on.
    pub(crate) grid: Option<f64>,
    /// With Key on, what a clip can drive is written there.
    key: Option<Moment>,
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

    /// All three, once `value` has been put among them.
    fn angles_for(&self, id: EntityId, value: &Value) -> Option<DVec3> {
        let (mut angles, Slot::Selection(path) | Slot::Entity(_, path)) = (*self.angles.get(&id)?, self.slot) else {
            return None;
        };
        match (path.part, value) {
            (Some(part), Value::Number(number)) => angles[part] = *number,
            (None, Value::Numbers(all)) => angles = DVec3::from(<[f64; 3]>::try_from(&all[..]).ok()?),
            _ => return None,
        }
        Some(angles)
    }

    /// To be called once `value` has been set, so that the fields go on showing what was typed.
    pub(crate) fn remember_angles(&self, cx: &mut Context, value: &Value) {
        if !self.angles.is_empty() {
            let mut typed = cx.note::<TypedAngles>().cloned().unwrap_or_default();
            typed.0.extend(
                self.angles.iter().filter_map(|(id, before)| Some((*id, [self.angles_for(*id, value)?, *before]))),
            );
            cx.set_note(typed);
        }
    }

    fn set_on(&self, edit: &mut Transaction, id: EntityId, path: Path<Entity>, value: &Value) -> Outcome {
        let before = edit.require(id)?.clone();
        if let Some((moment, aspect)) = self.key.and_then(|it| Some((it, before.aspect_of(path)?))) {
            return key_value(edit, moment, &before, (path, aspect), value);
        }
        let old_pose = edit.world_pose(id);
        match self.angles_for(id, value) {
            Some(angles) => {
                edit.edit(id, |it| Path { part: None, ..path }.set(it, &Value::Numbers(angles.to_array().into())))?
            }
            None => edit.edit(id, |entity| path.set(entity, value))?,
        }
        if path.property.path == "shape" && edit.require(id)?.pose != before.pose {
            // Its origin has moved within its box, which its children must not feel.
            let shift = old_pose.inverse().point(edit.world_pose(id).translation);
            edit.set_world_pose(id, old_pose)?;
            shift_alone(edit, id, shift)?;
        }
        let boxed = before.solid.as_ref().filter(|it| it.own_centre.is_none());
        if let Some((old, new)) = boxed.zip(edit.require(id)?.solid.as_ref().map(|it| it.size)) {
            let (up, turn) =
                (top_side(old_pose.rotation), edit.world_pose(id).rotation * old_pose.rotation.conjugate());
            if self.keeps_base && new != old.size && path.property.path != "shape" {
                shift_alone(edit, id, up.normal() * (new - old.size)[up.axis()] / 2.0)?;
            }
            if let Some(grid) = self.grid.filter(|_| self.angles.contains_key(&id)) {
                edit.shift(id, Pose::at(back_onto_grid((old_pose, old.size), turn, grid)))?;
            }
        }
        if path.property.path == "room.wall" && before != *edit.require(id)? {
            deepen_through(edit, &self.cutters, id)?;
        }

        Ok(())
    }
}

/// With Key on, fields show what the sequence makes of the selection.
fn shared_at_playhead(cx: &Context, path: Path<Entity>) -> Option<SharedValue> {
    let (_, time) = cx.timeline.key(cx.level()).filter(|_| cx.selection().len() <= 100)?;
    let contents = cx.timeline.contents(cx.level())?;
    let mut all = cx
        .selection()
        .ids()
        .map(|id| keyed_value(&contents.animation, time, cx.level().get(id)?, path))
        .collect::<Option<Vec<_>>>()?;
    all.pop().map(|value| SharedValue { mixed: all.iter().any(|it| *it != value), value })
}

/// `None` unless all that the slot stands for have the property.
pub fn value_of(cx: &Context, slot: Slot) -> Option<SharedValue> {
    if let Slot::Selection(path) = slot
        && let Some(keyed) = shared_at_playhead(cx, path)
    {
        return Some(keyed);
    }
    let value = match slot {
        Slot::Selection(path)
            if path.property.path == ANGLES && path.part.is_some() && cx.selection().len() <= 1000 =>
        {
            let angle = |id| Some(angles_of(cx, cx.level().get(id)?)[path.part?]);
            let own = angle(cx.selection().primary()?)?;
            return Some(SharedValue {
                value: Value::Number(own),
                mixed: cx.selection().ids().any(|id| angle(id) != Some(own)),
            });
        }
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
    cx.perform(&slot.label(Some(value)), |edit| target.set(edit, value.clone(), false))?;
    target.remember_angles(cx, value);
    Ok(())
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
        // A child goes with its parent, and must not be moved twice.
        Slot::Selection(path) if path.property.is_of_pose() => (cx.selection().roots(cx.level()), false),
        Slot::Selection(path) => (cx.selection().ids().collect(), path.property.ignores_lock),
        Slot::Entity(id, path) => (vec![id], path.property.ignores_lock),
        Slot::Material(..) | Slot::World(_) => (Vec::new(), true),
    };
    cx.level().require_not_locked(ids.iter().copied().filter(|_| !ignores_lock))?;
    cx.document.require_no_closed_parts(ids.iter().copied())?;
    let only = ids.first().filter(|_| ids.len() == 1).and_then(|id| cx.scene().body(*id));
    let turns = matches!(slot, Slot::Selection(path) | Slot::Entity(_, path) if path.property.path == ANGLES);
    let angles =
        ids.iter().filter(|_| turns).filter_map(|id| Some((*id, angles_of(cx, cx.level().get(*id)?)))).collect();
    Ok(Admitted {
        angles,
        keeps_base: false,
        grid: None,
        key: cx.timeline.key(cx.level()),
        slot,
        cutters: only.map_or(Vec::new(), |body| cx.document.cutters_near(body.bounds())),
        ids,
    })
}
