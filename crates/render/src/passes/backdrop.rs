//! The sky and the ground.

use wgpu::RenderPass;

use super::Painter;
use crate::Frame;
use crate::pipelines::Pipeline;

/// As in `backdrop.wgsl`.
const LATTICE_VERTICES: u32 = 8 * 16 * 6;

impl Painter<'_> {
    /// The camera never rolls, so the horizon is a row, and the cheap sky need not pay for the ground's grid.
    pub(super) fn backdrop(&mut self, pass: &mut RenderPass, frame: &Frame) {
        let (horizon, viewpoint) = (frame.horizon_row(), frame.view.viewpoint());
        let below = match frame.as_played {
            true => Pipeline::Void,
            false if viewpoint.orthographic || viewpoint.eye.y > 0.0 => Pipeline::Ground,
            false => Pipeline::Underground,
        };
        for pipeline in
            [(horizon < 1.0).then_some(Pipeline::Sky), (horizon > -1.0).then_some(below)].into_iter().flatten()
        {
            pass.set_pipeline(self.pipelines.get(pipeline, self.features));
            pass.draw(0..LATTICE_VERTICES, 0..1);
            self.stats.draw_calls += 1;
        }
    }
}
