use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use crate::limits::MAX_DEPTH;
use crate::{
    AssetUses, Burden, Change, ChangeSet, Entity, EntityId, IdHashing, IdMap, Materials, Outcome, Pose, PrefabId,
    Prefabs, Refusal, Settings, Siblings, Transaction, World,
};

/// A valid level.
#[derive(Clone, Debug)]
pub struct Level {
    settings: Settings,
    assets: AssetUses,
    /// Of the records, without their assets.
    burden: Burden,
    entities: IdMap<Arc<Entity>>,
    children: HashMap<Option<EntityId>, Siblings, IdHashing>,
    instances: BTreeSet<(PrefabId, EntityId)>,
    groups: BTreeSet<EntityId>,
    pub(crate) next_id: u64,
    solids: usize,
    revision: u64,
    revision_beyond_poses: u64,
}

impl Default for Level {
    fn default() -> Self {
        Self {
            settings: Settings::default(),
            assets: AssetUses::default(),
            burden: Burden::of_settings(&Settings::default()),
            entities: IdMap::default(),
            children: HashMap::default(),
            instances: BTreeSet::new(),
            groups: BTreeSet::new(),
            next_id: 1,
            solids: 0,
            revision: 0,
            revision_beyond_poses: 0,
        }
    }
}

impl Level {
    pub(crate) fn reserve(&mut self, entities: usize) {
        self.entities.reserve(entities);
    }

    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    pub fn materials(&self) -> &Materials {
        &self.settings.materials
    }

    pub fn prefabs(&self) -> &Prefabs {
        &self.settings.prefabs
    }

    /// Those inside other instances too.
    pub fn instances_of(&self, prefab: PrefabId) -> impl Iterator<Item = EntityId> {
        self.instances.range((prefab, EntityId(0))..=(prefab, EntityId(u64::MAX))).map(|(_, id)| *id)
    }

    pub fn groups(&self) -> impl Iterator<Item = EntityId> {
        self.groups.iter().copied()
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

    /// As [`Self::revision`], but it stands still while things are only moved.
    pub fn revision_beyond_poses(&self) -> u64 {
        self.revision_beyond_poses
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
        self.upward_from(Some(id))
    }

    /// An entity's parent, and so on to the top.
    pub fn ancestors(&self, entity: &Entity) -> impl Iterator<Item = &Arc<Entity>> + use<'_> {
        self.upward_from(entity.parent)
    }

    fn upward_from(&self, first: Option<EntityId>) -> impl Iterator<Item = &Arc<Entity>> {
        // The bound ends the walk inside a cycle that validation is about to refuse.
        std::iter::successors(first.and_then(|id| self.get(id)), |entity| self.get(entity.parent?)).take(MAX_DEPTH + 2)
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
        let poses = self.upward_from(id.into()).map(|entity| entity.pose);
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
        for change in &latest.entities {
            match change.before.clone() {
                Some(before) if latest.only_moves() => self.put_moved(before),
                before => self.put(change.id, before),
            };
        }
        if let Some((before, _)) = &latest.settings {
            self.put_settings(before.clone());
        }
        self.next_id = latest.first_new_id.unwrap_or(unused_id);
        let mut transaction = Transaction::new(self);
        let outcome = edit(&mut transaction).and_then(|value| Ok((value, transaction.commit()?)));
        drop(transaction);
        self.next_id = self.next_id.max(unused_id);
        match &outcome {
            Ok((_, changes)) if (&changes.entities, &changes.settings) == (&latest.entities, &latest.settings) => {}
            Ok((_, changes)) => self.advance(changes.beyond_poses || latest.beyond_poses),
            Err(_) => self.write(latest),
        }
        outcome
    }

    /// Replays a change that this level made earlier, or the reverse of one.
    pub fn replay(&mut self, changes: &ChangeSet) {
        self.write(changes);
        if !changes.is_empty() {
            self.advance(changes.beyond_poses);
        }
    }

    fn advance(&mut self, beyond_poses: bool) {
        self.revision += 1;
        self.revision_beyond_poses += u64::from(beyond_poses);
    }

    /// Takes on the contents of another version of itself, and gives what that changed.
    pub fn assume(&mut self, other: &Self) -> ChangeSet {
        let ids = other.walk().chain(self.walk().filter(|own| !other.contains(own.id))).map(|entity| entity.id);
        let changes = ids.map(|id| Change { id, before: self.get(id).cloned(), after: other.get(id).cloned() });
        let changes = ChangeSet {
            entities: changes.filter(|change| change.before != change.after).collect(),
            settings: (self.settings != other.settings).then(|| (self.settings.clone(), other.settings.clone())),
            first_new_id: None,
            beyond_poses: true,
        };
        self.next_id = self.next_id.max(other.next_id);
        self.replay(&changes);
        changes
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
        // Only where a file's ids are near the ceiling can the next one be taken.
        let id = (self.next_id..).map(EntityId).find(|id| !self.contains(*id)).unwrap_or(EntityId(0));
        self.next_id = id.0 + 1;
        id
    }

    /// As [`Self::put`], for a record that differs from the present one only in its pose.
    pub(crate) fn put_moved(&mut self, new: Arc<Entity>) -> Option<Arc<Entity>> {
        let old = self.entities.get_mut(&new.id)?;
        self.burden.replace(Burden::of_pose(old.pose), Burden::of_pose(new.pose));
        Some(std::mem::replace(old, new))
    }

    /// Sets or removes one record, keeps the indexes true, and returns what was there.
    pub(crate) fn put(&mut self, id: EntityId, new: Option<Arc<Entity>>) -> Option<Arc<Entity>> {
        let old = match &new {
            Some(entity) => self.entities.insert(id, entity.clone()),
            None => self.entities.remove(&id),
        };
        if old.iter().chain(&new).any(|entity| entity.has_assets()) {
            self.assets.replace(old.iter().flat_map(|it| it.assets()), new.iter().flat_map(|it| it.assets()));
        }
        let [was, is] = [&old, &new].map(|entity| entity.as_deref().map_or(Burden::default(), Burden::of));
        self.burden.replace(was, is);
        let is_solid = |entity: &Option<Arc<Entity>>| usize::from(entity.as_ref().is_some_and(|it| it.solid.is_some()));
        self.solids = self.solids + is_solid(&new) - is_solid(&old);

        let [was, is] = [&old, &new].map(|entity| Some((entity.as_ref()?.prefab?, id)));
        was.inspect(|was| _ = self.instances.remove(was));
        self.instances.extend(is);
        match [&old, &new].map(|entity| entity.as_ref().is_some_and(|it| it.group.is_some())) {
            [true, false] => _ = self.groups.remove(&id),
            [false, true] => _ = self.groups.insert(id),
            _ => {}
        }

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
