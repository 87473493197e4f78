//! The panels, menus and dialogs, in egui. They read the editor's state and send it input and actions.
//!
//! This crate knows nothing of the browser. What needs one goes through [`Host`] and [`HostCommand`].

mod assets;
mod bars;
mod controls;
mod dialogs;
mod fonts;
mod host;
mod icons;
mod keyboard;
mod keys;
mod layout;
mod menus;
mod messages;
mod pacer;
mod panels;
mod people;
mod placement;
mod properties;
mod router;
mod theme;
mod touch;
mod viewer;
mod widgets;
mod workspace;

pub use controls::{Control, VisibleControls};
pub use host::{
    Folder, Host, HostCommand, LevelCommand, LibraryCommand, LibraryPrefab, LiveCommand, NARROW, Notice, Safety,
    SaveState, Sharing, SnapshotCommand, StoredLevel, StoredSnapshot,
};
pub use layout::Layout;
pub use workspace::Workspace;
