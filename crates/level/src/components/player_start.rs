use crate::components::data::Data;
use crate::file_size::{KEY_BYTES, text_bytes};
use crate::property::Property;

/// The entity's origin is at the player's feet, facing −Z.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PlayerStart {
    /// Empty for none.
    pub team: String,
}

impl Data for PlayerStart {
    const KEY: &str = "player_start";
    const LABEL: &str = "Player Start";

    fn properties() -> Vec<Property<Self>> {
        vec![Property::<Self>::text(("player_start.team", "Team"), |it| &it.team, |it, team| it.team = team)]
    }

    fn file_bytes(&self) -> u64 {
        2 * KEY_BYTES + text_bytes(&self.team)
    }
}
