//! Walking through a copy of a level, in first person.
//!
//! A [`Runtime`] owns its copy and has no way back to the level. This crate knows nothing of the editor or the clock.

mod obstacles;
mod runtime;
mod spawn;
mod walker;

pub use runtime::{Controls, Runtime, Start};
