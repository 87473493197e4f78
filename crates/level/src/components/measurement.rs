use glam::DVec3;

use crate::EntityId;
use crate::components::data::Data;
use crate::limits::MAX_DISTANCE;
use crate::property::definition::XYZ;
use crate::property::{Property, Unit};

/// A distance that is kept. Its ends are in the entity's own frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Measurement {
    pub from: DVec3,
    pub to: DVec3,
    /// What each end is on, and follows.
    pub from_object: Option<EntityId>,
    pub to_object: Option<EntityId>,
}

impl Default for Measurement {
    fn default() -> Self {
        Self { from: DVec3::NEG_X, to: DVec3::X, from_object: None, to_object: None }
    }
}

macro_rules! end {
    ($field:ident, $label:literal) => {
        Property::<Self>::numbers(
            (concat!("measurement.", stringify!($field)), $label),
            (XYZ, Unit::Metres),
            |_, _| -2.0 * MAX_DISTANCE..=2.0 * MAX_DISTANCE,
            |it| Some(it.$field.to_array()),
            |it, point| {
                it.$field = point.into();
                Ok(())
            },
        )
    };
}

impl Data for Measurement {
    const KEY: &str = "measurement";
    const LABEL: &str = "Measurement";

    fn properties() -> Vec<Property<Self>> {
        type Own = Property<Measurement>;
        vec![
            end!(from, "From"),
            end!(to, "To"),
            Own::reference(
                ("measurement.from_object", "Measured Start"),
                None,
                |it| it.from_object,
                |it, id| it.from_object = id,
            ),
            Own::reference(
                ("measurement.to_object", "Measured End"),
                None,
                |it| it.to_object,
                |it, id| it.to_object = id,
            ),
        ]
    }

    fn file_bytes(&self) -> u64 {
        340
    }

    fn flip(&mut self, axis: usize) {
        (self.from[axis], self.to[axis]) = (0.0 - self.from[axis], 0.0 - self.to[axis]);
    }
}
