use glam::DVec3;

use crate::components::data::Data;
use crate::limits::MAX_SIDE;
use crate::property::definition::XYZ;
use crate::property::{Property, Unit};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Joint {
    /// What the entity turns about, in its own frame.
    pub pivot: DVec3,
}

impl Data for Joint {
    const KEY: &str = "joint";
    const LABEL: &str = "Joint";

    fn properties() -> Vec<Property<Self>> {
        vec![Property::<Self>::numbers(
            ("joint.pivot", "Pivot"),
            (XYZ, Unit::Metres),
            |_, _| -MAX_SIDE..=MAX_SIDE,
            |it| Some(it.pivot.to_array()),
            |it, pivot| {
                it.pivot = pivot.into();
                Ok(())
            },
        )]
    }

    fn file_bytes(&self) -> u64 {
        140
    }

    fn flip(&mut self, axis: usize) {
        self.pivot[axis] = 0.0 - self.pivot[axis];
    }
}
