//! Blockyard in a browser tab: start-up, IndexedDB, files, the clipboard and the script API.
//!
//! This crate knows no editing rules. It compiles to nothing for other targets.
#![cfg(target_arch = "wasm32")]

mod api;
mod app;
mod arrivals;
mod autosave;
mod database;
mod dropped;
mod exchange;
mod files;
mod images;
mod library;
mod page;
mod pointer_lock;
mod remembered;
mod requests;
mod session;
mod shelf;
mod tasks;
mod viewport;

pub use api::Api;
pub use app::start;
pub use session::Listeners;
