//! The level itself, and the only ways to change it.

pub(crate) mod change;
mod commit;
mod copies;
pub(crate) mod cost;
mod instances;
pub(crate) mod level;
pub(crate) mod loading;
pub(crate) mod mending;
pub(crate) mod merging;
pub(crate) mod siblings;
pub(crate) mod transaction;
pub(crate) mod usage;
pub(crate) mod validate;
