//! The browser's side of keeping levels. The rules are in `blockyard-storage`.

pub(crate) mod backup;
pub(crate) mod folder;
pub(crate) mod host;
pub(crate) mod levels;
pub(crate) mod notes;
pub(crate) mod opening;
pub(crate) mod prefabs;
pub(crate) mod snapshots;
pub(crate) mod thumbnails;
pub(crate) mod visit;
