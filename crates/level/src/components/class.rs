use crate::components::data::Data;
use crate::file_size::{KEY_BYTES, text_bytes};
use crate::{Outcome, refuse};

/// The name of what the entity is in the game. The level need not have that class.
#[derive(Clone, Debug, PartialEq)]
pub struct ClassName(pub String);

impl Default for ClassName {
    fn default() -> Self {
        Self("marker".into())
    }
}

impl Data for ClassName {
    const KEY: &str = "class";
    const LABEL: &str = "Game Entity";

    fn file_bytes(&self) -> u64 {
        KEY_BYTES + text_bytes(&self.0)
    }

    fn check(&self) -> Outcome {
        if self.0.is_empty() {
            refuse!("class cannot be empty");
        }
        Ok(())
    }
}
