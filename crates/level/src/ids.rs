//! The ids of entities and prefabs, and tables by id.

use std::collections::{HashMap, HashSet};
use std::fmt;
use std::hash::{BuildHasherDefault, Hasher};

/// Names an entity for as long as its level is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EntityId(pub u64);

impl fmt::Display for EntityId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PrefabId(pub u32);

impl fmt::Display for PrefabId {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

/// People who edit together each take ids from a block of this many. What is shown of an id is its place in its block.
pub const ID_BLOCK: u64 = 10_000_000;

/// Never the first, which is for one who edits alone, nor one in the upper half, whose ids are made up by mends.
pub fn id_block(random: u64) -> u32 {
    (1 + (random >> 12) % (crate::limits::MAX_ID / 2 / ID_BLOCK - 1)) as u32
}

/// The number of that block, from which the search for a free id of another kind begins too. It is zero for one who edits alone.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Salt(pub(crate) u32);

pub type IdMap<T> = HashMap<EntityId, T, IdHashing>;
pub type IdSet = HashSet<EntityId, IdHashing>;
pub type IdHashing = BuildHasherDefault<IdHasher>;

/// Keeps neighbouring ids together in memory. Large edits go through ids in order, and would otherwise wait on a cache miss for each.
#[derive(Clone, Copy, Debug, Default)]
pub struct IdHasher(u64);

impl Hasher for IdHasher {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|byte| self.0 = self.0.rotate_left(8) ^ u64::from(*byte));
    }

    fn write_u64(&mut self, id: u64) {
        self.0 = id;
    }

    /// The low bits choose the place, and the highest seven of a `usize` tell neighbours apart.
    fn finish(&self) -> u64 {
        let (run, within) = (self.0 >> 3, self.0 & 7);
        let scattered = (run ^ run >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let scattered = (scattered ^ scattered >> 32) & !7;
        scattered ^ within ^ within << 25 ^ within << 57
    }
}
