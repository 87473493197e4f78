//! Keeps each instance of a prefab an exact copy of it.
//!
//! Parts are ordinary entities, so every command works on them. When a transaction ends, the prefab is read back
//! from the instance that is open and written to all the others. A change to any other instance is refused.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::ids::ID_BLOCK;
use crate::references::has_references;
use crate::store::validate;
use crate::{
    Entity, EntityId, Group, IdMap, Level, Outcome, Outside, Prefab, PrefabId, Refusal, Transaction, map_references,
    references, refuse,
};

impl Level {
    /// The nearest instance that an entity is inside.
    pub fn instance_around(&self, id: EntityId) -> Option<&Arc<Entity>> {
        self.lineage(id).skip(1).find(|entity| entity.prefab.is_some())
    }

    /// What stands for the parts of an instance's own prefab, parents first.
    pub(crate) fn own_parts(&self, instance: EntityId) -> impl Iterator<Item = &Arc<Entity>> {
        let mut pending: Vec<_> = self.children(Some(instance)).iter().rev().collect();
        std::iter::from_fn(move || {
            let part = self.get(pending.pop()?)?;
            if part.prefab.is_none() {
                pending.extend(self.children(Some(part.id)).iter().rev());
            }
            Some(part)
        })
    }

    /// The id in an instance's prefab of one of its own parts.
    fn key_in(&self, instance: EntityId, id: EntityId) -> Option<EntityId> {
        self.get(id)?.part.filter(|_| self.instance_around(id).is_some_and(|around| around.id == instance))
    }

    /// The parts of an instance that hold references, as its prefab has them but pointing within the instance.
    fn linked_parts(&self, instance: EntityId) -> Vec<Arc<Entity>> {
        let Some(prefab) = self.get(instance).and_then(|it| self.prefabs().get(it.prefab?)) else { return Vec::new() };
        let own = LazyCell::new(|| IdMap::from_iter(self.own_parts(instance).filter_map(|it| Some((it.part?, it)))));
        let linked = |part: &Entity| {
            let present = own.get(&part.id)?;
            let mut copy = Entity { order: present.order, ..copy_of(part, present.id, present.parent) };
            map_references(&mut copy, |_, key| own.get(&key).map(|it| it.id).or(prefab.outside().get(&key).copied()));
            Some(Arc::new(copy))
        };
        prefab.parts().iter().filter(|part| has_references(*part)).filter_map(linked).collect()
    }

    fn link_parts(&mut self, instance: EntityId) {
        self.linked_parts(instance).into_iter().for_each(|part| _ = self.put(part.id, Some(part)));
    }

    pub(crate) fn is_faithful(&self, instance: &Entity) -> bool {
        let Some(prefab) = instance.prefab.and_then(|id| self.prefabs().get(id)) else { return false };
        let key_of = |id: Option<EntityId>| self.get(id.filter(|id| *id != instance.id)?)?.part;
        let outer_key =
            |target| Some(prefab.outside().iter().find(|(_, id)| **id == target).map_or(EntityId(0), |(key, _)| *key));
        let mut own = self.own_parts(instance.id);
        let is_copy = |part: &Entity, own: &Entity| {
            let mut keyed = own.clone();
            map_references(&mut keyed, |_, target| self.key_in(instance.id, target).or_else(|| outer_key(target)));
            key_of(own.parent) == part.parent
                && keyed == Entity { order: own.order, ..copy_of(part, own.id, own.parent) }
        };
        prefab.parts().iter().all(|part| own.next().is_some_and(|own| is_copy(part, own))) && own.next().is_none()
    }

    /// Why a part cannot be changed, and the way to do it.
    pub fn refusal_for_part(&self, part: &Entity, instance: &Entity) -> Refusal {
        let prefab = instance.prefab.and_then(|id| self.prefabs().get(id)).map_or_else(String::new, Prefab::label);
        Refusal(format!(
            "{} is inside the prefab {prefab}, whose parts are read-only. Use Edit Prefab to change every instance, or Unlink to change only this one.",
            part.label()
        ))
    }

    /// Gives each placeholder among `parts` what its prefab has for it.
    pub(crate) fn fill_placeholders(&mut self, parts: &[EntityId]) -> Outcome {
        let prefabs = self.prefabs().clone();
        let all = prefabs.iter().flat_map(|(id, prefab)| prefab.parts().iter().map(move |part| ((id, part.id), part)));
        let originals: FxHashMap<_, _> = all.collect();
        let mut to_link = BTreeSet::new();
        for &id in parts {
            let own = self.require(id)?;
            let key = self.instance_around(id).and_then(|instance| instance.prefab).zip(own.part);
            if let Some(part) = key.and_then(|key| originals.get(&key)).filter(|_| **own == own.as_placeholder()) {
                to_link.extend(
                    has_references(*part).then(|| self.instance_around(id)).flatten().map(|instance| instance.id),
                );
                self.put(id, Some(Arc::new(Entity { order: own.order, ..copy_of(part, id, own.parent) })));
                self.cost().check()?;
            }
        }
        to_link.into_iter().for_each(|instance| self.link_parts(instance));
        Ok(())
    }

    /// Adds the parts of an instance that was read without them, taking `ids` in the order of the level.
    pub(crate) fn expand(&mut self, instance: EntityId, ids: &mut impl Iterator<Item = u64>) -> Outcome {
        let Some(prefab) = self.require(instance)?.prefab else { return Ok(()) };

        let (prefab, mut made) = (self.prefabs().require(prefab)?.clone(), FxHashMap::default());
        if !prefab.parts().is_empty() && self.lineage(instance).count() > crate::limits::MAX_DEPTH {
            return Err(validate::too_deep());
        }
        for part in prefab.parts() {
            let id = EntityId(ids.next().unwrap_or(0));
            self.admit(copy_of(part, id, Some(part.parent.map_or(instance, |parent| made[&parent]))))?;
            made.insert(part.id, id);
            self.cost().check()?;
            self.expand(id, ids)?;
        }
        self.link_parts(instance);
        Ok(())
    }
}

impl Entity {
    /// A part without what its prefab gives it, which is all that needs to be stored.
    pub fn as_placeholder(&self) -> Self {
        let Self { id, parent, order, part, prefab, .. } = *self;
        Self { id, parent, order, part, prefab, group: prefab.map(|_| Group::default()), ..Self::empty() }
    }
}

fn copy_of(part: &Entity, id: EntityId, parent: Option<EntityId>) -> Entity {
    Entity { id, parent, part: Some(part.id), ..part.clone() }
}

impl Transaction<'_> {
    /// Turns a group into the first instance of a new prefab.
    pub fn make_prefab(&mut self, group: EntityId, name: String) -> Outcome {
        let empty = Prefab::empty(name);
        let id = self.edit_settings(|settings| settings.prefabs.add(empty));
        self.edit(group, |entity| {
            (entity.prefab, entity.group) = (Some(id), Some(Group::default()));
            Ok(())
        })?;
        self.read_back(group)
    }

    /// Turns a group that holds one instance into an array of that. It stays, as the first copy.
    pub fn make_array(&mut self, group: EntityId, name: String, array: crate::Array) -> Outcome {
        let Some(first) = self.own_parts(group).next().cloned() else { refuse!("There is nothing in that to repeat.") };
        let prefab = Prefab::of_array(name, &first, array).or_else(|cause| refuse!("That cannot be done: {cause}."))?;
        self.put(first.id, Some(Arc::new(Entity { part: Some(prefab.parts()[0].id), ..Entity::clone(&first) })));
        let id = self.edit_settings(|settings| settings.prefabs.add(prefab));
        self.edit(group, |entity| {
            (entity.prefab, entity.group) = (Some(id), Some(Group::default()));
            Ok(())
        })?;
        self.write_to(group)
    }

    /// Makes an instance a plain group.
    pub fn unlink(&mut self, instance: EntityId) -> Outcome {
        for part in Vec::from_iter(self.own_parts(instance).cloned()) {
            self.put(part.id, Some(Arc::new(Entity { part: None, ..Entity::clone(&part) })));
        }
        self.edit(instance, |entity| {
            entity.prefab = None;
            Ok(())
        })
    }

    /// A prefab knows its own parts and what is outside it, but not what an instance inside it holds.
    fn require_references_repeatable(&self, instance: EntityId) -> Outcome {
        let around = |id| self.instance_around(id).map(|it| it.id);
        for holder in self.subtrees([instance]).skip(1) {
            let crosses = |target: &EntityId| self.is_within(*target, instance) && around(*target) != around(holder.id);
            if let Some(target) = references(&**holder).map(|(_, id)| id).find(crosses) {
                refuse!(
                    "{} points at {} across the edge of a prefab, which other instances could not do. Unlink the inner one, or point at a part.",
                    self.title_of(holder),
                    self.name_of(Some(target))
                );
            }
        }
        Ok(())
    }

    /// Sets an instance's prefab to what the instance now holds.
    fn read_back(&mut self, instance: EntityId) -> Outcome {
        let Some(id) = self.require(instance)?.prefab else { return Ok(()) };
        let mut own: Vec<_> = self.own_parts(instance).cloned().collect();
        let (mut taken, mut keys) = (FxHashSet::default(), FxHashMap::default());
        let known: FxHashSet<_> = self.prefabs().require(id)?.parts().iter().map(|part| part.id).collect();
        let mut unused =
            (u64::from(self.prefabs().1.0) * ID_BLOCK + 1..).map(EntityId).filter(|key| !known.contains(key));
        // A copy comes with its original's key, and the older one keeps it.
        for (entity, key) in BTreeSet::from_iter(own.iter().map(|it| (it.id, it.part))) {
            let key = key.filter(|key| known.contains(key) && taken.insert(*key)).or_else(|| unused.next());
            keys.extend(key.map(|key| (entity, key)));
        }
        for entity in own.iter_mut().filter(|entity| entity.part != Some(keys[&entity.id])) {
            Arc::make_mut(entity).part = Some(keys[&entity.id]);
            self.put(entity.id, Some(entity.clone()));
        }
        self.require_references_repeatable(instance)?;
        let mut outside = Outside::new();
        for (_, target) in own.iter().flat_map(|it| references(&**it)) {
            if !keys.contains_key(&target)
                && let Some(key) = unused.next()
            {
                keys.insert(target, key);
                outside.insert(key, target);
            }
        }
        let part = |it: &Arc<Entity>| {
            let parent = it.parent.and_then(|parent| keys.get(&parent).copied());
            let mut part = Entity { id: keys[&it.id], parent, ..Entity::clone(it) };
            map_references(&mut part, |_, target| keys.get(&target).copied());
            part
        };
        let name = self.prefabs().require(id)?.name.clone();
        let prefab = Prefab::new(name, own.iter().map(part).collect())
            .and_then(|it| it.pointing_out(outside))
            .or_else(|cause| refuse!("{cause}."))?;
        self.edit_settings(|settings| settings.prefabs.set(id, prefab));
        Ok(())
    }

    /// Brings an instance in line with its prefab. Parts that stay keep their ids.
    pub fn write_to(&mut self, instance: EntityId) -> Outcome {
        let Some(id) = self.get(instance).and_then(|entity| entity.prefab) else { return Ok(()) };
        let prefab = self.prefabs().require(id)?.clone();
        let mut left: FxHashMap<_, _> = self.own_parts(instance).map(|it| (it.part, it.clone())).collect();
        let mut made = FxHashMap::default();
        for part in prefab.parts() {
            let old = left.get(&Some(part.id)).filter(|old| old.prefab == part.prefab).cloned();
            let own = old.as_ref().map_or_else(|| self.new_id(), |old| Ok(old.id))?;
            let new = copy_of(part, own, Some(part.parent.map_or(instance, |parent| made[&parent])));
            made.insert(part.id, own);
            if old.as_deref() != Some(&new) {
                self.put(own, Some(Arc::new(new)));
            }
            match old {
                Some(_) => _ = left.remove(&Some(part.id)),
                None => self.write_to(own)?,
            }
        }
        left.into_values().for_each(|gone| self.delete(gone.id));
        self.linked_parts(instance).into_iter().for_each(|part| self.put(part.id, Some(part)));
        Ok(())
    }

    /// Runs as the transaction ends.
    pub(crate) fn follow_prefabs(&mut self) -> Outcome {
        if self.prefabs().iter().next().is_none()
            && self.changed().all(|(_, after)| after.is_none_or(|it| it.part.is_none()))
        {
            return Ok(());
        }
        // Each instance that was touched, with an entity to name if that was not allowed.
        let (mut touched, mut strays) = (indexmap::IndexMap::<_, _, rustc_hash::FxBuildHasher>::default(), Vec::new());
        for (before, after) in self.changed() {
            let inside = |it: &Arc<Entity>| {
                self.lineage(it.parent?).find(|outer| outer.prefab.is_some()).map(|outer| (outer.id, it.clone()))
            };
            for (instance, entity) in [before, after].into_iter().flatten().filter_map(inside) {
                touched.entry(instance).or_insert(entity);
            }
            if let Some(after) =
                after.filter(|after| after.prefab.is_some() && before.is_none_or(|it| it.prefab != after.prefab))
            {
                touched.entry(after.id).or_insert(after.clone());
            }
            strays.extend(after.filter(|it| it.part.is_some() && inside(it).is_none()).map(|it| it.id));
        }
        for stray in strays {
            let freed = [self.require(stray)?]
                .into_iter()
                .chain(self.own_parts(stray).filter(|_| self.get(stray).is_some_and(|it| it.prefab.is_none())));
            for entity in Vec::from_iter(freed.filter(|it| it.part.is_some()).cloned()) {
                self.put(entity.id, Some(Arc::new(Entity { part: None, ..Entity::clone(&entity) })));
            }
        }
        if let Some(open) = self.open_instance.filter(|open| touched.contains_key(open)) {
            self.read_back(open)?;
        }
        let changed: Vec<PrefabId> = self.original_settings().map_or(Vec::new(), |old| {
            let is_changed =
                |(id, new): &(PrefabId, &Prefab)| old.prefabs.get(*id).is_some_and(|old| !old.has_parts_of(new));
            self.prefabs().iter().filter(is_changed).map(|(id, _)| id).collect()
        });
        for id in self
            .prefabs()
            .needed_for(changed.iter().copied())
            .or_else(|cause| refuse!("That cannot be done: {cause}."))?
        {
            let instances = Vec::from_iter(self.instances_of(id).filter(|_| changed.contains(&id)));
            instances.into_iter().try_for_each(|instance| self.write_to(instance))?;
        }

        let unfaithful =
            |(id, entity): (&EntityId, _)| self.get(*id).filter(|it| !self.is_faithful(it)).map(|it| (entity, it));
        touched
            .iter()
            .find_map(unfaithful)
            .map_or(Ok(()), |(entity, instance): (&Arc<Entity>, _)| Err(self.refusal_for_part(entity, instance)))
    }
}
