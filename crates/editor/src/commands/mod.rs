//! Edits that take one step, each a function of a `Context` beside its row of the action table.
//! Each is admitted for the whole selection or refused, and is one undo entry.

pub(crate) mod admission;
pub(crate) mod adopt;
pub(crate) mod align;
pub(crate) mod assets;
pub(crate) mod clipboard;
pub(crate) mod component;
pub(crate) mod create;
pub(crate) mod delete;
pub(crate) mod duplicate;
pub(crate) mod elevation;
pub(crate) mod file;
pub(crate) mod group;
pub(crate) mod heights;
pub(crate) mod inspect;
pub(crate) mod mannequin;
pub(crate) mod material;
pub(crate) mod mirror;
mod names;
pub(crate) mod nudge;
pub(crate) mod offered;
pub(crate) mod opening;
pub(crate) mod order;
pub(crate) mod play;
pub(crate) mod prefab;
pub(crate) mod preferences;
pub(crate) mod property;
pub(crate) mod question;
pub(crate) mod scope;
pub(crate) mod select;
pub(crate) mod shape;
pub(crate) mod slice;
pub(crate) mod switches;
pub(crate) mod terrain;
pub(crate) mod undo;
pub(crate) mod view;
pub(crate) mod window;
