use glam::DVec3;

use crate::format_number;

/// Why some polygons are no solid. Faces are counted from zero.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Flaw {
    #[error("poly.faces must hold at least 4 faces")]
    Empty,
    #[error("a poly has at most 100,000 faces, with 10,000 corners in one and 600,000 in all")]
    TooLarge,
    #[error("poly.vertices must be within 1,000 km of the origin")]
    TooFar,
    #[error("the poly's face {0} names a vertex that it does not have")]
    MissingVertex(usize),
    #[error("the poly's face {0} has no area, or crosses itself")]
    Collapsed(usize),
    #[error("the poly is open: its edge from {} to {} has only one face", place(.0[0]), place(.0[1]))]
    Open([DVec3; 2]),
    #[error("the poly is partly inside out: its faces {} and {} run opposite ways", .0[0], .0[1])]
    Reversed([usize; 2]),
    #[error("the poly is pinched: two parts of its surface meet at {}", place(*.0))]
    Pinched(DVec3),
    #[error("the poly crosses itself: its faces {} and {} pass through or touch each other", .0[0], .0[1])]
    Crossing([usize; 2]),
    #[error("the poly is inside out: faces run anticlockwise seen from outside")]
    InsideOut,
    #[error("the poly crosses itself: one part of it is inside another")]
    Nested,
    #[error("the poly has too many long, thin faces close together to be checked")]
    Tangled,
}

impl Flaw {
    /// Of an edit. It follows the solid's name.
    pub fn consequence(&self) -> &'static str {
        match self {
            Self::Empty => "would have no volume left",
            Self::TooLarge => "would have more than 100,000 faces, or 10,000 corners in one",
            Self::TooFar => "would reach further than 1,000 km",
            Self::Collapsed(_) => "would have a face that has no area or crosses itself",
            Self::MissingVertex(_) | Self::Open(_) => "would be left open",
            Self::Reversed(_) | Self::Pinched(_) => "would be pinched to a line or a point",
            Self::Crossing(_) | Self::Nested => "would touch or pass through itself",
            Self::InsideOut => "would turn inside out",
            Self::Tangled => "would have too many long, thin faces close together",
        }
    }
}

fn place(point: DVec3) -> String {
    format!("({})", point.to_array().map(format_number).join(", "))
}

/// Steps of work that a check may still take, so that its time grows only as a file's size does.
pub struct Budget(u64);

impl Budget {
    pub fn for_corners(corners: usize) -> Self {
        Self((10_000 * corners as u64).min(100_000_000) + 1000 * corners as u64)
    }

    pub(super) fn spend(&mut self, steps: usize) -> Result<(), Flaw> {
        self.0 = self.0.checked_sub(steps as u64).ok_or(Flaw::Tangled)?;
        Ok(())
    }
}
