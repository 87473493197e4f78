//! Levels as bytes and text: the level file, share links, the chunks that storage keeps, and other programs' formats.
//!
//! All that is read passes the same validation. This crate knows nothing of the editor, and does no I/O.

mod assets;
mod chunks;
mod columns;
mod decoder;
mod error;
mod export;
mod fgd;
mod file;
mod godot_names;
mod heightmap;
mod import;
mod json_style;
mod light_units;
mod link;
mod map_text;
mod notes_link;
mod picture;
mod plan;
mod record;
pub mod records;
mod seal;
mod stride;
mod text;
mod version;
mod wad;

pub use chunks::{Chunk, ChunkedLevel};
#[cfg(not(target_arch = "wasm32"))]
pub use decoder::NATIVE_DECODER;
pub use decoder::{Decoded, Decoder};
pub use error::ReadError;
pub use export::{ExportFormat, Exported, OBJ_SIGNATURE, OutputFile, export, omitted_from_map, zip_files};
pub use file::{EXTENSION, file_name, read_level, read_level_file, write_level};
pub use heightmap::{read_heightmap, write_heightmap};
pub use import::{Companions, ImportFormat, ImportOptions, Imported, import};
pub use link::{LINK_KEY, SharedLevel, link_sizes, read_link, write_link};

pub use fgd::{Definitions, read_fgd};
pub use notes_link::{NOTES_KEY, SentNotes, read_notes_link, write_notes_link};
pub use picture::write_png;
pub use plan::write_plan;
pub use version::VERSION;
pub use wad::read_wad;
