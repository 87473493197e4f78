use glam::DVec3;

use crate::limits::MAX_SIDES;
use crate::property::{Property, Section, Unit};
use crate::shapes::parameters::{InBox, Parameters};

/// Stands along Y. Each flat around it is a face of its own: the first looks along +Z, and they count on toward +X.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cylinder {
    pub sides: u32,
}

impl Cylinder {
    pub const USUAL: Self = Self { sides: 16 };
}

impl Parameters for Cylinder {
    const KEY: &str = "cylinder";
    const LABEL: &str = "Cylinder";

    fn fitted_to(_: DVec3) -> Option<Self> {
        Some(Self::USUAL)
    }

    fn properties() -> Vec<Property<InBox<Self>>> {
        let sides = Property::<InBox<Self>>::number(
            ("cylinder.sides", "Sides"),
            Unit::Count,
            |_| 3.0..=MAX_SIDES.into(),
            |it| f64::from(it.shape.sides),
            |it, sides| it.shape.sides = sides as u32,
        );
        vec![sides.shown_in(Section::Shape)]
    }

    fn file_bytes(&self) -> u64 {
        20
    }

    fn triangles(&self, _: DVec3) -> u64 {
        4 * u64::from(self.sides)
    }

    fn flip(&mut self, axis: usize) -> bool {
        axis != 2 || self.sides.is_multiple_of(2)
    }

    fn own_faces(&self) -> usize {
        self.sides as usize
    }

    fn flipped_face(&self, index: usize, axis: usize) -> usize {
        let count = self.own_faces();
        [count - index, index, count + count / 2 - index][axis] % count
    }

    /// The one that looked most nearly the same way.
    fn earlier_face(&self, index: usize, earlier: &Self) -> usize {
        (index * earlier.own_faces() + self.own_faces() / 2) / self.own_faces() % earlier.own_faces()
    }
}
