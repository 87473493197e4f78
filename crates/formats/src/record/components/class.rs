use blockyard_level::{ClassName, Outcome};
use serde::{Deserialize, Serialize};

use crate::record::sparse::Written;

/// What the entity is in the game. Its fields are among its `properties`.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(transparent)]
pub(crate) struct ClassNameRecord(String);

impl Written<ClassNameRecord> for ClassName {
    fn write(&self) -> ClassNameRecord {
        ClassNameRecord(self.0.clone())
    }

    fn read(record: ClassNameRecord) -> Outcome<Self> {
        Ok(Self(record.0))
    }
}
