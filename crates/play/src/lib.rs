//! Playing a copy of a level in first person: the walker, movers, triggers, enemies and wires.
//!
//! A [`Runtime`] owns its copy and has no way back to the level. This crate knows nothing of the editor or the clock.

mod circuit;
mod diary;
mod enemies;
mod flight;
mod flows;
mod machines;
mod movers;
mod obstacles;
mod player;
mod riding;
mod route;
mod runtime;
mod sensors;
mod sequences;
mod sight;
mod spawn;
mod stage;
mod trail;
mod walker;

pub use circuit::Happening;
pub use diary::{Diary, Entry, Fact};
pub use enemies::eyes_of;
pub use flight::{ARC_STEP, arc_of, launch_point};
pub use player::{CLIMB, Controls, EYES, Input, Start};
pub use runtime::Runtime;
pub use sensors::{APPROACH, BOARDING_SECONDS};
pub use sight::{clear_distance, first_hit};
pub use spawn::free_places;
pub use trail::{Moment, Trail};

/// Seconds. Every frame rate takes the same steps, and so the same path.
pub const STEP: f64 = 1.0 / 120.0;
