use crate::EntityId;
use crate::components::data::Data;
use crate::property::Property;

/// For tests, which it gives a reference from one entity to any other.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pointer {
    target: Option<EntityId>,
}

impl Data for Pointer {
    const KEY: &str = "pointer";
    const LABEL: &str = "Pointer";

    fn properties() -> Vec<Property<Self>> {
        vec![Property::<Self>::reference(("pointer.target", "Target"), None, |it| it.target, |it, id| it.target = id)]
    }

    fn file_bytes(&self) -> u64 {
        60
    }
}
