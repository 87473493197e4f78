//! A terrain's heights, in chunks that an edit replaces one by one.

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::limits::MAX_TERRAIN_SAMPLES;
use crate::{AssetHash, Outcome, refuse};

/// A square of samples, smaller along a terrain's far edges. It never changes, so copies share it.
#[derive(Clone)]
pub struct HeightChunk(Arc<Chunk>);

struct Chunk {
    hash: AssetHash,
    size: [usize; 2],
    heights: Vec<u16>,
    range: [u16; 2],
}

/// Samples run along X in rows, from −Z to +Z.
#[derive(Clone, Debug, PartialEq)]
pub struct Heightfield {
    samples: [usize; 2],
    /// In rows. `None` is all at [`Self::LEVEL`], and takes no space.
    chunks: Arc<[Option<HeightChunk>]>,
}

/// Changes to a heightfield, which copy only the chunks that they touch.
pub struct HeightEdit {
    base: Heightfield,
    changed: FxHashMap<usize, Vec<u16>>,
}

/// What the samples to the left and above suggest. Storing the difference lets slopes compress.
fn predicted(heights: &[u16], width: usize, at: usize) -> u16 {
    match (at % width, at / width) {
        (0, 0) => 0,
        (_, 0) => heights[at - 1],
        (0, _) => heights[at - width],
        _ => heights[at - 1].wrapping_add(heights[at - width]).wrapping_sub(heights[at - width - 1]),
    }
}

fn encode(size: [usize; 2], heights: &[u16]) -> Vec<u8> {
    let differences =
        heights.iter().enumerate().map(|(at, height)| height.wrapping_sub(predicted(heights, size[0], at)));
    let words = size.map(|side| side as u16).into_iter().chain(differences);
    HeightChunk::MAGIC.iter().copied().chain(words.flat_map(u16::to_le_bytes)).collect()
}

impl HeightChunk {
    pub(crate) const MAGIC: &[u8; 4] = b"BYH1";

    fn new(size: [usize; 2], heights: Vec<u16>) -> Self {
        let range = heights.iter().fold([u16::MAX, 0], |[low, high], it| [low.min(*it), high.max(*it)]);
        Self(Arc::new(Chunk { hash: AssetHash::of([encode(size, &heights)]), size, heights, range }))
    }

    fn unless_level(size: [usize; 2], heights: Vec<u16>) -> Option<Self> {
        heights.iter().any(|height| *height != Heightfield::LEVEL).then(|| Self::new(size, heights))
    }

    pub(crate) fn from_bytes(bytes: &[u8]) -> Outcome<Self> {
        let mut words = bytes[Self::MAGIC.len()..].as_chunks().0.iter().copied().map(u16::from_le_bytes);
        let size = [words.next(), words.next()].map(|side| usize::from(side.unwrap_or(0)));
        if size.iter().any(|side| !(1..=Heightfield::CHUNK).contains(side)) || bytes.len() != 8 + 2 * size[0] * size[1]
        {
            refuse!("the terrain chunk is cut short or damaged");
        }
        let mut heights = Vec::with_capacity(words.len());
        for (at, difference) in words.enumerate() {
            heights.push(difference.wrapping_add(predicted(&heights, size[0], at)));
        }
        Ok(Self::new(size, heights))
    }

    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        encode(self.0.size, &self.0.heights)
    }

    pub(crate) fn size(&self) -> usize {
        8 + 2 * self.0.heights.len()
    }

    pub fn hash(&self) -> AssetHash {
        self.0.hash
    }
}

impl PartialEq for HeightChunk {
    fn eq(&self, other: &Self) -> bool {
        self.hash() == other.hash()
    }
}

impl fmt::Debug for HeightChunk {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "Heights({})", self.hash())
    }
}

impl Heightfield {
    /// Samples along a chunk's side.
    pub const CHUNK: usize = 128;
    /// The sample that is at the height of the terrain's origin.
    pub const LEVEL: u16 = 1 << 15;

    pub fn flat(samples: [usize; 2]) -> Outcome<Self> {
        if samples.iter().any(|side| !(2..=MAX_TERRAIN_SAMPLES).contains(side)) {
            refuse!("a terrain has from 2 to 4,097 samples a side, not {} × {}", samples[0], samples[1]);
        }
        let count = samples.map(|side| side.div_ceil(Self::CHUNK)).iter().product();
        Ok(Self { samples, chunks: vec![None; count].into() })
    }

    pub fn from_fn(samples: [usize; 2], height: impl Fn(usize, usize) -> u16) -> Outcome<Self> {
        let flat = Self::flat(samples)?;
        let chunk = |index| {
            let ([x, z], size) = flat.extent_of(index);
            HeightChunk::unless_level(
                size,
                (0..size[0] * size[1]).map(|at| height(x + at % size[0], z + at / size[0])).collect(),
            )
        };
        Ok(Self { samples, chunks: (0..flat.chunks.len()).map(chunk).collect() })
    }

    pub fn from_chunks(samples: [usize; 2], chunks: Vec<Option<HeightChunk>>) -> Outcome<Self> {
        let flat = Self::flat(samples)?;
        let fits = |(index, chunk): (usize, &Option<HeightChunk>)| {
            chunk.as_ref().is_none_or(|it| it.0.size == flat.extent_of(index).1)
        };
        if chunks.len() != flat.chunks.len() || !chunks.iter().enumerate().all(fits) {
            refuse!("terrain.chunks must be the {} chunks that its samples divide into", flat.chunks.len());
        }
        Ok(Self { samples, chunks: chunks.into() })
    }

    pub fn samples(&self) -> [usize; 2] {
        self.samples
    }

    pub fn chunks(&self) -> &[Option<HeightChunk>] {
        &self.chunks
    }

    fn columns(&self) -> usize {
        self.samples[0].div_ceil(Self::CHUNK)
    }

    /// A chunk's first sample, and its size.
    fn extent_of(&self, index: usize) -> ([usize; 2], [usize; 2]) {
        let first = [index % self.columns(), index / self.columns()].map(|place| place * Self::CHUNK);
        (first, [0, 1].map(|axis| Self::CHUNK.min(self.samples[axis] - first[axis])))
    }

    /// A sample's chunk, and its place in that.
    fn locate(&self, x: usize, z: usize) -> (usize, usize) {
        let width = Self::CHUNK.min(self.samples[0] - x / Self::CHUNK * Self::CHUNK);
        (z / Self::CHUNK * self.columns() + x / Self::CHUNK, z % Self::CHUNK * width + x % Self::CHUNK)
    }

    pub fn get(&self, x: usize, z: usize) -> u16 {
        let (chunk, at) = self.locate(x, z);
        self.chunks[chunk].as_ref().map_or(Self::LEVEL, |chunk| chunk.0.heights[at])
    }

    /// The lowest and the highest sample in the chunks that hold the samples from `first` to `last`.
    pub fn range(&self, first: [usize; 2], last: [usize; 2]) -> [u16; 2] {
        let [columns, rows] = [0, 1].map(|axis| first[axis] / Self::CHUNK..=last[axis] / Self::CHUNK);
        let chunks =
            rows.flat_map(|row| columns.clone().map(move |column| &self.chunks[row * self.columns() + column]));
        let ranges = chunks.map(|chunk| chunk.as_ref().map_or([Self::LEVEL; 2], |chunk| chunk.0.range));
        ranges.fold([u16::MAX, 0], |[low, high], it| [low.min(it[0]), high.max(it[1])])
    }

    /// For each chunk that differs from that of `other`, which has as many samples, the first and the last sample that do.
    pub fn differences(&self, other: &Self) -> impl Iterator<Item = [[usize; 2]; 2]> {
        (0..self.chunks.len()).filter(move |index| self.chunks[*index] != other.chunks[*index]).filter_map(
            move |index| {
                let ([x, z], size) = self.extent_of(index);
                let places = (0..size[0] * size[1]).map(|at| [x + at % size[0], z + at / size[0]]);
                let changed = places.filter(|[x, z]| self.get(*x, *z) != other.get(*x, *z)).map(|place| [place; 2]);
                changed.reduce(|[low, high], [it, _]| {
                    [[0, 1].map(|axis| low[axis].min(it[axis])), [0, 1].map(|axis| high[axis].max(it[axis]))]
                })
            },
        )
    }

    pub(crate) fn resampled(&self, samples: [usize; 2]) -> Outcome<Self> {
        if self.chunks.iter().all(Option::is_none) {
            return Self::flat(samples);
        }
        Self::from_fn(samples, |x, z| {
            let [(x, across), (z, along)] = [(x, 0), (z, 1)].map(|(place, axis)| {
                let exact = place as f64 * (self.samples[axis] - 1) as f64 / (samples[axis] - 1) as f64;
                let cell = (exact as usize).min(self.samples[axis] - 2);
                (cell, exact - cell as f64)
            });
            let row = |z| f64::from(self.get(x, z)) * (1.0 - across) + f64::from(self.get(x + 1, z)) * across;
            (row(z) * (1.0 - along) + row(z + 1) * along).round() as u16
        })
    }

    pub fn edit(&self) -> HeightEdit {
        HeightEdit { base: self.clone(), changed: FxHashMap::default() }
    }
}

impl HeightEdit {
    pub fn get(&self, x: usize, z: usize) -> u16 {
        let (chunk, at) = self.base.locate(x, z);
        self.changed.get(&chunk).map_or_else(|| self.base.get(x, z), |heights| heights[at])
    }

    pub fn set(&mut self, x: usize, z: usize, height: u16) {
        let (chunk, at) = self.base.locate(x, z);
        let copy = || match &self.base.chunks[chunk] {
            Some(old) => old.0.heights.clone(),
            None => vec![Heightfield::LEVEL; self.base.extent_of(chunk).1.iter().product()],
        };
        self.changed.entry(chunk).or_insert_with(copy)[at] = height;
    }

    pub fn finish(self) -> Heightfield {
        let mut chunks = self.base.chunks.to_vec();
        for (index, heights) in self.changed {
            chunks[index] = HeightChunk::unless_level(self.base.extent_of(index).1, heights);
        }
        Heightfield { chunks: chunks.into(), ..self.base }
    }
}
