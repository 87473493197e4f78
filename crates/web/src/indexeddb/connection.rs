use std::cell::RefCell;

use blockyard_storage::{StorageError, Table};
use gloo::events::EventListener;
use idb::TransactionMode;
use idb::builder::ObjectStoreBuilder;
use js_sys::Array;
use wasm_bindgen::prelude::*;

use crate::browser::js::to_js;

#[wasm_bindgen]
extern "C" {
    /// An `IDBDatabase`. The `idb` crate has no way to ask for durability.
    #[derive(Clone)]
    pub type Connection;

    #[wasm_bindgen(method, catch)]
    fn transaction(this: &Connection, stores: Array, mode: JsValue, options: JsValue) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(method)]
    fn close(this: &Connection);
}

thread_local!(static OPEN: RefCell<Option<Connection>> = const { RefCell::new(None) });

pub(super) fn failure(error: idb::Error) -> StorageError {
    let cause = match format!("{error:?}") {
        detail if detail.contains("Quota") => "the browser's storage is full",
        detail if detail.contains("VersionError") => "a newer Blockyard has taken over the browser's storage",
        _ => "the browser's storage is blocked or failing",
    };
    StorageError(cause.into())
}

/// It opens on first use, and again after a failure.
pub(crate) async fn connection() -> Result<Connection, StorageError> {
    if let Some(known) = OPEN.with_borrow(Clone::clone) {
        return Ok(known);
    }
    let stores = Table::ALL.into_iter().map(|table| ObjectStoreBuilder::new(table.name()));
    let builder = stores.fold(idb::Database::builder("blockyard").version(1), |all, store| all.add_object_store(store));
    let connection: Connection = JsValue::from(builder.build().await.map_err(failure)?).unchecked_into();
    // An open connection would keep a newer Blockyard in another tab from upgrading.
    let closing = connection.clone();
    EventListener::once(connection.unchecked_ref(), "versionchange", move |_| closing.close()).forget();
    OPEN.set(Some(connection.clone()));
    Ok(connection)
}

pub(super) async fn begin(tables: &[Table], mode: TransactionMode) -> Result<idb::Transaction, StorageError> {
    let stores = tables.iter().map(|table| JsValue::from(table.name())).collect();
    let begun =
        connection().await?.transaction(stores, mode.into(), to_js(&serde_json::json!({ "durability": "strict" })));
    let begun = begun.inspect_err(|_| OPEN.set(None)).map_err(idb::Error::TransactionOpenFailed);
    begun.and_then(TryInto::try_into).map_err(failure)
}
