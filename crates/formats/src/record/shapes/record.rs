use blockyard_level::Outcome;

/// The record of one kind of shape.
pub(crate) trait ShapeRecord {
    type Shape;

    fn of(shape: &Self::Shape, size: [f64; 3], log: Vec<String>) -> Self;

    fn shape(&self) -> Outcome<Self::Shape>;
}

/// Declares a record with the size before its own keys.
macro_rules! shape_record {
    ($(#[doc = $doc:literal])* $name:ident, $expecting:literal, { $($fields:tt)* }) => {
        crate::record::shapes::record::sizeless_record!($(#[doc = $doc])* $name, $expecting, {
            /// Metres, each from 0.001 to 100,000. The origin is the centre of this box.
            pub(crate) size: [f64; 3],
            $($fields)*
        });
    };
}
pub(crate) use shape_record;

/// The record of a shape whose own numbers give its box.
pub(crate) trait SizelessRecord {
    type Shape;

    fn of(shape: &Self::Shape, log: Vec<String>) -> Self;

    fn shape(&self) -> Outcome<Self::Shape>;
}

/// Declares a record with the log after its own keys.
macro_rules! sizeless_record {
    ($(#[doc = $doc:literal])* $name:ident, $expecting:literal, { $($fields:tt)* }) => {
        $(#[doc = $doc])*
        #[derive(serde::Serialize, serde::Deserialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(deny_unknown_fields, expecting = $expecting)]
        pub(crate) struct $name {
            $($fields)*
            /// Up to 24 lines about the latest edits, for reading only.
            #[serde(default, skip_serializing_if = "Vec::is_empty")]
            pub(crate) log: Vec<String>,
        }
    };
}

pub(crate) use sizeless_record;
