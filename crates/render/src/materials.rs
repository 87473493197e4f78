//! The level's materials as one table and one array of textures, so that they add no draw calls.

use blockyard_level::limits::MAX_MATERIAL_ID;
use blockyard_level::{AssetHash, Material, Materials};
use rustc_hash::FxHashMap;

use crate::owned::{Buffer, Texture};
use crate::pixels::{mipped_texture, smooth_sampler};
use crate::{Fit, Pixels, WantedImage};

/// WebGL2 takes a texture of one layer, or of a multiple of six, for another kind. Powers of two from here are safe.
const FEWEST_LAYERS: u32 = 2;
const ROWS: usize = MAX_MATERIAL_ID as usize + 1;

#[derive(Clone, Copy)]
struct Tile {
    layer: u32,
    is_loaded: bool,
}

pub(crate) struct MaterialTable {
    pub(crate) table: Buffer,
    pub(crate) sampler: wgpu::Sampler,
    pub(crate) array: Texture,
    tiles: FxHashMap<AssetHash, Tile>,
    materials: Option<Materials>,
}

impl MaterialTable {
    pub(crate) fn new(device: &wgpu::Device) -> Self {
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let table = Buffer::empty(device, "materials", size_of::<[[u32; 4]; ROWS]>() as u64, usage);
        let sampler = smooth_sampler(device, wgpu::AddressMode::Repeat);
        Self { table, sampler, array: array(device, FEWEST_LAYERS), tiles: FxHashMap::default(), materials: None }
    }

    pub(crate) fn has_textures(&self) -> bool {
        !self.tiles.is_empty()
    }

    pub(crate) fn holds(&self, materials: &Materials) -> bool {
        self.materials.as_ref() == Some(materials)
    }

    /// Gives the textures that it now lacks. The array may be a new one.
    pub(crate) fn set(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        materials: &Materials,
    ) -> Vec<WantedImage> {
        let used: FxHashMap<_, _> = materials.textures().map(|image| (image.hash(), image)).collect();
        self.tiles.retain(|hash, _| used.contains_key(hash));
        let (needed, layers) =
            ((used.len() as u32).next_power_of_two().max(FEWEST_LAYERS), self.array.depth_or_array_layers());
        if needed > layers || needed < layers / 2 || side_for(needed) != self.array.width() {
            self.array = array(device, needed);
            self.tiles.clear();
        }
        let mut wanted = Vec::new();
        for (hash, image) in used {
            if !self.tiles.contains_key(&hash) {
                let layer = (0..).find(|layer| self.tiles.values().all(|tile| tile.layer != *layer)).unwrap_or(0);
                self.tiles.insert(hash, Tile { layer, is_loaded: false });
                wanted.push(WantedImage { image: image.clone(), fit: Fit::Square(self.array.width()) });
            }
        }
        self.materials = Some(materials.clone());
        self.write_table(queue);
        wanted
    }

    pub(crate) fn supply(&mut self, queue: &wgpu::Queue, hash: AssetHash, pixels: &Pixels) {
        if let Some(tile) = self.tiles.get_mut(&hash).filter(|_| pixels.size[0] == self.array.width()) {
            pixels.upload(queue, &self.array, tile.layer);
            tile.is_loaded = true;
            self.write_table(queue);
        }
    }

    fn write_table(&self, queue: &wgpu::Queue) {
        let mut rows = vec![[0_u32; 4]; ROWS];
        for (id, material) in self.materials.iter().flat_map(Materials::iter) {
            rows[usize::from(id.get())] = self.row(material);
        }
        queue.write_buffer(&self.table, 0, bytemuck::cast_slice(&rows));
    }

    /// As in `solid.wgsl`.
    fn row(&self, material: &Material) -> [u32; 4] {
        let [red, green, blue] = material.colour.0;
        let finish = [material.roughness, material.metalness, (material.glow / 10.0).sqrt(), material.grid.into()];
        let tile =
            material.texture.as_ref().and_then(|image| self.tiles.get(&image.hash())).filter(|tile| tile.is_loaded);
        [
            u32::from_le_bytes([red, green, blue, 255]),
            u32::from_le_bytes(finish.map(|share| (share * 255.0).round() as u8)),
            tile.map_or(0, |tile| tile.layer + 1),
            (material.tile as f32).to_bits(),
        ]
    }
}

/// Many textures are each smaller, so that the array never takes more than about 100 MB.
fn side_for(layers: u32) -> u32 {
    match layers {
        ..=64 => 512,
        65..=128 => 384,
        _ => 256,
    }
}

fn array(device: &wgpu::Device, layers: u32) -> Texture {
    mipped_texture(device, [side_for(layers); 2], layers, wgpu::TextureFormat::Rgba8UnormSrgb)
}
