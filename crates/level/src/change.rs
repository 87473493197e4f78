use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::{Entity, EntityId, Settings};

/// One entity before and after a transaction. `None` means that it did not exist.
#[derive(Clone, Debug, PartialEq)]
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
}

impl ChangeSet {
    pub fn is_empty(&self) -> bool {
        self.entities.is_empty() && self.settings.is_none()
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
        }
    }

    /// Roughly the memory that keeping this takes.
    pub fn weight(&self) -> usize {
        let records = self.entities.iter().flat_map(|change| change.before.iter().chain(&change.after));
        // An image that the change dropped is kept alive by it alone.
        let images = self.entities.iter().filter(|change| change.after.is_none());
        let images = images.filter_map(|change| change.before.as_ref()?.image());
        let textures = self.settings.iter().flat_map(|(before, after)| {
            before.materials.textures().filter(|image| after.materials.textures().all(|kept| kept != *image))
        });
        let dropped: FxHashMap<_, _> =
            images.chain(textures).map(|image| (image.hash(), image.bytes().len())).collect();
        self.entities.len() * size_of::<Change>()
            + records.map(|entity| entity.weight()).sum::<usize>()
            + dropped.values().sum::<usize>()
    }
}
