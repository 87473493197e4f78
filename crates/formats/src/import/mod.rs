//! Reading other programs' files. Each becomes a small level, which passes the usual validation.

mod companions;
mod draft;
mod glow;
mod gltf;
mod limits;
mod map;
mod obj;

use blockyard_level::{Task, refuse};

use crate::import::draft::Draft;
use crate::import::limits::check_size;

pub use self::companions::Companions;
pub use self::draft::Imported;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
pub struct ImportOptions {
    /// For Quake maps.
    pub units_per_metre: f64,
}

impl Default for ImportOptions {
    fn default() -> Self {
        Self { units_per_metre: 32.0 }
    }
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
