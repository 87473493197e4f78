use glam::DVec3;

use crate::limits::MAX_LOG_LINES;

/// A parametric block. Its mesh is derived from these numbers and never stored.
#[derive(Clone, Debug, PartialEq)]
pub struct Solid {
    pub size: DVec3,
    pub bevel: f64,
    /// In the order of [`crate::Face::ALL`].
    pub insets: [f64; 6],
    /// The latest edits, oldest first. It is for reading and is never replayed.
    pub log: Vec<String>,
    pub cutter: bool,
    pub rendered: bool,
    pub collides: bool,
}

impl Solid {
    pub const DEFAULT_SIZE: DVec3 = DVec3::splat(2.0);

    pub fn block(size: DVec3) -> Self {
        Self { size, bevel: 0.0, insets: [0.0; 6], log: Vec::new(), cutter: false, rendered: true, collides: true }
    }

    pub fn is_plain(&self) -> bool {
        self.bevel == 0.0 && self.insets == [0.0; 6]
    }

    pub fn has_shape_of(&self, other: &Self) -> bool {
        (self.size, self.bevel, self.insets) == (other.size, other.bevel, other.insets)
    }

    /// The largest bevel or inset: 45% of the shortest side.
    pub fn max_detail(&self) -> f64 {
        0.45 * self.size.min_element()
    }

    /// The largest whole number of micrometres that [`Self::max_detail`] allows.
    pub fn clamp_detail(&self, amount: f64) -> f64 {
        if amount <= self.max_detail() + DETAIL_SLACK {
            amount.max(0.0)
        } else {
            ((self.max_detail() + DETAIL_SLACK) * 1e6).floor() / 1e6
        }
    }

    /// Sets the size, and shrinks a bevel or inset that no longer fits.
    pub fn resize(&mut self, size: DVec3) {
        self.size = size;
        self.bevel = self.clamp_detail(self.bevel);
        self.insets = self.insets.map(|inset| self.clamp_detail(inset));
    }

    /// Mirrors the shape along one of its own axes.
    pub fn flip(&mut self, axis: usize) {
        self.insets.swap(axis * 2, axis * 2 + 1);
    }

    pub fn note(&mut self, line: String) {
        self.log.push(line);
        self.log.drain(..self.log.len().saturating_sub(MAX_LOG_LINES));
    }
}

/// Lets exactly 45% through where the product rounds just below the decimal that was typed.
pub(crate) const DETAIL_SLACK: f64 = 1e-11;
