//! What a map said of an entity that nothing else in a level holds, kept so that it goes out as it came.

use std::collections::BTreeMap;

use glam::{DVec2, DVec3};

use crate::file_size::{KEY_BYTES, number_bytes, numbers_bytes, text_bytes};
use crate::limits::MAX_DISTANCE;
use crate::{Outcome, refuse};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct MapSource {
    /// As they stood between their quotes: the keys of the map's editor, and any that an export would spell otherwise.
    pub keys: BTreeMap<String, String>,
    /// Where in the world the entity was, if some of its keys depend on that.
    pub place: Option<DVec3>,
    /// Three points on each, in the entity's frame, for a brush whose corners do not give them exactly.
    pub planes: Vec<[DVec3; 3]>,
    pub patch: Option<CurvedPatch>,
}

/// One of Quake 3's.
#[derive(Clone, Debug, PartialEq)]
pub struct CurvedPatch {
    /// Its numbers of rows and of columns come first.
    pub header: Vec<f64>,
    /// Row by row: each in the entity's frame, with its place in the texture.
    pub points: Vec<(DVec3, DVec2)>,
}

impl CurvedPatch {
    pub const MOST_SIDE: usize = 127;

    /// Rows and columns.
    pub fn size(&self) -> [usize; 2] {
        [0, 1].map(|at| self.header.get(at).map_or(0, |count| *count as usize))
    }

    pub fn check(&self) -> Outcome {
        let fits = |count: usize| count % 2 == 1 && (3..=Self::MOST_SIDE).contains(&count);
        let [rows, columns] = self.size();
        if !matches!(self.header.len(), 5 | 7) || !fits(rows) || !fits(columns) {
            refuse!("a patch has an odd number of rows and of columns, from 3 to {}", Self::MOST_SIDE);
        }
        if self.points.len() != rows * columns {
            refuse!("a patch of {rows} by {columns} has {} points", self.points.len());
        }
        Ok(())
    }
}

impl MapSource {
    /// The most of one brush.
    pub const MOST_PLANES: usize = 512;

    pub fn key(&self, key: &str) -> Option<&str> {
        self.keys.get(key).map(String::as_str)
    }

    /// As an entity holds it.
    pub fn shared(self) -> Option<std::sync::Arc<Self>> {
        (self != Self::default()).then(|| self.into())
    }

    fn points(&self) -> impl Iterator<Item = DVec3> {
        let of_patch = self.patch.iter().flat_map(|patch| &patch.points);
        let of_patch = of_patch.flat_map(|(point, in_texture)| [*point, in_texture.extend(0.0)]);
        self.planes.as_flattened().iter().copied().chain(self.place).chain(of_patch)
    }

    pub(crate) fn check(&self) -> Outcome {
        if self.planes.len() > Self::MOST_PLANES {
            refuse!("map.planes holds at most {} planes", Self::MOST_PLANES);
        }
        if !self.points().all(|point| point.length() <= MAX_DISTANCE * MAX_DISTANCE * 1e4) {
            refuse!("a point of map is out of range");
        }
        self.patch.iter().try_for_each(CurvedPatch::check)
    }

    pub(crate) fn file_bytes(&self) -> u64 {
        let keys: u64 = self.keys.iter().map(|(key, value)| 8 + text_bytes(key) + text_bytes(value)).sum();
        let header: u64 = self.patch.iter().flat_map(|it| &it.header).map(|it| 2 + number_bytes(*it)).sum();
        5 * KEY_BYTES + keys + header + self.points().map(|point| 4 + numbers_bytes(point.to_array())).sum::<u64>()
    }
}
