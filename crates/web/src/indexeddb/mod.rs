//! IndexedDB as a [`blockyard_storage::Store`].

pub(crate) mod connection;
pub(crate) mod store;
