//! FGD files and WADs.

use std::rc::Rc;

use blockyard_formats::{Companions, Definitions, read_fgd, read_wad};
use blockyard_level::quake::{Picture, supply_pictures};
use blockyard_level::{Class, Colour, FieldKind, Outcome};
use glam::DVec3;

use crate::support::{as_people_save_it, case_bytes, read};

fn fgd(text: impl AsRef<[u8]>, beside: &[(&str, &str)]) -> Outcome<Definitions> {
    let files = beside.iter().map(|(path, text)| (path.to_string(), text.as_bytes().to_vec())).collect();
    read_fgd(text.as_ref(), Companions::of_files(Rc::new(files)), 32.0)
}

fn game() -> Vec<Class> {
    fgd(case_bytes("game.fgd"), &[]).unwrap().classes
}

#[test]
fn a_class_has_the_fields_flags_box_and_colour_of_its_bases() {
    let [door, lamp, army] = &game()[..] else { panic!() };
    assert_eq!((door.is_brush, &*door.help, door.fields.len()), (true, "A door that slides.", 3));
    assert_eq!(
        (army.colour, army.bounds),
        (Some(Colour([220, 0, 0])), Some([DVec3::new(-0.5, -0.75, -1.0), DVec3::new(0.5, 1.25, 0.5)]))
    );
    let kinds = |class: &Class| Vec::from_iter(class.fields.iter().map(|it| it.kind));
    assert_eq!(
        kinds(army),
        [FieldKind::Name, FieldKind::Target, FieldKind::Flags, FieldKind::Integer, FieldKind::Choices]
    );
    assert_eq!(kinds(lamp), [FieldKind::Name, FieldKind::Integer, FieldKind::Colour, FieldKind::Switch]);
    let (flags, health) = (army.field("spawnflags").unwrap(), army.field("health").unwrap());
    assert_eq!(
        (Vec::from_iter(flags.options.iter().map(|it| &*it.1)), &*flags.default),
        (vec!["Ambush", "Deaf", "Not on Easy"], "2")
    );
    assert_eq!([&health.label, &health.default, &health.help], ["Health", "30", "How much it \"takes\"."]);
}

#[test]
fn an_fgd_as_people_save_it_is_the_same() {
    for bytes in as_people_save_it(&String::from_utf8(case_bytes("game.fgd")).unwrap()) {
        assert_eq!(fgd(bytes, &[]).unwrap().classes, game());
    }
}

#[test]
fn files_include_each_other_and_what_is_missing_is_named() {
    let main = "@include \"Sub/Base.fgd\"\n@PointClass base(A, B) = thing []";
    let found =
        fgd(main, &[("sub/base.fgd", "@include \"main.fgd\"\n@BaseClass = A [ a(string) ]"), ("main.fgd", main)])
            .unwrap();
    assert_eq!(
        (found.classes[0].fields.len(), &found.notes[..]),
        (1, &["Line 2: the base class \"B\" is missing, so its fields are too.".to_owned()][..])
    );
    assert_eq!(fgd(main, &[]).unwrap_err().0, "Line 1: \"Sub/Base.fgd\" is missing. Bring it together with this file.");
    assert_eq!(
        fgd(main, &[("base.fgd", "\n@BaseClass = [")]).unwrap_err().0,
        "In \"Sub/Base.fgd\": Line 2: a class has no name."
    );
}

#[test]
fn a_damaged_or_endless_fgd_is_refused_by_line() {
    let doubling = String::from_iter((0..3000).map(|it| {
        format!("@PointClass base(c{}) = c{it} [ k{it}(string) : \"{}\" ]\n", it / 60 * 60 - 1, "x".repeat(2000))
    }));
    for (text, cause) in [
        ("", "It holds no point or brush classes."),
        ("\n\nhello", "Line 3: \"hello\" stands where a class such as @PointClass should be."),
        ("@PointClass = a [\n b(string) : \"x ]", "Line 2: a quote is not closed."),
        ("@PointClass size(1 2\n = a []", "Line 1: a bracket is not closed."),
        (
            "@PointClass = a [\n b(string)\n@PointClass = c []",
            "Line 3: \"@PointClass\" stands where a field or \"]\" should be.",
        ),
        ("@PointClass = a [\n b(flags) = [ x : \"y\" ] ]", "Line 2: a flag is a whole number."),
        ("@mapsize(1, 2)\nPointClass = a []", "Line 2: \"PointClass\" stands"),
        ("@PointClas = a []", "Line 1: \"@PointClas\" stands"),
        ("@PointClass = a [", "Line 1: the file ends where"),
        ("@PointClass base(b) = a []\n@BaseClass base(a) = b []", "it is its own base"),
        (&" ".repeat(9 << 20), "at most 64 files and 8 MB"),
        (&doubling, "32 MB together"),
    ] {
        let refusal = fgd(text, &[]).map(|it| it.classes.len()).unwrap_err().0;
        assert!(refusal.contains(cause), "{refusal}");
    }
    let clean = case_bytes("game.fgd");
    for at in 0..clean.len() {
        let whole = [&clean[..at], &[&clean[..at], &clean[at + 1..]].concat()].map(|bytes| fgd(bytes, &[]));
        whole.iter().flatten().flat_map(|it| &it.classes).for_each(|class| class.check().unwrap());
    }
}

/// Each texture is 16 by 8, and its pixels count up from 128.
fn wad(magic: &[u8; 4], names: &[&str]) -> Vec<u8> {
    let numbers = |all: &[usize]| Vec::from_iter(all.iter().flat_map(|it| (*it as u32).to_le_bytes()));
    let (mut lumps, mut entries) = (Vec::new(), Vec::new());
    for name in names {
        let name = [name.as_bytes(), &[0; 16][name.len()..]].concat();
        let palette =
            Vec::from_iter([0, 1].into_iter().chain((0..=255).flat_map(|it| [it, 0, 7])).filter(|_| magic == b"WAD3"));
        let lump =
            [name.clone(), numbers(&[16, 8, 40, 168, 200, 208]), (128..=255).collect(), vec![0; 42], palette].concat();
        entries.extend(
            [numbers(&[12 + lumps.len(), lump.len(), lump.len(), if magic == b"WAD3" { 0x43 } else { 0x44 }]), name]
                .concat(),
        );
        lumps.extend(lump);
    }
    [magic.to_vec(), numbers(&[names.len(), 12 + lumps.len()]), lumps, entries].concat()
}

fn pixels(picture: &Picture) -> Vec<u8> {
    let mut decoder = png::Decoder::new(std::io::Cursor::new(picture.image.bytes()));
    decoder.set_transformations(png::Transformations::ALPHA);
    let mut pixels = vec![0; 16 * 8 * 4];
    decoder.read_info().unwrap().next_frame(&mut pixels).unwrap();
    pixels
}

#[test]
fn a_wad_gives_its_pictures_in_its_palette_with_holes_in_fences() {
    let [quake, half_life] =
        [b"WAD2", b"WAD3"].map(|magic| read_wad(wad(magic, &["wall", "{fence"])).finish().unwrap());
    assert_eq!(pixels(&quake[0])[..3], quake_util::QUAKE_PALETTE[128]);
    assert_eq!(
        half_life.iter().map(|it| pixels(it)[508..].to_vec()).collect::<Vec<_>>(),
        [[255, 0, 7, 255], [255, 0, 7, 0]]
    );
}

#[test]
fn a_damaged_wad_is_refused_by_lump() {
    let clean = wad(b"WAD3", &["wall", "floor"]);
    let spoiled = |at: usize, byte: u8| read_wad([&clean[..at], &[byte], &clean[at + 1..]].concat()).finish();
    for (at, byte, cause) in [
        (0, b'X', "It does not start with WAD2 or WAD3."),
        (7, 1, "It is too large: a WAD has at most 16,384 lumps."),
        (10, 1, "Its list of lumps is past its end, so it is cut short or damaged."),
        (30, 1, "Lump 1, \"wall\": a texture is from 1 to 4,096 pixels a side, and this one is 65552 × 8."),
        (38, 1, "Lump 1, \"wall\": it is cut short."),
        (clean.len() - 30, 1, "Lump 2, \"floor\": it is past the end of the file."),
    ] {
        assert_eq!(spoiled(at, byte).unwrap_err().0, cause);
    }
    assert!((0..clean.len()).filter_map(|at| spoiled(at, 255).ok()).all(|pictures| pictures.len() <= 2));
}

#[test]
fn pictures_go_to_the_materials_of_their_names_and_change_no_export() {
    let mut level = read("a.map", case_bytes("round-trip.map")).level;
    let (before, mut pictures) =
        (crate::map_reader::exported(&level).0, read_wad(wad(b"WAD2", &["FLOOR", "x", "spare"])).finish().unwrap());
    pictures[1].name = "pack/liquids/star_water".into();
    let supplied = supply_pictures(&level, &pictures, true);
    let textured =
        supplied.materials.iter().filter(|(_, it)| it.texture.is_some()).map(|(_, it)| (it.name.clone(), it.tile));
    assert_eq!((Vec::from_iter(textured), supplied.unused), (vec![("floor".into(), 0.5), ("*water".into(), 0.5)], 1));
    level
        .transact(|edit| Ok(edit.edit_settings(|it| std::mem::replace(&mut it.materials, supplied.materials))))
        .unwrap();
    assert!(crate::map_reader::exported(&level).0 == before);
    assert_eq!(supply_pictures(&level, &pictures, true).describe(), "Added 1 material.");
}

#[test]
fn paths_keep_their_backslashes_and_an_override_adds_to_its_class() {
    let text = r#"@PointClass = a [ b(string) : "B" : "c:\new\" : "x\ny" ] @OverrideClass = a [ c(string) ]"#;
    let fields = &fgd(text, &[]).unwrap().classes[0].fields;
    assert_eq!([&fields[0].default, &fields[0].help, &fields[1].key], ["c:\\new\\", "x\ny", "c"]);
}
