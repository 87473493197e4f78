use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use crate::limits::MAX_DEPTH;
use crate::{
    AssetUses, Change, ChangeSet, Cost, Entity, EntityId, IdHashing, IdMap, Materials, Outcome, Pose, PrefabId,
    Prefabs, Refusal, Settings, SettingsChange, Siblings, World, references,
};

/// One reference in a level.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Link {
    /// `None` for World Settings.
    pub holder: Option<EntityId>,
    /// Of the property.
    pub label: &'static str,
    pub target: EntityId,
}

/// A valid level.
#[derive(Clone, Debug)]
pub struct Level {
    settings: Settings,
    assets: AssetUses,
    /// Of the records, without their assets.
    cost: Cost,
    entities: IdMap<Arc<Entity>>,
    children: HashMap<Option<EntityId>, Siblings, IdHashing>,
    instances: BTreeSet<(PrefabId, EntityId)>,
    groups: BTreeSet<EntityId>,
    /// Each target of a reference, with the entity that holds that.
    references: BTreeSet<(EntityId, EntityId)>,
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
            cost: Cost::of_settings(&Settings::default()),
            entities: IdMap::default(),
            children: HashMap::default(),
            instances: BTreeSet::new(),
            groups: BTreeSet::new(),
            references: BTreeSet::new(),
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

    /// The units to a metre of the maps that it exports: those that its map came in, or else those that keep its grid.
    pub fn map_scale(&self) -> f64 {
        let is_in_other_units =
            matches!(self.world().units, crate::Units::Source | crate::Units::Unreal) && !self.holds_map();
        if is_in_other_units {
            self.world().notation(crate::property::Unit::Metres).scale.recip()
        } else {
            self.world().quake_scale
        }
    }

    /// Whether it has the `worldspawn` of a map that was opened.
    pub fn holds_map(&self) -> bool {
        self.groups().filter_map(|id| self.get(id)).any(|group| group.class() == Some("worldspawn"))
    }

    pub fn classes(&self) -> &crate::Classes {
        &self.settings().classes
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

    /// Who points at whom.
    pub fn links(&self) -> impl Iterator<Item = Link> {
        let of_world =
            references(self.world()).map(|(property, target)| Link { holder: None, label: property.label, target });
        let of_entities =
            self.references.iter().filter_map(|(target, holder)| Some((*target, self.get(*holder)?))).flat_map(
                |(target, holder)| {
                    let own = references(&**holder).filter(move |(_, other)| *other == target);
                    own.map(move |(property, _)| Link { holder: Some(holder.id), label: property.label, target })
                },
            );
        of_world.chain(of_entities)
    }

    /// The entities that point at one.
    pub fn holders_of(&self, target: EntityId) -> impl Iterator<Item = EntityId> {
        self.references.range((target, EntityId(0))..=(target, EntityId(u64::MAX))).map(|(_, holder)| *holder)
    }

    pub(crate) fn find(&self, id: EntityId) -> Option<&Entity> {
        self.get(id).map(|entity| &**entity)
    }

    pub fn world(&self) -> &World {
        &self.settings.world
    }

    pub fn assets(&self) -> &AssetUses {
        &self.assets
    }

    pub fn cost(&self) -> Cost {
        Cost { bytes: self.cost.bytes + self.assets.file_bytes(), ..self.cost }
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

    /// Replays a change that this level made earlier, or the reverse of one.
    pub fn replay(&mut self, changes: &ChangeSet) {
        self.write(changes);
        if !changes.is_empty() {
            self.advance(changes.beyond_poses);
        }
    }

    pub(crate) fn advance(&mut self, beyond_poses: bool) {
        self.revision += 1;
        self.revision_beyond_poses += u64::from(beyond_poses);
    }

    /// Takes on the contents of another version of itself, and gives what that changed.
    pub fn replace_with(&mut self, other: &Self) -> ChangeSet {
        let ids = other.walk().chain(self.walk().filter(|own| !other.contains(own.id))).map(|entity| entity.id);
        let changes = ids.map(|id| Change { id, before: self.get(id).cloned(), after: other.get(id).cloned() });
        let changes = ChangeSet {
            entities: changes.filter(|change| change.before != change.after).collect(),
            settings: SettingsChange::between(&self.settings, &other.settings),
            first_new_id: None,
            beyond_poses: true,
        };
        self.next_id = self.next_id.max(other.next_id);
        self.replay(&changes);
        changes
    }

    pub(crate) fn write(&mut self, changes: &ChangeSet) {
        for change in &changes.entities {
            self.put(change.id, change.after.clone());
        }
        if let Some(change) = changes.settings() {
            self.put_settings(change.applied_to(&self.settings));
        }
    }

    /// Gives the settings that were there.
    pub(crate) fn put_settings(&mut self, new: Settings) -> Settings {
        self.assets.replace(self.settings.assets(), new.assets());
        self.cost.replace(Cost::of_settings(&self.settings), Cost::of_settings(&new));
        std::mem::replace(&mut self.settings, new)
    }

    /// Refuses by name if any of `ids` is locked, or in something that is.
    pub fn require_not_locked(&self, ids: impl IntoIterator<Item = EntityId>) -> Outcome {
        match ids.into_iter().find_map(|id| self.lineage(id).find(|entity| entity.locked)) {
            Some(locked) => crate::refuse!("{} is locked. Unlock it in the outliner first.", self.title_of(locked)),
            None => Ok(()),
        }
    }

    /// Takes new ids from a block, from `next` on, which is a place in it. Prefabs pass over those that `was_used`.
    pub fn take_ids_from(&mut self, block: u32, next: u64, was_used: impl Fn(PrefabId) -> bool) {
        self.next_id = u64::from(block) * crate::ID_BLOCK + next;
        self.settings.materials.1.0 = block;
        self.settings.prefabs.1.0 = block + (block + 1..).take_while(|id| was_used(PrefabId(*id))).count() as u32;
    }

    /// The place in a block from which names go on from the highest number that they show.
    pub fn next_shown_number(&self) -> u64 {
        1 + self.walk().map(|it| it.id.0 % crate::ID_BLOCK).filter(|it| *it < crate::ID_BLOCK / 4).max().unwrap_or(0)
    }

    /// No new entity gets an id below this.
    pub fn next_id(&self) -> u64 {
        self.next_id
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
        self.cost.replace(Cost::of_pose(old.pose), Cost::of_pose(new.pose));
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
        let [was, is] = [&old, &new].map(|entity| entity.as_deref().map_or(Cost::default(), Cost::of));
        self.cost.replace(was, is);
        let is_solid = |entity: &Option<Arc<Entity>>| usize::from(entity.as_ref().is_some_and(|it| it.solid.is_some()));
        self.solids = self.solids + is_solid(&new) - is_solid(&old);

        let [was, is] = [&old, &new].map(|entity| Some((entity.as_ref()?.prefab?, id)));
        was.inspect(|was| _ = self.instances.remove(was));
        self.instances.extend(is);
        old.iter().flat_map(|it| references(&**it)).for_each(|(_, target)| _ = self.references.remove(&(target, id)));
        self.references.extend(new.iter().flat_map(|it| references(&**it)).map(|(_, target)| (target, id)));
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
