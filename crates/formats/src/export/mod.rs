//! Writing a level for other programs.

mod glb;
mod losses;
mod map;
mod obj;
mod pictures;
mod surface;

use std::io::Write as _;
use std::sync::Arc;

use blockyard_geometry::{Scene, Thinning};
use blockyard_level::limits::MAX_FILE_BYTES;
use blockyard_level::{
    Entity, EntityId, IdMap, IdSet, Level, Outcome, Progress, Refusal, Task, Terrain, format_number, refuse,
};

pub(crate) use self::map::origin_text;
pub use self::obj::OBJ_SIGNATURE;
use self::pictures::Pictures;
use crate::Decoder;

pub(crate) const GENERATOR: &str = "Blockyard";

/// More would not fit in a browser tab's memory.
const MOST_BYTES: usize = 512 << 20;
/// The vertices of terrain that fit in that, with room for the rest of a level.
const MOST_TERRAIN_IN_GLB: usize = 11_000_000;
const MOST_TERRAIN_IN_OBJ: usize = 1_900_000;
/// The cutting that is done between pauses.
const CUTTING_STRIDE: u64 = 2000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ExportFormat {
    Glb,
    /// With the suffixes from which Godot makes colliders, and lights in its units.
    GlbForGodot,
    Obj,
    /// With its units to the metre.
    Map(f64),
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
    /// Those and all under them, parents first, but for what is omitted.
    entities: Vec<Arc<Entity>>,
    format: ExportFormat,
    terrains: IdMap<Thinning>,
    pictures: Pictures,
}

/// Writes `roots` and all under them. `scene` must be that of `level`, and any cuts that it waits for are made first.
pub fn export(
    level: Level,
    mut scene: Scene,
    roots: Vec<EntityId>,
    format: ExportFormat,
    file_name: String,
    decoder: Decoder,
) -> Task<Exported> {
    Task::new(async move |progress| {
        while scene.uncut_count() > 0 {
            scene.check_cutting_limits().or_else(|cause| refuse!("It is too large to cut: {cause}."))?;
            scene.cut_some(&level, CUTTING_STRIDE);
            progress.advance(0.0).await;
        }
        let is_map = matches!(format, ExportFormat::Map(_));
        let (entities, mut notes) = exported_entities(&level, &roots, is_map);
        let ids = IdSet::from_iter(entities.iter().map(|entity| entity.id));
        notes.extend(scene.refused_cuts(&level).filter(|(id, _)| ids.contains(id)).map(|(_, note)| note));
        let pictures =
            if is_map { Pictures::default() } else { Pictures::of(&level, &mut notes, (decoder, &progress)).await? };
        let most = match format {
            ExportFormat::Obj => MOST_TERRAIN_IN_OBJ,
            ExportFormat::Map(_) => map::MOST_TERRAIN_VERTICES,
            ExportFormat::Glb | ExportFormat::GlbForGodot => MOST_TERRAIN_IN_GLB,
        };
        let terrains = thin_terrains(&entities, (most, is_map), &mut notes, &progress).await;
        let source = Source { level, scene, roots, entities, format, terrains, pictures };
        notes.extend(source.losses().map(String::from));
        let files = match format {
            ExportFormat::Map(units) => {
                vec![OutputFile { name: file_name, bytes: map::write(&source, units, &mut notes, &progress).await? }]
            }
            ExportFormat::Obj => obj::write(&source, file_name, &progress).await?,
            ExportFormat::Glb | ExportFormat::GlbForGodot => {
                let bytes = glb::write(&source, &progress).await?;
                vec![OutputFile { name: file_name, bytes }]
            }
        };
        if files[0].bytes.len() as u64 > MAX_FILE_BYTES {
            notes.push("It is over 256 MB, which is more than Blockyard itself imports.".into());
        }
        Ok(Exported { files, notes })
    })
}

/// With a note for each group that is left out.
fn exported_entities(level: &Level, roots: &[EntityId], is_map: bool) -> (Vec<Arc<Entity>>, Vec<String>) {
    let (mut kept, mut omitted, mut notes) = (Vec::new(), IdSet::default(), Vec::new());
    for entity in level.subtrees(roots.iter().copied()) {
        let is_remark = entity.is_remark() && level.subtrees([entity.id]).all(|it| it.is_remark() || it.is_placeless());
        if is_remark || entity.parent.is_some_and(|parent| omitted.contains(&parent)) {
            omitted.insert(entity.id);
        } else if entity.group.is_some_and(|group| group.omitted) && is_map && is_layer_of_map(level, entity) {
            notes.push(format!(
                "{} is in the map as a layer that is marked for compilers to leave out.",
                entity.label()
            ));
            kept.push(entity.clone());
        } else if entity.group.is_some_and(|group| group.omitted) {
            omitted.insert(entity.id);
            notes.push(format!("{} was left out, because its Exported switch is off.", entity.label()));
        } else {
            kept.push(entity.clone());
        }
    }
    if !is_map
        && kept
            .iter()
            .any(|entity| entity.components().properties.as_ref().is_some_and(|it| it.contains_key("blockyard")))
    {
        notes.push(
            "Properties named \"blockyard\" were left out, because exports keep that key for their own marks.".into(),
        );
    }
    (kept, notes)
}

/// The label of the first group that a map of the level would lack.
pub fn omitted_from_map(level: &Level) -> Option<String> {
    level
        .walk()
        .find(|it| it.group.is_some_and(|group| group.omitted) && !is_layer_of_map(level, it))
        .map(|it| it.label())
}

/// Whether it came as a layer, and would go out as one.
fn is_layer_of_map(level: &Level, entity: &Entity) -> bool {
    let is_world = |outer: &Arc<Entity>| outer.class() == Some("worldspawn");
    entity.tier().is_some() && entity.map.is_some() && entity.class().is_none() && level.ancestors(entity).all(is_world)
}

/// Terrains share `most_vertices` by their sizes.
async fn thin_terrains(
    entities: &[Arc<Entity>],
    (most_vertices, is_map): (usize, bool),
    notes: &mut Vec<String>,
    progress: &Progress,
) -> IdMap<Thinning> {
    let all = || entities.iter().filter_map(|entity| Some((entity, entity.terrain.as_deref()?)));
    let cells = |terrain: &Terrain| terrain.last_sample().iter().product::<usize>() as f64;
    let (share, mut thinned) = (most_vertices as f64 / all().map(|(_, it)| cells(it)).sum::<f64>(), IdMap::default());
    for (entity, terrain) in all() {
        let mut vertices = (cells(terrain) * share) as usize;
        let mut thinning = Thinning::new(terrain, vertices, progress).await;
        // Each triangle is a brush, so a map takes as few as keep the ground.
        while is_map && vertices > 16 && thinning.error(terrain) <= map::GROUND_TOLERANCE {
            vertices = vertices * 3 / 4;
            match Thinning::new(terrain, vertices, progress).await {
                coarser if coarser.error(terrain) <= map::GROUND_TOLERANCE => thinning = coarser,
                _ => break,
            }
        }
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
            archive.start_file(
                file.name,
                zip::write::SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored),
            )?;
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
