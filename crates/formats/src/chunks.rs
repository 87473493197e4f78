//! A level cut into pieces for storage, so that saving an edit writes only the pieces it touched.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use blockyard_level::{ChangeSet, Entity, EntityId, Level, Settings};
use rustc_hash::FxHashMap;
use serde_json::value::RawValue;

use crate::ReadError;
use crate::error::json_cause;
use crate::file::check_version;
use crate::json_style::write_json;
use crate::record::EntityRecord;

const ENTITIES_PER_CHUNK: usize = 256;

/// A JSON list of `[order, entity]`, with entities as in the level file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chunk {
    pub index: u32,
    /// `None` once the chunk is empty and should be removed.
    pub json: Option<String>,
}

/// A level as it has been committed. It learns only from change sets, so it never sees a preview.
#[derive(Debug, Default)]
pub struct ChunkedLevel {
    settings: Settings,
    chunks: BTreeMap<u32, Vec<Arc<Entity>>>,
    homes: FxHashMap<EntityId, u32>,
    unsaved: BTreeSet<u32>,
}

impl ChunkedLevel {
    /// A level that has not been stored yet.
    pub fn new(level: &Level) -> Self {
        let mut chunked = Self { settings: level.settings().clone(), ..Self::default() };
        level.walk().for_each(|entity| chunked.set(entity.id, Some(entity)));
        chunked
    }

    /// Reads a stored level, which was written under format `version`.
    pub fn read(version: u64, name: String, stored: &[(u32, String)]) -> Result<(Level, Self), ReadError> {
        check_version(version)?;
        let invalid = |chunk: u32, cause: String| ReadError::invalid(format!("Stored chunk {chunk}"), cause);
        let (mut entities, mut homes) = (Vec::new(), Vec::new());
        for (index, json) in stored {
            let rows: Vec<(i64, &RawValue)> =
                serde_json::from_str(json).map_err(|error| invalid(*index, json_cause(&error)))?;
            for (order, json) in rows {
                let record = EntityRecord::parse(json.get()).map_err(|(_, cause)| invalid(*index, cause))?;
                let id = record.id.ok_or_else(|| invalid(*index, "an entity has no id".into()))?;
                entities.push(record.into_entity(order).map_err(|cause| invalid(*index, cause.0))?);
                homes.push((EntityId(id), *index));
            }
        }
        let settings = Settings { name };
        let level = Level::from_records(settings.clone(), entities)
            .map_err(|error| invalid(homes[error.index].1, error.cause.0))?;
        let mut chunked = Self { settings, homes: homes.iter().copied().collect(), ..Self::default() };
        for (id, index) in homes {
            chunked.chunks.entry(index).or_default().extend(level.get(id).cloned());
        }
        Ok((level, chunked))
    }

    pub fn name(&self) -> &str {
        &self.settings.name
    }

    pub fn entity_count(&self) -> usize {
        self.homes.len()
    }

    pub fn apply(&mut self, changes: &ChangeSet) {
        for change in changes.entities() {
            self.set(change.id, change.after.as_ref());
        }
        if let Some(settings) = changes.new_settings() {
            self.settings = settings.clone();
        }
    }

    /// The chunks that changed since this was last called.
    pub fn take_unsaved(&mut self) -> Vec<Chunk> {
        let unsaved = std::mem::take(&mut self.unsaved).into_iter();
        unsaved.map(|index| Chunk { index, json: self.chunks.get(&index).map(|entities| encode(entities)) }).collect()
    }

    /// Takes back chunks whose write failed.
    pub fn mark_unsaved(&mut self, chunks: &[Chunk]) {
        self.unsaved.extend(chunks.iter().map(|chunk| chunk.index));
    }

    pub fn mark_all_unsaved(&mut self) {
        self.unsaved.extend(self.chunks.keys());
    }

    fn set(&mut self, id: EntityId, entity: Option<&Arc<Entity>>) {
        let index = self.homes.get(&id).copied().unwrap_or_else(|| self.chunk_with_room());
        let chunk = self.chunks.entry(index).or_default();
        chunk.retain(|other| other.id != id);
        chunk.extend(entity.cloned());
        if chunk.is_empty() {
            self.chunks.remove(&index);
        }
        match entity {
            Some(_) => self.homes.insert(id, index),
            None => self.homes.remove(&id),
        };
        self.unsaved.insert(index);
    }

    fn chunk_with_room(&self) -> u32 {
        self.chunks
            .last_key_value()
            .map_or(0, |(index, chunk)| index.saturating_add((chunk.len() >= ENTITIES_PER_CHUNK).into()))
    }
}

fn encode(entities: &[Arc<Entity>]) -> String {
    let rows: Vec<_> = entities.iter().map(|entity| (entity.order, EntityRecord::from(&**entity))).collect();
    let mut json = Vec::new();
    write_json(&mut json, &rows);
    String::from_utf8(json).expect("JSON is UTF-8")
}
