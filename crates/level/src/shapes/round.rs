//! Shapes that are turned about Y, as a cylinder is.

use glam::DVec3;

use crate::limits::MAX_SIDES;
use crate::property::{Property, Section, Unit};
use crate::shapes::parameters::{InBox, Parameters, Walls, thinned};

macro_rules! sides {
    ($key:literal) => {
        Property::<InBox<Self>>::number(
            (concat!($key, ".sides"), "Sides"),
            Unit::Count,
            |_| 3.0..=MAX_SIDES.into(),
            |it| f64::from(it.shape.sides),
            |it, sides| it.shape.sides = sides as u32,
        )
        .shown_in(Section::Shape)
    };
}

macro_rules! round_shape {
    ($name:ident, $key:literal, $is_level:literal) => {
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub struct $name {
            pub sides: u32,
        }

        impl $name {
            pub const USUAL: Self = Self { sides: 16 };
        }

        impl Parameters for $name {
            const KEY: &str = $key;
            const LABEL: &str = stringify!($name);

            fn fitted_to(_: DVec3) -> Option<Self> {
                Some(Self::USUAL)
            }

            fn properties() -> Vec<Property<InBox<Self>>> {
                vec![sides!($key)]
            }

            fn file_bytes(&self) -> u64 {
                20
            }

            fn triangles(&self, _: DVec3) -> u64 {
                u64::from(self.sides) * (u64::from(self.sides) + 6)
            }

            fn flip(&mut self, axis: usize) -> bool {
                [true, $is_level, self.sides.is_multiple_of(2)][axis]
            }
        }
    };
}

round_shape!(Sphere, "sphere", true);
round_shape!(Dome, "dome", false);
round_shape!(Cone, "cone", false);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tube {
    pub sides: u32,
    pub wall: f64,
}

impl Tube {
    pub const USUAL: Self = Self { sides: 16, wall: 0.25 };

    fn walls(&self) -> Walls {
        Walls { thickness: self.wall, counts: DVec3::new(2.0, 0.0, 2.0) }
    }
}

impl Parameters for Tube {
    const KEY: &str = "tube";
    const LABEL: &str = "Tube";

    fn fitted_to(size: DVec3) -> Option<Self> {
        Some(Self { wall: thinned(Self::USUAL.wall, size.x.min(size.z)), ..Self::USUAL })
    }

    fn properties() -> Vec<Property<InBox<Self>>> {
        let wall = Property::<InBox<Self>>::number(
            ("tube.wall", "Wall"),
            Unit::Metres,
            |it| it.shape.walls().range_in(it.size),
            |it| it.shape.wall,
            |it, wall| it.shape.wall = wall,
        );
        vec![sides!("tube"), wall.shown_in(Section::Shape)]
    }

    fn file_bytes(&self) -> u64 {
        70
    }

    fn triangles(&self, _: DVec3) -> u64 {
        8 * u64::from(self.sides)
    }

    fn least_size(&self) -> DVec3 {
        self.walls().least_size()
    }

    fn flip(&mut self, axis: usize) -> bool {
        axis != 2 || self.sides.is_multiple_of(2)
    }
}
