//! A map that is opened goes out as it came, but for what was edited.

use blockyard_formats::{read_level, read_link, write_level, write_link};
use blockyard_level::{Colour, Entity, EntityId, Level, Pose};
use glam::{DQuat, DVec3};

use crate::map_reader::{differences, exported, parsed};
use crate::support::{case_bytes, read};

fn reopened(map: &[u8]) -> Level {
    read_level(write_level(&read("a.map", map).level).as_bytes()).unwrap()
}

fn find(level: &Level, wanted: impl Fn(&Entity) -> bool) -> EntityId {
    level.walk().find(|it| wanted(it)).unwrap().id
}

fn shifted(level: &Level, id: EntityId, motion: Pose) -> Level {
    let mut level = level.clone();
    level.transact(|edit| edit.shift(id, motion)).unwrap();
    level
}

fn goes_out_as_it_came(map: &[u8]) {
    let level = reopened(map);
    let (out, _) = exported(&level);
    let found = differences(&parsed(map), &parsed(&out));
    assert!(found.is_empty(), "{} differences: {:#?}", found.len(), &found[..found.len().min(3)]);
    assert!(exported(&reopened(&out)).0 == out, "a second trip changes it");
    assert!(exported(&read_link(&write_link("", &level, None).unwrap()).unwrap().level).0 == out, "a link changes it");
    let brush = find(&level, |it| it.solid.is_some() && it.components.is_none());
    let moved = exported(&shifted(&level, brush, Pose::at(DVec3::new(0.25, 1.0, -3.0)))).0;
    assert!(matches!(&differences(&parsed(&out), &parsed(&moved))[..], [only] if only.starts_with("brush")));
    assert_eq!(out.split(|it| *it == b'\n').count(), moved.split(|it| *it == b'\n').count());
}

#[test]
fn a_map_goes_out_as_it_came() {
    goes_out_as_it_came(&case_bytes("round-trip.map"));
    assert!(read("a.map", case_bytes("round-trip.map")).is_whole);
}

#[test]
#[ignore = "needs BLOCKYARD_SAMPLES"]
fn real_maps_go_out_as_they_came() {
    for name in ["old-start", "lqdm2", "e0m1", "e2m2"] {
        goes_out_as_it_came(
            &std::fs::read(format!("{}/map/{name}.map", std::env::var("BLOCKYARD_SAMPLES").unwrap())).unwrap(),
        );
    }
}

#[test]
fn high_bit_letters_escaped_quotes_and_paths_go_out_byte_for_byte() {
    let lines: [&[u8]; 4] = [
        b"\"message\" \"\xC7\xEF\xEC\xE4 \x80\xFF\\n\"\n",
        "\"name\" \"Café\"\n".as_bytes(),
        b"\"said\" \"a \\\"b\\\" c\"\n",
        b"\"wad\" \"c:\\gfx\\\"\n",
    ];
    let (out, notes) =
        exported(&reopened(&[b"{\n\"classname\" \"worldspawn\"\n", &lines.concat()[..], b"}\n"].concat()));
    assert!(
        lines.iter().all(|line| out.windows(line.len()).any(|it| it == *line)) && notes.is_empty(),
        "{}",
        String::from_utf8_lossy(&out)
    );
}

#[test]
fn a_locked_texture_goes_with_a_brush_that_moves_turns_or_is_mirrored() {
    let level = reopened(&case_bytes("round-trip.map"));
    let id = find(&level, |it| it.solid.as_ref().is_some_and(|it| !it.is_plain()));
    let pixels = |level: &Level| {
        let map = parsed(&exported(level).0);
        let brush = map[0].brushes.iter().find(|it| it.0.len() == 5).unwrap();
        let on =
            |face: &crate::map_reader::Face| {
                Vec::from_iter(
                    brush.corners().into_iter().filter(|it| (face.normal.dot(*it) - face.distance).abs() < 1e-3).map(
                        |it| (face.texture.clone(), (face.pixel_at(it) * 10.0 + 0.123).floor().as_ivec2().to_array()),
                    ),
                )
            };
        std::collections::BTreeSet::from_iter(brush.0.iter().flat_map(on))
    };
    let turned = shifted(
        &level,
        id,
        Pose {
            translation: DVec3::new(3.1, 2.0, 1.0),
            rotation: DQuat::from_rotation_y(0.6) * DQuat::from_rotation_x(1.0),
        },
    );
    let mut mirrored = turned.clone();
    mirrored.transact(|edit| edit.edit_solid(id, |solid| solid.flip(0))).unwrap();
    assert_eq!([pixels(&turned), pixels(&mirrored)], [pixels(&level), pixels(&level)]);
}

#[test]
fn keys_that_stand_for_a_pose_or_a_light_follow_the_entity() {
    let mut level = reopened(&case_bytes("round-trip.map"));
    let turn = Pose { translation: DVec3::X, rotation: DQuat::from_rotation_y(std::f64::consts::FRAC_PI_2) };
    for class in ["monster_army", "func_door", "info_intermission", "info_player_start"] {
        level = shifted(&level, find(&level, |it| it.class() == Some(class)), turn);
    }
    level = shifted(&level, find(&level, |it| it.name == "Pillar"), Pose::at(DVec3::X));
    let lamp = find(&level, |it| it.class() == Some("light"));
    level
        .transact(|edit| {
            edit.edit(lamp, |it| {
                it.edit_components(|it| it.light.as_mut().map(|it| (it.colour, it.range) = (Colour([255, 0, 0]), 12.5)))
                    .ok_or(blockyard_level::Refusal(String::new()))
            })
        })
        .unwrap();
    let map = parsed(&exported(&level).0);
    let keys = |class: &str, keys: [&str; 2]| {
        keys.map(|key| map.iter().find(|it| it.key("classname") == class).unwrap().key(key))
    };
    assert_eq!(keys("monster_army", ["origin", "angle"]), ["-32 32 24", "135"]);
    assert_eq!(keys("info_player_start", ["origin", "angle"]), ["32 0 24", "90"]);
    assert_eq!(keys("func_door", ["origin", "angle"]), ["", "270"]);
    assert_eq!(keys("info_intermission", ["mangle", "angle"]), ["20 120 5", ""]);
    assert_eq!(keys("light", ["light", "_color"]), ["400", "1 0 0"]);
    assert!(map.iter().any(|it| it.key("_tb_transformation") == "1 0 0 96 0 1 0 0 0 0 1 0 0 0 0 1"));
    let (scene, roots) = (blockyard_geometry::Scene::new(&level), level.children(None).iter().collect());
    let glb = blockyard_formats::export(
        level,
        scene,
        roots,
        blockyard_formats::ExportFormat::Glb,
        "a.glb".into(),
        blockyard_formats::NATIVE_DECODER,
    );
    let glb = String::from_utf8_lossy(&glb.finish().unwrap().files[0].bytes).into_owned();
    assert!(glb.contains(r#""angle":"135","blockyard":{"enemy""#) && glb.contains(r#""class":"monster_army""#));
}

#[test]
fn a_copy_of_a_group_gets_an_id_of_its_own() {
    let mut level = reopened(&case_bytes("round-trip.map"));
    let group = find(&level, |it| it.name == "Pillar");
    level.transact(|edit| edit.copy_subtrees(&[group])).unwrap();
    let map = parsed(&exported(&level).0);
    assert_eq!(Vec::from_iter(map.iter().map(|it| it.key("_tb_id")).filter(|id| !id.is_empty())), ["4", "7", "1"]);
}

#[test]
fn a_patch_is_a_mesh_and_goes_out_as_it_came() {
    let patch = "patchDef2\n{\nbase_wall/arch\n( 3 3 0 0 0 )\n(\n( ( 0 0 0 0 0 ) ( 0 0 32 0 0.5 ) ( 0 0 64 0 1 ) )\n( ( 64 0 0 0.5 0 ) ( 64 0 32 0.5 0.5 ) ( 64 0 64 0.5 1 ) )\n( ( 64 64.5 0 1 0 ) ( 64 64.5 32 1 0.5 ) ( 64 64.5 64 1 1 ) )\n)\n}\n";
    let level = reopened(format!("{{\n\"classname\" \"worldspawn\"\n{{\n{patch}}}\n}}\n").as_bytes());
    assert_eq!(crate::support::extent(&level), (72, [[0.0, 0.0, -2.0156], [2.0, 2.0, 0.0]]));
    let out = String::from_utf8(exported(&level).0).unwrap();
    assert!(out.contains(patch), "{out}");
}

#[test]
fn what_the_games_go_by_is_kept_and_what_cannot_be_is_named() {
    let map = String::from_utf8(case_bytes("round-trip.map")).unwrap().replace("// Game: Quake 2\n", "");
    let mixed = map
        .replacen(") floor", ") *lava", 1)
        .replace("\"angle\" \"180\"", "\"wait\" \"1\"\n\"wait\" \"5\"\n\"angle\" \"90\"");
    let mut level = reopened(mixed.as_bytes());
    level
        .transact(|edit| {
            Ok(edit.edit_settings(|it| std::mem::replace(&mut it.world.units, blockyard_level::Units::Source)))
        })
        .unwrap();
    let out = exported(&level).0;
    assert!(differences(&parsed(mixed.as_bytes()), &parsed(&out)).is_empty() && out.starts_with(b"// entity 0"));
    assert_eq!(parsed(&out)[0].brushes[0].0[0].texture, "*lava");
    let door = find(&level, |it| it.class() == Some("func_door"));
    let turned =
        exported(&shifted(&level, door, Pose::turn_about(DVec3::ZERO, DQuat::from_rotation_y(-90_f64.to_radians())))).0;
    assert!(
        String::from_utf8(turned)
            .unwrap()
            .contains("\"angle\" \"360\"\n\"targetname\" \"gate\"\n\"wait\" \"1\"\n\"wait\" \"5\"")
    );
    for odd in ["5 9 90 2 2 //TX1", "5 nan 90 2 2", "5 9 90 2 2 0 1 300 255 128 0"] {
        let imported = read("a.map", map.replacen("5 9 90 2 2", odd, 1));
        assert!(!imported.is_whole && imported.notes[0].ends_with("line 8."), "{:?}", imported.notes);
    }
}
