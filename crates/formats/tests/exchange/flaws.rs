//! A flaw in part of a file costs that part, and gives a note.

use serde_json::{Value, json};

use crate::gltf::{data_url, triangle};
use crate::support::*;

#[test]
fn in_gltf() {
    let more = |numbers: &[f32], accessor: Value, user: (&'static str, Value)| {
        vec![
            ("/buffers/+", json!({ "byteLength": 4 * numbers.len(), "uri": data_url(numbers) })),
            ("/bufferViews/+", json!({ "buffer": 1, "byteLength": 4 * numbers.len() })),
            ("/accessors/+", accessor),
            user,
        ]
    };
    let of = |kind: &str, component: u32, count: u32| json!({ "bufferView": 1, "componentType": component, "count": count, "type": kind });
    let textured = |extra: (&'static str, Value)| {
        let material = json!([{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }]);
        vec![("/meshes/0/primitives/0/material", json!(0)), ("/materials", material), extra]
    };
    let second_node = |node| vec![("/nodes/+", node), ("/scenes/0/nodes/+", json!(1))];
    let indices = [0, 1, 2, 0, 1, 9].map(f32::from_bits);
    for (changes, note) in [
        (
            more(&indices, of("SCALAR", 5125, 6), ("/meshes/0/primitives/0/indices", json!(1))),
            "Index 9 is out of range",
        ),
        (
            more(&[f32::NAN; 9], of("VEC3", 5126, 3), ("/meshes/0/primitives/0/attributes/NORMAL", json!(1))),
            "normals were done without",
        ),
        (
            more(&[f32::NAN; 6], of("VEC2", 5126, 3), ("/meshes/0/primitives/0/attributes/TEXCOORD_0", json!(1))),
            "not finite",
        ),
        (
            more(&[0.0; 3], of("VEC3", 5126, 1), ("/meshes/0/primitives/0/attributes/COLOR_0", json!(1))),
            "vertex colours",
        ),
        (
            more(
                &[f32::NAN; 9],
                of("VEC3", 5126, 3),
                ("/meshes/0/primitives/+", json!({ "attributes": { "POSITION": 1 } })),
            ),
            "not finite",
        ),
        (vec![("/meshes/0/primitives/+", json!({ "attributes": { "POSITION": 7 } }))], "accessor 7"),
        (vec![("/meshes/0/primitives/0/material", json!(-1))], "A material was left out"),
        (
            vec![("/meshes/0/primitives/0/material", json!(0)), ("/materials", json!([{ "emissiveFactor": "red" }]))],
            "In material 0",
        ),
        (textured(("/textures", json!([]))), "texture 0"),
        (textured(("/textures", json!([{ "extensions": { "KHR_texture_basisu": { "source": 0 } } }]))), "KTX2"),
        (
            vec![
                ("/extensionsRequired", json!(["KHR_texture_basisu"])),
                ("/extensionsUsed", json!(["KHR_texture_basisu"])),
            ],
            "basisu",
        ),
        (vec![("/nodes/0/children", json!([0]))], "cycle"),
        (vec![("/nodes/0/children", json!([5]))], "node 5"),
        (vec![("/nodes/0/camera", json!(0))], "A camera was left out"),
        (vec![("/nodes/0/skin", json!(0))], "A skin was left out"),
        (vec![("/nodes/0/extensions", json!({ "KHR_lights_punctual": { "light": 0 } }))], "A light was left out"),
        (vec![("/nodes/0/extras", json!([1]))], "Extras"),
        (vec![("/nodes/0/extras", json!({ "blockyard": "mine" }))], "Extras"),
        (vec![("/extras", json!({ "a": 1 }))], "extras of nodes"),
        (vec![("/meshes/0/primitives/0/extras", json!({ "a": 1 }))], "extras of nodes"),
        (vec![("/meshes/0/primitives/0/attributes/_HEAT", json!(0))], "Custom attributes"),
        (vec![("/scene", json!(4))], "scene 4"),
        (second_node(json!({ "mesh": 0, "translation": [null, 0, 0] })), "In node 1"),
        (second_node(json!({ "mesh": 0, "translation": [2e6, 0, 0] })), "1,000 km"),
        (
            vec![("/nodes/0/camera", json!(0)), ("/cameras", json!([{ "perspective": { "yfov": 0.05 } }]))],
            "field of view",
        ),
        (
            vec![
                ("/meshes/0/primitives/0/material", json!(0)),
                ("/materials", json!([{ "emissiveFactor": [50, 0, 0] }])),
            ],
            "glow over 10",
        ),
    ] {
        let imported = read("a.gltf", triangle(&changes));
        assert_eq!(extent(&imported.level), (1, [[0.0; 3], [1.0, 1.0, 0.0]]), "{note}");
        assert!(matches!(&imported.notes[..], [only] if only.contains(note)), "{note}: {:?}", imported.notes);
    }
}

#[test]
fn in_obj() {
    let imported = case("nan-uv.obj");
    assert_eq!((extent(&imported.level), imported.notes.len()), ((2, [[0.0; 3], [2.0, 2.0, 0.0]]), 1));
    for (flaw, note) in [
        ("f 1 2 9", "Line 5: vertex 9 is out of range"),
        ("f 1 2 x", "Line 5: \"x\" is not a corner"),
        ("f 1 2", "cut short"),
        ("v nan 0 0\nf 1 2 4", "Line 5: \"nan\""),
        ("vn 1.#IND 0 0", "Line 5"),
        ("v 1e30 0 0\nf 1 2 4", "1,000 km"),
        ("v 0 0 0 nan 0 0", "vertex colour"),
    ] {
        let imported = read("a.obj", format!("v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n{flaw}\n{flaw}"));
        assert_eq!(triangles(&imported.level).len(), 1);
        assert!(matches!(&imported.notes[..], [only] if only.contains(note)), "{note}: {:?}", imported.notes);
    }
    assert!(read("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1/4 2/4 3/4").notes[0].contains("texture coordinate 4"));
    assert!(read("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1/-5 2/x 3/0").notes[0].contains("a texture coordinate"));
}

#[test]
fn a_point_cloud_is_refused_as_one() {
    assert!(refusal("a.gltf", triangle(&[("/meshes/0/primitives/0/mode", json!(0))])).contains("only points or lines"));
}
