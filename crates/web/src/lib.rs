//! Blockyard in a browser tab: start-up, IndexedDB, files, the clipboard and the script API.
//!
//! This crate knows no editing rules. It compiles to nothing for other targets.
#![cfg(target_arch = "wasm32")]

mod api;
mod app;
mod arrivals;
mod autosave;
mod crash;
mod database;
mod dropped;
mod exchange;
mod files;
mod images;
mod library;
mod opening;
mod page;
mod pointer_lock;
mod remembered;
mod requests;
mod session;
mod shelf;
mod snapshots;
mod source;
mod tabs;
mod tasks;
mod thumbnails;
mod viewport;

pub use api::Api;
pub use app::start;
pub use session::Listeners;
