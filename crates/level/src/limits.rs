//! What a level may hold. An edit or a file that goes past one of these is refused.

pub const MAX_ENTITIES: usize = 1_250_000;
/// The most ancestors that an entity may have.
pub const MAX_DEPTH: usize = 256;
pub const MIN_SIDE: f64 = 0.001;
pub const MAX_SIDE: f64 = 100_000.0;
pub const MAX_DISTANCE: f64 = 1_000_000.0;
/// The largest integer that JavaScript holds exactly.
pub const MAX_ID: u64 = (1 << 53) - 1;
pub const MAX_LOG_LINES: usize = 24;
