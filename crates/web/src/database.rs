//! IndexedDB. `levels` holds a small header for each level, and `chunks` the rest, keyed `[level, name]`.
//! `prefabs` is the personal library, as level files keyed by name.

use std::cell::RefCell;
use std::rc::Rc;

use blockyard_formats::Chunk;
use idb::builder::ObjectStoreBuilder;
use idb::{KeyRange, ObjectStore, Query, TransactionMode};
use js_sys::Array;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;

const LEVELS: &str = "levels";
const CHUNKS: &str = "chunks";
const PREFABS: &str = "prefabs";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Header {
    pub(crate) version: u64,
    pub(crate) name: String,
    /// Counts writes, so that a tab can tell when another has written.
    pub(crate) revision: u64,
    pub(crate) entities: usize,
    /// Milliseconds since 1970.
    pub(crate) modified: f64,
}

/// A level's records as they are stored.
#[derive(Serialize)]
pub(crate) struct Records {
    pub(crate) header: String,
    pub(crate) chunks: Vec<(String, String)>,
}

pub(crate) enum Written {
    Yes,
    /// The stored revision was not the one before this, so nothing was written.
    Conflict,
}

/// Why storage failed, as a clause for the user.
pub(crate) struct StorageError(pub(crate) String);

impl From<idb::Error> for StorageError {
    fn from(error: idb::Error) -> Self {
        let is_full = format!("{error:?}").contains("Quota");
        Self(
            if is_full { "the browser's storage is full" } else { "the browser's storage is blocked or failing" }
                .into(),
        )
    }
}

/// Opens on first use, and again after a failure.
#[derive(Clone, Default)]
pub(crate) struct Database(Rc<RefCell<Option<Rc<idb::Database>>>>);

impl Database {
    async fn transaction(&self, stores: &[&str], mode: TransactionMode) -> Result<idb::Transaction, StorageError> {
        let known = self.0.take();
        let connection = match known {
            Some(connection) => connection,
            None => {
                let builder = idb::Database::builder("blockyard").version(1);
                let builder = [LEVELS, CHUNKS, PREFABS]
                    .map(ObjectStoreBuilder::new)
                    .into_iter()
                    .fold(builder, |all, store| all.add_object_store(store));
                let mut connection = builder.build().await?;
                // An open connection would keep a newer Blockyard in another tab from upgrading.
                connection.on_version_change(|event| {
                    _ = idb::DatabaseEvent::database(&event).map(|database| database.close())
                });
                Rc::new(connection)
            }
        };
        let transaction = connection.transaction(stores, mode)?;
        self.0.replace(Some(connection));
        Ok(transaction)
    }

    pub(crate) async fn prefabs(&self) -> Result<Vec<String>, StorageError> {
        let transaction = self.transaction(&[PREFABS], TransactionMode::ReadOnly).await?;
        Ok(transaction.object_store(PREFABS)?.get_all(None, None)?.await?.iter().map(text).collect())
    }

    /// Sets or removes one, and gives what was there.
    pub(crate) async fn swap_prefab(&self, name: &str, new: Option<&str>) -> Result<Option<String>, StorageError> {
        let transaction = self.transaction(&[PREFABS], TransactionMode::ReadWrite).await?;
        let (store, key) = (transaction.object_store(PREFABS)?, JsValue::from(name));
        let old = store.get(key.clone())?.await?;
        match new {
            Some(new) => _ = store.put(&new.into(), Some(&key))?,
            None => _ = store.delete(key)?,
        }
        commit(transaction).await.map(|()| old.as_ref().map(text))
    }

    async fn begin(&self, mode: TransactionMode) -> Result<(idb::Transaction, ObjectStore, ObjectStore), StorageError> {
        let transaction = self.transaction(&[LEVELS, CHUNKS], mode).await?;
        let (levels, chunks) = (transaction.object_store(LEVELS)?, transaction.object_store(CHUNKS)?);
        Ok((transaction, levels, chunks))
    }

    /// Every level's id, with its header if that can be read, the latest first.
    pub(crate) async fn list(&self) -> Result<Vec<(String, Option<Header>)>, StorageError> {
        let (_transaction, levels, _) = self.begin(TransactionMode::ReadOnly).await?;
        let ids = levels.get_all_keys(None, None)?.await?.into_iter().map(|id| text(&id));
        let headers = levels.get_all(None, None)?.await?;
        let mut all: Vec<(_, Option<Header>)> =
            ids.zip(headers.iter().map(|header| serde_json::from_str(&text(header)).ok())).collect();
        all.sort_by_key(|(_, header)| std::cmp::Reverse(header.as_ref().map(|header| header.modified as u64)));
        Ok(all)
    }

    pub(crate) async fn read(&self, id: &str) -> Result<Option<Records>, StorageError> {
        let (_transaction, levels, chunks) = self.begin(TransactionMode::ReadOnly).await?;
        let Some(header) = levels.get(JsValue::from(id))?.await? else { return Ok(None) };
        let range = || {
            // Arrays sort after every string.
            KeyRange::bound(&Array::of1(&id.into()), &Array::of2(&id.into(), &Array::new()), None, None)
                .map(|range| Some(Query::from(range)))
        };
        let names = chunks.get_all_keys(range()?, None)?.await?.into_iter().map(|key| text(&Array::from(&key).get(1)));
        let chunks = names.zip(chunks.get_all(range()?, None)?.await?.iter().map(text)).collect();
        Ok(Some(Records { header: text(&header), chunks }))
    }

    /// Writes all or nothing, and only on top of the revision before `header`'s.
    pub(crate) async fn write(&self, id: &str, header: &Header, changed: &[Chunk]) -> Result<Written, StorageError> {
        let (transaction, levels, chunks) = self.begin(TransactionMode::ReadWrite).await?;
        let stored_revision = match levels.get(JsValue::from(id))?.await? {
            Some(stored) => serde_json::from_str::<Header>(&text(&stored)).ok().map(|stored| stored.revision),
            None => Some(0),
        };
        if stored_revision != Some(header.revision - 1) {
            return Ok(Written::Conflict);
        }
        let put_all = || {
            for chunk in changed {
                let key: JsValue = Array::of2(&id.into(), &chunk.name().into()).into();
                match &chunk.text {
                    Some(text) => _ = chunks.put(&text.into(), Some(&key))?,
                    None => _ = chunks.delete(key)?,
                }
            }
            levels.put(&serde_json::json!(header).to_string().into(), Some(&id.into()))
        };
        if let Err(error) = put_all() {
            _ = transaction.abort();
            return Err(error.into());
        }
        commit(transaction).await.map(|()| Written::Yes)
    }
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
