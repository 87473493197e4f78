//! Writing a level for other programs.

mod glb;
mod obj;
mod surface;

use std::io::Write as _;

use blockyard_geometry::Scene;
use blockyard_level::{EntityId, Level, Outcome, Refusal, refuse};

use crate::Task;

/// More would not fit in a browser tab's memory.
const MOST_BYTES: usize = 512 << 20;
/// A vertex and two triangles, in either format.
const LEAST_BYTES_PER_SAMPLE: usize = 44;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ExportFormat {
    Glb,
    /// With the suffixes from which Godot makes colliders.
    GlbForGodot,
    Obj,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OutputFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

/// Writes `roots` and all under them. `scene` must be that of `level`. The first file is `file_name`, and the rest go beside it.
pub fn export(
    level: Level,
    scene: Scene,
    roots: Vec<EntityId>,
    format: ExportFormat,
    file_name: String,
) -> Task<Vec<OutputFile>> {
    Task::new(async move |progress| {
        let terrains = level.subtrees(roots.iter().copied()).filter_map(|entity| entity.terrain.as_ref());
        let samples: usize = terrains.map(|terrain| terrain.last_sample().iter().product::<usize>()).sum();
        check_size(samples.saturating_mul(LEAST_BYTES_PER_SAMPLE))?;
        match format {
            ExportFormat::Obj => obj::write(&level, &scene, &roots, file_name, &progress).await,
            ExportFormat::Glb | ExportFormat::GlbForGodot => {
                let bytes = glb::write(&level, &scene, &roots, format == ExportFormat::GlbForGodot, &progress).await?;
                Ok(vec![OutputFile { name: file_name, bytes }])
            }
        }
    })
}

/// One archive, for a browser that would ask before each of several downloads.
pub fn zip_files(files: Vec<OutputFile>) -> Outcome<Vec<u8>> {
    let pack = || {
        let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
        for file in files {
            archive.start_file(file.name, zip::write::SimpleFileOptions::default())?;
            archive.write_all(&file.bytes)?;
        }
        archive.finish().map(std::io::Cursor::into_inner)
    };
    pack().map_err(|error| Refusal(format!("The files could not be packed: {error}.")))
}

fn check_size(bytes: usize) -> Outcome {
    if bytes > MOST_BYTES {
        refuse!(
            "An export is at most 512 MB. Export the level in parts, by selecting them, or lower a terrain's Samples."
        );
    }
    Ok(())
}

/// Entities that are written between pauses.
const ENTITY_STRIDE: usize = 64;
