use blockyard_formats::ExportFormat;
use blockyard_level::{Entity, Level, LightKind};
use glam::DVec3;
use serde_json::json;

use crate::export::{glb_json, level, through_glb};
use crate::gltf::triangle;
use crate::map::entity;
use crate::support::*;

fn faces(level: &Level, entity: &Entity, way: DVec3) -> bool {
    (level.world_pose(entity.id).rotation * DVec3::NEG_Z).abs_diff_eq(way.normalize(), 1e-6)
}

fn with_keys(class: &str, keys: &str) -> Level {
    let pairs = String::from_iter(keys.split(',').map(|pair| format!("\"{}\"\n", pair.replace('=', "\" \""))));
    read("a.map", entity(class, &pairs) + &entity("info_null", "\"targetname\" \"t\"\n\"origin\" \"0 80 0\"\n")).level
}

#[test]
fn a_maps_lights_are_what_the_compilers_make_them() {
    let level = case("lights.map").level;
    let noted = |note: &str| {
        level
            .walk()
            .find(|it| it.components().properties.as_ref().is_some_and(|it| it.get("note") == Some(&json!(note))))
            .unwrap()
    };
    let cones = ["targeted", "angle0", "cone"]
        .map(|note| noted(note).components().light.map(|it| (it.kind, it.angle)).unwrap());
    assert_eq!(cones, [40.0, 40.0, 90.0].map(|angle| (LightKind::Spot, angle)));
    assert!(["targeted", "angle0", "down"].iter().all(|note| faces(&level, noted(note), DVec3::NEG_Y)));
    assert_eq!((noted("sun").components().light, noted("far").components().light.unwrap().range), (None, 100.0));
    assert_eq!((level.world().sun.elevation, level.world().sun.azimuth), (60.0, 270.0));
    for (class, keys, lamp) in [
        ("light", "_surface=*lava1", None),
        ("light", "_sunlight2=1", None),
        ("light", "light=-100", None),
        ("light", "target=nobody", Some((9.375, 60.0))),
        ("light", "light=200,delay=2", Some((20.0, 60.0))),
        ("light", "light=200,delay=2.0", Some((20.0, 60.0))),
        ("light", "light=200,delay=inverse2", Some((20.0, 60.0))),
        ("light", "_falloff=64", Some((2.0, 60.0))),
        ("light", "target=t,radius=64", Some((9.375, 90.0))),
        ("light_spot", "_light=255 255 128 320,_cone=10,_cone2=30", Some((10.0, 60.0))),
    ] {
        let level = with_keys(class, keys);
        assert_eq!(level.walk().find_map(|it| it.components().light).map(|it| (it.range, it.angle)), lamp, "{keys}");
    }
    for (class, keys) in
        [("light_environment", "pitch=-30,angles=0 90 0"), ("worldspawn", "_sunlight=200,_sun_mangle=90 -30 0")]
    {
        let sun = with_keys(class, keys).world().sun;
        assert_eq!((sun.elevation, sun.azimuth), (30.0, 180.0), "{class}");
    }
}

#[test]
fn every_way_of_giving_an_orientation_is_read() {
    let (north, up) = (DVec3::NEG_Z, DVec3::Y);
    for (class, keys, way) in [
        ("item", "angle=90", north),
        ("item", "angle=-1", up),
        ("item", "angles=0 -2 0", -up),
        ("item", "angles=45 90 30", north - up),
        ("item", "angle=0,target=t", DVec3::X),
        ("item", "rotation=0 1 0 -1 0 0 0 0 1", north),
        ("info_intermission", "mangle=45 90 0", north - up),
        ("info_player_intermission", "target=t", north),
        ("light", "mangle=90 45 0", north + up),
        ("light_spot", "angles=-45 90 0", north - up),
        ("light_spot", "angles=0 90 0,pitch=-90", -up),
    ] {
        let level = with_keys(class, keys);
        assert!(faces(&level, level.walk().find(|it| it.name == class).unwrap(), way), "{class} {keys}");
    }
    let rolled = with_keys("item", "angles=0 0 90");
    assert!((rolled.walk().nth(1).unwrap().pose.rotation * up).abs_diff_eq(DVec3::Z, 1e-6));
}

#[test]
fn a_mirrored_spot_shines_the_mirrored_way_and_as_far_as_its_brightness_carries() {
    let level = case("mirrored-spot.gltf").level;
    let spot = level.walk().find(|it| it.name == "Spot").unwrap();
    assert!(faces(&level, spot, DVec3::X));
    assert_eq!(spot.components().light.map(|it| (it.intensity, it.range)), Some((10.61, 32.573)));
}

#[test]
fn an_intensity_of_one_is_3219_candela_and_comes_back_as_it_was() {
    let own = level(r#""entities": [{"light": {"intensity": 0.1}, "block": {"size": [1, 1, 1]}}]"#);
    let lights = &glb_json(&own, ExportFormat::Glb)["extensions"]["KHR_lights_punctual"]["lights"];
    assert_eq!(lights[0]["intensity"].as_f64().unwrap().round(), 322.0);
    for format in [ExportFormat::Glb, ExportFormat::GlbForGodot] {
        let light_of = |level: &Level| level.walk().find_map(|it| it.components().light);
        assert_eq!(light_of(&through_glb(&own, format)), light_of(&own));
    }
    let from_blender = triangle(&[
        ("/extensions", json!({ "KHR_lights_punctual": { "lights": [{ "type": "point", "intensity": 32186 }] } })),
        ("/nodes/0/extensions", json!({ "KHR_lights_punctual": { "light": 0 } })),
    ]);
    assert_eq!(read("a.gltf", from_blender).level.walk().find_map(|it| it.components().light).unwrap().intensity, 10.0);
}

#[test]
fn a_colour_a_little_over_one_is_bright_and_a_second_sun_is_noted() {
    let light = with_keys("light", "_color=1.25 1 0").walk().find_map(|it| it.components().light).unwrap();
    assert_eq!(light.colour.0, [255, 204, 0]);
    let sun = |pitch: i32| entity("light", &format!("\"_sun\" \"1\"\n\"mangle\" \"0 {pitch} 0\"\n"));
    let two = read("a.map", sun(-30) + &sun(-60));
    assert!(two.level.world().sun.elevation == 30.0 && two.notes[0].contains("one sun"));
}

#[test]
fn what_another_program_changed_outranks_the_marks_and_an_unused_light_sets_no_unit() {
    let lit = |intensities: &[f64], extras| {
        let lights = Vec::from_iter(intensities.iter().map(|it| json!({ "type": "point", "intensity": it })));
        let file = triangle(&[
            ("/extensions", json!({ "KHR_lights_punctual": { "lights": lights } })),
            ("/nodes/0/extensions", json!({ "KHR_lights_punctual": { "light": 0 } })),
            ("/nodes/0/extras", extras),
        ]);
        read("a.gltf", file)
            .level
            .walk()
            .find_map(|it| Some((it.name.clone(), it.components().light?.intensity)))
            .unwrap()
    };
    assert_eq!(lit(&[32186.0], json!({ "blockyard": { "intensity": 1, "name": "Old" } })), ("Café".into(), 10.0));
    assert_eq!(lit(&[1.0, 600.0], json!({})).1, 0.212);
}
