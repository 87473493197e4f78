//! WebGL2 gains no precision from reversed depth. So there a deep view is drawn as a near range and a far one, each
//! with its own near plane and its own half of the depth buffer.

use blockyard_geometry::{Bounds, View};
use wgpu::{BindGroup, RenderPass};

use super::Painter;
use crate::lens::Lens;

/// The far range begins this much early, so that no crack opens between the two.
const OVERLAP: f64 = 0.99;

#[derive(Clone, Copy)]
pub(crate) struct DepthRange<'a> {
    pub(crate) lens: Lens,
    pub(crate) globals: &'a BindGroup,
}

/// The depth at which the ranges meet, with the near and the far lens. `None` where one range is precise enough.
pub(crate) fn split_depth(view: &View, scene: Option<Bounds>) -> Option<(f64, [Lens; 2])> {
    /// Metres between surfaces that 24 bits must tell apart.
    const FINEST: f64 = 0.002;
    let (eye, scene) = (view.viewpoint().eye, scene.filter(|_| !view.viewpoint().orthographic)?);
    let (near, far) =
        (Lens::near_plane(view, scene), scene.corners().map(|it| it.distance(eye)).into_iter().fold(0.0, f64::max));
    // This one errs as much at the end of either range. In whole powers of two, it seldom changes the list of blocks.
    let split = (far * far * near).cbrt().log2().round().exp2().min(64.0);
    let lens = |depths| Lens::of_cone(view, view.half_slope(), depths);
    (far * far / near > FINEST * f64::from(1 << 24) && split > 2.0 * near)
        .then(|| (split, [lens([near, split]), lens([split * OVERLAP, 2.0 * far])]))
}

impl Painter<'_> {
    /// Calls `draw` for each range: near and then far, or for what is blended the other way round.
    pub(super) fn in_ranges(
        &mut self,
        pass: &mut RenderPass,
        is_blended: bool,
        draw: impl Fn(&mut Self, &mut RenderPass),
    ) {
        let Some(ranges) = self.ranges else { return draw(self, pass) };
        let ([width, height], lens, all) =
            (self.targets.size.map(|side| side as f32), self.lens, self.blocks.all.clone());
        for which in if is_blended { [1, 0] } else { [0, 1] } {
            let (blocks, lowest) = if which == 0 { (&self.blocks.near, 0.5) } else { (&all, 0.0) };
            (self.blocks.all, self.lens) = (blocks.clone(), ranges[which].lens);
            pass.set_bind_group(0, ranges[which].globals, &[]);
            pass.set_viewport(0.0, 0.0, width, height, lowest, lowest + 0.5);
            draw(self, pass);
        }
        (self.blocks.all, self.lens) = (all, lens);
        pass.set_bind_group(0, self.globals, &[]);
        pass.set_viewport(0.0, 0.0, width, height, 0.0, 1.0);
    }
}
