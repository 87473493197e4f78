//! The submissions that make up one frame. Uniforms and lists are written anew for each, so each is apart.

use blockyard_geometry::{Bounds, Shading};
use glam::DVec2;
use wgpu::CommandEncoder;

use super::Renderer;
use crate::blocks::{Sight, Viewer};
use crate::canvas::Sheet;
use crate::globals::Globals;
use crate::lens::Lens;
use crate::passes::{DepthRange, Painter, split_depth};
use crate::probes::{PROBE_SIDE, Probes};
use crate::shaders::Features;
use crate::shadow::ShadowArea;
use crate::targets::Targets;
use crate::{Frame, Stats};

/// Lamps' shadows that would cost a frame more than either are left for the next.
const MOST_SHADOW_CALLS: u32 = 2000;
const MOST_SHADOW_TRIANGLES: u64 = 1_000_000;

/// A block that is no longer than this has no edges to show.
const SPECK_PIXELS: f64 = 3.0;

/// What the submissions of a frame have in common.
#[derive(Clone, Copy)]
pub(super) struct Job<'a> {
    pub(super) view: usize,
    pub(super) frame: &'a Frame,
    pub(super) features: Features,
    pub(super) sheet: &'a Sheet,
    pub(super) scene: Option<Bounds>,
    pub(super) shadow: Option<ShadowArea>,
}

impl Renderer {
    fn globals(&self, job: Job, size: [u32; 2], lens: Lens) -> Globals {
        Globals::new(job.frame, size, lens, job.shadow, job.scene).with_lamps(
            self.lamps.grid(),
            self.lamp_shadows.side,
            lens.origin,
        )
    }

    /// The first of `globals` is bound, and the next two are those of the `ranges`.
    fn submit(
        &mut self,
        (job, targets): (Job, &Targets),
        globals: &[Globals],
        (sight, ranges): (Sight, Option<[Lens; 2]>),
        record: impl FnOnce(&mut Painter, &mut CommandEncoder),
    ) {
        self.uniforms.write(&self.queue, globals);
        let groups = &self.uniforms.groups;
        let blocks = self.bodies.blocks.list((&self.device, &self.queue), &self.pipelines.layouts.blocks, sight);
        let mut painter = Painter {
            bodies: &self.bodies,
            floor: self.floor.as_ref(),
            pipelines: &mut self.pipelines,
            features: job.features,
            targets,
            inputs: &job.sheet.inputs,
            cube: &self.cube,
            globals: &groups[0],
            ranges: ranges
                .map(|lenses| [0, 1].map(|which| DepthRange { lens: lenses[which], globals: &groups[1 + which] })),
            lens: sight.lens,
            blocks,
            stats: &mut self.stats,
        };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        record(&mut painter, &mut encoder);
        self.queue.submit([encoder.finish()]);
    }

    /// Draws some of the shadows that the lamps in view lack, and says whether that was all of them.
    pub(super) fn draw_lamp_shadows(&mut self, job: Job) -> bool {
        let (atlas, side) = (self.lamp_shadows.texture.view().clone(), self.lamp_shadows.side);
        let job = Job { features: Features { sliced: false, ..job.features }, ..job };
        let (groups, Stats { draw_calls, triangles, .. }) = (self.uniforms.groups.clone(), self.stats);
        for lamp in self.lamps.due(&self.lamp_shadows, Lens::of_camera(&job.frame.view, job.scene)) {
            if self.stats.draw_calls - draw_calls > MOST_SHADOW_CALLS
                || self.stats.triangles - triangles > MOST_SHADOW_TRIANGLES
            {
                return false;
            }
            let (around, faces) = self.lamps.take_faces(&self.lamp_shadows, lamp);
            let globals = Vec::from_iter(faces.iter().map(|face| self.globals(job, [side; 2], face.lens)));
            self.submit(
                (job, &job.sheet.targets),
                &globals,
                (Sight::plain(Viewer::Lamp, around), None),
                |painter, encoder| {
                    painter.lamp_shadow(encoder, (&atlas, side), faces.iter().zip(&groups));
                },
            );
            self.stats.lamp_shadows += 1;
        }
        true
    }

    pub(super) fn draw_sun_shadow(&mut self, job: Job) {
        let shadowed = job.shadow.map(|area| (area, job.frame.slice, self.shade_revision));
        if let Some((area, ..)) = shadowed.filter(|it| self.shadowed.replace(*it) != shadowed) {
            let (targets, map) = (&job.sheet.targets, self.shadow_map.view().clone());
            let globals = self.globals(job, targets.size, area.lens());
            self.submit(
                (job, targets),
                &[globals],
                (Sight::plain(Viewer::Sun, area.lens()), None),
                |painter, encoder| painter.shadows(encoder, &map),
            );
        }
    }

    pub(super) fn draw_probes(&mut self, job: Job) {
        let (frame, samples) = (job.frame, job.sheet.targets.samples);
        let due =
            self.probes.take_due(Lens::of_camera(&frame.view, job.scene), (frame.level_revision, frame.as_played));
        if due.is_empty() {
            return;
        }
        self.stats.probe_captures += due.len() as u64;
        let kept = self.probe_targets.take().filter(|kept| kept.samples == samples);
        let (targets, atlas) = (
            kept.unwrap_or_else(|| Targets::new(&self.device, [PROBE_SIDE; 2], samples)),
            wgpu::Texture::clone(&self.probes.atlas),
        );
        for (view, origin) in due.into_iter().flat_map(|(row, centre)| Probes::views(row, centre)) {
            let whole = Frame { slice: None, shading: Shading::Solid, ..*frame };
            let face = Frame { view, pixel_ratio: 1.0, fast: true, dimmed: false, as_played: true, ..whole };
            let lens = Lens::of_camera(&view, job.scene);
            let globals = self.globals(Job { frame: &face, ..job }, targets.size, lens);
            self.submit(
                (job, &targets),
                &[globals],
                (Sight::plain(Viewer::Camera(job.view), lens), None),
                |painter, encoder| {
                    painter.scene(encoder, &face);
                    let place = wgpu::TexelCopyTextureInfo { origin, ..atlas.as_image_copy() };
                    encoder.copy_texture_to_texture(targets.output.as_image_copy(), place, targets.output.size());
                },
            );
        }
        self.probe_targets = Some(targets);
    }

    pub(super) fn draw_view(&mut self, job: Job, needs_occlusion: bool) {
        let (frame, targets, lens) = (job.frame, &job.sheet.targets, Lens::of_camera(&job.frame.view, job.scene));
        let is_solid = frame.shading == Shading::Solid;
        let has_caps = is_solid && frame.slice.is_some_and(|it| !it.keeps(frame.view.ray(DVec2::ZERO).origin));
        let split = self.splits_depth.then(|| split_depth(&frame.view, job.scene)).flatten();
        let through = |lens| self.globals(job, targets.size, lens).with_probes(self.probes.spheres(lens.origin));
        let mut globals = vec![through(lens)];
        globals.extend(
            split.into_iter().flat_map(|(depth, [near, far])| [through(near), through(far).blending_from(depth)]),
        );
        let sight = Sight {
            near: split.map_or(0.0, |(depth, _)| depth / lens.least_depth_share()),
            hides: is_solid && frame.slice.is_none(),
            speck_angle: SPECK_PIXELS * 2.0 * frame.view.half_slope() / f64::from(targets.size[1]),
            ..Sight::plain(Viewer::Camera(job.view), lens)
        };
        self.submit((job, targets), &globals, (sight, split.map(|(_, lenses)| lenses)), |painter, encoder| {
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
