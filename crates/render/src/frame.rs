//! What a frame is drawn from, and what it cost.

use blockyard_geometry::View;
use blockyard_level::World;
use glam::DVec3;

/// Everything but the bodies that decides how a frame looks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Frame {
    pub view: View,
    /// Device pixels to the CSS pixel.
    pub pixel_ratio: f64,
    /// The finest step of the ground grid, in metres.
    pub grid: f64,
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
    /// The share of the picture, from its top, that shows sky and no ground.
    pub(crate) fn sky_share(&self) -> f64 {
        let rise = (self.view.rotation() * DVec3::Y).y * self.view.half_slope();
        match (self.as_played, self.view.viewpoint().orthographic) {
            (true, _) => 1.0,
            (_, true) => 0.0,
            _ => (0.5 + 0.5 * self.view.forward().y / rise.max(1e-9)).clamp(0.0, 1.0),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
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
