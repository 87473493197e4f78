//! A level cut into pieces for storage, so that saving an edit writes only the pieces it touched.

mod prefabs;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;
use std::sync::Arc;

use blockyard_level::{AssetHash, AssetUses, ChangeSet, Entity, EntityId, IdMap, Level, PrefabId, Prefabs, Settings};
use serde_json::value::RawValue;

use crate::ReadError;
use crate::assets::{Assets, data_url};
use crate::error::json_cause;
use crate::file::check_version;
use crate::json_style::to_json;
use crate::record::{EntityRecord, List, read_world, world_json};

const ENTITIES_PER_CHUNK: usize = 256;

const WORLD: &str = "world";
const ASSET: &str = "asset:";

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Key {
    /// A JSON list of `[order, entity]`, with entities as in the level file, and the parts of instances as placeholders.
    Entities(u32),
    /// As in the level file, but prefabs without their parts.
    List(List),
    /// A run of a prefab's parts, as a list of `[order, entity]`.
    Parts(PrefabId, u64),
    /// The level file's object.
    World,
    /// A data URL.
    Asset(AssetHash),
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Entities(index) => index.fmt(out),
            Self::List(list) => out.write_str(list.key()),
            Self::Parts(prefab, run) => write!(out, "{}{prefab}:{run}", prefabs::PARTS),
            Self::World => out.write_str(WORLD),
            Self::Asset(hash) => write!(out, "{ASSET}{hash}"),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Chunk {
    key: Key,
    /// `None` once the chunk is empty and should be removed.
    pub text: Option<String>,
}

impl Chunk {
    /// What it is stored under.
    pub fn name(&self) -> String {
        self.key.to_string()
    }

    /// A name that only the same contents have.
    pub fn content_name(&self) -> String {
        match self.key {
            Key::Asset(_) => self.name(),
            _ => AssetHash::of(&self.text).to_string(),
        }
    }
}

/// A level as it has been committed. It learns only from change sets, so it never sees a preview.
#[derive(Debug, Default)]
pub struct ChunkedLevel {
    settings: Settings,
    assets: AssetUses,
    chunks: BTreeMap<u32, Vec<Arc<Entity>>>,
    homes: IdMap<u32>,
    unsaved: BTreeSet<Key>,
}

impl ChunkedLevel {
    /// A level that has not been stored yet.
    pub fn new(level: &Level) -> Self {
        let mut chunked = Self::default();
        chunked.set_settings(level.settings());
        chunked.homes.reserve(level.len());
        level.walk().for_each(|entity| chunked.set(entity.id, Some(entity)));
        chunked
    }

    /// Reads a stored level from the names and texts of its chunks, which were written under format `version`.
    pub fn read(version: u64, name: String, stored: &[(String, String)]) -> Result<(Level, Self), ReadError> {
        check_version(version)?;
        let place = |chunk: &dyn fmt::Display| format!("Stored chunk {chunk}");
        let (mut assets, mut renamed) = (Assets::default(), Vec::new());
        for (key, text) in stored.iter().filter_map(|(chunk, text)| Some((chunk.strip_prefix(ASSET)?, text))) {
            let hash = assets.add_data_url(key, text);
            let hash = hash.map_err(|cause| ReadError::invalid(place(&format!("{ASSET}{key}")), cause))?;
            renamed.extend(key.parse().ok().filter(|old| *old != hash).map(Key::Asset));
        }
        let (mut unsaved, mut latest_of_part) = (BTreeSet::new(), IdMap::default());
        let (prefabs, is_of_version_1) =
            prefabs::read(stored, &assets).map_err(|(chunk, cause)| ReadError::invalid(place(&chunk), cause))?;
        if is_of_version_1 {
            unsaved.extend(prefabs::differences(&Prefabs::default(), &prefabs));
        }
        let (mut settings, mut homes) = (Settings { name, prefabs, ..Settings::default() }, Vec::new());
        let mut entities = Vec::new();
        let is_read =
            |chunk: &str| chunk.starts_with(ASSET) || chunk.starts_with(prefabs::PARTS) || chunk == List::Prefabs.key();
        for (chunk, text) in stored.iter().filter(|(chunk, _)| !is_read(chunk)) {
            let invalid = |cause: String| ReadError::invalid(place(chunk), cause);
            if let Some(list) = List::ALL.into_iter().find(|list| list.key() == chunk) {
                list.read_json(text, &assets, &mut settings).map_err(invalid)?;
                continue;
            }
            if chunk == WORLD {
                settings.world = read_world(text).map_err(|(_, cause)| invalid(cause))?;
                continue;
            }
            let index: u32 = chunk.parse().map_err(|_| invalid("no such chunk is known".into()))?;
            for (order, record) in rows_of(text).map_err(invalid)? {
                homes.push((EntityId(record.id.ok_or_else(|| invalid("an entity has no id".into()))?), index));
                let mut entity = record.into_entity(order, &assets).map_err(|cause| invalid(cause.0))?;
                // A part that was stored whole shares what it can, and is stored as a placeholder by the next write.
                if let Some(part) = entity.part.filter(|_| entity != entity.as_placeholder()) {
                    let latest = latest_of_part.entry(part).or_insert(None);
                    if *latest != entity.components {
                        *latest = entity.components;
                    }
                    entity.components = latest.clone();
                    unsaved.insert(Key::Entities(index));
                }
                entities.push(entity);
            }
        }
        let level = Level::from_records(settings.clone(), entities)
            .map_err(|error| ReadError::of_level(error, |index| place(&homes[index].1)))?;
        let mut chunked = Self {
            settings,
            assets: level.assets().clone(),
            homes: homes.iter().copied().collect(),
            unsaved,
            ..Self::default()
        };
        for (id, index) in homes {
            chunked.chunks.entry(index).or_default().extend(level.get(id).cloned());
        }
        // A picture that has lost its metadata has a new name, which all its users must be written with.
        if !renamed.is_empty() {
            chunked.mark_all_unsaved();
            chunked.unsaved.extend(renamed);
        }
        Ok((level, chunked))
    }

    /// The level itself, for one that is no longer open.
    pub fn to_level(&self) -> Result<Level, ReadError> {
        let entities = self.chunks.values().flatten().map(|entity| Entity::clone(entity)).collect();
        Level::from_records(self.settings.clone(), entities)
            .map_err(|error| ReadError::of_level(error, |_| "An entity".into()))
    }

    pub fn name(&self) -> &str {
        &self.settings.name
    }

    pub fn rename(&mut self, name: String) {
        self.settings.name = name;
    }

    pub fn entity_count(&self) -> usize {
        self.homes.len()
    }

    pub fn apply(&mut self, changes: &ChangeSet) {
        for change in changes.entities() {
            self.set(change.id, change.after.as_ref());
        }
        if let Some(change) = changes.settings() {
            self.set_settings(&change.applied_to(&self.settings));
        }
    }

    /// The chunks that changed since this was last called.
    pub fn take_unsaved(&mut self) -> Vec<Chunk> {
        std::iter::from_fn(|| self.next_unsaved(|_| false)).collect()
    }

    /// One of those at a time. An asset whose name `is_held` is passed with an empty text, which saves encoding it.
    pub fn next_unsaved(&mut self, is_held: impl Fn(&str) -> bool) -> Option<Chunk> {
        let key = self.unsaved.pop_first()?;
        let text = match key {
            Key::Entities(index) => self.chunks.get(&index).map(|entities| encode(entities)),
            Key::List(List::Prefabs) => prefabs::list_json(&self.settings.prefabs),
            Key::Parts(id, run) => prefabs::parts_json(&self.settings.prefabs, id, run),
            Key::List(list) => list.json(&self.settings),
            Key::World => world_json(&self.settings.world),
            Key::Asset(_) if is_held(&key.to_string()) => Some(String::new()),
            Key::Asset(hash) => self.assets.get(hash).map(data_url),
        };
        Some(Chunk { key, text })
    }

    /// A copy to be written out while edits go on. It shares the records, and takes no changes.
    pub fn frozen(&self) -> Self {
        let mut copy = Self {
            settings: self.settings.clone(),
            assets: self.assets.clone(),
            chunks: self.chunks.clone(),
            ..Self::default()
        };
        copy.mark_all_unsaved();
        copy
    }

    /// Takes back chunks whose write failed.
    pub fn mark_unsaved(&mut self, chunks: &[Chunk]) {
        self.unsaved.extend(chunks.iter().map(|chunk| chunk.key));
    }

    pub fn mark_all_unsaved(&mut self) {
        let assets = self.assets.sorted().into_iter().map(|asset| Key::Asset(asset.hash()));
        self.unsaved.extend(self.chunks.keys().copied().map(Key::Entities).chain(assets));
        self.unsaved.extend(List::ALL.map(Key::List).into_iter().chain([Key::World]));
        self.unsaved.extend(prefabs::differences(&Prefabs::default(), &self.settings.prefabs));
    }

    fn set_settings(&mut self, settings: &Settings) {
        let old = std::mem::replace(&mut self.settings, settings.clone());
        if old.world != settings.world {
            self.unsaved.insert(Key::World);
        }
        self.unsaved.extend(
            List::ALL.into_iter().filter(|list| *list != List::Prefabs && list.differs(&old, settings)).map(Key::List),
        );
        self.unsaved.extend(prefabs::differences(&old.prefabs, &settings.prefabs));
        self.unsaved.extend(self.assets.replace(old.assets(), settings.assets()).into_iter().map(Key::Asset));
    }

    fn set(&mut self, id: EntityId, entity: Option<&Arc<Entity>>) {
        let home = self.homes.get(&id).copied();
        let index = home.unwrap_or_else(|| self.chunk_with_room());
        let chunk = self.chunks.entry(index).or_default();
        let place = home.and_then(|_| chunk.iter().position(|other| other.id == id));
        let old = match (place, entity) {
            (Some(place), Some(entity)) => Some(std::mem::replace(&mut chunk[place], entity.clone())),
            (Some(place), None) => Some(chunk.remove(place)),
            (None, _) => {
                chunk.extend(entity.cloned());
                None
            }
        };
        if chunk.is_empty() {
            self.chunks.remove(&index);
        }
        match entity {
            Some(_) => self.homes.insert(id, index),
            None => self.homes.remove(&id),
        };
        // The copies of a part follow their prefab, and are stored as they were.
        let [before, after] =
            [old.as_ref(), entity].map(|it| it.filter(|it| it.part.is_some()).map(|it| it.as_placeholder()));
        if before.is_none() || before != after {
            self.unsaved.insert(Key::Entities(index));
        }
        if !old.iter().chain(entity).any(|entity| entity.has_assets()) {
            return;
        }
        // An asset is written when it gains its first user, and removed when it loses its last.
        let [before, after] = [old.as_ref(), entity].map(|entity| entity.into_iter().flat_map(|it| it.assets()));
        self.unsaved.extend(self.assets.replace(before, after).into_iter().map(Key::Asset));
    }

    fn chunk_with_room(&self) -> u32 {
        self.chunks
            .last_key_value()
            .map_or(0, |(index, chunk)| index.saturating_add((chunk.len() >= ENTITIES_PER_CHUNK).into()))
    }
}

fn rows_of(text: &str) -> Result<Vec<(i64, EntityRecord)>, String> {
    serde_json::from_str(text).or_else(|_| {
        // Reading them one by one is slower, and names the key that is wrong.
        let rows: Vec<(i64, &RawValue)> = serde_json::from_str(text).map_err(|error| json_cause(&error))?;
        rows.into_iter()
            .map(|(order, json)| Ok((order, EntityRecord::parse(json.get()).map_err(|(_, cause)| cause)?)))
            .collect()
    })
}

fn encode(entities: &[Arc<Entity>]) -> String {
    let record = |entity: &Entity| match entity.part {
        Some(_) => EntityRecord::from(&entity.as_placeholder()),
        None => EntityRecord::from(entity),
    };
    let rows: Vec<_> = entities.iter().map(|entity| (entity.order, record(entity))).collect();
    to_json(&rows)
}
