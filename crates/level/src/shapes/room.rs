use glam::DVec3;

use crate::property::{Property, Section, Unit};
use crate::shapes::parameters::{InBox, Parameters, Walls, thinned};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Room {
    /// Also the thickness of the floor and the ceiling.
    pub wall: f64,
    pub floor: bool,
    pub ceiling: bool,
}

impl Room {
    pub const USUAL: Self = Self { wall: 0.25, floor: true, ceiling: true };

    /// The lowest and the highest corner of the space inside a room of `size`, about its centre.
    pub fn inside(&self, size: DVec3) -> [DVec3; 2] {
        let inset = |is_closed: bool| DVec3::new(1.0, is_closed.into(), 1.0) * self.wall;
        [inset(self.floor) - size / 2.0, size / 2.0 - inset(self.ceiling)]
    }

    fn walls(&self) -> Walls {
        Walls { thickness: self.wall, counts: DVec3::new(2.0, f64::from(self.floor) + f64::from(self.ceiling), 2.0) }
    }
}

impl Parameters for Room {
    const KEY: &str = "room";
    const LABEL: &str = "Room";

    fn fitted_to(size: DVec3) -> Option<Self> {
        Some(Self { wall: thinned(Self::USUAL.wall, size.min_element()), ..Self::USUAL })
    }

    fn properties() -> Vec<Property<InBox<Self>>> {
        type Own = Property<InBox<Room>>;
        let all = [
            Own::number(
                ("room.wall", "Wall"),
                Unit::Metres,
                |it| it.shape.walls().range_in(it.size),
                |it| it.shape.wall,
                |it, wall| it.shape.wall = wall,
            ),
            Own::switch(("room.floor", "Floor"), |it| it.shape.floor, |it, on| it.shape.floor = on),
            Own::switch(("room.ceiling", "Ceiling"), |it| it.shape.ceiling, |it, on| it.shape.ceiling = on),
        ];
        all.map(|property| property.shown_in(Section::Shape)).into()
    }

    fn file_bytes(&self) -> u64 {
        80
    }

    fn triangles(&self, _: DVec3) -> u64 {
        72
    }

    fn least_size(&self) -> DVec3 {
        self.walls().least_size()
    }

    fn flip(&mut self, axis: usize) -> bool {
        if axis == 1 {
            std::mem::swap(&mut self.floor, &mut self.ceiling);
        }
        true
    }
}
