use blockyard_geometry::{Body, Shading, Slice, View};
use blockyard_level::{Components, EntityId, Materials, Pose};
use glam::DVec2;
use wgpu::BindingResource;

use crate::blocks::Viewer;
use crate::bodies::Bodies;
use crate::canvas::Canvas;
use crate::floor::Floor;
use crate::frame::MOST_VIEWS;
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
use crate::targets::{DEPTH, STENCIL, Targets, attachment};
use crate::{Fit, Frame, Pixels, Readback, Stats, Style, WantedImage, vertex};

/// Holds a copy of a level's bodies on the GPU, and draws them into a texture of its own.
pub struct Renderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipelines: Pipelines,
    canvases: [Canvas; MOST_VIEWS],
    probe_targets: Option<Targets>,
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
    floor: Option<Floor>,
    /// They advance when anything changes that is seen, and that gives shade.
    revision: u64,
    shade_revision: u64,
    /// What the shadow map shows.
    shadowed: Option<(ShadowArea, Option<Slice>, u64)>,
    /// The view whose camera moved last, which terrain takes its detail from.
    leading: Option<(usize, View)>,
    stats: Stats,
}

impl Renderer {
    pub fn new(device: wgpu::Device, queue: wgpu::Queue) -> Self {
        let pipelines = Pipelines::new(&device);
        let uniforms = Uniforms::new(&device, &pipelines.layouts.globals);
        Self {
            pipelines,
            canvases: Default::default(),
            probe_targets: None,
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
            floor: None,
            revision: 0,
            shade_revision: 0,
            shadowed: None,
            leading: None,
            stats: Stats::default(),
            device,
            queue,
        }
    }

    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// Begins to copy the latest frame of a view.
    pub fn read_back(&self, view: usize) -> Option<Readback> {
        Some(Readback::of(&self.device, &self.queue, &self.canvases[view].targets.as_ref()?.output))
    }

    /// Forgets every body.
    pub fn clear(&mut self) {
        self.bodies = Bodies::new(&self.device, std::mem::take(&mut self.bodies.pictures).emptied());
        self.lamps = Lamps::default();
        self.probes.clear();
        self.forget_frames_and_shade();
    }

    /// Adds, updates or removes one body.
    pub fn set(&mut self, id: EntityId, item: Option<(&Body, Style)>) {
        let has_alpha = item.is_some_and(|(body, _)| body.materials().any(|id| self.materials.has_alpha(id)));
        self.wanted.extend(self.bodies.set(&self.device, id, item, has_alpha));
        self.stats.uploads += 1;
        self.forget_frames_and_shade();
    }

    /// Adds, updates or removes an entity's light and probe, given where it is in the world.
    pub fn set_fixture(&mut self, id: EntityId, fixture: Option<(Pose, &Components)>) {
        if fixture.is_none() && self.lamps.is_empty() && self.probes.is_empty() {
            return;
        }
        self.lamps.set(id, fixture.and_then(|(pose, components)| Some((pose, components.light?))));
        self.probes.set(id, fixture.and_then(|(pose, components)| Some((pose.translation, components.probe?))));
        self.revision += 1;
    }

    /// Replaces what the floor is shaded with.
    pub fn set_floor(&mut self, quads: &[blockyard_geometry::FloorQuad]) {
        (self.floor, self.revision) = (Floor::new(&self.device, quads), self.revision + 1);
    }

    pub fn set_hovered<'a>(&mut self, bodies: impl Iterator<Item = (EntityId, &'a Body)>) {
        let was_empty = std::mem::take(&mut self.bodies.hovered).is_empty();
        bodies.for_each(|(id, body)| self.bodies.hovered.set(id, Some((body, 0))));
        self.revision += u64::from(!(was_empty && self.bodies.hovered.is_empty()));
    }

    /// Says whether every body must be set again, because a material has begun or ceased to be opaque.
    #[must_use]
    pub fn set_materials(&mut self, materials: &Materials) -> bool {
        if self.materials.holds(materials) {
            return false;
        }
        let differs = self.materials.differs_in_alpha(materials);
        self.wanted.extend(self.materials.set(&self.device, &self.queue, materials));
        self.revision += 1;
        self.canvases.iter_mut().for_each(|canvas| canvas.inputs = None);
        self.forget_shadows_of_alpha();
        differs
    }

    fn forget_frames_and_shade(&mut self) {
        (self.revision, self.shade_revision) = (self.revision + 1, self.shade_revision + 1);
    }

    fn forget_shadows_of_alpha(&mut self) {
        self.shade_revision += u64::from(!self.bodies.with_alpha.is_empty());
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
        self.revision += 1;
    }

    /// Lets go of the textures of every view from `count` on.
    pub fn keep_views(&mut self, count: usize) {
        self.canvases.iter_mut().skip(count).for_each(|canvas| *canvas = Canvas::default());
        self.leading.take_if(|(view, _)| *view >= count);
    }

    /// Draws `frame` unless that view's output already shows it. Gives the output when that is a new texture.
    pub fn render(&mut self, view: usize, frame: &Frame) -> Option<&wgpu::TextureView> {
        let frame = &frame.within(self.device.limits().max_texture_dimension_2d);
        let earlier = self.canvases[view].drawn.replace((*frame, self.revision));
        if earlier == Some((*frame, self.revision)) {
            return None;
        }
        if self.leading.is_none() || earlier.is_some_and(|(earlier, _)| earlier.view != frame.view) {
            self.leading = Some((view, frame.view));
        }
        let (device, samples, canvas) = (&self.device, self.features(frame).samples(), &mut self.canvases[view]);
        let size: [u32; 2] = (frame.view.size() * frame.pixel_ratio).round().max(DVec2::ONE).as_uvec2().into();
        let kept = canvas.targets.take().filter(|targets| (targets.size, targets.samples) == (size, samples));
        let is_new = kept.is_none();
        let mut targets = kept.unwrap_or_else(|| Targets::new(device, size, samples));
        if frame.slice.is_some() {
            targets.stencil.get_or_insert_with(|| attachment(device, size, STENCIL, samples, false));
        }
        canvas.occluded.take_if(|_| is_new);
        let inputs = canvas.inputs.take().filter(|_| !is_new).unwrap_or_else(|| self.inputs_for(&targets));
        self.draw(view, frame, &targets, &inputs);
        self.canvases[view].inputs = Some(inputs);
        Some(self.canvases[view].targets.insert(targets).output.view()).filter(|_| is_new)
    }

    fn features(&self, frame: &Frame) -> Features {
        let paint = self.bodies.has_paint;
        Features {
            full_quality: !frame.fast,
            paint,
            textures: paint && !self.materials.tiles.is_empty(),
            lamps: !self.lamps.is_empty(),
            probes: paint && !self.probes.is_empty(),
            sliced: frame.slice.is_some(),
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

    fn draw(&mut self, view: usize, frame: &Frame, targets: &Targets, inputs: &Inputs) {
        self.bodies.upload(&self.device, &self.queue, &mut self.models);
        let ([opaque, scene], features) = (self.bodies.bounds(), self.features(frame));
        let toward_sun = frame.world.sun.direction();
        let is_shaded = !frame.fast && frame.shading == Shading::Solid;
        let shadow = opaque.filter(|_| is_shaded).map(|bounds| ShadowArea::new(&frame.view, bounds, toward_sun));
        let lens = Lens::of_camera(&frame.view, scene);
        let (leading, cell_pixels) =
            (self.leading.map_or(frame.view, |(_, view)| view), if frame.fast { 24.0 } else { 12.0 });
        let meshed = self.bodies.terrains.refine(&self.device, &leading, Lens::of_camera(&leading, scene), cell_pixels);
        self.shadowed = self.shadowed.filter(|_| meshed == 0);
        let due = match features.probes {
            true => self.probes.take_due(lens, (frame.level_revision, frame.as_played)),
            false => Vec::new(),
        };
        self.stats = Stats {
            frames: self.stats.frames + 1,
            probe_captures: self.stats.probe_captures + due.len() as u64,
            terrain_meshes: self.stats.terrain_meshes + meshed,
            uploads: self.stats.uploads,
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
                floor: self.floor.as_ref(),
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

        let shadowed = shadow.map(|area| (area, frame.slice, self.shade_revision));
        if let Some((area, ..)) = shadowed.filter(|it| self.shadowed.replace(*it) != shadowed) {
            let globals = Globals::new(frame, targets.size, area.lens(), shadow, scene);
            submit(globals, (Viewer::Sun, area.lens()), targets, &|painter, encoder| {
                painter.shadows(encoder, &self.shadow_map)
            });
        }
        let views = due.into_iter().flat_map(|(row, centre)| Probes::views(row, centre));
        for ((seen, origin), targets) in views.zip(self.probe_targets.iter().cycle()) {
            let whole = Frame { slice: None, shading: Shading::Solid, ..*frame };
            let face = Frame { view: seen, pixel_ratio: 1.0, fast: true, dimmed: false, as_played: true, ..whole };
            let lens = Lens::of_camera(&seen, scene);
            submit(
                Globals::new(&face, targets.size, lens, shadow, scene),
                (Viewer::Camera(view), lens),
                targets,
                &|painter, encoder| {
                    painter.scene(encoder, &face);
                    let picture = &targets.output;
                    let place = wgpu::TexelCopyTextureInfo { origin, ..self.probes.atlas.as_image_copy() };
                    encoder.copy_texture_to_texture(picture.as_image_copy(), place, picture.size());
                },
            );
        }

        let occluded = (*frame, self.shade_revision);
        let needs_occlusion = is_shaded && self.canvases[view].occluded.replace(occluded) != Some(occluded);
        let has_caps = frame.shading == Shading::Solid
            && frame.slice.is_some_and(|it| !it.keeps(frame.view.ray(DVec2::ZERO).origin));
        let globals =
            Globals::new(frame, targets.size, lens, shadow, scene).with_probes(self.probes.spheres(lens.origin));
        submit(globals, (Viewer::Camera(view), lens), targets, &|painter, encoder| {
            if needs_occlusion {
                painter.occlusion(encoder);
            }
            painter.scene(encoder, frame);
            if has_caps {
                painter.caps(encoder);
            }
            if !frame.as_played {
                painter.outlines(encoder);
            }
        });
    }
}
