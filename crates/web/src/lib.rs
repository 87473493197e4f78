//! Blockyard in a browser tab: start-up, IndexedDB, files, the clipboard and the script API.
//!
//! This crate knows no editing rules. It compiles to nothing for other targets.
//!
//! It is a part of the app, and no interface for other programs.
#![doc(hidden)]
#![cfg(target_arch = "wasm32")]

mod address;
mod api;
mod app;
mod arrivals;
mod autosave;
mod backup;
mod clipboard;
mod crash;
mod cutting;
mod database;
mod dropped;
mod exchange;
mod files;
mod folder;
mod images;
mod library;
mod listeners;
mod notices;
mod opening;
mod page;
mod page_events;
mod pointer_lock;
mod remembered;
mod requests;
mod script_values;
mod session;
mod shared;
mod sharing;
mod shelf;
mod snapshots;
mod source;
mod tabs;
mod tasks;
mod thumbnails;
mod viewport;

pub use api::Api;
pub use app::start;
pub use listeners::Listeners;
