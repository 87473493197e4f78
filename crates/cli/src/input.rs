//! Reading a file, and for a model only the files in its own folder.

use std::cell::RefCell;
use std::fs::File;
use std::io::Read as _;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use blockyard_formats::{Companions, ImportFormat, ImportOptions, Imported, ReadError, import, read_level_file};
use blockyard_level::limits::MAX_FILE_BYTES;
use blockyard_level::{Level, Outcome, Refusal, refuse};

pub(crate) type Sources = Rc<RefCell<Vec<PathBuf>>>;

pub(crate) struct Loaded {
    pub(crate) level: Level,
    /// What was left out of it.
    pub(crate) notes: Vec<String>,
    /// Every file that was read, by its real path.
    pub(crate) sources: Vec<PathBuf>,
    pub(crate) is_imported: bool,
}

pub(crate) fn read(path: &Path, options: ImportOptions) -> Outcome<Loaded> {
    let bytes = read_limited(path).or_else(|cause| refuse!("It cannot be read: {cause}."))?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let sources = Rc::new(RefCell::new(Vec::from_iter(path.canonicalize())));
    if ImportFormat::of(&name).is_none() {
        let loaded =
            |(level, note)| Loaded { level, notes: Vec::from_iter(note), sources: sources.take(), is_imported: false };
        return read_level_file(&bytes).map(loaded).map_err(|error| match error {
            ReadError::NotALevel(_) => {
                Refusal(format!("{error} Models and maps must end in .glb, .gltf, .obj, .map or .zip."))
            }
            _ => Refusal(error.to_string()),
        });
    }
    let companions = companions_of(path, &sources)?;
    let Imported { level, notes, .. } = import(&name, bytes, companions, options).finish()?;
    Ok(Loaded { level, notes, sources: sources.take(), is_imported: true })
}

/// The files beside `path`. Each that is read joins `sources`.
pub(crate) fn companions_of(path: &Path, sources: &Sources) -> Outcome<Companions> {
    let folder =
        Path::new(".").join(path).with_file_name("").canonicalize().map_err(|error| Refusal(error.to_string()))?;
    let noted = sources.clone();
    Ok(Companions::new(move |names| {
        let found = find_inside(&folder, names).inspect(|path| noted.borrow_mut().push(path.clone()));
        found.map(|path| read_limited(&path)).transpose()
    }))
}

/// The size is checked first, and again while reading, because a pipe does not tell its own.
pub(crate) fn read_limited(path: &Path) -> Outcome<Vec<u8>> {
    let read = || {
        let (file, mut bytes) = (File::open(path)?, Vec::new());
        let fits = file.metadata()?.len() <= MAX_FILE_BYTES
            && file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)? as u64 <= MAX_FILE_BYTES;
        std::io::Result::Ok(fits.then_some(bytes))
    };
    read().map_err(|error| Refusal(error.to_string()))?.ok_or_else(|| Refusal("a file is at most 256 MB".into()))
}

/// A plain file under `folder`, by names in any case. A link that leads out of the folder is not followed.
fn find_inside(folder: &Path, names: &[&str]) -> Option<PathBuf> {
    let step = |within: PathBuf, name: &&str| {
        let in_another_case = || {
            let paths = within.read_dir().ok()?.flatten().map(|entry| entry.path());
            paths
                .filter(|path| {
                    path.file_name().is_some_and(|it| it.to_string_lossy().to_lowercase() == name.to_lowercase())
                })
                .min()
        };
        let found = Some(within.join(name)).filter(|path| path.exists()).or_else(in_another_case)?;
        found.canonicalize().ok().filter(|path| path.starts_with(folder))
    };
    names.iter().try_fold(folder.to_owned(), step).filter(|path| path.is_file())
}
