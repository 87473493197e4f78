mod drawing;

use blockyard_geometry::{Body, Shading, Slice, View};
use blockyard_level::{Components, EntityId, Materials, Pose};
use glam::DVec2;
use wgpu::BindingResource;

use self::drawing::Job;
use crate::bodies::Bodies;
use crate::canvas::{Canvas, Sheet};
use crate::floor::Floor;
use crate::frame::MOST_VIEWS;
use crate::globals::Uniforms;
use crate::lamps::{Atlas, GridTables, Lamps};
use crate::layouts::bind_group;
use crate::lens::Lens;
use crate::materials::MaterialTable;
use crate::models::Models;
use crate::owned::{Buffer, Texture};
use crate::passes::Inputs;
use crate::pipelines::Pipelines;
use crate::probes::Probes;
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
    lamp_tables: GridTables,
    lamp_shadows: Atlas,
    /// Whether depth is too coarse for a deep view in one range.
    splits_depth: bool,

    probes: Probes,
    wanted: Vec<WantedImage>,
    bodies: Bodies,
    floor: Option<Floor>,
    /// They advance when anything changes that is seen, and that gives shade.
    revision: u64,
    shade_revision: u64,
    /// Advances when a texture that the passes read is replaced.
    binding_revision: u64,
    /// What the shadow map shows.
    shadowed: Option<(ShadowArea, Option<Slice>, u64)>,
    /// The view whose camera moved last, which terrain takes its detail from.
    leading: Option<(usize, View)>,
    stats: Stats,
}

impl Renderer {
    pub fn new(device: wgpu::Device, queue: wgpu::Queue, backend: wgpu::Backend) -> Self {
        let (pipelines, materials) = (Pipelines::new(&device), MaterialTable::new(&device));
        let uniforms = Uniforms::new(&device, &pipelines.layouts.globals, &materials.finishes);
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
            materials,
            models: Models::default(),
            lamps: Lamps::default(),
            lamp_tables: GridTables::new(&device),
            lamp_shadows: Atlas::unused(&device),
            splits_depth: backend == wgpu::Backend::Gl,
            binding_revision: 0,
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
        let canvas = &self.canvases[view];
        Some(Readback::of(
            &self.device,
            &self.queue,
            &canvas.sheets[usize::from(canvas.is_draft)].as_ref()?.targets.output,
        ))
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
        if !self.lamps.is_empty() {
            let changes = self.bodies.changes_of_shade(id, item.map(|(body, _)| body));
            changes.into_iter().flatten().for_each(|bounds| self.lamps.note_change(bounds));
        }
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
        self.binding_revision += 1;
        self.forget_shadows_of_alpha();
        differs
    }

    fn forget_frames_and_shade(&mut self) {
        (self.revision, self.shade_revision) = (self.revision + 1, self.shade_revision + 1);
    }

    fn forget_shadows_of_alpha(&mut self) {
        if let Some(bounds) = self.bodies.with_alpha.bounds() {
            self.shade_revision += 1;
            self.lamps.note_change(bounds);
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
        self.revision += 1;
    }

    /// Lets go of the textures of every view from `count` on.
    pub fn keep_views(&mut self, count: usize) {
        self.canvases.iter_mut().skip(count).for_each(|canvas| *canvas = Canvas::default());
        self.leading.take_if(|(view, _)| *view >= count);
    }

    /// Whether any view was last drawn with fewer pixels than it has.
    pub fn has_drafts(&self) -> bool {
        self.canvases.iter().any(|canvas| canvas.is_draft)
    }

    /// Has those views drawn again, even if nothing changes.
    pub fn forget_drafts(&mut self) {
        self.canvases.iter_mut().filter(|canvas| canvas.is_draft).for_each(|canvas| canvas.drawn = None);
    }

    /// Whether [`Self::render`] has work left, even if nothing changes.
    pub fn is_behind(&self) -> bool {
        self.canvases.iter().any(|canvas| canvas.is_behind)
    }

    /// Draws `frame` unless that view already shows it, with `scale` of its pixels across.
    /// Gives the output when that is another texture than before.
    pub fn render(&mut self, view: usize, frame: &Frame, scale: f64) -> Option<&wgpu::TextureView> {
        let whole = frame.within(self.device.limits().max_texture_dimension_2d);
        let earlier = self.canvases[view].drawn.replace((whole, self.revision));
        let has_changed = earlier != Some((whole, self.revision));
        if !has_changed && !self.canvases[view].is_behind {
            return None;
        }
        if self.leading.is_none() || earlier.is_some_and(|(earlier, _)| earlier.view != frame.view) {
            self.leading = Some((view, frame.view));
        }
        let (frame, is_draft) = (&Frame { pixel_ratio: whole.pixel_ratio * scale, ..whole }, scale < 1.0);
        let (features, is_shaded) = (self.features(frame), !frame.fast && frame.shading == Shading::Solid);
        self.stats = Stats { draw_calls: 0, triangles: 0, ..self.stats };
        self.upload(frame);
        let (mut sheet, is_new) = self.take_sheet(view, frame, is_draft);
        let [opaque, scene] = self.bodies.bounds();
        let shadow =
            opaque.filter(|_| is_shaded).map(|it| ShadowArea::new(&frame.view, it, frame.world.sun.direction()));
        let needs_occlusion = is_shaded && sheet.occluded != Some((*frame, self.shade_revision));
        let job = Job { view, frame, features, sheet: &sheet, scene, shadow };

        let is_behind = is_shaded && features.lamps && !self.draw_lamp_shadows(job);
        if std::mem::replace(&mut self.canvases[view].is_behind, is_behind) && !is_behind {
            self.probes.forget_captures();
        }
        // The shadows that follow a change come together, and not a few with each of many frames.
        let is_drawn = has_changed || is_new || !is_behind;
        let is_other =
            is_drawn && (std::mem::replace(&mut self.canvases[view].is_draft, is_draft) != is_draft || is_new);
        if is_drawn {
            self.stats.frames += 1;
            self.stats.pixels = sheet.targets.size.iter().product();
            self.draw_sun_shadow(job);
            if features.probes {
                self.draw_probes(job);
            }
            self.draw_view(job, needs_occlusion);
            sheet.occluded = is_shaded.then_some((*frame, self.shade_revision));
        }
        let sheet = self.canvases[view].sheets[usize::from(is_draft)].insert(sheet);
        is_other.then(|| sheet.targets.output.view())
    }

    fn features(&self, frame: &Frame) -> Features {
        Features {
            full_quality: !frame.fast,
            gloss: self.materials.has_gloss(|id| self.bodies.used_materials[usize::from(id.get())]),
            textures: !self.materials.tiles.is_empty(),
            lamps: !self.lamps.is_empty(),
            spots: self.lamps.has_spots(),
            probes: !self.probes.is_empty(),
            sliced: frame.slice.is_some(),
            ..Features::default()
        }
    }

    /// Sends the GPU what it lacks for `frame`.
    fn upload(&mut self, frame: &Frame) {
        self.bodies.upload(&self.device, &self.queue, &mut self.models);
        let leading = self.leading.map_or(frame.view, |(_, view)| view);
        let (lens, cell_pixels) =
            (Lens::of_camera(&leading, self.bodies.bounds()[1]), if frame.fast { 24.0 } else { 12.0 });
        for tile in self.bodies.terrains.refine(&self.device, &leading, lens, cell_pixels) {
            self.stats.terrain_meshes += 1;
            self.shadowed = None;
            self.lamps.note_change(tile);
        }
        let has_new_tables = self.lamps.upload(&self.device, &self.queue, &mut self.lamp_tables, lens.origin);
        let has_new_atlas =
            !frame.fast && !self.lamps.is_empty() && self.lamps.fit(&self.device, &mut self.lamp_shadows);
        self.binding_revision += u64::from(has_new_tables || has_new_atlas);
    }

    /// With whether its textures are new.
    fn take_sheet(&mut self, view: usize, frame: &Frame, is_draft: bool) -> (Sheet, bool) {
        let size: [u32; 2] = (frame.view.size() * frame.pixel_ratio).round().max(DVec2::ONE).as_uvec2().into();
        let (samples, bound) = (self.features(frame).samples(), self.binding_revision);
        let kept = self.canvases[view].sheets[usize::from(is_draft)].take();
        let kept = kept.filter(|sheet| (sheet.targets.size, sheet.targets.samples) == (size, samples));
        let is_new = kept.is_none();
        let mut sheet = kept.unwrap_or_else(|| {
            let targets = Targets::new(&self.device, size, samples);
            Sheet { inputs: self.inputs_for(&targets), targets, bound, occluded: None }
        });
        if std::mem::replace(&mut sheet.bound, bound) != bound {
            sheet.inputs = self.inputs_for(&sheet.targets);
        }
        if frame.slice.is_some() {
            sheet.targets.stencil.get_or_insert_with(|| attachment(&self.device, size, STENCIL, samples, false));
        }
        (sheet, is_new)
    }

    fn inputs_for(&self, targets: &Targets) -> Inputs {
        let layouts = &self.pipelines.layouts;
        let of_one = |layout, texture: &Texture| bind_group(&self.device, layout, &[texture.binding()]);
        let [small, large] = &self.materials.tiles.0;
        let lighting = |sun: &Texture, lamps: &Texture| {
            let resources = [
                sun.binding(),
                BindingResource::Sampler(&self.shadow_sampler),
                targets.occlusion.binding(),
                self.materials.textures.as_entire_binding(),
                small.texture.binding(),
                BindingResource::Sampler(&self.materials.sampler),
                self.probes.atlas.binding(),
                large.texture.binding(),
                self.lamp_tables.records.binding(),
                self.lamp_tables.lists.binding(),
                lamps.binding(),
            ];
            bind_group(&self.device, &layouts.lighting, &resources)
        };
        Inputs {
            lighting: lighting(&self.shadow_map, &self.lamp_shadows.texture),
            unshadowed: lighting(&self.no_shadows, &self.no_shadows),
            mask: of_one(&layouts.mask, &targets.mask),
            depth_and_normal: of_one(&layouts.integers, &targets.depth_and_normal),
            rough_occlusion: of_one(&layouts.integers, &targets.rough_occlusion),
            empty: bind_group(&self.device, &layouts.empty, &[]),
        }
    }
}
