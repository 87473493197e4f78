//! What the browser offers, with no knowledge of the app.

pub(crate) mod address;
pub(crate) mod canvas;
pub(crate) mod clipboard;
pub(crate) mod crash;
pub(crate) mod decoders;
pub(crate) mod dropped;
pub(crate) mod files;
pub(crate) mod js;
pub(crate) mod page;
pub(crate) mod parts;
pub(crate) mod remembered;
pub(crate) mod source;
pub(crate) mod tabs;
