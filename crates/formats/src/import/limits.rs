//! What one import may hold.

use blockyard_level::limits::MAX_FILE_BYTES;
use blockyard_level::{Outcome, refuse};

/// Names are copied to each thing that uses them, so a huge one could fill the memory.
pub(super) fn short_name(name: &str) -> String {
    name.chars().take(200).collect()
}

pub(super) fn check_size(bytes: u64) -> Outcome {
    if bytes > MAX_FILE_BYTES {
        refuse!("It is too large: a model with its companion files is at most 256 MB.");
    }
    Ok(())
}

pub(super) fn check_triangles(count: u64) -> Outcome {
    if count > blockyard_level::limits::MAX_IMPORT_TRIANGLES as u64 {
        refuse!("It is too large: one import holds at most 5,000,000 triangles.");
    }
    Ok(())
}
