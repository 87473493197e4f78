//! The property registry: each property's type, unit and range, and whether it can be edited.
//!
//! The inspector is drawn from it, and typed, scripted and loaded values are checked against it.
//! Each kind of record lists its own properties, in its own file.

pub(crate) mod definition;
pub(crate) mod path;
mod value;

pub use self::definition::{Kind, Property, Section, Subject};
pub use self::path::Path;
pub use self::value::{Unit, Value};
