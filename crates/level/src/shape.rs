//! The kinds of solid, and the parameters that each keeps. Every shape fills its solid's box.

use std::sync::Arc;

use glam::DVec3;

use crate::limits::{MAX_CONVEX_POINTS, MAX_STEPS, MIN_SIDE};
use crate::more::More;
use crate::{Outcome, refuse};

/// Metres that a wall or a pier leaves open, at least.
pub(crate) const LEAST_OPENING: f64 = 0.01;
/// Lets an exact limit through where arithmetic rounds just below the decimal that was typed.
pub(crate) const SLACK: f64 = 1e-11;

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    Block(Block),
    Room(Room),
    /// Rises toward −Z.
    Ramp,
    /// Rise toward −Z.
    Stairs(Steps),
    /// Stands along Y.
    Cylinder {
        sides: u32,
    },
    Arch(Arch),
    Convex(Convex),
}

/// A shape without its parameters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ShapeKind {
    Block,
    Room,
    Ramp,
    Stairs,
    Cylinder,
    Arch,
    Convex,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Block {
    pub bevel: f64,
    /// In the order of [`crate::Face::ALL`].
    pub insets: [f64; 6],
    #[doc(hidden)]
    pub _more: More,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Room {
    /// Also the thickness of the floor and the ceiling.
    pub wall: f64,
    pub floor: bool,
    pub ceiling: bool,
    #[doc(hidden)]
    pub _more: More,
}

/// What stairs keep when they are resized.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Steps {
    Count(u32),
    /// The most that one step rises.
    Height(f64),
}

/// A wall with a round-headed opening along Z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arch {
    /// Of the piers and the crown.
    pub thickness: f64,
    /// Of the curve.
    pub sides: u32,
    #[doc(hidden)]
    pub _more: More,
}

/// The hull of some points, stretched to fill the box.
#[derive(Clone, Debug, PartialEq)]
pub struct Convex(Arc<[DVec3]>);

impl ShapeKind {
    /// Each kind's key in the level file, and its label.
    pub(crate) const NAMES: [(&'static str, &'static str); 7] = [
        ("block", "Block"),
        ("room", "Room"),
        ("ramp", "Ramp"),
        ("stairs", "Stairs"),
        ("cylinder", "Cylinder"),
        ("arch", "Arch"),
        ("convex", "Convex"),
    ];
    /// The kinds that a box alone is enough to make.
    pub(crate) const DRAWN: [Self; 6] = [Self::Block, Self::Room, Self::Ramp, Self::Stairs, Self::Cylinder, Self::Arch];

    pub fn key(self) -> &'static str {
        Self::NAMES[self as usize].0
    }

    pub fn label(self) -> &'static str {
        Self::NAMES[self as usize].1
    }

    /// The shape with its usual parameters, thinned where a box of `size` is too small for them.
    /// A convex solid has no usual points, and gives a block.
    pub fn fitted_to(self, size: DVec3) -> Shape {
        let thinned = |usual: f64, side: f64| usual.min((side / 4.0 * 1e3).floor() / 1e3).max(MIN_SIDE);
        match self {
            Self::Block | Self::Convex => Shape::Block(Block::default()),
            Self::Room => Shape::Room(Room { wall: thinned(Room::USUAL.wall, size.min_element()), ..Room::USUAL }),
            Self::Ramp => Shape::Ramp,
            Self::Stairs => Shape::Stairs(Steps::USUAL),
            Self::Cylinder => Shape::Cylinder { sides: Shape::USUAL_SIDES },
            Self::Arch => {
                Shape::Arch(Arch { thickness: thinned(Arch::USUAL.thickness, size.x.min(size.y)), ..Arch::USUAL })
            }
        }
    }
}

impl Shape {
    /// Of a cylinder.
    pub const USUAL_SIDES: u32 = 16;

    pub fn kind(&self) -> ShapeKind {
        match self {
            Self::Block(_) => ShapeKind::Block,
            Self::Room(_) => ShapeKind::Room,
            Self::Ramp => ShapeKind::Ramp,
            Self::Stairs(_) => ShapeKind::Stairs,
            Self::Cylinder { .. } => ShapeKind::Cylinder,
            Self::Arch(_) => ShapeKind::Arch,
            Self::Convex(_) => ShapeKind::Convex,
        }
    }

    /// The smallest box that its parameters fit in.
    pub fn least_size(&self) -> DVec3 {
        let (thickness, walls) = self.walls();
        walls.map(|count| if count > 0.0 { crate::round_length(count * thickness + LEAST_OPENING) } else { MIN_SIDE })
    }

    /// The thickness that resizing keeps, and how many times it is met along each axis.
    pub(crate) fn walls(&self) -> (f64, DVec3) {
        match self {
            Self::Room(room) => (room.wall, DVec3::new(2.0, f64::from(room.floor) + f64::from(room.ceiling), 2.0)),
            Self::Arch(arch) => (arch.thickness, DVec3::new(2.0, 1.0, 0.0)),
            _ => (0.0, DVec3::ZERO),
        }
    }

    /// Mirrors it along its own `axis` if its parameters can express that, and else along X, about
    /// which every such shape is symmetric. Gives the axis that was used.
    pub(crate) fn flip(&mut self, axis: usize) -> usize {
        match (self, axis) {
            (Self::Block(block), _) => block.insets.swap(axis * 2, axis * 2 + 1),
            (Self::Room(room), 1) => std::mem::swap(&mut room.floor, &mut room.ceiling),
            (Self::Convex(Convex(points)), _) => {
                *points = points.iter().map(|point| point * (1.0 - 2.0 * DVec3::AXES[axis]) + 0.0).collect();
            }
            (Self::Room(_), _) | (Self::Arch(_), 2) | (Self::Cylinder { .. }, 1) => {}
            (Self::Cylinder { sides }, _) if sides.is_multiple_of(2) => {}
            _ => return 0,
        }
        axis
    }
}

impl Room {
    pub const USUAL: Self = Self { wall: 0.25, floor: true, ceiling: true, _more: More };

    /// The lowest and the highest corner of the space inside a room of `size`, about its centre.
    pub fn inside(&self, size: DVec3) -> [DVec3; 2] {
        let inset = |is_closed: bool| DVec3::new(1.0, is_closed.into(), 1.0) * self.wall;
        [inset(self.floor) - size / 2.0, size / 2.0 - inset(self.ceiling)]
    }
}

impl Steps {
    pub const USUAL: Self = Self::Height(0.25);

    /// How many equal steps climb `height`.
    pub fn count(self, height: f64) -> u32 {
        match self {
            Self::Count(count) => count,
            // A step height that was rounded to a micrometre still gives the count that it came from.
            Self::Height(step) => ((height / (step + 1e-6)).ceil() as u32).clamp(1, MAX_STEPS),
        }
    }
}

impl Arch {
    pub const USUAL: Self = Self { thickness: 0.5, sides: 12, _more: More };
}

impl Convex {
    pub fn new(points: Vec<DVec3>) -> Outcome<Self> {
        if !(4..=MAX_CONVEX_POINTS).contains(&points.len()) {
            refuse!("convex.points must hold 4 to {MAX_CONVEX_POINTS} points");
        }
        if points.iter().any(|point| point.abs().max_element() > 1e12) {
            refuse!("convex.points must be between -1e12 and 1e12");
        }
        let convex = Self(points.into_iter().map(|point| point + 0.0).collect());
        let fitted: Vec<_> = convex.fitted_to(DVec3::ONE).collect();
        // Each round takes the longest direction that is left, and flattens the points along it.
        let mut spokes: Vec<_> = fitted.iter().map(|point| point - fitted[0]).collect();
        for _ in 0..3 {
            let longest =
                spokes.iter().fold(DVec3::ZERO, |best, it| if it.length() > best.length() { *it } else { best });
            if longest.length() < 1e-5 || !fitted.iter().all(|point| point.is_finite()) {
                refuse!("convex.points must enclose a volume, and not lie in one plane");
            }
            spokes.iter_mut().for_each(|spoke| *spoke = spoke.reject_from(longest));
        }
        Ok(convex)
    }

    pub fn points(&self) -> &[DVec3] {
        &self.0
    }

    /// The points, stretched so that their bounds are a box of `size` about the origin.
    pub fn fitted_to(&self, size: DVec3) -> impl Iterator<Item = DVec3> {
        let low = self.0.iter().copied().fold(DVec3::INFINITY, DVec3::min);
        let high = self.0.iter().copied().fold(DVec3::NEG_INFINITY, DVec3::max);
        self.0.iter().map(move |point| ((point - low) / (high - low) - 0.5) * size)
    }
}
