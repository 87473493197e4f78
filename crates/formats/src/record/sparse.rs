//! Records that hold only what differs from the usual values.

use blockyard_level::{Colour, EntityId, Outcome};
use glam::{DVec2, DVec3};

/// A value in memory that is written as an `R`.
pub(crate) trait Written<R>: Sized {
    fn write(&self) -> R;
    fn read(record: R) -> Outcome<Self>;
}

/// Declares the record of a type that has usual values, from the fields that the two share.
/// A field may have another key (`as "if"`), and may always be written (`=> true`).
macro_rules! sparse_record {
    ($(#[doc = $doc:literal])* $record:ident for $value:ident { $($(#[doc = $field_doc:literal])* $field:ident: $written:ty $(as $key:literal)? $(=> $always:literal)?,)* }) => {
        $(#[doc = $doc])*
        #[derive(Default, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(deny_unknown_fields, expecting = "an object")]
        pub(crate) struct $record {
            $(
                $(#[doc = $field_doc])*
                $(#[serde(rename = $key)])?
                #[serde(skip_serializing_if = "Option::is_none")]
                $field: Option<$written>,
            )*
        }

        impl $crate::record::sparse::Written<$record> for $value {
            fn write(&self) -> $record {
                let usual = Self::default();
                $record { $($field: (self.$field != usual.$field $(|| $always)?).then(|| self.$field.write()),)* }
            }

            fn read(record: $record) -> blockyard_level::Outcome<Self> {
                let usual = Self::default();
                Ok(Self { $($field: record.$field.map_or(Ok(usual.$field), $crate::record::sparse::Written::read)?,)* })
            }
        }
    };
}

/// Declares the record of an enum whose variants are written in snake case, or as the keys given.
macro_rules! named_record {
    ($record:ident for $value:ident { $($variant:ident $(= $key:literal)?),* }) => {
        #[derive(Clone, Copy, serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(rename_all = "snake_case")]
        pub(crate) enum $record {
            $($(#[serde(rename = $key)])? $variant),*
        }

        impl $crate::record::sparse::Written<$record> for $value {
            fn write(&self) -> $record {
                match self {
                    $(Self::$variant => $record::$variant,)*
                }
            }

            fn read(record: $record) -> blockyard_level::Outcome<Self> {
                Ok(match record {
                    $($record::$variant => Self::$variant),*
                })
            }
        }
    };
}

/// Declares the record of a type that has no fields.
macro_rules! bare_record {
    ($(#[doc = $doc:literal])* $record:ident for $value:ident) => {
        $(#[doc = $doc])*
        #[derive(serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(deny_unknown_fields, expecting = "an empty object")]
        pub(crate) struct $record {}

        impl $crate::record::sparse::Written<$record> for $value {
            fn write(&self) -> $record {
                $record {}
            }

            fn read(_: $record) -> blockyard_level::Outcome<Self> {
                Ok(Self)
            }
        }
    };
}

pub(crate) use bare_record;
pub(crate) use named_record;
pub(crate) use sparse_record;

impl Written<bool> for bool {
    fn write(&self) -> bool {
        *self
    }

    fn read(on: bool) -> Outcome<Self> {
        Ok(on)
    }
}

impl Written<f64> for f64 {
    fn write(&self) -> f64 {
        *self
    }

    fn read(number: f64) -> Outcome<Self> {
        Ok(number + 0.0)
    }
}

impl Written<[f64; 3]> for DVec3 {
    fn write(&self) -> [f64; 3] {
        self.to_array()
    }

    fn read(numbers: [f64; 3]) -> Outcome<Self> {
        Ok(Self::from(numbers) + 0.0)
    }
}

impl Written<[f64; 2]> for DVec2 {
    fn write(&self) -> [f64; 2] {
        self.to_array()
    }

    fn read(numbers: [f64; 2]) -> Outcome<Self> {
        Ok(Self::from(numbers) + 0.0)
    }
}

impl Written<String> for String {
    fn write(&self) -> String {
        self.clone()
    }

    fn read(text: String) -> Outcome<Self> {
        Ok(text)
    }
}

impl Written<String> for Colour {
    fn write(&self) -> String {
        self.to_string()
    }

    fn read(text: String) -> Outcome<Self> {
        Self::parse(&text)
    }
}

/// None is the usual value, and so is never written.
impl Written<u64> for Option<EntityId> {
    fn write(&self) -> u64 {
        self.map_or(0, |id| id.0)
    }

    fn read(id: u64) -> Outcome<Self> {
        Ok(Some(EntityId(id)))
    }
}
