use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::{Asset, Entity, EntityId, Settings};

/// One entity before and after a transaction. `None` means that it did not exist.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Change {
    pub id: EntityId,
    pub before: Option<Arc<Entity>>,
    pub after: Option<Arc<Entity>>,
}

/// The before and after of every record that a transaction changed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ChangeSet {
    pub(crate) entities: Vec<Change>,
    pub(crate) settings: Option<(Settings, Settings)>,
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

    pub fn new_settings(&self) -> Option<&Settings> {
        self.settings.as_ref().map(|(_, after)| after)
    }

    /// The change that takes this one back.
    pub fn reversed(&self) -> Self {
        let swap =
            |change: &Change| Change { id: change.id, before: change.after.clone(), after: change.before.clone() };
        Self {
            entities: self.entities.iter().map(swap).collect(),
            settings: self.settings.clone().map(|(before, after)| (after, before)),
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
        self.settings.iter().for_each(|(before, after)| note(before.assets().collect(), after.assets().collect()));
        let prefabs = self.settings.iter().flat_map(|(before, after)| {
            before.prefabs.iter().filter(|(id, old)| after.prefabs.get(*id).is_none_or(|new| !new.has_parts_of(old)))
        });
        prefabs.flat_map(|(_, prefab)| prefab.parts()).map(Entity::weight).sum::<usize>()
            + self.entities.len() * size_of::<Change>()
            + records.map(|entity| entity.weight()).sum::<usize>()
            + lost.values().sum::<usize>()
    }
}
