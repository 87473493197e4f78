use std::collections::BTreeMap;

use crate::components::data::Data;
use crate::file_size::{KEY_BYTES, text_bytes};
use crate::{Outcome, refuse};

/// Free keys and values for the game.
pub type Properties = BTreeMap<String, String>;

impl Data for Properties {
    const KEY: &str = "properties";
    const LABEL: &str = "Properties";

    fn file_bytes(&self) -> u64 {
        KEY_BYTES + self.iter().map(|(key, value)| 8 + text_bytes(key) + text_bytes(value)).sum::<u64>()
    }

    fn check(&self) -> Outcome {
        if self.contains_key("") {
            refuse!("a key of properties cannot be empty");
        }
        Ok(())
    }
}
