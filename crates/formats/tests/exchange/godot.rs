//! Godot 4's import, as `ResourceImporterScene::_pre_fix_node` and `GLTFLight::to_node` have it.

use blockyard_formats::{ExportFormat, read_level};
use blockyard_geometry::{Collision, Scene};
use blockyard_level::{Entity, Level};
use serde_json::{Value, json};

use crate::export::{glb_json, level, through_glb};
use crate::support::*;

fn has_hint(name: &Value, hint: &str) -> bool {
    let name = name.as_str().unwrap_or_default().replace(['.', ':', '@', '/', '"', '%'], "_").to_lowercase();
    let name = name.trim_end_matches(|letter: char| letter.is_ascii_digit() || letter <= ' ' || letter == '_');
    name.contains(&format!("${hint}")) || ["-", "_"].iter().any(|sign| name.ends_with(&format!("{sign}{hint}")))
}

#[derive(Debug, Default, PartialEq)]
struct Arrived {
    bodies: Vec<String>,
    meshes: usize,
    lights: usize,
    cameras: usize,
}

fn import(level: &Level) -> Arrived {
    let (file, mut arrived) = (glb_json(level, ExportFormat::GlbForGodot), Arrived::default());
    let nodes = file["nodes"].as_array().unwrap();
    let asks_for_body = |node: &&Value| ["col", "colonly"].iter().any(|hint| has_hint(&node["name"], hint));
    // A mesh keeps the shapes that were made for it, and gives them to every other node that has it.
    let colliding = Vec::from_iter(nodes.iter().filter(asks_for_body).map(|node| &node["mesh"]));
    for node in nodes.iter().rev() {
        for hint in ["noimp", "occ", "occonly", "navmesh", "convcol", "convcolonly", "rigid", "vehicle", "wheel"] {
            assert!(!has_hint(&node["name"], hint), "{node}");
        }
        // A node becomes one of these, the first that it has.
        if !node["mesh"].is_null() {
            arrived.meshes += usize::from(!has_hint(&node["name"], "colonly"));
            arrived.bodies.extend(colliding.contains(&&node["mesh"]).then(|| node["name"].as_str().unwrap().into()));
        } else if !node["camera"].is_null() {
            arrived.cameras += 1;
        } else {
            arrived.lights += usize::from(!node["extensions"]["KHR_lights_punctual"].is_null());
        }
    }
    for material in file["materials"].as_array().into_iter().flatten() {
        assert!(!has_hint(&material["name"], "alpha") && !has_hint(&material["name"], "vcol"), "{material}");
    }
    arrived
}

#[test]
fn only_what_collides_has_a_body_and_every_light_and_camera_arrives() {
    assert_eq!(import(&case("godot-door.map").level).bodies.len(), 1);
    let twins = read_level(&case_bytes("godot-twins.blockyard")).unwrap();
    assert_eq!(
        import(&twins),
        Arrived { bodies: vec!["Wall-col".into(), "Lamp-col".into()], meshes: 5, lights: 2, cameras: 1 }
    );
}

#[test]
fn the_examples_arrive_whole() {
    for name in ["arena", "lanes", "heist", "gym", "island"] {
        let path = format!("{}/../../web/levels/{name}.blockyard", env!("CARGO_MANIFEST_DIR"));
        let level = read_level(&std::fs::read(&path).unwrap()).unwrap();
        let (scene, arrived) = (Scene::new(&level), import(&level));
        let stays_out =
            |it: &Entity| it.group.is_some_and(|it| it.omitted) || it.components().mover.is_some_and(|it| it.fits);
        let colliding = level.walk().filter(|it| !level.lineage(it.id).any(|it| stays_out(it)));
        let colliding =
            colliding.filter(|it| scene.body(it.id).is_some_and(|body| body.collision() != Collision::None));
        let lights = level.walk().filter(|it| it.components().light.is_some());
        assert_eq!((arrived.bodies.len(), arrived.lights), (colliding.count(), lights.count()), "{path:?}");
    }
}

#[test]
fn no_name_reads_as_a_hint_and_each_comes_back() {
    for name in [
        "steering_wheel",
        "Car-Vehicle_02",
        "a.col.001",
        "old$noimp wall",
        "x_colonly 3",
        "Pane-alpha",
        "_occ",
        "wheelbarrow_a",
    ] {
        let (text, block) = (json!(name), r#""block": {"size": [1, 1, 1]}, "material": 32, "collides": false"#);
        let own = level(&format!(
            r#""materials": [{{"id": 32, "name": {text}}}], "entities": [{{"name": {text}, {block}}}]"#
        ));
        assert_eq!(import(&own), Arrived { meshes: 1, ..Default::default() }, "{name}");
        assert_eq!(through_glb(&own, ExportFormat::GlbForGodot).walk().next().unwrap().name, name);
    }
}

#[test]
fn a_light_is_within_a_stop_of_the_editors_over_the_middle_of_its_range() {
    for (intensity, range) in [(8.0, 10.0), (0.5, 4.0), (300.0, 80.0)] {
        let own = level(&format!(r#""entities": [{{"light": {{"intensity": {intensity}, "range": {range}}}}}]"#));
        let file = glb_json(&own, ExportFormat::GlbForGodot);
        let energy = file["extensions"]["KHR_lights_punctual"]["lights"][0]["intensity"].as_f64().unwrap();
        for distance in [0.2, 0.4, 0.6].map(|share| share * range) {
            // Both fade toward the range in the same way.
            let ratio = (energy / distance) / (1.5 * intensity / (distance * distance + 0.5));
            assert!((0.5..2.0).contains(&ratio), "{ratio} at {distance}");
        }
    }
}
