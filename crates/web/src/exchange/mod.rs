//! What comes in and goes out: files, pictures, links and the clipboard.

pub(crate) mod clipboard;
pub(crate) mod comparing;
pub(crate) mod deferred;
pub(crate) mod disk;
pub(crate) mod export;
pub(crate) mod files;
mod game_files;
pub(crate) mod images;
mod import;
mod notes;
pub(crate) mod pictures;
pub(crate) mod purpose;
pub(crate) mod sharing;
pub(crate) mod video;
