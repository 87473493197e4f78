use glam::DVec3;

use crate::limits::MAX_SIDES;
use crate::property::{Property, Section, Unit};
use crate::shapes::parameters::{InBox, Parameters, Walls, thinned};

/// A wall with a round-headed opening along Z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arch {
    /// Of the piers and the crown.
    pub thickness: f64,
    /// Of the curve.
    pub sides: u32,
}

impl Arch {
    pub const USUAL: Self = Self { thickness: 0.5, sides: 12 };

    fn walls(&self) -> Walls {
        Walls { thickness: self.thickness, counts: DVec3::new(2.0, 1.0, 0.0) }
    }
}

impl Parameters for Arch {
    const KEY: &str = "arch";
    const LABEL: &str = "Arch";

    fn fitted_to(size: DVec3) -> Option<Self> {
        Some(Self { thickness: thinned(Self::USUAL.thickness, size.x.min(size.y)), ..Self::USUAL })
    }

    fn properties() -> Vec<Property<InBox<Self>>> {
        type Own = Property<InBox<Arch>>;
        let all = [
            Own::number(
                ("arch.thickness", "Thickness"),
                Unit::Metres,
                |it| it.shape.walls().range_in(it.size),
                |it| it.shape.thickness,
                |it, thickness| it.shape.thickness = thickness,
            ),
            Own::number(
                ("arch.sides", "Sides"),
                Unit::Count,
                |_| 2.0..=MAX_SIDES.into(),
                |it| f64::from(it.shape.sides),
                |it, sides| it.shape.sides = sides as u32,
            ),
        ];
        all.map(|property| property.shown_in(Section::Shape)).into()
    }

    fn file_bytes(&self) -> u64 {
        70
    }

    fn triangles(&self, _: DVec3) -> u64 {
        4 * u64::from(self.sides) + 24
    }

    fn least_size(&self) -> DVec3 {
        self.walls().least_size()
    }

    fn flip(&mut self, axis: usize) -> bool {
        axis != 1
    }
}
