//! What a frame is drawn from, and what it cost.

use blockyard_geometry::{Shading, Slice, View};
use blockyard_level::World;
use glam::DVec3;

pub const MOST_VIEWS: usize = 4;

/// Everything but the bodies that decides how a frame looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub view: View,
    /// Device pixels to the CSS pixel.
    pub pixel_ratio: f64,
    /// The finest step of the ground grid, in metres.
    pub grid: f64,
    /// The step of its stronger lines.
    pub major_grid: f64,
    pub slice: Option<Slice>,
    pub shading: Shading,
    /// Leaves out shadows, ambient occlusion and multisampling.
    pub fast: bool,
    /// Fades whatever is not in focus.
    pub dimmed: bool,
    /// Shows the level alone, with its rooms closed and nothing of the editor.
    pub as_played: bool,
    pub world: World,
    /// Changes whenever the level does, and not when only the selection does.
    pub level_revision: u64,
}

impl Frame {
    /// Past these, more pixels cost memory and time that nobody sees.
    const MOST_PIXEL_RATIO: f64 = 2.0;
    const MOST_PIXELS: f64 = 3840.0 * 2160.0;

    /// At a pixel ratio that is worth drawing, and that fits a texture with this longest side.
    pub(crate) fn within(self, longest_side: u32) -> Self {
        let size = self.view.size();
        let fitting =
            (Self::MOST_PIXELS / size.element_product()).sqrt().min(f64::from(longest_side) / size.max_element());
        Self { pixel_ratio: self.pixel_ratio.min(Self::MOST_PIXEL_RATIO).min(fitting), ..self }
    }

    /// Where the sky ends, from −1 at the bottom of the picture to 1 at its top.
    pub(crate) fn horizon_row(&self) -> f64 {
        let rise = (self.view.rotation() * DVec3::Y).y * self.view.half_slope();
        match self.view.viewpoint().orthographic {
            true => 1.0,
            false => (-self.view.forward().y / rise.max(1e-9)).clamp(-1.0, 1.0),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stats {
    /// How many have been drawn in all.
    pub frames: u64,
    /// How many times a probe has captured, in all.
    pub probe_captures: u64,
    /// How many times a lamp has drawn its shadow, in all.
    pub lamp_shadows: u64,
    /// How many tiles of terrain have been meshed, in all.
    pub terrain_meshes: u64,
    /// How many times a body has been sent to the GPU, in all.
    pub uploads: u64,
    /// In the latest frame, over all its passes.
    pub draw_calls: u32,
    pub triangles: u64,
    /// Of its picture.
    pub pixels: u32,
}
