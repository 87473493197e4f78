//! Writing files so that nothing is lost: not a source, not another's file, and not an old output if the run fails.

use std::fs::File;
use std::io::{self, BufRead as _, BufReader, Read as _, Write as _};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};

use atomic_write_file::AtomicWriteFile;
use blockyard_formats::{EXTENSION, ExportFormat, Exported, OBJ_SIGNATURE, OutputFile, export, write_level};
use blockyard_geometry::Scene;
use blockyard_level::{Outcome, Refusal, refuse};

use crate::input::Loaded;

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// `None` is the level file.
pub(crate) fn format_of(path: &Path, for_godot: bool, units_per_metre: f64) -> Outcome<Option<ExportFormat>> {
    Ok(match (&*path.extension().unwrap_or_default().to_string_lossy().to_lowercase(), for_godot) {
        ("glb", true) => Some(ExportFormat::GlbForGodot),
        ("glb", false) => Some(ExportFormat::Glb),
        (_, true) => refuse!("--godot is only for a .glb file."),
        ("obj", _) => Some(ExportFormat::Obj),
        ("map", _) => Some(ExportFormat::Map(units_per_metre)),
        (EXTENSION, _) => None,
        _ => refuse!("{}: The output must be a .blockyard, .glb, .obj or .map file.", path.display()),
    })
}

/// Gives the notes on where the output differs from the level.
pub(crate) fn write(input: Loaded, path: &Path, format: Option<ExportFormat>) -> Outcome<Vec<String>> {
    let Loaded { level, mut sources, is_imported, .. } = input;
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    // A level that is written over itself loses nothing.
    sources.retain(|_| is_imported || format.is_some());
    let failed = |error: io::Error| Refusal(format!("{}: It cannot be written: {error}.", path.display()));
    let main = target_of(path, &sources).map_err(failed)?;
    let Exported { files, notes } = match format {
        None => {
            Exported { files: vec![OutputFile { name, bytes: write_level(&level).into_bytes() }], notes: Vec::new() }
        }
        Some(format) => {
            let (scene, roots) = (Scene::waiting(&level), level.children(None).iter().collect());
            export(level, scene, roots, format, name, blockyard_formats::NATIVE_DECODER).finish()?
        }
    };
    let mut targets = vec![main];
    for file in &files[1..] {
        targets.push(companion_target(path, file, &sources).map_err(failed)?);
    }
    replace_all(targets.into_iter().zip(files)).map_err(failed).map(|()| notes)
}

fn refusal(path: &Path, cause: &str) -> io::Error {
    io::Error::other(format!("{} {cause}", path.display()))
}

/// The file that writing to `path` would replace, unless it may not be. A symbolic link is followed, and stays.
fn target_of(path: &Path, sources: &[PathBuf]) -> io::Result<PathBuf> {
    if path.symlink_metadata().is_err() {
        return Ok(path.to_owned());
    }
    let real = path.canonicalize().map_err(|_| refusal(path, "is a link to nothing"))?;
    let cause = match real.metadata()? {
        _ if sources.contains(&real) => "is what was read, and converting does not keep all that it holds",
        old if old.is_dir() => "is a folder",
        old if !old.is_file() => "is not a plain file",
        old if old.permissions().readonly() || File::options().append(true).open(&real).is_err() => "is read-only",
        _ => return Ok(real),
    };
    Err(refusal(path, cause))
}

/// The user did not name this file, so it replaces only one that is the same or that an earlier export wrote.
fn companion_target(main: &Path, file: &OutputFile, sources: &[PathBuf]) -> io::Result<PathBuf> {
    let path = main.with_file_name(&file.name);
    let is_same =
        path.is_file() && path.metadata()?.len() == file.bytes.len() as u64 && std::fs::read(&path)? == file.bytes;
    let target = target_of(&path, if is_same { &[] } else { sources })?;
    // The libraries of 0.1.0 have no signature, so there the model's is taken for it.
    let first_release = [format!("{OBJ_SIGNATURE} Metres, Y up."), format!("mtllib {}", file.name)];
    let is_own = signed_head(&path).is_some() || signed_head(main).is_some_and(|head| head == first_release);
    if target.exists() && !is_same && !is_own {
        return Err(refusal(
            &path,
            "is there already, and Blockyard did not write it. Move it, or choose another name",
        ));
    }
    Ok(target)
}

/// The first two lines of a file that an export wrote.
fn signed_head(path: &Path) -> Option<Vec<String>> {
    let head: Vec<_> =
        BufReader::new(File::open(path).ok()?.take(4096)).lines().map_while(Result::ok).take(2).collect();
    head.first()?.starts_with(OBJ_SIGNATURE).then_some(head)
}

/// All are written before any takes its place, and the main file does so last.
fn replace_all(files: impl Iterator<Item = (PathBuf, OutputFile)>) -> io::Result<()> {
    // Only on Linux does a draft have no name. Elsewhere it must be removed before the command ends.
    _ = ctrlc::set_handler(|| IS_INTERRUPTED.store(true, Ordering::Relaxed));
    let mut drafts = Vec::new();
    for (target, file) in files {
        let mut draft = AtomicWriteFile::open(target)?;
        draft.write_all(&file.bytes)?;
        if IS_INTERRUPTED.load(Ordering::Relaxed) {
            return Err(io::Error::other("the command was interrupted"));
        }
        drafts.push(draft);
    }
    drafts.into_iter().rev().try_for_each(AtomicWriteFile::commit)
}
