use std::ops::Deref;
use std::sync::Arc;

use crate::limits::check_count;
use crate::store::validate;
use crate::{
    Change, ChangeSet, Entity, EntityId, IdSet, Level, ORDER_GAP, Outcome, Pose, Settings, SettingsChange, Solid,
    refuse,
};

/// An edit in progress. It reads as the level with the edit so far, and rolls back unless
/// [`Level::transact`] commits it.
pub struct Transaction<'a> {
    level: &'a mut Level,
    originals: Vec<(EntityId, Option<Arc<Entity>>)>,
    touched: IdSet,
    original_settings: Option<Settings>,
    first_new_id: u64,
    beyond_poses: bool,
    /// The instance whose parts may be changed, which then changes its prefab.
    pub open_instance: Option<EntityId>,
    /// The edit takes from solids or adds to them, and moves none of their walls.
    pub walls_stay: bool,
}

impl<'a> Transaction<'a> {
    pub(crate) fn new(level: &'a mut Level) -> Self {
        let first_new_id = level.next_id;
        Self {
            level,
            originals: Vec::new(),
            touched: IdSet::default(),
            original_settings: None,
            first_new_id,
            beyond_poses: false,
            open_instance: None,
            walls_stay: false,
        }
    }

    /// Adds an entity under a new id, as the last child of its parent.
    pub fn create(&mut self, entity: Entity) -> Outcome<EntityId> {
        let id = self.new_id()?;
        let order = self.children(entity.parent).next_order();
        self.put(id, Some(Arc::new(Entity { id, order, ..entity })));
        Ok(id)
    }

    pub(crate) fn new_id(&mut self) -> Outcome<EntityId> {
        if let Err(cause) = check_count(self.len() + 1).and(self.cost().check()) {
            refuse!("There is no room: {cause}.");
        }
        Ok(self.level.take_id())
    }

    /// The before and after of each entity that differs so far.
    pub fn changed(&self) -> impl Iterator<Item = (Option<&Arc<Entity>>, Option<&Arc<Entity>>)> {
        self.touched().filter(|(before, after)| before != after)
    }

    /// The same, and those that were only put back as they were.
    pub(crate) fn touched(&self) -> impl Iterator<Item = (Option<&Arc<Entity>>, Option<&Arc<Entity>>)> {
        self.originals.iter().map(|(id, before)| (before.as_ref(), self.get(*id)))
    }

    /// Whether it has changed nothing but poses so far.
    pub fn only_moves(&self) -> bool {
        !self.beyond_poses
    }

    pub(crate) fn original_settings(&self) -> Option<&Settings> {
        self.original_settings.as_ref()
    }

    /// Edits a copy of an entity's record. Its id and its place in the hierarchy stay.
    pub fn edit<T>(&mut self, id: EntityId, edit: impl FnOnce(&mut Entity) -> Outcome<T>) -> Outcome<T> {
        let original = self.require(id)?;
        let mut copy = Entity::clone(original);
        let value = edit(&mut copy)?;
        if (copy.id, copy.parent, copy.order) != (id, original.parent, original.order) {
            refuse!("An entity's id never changes, and its parent changes only by reparenting.");
        }
        self.put(id, Some(Arc::new(copy)));
        Ok(value)
    }

    pub fn edit_solid<T>(&mut self, id: EntityId, edit: impl FnOnce(&mut Solid) -> T) -> Outcome<T> {
        self.edit(id, |entity| match &mut entity.solid {
            Some(solid) => Ok(edit(solid)),
            None => refuse!("{} is not a solid.", entity.label()),
        })
    }

    pub fn edit_settings<T>(&mut self, edit: impl FnOnce(&mut Settings) -> T) -> T {
        let mut copy = self.settings().clone();
        let value = edit(&mut copy);
        let before = self.level.put_settings(copy);
        self.original_settings.get_or_insert(before);
        self.beyond_poses = true;
        value
    }

    /// Removes an entity and everything under it.
    pub fn delete(&mut self, id: EntityId) {
        let doomed: Vec<_> = self.subtrees([id]).map(|entity| entity.id).collect();
        for id in doomed {
            self.put(id, None);
        }
    }

    pub fn set_world_pose(&mut self, id: EntityId, world: Pose) -> Outcome {
        let entity = self.require(id)?;
        if entity.is_placeless() {
            return Ok(());
        }
        let pose = (self.world_pose(entity.parent).inverse() * world).tidied(entity.pose);
        let old = self.level.put_moved(Arc::new(Entity { pose, ..Entity::clone(entity) }));
        self.note_original(id, old);
        Ok(())
    }

    /// Applies a motion, given in world space, to an entity and so to everything under it.
    pub fn shift(&mut self, id: EntityId, motion: Pose) -> Outcome {
        let entity = self.require(id)?;
        if entity.components().mover.is_some() && motion.rotation != Pose::IDENTITY.rotation {
            let outer = self.world_pose(entity.parent).rotation;
            self.edit(id, |it| {
                it.turn_travel(outer.conjugate() * motion.rotation * outer);
                Ok(())
            })?;
        }
        self.set_world_pose(id, motion * self.world_pose(id))
    }

    /// Puts `ids`, in that order, under `parent` just before its child `before`, or else last.
    /// World poses are kept. `before` must not be one of `ids`.
    pub fn reparent(&mut self, ids: &[EntityId], parent: Option<EntityId>, before: Option<EntityId>) -> Outcome {
        if let Some(parent) = parent {
            let destination = self.require(parent)?.label();
            let ancestors: IdSet = self.lineage(parent).map(|entity| entity.id).collect();
            if let Some(id) = ids.iter().find(|id| ancestors.contains(id)) {
                refuse!("{} cannot go inside {destination}: that would make a cycle.", self.require(*id)?.label());
            }
        }
        let siblings: Vec<_> = match before {
            Some(before) if self.require(before)?.parent != parent || ids.contains(&before) => {
                refuse!("Drop the rows next to another row.")
            }
            Some(before) => {
                let rank = self.children(parent).rank(self.require(before)?);
                self.siblings_before(parent, rank, ids.len())
            }
            None => self.siblings_before(parent, self.children(parent).len(), ids.len()),
        };
        if siblings == ids {
            return Ok(());
        }

        let low = match siblings.last() {
            Some(previous) => Some(self.require(*previous)?.order),
            None => None,
        };
        let high = before.and_then(|id| self.get(id)).map(|entity| entity.order);
        let span = ORDER_GAP * (ids.len() as i64 + 1);
        let low = low.unwrap_or(high.unwrap_or(span) - span);
        let step = (high.map_or(span, |high| high - low) / (ids.len() as i64 + 1)).max(1);
        let last = low + step * ids.len() as i64;
        if let Some(before) = before {
            self.make_room(before, last)?;
        }
        for (&id, order) in ids.iter().zip((1..).map(|place| low + step * place)) {
            let entity = self.require(id)?;
            let local = self.world_pose(parent).inverse() * self.world_pose(id);
            let pose =
                if entity.parent == parent || entity.is_placeless() { entity.pose } else { local.tidied(entity.pose) };
            let mut moved = Entity { parent, order, pose, ..Entity::clone(entity) };
            let turn = self.world_pose(parent).rotation.conjugate() * self.world_pose(entity.parent).rotation;
            moved.turn_travel(turn);
            self.put(id, Some(Arc::new(moved)));
            if !turn.abs_diff_eq(Pose::IDENTITY.rotation, 1e-12) {
                self.edit_clips_of(id, |it| it.translation = it.translation.map(|by| crate::round_lengths(turn * by)))?;
            }
        }
        Ok(())
    }

    /// Up to `count` children of `parent` that come just before place `rank`.
    fn siblings_before(&self, parent: Option<EntityId>, rank: usize, count: usize) -> Vec<EntityId> {
        (rank.saturating_sub(count)..rank).filter_map(|place| self.children(parent).get(place)).collect()
    }

    /// Pushes `first` and the siblings after it just far enough to come after the order `taken`.
    fn make_room(&mut self, first: EntityId, mut taken: i64) -> Outcome {
        let first = self.require(first)?;
        let siblings = self.children(first.parent);
        let mut pushed = Vec::new();
        for entity in (siblings.rank(first)..).map_while(|place| self.get(siblings.get(place)?)) {
            if entity.order > taken {
                break;
            }
            taken += 1;
            pushed.push(Entity { order: taken, ..Entity::clone(entity) });
        }
        for entity in pushed {
            self.put(entity.id, Some(Arc::new(entity)));
        }
        Ok(())
    }

    pub(crate) fn put(&mut self, id: EntityId, entity: Option<Arc<Entity>>) {
        self.beyond_poses = true;
        let old = self.level.put(id, entity);
        self.note_original(id, old);
    }

    /// As [`Self::put`], but it knows a record that has only moved.
    pub(crate) fn put_any(&mut self, id: EntityId, entity: Option<Arc<Entity>>) {
        match (self.get(id), entity) {
            (old, new) if old == new.as_ref() => {}
            (Some(old), Some(new)) if *new == (Entity { pose: new.pose, ..Entity::clone(old) }) => {
                let old = self.level.put_moved(new);
                self.note_original(id, old);
            }
            (_, new) => self.put(id, new),
        }
    }

    fn note_original(&mut self, id: EntityId, old: Option<Arc<Entity>>) {
        if self.touched.insert(id) {
            self.originals.push((id, old));
        }
    }

    /// Validates the result, which then stands.
    pub(crate) fn seal(&mut self) -> Outcome<ChangeSet> {
        let changes = self.originals.iter().map(|(id, before)| Change {
            id: *id,
            before: before.clone(),
            after: self.level.get(*id).cloned(),
        });
        let entities: Vec<_> = changes.filter(|change| change.before != change.after).collect();
        validate::changes(self.level, &entities, self.original_settings.as_ref(), self.beyond_poses)?;

        self.originals.clear();
        let settings =
            self.original_settings.take().and_then(|before| SettingsChange::between(&before, self.settings()));
        Ok(ChangeSet { entities, settings, first_new_id: Some(self.first_new_id), beyond_poses: self.beyond_poses })
    }
}

impl Deref for Transaction<'_> {
    type Target = Level;

    fn deref(&self) -> &Level {
        self.level
    }
}

impl Drop for Transaction<'_> {
    fn drop(&mut self) {
        for (id, original) in self.originals.drain(..) {
            self.level.put(id, original);
        }
        if let Some(settings) = self.original_settings.take() {
            self.level.put_settings(settings);
        }
    }
}
