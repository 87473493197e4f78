use wgpu::{TextureFormat, TextureUsages};

use crate::owned::Texture;

/// Holds gamma-encoded values, as the canvas does.
pub(crate) const COLOUR: TextureFormat = TextureFormat::Rgba8Unorm;
pub(crate) const DEPTH: TextureFormat = TextureFormat::Depth32Float;

pub(crate) const STENCIL: TextureFormat = TextureFormat::Depth24PlusStencil8;
pub(crate) const DEPTH_AND_NORMAL: TextureFormat = TextureFormat::Rg32Uint;
pub(crate) const OCCLUSION: TextureFormat = TextureFormat::R32Uint;

/// The textures that a frame of one size is drawn into.
pub(crate) struct Targets {
    pub(crate) size: [u32; 2],
    pub(crate) samples: u32,
    pub(crate) output: Texture,
    pub(crate) multisampled: Option<Texture>,
    pub(crate) depth: Texture,
    /// For the caps of a slice, once there is one.
    pub(crate) stencil: Option<Texture>,
    /// Red tags each selected body, green marks the primary and blue the hovered.
    pub(crate) mask: Texture,
    /// With one sample, the mask uses the scene's own.
    pub(crate) mask_depth: Option<Texture>,
    /// These four are half the size, or a single pixel at Fast quality.
    pub(crate) depth_and_normal: Texture,
    pub(crate) half_depth: Texture,
    pub(crate) rough_occlusion: Texture,
    pub(crate) occlusion: Texture,
}

impl Targets {
    pub(crate) fn scene(&self, load: wgpu::LoadOp<wgpu::Color>) -> ColourTarget<'_> {
        self.multisampled.as_ref().map_or((&self.output, None, load), |it| (it, Some(&self.output), load))
    }

    pub(crate) fn new(device: &wgpu::Device, size: [u32; 2], samples: u32) -> Self {
        let half = size.map(|side| if samples > 1 { side.div_ceil(2) } else { 1 });
        let depth = attachment(device, size, DEPTH, samples, false);
        Self {
            size,
            samples,
            output: attachment(device, size, COLOUR, 1, true),
            multisampled: (samples > 1).then(|| attachment(device, size, COLOUR, samples, false)),
            mask: attachment(device, size, COLOUR, 1, true),
            mask_depth: (samples > 1).then(|| attachment(device, size, DEPTH, 1, false)),
            depth,
            stencil: None,
            depth_and_normal: attachment(device, half, DEPTH_AND_NORMAL, 1, true),
            half_depth: attachment(device, half, DEPTH, 1, false),
            rough_occlusion: attachment(device, half, OCCLUSION, 1, true),
            occlusion: attachment(device, half, OCCLUSION, 1, true),
        }
    }
}

pub(crate) fn attachment(
    device: &wgpu::Device,
    [width, height]: [u32; 2],
    format: TextureFormat,
    samples: u32,
    sampled: bool,
) -> Texture {
    Texture::new(
        device,
        &wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: samples,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: TextureUsages::RENDER_ATTACHMENT
                | if sampled {
                    TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_SRC
                } else {
                    TextureUsages::empty()
                },
            view_formats: &[],
        },
    )
}

/// A target, what it resolves to, and how it starts.
pub(crate) type ColourTarget<'a> = (&'a Texture, Option<&'a Texture>, wgpu::LoadOp<wgpu::Color>);

/// Begins a pass. Depth is reversed, so zero is the farthest.
pub(crate) fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    colour: Option<ColourTarget>,
    depth: Option<(&wgpu::TextureView, wgpu::LoadOp<f32>)>,
) -> wgpu::RenderPass<'a> {
    let store = wgpu::StoreOp::Store;
    let colour = colour.map(|(view, resolve_target, load)| {
        Some(wgpu::RenderPassColorAttachment {
            view: view.view(),
            resolve_target: resolve_target.map(Texture::view),
            depth_slice: None,
            ops: wgpu::Operations { load, store },
        })
    });
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: colour.as_slice(),
        depth_stencil_attachment: depth.map(|(view, load)| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops: Some(wgpu::Operations { load, store }),
            stencil_ops: (view.texture().format() == STENCIL)
                .then_some(wgpu::Operations { load: wgpu::LoadOp::Clear(0), store }),
        }),
        ..Default::default()
    })
}
