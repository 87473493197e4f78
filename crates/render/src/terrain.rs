//! Terrain on the GPU, as tiles. One is meshed again only when its samples or its level of detail change.

use std::collections::BTreeMap;

use blockyard_geometry::{Body, Bounds, Detail, Patch, Role, View};
use blockyard_level::{EntityId, Heightfield, Pose, Terrain};

use crate::lens::Lens;
use crate::models::Slab;
use crate::vertex::Vertex;

const COARSEST: usize = 32;

struct Tile {
    patch: Patch,
    /// In the world.
    bounds: Bounds,
    mesh: Option<(Detail, Slab)>,
}

struct Ground {
    terrain: Terrain,
    tiles: Vec<Tile>,
}

#[derive(Default)]
pub(crate) struct Terrains(BTreeMap<EntityId, Ground>);

impl Terrains {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn set(&mut self, id: EntityId, body: Option<&Body>) {
        let old = self.0.remove(&id);
        let Some(body @ Body { role: Role::Ground(terrain), .. }) = body else { return };
        let is_alike = |old: &Ground| {
            (old.terrain.size, old.terrain.heights.samples()) == (terrain.size, terrain.heights.samples())
        };
        let mut tiles = match old.filter(is_alike) {
            Some(old) => old.tiles_left_by(terrain),
            None => Patch::tiles(terrain).map(|patch| Tile { patch, bounds: body.bounds(), mesh: None }).collect(),
        };
        let origin = body.origin();
        for tile in &mut tiles {
            let local = tile.patch.bounds(terrain);
            tile.bounds = Bounds::of_box(origin * Pose::at(local.centre()), local.size());
        }
        self.0.insert(id, Ground { terrain: Terrain::clone(terrain), tiles });
    }

    /// Meshes the tiles that need it for cells about `cell_pixels` across, and says where those are.
    pub(crate) fn refine(&mut self, device: &wgpu::Device, view: &View, lens: Lens, cell_pixels: f64) -> Vec<Bounds> {
        let mut meshed = Vec::new();
        for Ground { terrain, tiles } in self.0.values_mut() {
            let stride_of = |tile: &Tile| {
                let eye = view.viewpoint().eye;
                let metres = cell_pixels * view.pixel_at(eye + view.forward() * tile.bounds.distance_to(eye));
                let fitting = ((metres / terrain.spacing().max_element()) as usize).clamp(1, COARSEST);
                // In a plan, distance does not thin out the tiles that are off the screen.
                if view.viewpoint().orthographic && !lens.may_see(tile.bounds) {
                    COARSEST
                } else {
                    1 << fitting.ilog2()
                }
            };
            let strides: Vec<usize> = tiles.iter().map(stride_of).collect();
            let columns = terrain.last_sample()[0].div_ceil(Heightfield::CHUNK);
            for (index, tile) in tiles.iter_mut().enumerate() {
                let (stride, column) = (strides[index], index % columns);
                let beside = [
                    (column > 0).then(|| index - 1),
                    (column + 1 < columns).then_some(index + 1),
                    index.checked_sub(columns),
                    Some(index + columns),
                ];
                let edges =
                    beside.map(|other| other.and_then(|other| strides.get(other)).map_or(stride, |it| stride.max(*it)));
                let detail = Detail { stride, edges };
                if tile.mesh.as_ref().is_none_or(|(drawn, _)| *drawn != detail) {
                    let part = tile.patch.mesh(terrain, detail);
                    let vertices: Vec<_> =
                        (0..part.positions.len()).map(|index| Vertex::of_ground(&part, index)).collect();
                    tile.mesh = Some((detail, Slab::new(device, &vertices, part.triangles.as_flattened())));
                    meshed.push(tile.bounds);
                }
            }
        }
        meshed
    }

    pub(crate) fn tiles_seen(&self, id: EntityId, lens: Lens) -> impl Iterator<Item = &Slab> {
        let tiles = self.0.get(&id).into_iter().flat_map(|ground| &ground.tiles);
        tiles.filter(move |tile| lens.may_see(tile.bounds)).filter_map(|tile| Some(&tile.mesh.as_ref()?.1))
    }
}

impl Ground {
    /// A sample also tilts the normals beside it, so it reaches one further.
    fn tiles_left_by(mut self, new: &Terrain) -> Vec<Tile> {
        for [first, last] in new.heights.differences(&self.terrain.heights) {
            let is_touched = |patch: Patch| {
                (0..2).all(|axis| patch.first[axis] <= last[axis] + 1 && first[axis] <= patch.last[axis] + 1)
            };
            self.tiles.iter_mut().filter(|tile| is_touched(tile.patch)).for_each(|tile| tile.mesh = None);
        }
        self.tiles
    }
}
