//! Decoded images, on their way to the GPU.

use blockyard_level::Image;

use crate::owned::Texture;

/// An image that the renderer needs the pixels of. It decodes none itself.
#[derive(Clone, Debug)]
pub struct WantedImage {
    pub image: Image,
    pub fit: Fit,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    /// Stretched to a square, for a material.
    Tile { side: u32, is_crisp: bool },
    /// In its own proportions and with no side longer than this, for a reference image.
    Within(u32),
}

/// Rows of sRGB red, green, blue and alpha, from the top.
#[derive(Clone, Debug)]
pub struct Pixels {
    pub size: [u32; 2],
    pub rgba: Vec<u8>,
}

impl Pixels {
    /// Enlarged to a square, as a pattern that repeats. Alpha is not multiplied in, because a material may ignore it.
    pub fn stretched(self, side: u32, is_crisp: bool) -> Self {
        if self.size == [side; 2] {
            return self;
        }
        // For each pixel along an axis: the two that it lies between, and its share of the second in 256ths.
        let [columns, rows] = self.size.map(|own| {
            Vec::from_iter((0..side).map(|at| {
                let place = (f64::from(at) + 0.5) * f64::from(own) / f64::from(side) + f64::from(own);
                let place = if is_crisp { place.floor() } else { place - 0.5 };
                ([0, 1].map(|next| ((place as u32 + next) % own) as usize), (place.fract() * 256.0) as u32)
            }))
        });
        let (texels, width) = (self.rgba.as_chunks::<4>().0, self.size[0] as usize);
        let mut rgba = Vec::with_capacity((side * side * 4) as usize);
        for (ys, down) in rows {
            for &(xs, across) in &columns {
                let [[a, b], [c, d]] = ys.map(|y| xs.map(|x| texels[y * width + x].map(u32::from)));
                let mixed = |first: u32, second: u32, share: u32| first * (256 - share) + second * share;
                let part = |it: usize| mixed(mixed(a[it], b[it], across), mixed(c[it], d[it], across), down);
                rgba.extend([0, 1, 2, 3].map(|it| ((part(it) + (1 << 15)) >> 16) as u8));
            }
        }
        Self { size: [side; 2], rgba }
    }

    /// Half as wide and half as high.
    pub fn halved(&self) -> Self {
        let ([width, height], size) = (self.size, self.size.map(|side| (side / 2).max(1)));
        let part = |x: u32, y: u32, part: u32| {
            u32::from(self.rgba[((y.min(height - 1) * width + x.min(width - 1)) * 4 + part) as usize])
        };
        let mut rgba = Vec::with_capacity((size[0] * size[1] * 4) as usize);
        for (x, y) in (0..size[1]).flat_map(|y| (0..size[0]).map(move |x| (2 * x, 2 * y))) {
            rgba.extend((0..4).map(|it| {
                ((part(x, y, it) + part(x + 1, y, it) + part(x, y + 1, it) + part(x + 1, y + 1, it) + 2) / 4) as u8
            }));
        }
        Self { size, rgba }
    }

    /// Fills every mip level of one layer of a texture of its size.
    pub(crate) fn upload(&self, queue: &wgpu::Queue, texture: &wgpu::Texture, layer: u32) {
        let mut smaller = None;
        for mip_level in 0..texture.mip_level_count() {
            let pixels: &Self = smaller.as_ref().unwrap_or(self);
            let ([width, height], origin) = (pixels.size, wgpu::Origin3d { x: 0, y: 0, z: layer });
            queue.write_texture(
                wgpu::TexelCopyTextureInfo { mip_level, origin, ..texture.as_image_copy() },
                &pixels.rgba,
                wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(width * 4), rows_per_image: None },
                wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            );
            smaller = Some(pixels.halved());
        }
    }
}

pub(crate) fn mipped_texture(
    device: &wgpu::Device,
    [width, height]: [u32; 2],
    layers: u32,
    format: wgpu::TextureFormat,
) -> Texture {
    Texture::new(
        device,
        &wgpu::TextureDescriptor {
            label: Some("image"),
            size: wgpu::Extent3d { width, height, depth_or_array_layers: layers },
            mip_level_count: width.max(height).ilog2() + 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
            view_formats: &[],
        },
    )
}

pub(crate) fn smooth_sampler(device: &wgpu::Device, edges: wgpu::AddressMode) -> wgpu::Sampler {
    device.create_sampler(&wgpu::SamplerDescriptor {
        address_mode_u: edges,
        address_mode_v: edges,
        mag_filter: wgpu::FilterMode::Linear,
        min_filter: wgpu::FilterMode::Linear,
        mipmap_filter: wgpu::MipmapFilterMode::Linear,
        anisotropy_clamp: 4,
        ..Default::default()
    })
}
