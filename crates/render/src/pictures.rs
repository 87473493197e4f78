//! Reference images. Each image has a texture of its own, and the bodies that show it are one layer.

use std::collections::BTreeMap;

use blockyard_geometry::{Body, Role};
use blockyard_level::{AssetHash, EntityId};
use rustc_hash::FxHashMap;
use wgpu::BindingResource;

use crate::layer::Layer;
use crate::layouts::bind_group;
use crate::models::Models;
use crate::owned::Texture;
use crate::pixels::{mipped_texture, smooth_sampler};
use crate::targets::COLOUR;
use crate::{Fit, Pixels, WantedImage};

/// Of the first two images. It halves after 2, 8 and 32 of them, so that a level of many still fits on the GPU.
const LONGEST_SIDE: u32 = 4096;

#[derive(Default)]
struct Picture {
    layer: Layer,
    /// `None` until its pixels arrive.
    texture: Option<(Texture, wgpu::BindGroup)>,
}

#[derive(Default)]
pub(crate) struct Pictures {
    by_image: BTreeMap<AssetHash, Picture>,
    images: FxHashMap<EntityId, AssetHash>,
}

impl Pictures {
    /// Adds, updates or removes one body, and gives its image if that is new here.
    pub(crate) fn set(
        &mut self,
        device: &wgpu::Device,
        id: EntityId,
        item: Option<(&Body, u32)>,
    ) -> Option<WantedImage> {
        if let Some(old) = self.images.remove(&id).and_then(|hash| self.by_image.get_mut(&hash)) {
            old.layer.set(id, None);
        }
        let Role::Picture(reference) = &item?.0.role else { return None };
        let hash = reference.image.hash();
        let is_new = !self.by_image.contains_key(&hash);
        self.images.insert(id, hash);
        self.by_image.entry(hash).or_default().layer.set(id, item);
        let fit = Fit::Within(
            device.limits().max_texture_dimension_2d.min(LONGEST_SIDE >> (self.by_image.len() * 2 - 1).ilog(4).min(3)),
        );
        is_new.then(|| WantedImage { image: reference.image.clone(), fit })
    }

    pub(crate) fn supply(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        layout: &wgpu::BindGroupLayout,
        hash: AssetHash,
        pixels: &Pixels,
    ) {
        let Some(picture) = self.by_image.get_mut(&hash) else { return };
        let texture = mipped_texture(device, pixels.size, 1, COLOUR);
        pixels.upload(queue, &texture, 0);
        let sampler = smooth_sampler(device, wgpu::AddressMode::ClampToEdge);
        let group = bind_group(device, layout, &[texture.binding(), BindingResource::Sampler(&sampler)]);
        picture.texture = Some((texture, group));
    }

    /// Forgets every body. The textures stay until the next upload, in case their bodies come back.
    pub(crate) fn emptied(mut self) -> Self {
        self.images.clear();
        self.by_image.values_mut().for_each(|picture| picture.layer = Layer::default());
        self
    }

    /// Also lets go of the textures that nothing shows any more.
    pub(crate) fn upload(&mut self, device: &wgpu::Device, queue: &wgpu::Queue, models: &mut Models) {
        self.by_image.retain(|_, picture| !picture.layer.is_empty());
        self.by_image.values_mut().for_each(|picture| picture.layer.upload(device, queue, models));
    }

    pub(crate) fn loaded(&self) -> impl Iterator<Item = (&Layer, &wgpu::BindGroup)> {
        self.by_image.values().filter_map(|picture| Some((&picture.layer, &picture.texture.as_ref()?.1)))
    }
}
