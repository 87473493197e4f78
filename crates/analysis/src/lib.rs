//! Answers about a level: where the player can go and how long it takes, what can be seen, and what is probably a mistake.
//!
//! Long work is `async` and pauses often, on a [`Snapshot`] that nothing changes meanwhile.
//! This crate knows nothing of the editor, the GPU or the clock.

mod follower;
mod polygon;
mod problems;
mod route;
mod scenario;
mod search;
mod sight;
mod sightlines;
mod snapshot;
mod taut;
mod travel;
mod walkable;

pub use follower::Follower;
pub use problems::{Mend, Problem, find_leak, find_problems};
pub use route::{End, Leg, Route};
pub use scenario::{Failure, Verdict, check_scenario};
pub use sight::{Seen, Sight};
pub use sightlines::Sightlines;
pub use snapshot::Snapshot;
pub use travel::{Team, Travel};
pub use walkable::{Walkable, Way};
