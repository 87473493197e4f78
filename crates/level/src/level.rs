use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::limits::{MAX_DEPTH, MAX_ID};
use crate::{
    AssetUses, Burden, ChangeSet, Entity, EntityId, Materials, Outcome, Pose, Refusal, Settings, Siblings, Transaction,
    World, refuse, validate,
};

/// Why a list of records is not a level.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{cause}")]
pub struct InvalidLevel {
    /// The place in the list of the record at fault, unless the fault is the whole level's.
    pub index: Option<usize>,
    pub cause: Refusal,
}

/// A valid level.
#[derive(Clone, Debug)]
pub struct Level {
    settings: Settings,
    assets: AssetUses,
    /// Of the records, without their assets.
    burden: Burden,
    entities: FxHashMap<EntityId, Arc<Entity>>,
    children: FxHashMap<Option<EntityId>, Siblings>,
    pub(crate) next_id: u64,
    solids: usize,
    revision: u64,
}

impl Default for Level {
    fn default() -> Self {
        Self {
            settings: Settings::default(),
            assets: AssetUses::default(),
            burden: Burden::of_settings(&Settings::default()),
            entities: FxHashMap::default(),
            children: FxHashMap::default(),
            next_id: 1,
            solids: 0,
            revision: 0,
        }
    }
}

impl Level {
    /// The one door for records from outside: files, links, the clipboard and storage.
    /// A record whose id is zero is given one.
    pub fn from_records(settings: Settings, records: Vec<Entity>) -> Result<Self, InvalidLevel> {
        let mut level = Self { next_id: first_free_id(&records), ..Self::default() };
        level.put_settings(settings);
        level.entities.reserve(records.len());
        let mut ids = Vec::with_capacity(records.len());
        let first_given = level.next_id;
        let unnamed = first_given..first_given + records.iter().filter(|record| record.id.0 == 0).count() as u64;
        for (index, mut entity) in records.into_iter().enumerate() {
            if entity.id.0 == 0 {
                entity.id = level.take_id();
            }
            ids.push(entity.id);
            level.admit(entity, &unnamed).map_err(|cause| InvalidLevel { index: Some(index), cause })?;
        }
        validate::loaded_hierarchy(&level, &ids)?;
        validate::settings(&level)
            .and(level.assets.check())
            .and(level.burden().check())
            .map_err(|cause| InvalidLevel { index: None, cause })?;
        Ok(level)
    }

    fn admit(&mut self, entity: Entity, unnamed: &std::ops::Range<u64>) -> Outcome {
        validate::record(self, &entity)?;
        validate::count(self.len() + 1)?;
        if self.contains(entity.id) {
            refuse!("duplicate id {}", entity.id);
        }
        // An id that was only just made up cannot be the one that the author meant.
        if let Some(parent) = entity.parent.filter(|parent| unnamed.contains(&parent.0)) {
            return Err(validate::missing_parent(parent));
        }
        self.put(entity.id, Some(Arc::new(entity)));
        Ok(())
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn materials(&self) -> &Materials {
        &self.settings.materials
    }

    pub fn world(&self) -> &World {
        &self.settings.world
    }

    pub fn assets(&self) -> &AssetUses {
        &self.assets
    }

    pub fn burden(&self) -> Burden {
        Burden { bytes: self.burden.bytes + self.assets.file_bytes(), ..self.burden }
    }

    /// Advances whenever a record changes.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn len(&self) -> usize {
        self.entities.len()
    }

    pub fn is_empty(&self) -> bool {
        self.entities.is_empty()
    }

    pub fn solid_count(&self) -> usize {
        self.solids
    }

    pub fn contains(&self, id: EntityId) -> bool {
        self.entities.contains_key(&id)
    }

    pub fn get(&self, id: EntityId) -> Option<&Arc<Entity>> {
        self.entities.get(&id)
    }

    pub fn require(&self, id: EntityId) -> Outcome<&Arc<Entity>> {
        self.get(id).ok_or_else(|| Refusal(format!("There is no entity with id {id}.")))
    }

    /// The children of an entity, or with `None` the top of the level.
    pub fn children(&self, parent: Option<EntityId>) -> &Siblings {
        self.children.get(&parent).unwrap_or(Siblings::NONE)
    }

    /// An entity, then its parent, and so on to the top.
    pub fn lineage(&self, id: EntityId) -> impl Iterator<Item = &Arc<Entity>> {
        // The bound ends the walk inside a cycle that validation is about to refuse.
        std::iter::successors(self.get(id), |entity| self.get(entity.parent?)).take(MAX_DEPTH + 2)
    }

    pub fn is_within(&self, id: EntityId, ancestor: EntityId) -> bool {
        self.lineage(id).any(|entity| entity.id == ancestor)
    }

    /// Every entity, each before its children, in the order of the file.
    pub fn walk(&self) -> impl Iterator<Item = &Arc<Entity>> {
        self.subtrees(self.children(None).iter())
    }

    /// Each of `roots` and everything under it, parents first.
    pub fn subtrees(&self, roots: impl IntoIterator<Item = EntityId>) -> impl Iterator<Item = &Arc<Entity>> {
        let mut roots = roots.into_iter();
        let mut pending = Vec::new();
        std::iter::from_fn(move || {
            loop {
                if let Some(entity) = self.get(pending.pop().or_else(|| roots.next())?) {
                    pending.extend(self.children(Some(entity.id)).iter().rev());
                    return Some(entity);
                }
            }
        })
    }

    /// An entity's pose in the world. `None` is the world itself.
    pub fn world_pose(&self, id: impl Into<Option<EntityId>>) -> Pose {
        let poses = id.into().into_iter().flat_map(|id| self.lineage(id)).map(|entity| entity.pose);
        poses.reduce(|inner, outer| outer * inner).unwrap_or(Pose::IDENTITY)
    }

    /// Runs `edit` as one transaction. If it or the validation of its result fails, nothing changes.
    pub fn transact<T>(&mut self, edit: impl FnOnce(&mut Transaction) -> Outcome<T>) -> Outcome<(T, ChangeSet)> {
        self.amend(&ChangeSet::default(), edit)
    }

    /// Replaces `latest`, the last change made, by running `edit` on the level as it was before.
    /// This is how a gesture previews. If it fails, `latest` stands.
    pub fn amend<T>(
        &mut self,
        latest: &ChangeSet,
        edit: impl FnOnce(&mut Transaction) -> Outcome<T>,
    ) -> Outcome<(T, ChangeSet)> {
        let unused_id = self.next_id;
        self.write(&latest.reversed());
        self.next_id = latest.first_new_id.unwrap_or(unused_id);
        let mut transaction = Transaction::new(self);
        let outcome = edit(&mut transaction).and_then(|value| Ok((value, transaction.commit()?)));
        drop(transaction);
        self.next_id = self.next_id.max(unused_id);
        match &outcome {
            Ok((_, changes)) if (&changes.entities, &changes.settings) == (&latest.entities, &latest.settings) => {}
            Ok(_) => self.revision += 1,
            Err(_) => self.write(latest),
        }
        outcome
    }

    /// Replays a change that this level made earlier, or the reverse of one.
    pub fn replay(&mut self, changes: &ChangeSet) {
        self.write(changes);
        self.revision += u64::from(!changes.is_empty());
    }

    fn write(&mut self, changes: &ChangeSet) {
        for change in &changes.entities {
            self.put(change.id, change.after.clone());
        }
        if let Some(settings) = changes.new_settings() {
            self.put_settings(settings.clone());
        }
    }

    /// Gives the settings that were there.
    pub(crate) fn put_settings(&mut self, new: Settings) -> Settings {
        self.assets.replace(self.settings.assets(), new.assets());
        self.burden.replace(Burden::of_settings(&self.settings), Burden::of_settings(&new));
        std::mem::replace(&mut self.settings, new)
    }

    pub(crate) fn take_id(&mut self) -> EntityId {
        self.next_id += 1;
        EntityId(self.next_id - 1)
    }

    /// Sets or removes one record, keeps the indexes true, and returns what was there.
    pub(crate) fn put(&mut self, id: EntityId, new: Option<Arc<Entity>>) -> Option<Arc<Entity>> {
        let old = match &new {
            Some(entity) => self.entities.insert(id, entity.clone()),
            None => self.entities.remove(&id),
        };
        self.assets.replace(old.iter().flat_map(|it| it.assets()), new.iter().flat_map(|it| it.assets()));
        let [was, is] = [&old, &new].map(|entity| entity.as_deref().map_or(Burden::default(), Burden::of));
        self.burden.replace(was, is);
        let is_solid = |entity: &Option<Arc<Entity>>| usize::from(entity.as_ref().is_some_and(|it| it.solid.is_some()));
        self.solids = self.solids + is_solid(&new) - is_solid(&old);

        let place = |entity: &Option<Arc<Entity>>| entity.as_ref().map(|it| (it.parent, it.order));
        if place(&old) != place(&new) {
            if let Some(old) = &old
                && let Some(siblings) = self.children.get_mut(&old.parent)
            {
                siblings.remove(old);
                if siblings.is_empty() {
                    self.children.remove(&old.parent);
                }
            }
            if let Some(new) = &new {
                self.children.entry(new.parent).or_default().insert(new);
            }
        }
        old
    }
}

/// New ids count up from here. Where a file's ids are near the ceiling, they use its widest gap.
fn first_free_id(records: &[Entity]) -> u64 {
    let ids = || records.iter().map(|record| record.id.0.min(MAX_ID));
    let highest = ids().max().unwrap_or(0);
    if highest < MAX_ID / 2 {
        return highest + 1;
    }
    let mut ids: Vec<u64> = ids().chain([0, MAX_ID]).collect();
    ids.sort_unstable();
    ids.windows(2).max_by_key(|pair| pair[1] - pair[0]).map_or(1, |pair| pair[0] + 1)
}
