//! One record for each component.

pub(super) mod area;
pub(super) mod camera;
pub(super) mod class;
pub(super) mod diagrams;
pub(super) mod game_properties;
pub(super) mod joint;
pub(super) mod light;
pub(super) mod logic;
pub(super) mod measurement;
pub(super) mod player_start;
pub(super) mod probe;
pub(crate) mod review;
pub(super) mod sequence;
pub(super) mod wire;
