//! What is kept in each table of a [`crate::Store`].

pub(crate) mod levels;
pub(crate) mod records;
pub(crate) mod snapshots;
