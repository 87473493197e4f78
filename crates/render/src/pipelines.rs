use wgpu::{BindGroupLayout, BindingType, ColorWrites, CompareFunction, Device, RenderPipeline};

use crate::targets::{COLOUR, DEPTH, DEPTH_AND_NORMAL, OCCLUSION};
use crate::vertex::{Instance, Vertex};

const COMMON: &str = include_str!("shaders/common.wgsl");
const BODIES: &str = include_str!("shaders/bodies.wgsl");
const LIGHT: &str = include_str!("shaders/light.wgsl");

/// The entry point that draws one triangle over the whole target, and no bodies.
const WHOLE_TARGET: &str = "cover_screen";

pub(crate) struct Layouts {
    pub(crate) globals: BindGroupLayout,
    /// Shadows, occlusion, materials and probes.
    pub(crate) lighting: BindGroupLayout,
    pub(crate) integers: BindGroupLayout,
    pub(crate) picture: BindGroupLayout,
    pub(crate) mask: BindGroupLayout,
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
                wgpu::ShaderStages::FRAGMENT,
                &[
                    texture(wgpu::TextureSampleType::Depth),
                    comparison,
                    integers,
                    uniform,
                    tiles,
                    sampler,
                    texture(filtered),
                ],
            ),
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

pub(crate) struct Pipelines {
    pub(crate) samples: u32,
    pub(crate) shadow: RenderPipeline,
    pub(crate) depth_and_normal: RenderPipeline,
    pub(crate) gather_occlusion: RenderPipeline,
    pub(crate) smooth_occlusion: RenderPipeline,
    pub(crate) solid: RenderPipeline,
    pub(crate) picture: RenderPipeline,
    pub(crate) backdrop: RenderPipeline,
    pub(crate) see_through: RenderPipeline,
    pub(crate) selection_mask: RenderPipeline,
    pub(crate) hover_mask: RenderPipeline,
    pub(crate) outline: RenderPipeline,
}

/// What differs between pipelines.
#[derive(Clone, Copy)]
struct Recipe<'a> {
    module: &'a wgpu::ShaderModule,
    layouts: &'a [Option<&'a BindGroupLayout>],
    vertex: &'a str,
    format: wgpu::TextureFormat,
    fragment: Option<&'a str>,
    blend: Option<wgpu::BlendState>,
    writes: ColorWrites,
    cull: Option<wgpu::Face>,
    /// The test, and whether depth is written.
    depth: Option<(CompareFunction, bool)>,
    slope_bias: f32,
    samples: u32,
}

impl Pipelines {
    pub(crate) fn new(device: &Device, layouts: &Layouts, samples: u32) -> Self {
        let module = |parts: &[&str]| {
            device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label: None,
                source: wgpu::ShaderSource::Wgsl(parts.concat().into()),
            })
        };
        let solid = Recipe {
            module: &module(&[
                COMMON,
                BODIES,
                LIGHT,
                include_str!("shaders/lamps.wgsl"),
                include_str!("shaders/solid.wgsl"),
            ]),
            layouts: &[Some(&layouts.globals), Some(&layouts.lighting)],
            vertex: "place",
            format: COLOUR,
            fragment: Some("shade"),
            blend: None,
            writes: ColorWrites::ALL,
            cull: Some(wgpu::Face::Back),
            depth: Some((CompareFunction::GreaterEqual, true)),
            slope_bias: 0.0,
            samples,
        };
        let behind = Recipe { depth: Some((CompareFunction::GreaterEqual, false)), cull: None, ..solid };
        let mask =
            Recipe { layouts: &solid.layouts[..1], samples: 1, fragment: Some("mask_selected"), cull: None, ..solid };
        let blend = Some(wgpu::BlendState::ALPHA_BLENDING);
        let backdrop_module = module(&[COMMON, LIGHT, include_str!("shaders/backdrop.wgsl")]);
        let occlusion = Recipe {
            module: &module(&[COMMON, include_str!("shaders/occlusion.wgsl")]),
            layouts: &[Some(&layouts.globals), Some(&layouts.integers)],
            vertex: WHOLE_TARGET,
            fragment: Some("gather"),
            format: OCCLUSION,
            depth: None,
            ..mask
        };
        let picture = Recipe {
            module: &module(&[COMMON, BODIES, include_str!("shaders/picture.wgsl")]),
            layouts: &[Some(&layouts.globals), Some(&layouts.picture)],
            blend,
            cull: solid.cull,
            ..behind
        };
        Self {
            samples,
            shadow: Recipe { vertex: "place_for_sun", fragment: None, cull: solid.cull, slope_bias: -2.0, ..mask }
                .build(device),
            depth_and_normal: Recipe {
                fragment: Some("depth_and_normal"),
                format: DEPTH_AND_NORMAL,
                cull: solid.cull,
                ..mask
            }
            .build(device),
            gather_occlusion: occlusion.build(device),
            smooth_occlusion: Recipe { fragment: Some("smooth_out"), ..occlusion }.build(device),
            picture: picture.build(device),
            solid: solid.build(device),
            backdrop: Recipe { module: &backdrop_module, vertex: WHOLE_TARGET, ..behind }.build(device),
            see_through: Recipe { fragment: Some("shade_see_through"), blend, slope_bias: 1.0, ..behind }.build(device),
            selection_mask: mask.build(device),
            hover_mask: Recipe {
                fragment: Some("mask_hovered"),
                writes: ColorWrites::BLUE,
                depth: Some((CompareFunction::Always, false)),
                ..mask
            }
            .build(device),
            outline: Recipe {
                module: &module(&[COMMON, include_str!("shaders/outline.wgsl")]),
                layouts: &[Some(&layouts.globals), Some(&layouts.mask)],
                vertex: WHOLE_TARGET,
                fragment: Some("shade"),
                blend,
                depth: None,
                ..mask
            }
            .build(device),
        }
    }
}

impl Recipe<'_> {
    fn build(self, device: &Device) -> RenderPipeline {
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: self.layouts,
            ..Default::default()
        });
        let targets =
            [Some(wgpu::ColorTargetState { format: self.format, blend: self.blend, write_mask: self.writes })];
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: self.fragment,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module: self.module,
                entry_point: Some(self.vertex),
                compilation_options: Default::default(),
                buffers: if self.vertex != WHOLE_TARGET {
                    &[Some(Vertex::LAYOUT), Some(Instance::LAYOUT)]
                } else {
                    &[]
                },
            },
            fragment: self.fragment.map(|entry_point| wgpu::FragmentState {
                module: self.module,
                entry_point: Some(entry_point),
                compilation_options: Default::default(),
                targets: &targets,
            }),
            primitive: wgpu::PrimitiveState { cull_mode: self.cull, ..Default::default() },
            depth_stencil: self.depth.map(|(compare, write)| wgpu::DepthStencilState {
                format: DEPTH,
                depth_write_enabled: Some(write),
                depth_compare: Some(compare),
                stencil: Default::default(),
                bias: wgpu::DepthBiasState {
                    constant: (self.slope_bias * 4.0) as i32,
                    slope_scale: self.slope_bias,
                    clamp: 0.0,
                },
            }),
            multisample: wgpu::MultisampleState { count: self.samples, ..Default::default() },
            multiview_mask: None,
            cache: None,
        })
    }
}
