//! Writing files so that a failure leaves the old ones as they were.

use std::io::Write as _;
use std::path::Path;

use blockyard_formats::{EXTENSION, ExportFormat, OutputFile, export, write_level};
use blockyard_geometry::Scene;
use blockyard_level::{Level, Outcome, Refusal, refuse};

/// `None` is the level file.
pub(crate) fn format_of(path: &Path, for_godot: bool) -> Outcome<Option<ExportFormat>> {
    Ok(match (&*path.extension().unwrap_or_default().to_string_lossy().to_lowercase(), for_godot) {
        ("glb", true) => Some(ExportFormat::GlbForGodot),
        ("glb", false) => Some(ExportFormat::Glb),
        (_, true) => refuse!("--godot is only for a .glb file."),
        ("obj", _) => Some(ExportFormat::Obj),
        (EXTENSION, _) => None,
        _ => refuse!("{}: The output must be a .blockyard, .glb or .obj file.", path.display()),
    })
}

pub(crate) fn write(level: Level, path: &Path, format: Option<ExportFormat>) -> Outcome {
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let files = match format {
        None => vec![OutputFile { name, bytes: write_level(&level).into_bytes() }],
        Some(format) => {
            let (scene, roots) = (Scene::new(&level), level.children(None).iter().collect());
            export(level, scene, roots, format, name).finish()?
        }
    };
    replace_all(path, files).map_err(|error| Refusal(format!("{}: It cannot be written: {error}.", path.display())))
}

/// All are written under other names first, and the main file takes its place last.
fn replace_all(main: &Path, files: Vec<OutputFile>) -> std::io::Result<()> {
    let (folder, mut written) = (Path::new(".").join(main).with_file_name(""), Vec::new());
    for (index, file) in files.into_iter().enumerate() {
        let target = if index == 0 { main.to_owned() } else { folder.join(file.name) };
        if target.is_dir() {
            return Err(std::io::Error::other(format!("{} is a folder", target.display())));
        }
        let mut draft = tempfile::Builder::new().make_in(&folder, |path| std::fs::File::create_new(path))?;
        draft.write_all(&file.bytes)?;
        target.metadata().map_or(Ok(()), |old| draft.as_file().set_permissions(old.permissions()))?;
        written.push((draft, target));
    }
    written.into_iter().rev().try_for_each(|(draft, target)| draft.persist(target).map(drop).map_err(Into::into))
}
