use glam::DVec3;

use crate::limits::{MAX_LOG_LINES, MAX_SIDE, MIN_SIDE};
use crate::{Block, FaceId, Paint, Plan, Poly, Room, Shape, Side, TextureLock};

/// A parametric shape in a box. Its mesh is derived from these numbers and never stored.
#[derive(Clone, Debug, PartialEq)]
pub struct Solid {
    pub size: DVec3,
    pub shape: Shape,
    /// Only for a shape whose own numbers give its box. See [`Self::centre`].
    pub own_centre: Option<Box<DVec3>>,
    /// The latest edits, oldest first. It is for reading and is never replayed.
    pub log: Vec<String>,
    pub paint: Paint,
    /// Removes its volume from the solids that it overlaps.
    pub cutter: bool,
    /// Whether cutters take anything from it.
    pub cuttable: bool,
    /// As a cutter, it spares its parent and keeps to the space above it.
    pub headroom: bool,
    /// As a room, it is open to the other joined ones that it meets on its floor.
    pub joined: bool,
    pub rendered: bool,
    pub collides: bool,
}

impl Solid {
    pub const DEFAULT_SIZE: DVec3 = DVec3::splat(2.0);

    /// A shape that has its own box pays no heed to `size`.
    pub fn new(size: DVec3, shape: Shape) -> Self {
        let (log, paint) = Default::default();
        let mut solid = Self {
            size,
            shape,
            own_centre: None,
            log,
            paint,
            cutter: false,
            cuttable: true,
            headroom: false,
            joined: false,
            rendered: true,
            collides: true,
        };
        solid.fit_box();
        solid
    }

    /// Of its box, from its entity's origin.
    pub fn centre(&self) -> DVec3 {
        self.own_centre.as_deref().copied().unwrap_or_default()
    }

    /// One that is not valid keeps the box that it had, until it is refused.
    fn fit_box(&mut self) {
        if self.shape.check().is_ok() {
            let bounds = self.shape.bounds();
            self.size = bounds.map_or(self.size, |[low, high]| ((high - low) * 1e9).round() / 1e9);
            self.own_centre = bounds.map(|[low, high]| low.midpoint(high).into());
        }
    }

    /// A room, an upright block or a plan, as a plan about the same origin, with the height of its foot.
    pub fn as_plan(&self) -> Option<(Plan, f64)> {
        let corners = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)]
            .map(|(x, z)| glam::DVec2::new(x * self.size.x, z * self.size.z));
        let slab = || Plan::slab(corners, self.size.y);
        match self.shape {
            Shape::Plan(ref plan) => Some((plan.clone(), 0.0)),
            Shape::Room(Room { wall, floor, ceiling }) => {
                Some((Plan { wall, floor, ceiling, ..slab() }, -self.size.y / 2.0))
            }
            Shape::Block(_) => Some((slab(), -self.size.y / 2.0)),
            _ => None,
        }
    }

    pub fn block(size: DVec3) -> Self {
        Self::new(size, Shape::Block(Block::default()))
    }

    pub fn as_block(&self) -> Option<&Block> {
        if let Shape::Block(block) = &self.shape { Some(block) } else { None }
    }

    pub fn as_poly(&self) -> Option<&Poly> {
        if let Shape::Poly(poly) = &self.shape { Some(poly) } else { None }
    }

    /// At most, before cuts. A plain block counts as none.
    pub fn triangles(&self) -> u64 {
        self.shape.triangles(self.size)
    }

    /// Makes it a poly, whose faces `paint` is for.
    pub fn set_poly(&mut self, poly: Poly, paint: Paint) {
        (self.shape, self.paint, self.joined) = (Shape::Poly(poly), paint.locked(self.paint.lock()), false);
        self.fit_box();
    }

    /// Whether it is just its box.
    pub fn is_plain(&self) -> bool {
        self.as_block() == Some(&Block::default())
    }

    /// Whether it can be drawn as a plain box, and so needs no mesh of its own.
    pub fn is_bare_box(&self) -> bool {
        self.is_plain() && !self.cutter && !self.paint.is_aligned()
    }

    pub fn has_shape_of(&self, other: &Self) -> bool {
        (self.size, &self.shape) == (other.size, &other.shape)
    }

    /// Sets the size, and shrinks whatever no longer fits.
    pub fn resize(&mut self, size: DVec3) {
        self.shape.grow_by(size - self.size);
        self.size = size;
        self.shape.follow_size(size);
        self.fit_box();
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
        self.fit_box();
    }

    /// As [`Self::reshape`], given the own face that each one was.
    pub fn reshape_from(&mut self, shape: Shape, was: impl Fn(usize) -> usize) {
        self.shape = shape;
        self.paint = self.paint_by(|side| side, |index| Some(was(index)));
        self.fit_box();
    }

    /// The paint after a change, from where each side and each own face was before it.
    pub fn paint_by(&self, side_was: impl Fn(Side) -> Side, own_was: impl Fn(usize) -> Option<usize>) -> Paint {
        let sides = Side::ALL.into_iter().map(|side| (side.into(), side_was(side).into()));
        let own =
            (0..self.shape.own_faces()).filter_map(|index| Some((FaceId::own(index), FaceId::own(own_was(index)?))));
        let faces: Vec<(FaceId, FaceId)> = sides.chain(own).collect();
        let materials = faces.iter().filter_map(|(id, was)| Some((*id, self.paint.of_face(*was)?)));
        let alignments = faces.iter().filter_map(|(id, was)| Some((*id, self.paint.alignment(*was)?)));
        Paint::aligned(self.paint.whole, materials, alignments).locked(self.paint.lock())
    }

    /// Mirrors it along one of its own axes: `preferred` if its shape allows. Gives the axis that was used.
    pub fn flip(&mut self, preferred: usize) -> usize {
        let axis = [preferred, 0].into_iter().find(|axis| self.shape.flip(*axis)).unwrap_or(0);
        self.fit_box();
        let opposite = |side: Side| if side.axis() == axis { Side::on_axis(axis, side.sign() < 0.0) } else { side };
        let lock =
            self.paint.lock().map(|it| TextureLock { mirror: it.mirror * (1.0 - 2.0 * DVec3::AXES[axis]), ..it });
        self.paint = self.paint_by(opposite, |index| Some(self.shape.flipped_face(index, axis))).locked(lock);
        axis
    }

    pub fn note(&mut self, line: String) {
        self.log.push(line);
        self.log.drain(..self.log.len().saturating_sub(MAX_LOG_LINES));
    }
}
