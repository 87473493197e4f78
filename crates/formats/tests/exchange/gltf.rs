use base64::Engine as _;
use blockyard_formats::write_level;
use glam::{DMat4, DQuat, DVec3};
use serde_json::{Value, json};

use crate::support::*;

const CORNERS: [DVec3; 3] = [DVec3::ZERO, DVec3::X, DVec3::Y];

pub(crate) fn data_url(numbers: &[f32]) -> String {
    format!(
        "data:application/octet-stream;base64,{}",
        base64::prelude::BASE64_STANDARD.encode(bytemuck::cast_slice(numbers))
    )
}

/// One triangle that faces +Z, with changes by JSON pointer.
pub(crate) fn triangle(changes: &[(&str, Value)]) -> String {
    let mut file = json!({
        "asset": { "version": "2.0" },
        "scenes": [{ "nodes": [0] }],
        "nodes": [{ "name": "Café", "mesh": 0 }],
        "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 } }] }],
        "accessors": [{ "bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3" }],
        "bufferViews": [{ "buffer": 0, "byteLength": 36 }],
        "buffers": [{ "byteLength": 36, "uri": data_url(&[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0]) }],
    });
    for (pointer, value) in changes {
        let (owner, key) = pointer.rsplit_once('/').unwrap();
        match file.pointer_mut(owner).unwrap() {
            Value::Array(list) => list.push(value.clone()),
            object => object[key] = value.clone(),
        }
    }
    serde_json::to_string_pretty(&file).unwrap()
}

#[test]
fn a_turned_child_of_an_unevenly_scaled_node_keeps_its_world_positions_and_its_front() {
    let turn = DQuat::from_rotation_z(0.5);
    for scale in [DVec3::new(3.0, 1.0, 0.5), DVec3::new(-2.0, 1.0, 1.0), DVec3::splat(-2.0), DVec3::splat(0.01)] {
        let nodes = json!([
            { "scale": scale.to_array(), "translation": [1, 2, 3], "children": [1] },
            { "mesh": 0, "rotation": turn.to_array(), "translation": [1, 0, 0] },
        ]);
        let matrix = DMat4::from_scale_rotation_translation(scale, DQuat::IDENTITY, DVec3::new(1.0, 2.0, 3.0))
            * DMat4::from_rotation_translation(turn, DVec3::X);
        let found = triangles(&read("a.gltf", triangle(&[("/nodes", nodes)])).level)[0];
        for corner in CORNERS.map(|corner| matrix.transform_point3(corner)) {
            assert!(found.iter().any(|it| it.abs_diff_eq(corner, 2e-4)), "{scale}: {corner} in {found:?}");
        }
        assert_eq!(area_vector(found).z.signum(), scale.z.signum());
    }
}

#[test]
fn a_skinned_mesh_stands_where_its_joints_put_it_and_the_bones_are_left_out() {
    let file = triangle(&[
        ("/nodes", json!([{ "mesh": 0, "skin": 0, "translation": [9, 9, 9] }, { "translation": [0, 5, 0] }])),
        ("/scenes/0/nodes", json!([0, 1])),
        ("/skins", json!([{ "joints": [1] }])),
        ("/buffers/+", json!({ "byteLength": 48, "uri": data_url(&[1.0, 0.0, 0.0, 0.0].repeat(3)) })),
        ("/bufferViews/+", json!({ "buffer": 1, "byteLength": 48 })),
        ("/accessors/+", json!({ "componentType": 5121, "count": 3, "type": "VEC4" })),
        ("/accessors/+", json!({ "bufferView": 1, "componentType": 5126, "count": 3, "type": "VEC4" })),
        ("/meshes/0/primitives/0/attributes", json!({ "POSITION": 0, "JOINTS_0": 1, "WEIGHTS_0": 2 })),
    ]);
    let level = read("a.gltf", file).level;
    assert_eq!((level.len(), triangles(&level)), (1, vec![CORNERS.map(|corner| corner + DVec3::Y * 5.0)]));
}

#[test]
fn however_it_was_saved_it_gives_the_same_level() {
    let clean = write_level(&read("a.gltf", triangle(&[])).level);
    assert!(clean.contains("Café"));
    opens_with_a_note_as_latin_1("a.gltf", &triangle(&[]), &[]);
    for bytes in as_people_save_it(&triangle(&[])) {
        assert_eq!(write_level(&read("a.GLTF", bytes).level), clean);
    }
    let numbers = [0.0_f32, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0, 0.0];
    for uri in ["data/my%20mesh.bin", "data\\my mesh.bin", "./DATA/My Mesh.BIN", "C:\\work\\data\\my mesh.bin"] {
        let file = triangle(&[("/buffers/0/uri", uri.into())]);
        let imported = read_with("a.gltf", file, &[("data/my mesh.bin", bytemuck::cast_slice(&numbers))]).unwrap();
        assert_eq!(write_level(&imported.level), clean);
    }
}

#[test]
fn what_is_wrong_is_named() {
    let indices = json!({ "bufferView": 0, "byteOffset": 12, "componentType": 5125, "count": 6, "type": "SCALAR" });
    for (changes, cause) in [
        (vec![("/extensionsRequired", json!(["KHR_gaussian_splatting"]))], "KHR_gaussian_splatting"),
        (vec![("/buffers/0/uri", json!("gone.bin"))], "\"gone.bin\" is missing"),
        (vec![("/buffers/0/uri", json!("https://example.org/a.bin"))], "never fetched"),
        (vec![("/buffers/0/uri", json!("../a.bin"))], "outside the model's folder"),
        (vec![("/buffers/0/byteLength", json!(1_u64 << 50))], "cut short"),
        (vec![("/buffers/0/uri", json!(data_url(&[f32::NAN; 9])))], "not finite"),
        (vec![("/bufferViews/0/byteOffset", json!(u64::MAX))], "past the end"),
        (vec![("/bufferViews/0/byteStride", json!(u64::MAX))], "past the end"),
        (vec![("/accessors/0/count", json!(6))], "past the end"),
        (
            vec![("/accessors/0/count", json!(4_000_000_000_u64)), ("/accessors/0/bufferView", Value::Null)],
            "5,000,000 triangles",
        ),
        (vec![("/accessors/+", indices), ("/meshes/0/primitives/0/indices", json!(1))], "out of range"),
        (vec![("/nodes/0/mesh", json!(7))], "mesh 7, which is out of range"),
        (vec![("/nodes/0/translation", json!([1e30, 0, 0]))], "1,000 km"),
        (vec![("/nodes/0/scale", json!([1e300, 1, 1]))], "not finite"),
        (vec![("/asset/version", json!("1.0"))], "only glTF 2.0"),
    ] {
        let reason = refusal("a.gltf", triangle(&changes));
        assert!(reason.contains(cause), "{reason}");
    }
}

#[test]
fn a_missing_texture_is_named_and_the_mesh_still_comes() {
    let file = triangle(&[
        ("/meshes/0/primitives/0/material", json!(0)),
        ("/materials", json!([{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }])),
        ("/textures", json!([{ "source": 0 }])),
        ("/images", json!([{ "uri": "Textures/wood.png" }])),
    ]);
    assert_eq!(read("a.gltf", &file).notes, ["A texture was left out: \"Textures/wood.png\" is missing."]);
    let whole = read_with("a.gltf", &file, &[("wood.png", PNG)]).unwrap();
    assert_eq!((whole.notes.len(), whole.level.materials().textures().count()), (0, 1));
}

#[test]
fn no_damage_makes_it_panic_and_a_glb_cut_anywhere_is_refused() {
    let glb =
        &crate::export::exported(&read("a.gltf", triangle(&[])).level, blockyard_formats::ExportFormat::Glb)[0].bytes;
    (4..glb.len()).for_each(|length| assert!(refusal("a.glb", &glb[..length]).contains("cut short")));
    survives_damage("a.glb", glb);
}

#[test]
fn a_material_comes_with_its_colour_its_finish_and_the_texture_beside_the_file() {
    let surface = json!({
        "baseColorFactor": [1, 0, 0, 1], "roughnessFactor": 0.25, "metallicFactor": 0.5, "baseColorTexture": { "index": 0 }
    });
    let text = triangle(&[
        ("/materials", json!([{ "name": "Rust", "pbrMetallicRoughness": surface }])),
        ("/textures", json!([{ "source": 0 }])),
        ("/images", json!([{ "uri": "rust.png" }])),
        ("/meshes/0/primitives/0/material", json!(0)),
    ]);
    let level = read_with("a.gltf", text, &[("rust.png", PNG)]).unwrap().level;
    let (_, rust) = level.materials().own().find(|(_, material)| material.name == "Rust").unwrap();
    assert_eq!((rust.colour.0, rust.roughness, rust.metalness), ([255, 0, 0], 0.25, 0.5));
    assert_eq!(rust.texture.as_ref().unwrap().bytes(), PNG);
}

#[test]
fn whole_numbers_with_decimals_instances_and_hidden_nodes_are_read() {
    assert_eq!(extent(&case("decimal-integer.gltf").level), (1, [[0.0; 3], [1.0, 1.0, 0.0]]));
    assert_eq!(extent(&case("instances.gltf").level), (3, [[10.0, 0.0, 0.0], [31.0, 1.0, 0.0]]));
    let level = case("hidden-node.gltf").level;
    let meshes = level.walk().filter(|it| it.model.is_some()).map(|it| (&*it.name, it.hidden));
    assert_eq!(Vec::from_iter(meshes), [("Shown", false), ("Spare", true)]);
}

#[test]
fn morph_targets_stand_at_their_weights_and_deep_nodes_at_their_places() {
    let morphed = [("/meshes/0/primitives/0/targets", json!([{ "POSITION": 0 }])), ("/meshes/0/weights", json!([0.5]))];
    assert_eq!(extent(&read("a.gltf", triangle(&morphed)).level).1[1], [1.5, 1.5, 0.0]);
    let chain =
        (1..400).map(|next| json!({ "children": [next], "translation": [1, 0, 0] })).chain([json!({ "mesh": 0 })]);
    assert_eq!(extent(&read("a.gltf", triangle(&[("/nodes", chain.collect())])).level).1[0], [399.0, 0.0, 0.0]);
}

#[test]
fn a_models_credit_becomes_its_properties() {
    let file = triangle(&[("/asset/copyright", json!("CC BY")), ("/asset/extras", json!({ "author": "A studio" }))]);
    let properties = read("a.gltf", file).level.walk().next().unwrap().components().properties.clone();
    assert_eq!(json!(properties), json!({ "author": "A studio", "copyright": "CC BY" }));
}
