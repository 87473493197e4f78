use std::collections::BTreeMap;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Asset, Classes, Entity, EntityId, Material, MaterialId, MeshEntry, Prefab, PrefabId, Settings, World};

/// One entity before and after a transaction. `None` means that it did not exist.
#[derive(Clone, Debug, PartialEq)]
pub struct Change {
    pub id: EntityId,
    pub before: Option<Arc<Entity>>,
    pub after: Option<Arc<Entity>>,
}

/// What changed of a level's settings. Each pair is a before and an after, with `None` for what did not exist.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SettingsChange {
    pub name: Option<[String; 2]>,
    pub world: Option<Box<[World; 2]>>,
    pub meshes: Option<[Arc<Vec<MeshEntry>>; 2]>,
    pub classes: Option<[Classes; 2]>,
    pub materials: Vec<(MaterialId, [Option<Material>; 2])>,
    pub prefabs: Vec<(PrefabId, [Option<Prefab>; 2])>,
}

impl SettingsChange {
    /// `None` if they are the same.
    pub(crate) fn between(before: &Settings, after: &Settings) -> Option<Self> {
        fn pair<T: Clone + PartialEq>(before: &T, after: &T) -> Option<[T; 2]> {
            (before != after).then(|| [before.clone(), after.clone()])
        }
        fn by_id<'a, Id: Copy + Ord, T: Clone + PartialEq + 'a>(
            lists: [impl Iterator<Item = (Id, &'a T)>; 2],
        ) -> Vec<(Id, [Option<T>; 2])> {
            let mut all = BTreeMap::<Id, [Option<&T>; 2]>::new();
            for (side, list) in lists.into_iter().enumerate() {
                list.for_each(|(id, item)| all.entry(id).or_default()[side] = Some(item));
            }
            all.into_iter()
                .filter(|(_, [before, after])| before != after)
                .map(|(id, both)| (id, both.map(Option::<&T>::cloned)))
                .collect()
        }
        (before != after).then(|| Self {
            name: pair(&before.name, &after.name),
            world: pair(&before.world, &after.world).map(Box::new),
            meshes: pair(&before.meshes, &after.meshes),
            classes: pair(&before.classes, &after.classes),
            materials: by_id([before, after].map(|it| it.materials.iter())),
            prefabs: by_id([before, after].map(|it| it.prefabs.iter())),
        })
    }

    /// `settings` with this change made, and all else as it is.
    pub fn applied_to(&self, settings: &Settings) -> Settings {
        let mut new = settings.clone();
        self.name.iter().for_each(|[_, name]| new.name.clone_from(name));
        self.world.iter().for_each(|world| new.world = world[1]);
        self.meshes.iter().for_each(|[_, meshes]| new.meshes = meshes.clone());
        self.classes.iter().for_each(|[_, classes]| new.classes = classes.clone());
        for (id, [_, material]) in self.materials.iter().cloned() {
            match material {
                Some(material) => new.materials.set(id, material),
                None => new.materials.remove(id),
            }
        }
        for (id, [_, prefab]) in self.prefabs.iter().cloned() {
            match prefab {
                Some(prefab) => new.prefabs.set(id, prefab),
                None => new.prefabs.remove(id),
            }
        }
        new
    }

    pub(crate) fn reversed(&self) -> Self {
        let mut back = self.clone();
        back.name.iter_mut().for_each(|pair| pair.reverse());
        back.world.iter_mut().for_each(|pair| pair.reverse());
        back.meshes.iter_mut().for_each(|pair| pair.reverse());
        back.classes.iter_mut().for_each(|pair| pair.reverse());
        back.materials.iter_mut().for_each(|(_, pair)| pair.reverse());
        back.prefabs.iter_mut().for_each(|(_, pair)| pair.reverse());
        back
    }

    /// Of the before, or of the after.
    fn assets(&self, side: usize) -> Vec<Asset> {
        let textures = self
            .materials
            .iter()
            .flat_map(|(_, pair)| &pair[side])
            .flat_map(|it| it.textures())
            .cloned()
            .map(Asset::Image);
        let meshes =
            self.meshes.iter().flat_map(|pair| pair[side].iter()).map(|entry| Asset::Mesh(entry.model.mesh.clone()));
        textures.chain(meshes).chain(self.parts(side).flat_map(Entity::assets)).collect()
    }

    fn parts(&self, side: usize) -> impl Iterator<Item = &Entity> {
        self.prefabs.iter().flat_map(move |(_, pair)| &pair[side]).flat_map(Prefab::parts)
    }
}

/// The before and after of every record that a transaction changed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ChangeSet {
    pub(crate) entities: Vec<Change>,
    pub(crate) settings: Option<SettingsChange>,
    /// Where the transaction began to take new ids, so that amending it can take the same ones.
    pub(crate) first_new_id: Option<u64>,
    /// False when it is known that nothing but poses changed.
    pub(crate) beyond_poses: bool,
}

impl ChangeSet {
    pub fn is_empty(&self) -> bool {
        self.entities.is_empty() && self.settings.is_none()
    }

    /// Whether it is known to change nothing but poses, which much can then ignore.
    pub fn only_moves(&self) -> bool {
        !self.beyond_poses
    }

    pub fn entities(&self) -> &[Change] {
        &self.entities
    }

    pub fn settings(&self) -> Option<&SettingsChange> {
        self.settings.as_ref()
    }

    /// The change that takes this one back.
    pub fn reversed(&self) -> Self {
        let swap =
            |change: &Change| Change { id: change.id, before: change.after.clone(), after: change.before.clone() };
        Self {
            entities: self.entities.iter().map(swap).collect(),
            settings: self.settings.as_ref().map(SettingsChange::reversed),
            first_new_id: None,
            beyond_poses: self.beyond_poses,
        }
    }

    /// Roughly the memory that keeping this takes.
    pub fn weight(&self) -> usize {
        let records = self.entities.iter().flat_map(|change| change.before.iter().chain(&change.after));
        // An asset that a record lost may be kept alive by this alone.
        let mut lost = FxHashMap::default();
        let mut note = |before: Vec<Asset>, after: Vec<Asset>| {
            let kept: FxHashSet<_> = after.iter().map(Asset::hash).collect();
            lost.extend(before.iter().filter(|it| !kept.contains(&it.hash())).map(|it| (it.hash(), it.size())));
        };
        for change in &self.entities {
            let [before, after] =
                [&change.before, &change.after].map(|it| it.iter().flat_map(|it| it.assets()).collect());
            note(before, after);
        }
        self.settings.iter().for_each(|change| note(change.assets(0), change.assets(1)));
        self.settings.iter().flat_map(|change| change.parts(0)).map(Entity::weight).sum::<usize>()
            + self.entities.len() * size_of::<Change>()
            + records.map(|entity| entity.weight()).sum::<usize>()
            + lost.values().sum::<usize>()
    }
}
