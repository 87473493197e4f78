//! Terrain in as few triangles as its shape allows, for exports.

use blockyard_level::{MeshPart, Progress, Terrain};

use crate::Patch;
use crate::ground::{add_vertex, cell};

/// Which of a terrain's samples are kept. Each flat patch is one polygon, through the kept samples on its rim.
pub struct Thinning {
    /// How far a flat patch's samples may be off its plane, in steps of a sample.
    tolerance: i64,
    kept: Vec<bool>,
}

impl Thinning {
    /// It is exact if about `most_vertices` are enough for that, and else as near as they allow.
    pub async fn new(terrain: &Terrain, most_vertices: usize, progress: &Progress) -> Self {
        let [across, along] = terrain.heights.samples();
        let mut thinning = Self { tolerance: 0, kept: vec![false; across * along] };
        'tolerances: loop {
            let mut vertices = 0;
            for tile in Patch::tiles(terrain) {
                for patch in thinning.patches(terrain, tile) {
                    patch.corners().into_iter().for_each(|[x, z]| thinning.kept[z * across + x] = true);
                    vertices += if patch.halves().is_some() { 3 } else { 1 };
                }
                progress.advance(0.0).await;
                if vertices > most_vertices && thinning.tolerance <= u16::MAX.into() {
                    thinning.tolerance = (thinning.tolerance * 3).max(2);
                    thinning.kept.fill(false);
                    continue 'tolerances;
                }
            }
            return thinning;
        }
    }

    /// The most metres by which its surface is off.
    pub fn error(&self, terrain: &Terrain) -> f64 {
        (2.0 * self.tolerance as f64 * terrain.rise()).min(terrain.size.y)
    }

    pub fn mesh(&self, terrain: &Terrain, tile: Patch) -> MeshPart {
        let (across, width) = (terrain.heights.samples()[0], tile.last[0] - tile.first[0] + 1);
        let (mut part, mut numbers) = (MeshPart::default(), vec![None; width * (tile.last[1] - tile.first[1] + 1)]);
        let mut vertex = |part: &mut MeshPart, [x, z]: [usize; 2]| {
            let number = &mut numbers[(z - tile.first[1]) * width + x - tile.first[0]];
            *number.get_or_insert_with(|| add_vertex(part, terrain, [x, z]))
        };
        for patch in self.patches(terrain, tile) {
            let Patch { first: [left, top], last: [right, bottom] } = patch;
            let rim = (top..bottom).map(|z| [left, z]).chain((left..right).map(|x| [x, bottom]));
            let rim = rim
                .chain((top + 1..=bottom).rev().map(|z| [right, z]))
                .chain((left + 1..=right).rev().map(|x| [x, top]));
            let rim = rim.filter(|[x, z]| self.kept[z * across + x]);
            if rim.clone().count() == 4 {
                let corners = patch.corners().map(|corner| vertex(&mut part, corner));
                part.triangles.extend(cell(corners));
            } else {
                let middle = vertex(&mut part, [left.midpoint(right), top.midpoint(bottom)]);
                let rim: Vec<_> = rim.chain([patch.first]).map(|sample| vertex(&mut part, sample)).collect();
                part.triangles.extend(rim.windows(2).map(|pair| [middle, pair[0], pair[1]]));
            }
        }
        part
    }

    /// Single cells, and flat patches that have a sample in their middle.
    fn patches(&self, terrain: &Terrain, tile: Patch) -> Vec<Patch> {
        let (mut pending, mut found) = (vec![tile], Vec::new());
        while let Some(patch) = pending.pop() {
            let has_middle = (0..2).all(|axis| patch.last[axis] - patch.first[axis] > 1);
            match patch.halves().filter(|_| !(has_middle && self.is_flat(terrain, patch))) {
                Some(halves) => pending.extend(halves),
                None => found.push(patch),
            }
        }
        found
    }

    /// The samples around it count too, because they tilt the normals on its rim.
    fn is_flat(&self, terrain: &Terrain, patch: Patch) -> bool {
        let from = patch.first.map(|place| place.saturating_sub(1));
        let to = [0, 1].map(|axis| terrain.last_sample()[axis].min(patch.last[axis] + 1));
        let height = |[x, z]: [usize; 2]| i64::from(terrain.heights.get(x, z));
        let [base, beside, below, _] = patch.corners().map(height);
        let [width, depth] = [0, 1].map(|axis| (patch.last[axis] - patch.first[axis]) as i64);
        (from[1]..=to[1]).flat_map(|z| (from[0]..=to[0]).map(move |x| [x, z])).all(|sample| {
            let [x, z] = [0, 1].map(|axis| sample[axis] as i64 - patch.first[axis] as i64);
            let on_plane = (beside - base) * x * depth + (below - base) * z * width;
            ((height(sample) - base) * width * depth - on_plane).abs() <= self.tolerance * width * depth
        })
    }
}
