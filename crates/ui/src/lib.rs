//! The panels, menus and dialogs, in egui. They read the editor's state and send it input and actions.
//!
//! This crate knows nothing of the browser. What needs one goes through [`Host`] and [`HostCommand`].
//!
//! It is a part of the app, and no interface for other programs.
#![doc(hidden)]

mod assets;
mod bars;
mod components;
mod controls;
mod dialogs;
mod history;
mod host;
mod icons;
mod inspector;
mod keys;
mod layout;
mod menus;
mod messages;
mod outliner;
mod pacer;
mod properties;
mod theme;
mod viewer;
mod viewport;
mod widgets;
mod workspace;
mod world;

pub use controls::{Control, VisibleControls};
pub use host::{
    Folder, Host, HostCommand, LevelCommand, LibraryCommand, NARROW, Notice, Safety, SaveState, Sharing, ShelvedPrefab,
    SnapshotCommand, StoredLevel, StoredSnapshot,
};
pub use layout::Layout;
pub use workspace::Workspace;
