//! One record for each component.

pub(super) mod camera;
pub(super) mod game_properties;
pub(super) mod joint;
pub(super) mod light;
pub(super) mod player_start;
pub(super) mod probe;
