//! The sides of a box, and the faces of a shape.

use glam::DVec3;

/// A side of a solid's box, in the solid's own axes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    PosX,
    NegX,
    PosY,
    NegY,
    PosZ,
    NegZ,
}

impl Side {
    pub(crate) const LABELS: &[&str] = &["+X", "−X", "+Y", "−Y", "+Z", "−Z"];
    /// In the order of a block's insets.
    pub const ALL: [Self; 6] = [Self::PosX, Self::NegX, Self::PosY, Self::NegY, Self::PosZ, Self::NegZ];

    pub fn on_axis(axis: usize, positive: bool) -> Self {
        Self::ALL[axis * 2 + usize::from(!positive)]
    }

    /// The side that looks most nearly in `direction`.
    pub fn toward(direction: DVec3) -> Self {
        let axis = direction.abs().max_position();
        Self::on_axis(axis, direction[axis] > 0.0)
    }

    pub fn index(self) -> usize {
        self as usize
    }

    pub fn axis(self) -> usize {
        self.index() / 2
    }

    pub fn sign(self) -> f64 {
        if self.index().is_multiple_of(2) { 1.0 } else { -1.0 }
    }

    pub fn normal(self) -> DVec3 {
        DVec3::AXES[self.axis()] * self.sign()
    }

    /// The name that scripts see.
    pub fn id(self) -> &'static str {
        ["+x", "-x", "+y", "-y", "+z", "-z"][self.index()]
    }

    pub const fn label(self) -> &'static str {
        Self::LABELS[self as usize]
    }
}

/// A face of a solid. Its shape gives it its id.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Face {
    pub id: FaceId,
    /// The side of the box that it belongs to, which Extrude moves and Mirror goes by.
    pub side: Side,
}

/// The six sides come first. A shape that tells its faces apart numbers them from there on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FaceId(pub u32);

impl FaceId {
    /// The face at this place among a shape's own.
    pub fn own(index: usize) -> Self {
        Self((Side::ALL.len() + index) as u32)
    }

    pub fn own_index(self) -> Option<usize> {
        (self.0 as usize).checked_sub(Side::ALL.len())
    }

    pub fn as_side(self) -> Option<Side> {
        Side::ALL.get(self.0 as usize).copied()
    }

    /// As files and scripts write it: `+x` to `-z`, or else its number.
    pub fn name(self) -> String {
        self.as_side().map_or_else(|| self.0.to_string(), |side| side.id().into())
    }

    pub fn parse(name: &str) -> Option<Self> {
        let side = Side::ALL.into_iter().find(|side| side.id() == name);
        side.map(Self::from).or_else(|| name.parse().ok().map(Self))
    }

    pub fn label(self) -> String {
        self.as_side().map_or_else(|| self.0.to_string(), |side| side.label().into())
    }
}

impl From<Side> for FaceId {
    fn from(side: Side) -> Self {
        Self(side as u32)
    }
}

impl From<Side> for Face {
    fn from(side: Side) -> Self {
        Self { id: side.into(), side }
    }
}
