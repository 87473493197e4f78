//! A game's entity classes and textures, for the level that was read.

use std::path::{Path, PathBuf};

use blockyard_formats::{read_fgd, read_wad};
use blockyard_level::limits::MAX_FILE_BYTES;
use blockyard_level::quake::{Picture, supply_pictures};
use blockyard_level::{Image, Outcome, Refusal, refuse};

use crate::input::{Loaded, Sources, companions_of, read_limited};

const MOST_ENTRIES: usize = 20_000;

pub(crate) fn add(loaded: &mut Loaded, fgds: &[PathBuf], wads: &[PathBuf]) -> Outcome {
    let (sources, mut pictures, mut settings) = (Sources::default(), Vec::new(), loaded.level.settings().clone());
    let naming = |path: &Path, cause: Refusal| Refusal(format!("{}: {cause}", path.display()));
    let read = |path: &Path| {
        sources.borrow_mut().extend(path.canonicalize());
        read_limited(path).or_else(|cause| refuse!("It cannot be read: {cause}."))
    };
    for path in fgds {
        let definitions =
            read(path).and_then(|bytes| read_fgd(&bytes, companions_of(path, &sources)?, settings.world.quake_scale));
        let definitions = definitions.map_err(|cause| naming(path, cause))?;
        loaded.notes.extend(definitions.notes.iter().map(|note| format!("{}: {note}", path.display())));
        definitions.classes.into_iter().for_each(|class| settings.classes.set(class));
    }
    for path in wads {
        let own = if path.is_dir() { pictures_in(path) } else { read(path).and_then(|bytes| read_wad(bytes).finish()) };
        pictures.extend(own.map_err(|cause| naming(path, cause))?);
    }
    if !wads.is_empty() {
        let supplied = supply_pictures(&loaded.level, &pictures, false);
        loaded.notes.extend((supplied.textured == 0 || supplied.left_out > 0).then(|| supplied.describe()));
        settings.materials = supplied.materials;
    }
    loaded.sources.extend(sources.take());
    loaded
        .level
        .transact(|edit| {
            edit.edit_settings(|own| *own = settings);
            Ok(())
        })
        .map(drop)
}

/// Links are not followed.
fn pictures_in(folder: &Path) -> Outcome<Vec<Picture>> {
    let (mut pending, mut pictures, mut seen, mut bytes) = (vec![folder.to_owned()], Vec::new(), 0, 0);
    while let Some(inner) = pending.pop() {
        let mut entries = Vec::from_iter(
            inner.read_dir().or_else(|cause| refuse!("It cannot be read: {cause}."))?.flatten().take(MOST_ENTRIES + 1),
        );
        entries.sort_by_key(std::fs::DirEntry::file_name);
        seen += entries.len();
        for (path, kind) in entries.iter().filter_map(|entry| Some((entry.path(), entry.file_type().ok()?))) {
            let is_image = path
                .extension()
                .is_some_and(|own| ["png", "jpg", "jpeg", "webp"].iter().any(|it| own.eq_ignore_ascii_case(it)));
            if seen > MOST_ENTRIES || bytes > MAX_FILE_BYTES {
                refuse!("A folder of textures holds at most 20,000 files, with 256 MB of images.");
            } else if kind.is_dir() {
                pending.push(path);
            } else if kind.is_file() && is_image {
                let image = read_limited(&path)
                    .and_then(Image::new)
                    .or_else(|cause| refuse!("{} cannot be used: {cause}.", path.display()))?;
                bytes += image.bytes().len() as u64;
                pictures.push(Picture {
                    name: path.strip_prefix(folder).unwrap_or(&path).with_extension("").to_string_lossy().into(),
                    image,
                });
            }
        }
    }
    Ok(pictures)
}
