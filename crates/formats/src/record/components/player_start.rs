use blockyard_level::PlayerStart;

use crate::record::sparse::sparse_record;

sparse_record!(
    /// Where the player begins. The translation is at the feet, facing −Z.
    PlayerStartRecord for PlayerStart {
        team: String,
    }
);
