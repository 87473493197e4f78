//! What the left button does in the viewport, one tool to a file.

pub(crate) mod any_tool;
pub(crate) mod asking;
pub(crate) mod clip;
pub(crate) mod draft;
pub(crate) mod draw;
mod elements;
pub(crate) mod gizmo;
pub(crate) mod habits;
pub(crate) mod opening;
pub(crate) mod outline;
pub(crate) mod path;
pub(crate) mod picking;
pub(crate) mod pivot;
pub(crate) mod reference_image;
pub(crate) mod ruler;
pub(crate) mod scale;
pub(crate) mod sculpt;
pub(crate) mod select;
pub(crate) mod stretch;
pub(crate) mod target;
pub(crate) mod texture;
mod trail;
