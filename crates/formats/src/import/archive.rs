//! A zip of one model and its companions. Only what is asked for is unpacked.

use std::cell::RefCell;
use std::io::{Cursor, Read as _};

use blockyard_level::{Outcome, Refusal, refuse};
use zip::ZipArchive;

use crate::import::companions::Companions;
use crate::import::limits::check_size;
use crate::text::quoted;

const MOST_FILES: usize = 20_000;
/// Where a model comes in several formats, the first of these keeps the most.
const EXTENSIONS: [&str; 4] = [".glb", ".gltf", ".obj", ".map"];

type Archive = ZipArchive<Cursor<Vec<u8>>>;

/// The model's name and bytes, and the rest, which has a note of any other models.
pub(super) fn open(bytes: Vec<u8>) -> Outcome<(String, Vec<u8>, Companions)> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))
        .or_else(|cause| refuse!("It is not a whole zip archive, and may be cut short: {cause}."))?;
    if archive.len() > MOST_FILES {
        refuse!("It is too large: an archive holds at most 20,000 files.");
    }
    let archive_length = archive.len();
    let path_of = |index| archive.by_index_raw(index).ok().and_then(|file| Some(file.name().ok()?.replace('\\', "/")));
    let paths = Vec::from_iter((0..archive_length).map(path_of).map(Option::unwrap_or_default));
    // macOS adds a file of metadata under the name of each.
    let is_own = |path: &str| !path.starts_with("__MACOSX/") && !file_name(path).starts_with("._");
    let of_format = |extension: &str| {
        Vec::from_iter(
            (0..paths.len()).filter(|at| is_own(&paths[*at]) && paths[*at].to_lowercase().ends_with(extension)),
        )
    };
    let model = match EXTENSIONS.into_iter().map(of_format).find(|models| !models.is_empty()).as_deref() {
        Some(&[only]) => only,
        Some(many @ &[first, ..]) => refuse!(
            "It holds {} models, such as {}. Unpack it, and bring the ones that you want.",
            many.len(),
            quoted(&paths[first])
        ),
        _ => refuse!("It holds no .glb, .gltf, .obj or .map file."),
    };
    let bytes = unpack(&mut archive, model, &paths[model]).or_else(|cause| refuse!("In the archive, {cause}."))?;
    let name = file_name(&paths[model]).to_owned();
    let stem = |at: usize| file_name(&paths[at]).rsplit_once('.').map(|(stem, _)| stem.to_lowercase());
    let other = EXTENSIONS.into_iter().flat_map(of_format).find(|at| stem(*at) != stem(model));
    let note = other.map(|at| format!("The archive's other models, such as {}, were left out.", quoted(&paths[at])));
    let (folder, archive) = (paths[model].trim_end_matches(&name).to_owned(), RefCell::new(archive));
    let companions =
        Companions::among(paths, folder, move |index, path| unpack(&mut archive.borrow_mut(), index, path));
    companions.notes.borrow_mut().extend(note);
    Ok((name, bytes, companions))
}

fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// A refusal is a clause.
fn unpack(archive: &mut Archive, index: usize, path: &str) -> Outcome<Vec<u8>> {
    let failed = |cause: &dyn std::fmt::Display| Refusal(format!("{} cannot be unpacked ({cause})", quoted(path)));
    let (file, mut bytes) = (archive.by_index(index).map_err(|cause| failed(&cause))?, Vec::new());
    let size = file.size();
    check_size(size).map_err(|_| failed(&"a file is at most 256 MB"))?;
    file.take(size + 1).read_to_end(&mut bytes).map_err(|cause| failed(&cause))?;
    if bytes.len() as u64 == size { Ok(bytes) } else { Err(failed(&"it is not of the size that is listed")) }
}
