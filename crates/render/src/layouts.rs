//! What each group of shader inputs holds.

use wgpu::{BindGroupLayout, BindingType, Device};

pub(crate) struct Layouts {
    pub(crate) globals: BindGroupLayout,
    /// Shadows, occlusion, materials and probes.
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
        let layout = |visibility, types: &[BindingType]| {
            let entry = |(&ty, binding)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
            let entries: Vec<_> = types.iter().zip(0..).map(entry).collect();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries })
        };
        let texture = |sample_type| BindingType::Texture {
            sample_type,
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let uniform = BindingType::Buffer {
            ty: wgpu::BufferBindingType::Uniform,
            has_dynamic_offset: false,
            min_binding_size: None,
        };
        let comparison = BindingType::Sampler(wgpu::SamplerBindingType::Comparison);
        let (filtered, sampler) = (
            wgpu::TextureSampleType::Float { filterable: true },
            BindingType::Sampler(wgpu::SamplerBindingType::Filtering),
        );
        let tiles = BindingType::Texture {
            sample_type: filtered,
            view_dimension: wgpu::TextureViewDimension::D2Array,
            multisampled: false,
        };
        let integers = texture(wgpu::TextureSampleType::Uint);
        Self {
            globals: layout(wgpu::ShaderStages::VERTEX_FRAGMENT, &[uniform, uniform]),
            lighting: layout(
                wgpu::ShaderStages::VERTEX_FRAGMENT,
                &[
                    texture(wgpu::TextureSampleType::Depth),
                    comparison,
                    integers,
                    uniform,
                    tiles,
                    sampler,
                    texture(filtered),
                    tiles,
                    uniform,
                ],
            ),
            blocks: layout(wgpu::ShaderStages::VERTEX, &[integers, integers]),
            empty: layout(wgpu::ShaderStages::NONE, &[]),
            integers: layout(wgpu::ShaderStages::FRAGMENT, &[integers]),
            picture: layout(wgpu::ShaderStages::FRAGMENT, &[texture(filtered), sampler]),
            mask: layout(
                wgpu::ShaderStages::FRAGMENT,
                &[texture(wgpu::TextureSampleType::Float { filterable: false })],
            ),
        }
    }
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
