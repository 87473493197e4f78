//! A flow, its objectives and the links between them.

use crate::components::data::Data;
use crate::components::wire::conditional;
use crate::file_size::KEY_BYTES;
use crate::property::Property;
use crate::property::definition::pointer;
use crate::{Condition, EntityId};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Flow;

impl Data for Flow {
    const KEY: &str = "flow";
    const LABEL: &str = "Flow";

    fn file_bytes(&self) -> u64 {
        KEY_BYTES
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Objective;

impl Data for Objective {
    const KEY: &str = "objective";
    const LABEL: &str = "Objective";

    fn file_bytes(&self) -> u64 {
        KEY_BYTES
    }
}

/// `to` waits until `from` is done and the condition holds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct FlowLink {
    pub from: Option<EntityId>,
    pub to: Option<EntityId>,
    pub condition: Option<Condition>,
}

impl Data for FlowLink {
    const KEY: &str = "link";
    const LABEL: &str = "Link";

    fn properties() -> Vec<Property<Self>> {
        [pointer!("link.from", "From", from, None), pointer!("link.to", "To", to, None)]
            .into_iter()
            .chain(conditional!("link"))
            .collect()
    }

    fn file_bytes(&self) -> u64 {
        220
    }
}
