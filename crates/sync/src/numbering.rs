//! Which id each material has in the level.
//!
//! A level has too few ids for people to choose them apart, so records name a material by a key, which is the id that its
//! maker gave it with their block of ids above that. Of two who chose one id, the higher key takes the next free one.

use std::collections::{BTreeMap, BTreeSet};

use blockyard_level::limits::MAX_MATERIAL_ID;
use blockyard_level::{MaterialId, Materials};

use crate::records::{Name, Records};

const IDS: u64 = MAX_MATERIAL_ID as u64 + 1;

#[derive(Clone, Default)]
pub(crate) struct Numbering {
    ids: BTreeMap<u64, MaterialId>,
    keys: BTreeMap<MaterialId, u64>,
}

impl Numbering {
    pub(crate) fn of(records: &Records) -> Self {
        let mut all = Self::default();
        Materials::default().iter().for_each(|(id, _)| all.insert(id.get().into(), id));
        let living = records.range(Name::Material(0)..=Name::Material(u64::MAX)).filter(|(_, it)| it.is_here());
        let mut displaced = Vec::new();
        for key in living.filter_map(|(name, _)| if let Name::Material(key) = name { Some(*key) } else { None }) {
            match MaterialId::new(key % IDS) {
                Ok(id) if *all.keys.get(&id).unwrap_or(&key) == key => all.insert(key, id),
                _ => displaced.push(key),
            }
        }
        let mut free = BTreeSet::from_iter(MaterialId::own().filter(|id| !all.keys.contains_key(id)));
        for key in displaced {
            let next = free.iter().find(|id| u64::from(id.get()) > key % IDS).or(free.first()).copied();
            next.and_then(|id| free.take(&id)).into_iter().for_each(|id| all.insert(key, id));
        }
        all
    }

    fn insert(&mut self, key: u64, id: MaterialId) {
        self.ids.insert(key, id);
        self.keys.insert(id, key);
    }

    /// None for one that is gone, or that the level has no room for.
    pub(crate) fn id(&self, key: u64) -> Option<MaterialId> {
        self.ids.get(&key).copied()
    }

    pub(crate) fn key(&self, id: MaterialId) -> Option<u64> {
        self.keys.get(&id).copied()
    }

    /// Gives a new material a key that no record has had, because somebody may still be using a deleted one.
    pub(crate) fn add(&mut self, id: MaterialId, block: u32, records: &Records) {
        let mut keys = (u64::from(block)..).map(|block| block * IDS + u64::from(id.get()));
        keys.find(|key| !records.contains_key(&Name::Material(*key))).into_iter().for_each(|key| self.insert(key, id));
    }

    /// Whether what was read by `earlier` still stands.
    pub(crate) fn agrees_with(&self, earlier: &Self) -> bool {
        earlier
            .ids
            .iter()
            .all(|(key, id)| self.id(*key).is_none_or(|own| own == *id) && self.key(*id).is_none_or(|own| own == *key))
    }
}
