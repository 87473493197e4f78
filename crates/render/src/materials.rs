//! The level's materials as two tables, which the shaders index.

use blockyard_level::limits::MAX_MATERIAL_ID;
use blockyard_level::{Alpha, Colour, Image, Material, MaterialId, Materials};

use crate::owned::Buffer;
use crate::pixels::smooth_sampler;
use crate::tiles::{TileKey, Tiles, tile_key};
use crate::{Pixels, WantedImage};

pub(crate) const ROWS: usize = MAX_MATERIAL_ID as usize + 1;

pub(crate) struct MaterialTable {
    /// Each fills the smallest uniform buffer that WebGL2 promises.
    pub(crate) finishes: Buffer,
    pub(crate) textures: Buffer,
    pub(crate) sampler: wgpu::Sampler,
    pub(crate) tiles: Tiles,
    materials: Option<Materials>,
}

impl MaterialTable {
    pub(crate) fn new(device: &wgpu::Device) -> Self {
        let usage = wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST;
        let [finishes, textures] =
            [(); 2].map(|()| Buffer::empty(device, "materials", size_of::<[[u32; 4]; ROWS]>() as u64, usage));
        let sampler = smooth_sampler(device, wgpu::AddressMode::Repeat);
        Self { finishes, textures, sampler, tiles: Tiles::new(device), materials: None }
    }

    pub(crate) fn holds(&self, materials: &Materials) -> bool {
        self.materials.as_ref() == Some(materials)
    }

    /// Whether it has holes, or is not fully opaque.
    pub(crate) fn has_alpha(&self, id: MaterialId) -> bool {
        self.materials.as_ref().and_then(|all| all.get(id)).is_some_and(has_alpha)
    }

    /// Whether any of `used` that is opaque mirrors enough for the direction of view to matter.
    pub(crate) fn has_gloss(&self, used: impl Fn(MaterialId) -> bool) -> bool {
        /// As in `shading.wgsl`.
        const MATT_ROUGHNESS: f64 = 0.79;
        let mut all = self.materials.iter().flat_map(Materials::iter);
        all.any(|(id, it)| used(id) && (it.roughness < MATT_ROUGHNESS || it.metalness > 0.0))
    }

    /// Whether [`Self::has_alpha`] would change for one that it holds.
    pub(crate) fn differs_in_alpha(&self, other: &Materials) -> bool {
        let mut own = self.materials.iter().flat_map(Materials::iter);
        own.any(|(id, own)| other.get(id).is_some_and(|other| has_alpha(own) != has_alpha(other)))
    }

    /// Gives the textures that it now lacks.
    pub(crate) fn set(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        materials: &Materials,
    ) -> Vec<WantedImage> {
        let wanted = self.tiles.set(device, materials);
        self.materials = Some(materials.clone());
        self.write_tables(queue);
        wanted
    }

    pub(crate) fn supply(&mut self, queue: &wgpu::Queue, key: TileKey, pixels: &Pixels) {
        if self.tiles.supply(queue, key, pixels) {
            self.write_tables(queue);
        }
    }

    fn write_tables(&self, queue: &wgpu::Queue) {
        let (mut finishes, mut textures) = (vec![[0_u32; 4]; ROWS], vec![[[0_u32; 2]; 2]; ROWS]);
        for (id, material) in self.materials.iter().flat_map(Materials::iter) {
            let row = usize::from(id.get());
            finishes[row] = finish_of(material);
            textures[row] = [&material.texture, &material.glow_texture].map(|image| self.texture_of(material, image));
        }
        queue.write_buffer(&self.finishes, 0, bytemuck::cast_slice(&finishes));
        queue.write_buffer(&self.textures, 0, bytemuck::cast_slice(&textures));
    }

    /// As in `materials.wgsl`.
    fn texture_of(&self, material: &Material, image: &Option<Image>) -> [u32; 2] {
        let found = image.as_ref().and_then(|it| Some((it.size(), self.tiles.find(tile_key(it, material.filter))?)));
        let Some(([width, height], (array, layer))) = found else { return [0; 2] };
        let sampler = material.wrap_u as u32 | (material.wrap_v as u32) << 2 | (material.filter as u32) << 4;
        [(layer + 1) | array << 9 | sampler << 10, width | height << 16]
    }
}

fn has_alpha(material: &Material) -> bool {
    material.alpha_mode() != Alpha::Ignored
}

/// As in `materials.wgsl`.
fn finish_of(material: &Material) -> [u32; 4] {
    let byte = |share: f64| (share * 255.0).round() as u8;
    let word = |Colour([red, green, blue]), last: u8| u32::from_le_bytes([red, green, blue, last]);
    let is_blended = material.alpha_mode() == Alpha::Blended || !material.is_drawn();
    let is_cut_out = material.alpha == Alpha::CutOut && !is_blended;
    let flags = [material.grid, is_blended, is_cut_out, material.separate_glow().is_some()];
    let flags = flags.into_iter().zip(0..).map(|(on, bit)| u8::from(on) << bit).sum();
    [
        word(material.colour, byte(material.opacity).max(material.is_drawn().into())),
        u32::from_le_bytes([
            byte(material.roughness),
            byte(material.metalness),
            byte((material.glow / 10.0).sqrt()),
            flags,
        ]),
        word(material.separate_glow().unwrap_or(Colour::WHITE), byte(material.cutoff)),
        (material.tile as f32).to_bits(),
    ]
}
