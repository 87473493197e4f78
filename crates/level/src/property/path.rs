//! Reading and writing a property by its name.

use std::ops::RangeInclusive;

use crate::property::definition::{Kind, Property, Subject, is_allowed};
use crate::property::value::{Unit, Value};
use crate::{Outcome, Refusal, format_number, refuse};

/// How a refusal names a property: as a file does, or as the inspector does.
#[derive(Clone, Copy)]
pub(crate) enum Wording {
    Keys,
    Labels,
}

/// A whole property, or one number of it.
pub struct Path<T: 'static> {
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
        let find = |path: &str| T::properties().iter().find(|property| property.path == T::registered(path));
        let one_number = || {
            let (path, part) = text.trim_end_matches(']').rsplit_once(['.', '['])?;
            let property = find(path)?;
            let Kind::Numbers(parts, _) = property.kind else { return None };
            let by_name = || parts.iter().position(|name| name.replace('−', "-").eq_ignore_ascii_case(part));
            let part = part.parse().ok().or_else(by_name).filter(|part| *part < parts.len())?;
            Some(Self { property, part: Some(part) })
        };
        find(text).map(|property| Self { property, part: None }).or_else(one_number).ok_or_else(|| {
            let known: Vec<_> = T::properties().iter().map(|property| property.path).collect();
            Refusal(format!("There is no property \"{text}\". The properties are {}.", known.join(", ")))
        })
    }

    pub fn get(self, record: &T) -> Option<Value> {
        match ((self.property.get)(record)?, self.part) {
            (Value::Numbers(numbers), Some(part)) => Some(Value::Number(numbers[part])),
            (value, _) => Some(value),
        }
    }

    /// The value nearest to `number` that a drag may reach.
    pub fn clamp(self, record: &T, number: f64) -> f64 {
        let Some((range, unit)) = self.range(record) else { return number };
        let number = if unit == Unit::Count { number.round() } else { number };
        number.min((range.end() * 1e6).floor() / 1e6).max(*range.start())
    }

    fn range(self, record: &T) -> Option<(RangeInclusive<f64>, Unit)> {
        match self.property.kind {
            Kind::Number(unit) => Some(((self.property.range)(record, 0)?, unit)),
            Kind::Numbers(_, unit) => Some(((self.property.range)(record, self.part?)?, unit)),
            _ => None,
        }
    }

    /// Checks `value` and writes it. Writing the present value changes nothing.
    pub fn set(self, record: &mut T, value: &Value) -> Outcome {
        let Property { path, kind, .. } = self.property;
        if let Kind::ReadOnly(reason) = kind {
            refuse!("{path} is read-only: {reason}.");
        }
        let Some(present) = self.get(record) else {
            refuse!("{} has no {}.", record.label(), self.property.label);
        };
        if present == *value {
            return Ok(());
        }
        self.write(record, value).map_err(|cause| Refusal(format!("{}: {cause}.", record.label())))
    }

    fn write(self, record: &mut T, value: &Value) -> Outcome {
        let path = self.property.label;
        let checked = |part, number: f64| {
            Self { part: Some(part), ..self }.check(record, number, Wording::Labels).map(|()| number + 0.0)
        };
        let value = match (self.property.kind, value) {
            (Kind::Switch, Value::Switch(_))
            | (Kind::Text | Kind::Colour, Value::Text(_))
            | (Kind::Reference { .. }, Value::Reference(_)) => value.clone(),
            (Kind::Switch, _) => refuse!("{path} must be true or false"),
            (Kind::Text | Kind::Colour | Kind::ReadOnly(_), _) => refuse!("{path} must be text"),
            (Kind::Reference { .. }, _) => refuse!("{path} must be the id of an entity, or null"),
            (Kind::Choice(options), _) if options.iter().any(|(id, _)| *id == value.text()) => value.clone(),
            (Kind::Choice(options), _) => {
                refuse!("{path} must be one of {}", Vec::from_iter(options.iter().map(|(id, _)| *id)).join(", "))
            }
            (Kind::Number(_), Value::Number(number)) => Value::Number(checked(0, *number)?),
            (Kind::Number(_), _) => refuse!("{path} must be a number"),
            (Kind::Numbers(parts, _), _) => {
                let mut numbers = (self.property.get)(record).map_or_else(Vec::new, |present| present.numbers().into());
                match (self.part, value) {
                    (Some(part), Value::Number(number)) => numbers[part] = *number,
                    (Some(_), _) => refuse!("{path} must be a number"),
                    (None, Value::Numbers(all)) if all.len() == parts.len() => numbers.clone_from(all),
                    (None, _) => refuse!("{path} must be a list of {} numbers", parts.len()),
                }
                Value::Numbers(
                    numbers
                        .into_iter()
                        .enumerate()
                        .map(|(part, number)| checked(part, number))
                        .collect::<Outcome<_>>()?,
                )
            }
        };
        (self.property.set)(record, &value)
    }

    fn check(self, record: &T, number: f64, wording: Wording) -> Outcome {
        let Some((range, unit)) = self.range(record) else { return Ok(()) };
        if is_allowed(number, &range, unit) {
            return Ok(());
        }
        let path = match (wording, self.property.kind, self.part) {
            (Wording::Keys, ..) => record.path_of(self.property),
            (Wording::Labels, Kind::Numbers(parts, _), Some(part)) => {
                format!("{} {}", self.property.label, parts[part])
            }
            (Wording::Labels, ..) => self.property.label.into(),
        };
        if !number.is_finite() {
            refuse!("{path} must be a finite number, not {number}");
        }
        let ([low, high], suffix) = ([*range.start(), *range.end()].map(format_number), unit.suffix());
        let kind = if unit == Unit::Count && number.fract() != 0.0 { "a whole number " } else { "" };
        let number = if number.abs() < 1e15 { number.to_string() } else { format_number(number) };
        refuse!("{path} must be {kind}between {low}{suffix} and {high}{suffix}, not {number}{suffix}")
    }
}

pub(crate) fn check_stored_numbers<T: Subject>(record: &T, wording: Wording) -> Outcome {
    record.likely_properties().iter().try_for_each(|property| {
        match property.find_bad_number.as_ref().and_then(|find| find(record)) {
            Some((part, number)) => Path { property, part: Some(part) }.check(record, number, wording),
            None => Ok(()),
        }
    })
}
