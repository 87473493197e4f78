//! Blockyard in a browser tab: start-up, IndexedDB, files, the clipboard and the script API.
//!
//! This crate knows no editing or saving rules. It compiles to nothing for other targets.
#![cfg(target_arch = "wasm32")]

mod app;
mod browser;
mod exchange;
mod indexeddb;
mod library;
mod live;
mod painting;
mod pointer_lock;
mod script;
mod tasks;
mod update;
mod viewport;
mod window;

pub use script::api::Api;
pub use script::listeners::Listeners;
pub use window::start::start;
