//! What a level uses of all that it holds. Only that goes to other people.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use crate::{Entity, EntityId, Level, Model, Outcome, Settings};

/// How many of each kind of thing were taken out of a level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LeftOut {
    pub meshes: usize,
    pub materials: usize,
    pub prefabs: usize,
    pub classes: usize,
    pub hidden_references: usize,
}

impl LeftOut {
    pub fn between(before: &Settings, after: &Settings) -> Self {
        Self {
            meshes: before.meshes.len() - after.meshes.len(),
            materials: before.materials.own().count() - after.materials.own().count(),
            prefabs: before.prefabs.iter().count() - after.prefabs.iter().count(),
            classes: before.classes.own().len() - after.classes.own().len(),
            hidden_references: 0,
        }
    }

    /// Such as "1 unused mesh, 2 unused prefabs". `None` if it is nothing.
    pub fn describe(self) -> Option<String> {
        let counts = [
            (self.meshes, "unused mesh", "es"),
            (self.materials, "unused material", "s"),
            (self.prefabs, "unused prefab", "s"),
            (self.classes, "unused class", "es"),
            (self.hidden_references, "hidden reference image", "s"),
        ];
        let named = counts.into_iter().filter(|(count, ..)| *count > 0);
        let named =
            named.map(|(count, noun, plural)| format!("{count} {noun}{}", if count == 1 { "" } else { plural }));
        Some(Vec::from_iter(named).join(", ")).filter(|list| !list.is_empty())
    }
}

impl Level {
    /// Its settings without the meshes, prefabs, materials and classes that no entity uses.
    pub fn settings_in_use(&self) -> Settings {
        let key = |model: &Model| (model.mesh.hash(), model.materials.clone());
        let placed: FxHashSet<_> = self.walk().filter_map(|entity| entity.model.as_deref()).map(key).collect();
        let mut settings = self.settings().clone();
        Arc::make_mut(&mut settings.meshes).retain(|entry| placed.contains(&key(&entry.model)));
        let stocked = settings.meshes.iter().flat_map(|entry| entry.model.used_materials());
        let used: FxHashSet<_> = self.walk().flat_map(|entity| entity.materials()).chain(stocked).collect();
        for (id, _) in self.materials().own().filter(|(id, _)| !used.contains(id)) {
            settings.materials.remove(id);
        }
        for (id, _) in self.prefabs().iter().filter(|(id, _)| self.instances_of(*id).next().is_none()) {
            settings.prefabs.remove(id);
        }
        let classes: FxHashSet<_> = self.walk().filter_map(|entity| entity.class()).collect();
        settings.classes.retain(|name| classes.contains(name));
        settings
    }

    /// The level as others get it: with nothing that it does not use or show.
    pub fn shareable(&self) -> Outcome<(Self, LeftOut)> {
        self.shareable_sparing(|_| false)
    }

    /// As `shareable`, but with the hidden reference images that are asked for.
    pub fn shareable_sparing(&self, is_spared: impl Fn(EntityId) -> bool) -> Outcome<(Self, LeftOut)> {
        let mut level = self.clone();
        let hidden_references = level.drop_hidden_references(is_spared)?;
        level.revise(|entity, _| {
            let painted = entity.model.as_deref().filter(|model| model.paint.is_some())?;
            let bare = Model { materials: vec![None; painted.materials.len()].into(), ..painted.clone() };
            Some(Some(Entity { model: Some(bare.into()), ..entity.clone() }))
        })?;
        level.put_settings(level.settings_in_use());
        let left_out = LeftOut { hidden_references, ..LeftOut::between(self.settings(), level.settings()) };
        Ok((level, left_out))
    }

    /// Says how many there were. One in a prefab stays if any instance shows it.
    fn drop_hidden_references(&mut self, is_spared: impl Fn(EntityId) -> bool) -> Outcome<usize> {
        let images = || self.walk().filter(|entity| entity.reference.is_some());
        let origin = |entity: &Entity| match entity.part.zip(self.instance_around(entity.id)) {
            Some((part, instance)) => (instance.prefab, part),
            None => (None, entity.id),
        };
        let is_shown = |entity: &&Arc<Entity>| is_spared(entity.id) || !self.lineage(entity.id).any(|it| it.hidden);
        let shown: FxHashSet<_> = images().filter(is_shown).map(|entity| origin(entity)).collect();
        let hidden: FxHashSet<_> = images().map(|entity| origin(entity)).filter(|it| !shown.contains(it)).collect();
        let targets: FxHashSet<_> = self.links().filter_map(|link| self.find(link.target)).map(origin).collect();
        if !hidden.is_empty() {
            self.revise(|entity, Standing { origin, has_children }| {
                let is_needed = has_children || entity.components.is_some() || targets.contains(&origin);
                // It is named after its file.
                let emptied = || Entity { reference: None, name: String::new(), ..entity.clone() };
                hidden.contains(&origin).then(|| is_needed.then(emptied))
            })?;
        }
        Ok(hidden.len())
    }

    /// Changes entities and the parts of prefabs alike, which keeps instances exact copies.
    /// `change` gives `None` to keep a record, and else what takes its place, if anything.
    fn revise(&mut self, change: impl Fn(&Entity, Standing) -> Option<Option<Entity>>) -> Outcome {
        let revised = self.walk().filter(|entity| entity.has_assets()).filter_map(|entity| {
            let instance = self.instance_around(entity.id).filter(|_| entity.part.is_some());
            let origin = (instance.and_then(|it| it.prefab), entity.part.unwrap_or(entity.id));
            Some((
                entity.id,
                change(entity, Standing { origin, has_children: !self.children(Some(entity.id)).is_empty() })?,
            ))
        });
        for (id, entity) in Vec::from_iter(revised) {
            self.put(id, entity.map(Arc::new));
        }
        let mut settings = self.settings().clone();
        for (id, prefab) in self.prefabs().iter().filter(|(_, prefab)| prefab.parts().iter().any(Entity::has_assets)) {
            let parents: FxHashSet<_> = prefab.parts().iter().filter_map(|part| part.parent).collect();
            let parts = prefab.parts().iter().filter_map(|part| {
                let standing = Standing { origin: (Some(id), part.id), has_children: parents.contains(&part.id) };
                change(part, standing).unwrap_or_else(|| Some(part.clone()))
            });
            settings.prefabs.set(id, prefab.with_parts(parts.collect())?);
        }
        self.put_settings(settings);
        Ok(())
    }
}

/// What a part has in common with its copies.
struct Standing {
    /// Its prefab and its id there, or else its own id.
    origin: (Option<crate::PrefabId>, EntityId),
    has_children: bool,
}
