//! `window.blockyard`.

pub(crate) mod api;
pub(crate) mod listeners;
mod values;
