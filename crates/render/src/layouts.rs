//! What each group of shader inputs holds.

use wgpu::{BindGroupLayout, BindingType, Device};

const FILTERED: wgpu::TextureSampleType = wgpu::TextureSampleType::Float { filterable: true };
const SAMPLER: BindingType = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);

pub(crate) struct Layouts {
    pub(crate) globals: BindGroupLayout,
    /// Shadows, occlusion, textures, probes and lamps.
    pub(crate) lighting: BindGroupLayout,
    pub(crate) integers: BindGroupLayout,
    pub(crate) picture: BindGroupLayout,
    pub(crate) mask: BindGroupLayout,
    pub(crate) blocks: BindGroupLayout,
    /// Fills the place before the blocks in a pass that reads no lighting.
    pub(crate) empty: BindGroupLayout,
}

impl Layouts {
    pub(crate) fn new(device: &Device) -> Self {
        let layout = |visibility, types: &[BindingType]| layout(device, visibility, types);
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let comparison = BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        let tiles = BindingType::Texture {
            sample_type: FILTERED,
            view_dimension: wgpu::TextureViewDimension::D2Array,
            multisampled: false,
        };
        let integers = texture(wgpu::TextureSampleType::Uint);
        Self {
            globals: layout(wgpu::ShaderStages::VERTEX_FRAGMENT, &[uniform, uniform]),
            lighting: layout(
                wgpu::ShaderStages::FRAGMENT,
                &[
                    texture(wgpu::TextureSampleType::Depth),
                    comparison,
                    integers,
                    uniform,
                    tiles,
                    SAMPLER,
                    texture(FILTERED),
                    tiles,
                    integers,
                    integers,
                    texture(wgpu::TextureSampleType::Depth),
                ],
            ),
            blocks: layout(wgpu::ShaderStages::VERTEX, &[integers, integers]),
            empty: layout(wgpu::ShaderStages::NONE, &[]),
            integers: layout(wgpu::ShaderStages::FRAGMENT, &[integers]),
            picture: picture(device),
            mask: layout(
                wgpu::ShaderStages::FRAGMENT,
                &[texture(wgpu::TextureSampleType::Float { filterable: false })],
            ),
        }
    }
}

/// A texture and its sampler.
pub(crate) fn picture(device: &Device) -> BindGroupLayout {
    layout(device, wgpu::ShaderStages::VERTEX_FRAGMENT, &[texture(FILTERED), SAMPLER])
}

fn layout(device: &Device, visibility: wgpu::ShaderStages, types: &[BindingType]) -> BindGroupLayout {
    let entry = |(&ty, binding)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = types.iter().zip(0..).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
}

fn texture(sample_type: wgpu::TextureSampleType) -> BindingType {
    BindingType::Texture { sample_type, view_dimension: wgpu::TextureViewDimension::D2, multisampled: false }
}

pub(crate) fn bind_group(
    device: &Device,
    layout: &BindGroupLayout,
    resources: &[wgpu::BindingResource],
) -> wgpu::BindGroup {
    let entries: Vec<_> = resources
        .iter()
        .cloned()
        .zip(0..)
        .map(|(resource, binding)| wgpu::BindGroupEntry { binding, resource })
        .collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries: &entries })
}
