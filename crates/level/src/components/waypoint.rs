use crate::EntityId;
use crate::components::data::Data;
use crate::limits::LONGEST_WAIT;
use crate::property::Property;
use crate::property::definition::{amount, pointer};

/// A stop on the route of an enemy or a mover.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Waypoint {
    pub next: Option<EntityId>,
    /// Seconds that are spent here.
    pub wait: f64,
}

impl Data for Waypoint {
    const KEY: &str = "waypoint";
    const LABEL: &str = "Waypoint";

    fn properties() -> Vec<Property<Self>> {
        vec![
            pointer!("waypoint.next", "Next", next, Some(Self::KEY)),
            amount!("waypoint.wait", "Wait", wait, Seconds, 0.0..=LONGEST_WAIT),
        ]
    }

    fn file_bytes(&self) -> u64 {
        100
    }
}
