use blockyard_geometry::Body;
use blockyard_level::{Components, EntityId, Materials, Pose};
use glam::DVec2;
use wgpu::BindingResource;

use crate::blocks::Viewer;
use crate::bodies::Bodies;
use crate::globals::{Globals, Uniforms};
use crate::lamps::Lamps;
use crate::layouts::bind_group;
use crate::lens::Lens;
use crate::materials::MaterialTable;
use crate::models::Models;
use crate::owned::{Buffer, Texture};
use crate::passes::{Inputs, Painter};
use crate::pipelines::Pipelines;
use crate::probes::{PROBE_SIDE, Probes};
use crate::shaders::Features;
use crate::shadow::{SHADOW_SIZE, ShadowArea};
use crate::targets::{DEPTH, Targets, attachment};
use crate::{Fit, Frame, Pixels, Readback, Stats, Style, WantedImage, vertex};

/// Holds a copy of a level's bodies on the GPU, and draws them into a texture of its own.
pub struct Renderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipelines: Pipelines,
    targets: Option<Targets>,
    probe_targets: Option<Targets>,
    /// `None` once the targets or the materials have changed.
    inputs: Option<Inputs>,
    cube: Buffer,
    uniforms: Uniforms,
    shadow_map: Texture,
    no_shadows: Texture,
    shadow_sampler: wgpu::Sampler,
    materials: MaterialTable,
    models: Models,
    lamps: Lamps,
    probes: Probes,
    wanted: Vec<WantedImage>,
    bodies: Bodies,
    /// What the output, the shadow map and the occlusion show. `None` once that has changed.
    drawn: Option<Frame>,
    shadowed: Option<ShadowArea>,
    occluded: Option<Frame>,
    stats: Stats,
}

impl Renderer {
    pub fn new(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        let pipelines = Pipelines::new(&device);
        let uniforms = Uniforms::new(&device, &pipelines.layouts.globals);
        Self {
            pipelines,
            targets: None,
            probe_targets: None,
            inputs: None,
            cube: Buffer::of_vertices(&device, &vertex::unit_cube()),
            uniforms,
            shadow_map: attachment(&device, [SHADOW_SIZE; 2], DEPTH, 1, true),
            no_shadows: attachment(&device, [1; 2], DEPTH, 1, true),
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
            bodies: Bodies::new(&device, Default::default()),
            drawn: None,
            shadowed: None,
            occluded: None,
            stats: Stats::default(),
            device,
            queue,
        }
    }

    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Begins to copy the latest frame.
    pub fn read_back(&self) -> Option<Readback> {
        Some(Readback::of(&self.device, &self.queue, &self.targets.as_ref()?.output))
    }

    /// Forgets every body.
    pub fn clear(&mut self) {
        self.bodies = Bodies::new(&self.device, std::mem::take(&mut self.bodies.pictures).emptied());
        self.lamps = Lamps::default();
        self.probes.clear();
        (self.drawn, self.shadowed, self.occluded) = (None, None, None);
    }

    /// Adds, updates or removes one body.
    pub fn set(&mut self, id: EntityId, item: Option<(&Body, Style)>) {
        let has_alpha = item.is_some_and(|(body, _)| body.materials().any(|id| self.materials.has_alpha(id)));
        self.wanted.extend(self.bodies.set(&self.device, id, item, has_alpha));
        (self.drawn, self.shadowed, self.occluded) = (None, None, None);
    }

    /// Adds, updates or removes an entity's light and probe, given where it is in the world.
    pub fn set_fixture(&mut self, id: EntityId, fixture: Option<(Pose, &Components)>) {
        if fixture.is_none() && self.lamps.is_empty() && self.probes.is_empty() {
            return;
        }
        self.lamps.set(id, fixture.and_then(|(pose, components)| Some((pose, components.light?))));
        self.probes.set(id, fixture.and_then(|(pose, components)| Some((pose.translation, components.probe?))));
        self.drawn = None;
    }

    pub fn set_hovered<'a>(&mut self, bodies: impl Iterator<Item = (EntityId, &'a Body)>) {
        let was_empty = std::mem::take(&mut self.bodies.hovered).is_empty();
        bodies.for_each(|(id, body)| self.bodies.hovered.set(id, Some((body, 0))));
        self.drawn = self.drawn.filter(|_| was_empty && self.bodies.hovered.is_empty());
    }

    /// Says whether every body must be set again, because a material has begun or ceased to be opaque.
    #[must_use]
    pub fn set_materials(&mut self, materials: &Materials) -> bool {
        if self.materials.holds(materials) {
            return false;
        }
        let differs = self.materials.differs_in_alpha(materials);
        self.wanted.extend(self.materials.set(&self.device, &self.queue, materials));
        (self.drawn, self.inputs) = (None, None);
        self.forget_shadows_of_alpha();
        differs
    }

    fn forget_shadows_of_alpha(&mut self) {
        if !self.bodies.with_alpha.is_empty() {
            (self.shadowed, self.occluded) = (None, None);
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
            Fit::Tile { is_crisp, .. } => self.materials.supply(&self.queue, (hash, is_crisp), pixels),
            Fit::Within(_) => {
                self.bodies.pictures.supply(&self.device, &self.queue, &self.pipelines.layouts.picture, hash, pixels)
            }
        }
        self.probes.forget_captures();
        self.forget_shadows_of_alpha();
        self.drawn = None;
    }

    /// Draws `frame` unless the output already shows it. Gives the output when that is a new texture.
    pub fn render(&mut self, frame: &Frame) -> Option<&wgpu::TextureView> {
        let frame = &frame.within(self.device.limits().max_texture_dimension_2d);
        if self.drawn.replace(*frame) == Some(*frame) {
            return None;
        }
        let (device, samples) = (&self.device, self.features(frame).samples());
        let size: [u32; 2] = (frame.view.size() * frame.pixel_ratio).round().max(DVec2::ONE).as_uvec2().into();
        let kept = self.targets.take().filter(|targets| (targets.size, targets.samples) == (size, samples));
        let is_new = kept.is_none();
        let targets = kept.unwrap_or_else(|| Targets::new(device, size, samples));
        let inputs = self.inputs.take().filter(|_| !is_new).unwrap_or_else(|| self.inputs_for(&targets));

        self.occluded = self.occluded.filter(|_| !is_new);

        self.draw(frame, &targets, &inputs);
        self.inputs = Some(inputs);
        Some(self.targets.insert(targets).output.view()).filter(|_| is_new)
    }

    fn features(&self, frame: &Frame) -> Features {
        let paint = self.bodies.has_paint;
        Features {
            full_quality: !frame.fast,
            paint,
            textures: paint && !self.materials.tiles.is_empty(),
            lamps: !self.lamps.is_empty(),
            probes: paint && !self.probes.is_empty(),
        }
    }

    fn inputs_for(&self, targets: &Targets) -> Inputs {
        let layouts = &self.pipelines.layouts;
        let of_one = |layout, texture: &Texture| bind_group(&self.device, layout, &[texture.binding()]);
        let [small, large] = &self.materials.tiles.0;
        let lighting = |depth: &Texture| {
            let resources = [
                depth.binding(),
                BindingResource::Sampler(&self.shadow_sampler),
                targets.occlusion.binding(),
                self.materials.finishes.as_entire_binding(),
                small.texture.binding(),
                BindingResource::Sampler(&self.materials.sampler),
                self.probes.atlas.binding(),
                large.texture.binding(),
                self.materials.textures.as_entire_binding(),
            ];
            bind_group(&self.device, &layouts.lighting, &resources)
        };
        Inputs {
            lighting: lighting(&self.shadow_map),
            unshadowed: lighting(&self.no_shadows),
            mask: of_one(&layouts.mask, &targets.mask),
            depth_and_normal: of_one(&layouts.integers, &targets.depth_and_normal),
            rough_occlusion: of_one(&layouts.integers, &targets.rough_occlusion),
            empty: bind_group(&self.device, &layouts.empty, &[]),
        }
    }

    fn draw(&mut self, frame: &Frame, targets: &Targets, inputs: &Inputs) {
        self.bodies.upload(&self.device, &self.queue, &mut self.models);
        let ([opaque, scene], features) = (self.bodies.bounds(), self.features(frame));
        let toward_sun = frame.world.sun.direction();
        let shadow = opaque.filter(|_| !frame.fast).map(|bounds| ShadowArea::new(&frame.view, bounds, toward_sun));
        let lens = Lens::of_camera(&frame.view, scene);
        let meshed = self.bodies.terrains.refine(&self.device, &frame.view, lens, if frame.fast { 24.0 } else { 12.0 });
        self.shadowed = self.shadowed.filter(|_| meshed == 0);
        let due = match features.probes {
            true => self.probes.take_due(lens, (frame.level_revision, frame.as_played)),
            false => Vec::new(),
        };
        self.stats = Stats {
            frames: self.stats.frames + 1,
            probe_captures: self.stats.probe_captures + due.len() as u64,
            terrain_meshes: self.stats.terrain_meshes + meshed,
            ..Stats::default()
        };
        self.probe_targets.take_if(|kept| kept.samples != targets.samples);
        if !due.is_empty() {
            self.probe_targets.get_or_insert_with(|| Targets::new(&self.device, [PROBE_SIDE; 2], targets.samples));
        }
        // The uniforms and the list of blocks are written anew for each view, so each view is a submission of its own.
        let mut submit = |globals: Globals,
                          (viewer, lens): (Viewer, Lens),
                          targets: &Targets,
                          record: &dyn Fn(&mut Painter, &mut wgpu::CommandEncoder)| {
            self.queue.write_buffer(&self.uniforms.globals, 0, bytemuck::bytes_of(&globals));
            if features.lamps {
                self.queue.write_buffer(&self.uniforms.lamps, 0, bytemuck::bytes_of(&self.lamps.seen_through(lens)));
            }
            let blocks =
                self.bodies.blocks.list((&self.device, &self.queue), &self.pipelines.layouts.blocks, viewer, lens);
            let mut painter = Painter {
                bodies: &self.bodies,
                pipelines: &mut self.pipelines,
                features,
                targets,
                inputs,
                cube: &self.cube,
                globals: &self.uniforms.group,
                lens,
                blocks,
                stats: &mut self.stats,
            };
            let mut encoder = self.device.create_command_encoder(&Default::default());
            record(&mut painter, &mut encoder);
            self.queue.submit([encoder.finish()]);
        };

        if let Some(area) = shadow.filter(|area| self.shadowed.replace(*area) != Some(*area)) {
            let globals = Globals::new(frame, targets.size, area.lens(), shadow, scene);
            submit(globals, (Viewer::Sun, area.lens()), targets, &|painter, encoder| {
                painter.shadows(encoder, &self.shadow_map)
            });
        }
        let views = due.into_iter().flat_map(|(row, centre)| Probes::views(row, centre));
        for ((view, origin), targets) in views.zip(self.probe_targets.iter().cycle()) {
            let face = Frame { view, pixel_ratio: 1.0, fast: true, dimmed: false, as_played: true, ..*frame };
            let lens = Lens::of_camera(&view, scene);
            submit(
                Globals::new(&face, targets.size, lens, shadow, scene),
                (Viewer::Camera, lens),
                targets,
                &|painter, encoder| {
                    painter.scene(encoder, &face);
                    let picture = &targets.output;
                    let place = wgpu::TexelCopyTextureInfo { origin, ..self.probes.atlas.as_image_copy() };
                    encoder.copy_texture_to_texture(picture.as_image_copy(), place, picture.size());
                },
            );
        }

        let needs_occlusion = !frame.fast && self.occluded.replace(*frame) != Some(*frame);
        let globals =
            Globals::new(frame, targets.size, lens, shadow, scene).with_probes(self.probes.spheres(lens.origin));
        submit(globals, (Viewer::Camera, lens), targets, &|painter, encoder| {
            if needs_occlusion {
                painter.occlusion(encoder);
            }
            painter.scene(encoder, frame);
            if !frame.as_played {
                painter.outlines(encoder);
            }
        });
    }
}
