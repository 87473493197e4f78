//! Writing a level for other programs.

mod glb;
mod obj;
mod surface;

use std::io::Write as _;

use blockyard_geometry::{Scene, Thinning};
use blockyard_level::{
    EntityId, IdMap, IdSet, Level, Outcome, Progress, Refusal, Task, Terrain, format_number, refuse,
};

pub use self::obj::OBJ_SIGNATURE;

/// More would not fit in a browser tab's memory.
const MOST_BYTES: usize = 512 << 20;
/// The vertices of terrain that fit in that, with room for the rest of a level.
const MOST_TERRAIN_IN_GLB: usize = 11_000_000;
const MOST_TERRAIN_IN_OBJ: usize = 1_900_000;
/// The cutting that is done between pauses.
const CUTTING_STRIDE: u64 = 2000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

#[derive(Debug)]
pub struct Exported {
    /// The first is the one that was asked for, and the rest go beside it.
    pub files: Vec<OutputFile>,
    /// Where it differs from the level, as sentences.
    pub notes: Vec<String>,
}

/// What a writer works from.
struct Source {
    level: Level,
    scene: Scene,
    roots: Vec<EntityId>,
    terrains: IdMap<Thinning>,
}

/// Writes `roots` and all under them. `scene` must be that of `level`, and any cuts that it waits for are made first.
pub fn export(
    level: Level,
    mut scene: Scene,
    roots: Vec<EntityId>,
    format: ExportFormat,
    file_name: String,
) -> Task<Exported> {
    Task::new(async move |progress| {
        while scene.uncut_count() > 0 {
            scene.check_cutting_limits().or_else(|cause| refuse!("It is too large to cut: {cause}."))?;
            scene.cut_some(&level, CUTTING_STRIDE);
            progress.advance(0.0).await;
        }
        let tops = IdSet::from_iter(roots.iter().copied());
        let refused = scene.refused_cuts(&level).filter(|(id, _)| level.lineage(*id).any(|it| tops.contains(&it.id)));
        let mut notes: Vec<_> = refused.map(|(_, note)| note).collect();
        let most = if format == ExportFormat::Obj { MOST_TERRAIN_IN_OBJ } else { MOST_TERRAIN_IN_GLB };
        let terrains = thin_terrains(&level, &roots, most, &mut notes, &progress).await;
        let source = Source { level, scene, roots, terrains };
        let files = match format {
            ExportFormat::Obj => obj::write(&source, file_name, &progress).await?,
            ExportFormat::Glb | ExportFormat::GlbForGodot => {
                let bytes = glb::write(&source, format == ExportFormat::GlbForGodot, &progress).await?;
                vec![OutputFile { name: file_name, bytes }]
            }
        };
        Ok(Exported { files, notes })
    })
}

/// Terrains share `most_vertices` by their sizes.
async fn thin_terrains(
    level: &Level,
    roots: &[EntityId],
    most_vertices: usize,
    notes: &mut Vec<String>,
    progress: &Progress,
) -> IdMap<Thinning> {
    let all = || level.subtrees(roots.iter().copied()).filter_map(|entity| Some((entity, entity.terrain.as_deref()?)));
    let cells = |terrain: &Terrain| terrain.last_sample().iter().product::<usize>() as f64;
    let (share, mut thinned) = (most_vertices as f64 / all().map(|(_, it)| cells(it)).sum::<f64>(), IdMap::default());
    for (entity, terrain) in all() {
        let thinning = Thinning::new(terrain, (cells(terrain) * share) as usize, progress).await;
        if let error @ f64::MIN_POSITIVE.. = thinning.error(terrain) {
            let (name, error) = (entity.label(), format_number((error * 1e3).ceil() / 1e3));
            notes.push(format!(
                "{name} has too many samples for one export, and was simplified by up to {error} m of height."
            ));
        }
        thinned.insert(entity.id, thinning);
    }
    thinned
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
        refuse!("An export is at most 512 MB. Export the level in parts, by selecting them.");
    }
    Ok(())
}

/// Entities that are written between pauses.
const ENTITY_STRIDE: usize = 64;
