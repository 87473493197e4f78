//! A level is a small header in `levels`, and the rest in `chunks`.

use std::collections::HashSet;

use blockyard_formats::{Chunk, ChunkedLevel, VERSION};
use blockyard_level::Level;
use serde::{Deserialize, Serialize};

use crate::database::records::{self, Rows, rows_in};
use crate::store::Stored;
use crate::{Key, StorageError, Store, Table};

/// The name of the row that makes a level live. Those of its updates begin with it.
pub const INVITATION: &str = "live";
pub(crate) const GONE: &str = "It is no longer in this browser.";

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Header {
    pub(crate) version: u64,
    pub name: String,
    /// Counts writes, so that a tab can tell when another has written.
    pub revision: u64,
    pub entities: usize,
    /// Milliseconds since 1970.
    pub modified: f64,
}

/// A level's records as they are stored.
#[derive(Serialize)]
pub struct Records {
    header: String,
    chunks: Rows,
    /// They hold keys, and so are in no download.
    #[serde(skip)]
    pub(crate) live: Rows,
}

pub(crate) enum Written {
    Yes,
    /// The stored revision was not the one before this, so nothing was written.
    Conflict,
}

impl Header {
    pub(crate) fn of(level: &ChunkedLevel, revision: u64, modified: f64) -> Self {
        Self { version: VERSION.into(), name: level.name().into(), revision, entities: level.entity_count(), modified }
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
    pub fn decode(&self) -> Result<(Level, ChunkedLevel, Header), String> {
        let header = Header::parse(&self.header)?;
        header.decode(&self.chunks).map(|(level, chunks)| (level, chunks, header))
    }
}

/// Every level's id, with its header if that can be read, the latest first.
pub(crate) async fn list(store: &dyn Store) -> Stored<Vec<(String, Option<Header>)>> {
    let rows = records::all(store, Table::Levels, None).await?;
    let mut all: Vec<(_, Option<Header>)> =
        rows.into_iter().map(|(id, header)| (id, serde_json::from_str(&header).ok())).collect();
    all.sort_by_key(|(_, header)| std::cmp::Reverse(header.as_ref().map(|header| header.modified as u64)));
    Ok(all)
}

/// One that no stored level has.
pub(crate) async fn name_for_copy(store: &dyn Store, name: &str) -> String {
    let stored = list(store).await.unwrap_or_default();
    let taken: HashSet<_> = stored.into_iter().filter_map(|(_, header)| Some(header?.name)).collect();
    let mut names = (1..).map(|copy| if copy == 1 { format!("{name} copy") } else { format!("{name} copy {copy}") });
    names.find(|name| !taken.contains(name)).unwrap_or_default()
}

pub(crate) async fn read(store: &dyn Store, id: &str) -> Result<Records, String> {
    let read = async {
        let transaction = store.begin(&[Table::Levels, Table::Chunks], false).await?;
        let Some(header) = transaction.get(Table::Levels, Key::named(id)).await? else { return Ok(None) };
        let (live, chunks) = rows_in(&*transaction, Table::Chunks, Some(id))
            .await?
            .into_iter()
            .partition(|(name, _)| name.starts_with(INVITATION));
        Ok(Some(Records { header, chunks, live }))
    };
    read.await.map_err(|StorageError(cause)| format!("Reading failed: {cause}."))?.ok_or_else(|| GONE.into())
}

/// The inner error says why what is stored cannot be read.
pub(crate) async fn header(store: &dyn Store, id: &str) -> Stored<Option<Result<Header, String>>> {
    Ok(records::get(store, Table::Levels, id).await?.as_deref().map(Header::parse))
}

/// Removes all that is stored of a level. With `only_from_trash`, not if another tab has put it back.
pub(crate) async fn erase(store: &dyn Store, id: &str, only_from_trash: bool) -> Stored {
    let transaction = store.begin(&Table::ALL, true).await?;
    if only_from_trash && transaction.get(Table::Trash, Key::named(id)).await?.is_none() {
        return Err(StorageError("that level is no longer in the trash".into()));
    }
    for table in [Table::Levels, Table::Thumbnails, Table::Trash] {
        transaction.set(table, Key::named(id), None)?;
    }
    for table in [Table::Chunks, Table::Snapshots, Table::Pieces] {
        transaction.remove_all_of(table, id)?;
    }
    transaction.commit().await
}

/// Writes all or nothing, and only on top of the revision before `header`'s.
pub(crate) async fn write(
    store: &dyn Store,
    id: &str,
    header: &Header,
    changed: &[Chunk],
    live: &[(String, Option<String>)],
) -> Stored<Written> {
    let transaction = store.begin(&[Table::Levels, Table::Chunks], true).await?;
    // The writes go out behind the question, and are taken back if its answer is wrong. That saves a round trip.
    let stored = transaction.get(Table::Levels, Key::named(id));
    let put = changed
        .iter()
        .try_for_each(|chunk| transaction.set(Table::Chunks, Key::of(id, &chunk.name()), chunk.text.as_deref()))
        .and_then(|()| {
            live.iter().try_for_each(|(name, text)| transaction.set(Table::Chunks, Key::of(id, name), text.as_deref()))
        })
        .and_then(|()| transaction.set(Table::Levels, Key::named(id), Some(&serde_json::json!(header).to_string())));
    let revision_of = |stored: String| serde_json::from_str::<Header>(&stored).ok().map(|it| it.revision);
    if stored.await?.map_or(Some(0), revision_of) != Some(header.revision - 1) {
        return Ok(Written::Conflict);
    }
    put?;
    transaction.commit().await.map(|()| Written::Yes)
}
