//! The level's materials as one table and one array of textures, so that they add no draw calls.

use blockyard_level::limits::MAX_MATERIAL_ID;
use blockyard_level::{AssetHash, Material, Materials};
use rustc_hash::FxHashMap;

use crate::pixels::{mipped_texture, smooth_sampler};
use crate::{Fit, Pixels, WantedImage};

const TILE_SIDE: u32 = 512;
/// WebGL2 takes a texture of one layer, or of a multiple of six, for another kind. Powers of two from here are safe.
const FEWEST_LAYERS: u32 = 2;
const ROWS: usize = MAX_MATERIAL_ID as usize + 1;

#[derive(Clone, Copy)]
struct Tile {
    layer: u32,
    is_loaded: bool,
}

pub(crate) struct MaterialTable {
    pub(crate) table: wgpu::Buffer,
    pub(crate) sampler: wgpu::Sampler,
    array: wgpu::Texture,
    tiles: FxHashMap<AssetHash, Tile>,
    materials: Option<Materials>,
}

impl MaterialTable {
    pub(crate) fn new(device: &wgpu::Device) -> Self {
        let table = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("materials"),
            size: size_of::<[[u32; 4]; ROWS]>() as u64,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let sampler = smooth_sampler(device, wgpu::AddressMode::Repeat);
        Self { table, sampler, array: array(device, FEWEST_LAYERS), tiles: FxHashMap::default(), materials: None }
    }

    pub(crate) fn view(&self) -> wgpu::TextureView {
        self.array.create_view(&Default::default())
    }

    pub(crate) fn has_textures(&self) -> bool {
        !self.tiles.is_empty()
    }

    pub(crate) fn holds(&self, materials: &Materials) -> bool {
        self.materials.as_ref() == Some(materials)
    }

    /// Gives the textures that it now lacks. [`Self::view`] may have changed.
    pub(crate) fn set(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        materials: &Materials,
    ) -> Vec<WantedImage> {
        let used: FxHashMap<_, _> = materials.textures().map(|image| (image.hash(), image)).collect();
        self.tiles.retain(|hash, _| used.contains_key(hash));
        if used.len() as u32 > self.array.depth_or_array_layers() {
            self.array = array(device, used.len().next_power_of_two() as u32);
            self.tiles.clear();
        }
        let mut wanted = Vec::new();
        for (hash, image) in used {
            if !self.tiles.contains_key(&hash) {
                let layer = (0..).find(|layer| self.tiles.values().all(|tile| tile.layer != *layer)).unwrap_or(0);
                self.tiles.insert(hash, Tile { layer, is_loaded: false });
                wanted.push(WantedImage { image: image.clone(), fit: Fit::Square(TILE_SIDE) });
            }
        }
        self.materials = Some(materials.clone());
        self.write_table(queue);
        wanted
    }

    pub(crate) fn supply(&mut self, queue: &wgpu::Queue, hash: AssetHash, pixels: &Pixels) {
        if let Some(tile) = self.tiles.get_mut(&hash) {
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

fn array(device: &wgpu::Device, bodies: u32) -> wgpu::Texture {
    mipped_texture(device, [TILE_SIDE; 2], bodies, wgpu::TextureFormat::Rgba8UnormSrgb)
}
