use blockyard_level::{Area, Outcome};
use serde::{Deserialize, Serialize};

use crate::record::sparse::Written;

/// Makes the solid a named place, which is neither drawn nor in the way.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "an area, as an empty object")]
pub(crate) struct AreaRecord {}

impl Written<AreaRecord> for Area {
    fn write(&self) -> AreaRecord {
        AreaRecord {}
    }

    fn read(_: AreaRecord) -> Outcome<Self> {
        Ok(Self)
    }
}
