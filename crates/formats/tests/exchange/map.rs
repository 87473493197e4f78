use blockyard_formats::write_level;
use blockyard_geometry::Scene;
use blockyard_level::{Entity, Level, ShapeKind, Tier};
use glam::DVec3;
use proptest::prelude::*;

use crate::support::*;

/// From the origin to (64, 32, 128), with any further faces.
pub(crate) fn brush(texture: &str, more: &str) -> String {
    let planes = [
        "( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 )",
        "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 )",
        "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 )",
        "( 64 32 128 ) ( 64 33 128 ) ( 65 32 128 )",
        "( 64 32 128 ) ( 65 32 128 ) ( 64 32 129 )",
        "( 64 32 128 ) ( 64 32 129 ) ( 64 33 128 )",
    ];
    let faces = planes.into_iter().chain(more.lines()).map(|plane| format!("{plane} {texture} 0 0 0 1 1\n"));
    format!("{{\n{}}}\n", faces.collect::<String>())
}

pub(crate) fn entity(class: &str, rest: &str) -> String {
    format!("{{\n\"classname\" \"{class}\"\n{rest}}}\n")
}

fn small_map() -> String {
    entity("worldspawn", &format!("\"message\" \"Café\"\n\"wad\" \"C:\\wads\\\"\n{}", brush("{fence", "")))
        + &entity("info_player_start", "\"origin\" \"32 64 24\"\n\"angle\" \"90\"\n")
}

fn named<'a>(level: &'a Level, name: &str) -> &'a Entity {
    level.walk().find(|entity| entity.name == name).unwrap()
}

#[test]
fn a_box_becomes_a_block_in_metres_with_y_up_and_the_start_stands_on_its_feet() {
    let level = read("a.map", small_map()).level;
    let block = level.walk().find(|entity| entity.solid.is_some()).unwrap();
    assert_eq!(
        (block.pose.translation, block.solid.as_ref().unwrap().size),
        (DVec3::new(1.0, 2.0, -0.5), DVec3::new(2.0, 4.0, 1.0))
    );
    let start = named(&level, "info_player_start");
    assert!(start.components().player_start.is_some() && block.solid.as_ref().unwrap().is_plain());
    assert_eq!(start.pose, blockyard_level::Pose::at(DVec3::new(1.0, 0.0, -2.0)));
    let player = level.world().player;
    assert_eq!([player.height, player.step, player.jump], [1.75, 0.5625, 1.4]);
    assert_eq!(named(&level, "a").components().properties.as_ref().unwrap()["message"], "Café");
}

#[test]
fn however_it_was_saved_it_gives_the_same_level() {
    let (text, clean) = (small_map(), write_level(&read("a.map", small_map()).level));
    let spellings = [
        text.replace(" 0 0 0 1 1\n", " [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1\n"),
        text.replace(" 1 1\n", " 1 1 134217728 0 0 // detail\n"),
        text.replace("( ", "(").replace(" )", ")\t").replace("128", "1.28e2"),
        text.replace("{\n( ", "{\nbrushDef\n{\n( ")
            .replace("{fence", "( ( 1 0 0 ) ( 0 1 0 ) ) {fence")
            .replace("1 1\n}", "1 1\n}\n}"),
        format!("// Game: Quake\n{}", text.replace("\n(", " (")),
    ];

    let forms = |level: &blockyard_level::Level| {
        Vec::from_iter(level.walk().map(|it| (it.pose, it.components.clone(), it.solid.as_ref().map(|it| it.size))))
    };
    for spelling in spellings {
        assert_eq!(forms(&read("a.map", &spelling).level), forms(&read("a.map", &text).level), "{spelling}");
    }
    for bytes in as_people_save_it(&text) {
        let imported = read("a.MAP", &bytes);
        assert_eq!(
            (write_level(&imported.level), imported.notes),
            (clean.clone(), vec![]),
            "{}",
            String::from_utf8_lossy(&bytes)
        );
    }
}

#[test]
fn textures_and_classes_say_what_is_rendered_and_what_collides() {
    for (class, texture, expected) in [
        ("func_wall", "brick", (true, true)),
        ("worldspawn", "CLIP", (false, true)),
        ("worldspawn", "e1u1/clip", (false, true)),
        ("worldspawn", "sky4", (false, true)),
        ("worldspawn", "*water1", (true, false)),
        ("worldspawn", "base/skylight1", (true, true)),
        ("worldspawn", "common/nodrop", (false, false)),
        ("worldspawn", "e1u1/water4 0 0 0 1 1 32 8 0 //", (true, false)),
        ("func_door", "brick", (true, true)),
        ("func_door_rotating", "brick", (true, false)),
        ("func_illusionary", "brick", (true, false)),
        ("trigger_once", "brick", (false, false)),
    ] {
        let level = read("a.map", entity(class, &brush(texture, ""))).level;
        let solid = level.walk().find_map(|entity| entity.solid.as_ref()).unwrap();
        assert_eq!((solid.rendered, solid.collides), expected, "{class} {texture}");
    }
}

#[test]
fn groups_layers_lights_and_keys_carry_over() {
    let keys =
        |pairs: &[&str]| pairs.iter().map(|pair| format!("\"{}\"\n", pair.replace('=', "\" \""))).collect::<String>();
    let text = entity("light", &keys(&["origin=0 0 64", "light=320", "_color=1 0 0", "style=5", "_tb_group=2"]))
        + &entity(
            "func_group",
            &(keys(&["_tb_type=_tb_group", "_tb_name=Lamp", "_tb_id=2", "_tb_layer=1"]) + &brush("a", "")),
        )
        + &entity("func_group", &keys(&["_tb_type=_tb_layer", "_tb_name=Roof", "_tb_id=1", "_tb_layer_hidden=1"]));
    let level = read("a.map", text).level;
    let (light, layer) = (named(&level, "light"), named(&level, "Roof"));
    assert_eq!(Vec::from_iter(level.lineage(light.id).map(|it| &*it.name)), ["light", "Lamp", "Roof", "a"]);
    assert_eq!((layer.hidden, layer.tier()), (true, Some(Tier::Zone)));
    assert_eq!(light.components().light.map(|it| (it.range, it.colour.0)), Some((10.0, [255, 0, 0])));
    assert_eq!(light.components().properties.as_ref().unwrap()["style"], "5");
}

#[test]
fn nearly_coplanar_faces_give_a_closed_solid_of_the_right_volume() {
    for dip in [32.0, 1.0, 0.01, 1e-3, 1e-5, 1e-8] {
        let level = read(
            "a.map",
            entity("worldspawn", &brush("a", &format!("( 32 0 128 ) ( 32 1 128 ) ( 64 0 {} )", 128.0 - dip))),
        )
        .level;
        let (scene, solid) = (Scene::new(&level), level.walk().find(|it| it.solid.is_some()).unwrap());
        assert!((scene.body(solid.id).unwrap().volume() - (8.0 - dip / 64.0)).abs() < 1e-4, "{dip}");
        assert!(dip < 0.01 || solid.solid.as_ref().unwrap().shape.kind() == ShapeKind::Convex);
    }
}

#[test]
fn bad_brushes_and_patches_are_reported_by_line_and_the_rest_still_comes() {
    let open = brush("a", "").replacen("( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 )", "//", 1);
    let patch = "{\npatchDef2\n{\na\n( 3 3 0 0 0 )\n( ( ( 0 0 0 0 0 ) ) )\n}\n}\n".into();
    let bad =
        [open, brush("a", "").replace("65", "nan"), brush("a", "( 0 0 0 ) ( 1 1 1 ) ( 2 2 2 )"), patch, brush("a", "")];
    let imported = read("a.map", entity("worldspawn", &bad.concat()));
    assert_eq!((imported.level.solid_count(), imported.notes.len()), (1, 4));
    let unclosed = read("a.map", entity("worldspawn", &brush("a", "").repeat(3).replacen("}", "", 1)));
    assert!(unclosed.level.solid_count() == 2 && unclosed.notes[0].contains("line 3 was left out: its closing brace"));
    for (note, words) in imported.notes.iter().zip([
        ["line 3 ", "not closed"],
        ["line 11 ", "nan"],
        ["line 19 ", "in line"],
        ["line 28", "3 by 3"],
    ]) {
        assert!(words.iter().all(|word| note.contains(word)), "{note}");
    }
}

#[test]
fn a_file_that_is_cut_short_or_is_no_map_is_refused() {
    let text = entity("worldspawn", &brush("a", ""));
    (1..text.len() - 1).for_each(|length| assert!(refusal("a.map", &text[..length]).contains("cut short")));
    assert!(refusal("a.map", "{\"version\":3}").contains("Line 1"));
    survives_damage("a.map", include_bytes!("../fixtures/yard.map"));
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn a_map_with_words_swapped_is_refused_or_can_be_saved(swaps in prop::collection::vec(any::<(usize, usize)>(), 1..6)) {
        const WORDS: [&str; 10] = ["0", "-1e9", "1e-9", "nan", "{", "}", "(", "\"", "patchDef2", "33"];
        let text = include_str!("../fixtures/yard.map");
        let mut words: Vec<_> = text.split(' ').collect();
        for (at, word) in swaps {
            let at = at % words.len();
            words[at] = WORDS[word % WORDS.len()];
        }
        if let Ok(imported) = read_with("a.map", words.join(" "), &[]) {
            prop_assert!(blockyard_formats::read_level(write_level(&imported.level).as_bytes()).is_ok());
        }
    }
}

#[test]
fn the_units_to_the_metre_can_be_changed() {
    let options = blockyard_formats::ImportOptions { units_per_metre: 64.0, ..Default::default() };
    let companions = blockyard_formats::Companions::of_files(Default::default());
    let level = blockyard_formats::import("a.map", small_map().into(), companions, options).finish().unwrap().level;
    assert_eq!(level.walk().find_map(|entity| entity.solid.as_ref()).unwrap().size, DVec3::new(1.0, 2.0, 0.5));
}

#[test]
fn a_quote_at_the_end_of_a_line_and_a_doom_3_map_are_read() {
    let level = case("quote-at-line-end.map").level;
    let message = &named(&level, "info_sign").components().properties.as_ref().unwrap()["message"];
    assert_eq!((level.solid_count(), message.as_str()), (1, Some("The gate says \"closed\"\nTry the cellar")));
    let text = String::from_utf8(case_bytes("doom3.map")).unwrap();
    let moved =
        text.replace("\"worldspawn\"", "\"func_static\"\n\"origin\" \"0 0 32\"\n\"rotation\" \"0 1 0 -1 0 0 0 0 1\"");
    for (text, min) in [(text, [0.0, 0.0, -2.0]), (moved, [-2.0, 1.0, -2.0])] {
        let level = read("a.map", text).level;
        let bounds = Scene::new(&level).body(level.walk().find(|it| it.solid.is_some()).unwrap().id).unwrap().bounds();
        assert!(
            bounds.min.abs_diff_eq(min.into(), 1e-6) && bounds.size().abs_diff_eq(DVec3::splat(2.0), 1e-6),
            "{bounds:?}"
        );
    }
}

#[test]
fn a_doom_3_start_is_at_its_feet_already() {
    let level = read("a.map", "Version 2\n".to_owned() + &entity("info_player_start", "\"origin\" \"0 0 32\"\n")).level;
    assert_eq!(named(&level, "info_player_start").pose.translation, DVec3::Y);
}

#[test]
fn the_default_layer_has_its_own_switches_and_odd_nesting_loses_nothing() {
    let container = |kind: &str, more: &str| {
        entity("func_group", &format!("\"_tb_type\" \"{kind}\"\n\"_tb_name\" \"{kind}\"\n\"_tb_id\" \"1\"\n{more}"))
    };
    let text =
        entity("worldspawn", &format!("\"_tb_layer_omit_from_export\" \"1\"\n\"wad\" \"a\"\n{}", brush("a", "")))
            + &entity("worldspawn", "\"wad\" \"b\"\n\"message\" \"c\"\n")
            + &container("_tb_layer", &brush("b", ""))
            + &container("_tb_group", "\"_tb_group\" \"1\"\n");
    let imported = read("a.map", text);
    assert_eq!(imported.notes, ["A group that was inside itself was moved out."]);
    let keys = named(&imported.level, "a").components().properties.clone().unwrap();
    assert!(keys["wad"] == "a" && keys["message"] == "c");
    let back = crate::export::through_glb(&imported.level, blockyard_formats::ExportFormat::Glb);
    assert_eq!((triangles(&back).len(), &*own_material(&back).name), (12, "b"));
}
