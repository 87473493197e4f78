//! What must not travel with a level: things that it does not use or show, and the metadata of pictures.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use blockyard_formats::{ChunkedLevel, ExportFormat, link_sizes, read_link, write_level, write_link};
use blockyard_level::{AssetHash, EntityId, Image, LeftOut, Level, Orientation, Pose};

use crate::export::{exported, level};
use crate::support::*;

const SECRET: &[u8] = b"51.5N 0.12W by the author";
/// Says that the picture is shown a quarter turn clockwise, and has the secret after its directory.
const EXIF: &[u8] = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\x0051.5N 0.12W by the author";
const PIXELS: &[u8] = b"\x12\xFF\0\x34\xFF\xD0\x56";

fn jpeg(with_metadata: bool) -> Vec<u8> {
    let segment =
        |marker: u8, body: &[u8]| [&[0xFF, marker][..], &(body.len() as u16 + 2).to_be_bytes(), body].concat();
    let private = |bytes: Vec<u8>| if with_metadata { bytes } else { Vec::new() };
    [
        b"\xFF\xD8".into(),
        private(segment(0xE1, &[b"Exif\0\0", EXIF].concat())),
        private([0xE1, 0xE2, 0xED, 0xFE].map(|marker| segment(marker, SECRET)).concat()),
        segment(0xE2, b"ICC_PROFILE\0\x01\x01"),
        segment(0xC0, b"\x08\0\x01\0\x02\x01\x01\x11\0"),
        [segment(0xDA, b"\x01\x01\0\0\x3F\0"), PIXELS.into()].concat(),
        private(segment(0xFE, SECRET)),
        [segment(0xDA, b"\x01\x01\0\0\x3F\0"), PIXELS.into(), b"\xFF\xD9".into()].concat(),
        private(SECRET.into()),
    ]
    .concat()
}

fn png(with_metadata: bool) -> Vec<u8> {
    let mut file = Vec::new();
    let mut writer = png::Encoder::new(&mut file, 2, 1).write_header().unwrap();
    for (kind, body) in
        [(b"eXIf", EXIF), (b"tEXt", SECRET), (b"iTXt", SECRET), (b"prVt", SECRET)].iter().filter(|_| with_metadata)
    {
        writer.write_chunk(png::chunk::ChunkType(**kind), body).unwrap();
    }
    writer.write_image_data(&[10, 200]).and_then(|()| writer.finish()).unwrap();
    [&file[..], if with_metadata { SECRET } else { b"" }].concat()
}

fn webp(with_metadata: bool) -> Vec<u8> {
    let chunk =
        |kind: &[u8], body: &[u8]| [kind, &(body.len() as u32).to_le_bytes(), body, &[0][..body.len() % 2]].concat();
    let mut body = [
        b"WEBP".into(),
        chunk(b"VP8X", &[12 * u8::from(with_metadata), 0, 0, 0, 1, 0, 0, 0, 0, 0]),
        chunk(b"VP8L", PIXELS),
    ]
    .concat();
    body.extend([chunk(b"EXIF", EXIF), chunk(b"XMP ", SECRET)].concat().iter().filter(|_| with_metadata));
    chunk(b"RIFF", &body)
}

fn holds(bytes: &[u8], part: &[u8]) -> bool {
    bytes.windows(part.len()).any(|window| window == part)
}

fn url(file: &[u8]) -> String {
    format!("data:image/png;base64,{}", BASE64_STANDARD.encode(file))
}

fn through_link(level: &Level) -> Level {
    read_link(&write_link("", level, None).unwrap()).unwrap().level
}

#[test]
fn a_picture_loses_its_metadata_and_keeps_its_pixels_and_which_way_is_up() {
    for (file, is_turned) in [(jpeg as fn(bool) -> Vec<u8>, true), (png, true), (webp, false)] {
        let (image, clean) = (Image::new(file(true)).unwrap(), Image::new(file(false)).unwrap());
        assert!(!holds(image.bytes(), SECRET));
        assert_eq!((image.unoriented_bytes(), clean.bytes()), (file(false), &*file(false)));
        assert_eq!(image.orientation() != Orientation::UPRIGHT, is_turned);
        let again = Image::new(image.bytes().into()).unwrap();
        assert_eq!((again.hash(), again.orientation()), (image.hash(), image.orientation()));
    }
    let no_length = [b"RIFF\0\0\0\0", &webp(true)[8..]].concat();
    assert_eq!(Image::new(no_length).unwrap().bytes(), webp(false));
    let turned = Image::new(png(true)).unwrap();
    png::Decoder::new(std::io::Cursor::new(turned.bytes())).read_info().unwrap().next_frame(&mut [0; 2]).unwrap();
}

#[test]
fn a_picture_that_is_cut_short_or_spoiled_anywhere_is_refused_or_stays_as_it_first_came_out() {
    for file in [jpeg(true), png(true), webp(true)] {
        for at in 0..file.len() {
            assert!(
                Image::new(file[..at].into()).into_iter().all(|image| !holds(image.bytes(), b"51.5")),
                "cut at {at}"
            );
            for spoiled in [0, 0xFF]
                .map(|byte| [&file[..at], &[byte], &file[at + 1..]].concat())
                .into_iter()
                .chain([file[..at].into()])
            {
                assert!(
                    Image::new(spoiled).into_iter().all(|image| Image::new(image.bytes().into()) == Ok(image)),
                    "at {at}"
                );
            }
        }
    }
}

#[test]
fn an_export_has_no_metadata_and_turns_its_coordinates_to_keep_a_texture_upright() {
    let textured = |file: Vec<u8>| {
        level(&format!(
            r#""materials": [{{"id": 32, "texture": "t"}}], "entities": [{{"block": {{"size": [1, 2, 3]}}, "material": 32}}], "assets": {{"t": "{}"}}"#,
            url(&file)
        ))
    };
    for (format, name) in [(ExportFormat::Glb, "a.glb"), (ExportFormat::Obj, "a.obj")] {
        let [turned, plain] = [true, false].map(|with_metadata| exported(&textured(jpeg(with_metadata)), format));
        assert!(
            turned.iter().any(|file| holds(&file.bytes, &jpeg(false)))
                && !turned.iter().any(|file| holds(&file.bytes, SECRET))
        );
        let [turned, plain] = [turned, plain]
            .map(|files| read(name, &files[0].bytes).level.settings().meshes[0].model.mesh.parts()[0].uvs.clone());
        // The picture is two pixels by one, so turned its tile is four times as tall.
        assert_eq!(turned, Vec::from_iter(plain.into_iter().map(|[u, v]| [v / 4.0, 1.0 - u])), "{name}");
    }
}

#[test]
fn a_stored_picture_with_metadata_is_replaced_whole_by_the_next_write() {
    let (old, row) = (AssetHash::of([jpeg(true)]), |id: u8, key| {
        format!(r#"[[{id}, {{"id": {id}, "reference": {{"image": "{key}", "size": [1, 1]}}}}]]"#)
    });
    let mut store = std::collections::BTreeMap::from([
        ("0".into(), row(1, old)),
        ("1".into(), row(2, old)),
        (format!("asset:{old}"), url(&jpeg(true))),
    ]);
    let (mut level, mut chunked) = ChunkedLevel::read(1, "T".into(), &Vec::from_iter(store.clone())).unwrap();
    chunked.apply(&level.transact(|edit| edit.shift(EntityId(1), Pose::at(glam::DVec3::X))).unwrap().1);
    for chunk in chunked.take_unsaved() {
        store.remove(&chunk.name());
        store.extend(chunk.text.clone().map(|text| (chunk.name(), text)));
    }
    assert_eq!((store.len(), store.contains_key(&format!("asset:{old}"))), (3, false));
    assert_eq!(write_level(&ChunkedLevel::read(1, "T".into(), &Vec::from_iter(store)).unwrap().0), write_level(&level));
}

#[test]
fn a_link_is_as_short_after_a_model_was_imported_and_deleted_as_before() {
    let text = "mtllib a.mtl\nusemtl Fur\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nf 1/1 2/1 3/1";
    let mut level =
        read_with("fox.obj", text, &[("a.mtl", b"newmtl Fur\nmap_Kd a.png"), ("a.png", &png(false))]).unwrap().level;
    assert_eq!(write_level(&through_link(&level)), write_level(&level));
    let names = Vec::from_iter(link_sizes(&level).into_iter().map(|(name, _)| name));
    assert!(
        ["Objects and settings", "The texture of Fur", "fox (mesh)"]
            .iter()
            .all(|name| names.contains(&name.to_string())),
        "{names:?}"
    );

    let mut painted = level.clone();
    let grey = blockyard_level::MaterialId::new(2).ok();
    painted.transact(|edit| edit.edit(EntityId(1), |it| Ok(it.paint_mut().map(|paint| *paint = grey)))).unwrap();
    assert_eq!(
        through_link(&painted).materials().textures().count(),
        0,
        "a texture that is painted over cannot be seen"
    );

    let delete = |edit: &mut blockyard_level::Transaction| {
        edit.delete(EntityId(1));
        Ok(())
    };
    level.transact(delete).unwrap();
    assert_eq!(write_link("", &level, None), write_link("", &crate::export::level(r#""name": "fox""#), None));
    assert_eq!(level.shareable().unwrap().1, LeftOut { meshes: 1, materials: 1, ..LeftOut::default() });
    assert!(write_level(&level).contains(&url(&png(false))), "the owner's own file keeps everything");
}

#[test]
fn a_link_has_no_unused_prefab_and_no_reference_image_that_is_hidden_in_any_way() {
    let picture = |key: &str| format!(r#""name": "{key}", "reference": {{"image": "{key}", "size": [1, 1]}}"#);
    let keys = ["own", "inherited", "parent", "part", "instances", "unused", "shown", "once"];
    let [own, inherited, parent, part, instances, unused, shown, once] = keys.map(picture);
    let assets = keys
        .iter()
        .zip(1..)
        .map(|(key, width)| format!(r#""{key}": "{}""#, url(&[&PNG[..19], &[width], &PNG[20..]].concat())));
    let level = level(&format!(
        r#""prefabs": [
        {{"id": 1, "entities": [{{{part}, "hidden": true}}, {{"name": "crate", "block": {{"size": [1, 1, 1]}}}}]}},
        {{"id": 2, "entities": [{{{instances}}}]}}, {{"id": 3, "entities": [{{{unused}}}]}}, {{"id": 4, "entities": [{{{once}}}]}}
        ], "entities": [
        {{{own}, "hidden": true}}, {{"id": 50, "group": {{}}, "hidden": true}}, {{{inherited}, "parent": 50}},
        {{"id": 60, {parent}, "hidden": true}}, {{"name": "traced", "parent": 60, "block": {{"size": [1, 1, 1]}}}}, {{{shown}}},
        {{"id": 100, "prefab": 1}}, {{"id": 110, "prefab": 2, "hidden": true}}, {{"id": 120, "prefab": 4, "hidden": true}}, {{"id": 130, "prefab": 4}}
        ], "assets": {{{}}}"#,
        Vec::from_iter(assets).join(", ")
    ));
    let shared = through_link(&level);
    let names = Vec::from_iter(shared.walk().map(|entity| &*entity.name).filter(|name| !name.is_empty()));
    assert_eq!(names, ["traced", "shown", "crate", "once", "once"]);
    assert_eq!((shared.assets().sorted().len(), shared.prefabs().iter().count()), (2, 3));
    assert!(!holds(&exported(&level, ExportFormat::Glb)[0].bytes, br#""parent""#), "it is named after its file");
    assert_eq!(level.shareable().unwrap().1.describe().unwrap(), "1 unused prefab, 5 hidden reference images");
}
