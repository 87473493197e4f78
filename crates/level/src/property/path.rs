//! Reading and writing a property by its name.

use std::ops::RangeInclusive;

use super::{Kind, Property, Subject, Unit, Value};
use crate::{Colour, Entity, Outcome, Refusal, format_number, refuse};

/// A whole property, or one number of it.
pub struct Path<T: 'static = Entity> {
    pub property: &'static Property<T>,
    pub part: Option<usize>,
}

impl<T> Clone for Path<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Path<T> {}

impl<T> PartialEq for Path<T> {
    fn eq(&self, other: &Self) -> bool {
        (self.property.path, self.part) == (other.property.path, other.part)
    }
}

impl<T: Subject> Path<T> {
    /// Reads `block.size`, or for one number `block.size.1`, `block.size[1]` or `block.size.y`.
    pub fn parse(text: &str) -> Outcome<Self> {
        let find = |path: &str| T::properties().find(|property| property.path == T::registered(path));
        let one_number = || {
            let (path, part) = text.trim_end_matches(']').rsplit_once(['.', '['])?;
            let property = find(path)?;
            let Kind::Numbers { parts, .. } = property.kind else { return None };
            let by_name = || parts.iter().position(|name| name.replace('−', "-").eq_ignore_ascii_case(part));
            let part = part.parse().ok().or_else(by_name).filter(|part| *part < parts.len())?;
            Some(Self { property, part: Some(part) })
        };
        find(text).map(|property| Self { property, part: None }).or_else(one_number).ok_or_else(|| {
            let known: Vec<_> = T::properties().map(|property| property.path).collect();
            Refusal(format!("There is no property \"{text}\". The properties are {}.", known.join(", ")))
        })
    }

    pub fn get(self, record: &T) -> Option<Value> {
        Some(match self.property.kind {
            Kind::Switch { get, .. } => Value::Switch(get(record)?),
            Kind::Text { get, .. } => Value::Text(get(record)?.into()),
            Kind::Colour { get, .. } => Value::Text(get(record)?.to_string()),
            Kind::Choice { options, get, .. } => Value::Text(options[get(record)?].0.into()),
            Kind::Number { get, .. } | Kind::ReadOnly { get, .. } => Value::Number(get(record)?),
            Kind::Numbers { get, .. } => match self.part {
                Some(part) => Value::Number(get(record)?[part]),
                None => Value::Numbers(get(record)?.to_vec()),
            },
        })
    }

    /// The value nearest to `number` that a drag may reach.
    pub fn clamp(self, record: &T, number: f64) -> f64 {
        let Some((range, unit)) = self.range(record) else { return number };
        let number = if unit == Unit::Count { number.round() } else { number };
        number.min((range.end() * 1e6).floor() / 1e6).max(*range.start())
    }

    fn range(self, record: &T) -> Option<(RangeInclusive<f64>, Unit)> {
        match self.property.kind {
            Kind::Number { range, unit, .. } => Some((range(record), unit)),
            Kind::Numbers { range, unit, .. } => Some((range(record, self.part?), unit)),
            _ => None,
        }
    }

    /// Checks `value` and writes it. Writing the present value changes nothing.
    pub fn set(self, record: &mut T, value: &Value) -> Outcome {
        let Property { path, kind, .. } = self.property;
        if let Kind::ReadOnly { reason, .. } = kind {
            refuse!("{path} is read-only: {reason}.");
        }
        let Some(present) = self.get(record) else {
            refuse!("{} has no property {path}.", record.label());
        };
        if present == *value {
            return Ok(());
        }
        self.write(record, value).map_err(|cause| Refusal(format!("{}: {cause}.", record.label())))
    }

    fn write(self, record: &mut T, value: &Value) -> Outcome {
        let path = record.path_of(self.property);
        match (&self.property.kind, value) {
            (Kind::Switch { set, .. }, Value::Switch(on)) => set(record, *on),
            (Kind::Switch { .. }, _) => refuse!("{path} must be true or false"),
            (Kind::Text { set, .. }, Value::Text(text)) => set(record, text.clone()),
            (Kind::Colour { set, .. }, Value::Text(text)) => set(record, Colour::parse(text)?),
            (Kind::Text { .. } | Kind::Colour { .. } | Kind::ReadOnly { .. }, _) => refuse!("{path} must be text"),
            (Kind::Choice { options, set, .. }, _) => {
                let ids: Vec<_> = options.iter().map(|(id, _)| *id).collect();
                match ids.iter().position(|id| matches!(value, Value::Text(text) if text == id)) {
                    Some(index) => set(record, index),
                    None => refuse!("{path} must be one of {}", ids.join(", ")),
                }
            }
            (Kind::Number { set, .. }, Value::Number(number)) => {
                self.check(record, *number)?;
                set(record, number + 0.0);
            }
            (Kind::Number { .. }, _) => refuse!("{path} must be a number"),
            (Kind::Numbers { parts, get, set, .. }, _) => {
                let mut numbers = get(record).map_or_else(Vec::new, |numbers| numbers.to_vec());
                match (self.part, value) {
                    (Some(part), Value::Number(number)) => numbers[part] = *number,
                    (Some(_), _) => refuse!("{path} must be a number"),
                    (None, Value::Numbers(all)) if all.len() == parts.len() => numbers.clone_from(all),
                    (None, _) => refuse!("{path} must be a list of {} numbers", parts.len()),
                }
                for (part, number) in numbers.iter_mut().enumerate() {
                    Self { part: Some(part), ..self }.check(record, *number)?;
                    *number += 0.0;
                }
                set(record, &numbers)?;
            }
        }
        Ok(())
    }

    pub(super) fn check(self, record: &T, number: f64) -> Outcome {
        let Some((range, unit)) = self.range(record) else { return Ok(()) };
        let is_whole_enough = unit != Unit::Count || number.fract() == 0.0;
        if range.contains(&number) && is_whole_enough {
            return Ok(());
        }
        let path = record.path_of(self.property);
        if !number.is_finite() {
            refuse!("{path} must be a finite number, not {number}");
        }
        let ([low, high], suffix) = ([*range.start(), *range.end()].map(format_number), unit.suffix());
        let number = if number.abs() < 1e15 { number.to_string() } else { format_number(number) };
        let kind = if is_whole_enough { "" } else { "a whole number " };
        refuse!("{path} must be {kind}between {low}{suffix} and {high}{suffix}, not {number}{suffix}")
    }
}
