//! Copying entities, within a level and out of it.

use std::cell::LazyCell;
use std::collections::BTreeSet;
use std::sync::Arc;

use crate::references::has_references;
use crate::{
    Entity, EntityId, IdMap, IdSet, Level, Outcome, Settings, Transaction, map_references, references, refuse,
};

impl Level {
    /// A level of `records` alone, with the materials and prefabs of this one that they need. References to anything else are cleared.
    pub fn excerpt(&self, name: String, mut records: Vec<Entity>) -> Outcome<Self> {
        let mut settings = Settings { name, ..Settings::default() };
        let taken: IdSet = records.iter().map(|record| record.id).collect();
        for id in self.prefabs().needed_for(records.iter().filter_map(|record| record.prefab))? {
            settings.prefabs.set(id, self.prefabs().require(id)?.without_outside(|id| !taken.contains(&id)));
        }
        for id in BTreeSet::from_iter(records.iter().chain(settings.parts()).flat_map(Entity::materials)) {
            settings.materials.set(id, self.materials().require(id)?.clone());
        }
        for name in BTreeSet::from_iter(records.iter().chain(settings.clone().parts()).filter_map(Entity::class)) {
            self.classes().get_own(name).into_iter().for_each(|class| settings.classes.set(class.clone()));
        }
        records.iter_mut().for_each(|record| map_references(record, |_, id| taken.get(&id).copied()));
        Self::from_records(settings, records).or_else(|error| refuse!("That cannot be copied: {error}."))
    }
}

impl Transaction<'_> {
    /// Adds copies of `records`, which list parents first, and gives each original's new id. A record whose parent
    /// is not among them goes where `place` says. A reference to one of them points at its copy.
    pub fn add_copies(
        &mut self,
        records: &[Arc<Entity>],
        place: impl Fn(&Entity) -> Option<EntityId>,
    ) -> Outcome<IdMap<EntityId>> {
        let mut copies = IdMap::default();
        for record in records {
            let parent = record.parent.and_then(|parent| copies.get(&parent).copied()).or_else(|| place(record));
            copies.insert(record.id, self.create(Entity { parent, ..Entity::clone(record) })?);
        }
        for record in records.iter().filter(|record| has_references(&***record)) {
            self.edit(copies[&record.id], |copy| {
                map_references(copy, |_, id| Some(*copies.get(&id).unwrap_or(&id)));
                Ok(())
            })?;
        }
        let made = LazyCell::new(|| IdSet::from_iter(copies.values().copied()));
        // A prefab points out at one entity. An instance that is copied with that points at the copy, and so stands alone.
        for record in records.iter().filter(|record| record.part.is_some()) {
            let copy = copies[&record.id];
            let around = self.instance_around(copy).map(|it| it.id);
            let mut targets = references(&**record).filter_map(|(_, id)| copies.get(&id));
            if targets.any(|target| around.is_some_and(|it| !self.is_within(*target, it))) {
                let instances = self.lineage(copy).skip(1).filter(|it| it.prefab.is_some() && made.contains(&it.id));
                Vec::from_iter(instances.map(|it| it.id)).into_iter().rev().try_for_each(|id| self.unlink(id))?;
            }
        }
        drop(made);
        Ok(copies)
    }

    /// Copies whole subtrees beside their originals.
    pub fn copy_subtrees(&mut self, roots: &[EntityId]) -> Outcome<IdMap<EntityId>> {
        let records: Vec<_> = self.subtrees(roots.iter().copied()).cloned().collect();
        self.add_copies(&records, |root| root.parent)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::property::{Kind, Path, Section, Subject as _, Value};
    use crate::{Component, Components, Group, World};

    const GROUP: EntityId = EntityId(1);
    const HOLDER: EntityId = EntityId(2);
    const TARGET: EntityId = EntityId(3);

    fn edit<T>(level: &mut Level, edit: impl FnOnce(&mut Transaction) -> Outcome<T>) -> T {
        level.transact(edit).unwrap().0
    }

    fn deleting(id: EntityId) -> impl Fn(&mut Transaction) -> Outcome {
        move |edit| {
            edit.delete(id);
            Ok(())
        }
    }

    /// A group of a holder and a target, which both have every component.
    fn pair() -> Level {
        let mut all = Components::default();
        Component::all().for_each(|component| all.set(component, true));
        let member = |id| Entity {
            id,
            parent: Some(GROUP),
            components: all.clone().shared(),
            solid: Some(crate::Solid::block(glam::DVec3::ONE)),
            ..Entity::empty()
        };
        let group = Entity { id: GROUP, group: Some(Group::default()), ..Entity::empty() };
        Level::from_records(Settings::default(), vec![group, member(HOLDER), member(TARGET)]).unwrap()
    }

    #[test]
    fn any_reference_follows_duplicate_paste_prefabs_and_delete() {
        let to_target = Value::Reference(Some(TARGET));
        assert!(Entity::reference_properties().count() > 0 && World::reference_properties().count() > 0);
        for property in Entity::reference_properties() {
            assert!(matches!(property.section, Section::Component(_)), "the holder must have {}", property.path);
            let path = Path { property, part: None };
            let target_of = |level: &Level, id| path.get(level.find(id).unwrap()).unwrap().target();
            let linked = || {
                let mut level = pair();
                edit(&mut level, |it| it.edit(HOLDER, |holder| path.set(holder, &to_target)));
                level
            };

            let mut level = linked();
            let [together, alone] = [GROUP, HOLDER].map(|root| edit(&mut level, |it| it.copy_subtrees(&[root])));
            assert_eq!(target_of(&level, together[&HOLDER]), Some(together[&TARGET]));
            assert_eq!(target_of(&level, alone[&HOLDER]), Some(TARGET));

            for (root, is_kept) in [(GROUP, true), (HOLDER, false)] {
                let records = level
                    .subtrees([root])
                    .map(|it| Entity { parent: it.parent.filter(|_| it.id != root), ..Entity::clone(it) });
                let copied = Vec::from_iter(level.excerpt(String::new(), records.collect()).unwrap().walk().cloned());
                let pasted = edit(&mut level, |it| it.add_copies(&copied, |_| None));
                assert_eq!(target_of(&level, pasted[&HOLDER]), is_kept.then(|| pasted[&TARGET]));
            }

            let ((), deletion) = level.transact(deleting(TARGET)).unwrap();
            assert_eq!([HOLDER, alone[&HOLDER]].map(|id| target_of(&level, id)), [None; 2]);
            level.replay(&deletion.reversed());
            assert_eq!(target_of(&level, HOLDER), Some(TARGET));
            assert!(
                level.transact(|it| it.edit(HOLDER, |it| path.set(it, &Value::Reference(Some(EntityId(99)))))).is_err()
            );

            let mut level = linked();
            edit(&mut level, |it| it.make_prefab(GROUP, "Pair".into()));
            let other = edit(&mut level, |it| it.copy_subtrees(&[GROUP]));
            assert_eq!(target_of(&level, other[&HOLDER]), Some(other[&TARGET]));
            // A file holds only the instances, and storage holds placeholders.
            let instances = level.walk().filter(|it| it.part.is_none()).map(|it| Entity::clone(it)).collect();
            let placeholders =
                level.walk().map(|it| if it.part.is_some() { it.as_placeholder() } else { Entity::clone(it) });
            for records in [instances, placeholders.collect()] {
                let read = Level::from_records(level.settings().clone(), records).unwrap();
                assert_eq!(target_of(&read, other[&HOLDER]), Some(other[&TARGET]));
            }
            let outer = edit(&mut level, |it| {
                it.create(Entity { parent: None, part: None, ..Entity::clone(it.require(TARGET)?) })
            });
            let mut in_prefab = |change: &dyn Fn(&mut Transaction) -> Outcome| {
                let outcome = level.transact(|it| {
                    it.open_instance = Some(GROUP);
                    change(it)
                });
                outcome.map(|_| target_of(&level, other[&HOLDER]))
            };
            let point_at =
                |id| move |it: &mut Transaction| it.edit(HOLDER, |it| path.set(it, &Value::Reference(Some(id))));
            assert!(in_prefab(&point_at(GROUP)).unwrap_err().0.contains("across the edge of a prefab"));
            assert_eq!(in_prefab(&point_at(outer)), Ok(Some(outer)));
            assert_eq!(in_prefab(&point_at(HOLDER)), Ok(Some(other[&HOLDER])));
            assert_eq!(in_prefab(&point_at(TARGET)), Ok(Some(other[&TARGET])));
            assert_eq!(in_prefab(&deleting(TARGET)), Ok(None));
        }

        for property in World::reference_properties() {
            let (path, mut level) = (Path { property, part: None }, pair());
            edit(&mut level, |it| it.edit_settings(|settings| path.set(&mut settings.world, &to_target)));
            edit(&mut level, |it| it.make_prefab(GROUP, "Pair".into()).and_then(|()| it.copy_subtrees(&[GROUP])));
            assert_eq!(path.get(level.world()), Some(to_target.clone()));
            let mut bare = level.clone();
            edit(&mut level, deleting(GROUP));
            assert_eq!(path.get(level.world()), Some(Value::Reference(None)));
            edit(&mut bare, |it| it.unlink(GROUP).and_then(|()| it.edit(TARGET, |it| Ok(it.components.take()))));
            let needs_nothing = property.kind == Kind::Reference { needs: None };
            assert_eq!(path.get(bare.world()), Some(Value::Reference(Some(TARGET).filter(|_| needs_nothing))));
        }
    }
}
