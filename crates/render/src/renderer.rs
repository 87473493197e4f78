use blockyard_geometry::{Body, Role};
use blockyard_level::{Components, EntityId, Materials, Pose};
use glam::DVec2;
use wgpu::BindingResource;

use crate::batch::vertex_buffer;
use crate::globals::{Globals, Lens};
use crate::lamps::{LampTable, Lamps};
use crate::materials::MaterialTable;
use crate::models::Models;
use crate::passes::{Inputs, Layers, Painter, bounds_of};
use crate::pipelines::{Layouts, Pipelines, bind_group};
use crate::probes::{PROBE_SIDE, Probes};
use crate::shadow::{SHADOW_SIZE, ShadowArea};
use crate::targets::{COLOUR, DEPTH, Targets, attachment};
use crate::{Fit, Frame, Pixels, Readback, Stats, Style, WantedImage, vertex};

/// What is seen through one lens.
struct Uniform {
    buffer: wgpu::Buffer,
    lamps: wgpu::Buffer,
    group: wgpu::BindGroup,
}

pub struct Renderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    layouts: Layouts,
    pipelines: Option<Pipelines>,
    targets: Option<Targets>,
    probe_targets: Option<Targets>,
    /// `None` once the targets or the materials have changed.
    inputs: Option<Inputs>,
    cube: wgpu::Buffer,
    camera: Uniform,
    sun: Uniform,
    shadow_map: wgpu::TextureView,
    shadow_sampler: wgpu::Sampler,
    materials: MaterialTable,
    models: Models,
    lamps: Lamps,
    probes: Probes,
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
            let [buffer, lamps] = [size_of::<Globals>(), size_of::<LampTable>()].map(|size| {
                device.create_buffer(&wgpu::BufferDescriptor {
                    label: Some("globals"),
                    size: size as u64,
                    usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
                    mapped_at_creation: false,
                })
            });
            Uniform {
                group: bind_group(&device, &layouts.globals, &[buffer.as_entire_binding(), lamps.as_entire_binding()]),
                buffer,
                lamps,
            }
        };
        Self {
            pipelines: None,
            targets: None,
            probe_targets: None,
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
            models: Models::default(),
            lamps: Lamps::default(),
            probes: Probes::new(&device),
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

    /// Begins to copy the latest frame.
    pub fn read_back(&self) -> Option<Readback> {
        Some(Readback::of(&self.device, &self.queue, self.targets.as_ref()?.output.texture()))
    }

    /// Forgets every body.
    pub fn clear(&mut self) {
        self.layers = Layers { pictures: std::mem::take(&mut self.layers.pictures).emptied(), ..Layers::default() };
        self.lamps = Lamps::default();
        self.probes.clear();
        (self.drawn, self.shadowed, self.occluded) = (None, None, None);
    }

    /// Adds, updates or removes one body.
    pub fn set(&mut self, id: EntityId, item: Option<(&Body, Style)>) {
        let is_opaque = item.is_some_and(|(body, _)| body.is_rendered());
        let is_selected = item.is_some_and(|(_, style)| style.selected);
        let is_drawn = item.is_some_and(|(body, _)| body.role != Role::Icon);
        let item = item.map(|(body, style)| (body, style.bits(id, body)));
        self.layers.terrains.set(id, item.map(|(body, _)| body));
        self.layers.opaque.set(id, item.filter(|_| is_opaque));
        self.layers.see_through.set(id, item.filter(|_| is_drawn && !is_opaque));
        self.layers.selected.set(id, item.filter(|_| is_selected));
        self.wanted.extend(self.layers.pictures.set(&self.device, id, item));
        (self.drawn, self.shadowed, self.occluded) = (None, None, None);
    }

    /// Adds, updates or removes an entity's light and probe, given where it is in the world.
    pub fn set_fixture(&mut self, id: EntityId, fixture: Option<(Pose, &Components)>) {
        self.lamps.set(id, fixture.and_then(|(pose, components)| Some((pose, components.light?))));
        self.probes.set(id, fixture.and_then(|(pose, components)| Some((pose.translation, components.probe?))));
        self.drawn = None;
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
        self.probes.forget_captures();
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
        let (tiles, atlas) = (self.materials.view(), self.probes.atlas.create_view(&Default::default()));
        let lighting = [
            BindingResource::TextureView(&self.shadow_map),
            BindingResource::Sampler(&self.shadow_sampler),
            BindingResource::TextureView(&targets.occlusion),
            self.materials.table.as_entire_binding(),
            BindingResource::TextureView(&tiles),
            BindingResource::Sampler(&self.materials.sampler),
            BindingResource::TextureView(&atlas),
        ];
        Inputs {
            lighting: bind_group(&self.device, &self.layouts.lighting, &lighting),
            mask: of_one(&self.layouts.mask, &targets.mask),
            depth_and_normal: of_one(&self.layouts.integers, &targets.depth_and_normal),
            rough_occlusion: of_one(&self.layouts.integers, &targets.rough_occlusion),
        }
    }

    fn draw(&mut self, frame: &Frame, pipelines: &Pipelines, targets: &Targets, inputs: &Inputs) {
        let Layers { opaque, see_through, selected, hovered, pictures, terrains } = &mut self.layers;
        for layer in [&mut *opaque, see_through, selected, hovered] {
            layer.upload(&self.device, &self.queue, &mut self.models);
        }
        self.models.drop_unused();
        pictures.upload(&self.device, &self.queue, &mut self.models);
        let scene = bounds_of([opaque, see_through]);
        let toward_sun = frame.world.sun.direction();
        let shadow =
            opaque.bounds().filter(|_| !frame.fast).map(|bounds| ShadowArea::new(&frame.view, bounds, toward_sun));
        let lens = Lens::of_camera(&frame.view, scene);
        let meshed = terrains.refine(&self.device, &frame.view, lens, if frame.fast { 24.0 } else { 12.0 });
        self.shadowed = self.shadowed.filter(|_| meshed == 0);
        let due = self.probes.take_due(lens, (frame.level_revision, frame.as_played));
        let stats = Stats {
            frames: self.stats.frames + 1,
            probe_captures: self.stats.probe_captures + due.len() as u64,
            terrain_meshes: self.stats.terrain_meshes + meshed,
            ..Stats::default()
        };
        self.probe_targets.take_if(|kept| kept.samples != targets.samples);
        if !due.is_empty() {
            self.probe_targets.get_or_insert_with(|| Targets::new(&self.device, [PROBE_SIDE; 2], targets.samples));
        }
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
        // The uniforms are written anew for each view, so each view is a submission of its own.
        let submit =
            |uniform: &Uniform, globals: Globals, lens: Lens, record: &mut dyn FnMut(&mut wgpu::CommandEncoder)| {
                self.queue.write_buffer(&uniform.buffer, 0, bytemuck::bytes_of(&globals));
                self.queue.write_buffer(&uniform.lamps, 0, bytemuck::bytes_of(&self.lamps.seen_through(lens)));
                let mut encoder = self.device.create_command_encoder(&Default::default());
                record(&mut encoder);
                self.queue.submit([encoder.finish()]);
            };

        if let Some(area) = shadow.filter(|area| self.shadowed.replace(*area) != Some(*area)) {
            let globals = Globals::new(frame, targets.size, area.lens(), shadow, scene);
            submit(&self.sun, globals, area.lens(), &mut |encoder| {
                painter.shadows(encoder, &self.shadow_map, &self.sun.group, area.lens())
            });
        }
        let views = due.into_iter().flat_map(|(row, centre)| Probes::views(row, centre));
        for ((view, origin), targets) in views.zip(self.probe_targets.iter().cycle()) {
            let face = Frame { view, pixel_ratio: 1.0, fast: true, dimmed: false, as_played: true, ..*frame };
            (painter.targets, painter.lens) = (targets, Lens::of_camera(&view, scene));
            submit(
                &self.camera,
                Globals::new(&face, targets.size, painter.lens, shadow, scene),
                painter.lens,
                &mut |encoder| {
                    painter.scene(encoder, true);
                    let (picture, place) = (
                        targets.output.texture(),
                        wgpu::TexelCopyTextureInfo { origin, ..self.probes.atlas.as_image_copy() },
                    );
                    encoder.copy_texture_to_texture(picture.as_image_copy(), place, picture.size());
                },
            );
        }

        (painter.targets, painter.lens) = (targets, lens);
        let needs_occlusion = !frame.fast && self.occluded.replace(*frame) != Some(*frame);
        let globals =
            Globals::new(frame, targets.size, lens, shadow, scene).with_probes(self.probes.spheres(lens.origin));
        submit(&self.camera, globals, lens, &mut |encoder| {
            if needs_occlusion {
                painter.occlusion(encoder);
            }
            painter.scene(encoder, frame.as_played);
            if !frame.as_played {
                painter.outlines(encoder);
            }
        });
        self.stats = painter.stats;
    }
}
