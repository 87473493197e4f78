use std::rc::Rc;

use blockyard_formats::{Companions, ImportOptions, Imported, import, write_level};
use blockyard_geometry::{Bounds, Scene};
use blockyard_level::{Level, Outcome};
use glam::DVec3;

/// Only its header is read.
pub(crate) const PNG: &[u8] = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x02\0\0\0\x01\x08\x02\0\0\0";

pub(crate) fn read_with(name: &str, bytes: impl AsRef<[u8]>, beside: &[(&str, &[u8])]) -> Outcome<Imported> {
    let files = beside.iter().map(|(path, bytes)| (path.to_string(), bytes.to_vec())).collect();
    import(name, bytes.as_ref().into(), Companions::of_files(Rc::new(files)), ImportOptions::default()).finish()
}

pub(crate) fn read(name: &str, bytes: impl AsRef<[u8]>) -> Imported {
    read_with(name, bytes, &[]).unwrap()
}

pub(crate) fn refusal(name: &str, bytes: impl AsRef<[u8]>) -> String {
    read_with(name, bytes, &[]).map(|it| write_level(&it.level)).unwrap_err().0
}

/// The same text as other programs and systems save it.
pub(crate) fn as_people_save_it(text: &str) -> Vec<Vec<u8>> {
    let utf16 = |order: fn(u16) -> [u8; 2]| format!("\u{FEFF}{text}").encode_utf16().flat_map(order).collect();
    vec![
        text.replace('\n', "\r\n").into(),
        text.replace('\n', "\r").into(),
        format!("\u{FEFF}{text}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        text.trim_end().into(),
    ]
}

/// Checks that `text`, which holds "Café", opens when it is saved as Latin-1, and that a note names the cause.
pub(crate) fn opens_with_a_note_as_latin_1(name: &str, text: &str, beside: &[(&str, &[u8])]) {
    let bytes = Vec::from_iter(text.chars().map(|letter| u8::try_from(letter).unwrap()));
    let [clean, spoiled] = [text.as_bytes(), &bytes].map(|bytes| read_with(name, bytes, beside).unwrap());
    assert_eq!(write_level(&spoiled.level), write_level(&clean.level).replace('é', "\u{FFFD}"));
    assert!(matches!(&spoiled.notes[..], [only] if only.contains("not UTF-8")), "{:?}", spoiled.notes);
}

/// The triangles of every mesh, in the world and to a tenth of a millimetre.
pub(crate) fn triangles(level: &Level) -> Vec<[DVec3; 3]> {
    let (scene, everywhere) = (Scene::new(level), Bounds::point(DVec3::ZERO).grown(1e5));
    let all = level.walk().filter_map(|it| scene.body(it.id)).flat_map(|body| body.triangles_within(everywhere));
    all.map(|corners| corners.map(|corner| (corner * 1e4).round() / 1e4 + 0.0)).collect()
}

pub(crate) fn area_vector([a, b, c]: [DVec3; 3]) -> DVec3 {
    (b - a).cross(c - a) / 2.0
}

/// Spoils a file in many small ways. Each must be refused, or give a level that can be saved and opened.
pub(crate) fn survives_damage(name: &str, clean: &[u8]) {
    for at in 0..clean.len() {
        let changed = b"0-9e{}\"(/ \xFF"
            .iter()
            .skip(at % 3)
            .step_by(3)
            .map(|byte| [&clean[..at], &[*byte], &clean[at + 1..]].concat());
        for bytes in changed.chain([clean[..at].to_vec()]) {
            if let Ok(imported) = read_with(name, bytes, &[]) {
                Scene::new(&blockyard_formats::read_level(write_level(&imported.level).as_bytes()).unwrap());
            }
        }
    }
}

pub(crate) fn case_bytes(name: &str) -> Vec<u8> {
    std::fs::read(format!("{}/tests/cases/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

pub(crate) fn case(name: &str) -> Imported {
    read_with(name, case_bytes(name), &[("half-grey.mtl", &case_bytes("half-grey.mtl"))]).unwrap()
}

/// How many triangles its meshes have, and their bounds.
pub(crate) fn extent(level: &Level) -> (usize, [[f64; 3]; 2]) {
    let all = triangles(level);
    let bounds = Bounds::around(all.iter().flatten().copied()).unwrap();
    (all.len(), [bounds.min.into(), bounds.max.into()])
}

pub(crate) fn own_material(level: &Level) -> &blockyard_level::Material {
    level.materials().own().next().unwrap().1
}
