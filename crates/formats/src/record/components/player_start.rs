use blockyard_level::{Outcome, PlayerStart};
use serde::{Deserialize, Serialize};

use crate::record::sparse::Written;

/// Where the player begins. The translation is at the feet, facing −Z.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a player start, as an empty object")]
pub(crate) struct PlayerStartRecord {}

impl Written<PlayerStartRecord> for PlayerStart {
    fn write(&self) -> PlayerStartRecord {
        PlayerStartRecord {}
    }

    fn read(_: PlayerStartRecord) -> Outcome<Self> {
        Ok(Self)
    }
}
