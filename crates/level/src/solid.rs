use glam::DVec3;

use crate::limits::{MAX_LOG_LINES, MAX_SIDE, MIN_SIDE};
use crate::{Block, FaceId, Paint, Shape, Side};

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

    /// Sets the size, and shrinks whatever no longer fits.
    pub fn resize(&mut self, size: DVec3) {
        self.size = size;
        self.shape.follow_size(size);
    }

    pub(crate) fn has_usable_size(&self) -> bool {
        self.size.to_array().iter().all(|side| (MIN_SIDE..=MAX_SIDE).contains(side))
    }

    /// Whether its shape may have a face of this id.
    pub fn has_face(&self, id: FaceId) -> bool {
        id.own_index().is_none_or(|index| index < self.shape.own_faces())
    }

    /// Sets the shape. Each face of it takes the material of the face that it comes from.
    pub fn reshape(&mut self, shape: Shape) {
        let earlier = std::mem::replace(&mut self.shape, shape);
        self.paint = self.paint_by(|side| side, |index| self.shape.earlier_face(index, &earlier));
    }

    /// The paint after a change, from where each side and each own face was before it.
    fn paint_by(&self, side_was: impl Fn(Side) -> Side, own_was: impl Fn(usize) -> Option<usize>) -> Paint {
        let sides = Side::ALL.into_iter().filter_map(|side| Some((side.into(), self.paint.of_face(side_was(side))?)));
        let own = (0..self.shape.own_faces())
            .filter_map(|index| Some((FaceId::own(index), self.paint.of_face(FaceId::own(own_was(index)?))?)));
        Paint::new(self.paint.whole, sides.chain(own))
    }

    /// Mirrors it along one of its own axes: `preferred` if its shape allows. Gives the axis that was used.
    pub fn flip(&mut self, preferred: usize) -> usize {
        let axis = if self.shape.flip(preferred) { preferred } else { 0 };
        let opposite = |side: Side| if side.axis() == axis { Side::on_axis(axis, side.sign() < 0.0) } else { side };
        self.paint = self.paint_by(opposite, |index| Some(self.shape.flipped_face(index, axis)));
        axis
    }

    pub fn note(&mut self, line: String) {
        self.log.push(line);
        self.log.drain(..self.log.len().saturating_sub(MAX_LOG_LINES));
    }
}
