use glam::DVec2;

use crate::limits::MAX_SIDE;
use crate::{Outcome, refuse};

/// How a face's texture lies, against the way that it would on the one-metre grid.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Alignment {
    /// Metres to the right, and down.
    pub offset: DVec2,
    /// Greater than one makes the picture larger, and a negative one mirrors it.
    pub scale: DVec2,
    /// Degrees, clockwise.
    pub turn: f64,
}

impl Default for Alignment {
    fn default() -> Self {
        Self { offset: DVec2::ZERO, scale: DVec2::ONE, turn: 0.0 }
    }
}

impl Alignment {
    /// Where a place on the grid is in the texture, in metres.
    pub fn place(&self, on_grid: DVec2) -> DVec2 {
        DVec2::from_angle(-self.turn.to_radians()).rotate(on_grid - self.offset) / self.scale
    }

    pub(crate) fn check(&self) -> Outcome {
        if !self.offset.abs().cmple(DVec2::splat(MAX_SIDE)).all() {
            refuse!("a texture's offset must be between -100000 m and 100000 m");
        }
        if !self.scale.abs().to_array().iter().all(|scale| (0.001..=1000.0).contains(scale)) {
            refuse!("a texture's scale must be between 0.001 and 1000, or the negative of that");
        }
        if !(-3600.0..=3600.0).contains(&self.turn) {
            refuse!("a texture's turn must be between -3600° and 3600°");
        }
        Ok(())
    }
}
