//! Saving, snapshots, the library and tabs, with real editors on a store in memory.

mod browser;
mod fixtures;
mod library;
mod memory;
mod saving;
mod snapshots;
mod tabs;
