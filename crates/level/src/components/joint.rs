use glam::DVec3;

use crate::components::data::Data;
use crate::limits::MAX_SIDE;
use crate::property::Property;
use crate::property::definition::vector;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Joint {
    /// What the entity turns about, in its own frame.
    pub pivot: DVec3,
}

impl Data for Joint {
    const KEY: &str = "joint";
    const LABEL: &str = "Joint";

    fn properties() -> Vec<Property<Self>> {
        vec![vector!("joint.pivot", "Pivot", pivot, Metres, MAX_SIDE)]
    }

    fn file_bytes(&self) -> u64 {
        140
    }

    fn flip(&mut self, axis: usize) {
        self.pivot[axis] = 0.0 - self.pivot[axis];
    }
}
