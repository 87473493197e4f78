use glam::DVec3;

use crate::limits::MAX_LOG_LINES;
use crate::more::More;
use crate::shape::SLACK;
use crate::{Block, Paint, Shape};

/// A parametric shape in a box. Its mesh is derived from these numbers and never stored.
#[derive(Clone, Debug, PartialEq)]
pub struct Solid {
    pub size: DVec3,
    pub shape: Shape,
    /// The latest edits, oldest first. It is for reading and is never replayed.
    pub log: Vec<String>,
    pub paint: Paint,
    /// Removes its volume from the solids that it overlaps.
    pub cutter: bool,
    /// Whether cutters take anything from it.
    pub cuttable: bool,
    /// As a cutter, it spares its parent and keeps to the space above it.
    pub headroom: bool,
    pub rendered: bool,
    pub collides: bool,
    #[doc(hidden)]
    pub _more: More,
}

impl Solid {
    pub const DEFAULT_SIZE: DVec3 = DVec3::splat(2.0);

    pub fn new(size: DVec3, shape: Shape) -> Self {
        Self {
            size,
            shape,
            log: Vec::new(),
            paint: Paint::default(),
            cutter: false,
            cuttable: true,
            headroom: false,
            rendered: true,
            collides: true,
            _more: More,
        }
    }

    pub fn block(size: DVec3) -> Self {
        Self::new(size, Shape::Block(Block::default()))
    }

    pub fn as_block(&self) -> Option<&Block> {
        if let Shape::Block(block) = &self.shape { Some(block) } else { None }
    }

    /// Whether it is just its box.
    pub fn is_plain(&self) -> bool {
        self.as_block() == Some(&Block::default())
    }

    pub fn has_shape_of(&self, other: &Self) -> bool {
        (self.size, &self.shape) == (other.size, &other.shape)
    }

    /// The largest bevel or inset: 45% of the shortest side.
    pub fn max_detail(&self) -> f64 {
        0.45 * self.size.min_element()
    }

    /// The largest whole number of micrometres that [`Self::max_detail`] allows.
    pub fn clamp_detail(&self, amount: f64) -> f64 {
        if amount <= self.max_detail() + SLACK {
            amount.max(0.0)
        } else {
            ((self.max_detail() + SLACK) * 1e6).floor() / 1e6
        }
    }

    /// Sets the size, and shrinks a bevel or inset that no longer fits.
    pub fn resize(&mut self, size: DVec3) {
        self.size = size;
        if let Shape::Block(Block { bevel, insets, .. }) = self.shape {
            let (bevel, insets) = (self.clamp_detail(bevel), insets.map(|inset| self.clamp_detail(inset)));
            self.shape = Shape::Block(Block { bevel, insets, _more: More });
        }
    }

    /// Mirrors it along one of its own axes: `preferred` if its shape allows. Gives the axis that was used.
    pub fn flip(&mut self, preferred: usize) -> usize {
        let axis = self.shape.flip(preferred);
        self.paint.faces.swap(axis * 2, axis * 2 + 1);
        axis
    }

    pub fn note(&mut self, line: String) {
        self.log.push(line);
        self.log.drain(..self.log.len().saturating_sub(MAX_LOG_LINES));
    }
}
