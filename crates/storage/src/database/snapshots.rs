//! A snapshot is a list of chunks in `snapshots`. Their texts are in `pieces`, once for all snapshots of the level.

use std::collections::HashSet;

use serde::{Deserialize, Serialize};

use crate::database::records::{self, Rows, rows_in};
use crate::store::Stored;
use crate::{Header, Key, StorageError, Store, Table};

const AUTOMATIC_KEPT: usize = 20;

#[derive(Debug, Serialize, Deserialize)]
pub struct Manifest {
    pub title: String,
    pub automatic: bool,
    /// The level's own, with `modified` as the time of the snapshot.
    pub header: Header,
    /// The name of each chunk, and of its piece.
    pub(crate) chunks: Rows,
}

/// By id, the latest first, each with its manifest if that can be read.
pub type Manifests = Vec<(String, Option<Manifest>)>;

fn parsed(rows: Rows) -> Manifests {
    rows.into_iter().rev().map(|(id, manifest)| (id, serde_json::from_str(&manifest).ok())).collect()
}

pub(crate) async fn list(store: &dyn Store, level: &str) -> Stored<Manifests> {
    records::all(store, Table::Snapshots, Some(level)).await.map(parsed)
}

pub(crate) async fn piece_names(store: &dyn Store, level: &str) -> Stored<HashSet<String>> {
    store.begin(&[Table::Pieces], false).await?.names(Table::Pieces, Some(level)).await.map(HashSet::from_iter)
}

pub(crate) async fn add_pieces(store: &dyn Store, level: &str, pieces: &Rows) -> Stored {
    let transaction = store.begin(&[Table::Pieces], true).await?;
    pieces.iter().try_for_each(|(name, text)| transaction.set(Table::Pieces, Key::of(level, name), Some(text)))?;
    transaction.commit().await
}

/// The names and texts of a snapshot's chunks.
pub(crate) async fn read(store: &dyn Store, level: &str, manifest: &Manifest) -> Stored<Rows> {
    let (transaction, mut chunks) = (store.begin(&[Table::Pieces], false).await?, Vec::new());
    for (name, piece) in &manifest.chunks {
        let found = transaction.get(Table::Pieces, Key::of(level, piece)).await?;
        chunks.push((name.clone(), found.ok_or_else(missing_piece)?));
    }
    Ok(chunks)
}

pub(crate) async fn drop_unused_pieces(store: &dyn Store, level: &str) -> Stored {
    set(store, level, "", None).await
}

/// Adds or removes one. The oldest automatic ones go, and so do pieces that none has any use for.
pub(crate) async fn set(store: &dyn Store, level: &str, id: &str, new: Option<&Manifest>) -> Stored {
    let transaction = store.begin(&[Table::Snapshots, Table::Pieces], true).await?;
    let mut unused: HashSet<_> = HashSet::from_iter(transaction.names(Table::Pieces, Some(level)).await?);
    if new.is_some_and(|new| new.chunks.iter().any(|(_, piece)| !unused.contains(piece))) {
        return Err(missing_piece());
    }
    let text = new.map(|new| serde_json::json!(new).to_string());
    transaction.set(Table::Snapshots, Key::of(level, id), text.as_deref())?;
    let mut automatic = 0;
    for (id, manifest) in parsed(rows_in(&*transaction, Table::Snapshots, Some(level)).await?) {
        automatic += usize::from(manifest.as_ref().is_some_and(|it| it.automatic));
        match manifest {
            Some(old) if old.automatic && automatic > AUTOMATIC_KEPT => {
                transaction.set(Table::Snapshots, Key::of(level, &id), None)?
            }
            Some(kept) => kept.chunks.iter().for_each(|(_, piece)| _ = unused.remove(piece)),
            // One that cannot be read may need any of them.
            None => unused.clear(),
        }
    }
    unused.iter().try_for_each(|piece| transaction.set(Table::Pieces, Key::of(level, piece), None))?;
    transaction.commit().await
}

fn missing_piece() -> StorageError {
    StorageError("a part of the snapshot is missing from the browser's storage".into())
}
