//! The passes of one frame.

use blockyard_geometry::Shading;
use wgpu::{BindGroup, CommandEncoder, LoadOp, RenderPass};

use crate::blocks::{InSight, Runs};
use crate::bodies::Bodies;
use crate::floor::Floor;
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
    pub(crate) lens: Lens,
    pub(crate) blocks: InSight,
    pub(crate) stats: &'a mut Stats,
}

impl Painter<'_> {
    pub(crate) fn shadows(&mut self, encoder: &mut CommandEncoder, map: &Texture) {
        let (inputs, pipeline): (_, fn(Source) -> Pipeline) = match self.features.sliced {
            true => (&self.inputs.unshadowed, Pipeline::SlicedShadow),
            false => (&self.inputs.empty, Pipeline::Shadow),
        };
        let mut pass = self.begin(encoder, None, Some(map), inputs);
        self.opaque(&mut pass, pipeline);
        self.with_alpha(&mut pass, Pipeline::CutOutShadow, &self.inputs.unshadowed);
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
            self.opaque(&mut pass, Pipeline::Solid);
            self.layer(&mut pass, Pipeline::CutOut, &bodies.with_alpha);
            self.backdrop(&mut pass, frame.sky_share());
            if frame.slice.is_some_and(|it| it.side.axis() == 1) && !bodies.terrains.is_empty() {
                self.layer(&mut pass, Pipeline::GroundCap, &bodies.opaque);
            }
            self.layer(&mut pass, Pipeline::Blended, &bodies.with_alpha);
        } else {
            self.backdrop(&mut pass, frame.sky_share());
            self.every_face(&mut pass, Pipeline::Wires);
        }
        if frame.as_played {
            return;
        }
        for (layer, texture) in bodies.pictures.loaded() {
            pass.set_bind_group(1, texture, &[]);
            self.layer(&mut pass, Pipeline::Picture, layer);
        }
        pass.set_bind_group(1, &inputs.lighting, &[]);
        if let Some(floor) = self.floor {
            pass.set_pipeline(self.pipelines.get(Pipeline::Floor, self.features));
            floor.draw(&mut pass);
            self.stats.draw_calls += 1;
        }
        self.layer(&mut pass, Pipeline::SeeThrough, &bodies.see_through);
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

    /// The camera never rolls, so the horizon is a row, and the cheap sky need not pay for the ground's grid.
    fn backdrop(&mut self, pass: &mut RenderPass, sky_share: f64) {
        let [width, height] = self.targets.size;
        let horizon = (sky_share * f64::from(height)).round() as u32;
        for (pipeline, rows) in [(Pipeline::Sky, 0..horizon), (Pipeline::Ground, horizon..height)] {
            if !rows.is_empty() {
                pass.set_scissor_rect(0, rows.start, width, rows.end - rows.start);
                self.screen(pass, pipeline);
            }
        }
        pass.set_scissor_rect(0, 0, width, height);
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
        let mut pass = begin_pass(encoder, colour, depth);
        pass.set_bind_group(0, self.globals, &[]);
        pass.set_bind_group(1, inputs, &[]);
        pass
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
        let lens = self.lens;
        if !layer.is_empty() {
            pass.set_pipeline(self.pipelines.get(pipeline, self.features));
        }
        for batch in layer.batches().filter(|batch| lens.may_see(batch.bounds)) {
            let (calls, triangles) =
                batch.draw(pass, self.cube, |id| self.bodies.terrains.tiles_seen(id, lens).collect());
            self.stats.triangles += triangles;
            self.stats.draw_calls += calls;
        }
    }

    fn screen(&mut self, pass: &mut RenderPass, pipeline: Pipeline) {
        pass.set_pipeline(self.pipelines.get(pipeline, self.features));
        pass.draw(0..3, 0..1);
        self.stats.draw_calls += 1;
    }
}
