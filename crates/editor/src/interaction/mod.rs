//! The traits and types that tools, gestures and actions are made of.

pub(crate) mod action;
pub(crate) mod gesture;
pub(crate) mod intent;
pub(crate) mod open_gesture;
pub(crate) mod tool;
