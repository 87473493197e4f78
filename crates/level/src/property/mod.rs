//! The property registry: each property's type, unit and range, and whether it can be edited.
//!
//! The inspector is drawn from it, and typed, scripted and loaded values are checked against it.

mod component;
mod entity;
mod material;
mod path;
mod shape;
mod world;

use std::ops::{Deref, RangeInclusive};

pub use self::path::Path;

use crate::{Colour, Component, Entity, Outcome};

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    Switch(bool),
    Number(f64),
    Numbers(Vec<f64>),
    Text(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unit {
    None,
    /// A whole number.
    Count,
    Metres,
    Degrees,
    Speed,
    Acceleration,
}

impl Unit {
    pub fn suffix(self) -> &'static str {
        match self {
            Self::None | Self::Count => "",
            Self::Metres => " m",
            Self::Degrees => "°",
            Self::Speed => " m/s",
            Self::Acceleration => " m/s²",
        }
    }
}

/// A property's numbers, held without allocating because every record is checked through them.
#[derive(Clone, Copy)]
pub struct Numbers([f64; 6], usize);

impl Numbers {
    fn of<const N: usize>(values: &[f64; N]) -> Self {
        Self(std::array::from_fn(|part| values.get(part).copied().unwrap_or(0.0)), N)
    }
}

impl Deref for Numbers {
    type Target = [f64];

    fn deref(&self) -> &[f64] {
        &self.0[..self.1]
    }
}

/// A kind of record that has properties.
pub trait Subject: Sized + 'static {
    /// In the order that the inspector shows them.
    fn properties() -> impl Iterator<Item = &'static Property<Self>>;

    fn label(&self) -> String;

    /// What the level file calls a property of this record.
    fn path_of(&self, property: &Property<Self>) -> String {
        property.path.into()
    }

    /// The path in the registry that a path from outside stands for.
    fn registered(path: &str) -> &str {
        path
    }
}

/// A property's type, with the way to read and write it. A getter gives `None` for a record
/// that lacks the component.
#[non_exhaustive]
pub enum Kind<T = Entity> {
    Switch {
        get: fn(&T) -> Option<bool>,
        set: fn(&mut T, bool),
    },
    Text {
        get: fn(&T) -> Option<&str>,
        set: fn(&mut T, String),
    },
    /// Its value is text, as `#rrggbb`.
    Colour {
        get: fn(&T) -> Option<Colour>,
        set: fn(&mut T, Colour),
    },
    /// One of `(id, label)`.
    Choice {
        options: &'static [(&'static str, &'static str)],
        get: fn(&T) -> Option<usize>,
        set: fn(&mut T, usize),
    },
    Number {
        unit: Unit,
        range: fn(&T) -> RangeInclusive<f64>,
        get: fn(&T) -> Option<f64>,
        set: fn(&mut T, f64),
    },
    Numbers {
        /// The labels of the components.
        parts: &'static [&'static str],
        unit: Unit,
        /// Of one component.
        range: fn(&T, usize) -> RangeInclusive<f64>,
        get: fn(&T) -> Option<Numbers>,
        set: fn(&mut T, &[f64]) -> Outcome,
    },
    ReadOnly {
        reason: &'static str,
        get: fn(&T) -> Option<f64>,
    },
}

/// Where the inspector shows a property.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Section {
    Identity,
    Transform,
    Shape,
    Image,
    Cutting,
    Game,
    Surface,
    /// The switches that add and remove components.
    Presence,
    Of(Component),
    Sun,
    Sky,
    Player,
    /// Shown some other way: in the outliner, or through another property.
    Elsewhere,
}

pub struct Property<T = Entity> {
    /// As in the level file.
    pub path: &'static str,
    pub label: &'static str,
    pub section: Section,
    pub kind: Kind<T>,
    /// Whether it can change while the entity is locked.
    pub ignores_lock: bool,
    /// Computed from another property, and not a key of the file.
    derived: bool,
}

impl<T> Property<T> {
    const fn new(path: &'static str, label: &'static str, section: Section, kind: Kind<T>) -> Self {
        Self { path, label, section, kind, ignores_lock: false, derived: false }
    }

    const fn despite_lock(mut self) -> Self {
        self.ignores_lock = true;
        self
    }

    const fn derived(mut self) -> Self {
        self.derived = true;
        self
    }
}

pub(crate) fn check_stored_numbers<T: Subject>(record: &T) -> Outcome {
    for property in T::properties().filter(|property| !property.derived) {
        let path = |part| Path { property, part: Some(part) };
        match property.kind {
            Kind::Number { get, .. } => get(record).map_or(Ok(()), |number| path(0).check(record, number))?,
            Kind::Numbers { get, .. } => {
                let Some(numbers) = get(record) else { continue };
                numbers.iter().enumerate().try_for_each(|(part, number)| path(part).check(record, *number))?;
            }
            _ => {}
        }
    }
    Ok(())
}
