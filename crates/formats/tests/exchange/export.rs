use blockyard_formats::{ExportFormat, OutputFile, export, read_level};
use blockyard_geometry::Scene;
use blockyard_level::Level;
use serde_json::{Value, json};

use crate::support::*;

pub(crate) fn exported(level: &Level, format: ExportFormat) -> Vec<OutputFile> {
    export(
        level.clone(),
        Scene::new(level),
        level.children(None).iter().collect(),
        format,
        "out.obj".into(),
        blockyard_formats::NATIVE_DECODER,
    )
    .finish()
    .unwrap()
    .files
}

pub(crate) fn through_glb(level: &Level, format: ExportFormat) -> Level {
    let back = read("a.glb", &exported(level, format)[0].bytes);
    assert_eq!(back.notes, [""; 0]);
    back.level
}

pub(crate) fn level(rest: &str) -> Level {
    read_level(format!(r#"{{"format": "blockyard", "version": 1, {rest}}}"#).as_bytes()).unwrap()
}

pub(crate) fn glb_json(level: &Level, format: ExportFormat) -> Value {
    let bytes = &exported(level, format)[0].bytes;
    serde_json::from_slice(&bytes[20..20 + u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize]).unwrap()
}

#[test]
fn both_formats_come_back_with_the_cut_volume_and_no_cutter() {
    let wall = level(
        r#""entities": [
        {"id": 1, "translation": [5, 1.5, 0], "rotation": [0, 0.6, 0, 0.8], "block": {"size": [6, 3, 0.25]}, "hidden": true},
        {"parent": 1, "translation": [0, -0.5, 0], "block": {"size": [1, 2, 0.25]}, "cutter": true}]"#,
    );
    for (format, name) in [(ExportFormat::Glb, "a.glb"), (ExportFormat::Obj, "a.obj")] {
        let back = read(name, &exported(&wall, format)[0].bytes).level;
        let volume: f64 = triangles(&back).iter().map(|[a, b, c]| a.dot(b.cross(*c)) / 6.0).sum();
        assert!((volume - 4.0).abs() < 5e-3 && back.len() == 1, "{name}: {volume}");
    }
}

#[test]
fn equal_solids_share_a_mesh_and_godot_suffixes_follow_the_switches() {
    let blocks = level(
        r#""entities": [
        {"name": "A", "block": {"size": [1, 2, 3]}, "properties": {"team": "red"}},
        {"name": "B", "translation": [7.3, 0, 0], "block": {"size": [1, 2, 3]}, "collides": false},
        {"name": "C", "block": {"size": [1, 2, 3]}, "rendered": false}]"#,
    );
    let nodes = |file: &Value| {
        json!(Vec::from_iter(file["nodes"].as_array().unwrap().iter().rev().map(|it| [&it["name"], &it["mesh"]])))
    };
    let plain = glb_json(&blocks, ExportFormat::Glb);
    assert_eq!(
        (nodes(&plain), &plain["nodes"][2]["extras"]),
        (json!([["A", 0], ["B", 0], ["C", null]]), &json!({ "team": "red" }))
    );
    assert_eq!(nodes(&glb_json(&blocks, ExportFormat::GlbForGodot)), json!([["A-col", 2], ["B", 1], ["C-colonly", 0]]));
}

#[test]
fn uvs_are_in_metres() {
    let back =
        read("a.glb", &exported(&level(r#""entities": [{"block": {"size": [1, 2, 3]}}]"#), ExportFormat::Glb)[0].bytes)
            .level;
    let part = &back.settings().meshes[0].model.mesh.parts()[0];
    for &[a, b, _] in &part.triangles {
        let [a, b] = [a as usize, b as usize];
        let along = glam::Vec2::from(part.uvs[a]).distance(part.uvs[b].into());
        assert_eq!(along, glam::Vec3::from(part.positions[a]).distance(part.positions[b].into()));
    }
}

#[test]
fn names_cannot_add_lines_to_an_obj_or_its_library() {
    let lines = |name: &str| {
        let level = level(&format!(
            r#""materials": [{{"id": 32, "name": "{name}"}}], "entities": [{{"name": "{name}", "block": {{"size": [1, 1, 1]}}, "material": 32}}]"#
        ));
        let texts = exported(&level, ExportFormat::Obj).into_iter().map(|file| String::from_utf8(file.bytes).unwrap());
        Vec::from_iter(texts.map(|text| (text.split(['\n', '\r', '\u{2028}', '\u{85}']).count(), text.contains('\\'))))
    };
    assert_eq!(lines(r#"a\"\nv 9 9 9\r\u2028map_Kd x\u0085\\"#), lines("a"));
}

#[test]
fn vertex_lists_that_are_equal_share_a_view_that_has_a_stride() {
    let level = read("a.obj", "v 1 0 0\nv 0 1 0\nv 0 0 1\nvn 1 0 0\nvn 0 1 0\nvn 0 0 1\nf 1//1 2//2 3//3").level;
    let views = &glb_json(&level, ExportFormat::Glb)["bufferViews"];
    assert_eq!((&views[0]["byteStride"], views.as_array().unwrap().len()), (&json!(12), 2));
}

#[test]
fn a_player_start_and_the_switches_come_back_from_a_glb() {
    let own =
        level(r#""entities": [{"name": "A", "block": {"size": [1, 1, 1]}, "collides": false, "player_start": {}}]"#);
    let back = read("a.glb", &exported(&own, ExportFormat::Glb)[0].bytes).level;
    let entity = back.walk().next().unwrap();
    assert!(
        entity.components().player_start.is_some()
            && entity.components().properties.is_none()
            && !entity.model.as_ref().unwrap().collides
    );
}

#[test]
fn a_glb_holds_the_hierarchy_cameras_materials_and_terrain() {
    let own = level(
        r#""materials": [{"id": 32, "name": "Moss", "roughness": 0.25}], "entities": [
        {"id": 1, "name": "Rig", "group": {}},
        {"parent": 1, "name": "Lookout", "translation": [0, 2, 0], "camera": {"field_of_view": 90}},
        {"name": "Ground", "terrain": {"size": [8, 4, 6], "samples": [3, 3]}, "material": 32}]"#,
    );
    let file = glb_json(&own, ExportFormat::Glb);
    let rig = file["nodes"].as_array().unwrap().iter().find(|node| node["name"] == "Rig").unwrap();
    let lookout = &file["nodes"][rig["children"][0].as_u64().unwrap() as usize];
    assert_eq!((&lookout["name"], &lookout["camera"]), (&json!("Lookout"), &json!(0)));
    assert!((file["cameras"][0]["perspective"]["yfov"].as_f64().unwrap() - 90_f64.to_radians()).abs() < 1e-9);
    assert_eq!(file["materials"][0]["pbrMetallicRoughness"]["roughnessFactor"], 0.25);
    for (format, name) in [(ExportFormat::Glb, "a.glb"), (ExportFormat::Obj, "a.obj")] {
        let back = read(name, &exported(&own, format)[0].bytes).level;
        let area: f64 = triangles(&back).into_iter().map(|corners| area_vector(corners).y).sum();
        assert!((area - 48.0).abs() < 1e-3, "{name}: {area}");
    }
}

#[test]
fn flat_ground_is_two_triangles_a_tile_however_many_samples_it_has() {
    let ground = level(r#""entities": [{"terrain": {"size": [2176, 64, 2048], "samples": [2177, 2049]}}]"#);
    for (format, name) in [(ExportFormat::Glb, "a.glb"), (ExportFormat::Obj, "a.obj")] {
        let back = triangles(&read(name, &exported(&ground, format)[0].bytes).level);
        let area: f64 = back.iter().map(|corners| area_vector(*corners).y).sum();
        assert_eq!((back.len(), area), (2 * 17 * 16, 2176.0 * 2048.0), "{name}");
    }
}

#[test]
fn an_export_first_makes_the_cuts_that_its_scene_waits_for() {
    let wall = level(r#""entities": [{"block": {"size": [2, 2, 2]}}, {"block": {"size": [1, 1, 3]}, "cutter": true}]"#);
    let roots = wall.children(None).iter().collect();
    let waiting = export(
        wall.clone(),
        Scene::waiting(&wall),
        roots,
        ExportFormat::Glb,
        "out.obj".into(),
        blockyard_formats::NATIVE_DECODER,
    );
    assert_eq!(waiting.finish().unwrap().files, exported(&wall, ExportFormat::Glb));
}

#[test]
fn a_layer_that_is_marked_to_be_left_out_is_kept_in_the_level_and_out_of_every_export() {
    let level = read_level(blockyard_formats::write_level(&case("omit-layer.map").level).as_bytes()).unwrap();
    assert_eq!(level.solid_count(), 2);
    for (format, name) in
        [(ExportFormat::Glb, "a.glb"), (ExportFormat::GlbForGodot, "a.glb"), (ExportFormat::Obj, "a.obj")]
    {
        assert_eq!(triangles(&read(name, &exported(&level, format)[0].bytes).level).len(), 12);
    }
}

#[test]
fn game_properties_keep_their_types_through_files_links_and_exports() {
    let typed = case("typed-extras.gltf").level;
    let saved = read_level(blockyard_formats::write_level(&typed).as_bytes()).unwrap();
    let linked = blockyard_formats::read_link(&blockyard_formats::write_link("", &saved, None).unwrap()).unwrap().level;
    let extras = json!({ "health": 100, "locked": false, "tags": ["a", "b"] });
    assert_eq!(glb_json(&linked, ExportFormat::Glb)["nodes"][0]["extras"], extras);
    let text = level(r#""entities": [{"properties": {"code": "100"}}]"#);
    assert_eq!(glb_json(&text, ExportFormat::Glb)["nodes"][0]["extras"], json!({ "code": "100" }));
}

#[test]
fn an_export_with_no_triangles_or_as_deep_as_a_level_is_read_back() {
    let chain = Vec::from_iter(
        (2..=257).map(|id| format!(r#"{{"id": {id}, "parent": {}, "light": {{}}, "camera": {{}}}}"#, id - 1)),
    );
    let deep = format!(r#"{{"id": 1}}, {}"#, chain.join(", "));
    for (entities, lights) in
        [("", 0), (r#"{"light": {}}"#, 1), (r#"{"block": {"size": [1, 1, 1]}, "rendered": false}"#, 0), (&deep, 256)]
    {
        let own = level(&format!(r#""entities": [{entities}]"#));
        for format in [ExportFormat::Glb, ExportFormat::GlbForGodot] {
            assert_eq!(through_glb(&own, format).walk().filter(|it| it.components().light.is_some()).count(), lights);
        }
        assert_eq!(read("a.obj", &exported(&own, ExportFormat::Obj)[0].bytes).level.solid_count(), 0);
    }
}

#[test]
fn what_a_format_cannot_say_is_noted() {
    let notes = |own: &Level, format| {
        let (roots, decoder) = (own.children(None).iter().collect(), blockyard_formats::NATIVE_DECODER);
        export(own.clone(), Scene::new(own), roots, format, "a".into(), decoder).finish().unwrap().notes.concat()
    };
    let (unseen, cut_out) = (case("skip-faces.map").level, case("cutout.gltf").level);
    assert!(
        notes(&unseen, ExportFormat::Glb).contains("not drawn")
            && notes(&cut_out, ExportFormat::Obj).contains("cut-outs")
    );
    assert_eq!(notes(&unseen, ExportFormat::GlbForGodot) + &notes(&cut_out, ExportFormat::Glb), "");
}

#[test]
fn a_shape_whose_origin_is_off_its_centre_is_exported_where_it_stands() {
    let text = r#"{"format": "blockyard", "version": 2, "entities": [
        {"id": 1, "translation": [10, 1, 0], "plan": {"outline": [[0, 0], [6, 0], [0, 4]], "height": 3}}]}"#;
    let back = Scene::new(&through_glb(&blockyard_formats::read_level(text.as_bytes()).unwrap(), ExportFormat::Glb));
    let bounds =
        Vec::from_iter(back.bodies().map(|(_, body)| [body.bounds().min, body.bounds().max].map(|at| at.to_array())));
    assert_eq!(bounds, [[[10.0, 1.0, 0.0], [16.0, 4.0, 4.0]]]);
}
