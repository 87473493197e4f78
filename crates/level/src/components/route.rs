//! A route that is kept. It goes by its children that are stops, in their order.

use crate::EntityId;
use crate::components::data::Data;
use crate::file_size::KEY_BYTES;
use crate::property::Property;
use crate::property::definition::pointer;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct KeptRoute;

impl Data for KeptRoute {
    const KEY: &str = "route";
    const LABEL: &str = "Route";

    fn file_bytes(&self) -> u64 {
        KEY_BYTES
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Stop {
    /// What the route goes to, in place of the stop's own origin.
    pub target: Option<EntityId>,
}

impl Data for Stop {
    const KEY: &str = "stop";
    const LABEL: &str = "Stop";

    fn properties() -> Vec<Property<Self>> {
        vec![pointer!("stop.target", "At", target, None)]
    }

    fn file_bytes(&self) -> u64 {
        60
    }
}
