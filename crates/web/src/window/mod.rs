//! Puts the features together, and routes frames, page events and requests to them.

mod frame;
mod notices;
mod page_events;
mod requests;
pub(crate) mod start;
