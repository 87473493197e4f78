use crate::components::data::Data;
use crate::file_size::KEY_BYTES;

/// The entity's origin is at the player's feet, facing −Z.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PlayerStart;

impl Data for PlayerStart {
    const KEY: &str = "player_start";
    const LABEL: &str = "Player Start";

    fn file_bytes(&self) -> u64 {
        KEY_BYTES
    }
}
