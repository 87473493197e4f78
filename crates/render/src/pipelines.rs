//! Each pipeline is built when it is first used, so a frame waits for none that it does not need.

use rustc_hash::FxHashMap;
use wgpu::{BindGroupLayout, ColorWrites, CompareFunction, Device, RenderPipeline, ShaderModule, StencilOperation};

use crate::floor::Floor;
use crate::layouts::Layouts;
use crate::shaders::{Features, Shader};
use crate::targets::{COLOUR, DEPTH, DEPTH_AND_NORMAL, OCCLUSION, STENCIL};
use crate::vertex::{Instance, Vertex};

/// Where bodies get their vertices.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Source {
    Buffers,
    Blocks,
    /// The three faces of each block that face away.
    BlockBacks,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Pipeline {
    Shadow(Source),
    SlicedShadow(Source),
    /// Clears one face of a lamp's shadow, which the next two then draw.
    BlankLampShadow,
    LampShadow(Source),
    /// Both sides of the solids that a lamp lies on.
    TouchedLampShadow,
    /// The depth of baked solids, so that each pixel is shaded once.
    Depth,

    /// Counts faces in the stencil, which the next then shows.
    CapCount(Source),
    Cap,
    GroundCap,
    Wires(Source),
    DepthAndNormal(Source),
    GatherOcclusion,
    SmoothOcclusion,
    Solid(Source),
    /// Blocks of a pixel or two.
    Specks,
    /// These three draw all but the blended faces of bodies that have alpha.
    CutOut,
    CutOutShadow,
    CutOutDepthAndNormal,
    Blended,
    Sky,
    Ground,
    Underground,
    Void,
    Picture,
    Floor,
    SeeThrough,
    SelectionMask(Source),
    HoverMask,
    Outline,
}

pub(crate) struct Pipelines {
    device: Device,
    pub(crate) layouts: Layouts,
    modules: FxHashMap<(Shader, Features), ShaderModule>,
    built: FxHashMap<(Pipeline, Features), RenderPipeline>,
}

impl Pipelines {
    pub(crate) fn new(device: &Device) -> Self {
        Self {
            device: device.clone(),
            layouts: Layouts::new(device),
            modules: FxHashMap::default(),
            built: FxHashMap::default(),
        }
    }

    pub(crate) fn get(&mut self, pipeline: Pipeline, features: Features) -> &RenderPipeline {
        let Self { device, layouts, modules, built } = self;
        let mut recipe = Recipe::of(pipeline, layouts);
        let plain = Features {
            sliced: features.sliced && recipe.shader.draws_bodies(),
            round: recipe.shader == Shader::Solid,
            ..Features::default()
        };
        let features = match pipeline {
            Pipeline::Solid(_) | Pipeline::Specks => Features { lit: true, ..features },
            // Glass is seldom matt.
            Pipeline::CutOut | Pipeline::Blended => Features { lit: true, gloss: true, ..features },
            Pipeline::CutOutShadow | Pipeline::CutOutDepthAndNormal => {
                Features { textures: features.textures, ..plain }
            }
            _ => Features { full_quality: features.full_quality && recipe.is_in_scene, ..plain },
        };
        if matches!(pipeline, Pipeline::Solid(_)) && features.is_by_face() {
            recipe.fragment = Some("shade_face");
        }
        built.entry((pipeline, features)).or_insert_with(|| {
            let module = modules.entry((recipe.shader, features)).or_insert_with(|| {
                let source = wgpu::ShaderSource::Wgsl(recipe.shader.source(features).into());
                device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source })
            });
            recipe.build(device, layouts, module, features)
        })
    }
}

/// What differs between pipelines.
#[derive(Clone, Copy)]
struct Recipe<'a> {
    shader: Shader,
    /// The second group. The first is the globals.
    inputs: &'a BindGroupLayout,
    vertex: &'a str,
    format: Option<wgpu::TextureFormat>,
    fragment: Option<&'a str>,
    blend: Option<wgpu::BlendState>,
    writes: ColorWrites,
    cull: Option<wgpu::Face>,
    /// The test, and whether depth is written.
    depth: Option<(CompareFunction, bool)>,
    /// In place of depth.
    stencil: Option<[wgpu::StencilFaceState; 2]>,
    slope_bias: f32,
    /// Whether it draws in the one pass that may be multisampled.
    is_in_scene: bool,
}

impl<'a> Recipe<'a> {
    fn of(pipeline: Pipeline, layouts: &'a Layouts) -> Self {
        let solid = |source: Source| Self {
            shader: if source == Source::Buffers { Shader::Solid } else { Shader::Blocks },
            inputs: &layouts.lighting,
            vertex: ["place", "place_block", "place_block_back"][source as usize],
            format: Some(COLOUR),
            fragment: Some("shade"),
            blend: None,
            writes: ColorWrites::ALL,
            cull: Some(wgpu::Face::Back),
            depth: Some((CompareFunction::GreaterEqual, true)),
            stencil: None,
            slope_bias: 0.0,
            is_in_scene: true,
        };
        let unlit = |source| Self { inputs: &layouts.empty, is_in_scene: false, ..solid(source) };
        let behind = Self { depth: Some((CompareFunction::GreaterEqual, false)), cull: None, ..solid(Source::Buffers) };
        let backdrop = Self { shader: Shader::Backdrop, vertex: "cover_screen", ..behind };
        let sky = |vertex| Self { vertex, fragment: Some("shade_sky"), ..backdrop };
        let filter = Self { depth: None, is_in_scene: false, ..backdrop };
        let occlusion =
            Self { shader: Shader::Occlusion, inputs: &layouts.integers, format: Some(OCCLUSION), ..filter };
        let cut_out = Self { vertex: "place_cut_out", fragment: Some("shade_cut_out"), ..solid(Source::Buffers) };
        let blend = Some(wgpu::BlendState::ALPHA_BLENDING);
        match pipeline {
            Pipeline::Shadow(source) => {
                let vertex = if source == Source::Blocks { "place_block_for_sun" } else { "place_for_sun" };
                Self { vertex, fragment: None, slope_bias: -2.0, ..unlit(source) }
            }
            Pipeline::BlankLampShadow => Self {
                inputs: &layouts.empty,
                fragment: None,
                depth: Some((CompareFunction::Always, true)),
                is_in_scene: false,
                ..backdrop
            },
            Pipeline::LampShadow(Source::Buffers) => {
                Self { vertex: "place_for_sun", fragment: None, ..unlit(Source::Buffers) }
            }
            Pipeline::LampShadow(source) => {
                Self { vertex: "place_block_for_lamp", fragment: None, cull: None, ..unlit(source) }
            }
            Pipeline::TouchedLampShadow => {
                Self { cull: None, ..Self::of(Pipeline::LampShadow(Source::Buffers), layouts) }
            }
            // A little farther than the surfaces, which another shader may place a rounding away.
            Pipeline::Depth => Self {
                vertex: "place_depth",
                fragment: Some("shade_nothing"),
                writes: ColorWrites::empty(),
                slope_bias: -1.0,
                ..solid(Source::Buffers)
            },
            Pipeline::SlicedShadow(source) => Self {
                vertex: if source == Source::Buffers { "place_sliced_for_sun" } else { "place_block_sliced_for_sun" },
                format: None,
                fragment: Some("slice_shadow"),
                cull: None,
                slope_bias: -2.0,
                is_in_scene: false,
                ..solid(source)
            },
            Pipeline::CapCount(source) => Self {
                vertex: ["place_counted", "place_block_counted", "place_block_back_counted"][source as usize],
                fragment: Some("count"),
                writes: ColorWrites::empty(),
                cull: None,
                stencil: Some([StencilOperation::DecrementWrap, StencilOperation::IncrementWrap].map(|pass_op| {
                    wgpu::StencilFaceState { compare: CompareFunction::Always, pass_op, ..Default::default() }
                })),
                ..solid(source)
            },
            Pipeline::Cap => Self {
                vertex: "cover_screen",
                fragment: Some("shade_cap"),
                stencil: Some([wgpu::StencilFaceState { compare: CompareFunction::NotEqual, ..Default::default() }; 2]),
                ..behind
            },
            Pipeline::GroundCap => Self { vertex: "place_ground_cap", fragment: Some("shade_ground_cap"), ..behind },
            Pipeline::Wires(source) => {
                Self { fragment: Some("shade_wires"), blend, depth: behind.depth, cull: None, ..solid(source) }
            }
            Pipeline::DepthAndNormal(source) => {
                Self { fragment: Some("depth_and_normal"), format: Some(DEPTH_AND_NORMAL), ..unlit(source) }
            }
            Pipeline::GatherOcclusion => Self { fragment: Some("gather"), ..occlusion },
            Pipeline::SmoothOcclusion => Self { fragment: Some("smooth_out"), ..occlusion },
            Pipeline::Solid(source) => solid(source),
            Pipeline::Specks => Self { vertex: "place_speck", fragment: Some("shade_speck"), ..solid(Source::Blocks) },
            Pipeline::CutOut => cut_out,
            Pipeline::CutOutShadow => Self {
                vertex: "place_cut_out_for_sun",
                format: None,
                fragment: Some("cut_shadow"),
                slope_bias: -2.0,
                is_in_scene: false,
                ..cut_out
            },
            Pipeline::CutOutDepthAndNormal => Self {
                fragment: Some("cut_depth_and_normal"),
                format: Some(DEPTH_AND_NORMAL),
                is_in_scene: false,
                ..cut_out
            },
            Pipeline::Blended => Self {
                vertex: "place_blended",
                fragment: Some("shade_blended"),
                blend,
                cull: Some(wgpu::Face::Back),
                ..behind
            },
            Pipeline::Sky => sky("place_sky"),
            Pipeline::Underground => sky("place_underground"),
            Pipeline::Void => sky("place_void"),
            Pipeline::Ground => Self { vertex: "place_ground", fragment: Some("shade_ground"), ..backdrop },
            Pipeline::Picture => Self {
                shader: Shader::Picture,
                inputs: &layouts.picture,
                blend,
                cull: Some(wgpu::Face::Back),
                ..behind
            },
            Pipeline::Floor => {
                Self { shader: Shader::Floor, vertex: "place_floor", blend, cull: Some(wgpu::Face::Back), ..behind }
            }
            Pipeline::SeeThrough => Self { fragment: Some("shade_see_through"), blend, slope_bias: 1.0, ..behind },
            // From inside, half of a block's faces would outline a part of the view.
            Pipeline::SelectionMask(Source::Blocks) => {
                Self { fragment: Some("mask_selected"), ..unlit(Source::Blocks) }
            }
            Pipeline::SelectionMask(source) => Self { fragment: Some("mask_selected"), cull: None, ..unlit(source) },
            Pipeline::HoverMask => Self {
                fragment: Some("mask_hovered"),
                writes: ColorWrites::BLUE,
                depth: Some((CompareFunction::Always, false)),
                cull: None,
                ..unlit(Source::Buffers)
            },
            Pipeline::Outline => Self { shader: Shader::Outline, inputs: &layouts.mask, blend, ..filter },
        }
    }

    fn depth_stencil(self) -> Option<wgpu::DepthStencilState> {
        let (format, (compare, write), stencil) = match self.stencil {
            Some([front, back]) => (
                STENCIL,
                (CompareFunction::Always, false),
                wgpu::StencilState { front, back, read_mask: 255, write_mask: 255 },
            ),
            None => (DEPTH, self.depth?, Default::default()),
        };
        Some(wgpu::DepthStencilState {
            format,
            depth_write_enabled: Some(write),
            depth_compare: Some(compare),
            stencil,
            bias: wgpu::DepthBiasState {
                constant: (self.slope_bias * 4.0) as i32,
                slope_scale: self.slope_bias,
                clamp: 0.0,
            },
        })
    }

    fn build(self, device: &Device, layouts: &Layouts, module: &ShaderModule, features: Features) -> RenderPipeline {
        let blocks = (self.shader == Shader::Blocks).then_some(&layouts.blocks);
        let layouts: Vec<_> = [&layouts.globals, self.inputs].into_iter().chain(blocks).map(Some).collect();
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &layouts,
            ..Default::default()
        });
        let targets = self
            .format
            .map(|format| Some(wgpu::ColorTargetState { format, blend: self.blend, write_mask: self.writes }));
        device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: self.fragment,
            layout: Some(&layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some(self.vertex),
                compilation_options: Default::default(),
                buffers: if matches!(self.shader, Shader::Solid | Shader::Picture) && self.vertex != "cover_screen" {
                    &[Some(Vertex::LAYOUT), Some(Instance::LAYOUT)]
                } else if self.shader == Shader::Floor {
                    &[Some(Floor::LAYOUT)]
                } else {
                    &[]
                },
            },
            fragment: self.fragment.map(|entry_point| wgpu::FragmentState {
                module,
                entry_point: Some(entry_point),
                compilation_options: Default::default(),
                targets: targets.as_slice(),
            }),
            primitive: wgpu::PrimitiveState { cull_mode: self.cull, ..Default::default() },
            depth_stencil: self.depth_stencil(),
            multisample: wgpu::MultisampleState {
                count: if self.is_in_scene { features.samples() } else { 1 },
                ..Default::default()
            },
            multiview_mask: None,
            cache: None,
        })
    }
}
