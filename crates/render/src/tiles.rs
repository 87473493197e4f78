//! The materials' textures, each stretched over one layer of an array, so that they add no draw calls.

use blockyard_level::{AssetHash, Filter, Image, Materials};
use rustc_hash::FxHashMap;

use crate::owned::Texture;
use crate::pixels::mipped_texture;
use crate::{Fit, Pixels, WantedImage};

/// WebGL2 takes a texture of one layer, or of a multiple of six, for another kind. Powers of two from here are safe.
const FEWEST_LAYERS: u32 = 2;
const MOST_LAYERS: u32 = 256;
const SMALL: u32 = 512;
/// How many textures can be larger than that.
const MOST_LARGE: usize = 32;

/// An image, and whether it is stretched with square pixels.
pub(crate) type TileKey = (AssetHash, bool);

pub(crate) fn tile_key(image: &Image, filter: Filter) -> TileKey {
    (image.hash(), filter != Filter::Smooth)
}

#[derive(Clone, Copy)]
struct Tile {
    layer: u32,
    is_loaded: bool,
}

pub(crate) struct TileArray {
    pub(crate) texture: Texture,
    tiles: FxHashMap<TileKey, Tile>,
}

/// One array for small textures and one for large, so that a few of those do not make them all large.
pub(crate) struct Tiles(pub(crate) [TileArray; 2]);

impl Tiles {
    pub(crate) fn new(device: &wgpu::Device) -> Self {
        Self([(); 2].map(|()| TileArray { texture: array(device, 1, FEWEST_LAYERS), tiles: FxHashMap::default() }))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.iter().all(|array| array.tiles.is_empty())
    }

    /// Gives the textures that it now lacks. The arrays may be new ones.
    pub(crate) fn set(&mut self, device: &wgpu::Device, materials: &Materials) -> Vec<WantedImage> {
        let used = materials.iter().flat_map(|(_, it)| it.textures().map(|image| (tile_key(image, it.filter), image)));
        let mut used = Vec::from_iter(FxHashMap::from_iter(used));
        let longest = |image: &Image| image.size()[0].max(image.size()[1]);
        used.sort_by_key(|(key, image)| (std::cmp::Reverse(longest(image)), *key));
        let (large, small) = used.split_at(used.partition_point(|(_, image)| longest(image) > SMALL).min(MOST_LARGE));
        // Many textures are each smaller, so that the two never take more than about 280 MB.
        let most_large = if large.len() <= 8 { 2048 } else { 1024 };
        let large_side = large.first().map_or(1, |(_, image)| longest(image).next_power_of_two().min(most_large));
        let small_side = match small.len() {
            0 => 1,
            1..=64 => SMALL,
            65..=128 => 384,
            _ => 256,
        };
        let mut wanted = self.0[0].set(device, small, small_side);
        wanted.extend(self.0[1].set(device, large, large_side));
        wanted
    }

    /// Says whether they were still wanted.
    pub(crate) fn supply(&mut self, queue: &wgpu::Queue, key: TileKey, pixels: &Pixels) -> bool {
        let mut fitting = self.0.iter_mut().filter(|array| array.texture.width() == pixels.size[0]);
        let found = fitting.find_map(|array| Some((&array.texture, array.tiles.get_mut(&key)?)));
        let Some((texture, tile)) = found else { return false };
        pixels.upload(queue, texture, tile.layer);
        tile.is_loaded = true;
        true
    }

    /// Which array it is in, and its layer. `None` until it has been supplied.
    pub(crate) fn find(&self, key: TileKey) -> Option<(u32, u32)> {
        (0..)
            .zip(&self.0)
            .find_map(|(which, array)| Some((which, array.tiles.get(&key).filter(|it| it.is_loaded)?.layer)))
    }
}

impl TileArray {
    fn set(&mut self, device: &wgpu::Device, used: &[(TileKey, &Image)], side: u32) -> Vec<WantedImage> {
        self.tiles.retain(|kept, _| used.iter().any(|(key, _)| key == kept));
        let (needed, layers) = (
            (used.len() as u32).next_power_of_two().clamp(FEWEST_LAYERS, MOST_LAYERS),
            self.texture.depth_or_array_layers(),
        );
        if needed > layers || needed < layers / 2 || side != self.texture.width() {
            self.texture = array(device, side, needed);
            self.tiles.clear();
        }
        let mut wanted = Vec::new();
        // An image that is used in two ways counts twice, which could pass what a device takes.
        for &(key, image) in used.iter().take(self.texture.depth_or_array_layers() as usize) {
            if !self.tiles.contains_key(&key) {
                let layer = (0..).find(|layer| self.tiles.values().all(|tile| tile.layer != *layer)).unwrap_or(0);
                self.tiles.insert(key, Tile { layer, is_loaded: false });
                wanted.push(WantedImage { image: image.clone(), fit: Fit::Tile { side, is_crisp: key.1 } });
            }
        }
        wanted
    }
}

fn array(device: &wgpu::Device, side: u32, layers: u32) -> Texture {
    mipped_texture(device, [side; 2], layers, wgpu::TextureFormat::Rgba8UnormSrgb)
}
