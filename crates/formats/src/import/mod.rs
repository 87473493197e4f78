//! Reading other programs' files. Each becomes a small level, which passes the usual validation.

mod archive;
mod companions;
mod draft;
mod glow;
mod gltf;
mod limits;
mod map;
mod obj;

use blockyard_level::{Task, refuse};

use crate::Decoder;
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
    /// Of one of the others and its companions.
    Zip,
}

impl ImportFormat {
    /// By the file name's extension, in either case.
    pub fn of(file_name: &str) -> Option<Self> {
        match &*file_name.rsplit_once('.')?.1.to_ascii_lowercase() {
            "glb" | "gltf" => Some(Self::Gltf),
            "obj" => Some(Self::Obj),
            "map" => Some(Self::QuakeMap),
            "zip" => Some(Self::Zip),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct ImportOptions {
    /// For Quake maps.
    pub units_per_metre: f64,
    pub decoder: Decoder,
}

#[cfg(not(target_arch = "wasm32"))]
impl Default for ImportOptions {
    fn default() -> Self {
        Self { units_per_metre: 32.0, decoder: crate::NATIVE_DECODER }
    }
}

pub fn import(file_name: &str, bytes: Vec<u8>, companions: Companions, options: ImportOptions) -> Task<Imported> {
    let file_name = file_name.to_owned();
    Task::new(async move |progress| {
        check_size(bytes.len() as u64)?;
        let (file_name, bytes, companions) = match ImportFormat::of(&file_name) {
            Some(ImportFormat::Zip) if !bytes.is_empty() => archive::open(bytes)?,
            _ => (file_name, bytes, companions),
        };
        if bytes.trim_ascii().is_empty() {
            refuse!("The file is empty.");
        }
        let mut draft = Draft::new(file_name.rsplit_once('.').map_or(&*file_name, |(stem, _)| stem));
        let notes = companions.notes.clone();
        match ImportFormat::of(&file_name) {
            Some(ImportFormat::Gltf) => gltf::read(&bytes, companions, options.decoder, &mut draft, &progress).await?,
            Some(ImportFormat::Obj) => obj::read(&bytes, companions, &mut draft, &progress).await?,
            Some(ImportFormat::QuakeMap) => map::read(&bytes, options.units_per_metre, &mut draft, &progress).await?,
            Some(ImportFormat::Zip) | None => refuse!("Only .glb, .gltf, .obj, .map and .zip files can be imported."),
        }
        drop(bytes);
        notes.take().into_iter().for_each(|note| draft.note(note));
        draft.finish()
    })
}
