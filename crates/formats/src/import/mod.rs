//! Reading other programs' files. Each becomes a small level, which passes the usual validation.

mod companions;
mod draft;
mod gltf;
mod map;
mod obj;

use blockyard_level::limits::MAX_FILE_BYTES;
use blockyard_level::{Level, Outcome, Task, refuse};
use glam::DVec3;

pub use self::companions::Companions;
use self::draft::Draft;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ImportFormat {
    /// With or without its binary container.
    Gltf,
    Obj,
    QuakeMap,
}

impl ImportFormat {
    /// By the file name's extension, in either case.
    pub fn of(file_name: &str) -> Option<Self> {
        match &*file_name.rsplit_once('.')?.1.to_ascii_lowercase() {
            "glb" | "gltf" => Some(Self::Gltf),
            "obj" => Some(Self::Obj),
            "map" => Some(Self::QuakeMap),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ImportOptions {
    /// For Quake maps.
    pub units_per_metre: f64,
}

impl Default for ImportOptions {
    fn default() -> Self {
        Self { units_per_metre: 32.0 }
    }
}

#[derive(Debug)]
#[non_exhaustive]
pub struct Imported {
    /// It is named after the file.
    pub level: Level,
    /// What was left out or changed, as sentences.
    pub notes: Vec<String>,
}

pub fn import(file_name: &str, bytes: Vec<u8>, companions: Companions, options: ImportOptions) -> Task<Imported> {
    let format = ImportFormat::of(file_name);
    let mut draft = Draft::new(file_name.rsplit_once('.').map_or(file_name, |(stem, _)| stem));
    Task::new(async move |progress| {
        check_size(bytes.len() as u64)?;
        if bytes.trim_ascii().is_empty() {
            refuse!("The file is empty.");
        }
        match format {
            Some(ImportFormat::Gltf) => gltf::read(&bytes, companions, &mut draft, &progress).await?,
            Some(ImportFormat::Obj) => obj::read(&bytes, companions, &mut draft, &progress).await?,
            Some(ImportFormat::QuakeMap) => map::read(&bytes, options.units_per_metre, &mut draft, &progress).await?,
            None => refuse!("Only .glb, .gltf, .obj and .map files can be imported."),
        }
        drop(bytes);
        draft.finish()
    })
}

/// Names are copied to each thing that uses them, so a huge one could fill the memory.
fn short_name(name: &str) -> String {
    name.chars().take(200).collect()
}

fn check_size(bytes: u64) -> Outcome {
    if bytes > MAX_FILE_BYTES {
        refuse!("It is too large: a model with its companion files is at most 256 MB.");
    }
    Ok(())
}

fn check_triangles(count: u64) -> Outcome {
    if count > blockyard_level::limits::MAX_IMPORT_TRIANGLES as u64 {
        refuse!("It is too large: one import holds at most 5,000,000 triangles.");
    }
    Ok(())
}

/// A material glows in its own colour, so one that emits more than it reflects takes the colour of its light.
fn colour_and_glow(base: DVec3, emitted: DVec3, is_textured: bool) -> (DVec3, f64) {
    let brightest = emitted.max_element().clamp(0.0, 1e6);
    let colour = if brightest > 0.0 && brightest >= base.max_element() && !is_textured {
        emitted / brightest.max(1.0)
    } else {
        base
    };
    (colour, ((brightest / colour.max_element().max(1e-6)).min(10.0) * 100.0).round() / 100.0)
}
