//! Keeping levels: autosave, snapshots, the library, and which tab edits.
//!
//! This crate knows nothing of the browser. It reaches a database through [`Store`], other tabs through [`Peers`],
//! and the editor and the clock through [`Host`]. An error that is a `String` is a sentence for the user.

mod autosave;
mod database;
pub mod following;
mod host;
pub mod library;
pub mod live;
pub mod opening;
mod peers;
pub mod prefabs;
pub mod saving;
pub mod snapshots;
mod store;
mod tab;

pub use autosave::{Autosave, SaveState};
pub use database::levels::{Header, Records};
pub use host::{Host, News, Pending, Wait};
pub use peers::{Lock, Peers};
pub use store::{Key, StorageError, Store, Table, Transaction};
pub use tab::Tab;
