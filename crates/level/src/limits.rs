//! What a level may hold. An edit or a file that goes past one of these is refused.

use crate::{Outcome, refuse};

pub const MAX_ENTITIES: usize = 1_250_000;
pub const ENTITY_LIMIT_TEXT: &str = "a level holds at most 1,250,000 entities";
/// The most ancestors that an entity may have.
pub const MAX_DEPTH: usize = 256;
pub const MIN_SIDE: f64 = 0.001;
pub const MAX_SIDE: f64 = 100_000.0;
pub const MAX_DISTANCE: f64 = 1_000_000.0;
/// The largest integer that JavaScript holds exactly.
pub const MAX_ID: u64 = (1 << 53) - 1;
pub(crate) const MAX_LOG_LINES: usize = 24;
/// Of a cylinder or an arch.
pub(crate) const MAX_SIDES: u32 = 128;
/// Of an outline or a path.
pub const MAX_POINTS: usize = 4096;
/// Of a poly.
pub const MAX_FACES: usize = 100_000;
pub const MAX_CORNERS_OF_FACE: usize = 10_000;
pub(crate) const MAX_CORNERS_OF_POLY: usize = 600_000;
pub const MAX_COPIES: u32 = 10_000;
pub const MAX_WIRES: u64 = 100_000;
pub const MAX_IN_DIAGRAM: usize = 10_000;
/// Pixels from a state's parent.
pub const WIDEST_DIAGRAM: f64 = 1_000_000.0;
pub const MAX_BENDS: usize = 64;
/// Points of a message's path.
pub const MAX_PATH: usize = 256;
/// Seconds, of any delay or duration.
pub const LONGEST_WAIT: f64 = 3600.0;
pub const MAX_MATERIAL_ID: u16 = 1023;
pub(crate) const MAX_IMAGE_SIDE: usize = 8192;
pub const MAX_IMAGES: usize = 250;
/// Of all a level's images together. As base64 they then take half of what a file may.
pub const MAX_IMAGE_BYTES: usize = 96 << 20;
pub const MAX_FILE_BYTES: u64 = 256 << 20;
/// Of all solids but plain blocks, which share one mesh. Four samples of terrain count as one.
pub const MAX_TRIANGLES: u64 = 16_000_000;
pub const MAX_IMPORT_TRIANGLES: usize = 5_000_000;
pub(crate) const MAX_TERRAIN_SAMPLES: usize = 4097;
/// Pairs of a solid and a cutter that overlap. Equal cutters in one place count once.
pub const MAX_OVERLAPS: u64 = 8_000_000;
/// What cutting may leave of one solid, and of all together.
pub const MAX_TRIANGLES_OF_CUT: usize = 2_000_000;
pub const MAX_TRIANGLES_OF_CUTS: u64 = 32_000_000;

pub(crate) fn check_count(entities: usize) -> Outcome {
    if entities > MAX_ENTITIES {
        refuse!("{ENTITY_LIMIT_TEXT}");
    }
    Ok(())
}
