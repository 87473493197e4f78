//! The passes of one frame.

mod backdrop;
mod ranges;

use blockyard_geometry::{Body, Bounds, Shading};
use glam::DVec3;
use wgpu::{BindGroup, CommandEncoder, LoadOp, RenderPass};

pub(crate) use self::ranges::{DepthRange, split_depth};
use crate::batch::Batch;
use crate::blocks::{InSight, Runs};
use crate::bodies::Bodies;
use crate::floor::Floor;
use crate::lamps::{LAMP_NEAR, ShadowFace};
use crate::layer::Layer;
use crate::lens::Lens;
use crate::owned::Texture;
use crate::pipelines::{Pipeline, Pipelines, Source};
use crate::shaders::Features;
use crate::targets::{Targets, begin_pass};
use crate::{Frame, Stats};

const CLEAR: LoadOp<wgpu::Color> = LoadOp::Clear(wgpu::Color::TRANSPARENT);

/// Pixels.
const OUTLINE_REACH: f64 = 16.0;
/// So many of the nearest batches have their depth drawn first. Farther ones seldom repay the calls.
const MOST_DRAWN_TWICE: usize = 24;
/// Vertices that cost about as much as a call does: in a view, and in a lamp's many small ones.
const CALL_WORTH: [u32; 2] = [3072, 256];

/// What passes read of the targets and the materials.
pub(crate) struct Inputs {
    pub(crate) lighting: BindGroup,
    /// The same without the shadow map, for the pass that draws that.
    pub(crate) unshadowed: BindGroup,
    pub(crate) mask: BindGroup,
    pub(crate) depth_and_normal: BindGroup,
    pub(crate) rough_occlusion: BindGroup,
    pub(crate) empty: BindGroup,
}

/// Issues the draw calls for one view, and counts them.
pub(crate) struct Painter<'a> {
    pub(crate) bodies: &'a Bodies,
    pub(crate) floor: Option<&'a Floor>,
    pub(crate) pipelines: &'a mut Pipelines,
    pub(crate) features: Features,
    pub(crate) targets: &'a Targets,
    pub(crate) inputs: &'a Inputs,
    pub(crate) cube: &'a wgpu::Buffer,
    pub(crate) globals: &'a BindGroup,
    /// Where the scene is drawn in two.
    pub(crate) ranges: Option<[DepthRange<'a>; 2]>,
    pub(crate) lens: Lens,
    pub(crate) blocks: InSight,
    pub(crate) stats: &'a mut Stats,
}

impl Painter<'_> {
    pub(crate) fn shadows(&mut self, encoder: &mut CommandEncoder, map: &wgpu::TextureView) {
        let (inputs, pipeline): (_, fn(Source) -> Pipeline) = match self.features.sliced {
            true => (&self.inputs.unshadowed, Pipeline::SlicedShadow),
            false => (&self.inputs.empty, Pipeline::Shadow),
        };
        let mut pass = begin_pass(encoder, None, Some((map, LoadOp::Clear(0.0))));
        self.bind(&mut pass, inputs);
        self.opaque(&mut pass, pipeline);
        self.with_alpha(&mut pass, Pipeline::CutOutShadow, &self.inputs.unshadowed);
    }

    /// Draws faces of one lamp's shadow into an atlas whose faces have this `side`, each with its own globals.
    pub(crate) fn lamp_shadow<'a>(
        &mut self,
        encoder: &mut CommandEncoder,
        (atlas, side): (&wgpu::TextureView, u32),
        faces: impl Iterator<Item = (&'a ShadowFace, &'a BindGroup)>,
    ) {
        let (mut pass, opaque, lamp) =
            (begin_pass(encoder, None, Some((atlas, LoadOp::Load))), &self.bodies.opaque, self.lens.origin);
        // A lamp on a surface sees no front face of that solid, and would shine through it.
        let is_touched = |bounds: Bounds, body: &Body| {
            let holds = |sign: f64| body.holds(lamp + DVec3::new(0.9, 1.0, 1.1) * sign * 2.0 * LAMP_NEAR);
            bounds.distance_to(lamp) < 2.0 * LAMP_NEAR && holds(1.0) != holds(-1.0)
        };
        for (&ShadowFace { lens, corner: [x, y] }, globals) in faces {
            self.lens = lens;
            pass.set_viewport(x as f32, y as f32, side as f32, side as f32, 0.0, 1.0);
            pass.set_scissor_rect(x, y, side, side);
            pass.set_bind_group(0, globals, &[]);
            pass.set_bind_group(1, &self.inputs.empty, &[]);
            self.screen(&mut pass, Pipeline::BlankLampShadow);
            self.opaque(&mut pass, Pipeline::LampShadow);
            pass.set_pipeline(self.pipelines.get(Pipeline::TouchedLampShadow, self.features));
            for batch in opaque.batches().filter(|batch| batch.bounds.distance_to(lamp) < 2.0 * LAMP_NEAR) {
                self.count(batch.draw_some(&mut pass, 0, is_touched));
            }
            self.with_alpha(&mut pass, Pipeline::CutOutShadow, &self.inputs.unshadowed);
        }
    }

    /// WebGL2 cannot read the scene's multisampled depth, so the solids are drawn once more, smaller.
    pub(crate) fn occlusion(&mut self, encoder: &mut CommandEncoder) {
        let Self { targets, inputs, .. } = *self;
        let target = Some((&targets.depth_and_normal, None, CLEAR));
        let mut pass = self.begin(encoder, target, Some(&targets.half_depth), &inputs.empty);
        self.opaque(&mut pass, Pipeline::DepthAndNormal);
        self.with_alpha(&mut pass, Pipeline::CutOutDepthAndNormal, &inputs.unshadowed);
        drop(pass);
        for (pipeline, source, target) in [
            (Pipeline::GatherOcclusion, &inputs.depth_and_normal, &targets.rough_occlusion),
            (Pipeline::SmoothOcclusion, &inputs.rough_occlusion, &targets.occlusion),
        ] {
            let mut pass = self.begin(encoder, Some((target, None, CLEAR)), None, source);
            self.screen(&mut pass, pipeline);
        }
    }

    pub(crate) fn scene(&mut self, encoder: &mut CommandEncoder, frame: &Frame) {
        let Self { targets, bodies, inputs, .. } = *self;
        let mut pass = self.begin(encoder, Some(targets.scene(CLEAR)), Some(&targets.depth), &inputs.lighting);
        if frame.shading == Shading::Solid {
            self.in_ranges(&mut pass, false, |painter, pass| {
                painter.depth(pass);
                painter.solids(pass);
                painter.layer(pass, Pipeline::CutOut, &bodies.with_alpha);
            });
        }
        self.backdrop(&mut pass, frame);
        if frame.shading == Shading::Solid
            && frame.slice.is_some_and(|it| it.side.axis() == 1)
            && !bodies.terrains.is_empty()
        {
            self.layer(&mut pass, Pipeline::GroundCap, &bodies.opaque);
        }
        self.in_ranges(&mut pass, true, |painter, pass| {
            match frame.shading {
                Shading::Solid => painter.blended(pass),
                _ => painter.every_face(pass, Pipeline::Wires),
            }
            if !frame.as_played {
                painter.editor_marks(pass);
            }
        });
    }

    fn solids(&mut self, pass: &mut RenderPass) {
        let has_specks = self.features.is_by_face() && !self.features.sliced;
        let [blocks, specks] =
            self.blocks.all.split_at(if has_specks { self.blocks.before_specks } else { usize::MAX / 2 });
        self.blocks(pass, Pipeline::Solid(Source::Blocks), blocks);
        self.layer(pass, Pipeline::Solid(Source::Buffers), &self.bodies.opaque);
        self.blocks(pass, Pipeline::Specks, specks);
    }

    /// Baked solids are in no order, and indoors most of them are hidden.
    fn depth(&mut self, pass: &mut RenderPass) {
        let (lens, opaque) = (self.lens, &self.bodies.opaque);
        let mut seen = Vec::from_iter(opaque.batches().filter(|batch| batch.is_baked() && lens.may_see(batch.bounds)));
        if seen.len() > MOST_DRAWN_TWICE {
            seen.select_nth_unstable_by(MOST_DRAWN_TWICE, |a, b| {
                lens.distance_to(a.bounds).total_cmp(&lens.distance_to(b.bounds))
            });
        }
        // A slice's shaders discard, and so are run before the test of depth.
        if !self.features.sliced {
            self.batches(pass, Pipeline::Depth, &mut seen.into_iter().take(MOST_DRAWN_TWICE));
        }
    }

    /// What the game does not show.
    fn editor_marks(&mut self, pass: &mut RenderPass) {
        let Self { bodies, inputs, .. } = *self;
        for (layer, texture) in bodies.pictures.loaded() {
            pass.set_bind_group(1, texture, &[]);
            self.layer(pass, Pipeline::Picture, layer);
        }
        pass.set_bind_group(1, &inputs.lighting, &[]);
        if let Some(floor) = self.floor {
            pass.set_pipeline(self.pipelines.get(Pipeline::Floor, self.features));
            floor.draw(pass);
            self.stats.draw_calls += 1;
        }
        self.layer(pass, Pipeline::SeeThrough, &bodies.see_through);
    }

    /// All that a slice keeps is behind its plane, so the caps go over the scene with no test of depth.
    pub(crate) fn caps(&mut self, encoder: &mut CommandEncoder) {
        let Self { targets, inputs, .. } = *self;
        let mut pass =
            self.begin(encoder, Some(targets.scene(LoadOp::Load)), targets.stencil.as_ref(), &inputs.lighting);
        self.every_face(&mut pass, Pipeline::CapCount);
        self.screen(&mut pass, Pipeline::Cap);
    }

    fn every_face(&mut self, pass: &mut RenderPass, pipeline: fn(Source) -> Pipeline) {
        self.blocks(pass, pipeline(Source::BlockBacks), self.blocks.all.clone());
        self.opaque(pass, pipeline);
        self.layer(pass, pipeline(Source::Buffers), &self.bodies.with_alpha);
    }

    pub(crate) fn outlines(&mut self, encoder: &mut CommandEncoder) {
        let Self { targets, bodies, inputs, .. } = *self;
        let around =
            bodies.outlined_bounds().and_then(|bounds| self.lens.pixels_around(bounds, targets.size, OUTLINE_REACH));
        let Some([x, y, width, height]) = around else { return };
        let mut pass = self.begin(
            encoder,
            Some((&targets.mask, None, CLEAR)),
            targets.mask_depth.as_ref().or(Some(&targets.depth)),
            &inputs.empty,
        );
        self.blocks(&mut pass, Pipeline::SelectionMask(Source::Blocks), self.blocks.selected.clone());
        if self.features.sliced {
            self.blocks(&mut pass, Pipeline::SelectionMask(Source::BlockBacks), self.blocks.selected.clone());
        }
        self.layer(&mut pass, Pipeline::SelectionMask(Source::Buffers), &bodies.selected);
        self.layer(&mut pass, Pipeline::HoverMask, &bodies.hovered);
        drop(pass);

        let mut pass = self.begin(encoder, Some((&targets.output, None, LoadOp::Load)), None, &inputs.mask);
        pass.set_scissor_rect(x, y, width, height);
        self.screen(&mut pass, Pipeline::Outline);
    }

    fn begin<'a>(
        &self,
        encoder: &'a mut CommandEncoder,
        colour: Option<crate::targets::ColourTarget>,
        depth: Option<&Texture>,
        inputs: &BindGroup,
    ) -> RenderPass<'a> {
        let mut pass = begin_pass(encoder, colour, depth.map(|depth| (depth.view(), LoadOp::Clear(0.0))));
        self.bind(&mut pass, inputs);
        pass
    }

    fn bind(&self, pass: &mut RenderPass, inputs: &BindGroup) {
        pass.set_bind_group(0, self.globals, &[]);
        pass.set_bind_group(1, inputs, &[]);
    }

    fn opaque(&mut self, pass: &mut RenderPass, pipeline: fn(Source) -> Pipeline) {
        self.blocks(pass, pipeline(Source::Blocks), self.blocks.all.clone());
        self.layer(pass, pipeline(Source::Buffers), &self.bodies.opaque);
    }

    fn with_alpha(&mut self, pass: &mut RenderPass, pipeline: Pipeline, inputs: &BindGroup) {
        if !self.bodies.with_alpha.is_empty() {
            pass.set_bind_group(1, inputs, &[]);
            self.layer(pass, pipeline, &self.bodies.with_alpha);
        }
    }

    fn blocks(&mut self, pass: &mut RenderPass, pipeline: Pipeline, runs: Runs) {
        if !runs.is_empty() {
            pass.set_pipeline(self.pipelines.get(pipeline, self.features));
            self.stats.triangles += self.bodies.blocks.draw(pass, &self.blocks.list, &runs);
            self.stats.draw_calls += 1;
        }
    }

    fn layer(&mut self, pass: &mut RenderPass, pipeline: Pipeline, layer: &Layer) {
        self.batches(pass, pipeline, &mut layer.batches());
    }

    fn batches(&mut self, pass: &mut RenderPass, pipeline: Pipeline, batches: &mut dyn Iterator<Item = &Batch>) {
        let (lens, mut round) = (self.lens, None);
        let most_between = CALL_WORTH[usize::from(matches!(pipeline, Pipeline::LampShadow(_)))];
        for batch in batches.filter(|batch| lens.may_see(batch.bounds)) {
            self.suit(pass, pipeline, batch, &mut round);
            self.count(match batch.is_baked() && !lens.sees_all_of(batch.bounds) {
                true => batch.draw_some(pass, most_between, |bounds, _| lens.may_see(bounds)),
                false => self.slots(pass, batch, 0..batch.len()),
            });
        }
    }

    fn blended(&mut self, pass: &mut RenderPass) {
        let mut round = None;
        for (batch, slots) in self.bodies.with_alpha.far_to_near(self.lens) {
            self.suit(pass, Pipeline::Blended, batch, &mut round);
            self.count(self.slots(pass, batch, slots));
        }
    }

    /// Sets the pipeline for a batch, unless the one before had the same.
    fn suit(&mut self, pass: &mut RenderPass, pipeline: Pipeline, batch: &Batch, round: &mut Option<bool>) {
        if round.replace(batch.is_round()) != Some(batch.is_round()) {
            pass.set_pipeline(self.pipelines.get(pipeline, Features { round: batch.is_round(), ..self.features }));
        }
    }

    fn slots(&self, pass: &mut RenderPass, batch: &Batch, slots: std::ops::Range<usize>) -> (u32, u64) {
        batch.draw(pass, slots, self.cube, |id| self.bodies.terrains.tiles_seen(id, self.lens).collect())
    }

    fn count(&mut self, (calls, triangles): (u32, u64)) {
        self.stats.draw_calls += calls;
        self.stats.triangles += triangles;
    }

    fn screen(&mut self, pass: &mut RenderPass, pipeline: Pipeline) {
        pass.set_pipeline(self.pipelines.get(pipeline, self.features));
        pass.draw(0..3, 0..1);
        self.stats.draw_calls += 1;
    }
}
