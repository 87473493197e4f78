//! A snapshot is a list of chunks in `snapshots`. Their texts are in `pieces`, once for all snapshots of the level.

use std::collections::HashSet;

use idb::TransactionMode;
use serde::{Deserialize, Serialize};

use super::{Database, Header, PIECES, SNAPSHOTS, StorageError, commit, key_of, names_in, records_in, text};

const AUTOMATIC_KEPT: usize = 20;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Manifest {
    pub(crate) title: String,
    pub(crate) automatic: bool,
    /// The level's own, with `modified` as the time of the snapshot.
    pub(crate) header: Header,
    /// The name of each chunk, and of its piece.
    pub(crate) chunks: Vec<(String, String)>,
}

/// The latest first, each with its manifest if that can be read.
type Listed = Vec<(String, Option<Manifest>)>;

fn parsed(records: Vec<(String, String)>) -> Listed {
    records.into_iter().rev().map(|(id, manifest)| (id, serde_json::from_str(&manifest).ok())).collect()
}

impl Database {
    pub(crate) async fn snapshots(&self, level: &str) -> Result<Listed, StorageError> {
        let transaction = self.transaction(&[SNAPSHOTS], TransactionMode::ReadOnly).await?;
        records_in(&transaction.object_store(SNAPSHOTS)?, level).await.map(parsed)
    }

    pub(crate) async fn piece_names(&self, level: &str) -> Result<HashSet<String>, StorageError> {
        let transaction = self.transaction(&[PIECES], TransactionMode::ReadOnly).await?;
        names_in(&transaction.object_store(PIECES)?, level).await.map(HashSet::from_iter)
    }

    pub(crate) async fn add_pieces(&self, level: &str, pieces: &[(String, String)]) -> Result<(), StorageError> {
        let transaction = self.transaction(&[PIECES], TransactionMode::ReadWrite).await?;
        for (name, text) in pieces {
            transaction.object_store(PIECES)?.put(&text.into(), Some(&key_of(level, name)))?;
        }
        commit(transaction).await
    }

    /// The names and texts of a snapshot's chunks.
    pub(crate) async fn read_snapshot(
        &self,
        level: &str,
        manifest: &Manifest,
    ) -> Result<Vec<(String, String)>, StorageError> {
        let transaction = self.transaction(&[PIECES], TransactionMode::ReadOnly).await?;
        let (pieces, mut chunks) = (transaction.object_store(PIECES)?, Vec::new());
        for (name, piece) in &manifest.chunks {
            let found = pieces.get(key_of(level, piece))?.await?;
            chunks.push((name.clone(), text(&found.ok_or_else(missing_piece)?)));
        }
        Ok(chunks)
    }

    pub(crate) async fn drop_unused_pieces(&self, level: &str) -> Result<(), StorageError> {
        self.set_snapshot(level, "", None).await
    }

    /// Adds or removes one. The oldest automatic ones go, and so do pieces that none has any use for.
    pub(crate) async fn set_snapshot(&self, level: &str, id: &str, new: Option<&Manifest>) -> Result<(), StorageError> {
        let transaction = self.transaction(&[SNAPSHOTS, PIECES], TransactionMode::ReadWrite).await?;
        let (snapshots, pieces) = (transaction.object_store(SNAPSHOTS)?, transaction.object_store(PIECES)?);
        let mut unused: HashSet<_> = HashSet::from_iter(names_in(&pieces, level).await?);
        match new {
            Some(new) if new.chunks.iter().any(|(_, piece)| !unused.contains(piece)) => return Err(missing_piece()),
            Some(new) => _ = snapshots.put(&serde_json::json!(new).to_string().into(), Some(&key_of(level, id)))?,
            None => _ = snapshots.delete(key_of(level, id))?,
        }
        let mut automatic = 0;
        for (id, manifest) in parsed(records_in(&snapshots, level).await?) {
            automatic += usize::from(manifest.as_ref().is_some_and(|it| it.automatic));
            match manifest {
                Some(old) if old.automatic && automatic > AUTOMATIC_KEPT => _ = snapshots.delete(key_of(level, &id))?,
                Some(kept) => kept.chunks.iter().for_each(|(_, piece)| _ = unused.remove(piece)),
                // One that cannot be read may need any of them.
                None => unused.clear(),
            }
        }
        for piece in unused {
            pieces.delete(key_of(level, &piece))?;
        }
        commit(transaction).await
    }
}

fn missing_piece() -> StorageError {
    StorageError("a part of the snapshot is missing from the browser's storage".into())
}
