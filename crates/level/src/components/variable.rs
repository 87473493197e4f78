use std::ops::RangeInclusive;

use crate::components::data::Data;
use crate::property::Property;
use crate::property::definition::amount;

/// A number that wires set and test.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Variable {
    /// When Play starts.
    pub value: f64,
}

impl Variable {
    pub const VALUES: RangeInclusive<f64> = -1e9..=1e9;
}

impl Data for Variable {
    const KEY: &str = "variable";
    const LABEL: &str = "Variable";

    fn properties() -> Vec<Property<Self>> {
        vec![amount!("variable.value", "Starts at", value, None, Variable::VALUES)]
    }

    fn file_bytes(&self) -> u64 {
        70
    }
}
