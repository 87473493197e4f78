//! The gestures that no one tool owns.

pub(crate) mod array;
pub(crate) mod classing;
pub(crate) mod clips;
pub(crate) mod diagram;
pub(crate) mod field;
pub(crate) mod ghost;
pub(crate) mod marquee;
pub(crate) mod mesh_operations;
pub(crate) mod modeling;
pub(crate) mod operation;
pub(crate) mod paint;
pub(crate) mod place;
pub(crate) mod points;
pub(crate) mod resize;
pub(crate) mod route;
pub(crate) mod slide;
pub(crate) mod transform;
pub(crate) mod turn;
pub(crate) mod typed;
pub(crate) mod wiring;
