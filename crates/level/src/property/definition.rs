//! What a property is, and a constructor for each type of one.

use std::ops::RangeInclusive;

use crate::property::value::{Unit, Value};
use crate::{Colour, EntityId, Outcome};

pub(crate) const XYZ: &[&str] = &["X", "Y", "Z"];

/// A kind of record that has properties.
pub trait Subject: Sized + 'static {
    /// In the order that the inspector shows them.
    fn properties() -> &'static [Property<Self>];

    /// Those that this record may have, if it is quick to tell.
    fn likely_properties(&self) -> &'static [Property<Self>] {
        Self::properties()
    }

    /// Whether it may point at any entity, if it is quick to tell.
    fn may_refer(&self) -> bool {
        true
    }

    /// Those that point at an entity.
    fn reference_properties() -> impl Iterator<Item = &'static Property<Self>> {
        Self::properties().iter().filter(|property| matches!(property.kind, Kind::Reference { .. }))
    }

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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Switch,
    Text,
    /// Its value is text, as `#rrggbb`.
    Colour,
    /// One of `(id, label)`.
    Choice(&'static [(&'static str, &'static str)]),
    Number(Unit),
    /// With the label of each.
    Numbers(&'static [&'static str], Unit),
    /// Points at an entity, which `needs` to have the component of this key.
    Reference {
        needs: Option<&'static str>,
    },
    /// With the reason.
    ReadOnly(&'static str),
}

/// Where the inspector shows a property.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Section {
    Identity,
    Transform,
    Shape,
    Image,
    Cutting,
    Game,
    Surface,
    Glow,
    /// The switches that add and remove components.
    Presence,
    /// By its key.
    Component(&'static str),
    Units,
    Sun,
    Sky,
    Player,
    /// Shown some other way: in the outliner, or through another property.
    Elsewhere,
}

/// Its place among a property's numbers, and the number.
type BadNumber = (usize, f64);
type Reader<T, R> = Box<dyn Fn(&T) -> Option<R> + Send + Sync>;
type Writer<T> = Box<dyn Fn(&mut T, &Value) -> Outcome + Send + Sync>;
type Ranges<T> = Box<dyn Fn(&T, usize) -> Option<RangeInclusive<f64>> + Send + Sync>;

pub struct Property<T> {
    /// As in the level file.
    pub path: &'static str,
    pub label: &'static str,
    pub section: Section,
    pub kind: Kind,
    /// Whether it can change while the entity is locked.
    pub ignores_lock: bool,
    /// `None` for a record that lacks it.
    pub(crate) get: Reader<T, Value>,
    /// It is given only a value of its kind and in its range.
    pub(crate) set: Writer<T>,
    pub(crate) range: Ranges<T>,
    /// Every record passes through this, so it allocates nothing.
    pub(crate) find_bad_number: Option<Reader<T, BadNumber>>,
}

/// A function that can be kept in the registry.
pub(crate) trait Kept: Copy + Send + Sync + 'static {}

impl<F: Copy + Send + Sync + 'static> Kept for F {}

pub(crate) fn is_allowed(number: f64, range: &RangeInclusive<f64>, unit: Unit) -> bool {
    range.contains(&number) && (unit != Unit::Count || number.fract() == 0.0)
}

/// The path and the label.
pub(crate) type Name = (&'static str, &'static str);

/// A getter gives the value, or an `Option` of it where some records lack the property.
impl<T: 'static> Property<T> {
    fn new(
        (path, label): Name,
        kind: Kind,
        get: impl Fn(&T) -> Option<Value> + Kept,
        set: impl Fn(&mut T, &Value) -> Outcome + Kept,
    ) -> Self {
        let (get, set, range) = (Box::new(get), Box::new(set), Box::new(|_: &T, _| None));
        Self {
            path,
            label,
            section: Section::Elsewhere,
            kind,
            ignores_lock: false,
            get,
            set,
            range,
            find_bad_number: None,
        }
    }

    pub(crate) fn switch<R: Into<Option<bool>>>(
        name: Name,
        get: impl Fn(&T) -> R + Kept,
        set: impl Fn(&mut T, bool) + Kept,
    ) -> Self {
        Self::new(
            name,
            Kind::Switch,
            move |record| get(record).into().map(Value::Switch),
            move |record, value| {
                set(record, *value == Value::Switch(true));
                Ok(())
            },
        )
    }

    pub(crate) fn text(name: Name, get: fn(&T) -> &str, set: fn(&mut T, String)) -> Self {
        Self::new(
            name,
            Kind::Text,
            move |record| Some(Value::Text(get(record).into())),
            move |record, value| {
                set(record, value.text().into());
                Ok(())
            },
        )
    }

    pub(crate) fn colour(name: Name, get: fn(&T) -> Colour, set: fn(&mut T, Colour)) -> Self {
        Self::new(
            name,
            Kind::Colour,
            move |record| Some(Value::Text(get(record).to_string())),
            move |record, value| Colour::parse(value.text()).map(|colour| set(record, colour)),
        )
    }

    /// It goes by places in `options`.
    pub(crate) fn choice<R: Into<Option<usize>> + 'static>(
        name: Name,
        options: &'static [(&'static str, &'static str)],
        get: fn(&T) -> R,
        set: fn(&mut T, usize),
    ) -> Self {
        let get = move |record: &T| Some(Value::Text(options[get(record).into()?].0.into()));
        Self::new(name, Kind::Choice(options), get, move |record, value| {
            options.iter().position(|(id, _)| *id == value.text()).into_iter().for_each(|choice| set(record, choice));
            Ok(())
        })
    }

    pub(crate) fn number<R: Into<Option<f64>> + 'static>(
        name: Name,
        unit: Unit,
        range: fn(&T) -> RangeInclusive<f64>,
        get: fn(&T) -> R,
        set: fn(&mut T, f64),
    ) -> Self {
        let find_bad =
            move |record: &T| Some((0, get(record).into().filter(|it| !is_allowed(*it, &range(record), unit))?));
        Self {
            range: Box::new(move |record, _| Some(range(record))),
            find_bad_number: Some(Box::new(find_bad)),
            ..Self::new(
                name,
                Kind::Number(unit),
                move |record| get(record).into().map(Value::Number),
                move |record, value| {
                    value.numbers().iter().for_each(|number| set(record, *number));
                    Ok(())
                },
            )
        }
    }

    pub(crate) fn numbers<const N: usize>(
        name: Name,
        (parts, unit): (&'static [&'static str], Unit),
        range: fn(&T, usize) -> RangeInclusive<f64>,
        get: fn(&T) -> Option<[f64; N]>,
        set: fn(&mut T, [f64; N]) -> Outcome,
    ) -> Self {
        let find_bad = move |record: &T| {
            get(record)?.into_iter().enumerate().find(|(part, it)| !is_allowed(*it, &range(record, *part), unit))
        };
        Self {
            range: Box::new(move |record, part| Some(range(record, part))),
            find_bad_number: Some(Box::new(find_bad)),
            ..Self::new(
                name,
                Kind::Numbers(parts, unit),
                move |record| Some(Value::Numbers(get(record)?.into())),
                move |record, value| value.numbers().try_into().map_or(Ok(()), |numbers| set(record, numbers)),
            )
        }
    }

    pub(crate) fn reference(
        name: Name,
        needs: Option<&'static str>,
        get: fn(&T) -> Option<EntityId>,
        set: fn(&mut T, Option<EntityId>),
    ) -> Self {
        Self::new(
            name,
            Kind::Reference { needs },
            move |record| Some(Value::Reference(get(record))),
            move |record, value| {
                set(record, value.target());
                Ok(())
            },
        )
    }

    pub(crate) fn read_only(name: Name, reason: &'static str, get: fn(&T) -> Option<f64>) -> Self {
        Self::new(name, Kind::ReadOnly(reason), move |record| get(record).map(Value::Number), |_, _| Ok(()))
    }

    pub(crate) fn shown_in(self, section: Section) -> Self {
        Self { section, ..self }
    }

    pub(crate) fn despite_lock(self) -> Self {
        Self { ignores_lock: true, ..self }
    }

    /// It is computed from another property, and is no key of the file.
    pub(crate) fn derived(self) -> Self {
        Self { find_bad_number: None, ..self }
    }

    /// The same property of a record that this one is a part of. `put` is also given the value that was set.
    pub(crate) fn within<Outer>(
        self,
        part: impl Fn(&Outer) -> Option<T> + Kept,
        put: impl Fn(&mut Outer, T, &Value) + Kept,
    ) -> Property<Outer> {
        let Self { path, label, section, kind, ignores_lock, get, set, range, find_bad_number } = self;
        Property {
            path,
            label,
            section,
            kind,
            ignores_lock,
            get: Box::new(move |outer| get(&part(outer)?)),
            set: Box::new(move |outer, value| {
                let Some(mut inner) = part(outer) else { return Ok(()) };
                set(&mut inner, value).map(|()| put(outer, inner, value))
            }),
            range: Box::new(move |outer, index| range(&part(outer)?, index)),
            find_bad_number: find_bad_number.map(|find| Box::new(move |outer: &Outer| find(&part(outer)?)) as _),
        }
    }
}

/// The property of a field that is one number, with a fixed range.
macro_rules! amount {
    ($path:literal, $label:literal, $($field:ident).+, $unit:ident, $range:expr) => {
        Property::<Self>::number(($path, $label), $crate::property::Unit::$unit, |_| $range, |it| it.$($field).+, |it, number| it.$($field).+ = number)
    };
}

pub(crate) use amount;

/// The property of a field that is on or off.
macro_rules! flag {
    ($path:literal, $label:literal, $field:ident) => {
        Property::<Self>::switch(($path, $label), |it| it.$field, |it, on| it.$field = on)
    };
}

/// The property of a field that is three numbers, each at most `$limit` from zero.
macro_rules! vector {
    ($path:literal, $label:literal, $field:ident, $unit:ident, $limit:expr) => {
        Property::<Self>::numbers(
            ($path, $label),
            ($crate::property::definition::XYZ, $crate::property::Unit::$unit),
            |_, _| -$limit..=$limit,
            |it| Some(it.$field.to_array()),
            |it, parts| {
                it.$field = parts.into();
                Ok(())
            },
        )
    };
}

/// The property of a field that is a reference.
macro_rules! pointer {
    ($path:literal, $label:literal, $field:ident, $needs:expr) => {
        Property::<Self>::reference(($path, $label), $needs, |it| it.$field, |it, id| it.$field = id)
    };
}

/// Declares an enum whose variants each have a key and a label.
macro_rules! named {
    ($name:ident { $($variant:ident = $key:literal $label:literal,)* }) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub enum $name {
            $($variant,)*
        }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];
            /// The key and the label of each.
            pub const OPTIONS: &[(&str, &str)] = &[$(($key, $label),)*];

            /// In the level file.
            pub fn key(self) -> &'static str {
                Self::OPTIONS[self as usize].0
            }

            pub fn label(self) -> &'static str {
                Self::OPTIONS[self as usize].1
            }
        }
    };
}

/// The property of a field that is such an enum.
macro_rules! one_of {
    ($path:literal, $label:literal, $field:ident: $kind:ident) => {
        Property::<Self>::choice(
            ($path, $label),
            $kind::OPTIONS,
            |it| it.$field as usize,
            |it, choice| it.$field = $kind::ALL[choice],
        )
    };
}

pub(crate) use {flag, named, one_of, pointer, vector};
