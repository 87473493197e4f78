//! Levels as bytes and text: the level file, share links and the chunks that storage keeps.
//!
//! All three pass through the same records and the same validation. This crate knows nothing of
//! the editor, and does no I/O.

mod assets;
mod chunks;
mod columns;
mod error;
mod file;
mod json_style;
mod link;
mod record;
mod text;

pub use chunks::{Chunk, ChunkedLevel};
pub use error::ReadError;
pub use file::{check_file_size, file_name, read_level, write_level};
pub use link::{LINK_KEY, LinkTooLong, SharedLevel, read_link, write_link};

/// The version of the level file, which stored levels share.
pub const VERSION: u32 = 1;
