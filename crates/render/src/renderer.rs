use blockyard_geometry::{Body, Bounds};
use blockyard_level::EntityId;
use glam::{DVec2, Vec4Swizzles as _};
use wgpu::{BindingResource, LoadOp};

use crate::batch::vertex_buffer;
use crate::globals::{Globals, Lens};
use crate::layer::Layer;
use crate::pipelines::{Layouts, Pipelines, bind_group};
use crate::shadow::{SHADOW_SIZE, ShadowArea};
use crate::targets::{COLOUR, DEPTH, Targets, attachment, begin_pass};
use crate::{Frame, Style, vertex};

const CLEAR: LoadOp<wgpu::Color> = LoadOp::Clear(wgpu::Color::TRANSPARENT);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// How many have been drawn in all.
    pub frames: u64,
    /// In the latest frame, over all its passes.
    pub draw_calls: u32,
    pub triangles: u64,
}

#[derive(Default)]
struct Layers {
    opaque: Layer,
    see_through: Layer,
    selected: Layer,
    hovered: Layer,
}

struct Uniform {
    buffer: wgpu::Buffer,
    group: wgpu::BindGroup,
}

pub struct Renderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    layouts: Layouts,
    pipelines: Option<Pipelines>,
    /// With the bind group of their mask.
    targets: Option<(Targets, wgpu::BindGroup)>,
    cube: wgpu::Buffer,
    camera: Uniform,
    sun: Uniform,
    shadow_map: wgpu::TextureView,
    shadow_group: wgpu::BindGroup,
    layers: Layers,
    /// What the output and the shadow map show. `None` once a body has changed.
    drawn: Option<Frame>,
    shadowed: Option<ShadowArea>,
    stats: Stats,
}

impl Renderer {
    pub fn new(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        let layouts = Layouts::new(&device);
        let uniform = || {
            let buffer = device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("globals"),
                size: size_of::<Globals>() as u64,
                usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
                mapped_at_creation: false,
            });
            Uniform { group: bind_group(&device, &layouts.globals, &[buffer.as_entire_binding()]), buffer }
        };
        let shadow_map = attachment(&device, [SHADOW_SIZE; 2], DEPTH, 1, true);
        let comparison = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            compare: Some(wgpu::CompareFunction::GreaterEqual),
            ..Default::default()
        });
        let shadow_resources = [BindingResource::TextureView(&shadow_map), BindingResource::Sampler(&comparison)];
        Self {
            pipelines: None,
            targets: None,
            cube: vertex_buffer(&device, &vertex::unit_cube()),
            camera: uniform(),
            sun: uniform(),
            shadow_group: bind_group(&device, &layouts.shadow, &shadow_resources),
            shadow_map,
            layers: Layers::default(),
            drawn: None,
            shadowed: None,
            stats: Stats::default(),
            layouts,
            device,
            queue,
        }
    }

    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Stands in for the output until the first frame.
    pub fn blank(&self) -> wgpu::TextureView {
        attachment(&self.device, [1, 1], COLOUR, 1, true)
    }

    /// Forgets every body.
    pub fn clear(&mut self) {
        (self.layers, self.drawn, self.shadowed) = Default::default();
    }

    /// Adds, updates or removes one body.
    pub fn set(&mut self, id: EntityId, item: Option<(&Body, Style)>) {
        let only_if = |wanted: fn(&Body, Style) -> bool| {
            item.filter(|(body, style)| wanted(body, *style)).map(|(body, style)| (body, style.bits(id, body)))
        };
        self.layers.opaque.set(id, only_if(|body, _| !body.see_through));
        self.layers.see_through.set(id, only_if(|body, _| body.see_through));
        self.layers.selected.set(id, only_if(|_, style| style.selected));
        (self.drawn, self.shadowed) = (None, None);
    }

    pub fn set_hovered<'a>(&mut self, bodies: impl Iterator<Item = (EntityId, &'a Body)>) {
        let was_empty = std::mem::take(&mut self.layers.hovered).is_empty();
        bodies.for_each(|(id, body)| self.layers.hovered.set(id, Some((body, 0))));
        self.drawn = self.drawn.filter(|_| was_empty && self.layers.hovered.is_empty());
    }

    /// Draws `frame` unless the output already shows it. Gives the output when that is a new texture.
    pub fn render(&mut self, frame: &Frame) -> Option<&wgpu::TextureView> {
        if self.drawn.replace(*frame) == Some(*frame) {
            return None;
        }
        let (device, samples) = (&self.device, if frame.fast { 1 } else { 4 });
        let wanted = frame.view.size() * frame.pixel_ratio;
        let fitting = (f64::from(device.limits().max_texture_dimension_2d) / wanted.max_element()).min(1.0);
        let size: [u32; 2] = (wanted * fitting).round().max(DVec2::ONE).as_uvec2().into();

        let kept = self.targets.take().filter(|(targets, _)| (targets.size, targets.samples) == (size, samples));
        let is_new = kept.is_none();
        let (targets, mask_group) = kept.unwrap_or_else(|| {
            let targets = Targets::new(device, size, samples);
            let mask_group = bind_group(device, &self.layouts.mask, &[BindingResource::TextureView(&targets.mask)]);
            (targets, mask_group)
        });
        let kept = self.pipelines.take().filter(|pipelines| pipelines.samples == samples);
        let pipelines = kept.unwrap_or_else(|| Pipelines::new(device, &self.layouts, samples));

        self.draw(frame, &pipelines, &targets, &mask_group);
        self.pipelines = Some(pipelines);
        Some(&self.targets.insert((targets, mask_group)).0.output).filter(|_| is_new)
    }

    fn draw(&mut self, frame: &Frame, pipelines: &Pipelines, targets: &Targets, mask_group: &wgpu::BindGroup) {
        let Layers { opaque, see_through, selected, hovered } = &mut self.layers;
        for layer in [&mut *opaque, see_through, selected, hovered] {
            layer.upload(&self.device, &self.queue);
        }
        let scene = bounds_of([opaque, see_through]);
        let shadow = opaque.bounds().filter(|_| !frame.fast).map(|bounds| ShadowArea::new(&frame.view, bounds));
        let lens = Lens::of_camera(&frame.view, scene);
        let set_lens = |uniform: &Uniform, lens| {
            self.queue.write_buffer(&uniform.buffer, 0, bytemuck::bytes_of(&Globals::new(frame, lens, shadow, scene)));
        };
        let mut painter =
            Painter { cube: &self.cube, stats: Stats { frames: self.stats.frames + 1, ..Stats::default() } };
        let mut encoder = self.device.create_command_encoder(&Default::default());

        if let Some(area) = shadow.filter(|area| self.shadowed.replace(*area) != Some(*area)) {
            set_lens(&self.sun, area.lens());
            let mut pass = begin_pass(&mut encoder, None, Some(&self.shadow_map));
            pass.set_bind_group(0, &self.sun.group, &[]);
            painter.layer(&mut pass, &pipelines.shadow, opaque, area.lens());
        }

        set_lens(&self.camera, lens);
        let colour = match &targets.multisampled {
            Some(multisampled) => (multisampled, Some(&targets.output), CLEAR),
            None => (&targets.output, None, CLEAR),
        };
        let mut pass = begin_pass(&mut encoder, Some(colour), Some(&targets.depth));
        pass.set_bind_group(0, &self.camera.group, &[]);
        pass.set_bind_group(1, &self.shadow_group, &[]);
        painter.layer(&mut pass, &pipelines.solid, opaque, lens);
        painter.screen(&mut pass, &pipelines.backdrop);
        painter.layer(&mut pass, &pipelines.see_through, see_through, lens);
        drop(pass);

        if let Some([x, y, width, height]) =
            bounds_of([selected, hovered]).and_then(|bounds| pixels_around(bounds, lens, targets.size))
        {
            let mut pass = begin_pass(&mut encoder, Some((&targets.mask, None, CLEAR)), Some(&targets.mask_depth));
            pass.set_bind_group(0, &self.camera.group, &[]);
            painter.layer(&mut pass, &pipelines.selection_mask, selected, lens);
            painter.layer(&mut pass, &pipelines.hover_mask, hovered, lens);
            drop(pass);

            let mut pass = begin_pass(&mut encoder, Some((&targets.output, None, LoadOp::Load)), None);
            pass.set_scissor_rect(x, y, width, height);
            pass.set_bind_group(0, &self.camera.group, &[]);
            pass.set_bind_group(1, mask_group, &[]);
            painter.screen(&mut pass, &pipelines.outline);
        }
        self.queue.submit([encoder.finish()]);
        self.stats = painter.stats;
    }
}

/// Issues draw calls and counts them.
struct Painter<'a> {
    cube: &'a wgpu::Buffer,
    stats: Stats,
}

impl Painter<'_> {
    fn layer(&mut self, pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline, layer: &Layer, lens: Lens) {
        if !layer.is_empty() {
            pass.set_pipeline(pipeline);
        }
        for batch in layer.batches().filter(|batch| lens.may_see(batch.bounds)) {
            self.stats.triangles += batch.draw(pass, self.cube);
            self.stats.draw_calls += 1;
        }
    }

    fn screen(&mut self, pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline) {
        pass.set_pipeline(pipeline);
        pass.draw(0..3, 0..1);
        self.stats.draw_calls += 1;
    }
}

fn bounds_of(layers: [&Layer; 2]) -> Option<Bounds> {
    layers.into_iter().filter_map(Layer::bounds).reduce(Bounds::union)
}

/// The part of the target, as x, y, width and height, where an outline around `bounds` can fall.
fn pixels_around(bounds: Bounds, lens: Lens, size: [u32; 2]) -> Option<[u32; 4]> {
    const MARGIN: f64 = 16.0;
    let (corners, size) = (lens.clip_corners(bounds), DVec2::new(size[0].into(), size[1].into()));
    let (mut low, mut high) = (DVec2::ZERO, size);
    if corners.iter().all(|corner| corner.w > 0.0) {
        let points = corners.map(|corner| (corner.xy() / corner.w * DVec2::new(0.5, -0.5) + 0.5) * size);
        low = (points.into_iter().fold(size, DVec2::min) - MARGIN).max(DVec2::ZERO);
        high = (points.into_iter().fold(DVec2::ZERO, DVec2::max) + MARGIN).min(size);
    }
    let (low, high) = (low.as_uvec2(), high.as_uvec2());
    (lens.may_see(bounds) && low.cmplt(high).all()).then(|| [low.x, low.y, high.x - low.x, high.y - low.y])
}
