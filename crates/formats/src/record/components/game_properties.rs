use blockyard_level::{Outcome, Properties};
use serde::{Deserialize, Serialize};

use crate::record::sparse::Written;

/// Free keys and values for the game.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(transparent)]
pub(crate) struct PropertiesRecord(Properties);

impl Written<PropertiesRecord> for Properties {
    fn write(&self) -> PropertiesRecord {
        PropertiesRecord(self.clone())
    }

    fn read(record: PropertiesRecord) -> Outcome<Self> {
        Ok(record.0)
    }
}
