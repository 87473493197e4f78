//! How machines, flows and scenarios are laid out, and what is where. Nothing here changes the level.

pub(crate) mod board;
mod flow;
mod machine;
mod scenario;
pub(crate) mod sheet;
