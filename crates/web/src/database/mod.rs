//! IndexedDB. Every value is text. `docs/formats.md` gives the layout, which `web/recovery.js` reads too.

mod levels;
mod snapshots;

use std::cell::RefCell;
use std::rc::Rc;

use gloo::events::EventListener;
use idb::builder::ObjectStoreBuilder;
use idb::{KeyRange, ObjectStore, Query, TransactionMode};
use js_sys::Array;
use wasm_bindgen::prelude::*;

use crate::script_values::to_js;

pub(crate) use self::levels::{Header, Records, Written};
pub(crate) use self::snapshots::Manifest;

const LEVELS: &str = "levels";
const CHUNKS: &str = "chunks";
const SNAPSHOTS: &str = "snapshots";
const PIECES: &str = "pieces";
pub(crate) const PREFABS: &str = "prefabs";
pub(crate) const THUMBNAILS: &str = "thumbnails";
pub(crate) const TRASH: &str = "trash";
const STORES: [&str; 7] = [LEVELS, CHUNKS, SNAPSHOTS, PIECES, PREFABS, THUMBNAILS, TRASH];

/// Why storage failed, as a clause for the user.
pub(crate) struct StorageError(pub(crate) String);

impl From<idb::Error> for StorageError {
    fn from(error: idb::Error) -> Self {
        let cause = match format!("{error:?}") {
            detail if detail.contains("Quota") => "the browser's storage is full",
            detail if detail.contains("VersionError") => "a newer Blockyard has taken over the browser's storage",
            _ => "the browser's storage is blocked or failing",
        };
        Self(cause.into())
    }
}

impl From<StorageError> for String {
    fn from(StorageError(cause): StorageError) -> Self {
        format!("That could not be done: {cause}.")
    }
}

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

/// Opens on first use, and again after a failure.
#[derive(Clone, Default)]
pub(crate) struct Database(Rc<RefCell<Option<Connection>>>);

impl Database {
    pub(crate) async fn connection(&self) -> Result<Connection, StorageError> {
        if let Some(known) = self.0.borrow().clone() {
            return Ok(known);
        }
        let builder = idb::Database::builder("blockyard").version(1);
        let builder =
            STORES.map(ObjectStoreBuilder::new).into_iter().fold(builder, |all, store| all.add_object_store(store));
        let connection: Connection = JsValue::from(builder.build().await?).unchecked_into();
        // An open connection would keep a newer Blockyard in another tab from upgrading.
        let closing = connection.clone();
        EventListener::once(connection.unchecked_ref(), "versionchange", move |_| closing.close()).forget();
        self.0.replace(Some(connection.clone()));
        Ok(connection)
    }

    /// A write ends only once it is on the disk, because Saved is shown then.
    async fn transaction(&self, stores: &[&str], mode: TransactionMode) -> Result<idb::Transaction, StorageError> {
        let (stores, options) =
            (stores.iter().copied().map(JsValue::from), serde_json::json!({ "durability": "strict" }));
        let begun = self.connection().await?.transaction(stores.collect(), mode.into(), to_js(&options));
        let begun = begun.inspect_err(|_| _ = self.0.take()).map_err(idb::Error::TransactionOpenFailed)?;
        Ok(begun.try_into()?)
    }

    /// The keys and values of a store whose keys are text.
    pub(crate) async fn all(&self, store: &str) -> Result<Vec<(String, String)>, StorageError> {
        let transaction = self.transaction(&[store], TransactionMode::ReadOnly).await?;
        let store = transaction.object_store(store)?;
        let keys = store.get_all_keys(None, None)?.await?;
        Ok(keys.iter().map(text).zip(store.get_all(None, None)?.await?.iter().map(text)).collect())
    }

    pub(crate) async fn get(&self, store: &str, key: &str) -> Result<Option<String>, StorageError> {
        let transaction = self.transaction(&[store], TransactionMode::ReadOnly).await?;
        Ok(transaction.object_store(store)?.get(JsValue::from(key))?.await?.as_ref().map(text))
    }

    /// Sets or removes one, and gives what was there.
    pub(crate) async fn swap(&self, store: &str, key: &str, new: Option<&str>) -> Result<Option<String>, StorageError> {
        let transaction = self.transaction(&[store], TransactionMode::ReadWrite).await?;
        let (store, key) = (transaction.object_store(store)?, JsValue::from(key));
        let old = store.get(key.clone())?.await?;
        match new {
            Some(new) => _ = store.put(&new.into(), Some(&key))?,
            None => _ = store.delete(key)?,
        }
        commit(transaction).await.map(|()| old.as_ref().map(text))
    }
}

/// The key of one of a level's records.
fn key_of(level: &str, name: &str) -> JsValue {
    Array::of2(&level.into(), &name.into()).into()
}

/// The keys of all of them. Arrays sort after every string.
fn range_of(level: &str) -> Result<Query, StorageError> {
    Ok(KeyRange::bound(&Array::of1(&level.into()), &Array::of2(&level.into(), &Array::new()), None, None)?.into())
}

async fn names_in(store: &ObjectStore, level: &str) -> Result<Vec<String>, StorageError> {
    Ok(store
        .get_all_keys(Some(range_of(level)?), None)?
        .await?
        .iter()
        .map(|key| text(&Array::from(key).get(1)))
        .collect())
}

async fn records_in(store: &ObjectStore, level: &str) -> Result<Vec<(String, String)>, StorageError> {
    let names = names_in(store, level).await?;
    Ok(names.into_iter().zip(store.get_all(Some(range_of(level)?), None)?.await?.iter().map(text)).collect())
}

async fn commit(transaction: idb::Transaction) -> Result<(), StorageError> {
    match transaction.commit()?.await?.is_committed() {
        true => Ok(()),
        false => Err(StorageError("the browser's storage is full or refused the write".into())),
    }
}

/// A record that something else has replaced with an object still comes through, to be reported or downloaded.
fn text(value: &JsValue) -> String {
    value.as_string().or_else(|| js_sys::JSON::stringify(value).ok()?.as_string()).unwrap_or_default()
}
