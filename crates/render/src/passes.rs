//! The passes of one frame.

use blockyard_geometry::Bounds;
use glam::{DVec2, Vec4Swizzles as _};
use wgpu::{BindGroup, CommandEncoder, LoadOp, RenderPass, RenderPipeline};

use crate::globals::Lens;
use crate::layer::Layer;
use crate::pictures::Pictures;
use crate::pipelines::Pipelines;
use crate::targets::{Targets, begin_pass};
use crate::terrain::Terrains;

const CLEAR: LoadOp<wgpu::Color> = LoadOp::Clear(wgpu::Color::TRANSPARENT);

/// Pixels.
const OUTLINE_REACH: f64 = 16.0;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// How many have been drawn in all.
    pub frames: u64,
    /// How many times a probe has captured, in all.
    pub probe_captures: u64,
    /// How many tiles of terrain have been meshed, in all.
    pub terrain_meshes: u64,
    /// In the latest frame, over all its passes.
    pub draw_calls: u32,
    pub triangles: u64,
}

#[derive(Default)]
pub(crate) struct Layers {
    pub(crate) opaque: Layer,
    pub(crate) see_through: Layer,
    pub(crate) selected: Layer,
    pub(crate) hovered: Layer,
    pub(crate) pictures: Pictures,
    pub(crate) terrains: Terrains,
}

/// What passes read of the targets and the materials.
pub(crate) struct Inputs {
    pub(crate) lighting: BindGroup,
    pub(crate) mask: BindGroup,
    pub(crate) depth_and_normal: BindGroup,
    pub(crate) rough_occlusion: BindGroup,
}

/// Issues draw calls and counts them.
pub(crate) struct Painter<'a> {
    pub(crate) layers: &'a Layers,
    pub(crate) pipelines: &'a Pipelines,
    pub(crate) targets: &'a Targets,
    pub(crate) inputs: &'a Inputs,
    pub(crate) cube: &'a wgpu::Buffer,
    pub(crate) camera: &'a BindGroup,
    pub(crate) lens: Lens,
    pub(crate) stats: Stats,
}

impl Painter<'_> {
    pub(crate) fn shadows(
        &mut self,
        encoder: &mut CommandEncoder,
        map: &wgpu::TextureView,
        sun: &BindGroup,
        lens: Lens,
    ) {
        let mut pass = begin_pass(encoder, None, Some(map));
        pass.set_bind_group(0, sun, &[]);
        self.layer_through(lens, &mut pass, &self.pipelines.shadow, &self.layers.opaque);
    }

    /// WebGL2 cannot read the scene's multisampled depth, so the solids are drawn once more, smaller.
    pub(crate) fn occlusion(&mut self, encoder: &mut CommandEncoder) {
        let Self { targets, pipelines, inputs, .. } = *self;
        let mut pass = self.begin(encoder, (&targets.depth_and_normal, None, CLEAR), Some(&targets.half_depth));
        self.layer(&mut pass, &pipelines.depth_and_normal, &self.layers.opaque);
        drop(pass);
        for (pipeline, source, target) in [
            (&pipelines.gather_occlusion, &inputs.depth_and_normal, &targets.rough_occlusion),
            (&pipelines.smooth_occlusion, &inputs.rough_occlusion, &targets.occlusion),
        ] {
            let mut pass = self.begin(encoder, (target, None, CLEAR), None);
            pass.set_bind_group(1, source, &[]);
            self.screen(&mut pass, pipeline);
        }
    }

    /// With `as_played`, it leaves out what only the editor shows.
    pub(crate) fn scene(&mut self, encoder: &mut CommandEncoder, as_played: bool) {
        let Self { targets, pipelines, layers, .. } = *self;
        let colour = match &targets.multisampled {
            Some(multisampled) => (multisampled, Some(&targets.output), CLEAR),
            None => (&targets.output, None, CLEAR),
        };
        let mut pass = self.begin(encoder, colour, Some(&targets.depth));
        pass.set_bind_group(1, &self.inputs.lighting, &[]);
        self.layer(&mut pass, &pipelines.solid, &layers.opaque);
        self.screen(&mut pass, &pipelines.backdrop);
        if as_played {
            return;
        }
        for (layer, texture) in layers.pictures.loaded() {
            pass.set_bind_group(1, texture, &[]);
            self.layer(&mut pass, &pipelines.picture, layer);
        }
        pass.set_bind_group(1, &self.inputs.lighting, &[]);
        self.layer(&mut pass, &pipelines.see_through, &layers.see_through);
    }

    pub(crate) fn outlines(&mut self, encoder: &mut CommandEncoder) {
        let Self { targets, pipelines, layers: Layers { selected, hovered, .. }, .. } = *self;
        let around = bounds_of([selected, hovered])
            .and_then(|bounds| pixels_around(bounds, self.lens, targets.size, OUTLINE_REACH));
        let Some([x, y, width, height]) = around else { return };
        let mut pass = self.begin(encoder, (&targets.mask, None, CLEAR), Some(&targets.mask_depth));
        self.layer(&mut pass, &pipelines.selection_mask, selected);
        self.layer(&mut pass, &pipelines.hover_mask, hovered);
        drop(pass);

        let mut pass = self.begin(encoder, (&targets.output, None, LoadOp::Load), None);
        pass.set_scissor_rect(x, y, width, height);
        pass.set_bind_group(1, &self.inputs.mask, &[]);
        self.screen(&mut pass, &pipelines.outline);
    }

    fn begin<'a>(
        &self,
        encoder: &'a mut CommandEncoder,
        colour: crate::targets::ColourTarget,
        depth: Option<&wgpu::TextureView>,
    ) -> RenderPass<'a> {
        let mut pass = begin_pass(encoder, Some(colour), depth);
        pass.set_bind_group(0, self.camera, &[]);
        pass
    }

    fn layer(&mut self, pass: &mut RenderPass, pipeline: &RenderPipeline, layer: &Layer) {
        self.layer_through(self.lens, pass, pipeline, layer);
    }

    fn layer_through(&mut self, lens: Lens, pass: &mut RenderPass, pipeline: &RenderPipeline, layer: &Layer) {
        if !layer.is_empty() {
            pass.set_pipeline(pipeline);
        }
        for batch in layer.batches().filter(|batch| lens.may_see(batch.bounds)) {
            let (calls, triangles) =
                batch.draw(pass, self.cube, |id| self.layers.terrains.tiles_seen(id, lens).collect());
            self.stats.triangles += triangles;
            self.stats.draw_calls += calls;
        }
    }

    fn screen(&mut self, pass: &mut RenderPass, pipeline: &RenderPipeline) {
        pass.set_pipeline(pipeline);
        pass.draw(0..3, 0..1);
        self.stats.draw_calls += 1;
    }
}

pub(crate) fn bounds_of(layers: [&Layer; 2]) -> Option<Bounds> {
    layers.into_iter().filter_map(Layer::bounds).reduce(Bounds::union)
}

/// The part of the target, as x, y, width and height, that is within `margin` pixels of `bounds`.
pub(crate) fn pixels_around(bounds: Bounds, lens: Lens, size: [u32; 2], margin: f64) -> Option<[u32; 4]> {
    let (corners, size) = (lens.clip_corners(bounds), DVec2::new(size[0].into(), size[1].into()));
    let (mut low, mut high) = (DVec2::ZERO, size);
    if corners.iter().all(|corner| corner.w > 0.0) {
        let points = corners.map(|corner| (corner.xy() / corner.w * DVec2::new(0.5, -0.5) + 0.5) * size);
        low = (points.into_iter().fold(size, DVec2::min) - margin).max(DVec2::ZERO);
        high = (points.into_iter().fold(DVec2::ZERO, DVec2::max) + margin).min(size);
    }
    let (low, high) = (low.as_uvec2(), high.ceil().as_uvec2());
    (lens.may_see(bounds) && low.cmplt(high).all()).then(|| [low.x, low.y, high.x - low.x, high.y - low.y])
}
