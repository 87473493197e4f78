use blockyard_geometry::{Body, Role};
use blockyard_level::{EntityId, Materials};
use glam::DVec2;
use wgpu::BindingResource;

use crate::batch::vertex_buffer;
use crate::globals::{Globals, Lens};
use crate::materials::MaterialTable;
use crate::passes::{Inputs, Layers, Painter, bounds_of};
use crate::pipelines::{Layouts, Pipelines, bind_group};
use crate::shadow::{SHADOW_SIZE, ShadowArea};
use crate::targets::{COLOUR, DEPTH, Targets, attachment};
use crate::{Fit, Frame, Pixels, Stats, Style, WantedImage, vertex};

struct Uniform {
    buffer: wgpu::Buffer,
    group: wgpu::BindGroup,
}

pub struct Renderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    layouts: Layouts,
    pipelines: Option<Pipelines>,
    targets: Option<Targets>,
    /// `None` once the targets or the materials have changed.
    inputs: Option<Inputs>,
    cube: wgpu::Buffer,
    camera: Uniform,
    sun: Uniform,
    shadow_map: wgpu::TextureView,
    shadow_sampler: wgpu::Sampler,
    materials: MaterialTable,
    wanted: Vec<WantedImage>,
    layers: Layers,
    /// What the output, the shadow map and the occlusion show. `None` once that has changed.
    drawn: Option<Frame>,
    shadowed: Option<ShadowArea>,
    occluded: Option<Frame>,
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
        Self {
            pipelines: None,
            targets: None,
            inputs: None,
            cube: vertex_buffer(&device, &vertex::unit_cube()),
            camera: uniform(),
            sun: uniform(),
            shadow_map: attachment(&device, [SHADOW_SIZE; 2], DEPTH, 1, true),
            shadow_sampler: device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                compare: Some(wgpu::CompareFunction::GreaterEqual),
                ..Default::default()
            }),
            materials: MaterialTable::new(&device),
            wanted: Vec::new(),
            layers: Layers::default(),
            drawn: None,
            shadowed: None,
            occluded: None,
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
        self.layers = Layers { pictures: std::mem::take(&mut self.layers.pictures).emptied(), ..Layers::default() };
        (self.drawn, self.shadowed, self.occluded) = (None, None, None);
    }

    /// Adds, updates or removes one body.
    pub fn set(&mut self, id: EntityId, item: Option<(&Body, Style)>) {
        let is_opaque = item.is_some_and(|(body, _)| matches!(body.role, Role::Solid { rendered: true, .. }));
        let is_selected = item.is_some_and(|(_, style)| style.selected);
        let item = item.map(|(body, style)| (body, style.bits(id, body)));
        self.layers.opaque.set(id, item.filter(|_| is_opaque));
        self.layers.see_through.set(id, item.filter(|_| !is_opaque));
        self.layers.selected.set(id, item.filter(|_| is_selected));
        self.wanted.extend(self.layers.pictures.set(&self.device, id, item));
        (self.drawn, self.shadowed, self.occluded) = (None, None, None);
    }

    pub fn set_hovered<'a>(&mut self, bodies: impl Iterator<Item = (EntityId, &'a Body)>) {
        let was_empty = std::mem::take(&mut self.layers.hovered).is_empty();
        bodies.for_each(|(id, body)| self.layers.hovered.set(id, Some((body, 0))));
        self.drawn = self.drawn.filter(|_| was_empty && self.layers.hovered.is_empty());
    }

    pub fn set_materials(&mut self, materials: &Materials) {
        if !self.materials.holds(materials) {
            self.wanted.extend(self.materials.set(&self.device, &self.queue, materials));
            (self.drawn, self.inputs) = (None, None);
        }
    }

    /// The images that have come into use since this was last called. Each is drawn once it is supplied.
    pub fn take_wanted_images(&mut self) -> Vec<WantedImage> {
        std::mem::take(&mut self.wanted)
    }

    /// `pixels` must be of the size that `wanted` asks for.
    pub fn supply(&mut self, wanted: &WantedImage, pixels: &Pixels) {
        let hash = wanted.image.hash();
        match wanted.fit {
            Fit::Square(_) => self.materials.supply(&self.queue, hash, pixels),
            Fit::Within(_) => {
                self.layers.pictures.supply(&self.device, &self.queue, &self.layouts.picture, hash, pixels)
            }
        }
        self.drawn = None;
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

        let kept = self.targets.take().filter(|targets| (targets.size, targets.samples) == (size, samples));
        let is_new = kept.is_none();
        let targets = kept.unwrap_or_else(|| Targets::new(device, size, samples));
        let inputs = self.inputs.take().filter(|_| !is_new).unwrap_or_else(|| self.inputs_for(&targets));
        let kept = self.pipelines.take().filter(|pipelines| pipelines.samples == samples);
        let pipelines = kept.unwrap_or_else(|| Pipelines::new(device, &self.layouts, samples));
        self.occluded = self.occluded.filter(|_| !is_new);

        self.draw(frame, &pipelines, &targets, &inputs);
        (self.pipelines, self.inputs) = (Some(pipelines), Some(inputs));
        Some(&self.targets.insert(targets).output).filter(|_| is_new)
    }

    fn inputs_for(&self, targets: &Targets) -> Inputs {
        let of_one = |layout, view| bind_group(&self.device, layout, &[BindingResource::TextureView(view)]);
        let tiles = self.materials.view();
        let lighting = [
            BindingResource::TextureView(&self.shadow_map),
            BindingResource::Sampler(&self.shadow_sampler),
            BindingResource::TextureView(&targets.occlusion),
            self.materials.table.as_entire_binding(),
            BindingResource::TextureView(&tiles),
            BindingResource::Sampler(&self.materials.sampler),
        ];
        Inputs {
            lighting: bind_group(&self.device, &self.layouts.lighting, &lighting),
            mask: of_one(&self.layouts.mask, &targets.mask),
            depth_and_normal: of_one(&self.layouts.integers, &targets.depth_and_normal),
            rough_occlusion: of_one(&self.layouts.integers, &targets.rough_occlusion),
        }
    }

    fn draw(&mut self, frame: &Frame, pipelines: &Pipelines, targets: &Targets, inputs: &Inputs) {
        let Layers { opaque, see_through, selected, hovered, pictures } = &mut self.layers;
        for layer in [&mut *opaque, see_through, selected, hovered] {
            layer.upload(&self.device, &self.queue);
        }
        pictures.upload(&self.device, &self.queue);
        let scene = bounds_of([opaque, see_through]);
        let shadow = opaque.bounds().filter(|_| !frame.fast).map(|bounds| ShadowArea::new(&frame.view, bounds));
        let set_lens = |uniform: &Uniform, lens| {
            let globals = Globals::new(frame, targets.size, lens, shadow, scene);
            self.queue.write_buffer(&uniform.buffer, 0, bytemuck::bytes_of(&globals));
        };
        let (lens, stats) =
            (Lens::of_camera(&frame.view, scene), Stats { frames: self.stats.frames + 1, ..Stats::default() });
        let mut painter = Painter {
            layers: &self.layers,
            pipelines,
            targets,
            inputs,
            cube: &self.cube,
            camera: &self.camera.group,
            lens,
            stats,
        };
        let mut encoder = self.device.create_command_encoder(&Default::default());

        set_lens(&self.camera, lens);
        if let Some(area) = shadow.filter(|area| self.shadowed.replace(*area) != Some(*area)) {
            set_lens(&self.sun, area.lens());
            painter.shadows(&mut encoder, &self.shadow_map, &self.sun.group, area.lens());
        }
        if !frame.fast && self.occluded.replace(*frame) != Some(*frame) {
            painter.occlusion(&mut encoder);
        }
        painter.scene(&mut encoder);
        painter.outlines(&mut encoder);
        self.queue.submit([encoder.finish()]);
        self.stats = painter.stats;
    }
}
