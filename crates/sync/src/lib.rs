//! A level that several people edit at once. A Yjs document is the truth, and the level is what that gives once mended.
//!
//! This crate knows nothing of the editor, sockets or the clock.

mod connection;
mod invitation;
mod numbering;
mod overtaking;
mod projection;
mod properties;
mod reading;
mod records;
mod room;
mod sheet;
mod undoing;
mod writing;

pub use connection::{Connection, Standing};
pub use invitation::{Invitation, LIVE_KEY};
pub use room::{Bearing, Room};
pub use writing::Edit;
