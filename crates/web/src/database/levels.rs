//! A level is a small header in `levels`, and the rest in `chunks`.

use blockyard_formats::{Chunk, ChunkedLevel, VERSION};
use blockyard_level::Level;
use idb::{ObjectStore, TransactionMode};
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;

use super::{
    CHUNKS, Database, LEVELS, PIECES, SNAPSHOTS, STORES, StorageError, THUMBNAILS, TRASH, commit, key_of, range_of,
    records_in, text,
};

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

impl Header {
    pub(crate) fn of(level: &ChunkedLevel, revision: u64) -> Self {
        Self {
            version: VERSION.into(),
            name: level.name().into(),
            revision,
            entities: level.entity_count(),
            modified: js_sys::Date::now(),
        }
    }

    pub(crate) fn decode(&self, chunks: &[(String, String)]) -> Result<(Level, ChunkedLevel), String> {
        let (level, chunks) =
            ChunkedLevel::read(self.version, self.name.clone(), chunks).map_err(|error| error.to_string())?;
        if level.len() != self.entities {
            return Err(format!("It should hold {} entities, but holds {}.", self.entities, level.len()));
        }
        Ok((level, chunks))
    }

    fn parse(text: &str) -> Result<Header, String> {
        // A newer header may have other keys, and its version says more than their lack would.
        let version =
            serde_json::from_str::<serde_json::Value>(text).ok().and_then(|header| header["version"].as_u64());
        if let Some(newer) = version.filter(|version| *version > VERSION.into()) {
            return Err(blockyard_formats::ReadError::Newer(newer).to_string());
        }
        serde_json::from_str(text).map_err(|_| "Its header is damaged.".into())
    }
}

impl Records {
    pub(crate) fn decode(&self) -> Result<(Level, ChunkedLevel, Header), String> {
        let header = Header::parse(&self.header)?;
        header.decode(&self.chunks).map(|(level, chunks)| (level, chunks, header))
    }
}

impl Database {
    async fn begin(&self, mode: TransactionMode) -> Result<(idb::Transaction, ObjectStore, ObjectStore), StorageError> {
        let transaction = self.transaction(&[LEVELS, CHUNKS], mode).await?;
        let (levels, chunks) = (transaction.object_store(LEVELS)?, transaction.object_store(CHUNKS)?);
        Ok((transaction, levels, chunks))
    }

    /// Every level's id, with its header if that can be read, the latest first.
    pub(crate) async fn list(&self) -> Result<Vec<(String, Option<Header>)>, StorageError> {
        let mut all: Vec<(_, Option<Header>)> =
            self.all(LEVELS).await?.into_iter().map(|(id, header)| (id, serde_json::from_str(&header).ok())).collect();
        all.sort_by_key(|(_, header)| std::cmp::Reverse(header.as_ref().map(|header| header.modified as u64)));
        Ok(all)
    }

    pub(crate) async fn read(&self, id: &str) -> Result<Option<Records>, StorageError> {
        let (_transaction, levels, chunks) = self.begin(TransactionMode::ReadOnly).await?;
        let Some(header) = levels.get(JsValue::from(id))?.await? else { return Ok(None) };
        Ok(Some(Records { header: text(&header), chunks: records_in(&chunks, id).await? }))
    }

    /// The inner error says why what is stored cannot be read.
    pub(crate) async fn header(&self, id: &str) -> Result<Option<Result<Header, String>>, StorageError> {
        Ok(self.get(LEVELS, id).await?.as_deref().map(Header::parse))
    }

    /// Removes all that is stored of a level. With `only_from_trash`, not if another tab has put it back.
    pub(crate) async fn erase(&self, id: &str, only_from_trash: bool) -> Result<(), StorageError> {
        let transaction = self.transaction(&STORES, TransactionMode::ReadWrite).await?;
        if only_from_trash && transaction.object_store(TRASH)?.get(JsValue::from(id))?.await?.is_none() {
            return Err(StorageError("that level is no longer in the trash".into()));
        }
        for store in [LEVELS, THUMBNAILS, TRASH] {
            transaction.object_store(store)?.delete(JsValue::from(id))?;
        }
        for store in [CHUNKS, SNAPSHOTS, PIECES] {
            transaction.object_store(store)?.delete(range_of(id)?)?;
        }
        commit(transaction).await
    }

    /// Writes all or nothing, and only on top of the revision before `header`'s.
    pub(crate) async fn write(&self, id: &str, header: &Header, changed: &[Chunk]) -> Result<Written, StorageError> {
        let (transaction, levels, chunks) = self.begin(TransactionMode::ReadWrite).await?;
        // The writes go out behind the question, and are taken back if its answer is wrong. That saves a round trip.
        let stored = levels.get(JsValue::from(id))?.into_future();
        let put_all = || {
            for chunk in changed {
                let key = key_of(id, &chunk.name());
                match &chunk.text {
                    Some(text) => _ = chunks.put(&text.into(), Some(&key))?,
                    None => _ = chunks.delete(key)?,
                }
            }
            levels.put(&serde_json::json!(header).to_string().into(), Some(&id.into()))
        };
        let put = put_all();
        let revision_of = |stored: JsValue| serde_json::from_str::<Header>(&text(&stored)).ok().map(|it| it.revision);
        let is_next = stored.await.map(|stored| stored.map_or(Some(0), revision_of) == Some(header.revision - 1));
        match (is_next, put) {
            (Ok(true), Ok(_)) => {}
            (Ok(false), _) => {
                _ = transaction.abort();
                return Ok(Written::Conflict);
            }
            (Err(error), _) | (_, Err(error)) => {
                _ = transaction.abort();
                return Err(error.into());
            }
        }
        commit(transaction).await.map(|()| Written::Yes)
    }
}
