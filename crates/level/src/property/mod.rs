//! The property registry: each property's type, unit and range, and whether it can be edited.
//!
//! The inspector is drawn from it, and typed, scripted and loaded values are checked against it.

mod registry;

use std::ops::{Deref, RangeInclusive};

pub use registry::PROPERTIES;

use crate::{Entity, Outcome, Refusal, format_number, refuse};

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Switch(bool),
    Number(f64),
    Numbers(Vec<f64>),
    Text(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unit {
    None,
    Metres,
    Degrees,
}

impl Unit {
    pub fn suffix(self) -> &'static str {
        match self {
            Self::None => "",
            Self::Metres => " m",
            Self::Degrees => "°",
        }
    }
}

/// A property's numbers, held without allocating because every record is checked through them.
#[derive(Clone, Copy)]
pub struct Numbers([f64; 6], usize);

impl Numbers {
    fn of(values: &[f64]) -> Self {
        let mut numbers = Self([0.0; 6], values.len());
        numbers.0[..values.len()].copy_from_slice(values);
        numbers
    }
}

impl Deref for Numbers {
    type Target = [f64];

    fn deref(&self) -> &[f64] {
        &self.0[..self.1]
    }
}

/// A property's type, with the way to read and write it. A getter gives `None` for an entity
/// that lacks the component.
pub enum Kind {
    Switch {
        get: fn(&Entity) -> Option<bool>,
        set: fn(&mut Entity, bool),
    },
    Text {
        get: fn(&Entity) -> Option<&str>,
        set: fn(&mut Entity, String),
    },
    /// One of `(id, label)`.
    Choice {
        options: &'static [(&'static str, &'static str)],
        get: fn(&Entity) -> Option<usize>,
        set: fn(&mut Entity, usize),
    },
    Numbers {
        /// The labels of the components. A single number has one, which is empty.
        parts: &'static [&'static str],
        unit: Unit,
        range: fn(&Entity) -> RangeInclusive<f64>,
        get: fn(&Entity) -> Option<Numbers>,
        set: fn(&mut Entity, &[f64]) -> Outcome,
    },
    ReadOnly {
        reason: &'static str,
        get: fn(&Entity) -> Option<f64>,
    },
}

/// Where the inspector shows a property.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Identity,
    Transform,
    Shape,
    Game,
    /// Shown some other way: in the outliner, or through another property.
    Elsewhere,
}

pub struct Property {
    /// As in the level file.
    pub path: &'static str,
    pub label: &'static str,
    pub section: Section,
    pub kind: Kind,
    /// Whether it can change while the entity is locked.
    pub ignores_lock: bool,
    /// Computed from another property, and not a key of the file.
    derived: bool,
}

/// A whole property, or one number of it.
#[derive(Clone, Copy)]
pub struct Path {
    pub property: &'static Property,
    pub part: Option<usize>,
}

impl PartialEq for Path {
    fn eq(&self, other: &Self) -> bool {
        (self.property.path, self.part) == (other.property.path, other.part)
    }
}

impl Path {
    /// Reads `block.size`, or for one number `block.size.1`, `block.size[1]` or `block.size.y`.
    pub fn parse(text: &str) -> Outcome<Self> {
        let find = |path: &str| PROPERTIES.iter().find(|property| property.path == path);
        let one_number = || {
            let (path, part) = text.trim_end_matches(']').rsplit_once(['.', '['])?;
            let property = find(path)?;
            let Kind::Numbers { parts, .. } = property.kind else { return None };
            let by_name = || parts.iter().position(|name| name.replace('−', "-").eq_ignore_ascii_case(part));
            let part = part.parse().ok().or_else(by_name).filter(|part| *part < parts.len())?;
            Some(Self { property, part: Some(part) })
        };
        find(text).map(|property| Self { property, part: None }).or_else(one_number).ok_or_else(|| {
            let known: Vec<_> = PROPERTIES.iter().map(|property| property.path).collect();
            Refusal(format!("There is no property \"{text}\". The properties are {}.", known.join(", ")))
        })
    }

    pub fn get(self, entity: &Entity) -> Option<Value> {
        Some(match self.property.kind {
            Kind::Switch { get, .. } => Value::Switch(get(entity)?),
            Kind::Text { get, .. } => Value::Text(get(entity)?.into()),
            Kind::Choice { options, get, .. } => Value::Text(options[get(entity)?].0.into()),
            Kind::ReadOnly { get, .. } => Value::Number(get(entity)?),
            Kind::Numbers { parts, get, .. } => match self.single_part(parts) {
                Some(part) => Value::Number(get(entity)?[part]),
                None => Value::Numbers(get(entity)?.to_vec()),
            },
        })
    }

    /// The values that a drag may reach.
    pub fn range(self, entity: &Entity) -> Option<RangeInclusive<f64>> {
        match self.property.kind {
            Kind::Numbers { range, .. } => Some(range(entity)),
            _ => None,
        }
    }

    /// Checks `value` and writes it. Writing the present value changes nothing.
    pub fn set(self, entity: &mut Entity, value: &Value) -> Outcome {
        let Property { path, kind, .. } = self.property;
        if let Kind::ReadOnly { reason, .. } = kind {
            refuse!("{path} is read-only: {reason}.");
        }
        let Some(present) = self.get(entity) else {
            refuse!("{} has no property {path}.", entity.label());
        };
        if present == *value {
            return Ok(());
        }
        self.write(entity, value).map_err(|cause| Refusal(format!("{}: {cause}.", entity.label())))
    }

    fn write(self, entity: &mut Entity, value: &Value) -> Outcome {
        let Property { path, kind, .. } = self.property;
        match (kind, value) {
            (Kind::Switch { set, .. }, Value::Switch(on)) => set(entity, *on),
            (Kind::Switch { .. }, _) => refuse!("{path} must be true or false"),
            (Kind::Text { set, .. }, Value::Text(text)) => set(entity, text.clone()),
            (Kind::Text { .. } | Kind::ReadOnly { .. }, _) => refuse!("{path} must be text"),
            (Kind::Choice { options, set, .. }, _) => {
                let ids: Vec<_> = options.iter().map(|(id, _)| *id).collect();
                match ids.iter().position(|id| matches!(value, Value::Text(text) if text == id)) {
                    Some(index) => set(entity, index),
                    None => refuse!("{path} must be one of {}", ids.join(", ")),
                }
            }
            (Kind::Numbers { parts, get, set, .. }, _) => {
                let mut numbers = get(entity).map_or_else(Vec::new, |numbers| numbers.to_vec());
                match (self.single_part(parts), value) {
                    (Some(part), Value::Number(number)) => numbers[part] = *number,
                    (Some(_), _) => refuse!("{path} must be a number"),
                    (None, Value::Numbers(all)) if all.len() == parts.len() => numbers.clone_from(all),
                    (None, _) => refuse!("{path} must be a list of {} numbers", parts.len()),
                }
                self.property.check(entity, &numbers)?;
                numbers.iter_mut().for_each(|number| *number += 0.0);
                set(entity, &numbers)?;
            }
        }
        Ok(())
    }

    fn single_part(self, parts: &[&str]) -> Option<usize> {
        self.part.or((parts.len() == 1).then_some(0))
    }
}

impl Property {
    fn check(&self, entity: &Entity, numbers: &[f64]) -> Outcome {
        let Kind::Numbers { range, unit, .. } = self.kind else { return Ok(()) };
        let (path, range, unit) = (self.path, range(entity), unit.suffix());
        match numbers.iter().find(|number| !range.contains(number)) {
            None => Ok(()),
            Some(number) if !number.is_finite() => refuse!("{path} must be a finite number, not {number}"),
            Some(number) => {
                let [low, high] = [*range.start(), *range.end()].map(format_number);
                let number = if number.abs() < 1e15 { number.to_string() } else { format_number(*number) };
                refuse!("{path} must be between {low}{unit} and {high}{unit}, not {number}{unit}")
            }
        }
    }
}

pub(crate) fn check_stored_numbers(entity: &Entity) -> Outcome {
    for property in PROPERTIES.iter().filter(|property| !property.derived) {
        if let Kind::Numbers { get, .. } = property.kind
            && let Some(numbers) = get(entity)
        {
            property.check(entity, &numbers)?;
        }
    }
    Ok(())
}
