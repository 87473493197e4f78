use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use blockyard_formats::{read_level, read_link, write_level};
use serde_json::{Value, json};

const WALL: &str = r#"{"format": "blockyard", "version": 1, "entities": [
{"id": 1, "translation": [0, 1.5, 0], "block": {"size": [6, 3, 0.25]}, "hidden": true, "rendered": false},
{"parent": 1, "translation": [0, -1, 0], "block": {"size": [1, 3, 9]}, "cutter": true},
{"translation": [50, 0, 0], "player_start": {}}]}"#;

/// What it printed and warned of, or its error.
fn run(folder: &Path, arguments: &[&str]) -> Result<(String, String), String> {
    let output = Command::new(env!("CARGO_BIN_EXE_blockyard")).current_dir(folder).args(arguments).output().unwrap();
    let [printed, warned] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    if output.status.success() { Ok((printed, warned)) } else { Err(warned) }
}

fn info(folder: &Path, file: &str) -> Value {
    serde_json::from_str(&run(folder, &["info", file, "--json"]).unwrap().0).unwrap()
}

fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, text) in files.iter().map(|(name, text)| (folder.path().join(name), text)) {
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

#[test]
fn info_measures_geometry_after_cuts_and_link_holds_the_level() {
    let folder = folder_with(&[("wall.json", WALL)]);
    let expected = json!({ "entities": 2, "cutters": 1, "solids": 1, "triangles": 28, "volume": 4.0, "bounds_min": [-3.0, 0.0, -0.125], "bounds_max": [3.0, 3.0, 0.125] });
    assert_eq!(info(folder.path(), "wall.json"), expected);
    let (link, _) = run(folder.path(), &["link", "wall.json", "--base", "https://example.org/e/"]).unwrap();
    assert!(link.starts_with("https://example.org/e/#level="));
    assert_eq!(write_level(&read_link(&link).unwrap().level), write_level(&read_level(WALL.as_bytes()).unwrap()));
}

#[test]
fn a_failed_run_says_why_and_leaves_the_output_as_it_was() {
    let folder =
        folder_with(&[("bad.obj", "v 0 0 0\nf 1 2 3"), ("wall.json", WALL), ("out.obj", "old"), ("out.mtl/x", "")]);
    for (input, output, cause) in [
        ("bad.obj", "out.obj", "bad.obj: Line 2"),
        ("gone.glb", "out.obj", "gone.glb"),
        ("wall.json", "out.fbx", ".blockyard, .glb, .obj or .map"),
        ("wall.json", "out.obj", "out.mtl is a folder"),
    ] {
        let error = run(folder.path(), &["convert", input, output]).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(
        (&*fs::read_to_string(folder.path().join("out.obj")).unwrap(), folder.path().read_dir().unwrap().count()),
        ("old", 4)
    );
}

#[cfg(unix)]
#[test]
fn a_model_finds_its_companions_in_any_case_but_never_outside_its_folder() {
    let library = "newmtl M\nKd 1 0 0";
    let folder = folder_with(&[("outside.mtl", library), ("model/Maps/Inside.MTL", library)]);
    let (root, outside) = (folder.path(), folder.path().join("outside.mtl"));
    std::os::unix::fs::symlink(&outside, root.join("model/link.mtl")).unwrap();
    for name in ["maps\\inside.mtl", "../outside.mtl", "%2e%2e%2foutside.mtl", outside.to_str().unwrap(), "link.mtl"] {
        fs::write(root.join("model/a.obj"), format!("mtllib {name}\nusemtl M\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3"))
            .unwrap();
        let (_, warned) = run(root, &["convert", "model/a.obj", "a.blockyard"]).unwrap();
        let is_red = fs::read_to_string(root.join("a.blockyard")).unwrap().contains("#ff0000");
        assert_eq!((is_red, warned.is_empty()), (name.contains("inside"), name.contains("inside")), "{name}");
    }
}

#[test]
#[ignore = "needs BLOCKYARD_SAMPLES"]
fn every_sample_has_the_expected_count_and_bounds_also_after_converting() {
    let samples =
        std::env::var_os("BLOCKYARD_SAMPLES").map(PathBuf::from).expect("BLOCKYARD_SAMPLES names the samples");
    let expected: Value = serde_json::from_slice(&fs::read(samples.join("expected.json")).unwrap()).unwrap();
    let folder = folder_with(&[]);
    for file in expected["files"].as_array().unwrap() {
        let (path, is_map) = (samples.join(file["file"].as_str().unwrap()), file["format"] == "map");
        let corner = |of: &Value, key: &str| glam::DVec3::from([0, 1, 2].map(|axis| of[key][axis].as_f64().unwrap()));
        let (mut low, mut high) = (corner(file, "bounds_min"), corner(file, "bounds_max"));
        if is_map {
            (low, high) = (glam::dvec3(low.x, low.z, -high.y) / 32.0, glam::dvec3(high.x, high.z, -low.y) / 32.0);
        }
        for output in &["a.blockyard", "a.glb", "a.obj"][..if is_map { 1 } else { 3 }] {
            let (_, warned) = run(folder.path(), &["convert", path.to_str().unwrap(), output]).unwrap();
            assert!(!warned.contains("missing") && !warned.contains("brush"), "{warned}");
            let (found, slack) = (info(folder.path(), output), 1e-4 + 1e-6 * high.abs().max_element());
            let (own, theirs) = if is_map { ("solids", "brushes") } else { ("triangles", "triangles") };
            assert_eq!(found[own], file[theirs], "{path:?} as {output}");
            assert!(
                corner(&found, "bounds_min").abs_diff_eq(low, slack)
                    && corner(&found, "bounds_max").abs_diff_eq(high, slack),
                "{path:?}: {found}"
            );
        }
        if is_map {
            let level = read_level(&fs::read(folder.path().join("a.blockyard")).unwrap()).unwrap();
            level.walk().filter_map(|entity| entity.solid.as_ref()).for_each(assert_closed);
        }
    }
}

fn assert_closed(solid: &blockyard_level::Solid) {
    let (mesh, mut edges) = (blockyard_geometry::solid_mesh(solid), HashMap::new());
    for [a, b, c] in mesh.triangles.iter().map(|triangle| triangle.corners) {
        [(a, b), (b, c), (c, a)].into_iter().for_each(|edge| *edges.entry(edge).or_insert(0) += 1);
    }
    assert!(
        mesh.volume() > 0.0
            && edges.iter().all(|(&(from, to), &count)| count == 1 && edges.get(&(to, from)) == Some(&1)),
        "{solid:?}"
    );
}

#[test]
fn convert_never_replaces_what_it_read_unless_that_is_a_level_written_as_one() {
    let model = "mtllib a.mtl\nusemtl M\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3";
    let folder =
        folder_with(&[("wall.blockyard", WALL), ("b.obj", model), ("a.mtl", "# Made with Blockyard.\nnewmtl M")]);
    let root = folder.path();
    run(root, &["convert", "b.obj", "c.glb"]).unwrap();
    let before = ["c.glb", "a.mtl"].map(|name| fs::read(root.join(name)).unwrap());
    for (input, output) in [("c.glb", "c.glb"), ("c.glb", "./c.glb"), ("b.obj", "a.obj")] {
        assert!(run(root, &["convert", input, output]).unwrap_err().contains("is what was read"), "{output}");
    }
    assert_eq!(["c.glb", "a.mtl"].map(|name| fs::read(root.join(name)).unwrap()), before);
    run(root, &["convert", "wall.blockyard", "wall.blockyard"]).unwrap();
    assert_eq!(
        fs::read_to_string(root.join("wall.blockyard")).unwrap(),
        write_level(&read_level(WALL.as_bytes()).unwrap())
    );
}

#[test]
fn convert_leaves_a_read_only_file_and_anothers_library_and_replaces_its_own() {
    let old_export = "# Made with Blockyard. Metres, Y up.\nmtllib old.mtl\n";
    let files = [
        ("kept.glb", "mine"),
        ("out.mtl", "mine"),
        ("old.obj", old_export),
        ("old.mtl", "newmtl Old"),
        ("wall.json", WALL),
    ];
    let folder = folder_with(&files);
    let root = folder.path();
    let mut permissions = root.join("kept.glb").metadata().unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(root.join("kept.glb"), permissions).unwrap();
    for (output, cause) in [("kept.glb", "kept.glb is read-only"), ("out.obj", "out.mtl is there already")] {
        let error = run(root, &["convert", "wall.json", output]).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert!(files.iter().all(|(name, text)| fs::read_to_string(root.join(name)).unwrap() == *text));
    assert_eq!(root.read_dir().unwrap().count(), files.len());

    run(root, &["convert", "wall.json", "old.obj"]).unwrap();
    assert!(!fs::read_to_string(root.join("old.mtl")).unwrap().contains("Old"));
    fs::write(root.join("old.mtl"), "mine").unwrap();
    assert!(run(root, &["convert", "wall.json", "old.obj"]).unwrap_err().contains("old.mtl is there already"));
}

#[cfg(unix)]
#[test]
fn convert_writes_through_a_symbolic_link() {
    let folder = folder_with(&[("wall.json", WALL), ("game/level.glb", "old")]);
    let root = folder.path();
    for (name, target) in [("link.glb", "game/level.glb"), ("broken.glb", "gone/level.glb")] {
        std::os::unix::fs::symlink(target, root.join(name)).unwrap();
    }
    run(root, &["convert", "wall.json", "link.glb"]).unwrap();
    assert!(run(root, &["convert", "wall.json", "broken.glb"]).unwrap_err().contains("a link to nothing"));
    assert!(root.join("link.glb").is_symlink() && root.join("broken.glb").is_symlink());
    assert!(fs::read(root.join("game/level.glb")).unwrap().starts_with(b"glTF"));
}

#[cfg(target_os = "linux")]
#[test]
fn a_run_that_is_killed_while_it_writes_leaves_no_file_behind() {
    let folder = folder_with(&[("wall.json", WALL), ("out.glb", "old")]);
    // The system ends a process at its first byte past this limit on a file's size.
    let script = r#"ulimit -c 0; ulimit -f 0; exec "$0" convert wall.json out.glb"#;
    let mut shell = Command::new("sh");
    let ended =
        shell.args(["-c", script, env!("CARGO_BIN_EXE_blockyard")]).current_dir(folder.path()).output().unwrap();
    assert_eq!(ended.status.code(), None);
    assert_eq!(
        (&*fs::read(folder.path().join("out.glb")).unwrap(), folder.path().read_dir().unwrap().count()),
        (&b"old"[..], 2)
    );
}

#[test]
fn a_level_becomes_a_map_at_a_scale_and_takes_classes_from_an_fgd() {
    let fgd = "@include \"base.fgd\"\n@PointClass base(A) = thing []";
    let folder = folder_with(&[
        ("wall.json", WALL),
        ("game/a.fgd", fgd),
        ("game/base.fgd", "@BaseClass = A [ b(integer) ]"),
        ("a.wad", "WAD2"),
    ]);
    run(folder.path(), &["convert", "wall.json", "wall.map", "--units-per-metre", "64"]).unwrap();
    assert_eq!(info(folder.path(), "wall.map")["volume"], 32.0);
    run(folder.path(), &["convert", "wall.map", "out.blockyard", "--fgd", "game/a.fgd"]).unwrap();
    let level = read_level(&fs::read(folder.path().join("out.blockyard")).unwrap()).unwrap();
    assert_eq!(level.classes().get("thing").unwrap().fields[0].key, "b");
    assert!(
        run(folder.path(), &["info", "wall.map", "--wad", "a.wad"])
            .unwrap_err()
            .starts_with("error: a.wad: Its list of lumps")
    );
}

const YARD: &str = r#"{"format": "blockyard", "version": 2, "entities": [
    {"id": 1, "translation": [0, -0.5, 0], "block": {"size": [30, 1, 30]}},
    {"id": 2, "name": "Start", "translation": [0, 0, 10], "player_start": {}},
    {"id": 3, "name": "Key", "translation": [9, 6.5, 9], "pickup": {}},
    {"id": 4, "translation": [9, 3, 9], "block": {"size": [4, 6, 4]}},
    {"id": 7, "translation": [0, 0, 0], "note": {"text": "Too open"}}, {"id": 8, "parent": 7, "translation": [0, -9, 0], "block": {"size": [1, 1, 1]}}]}"#;

#[test]
fn route_takes_ids_names_and_points_and_fails_where_there_is_no_way() {
    let folder = folder_with(&[("yard.json", YARD)]);
    let route = |from, to| {
        run(folder.path(), &["route", "yard.json", from, to, "--json"])
            .map(|it| serde_json::from_str::<Value>(&it.0).unwrap())
    };
    let expected = json!({"metres": 20.0, "walk_seconds": 4.0, "run_seconds": 2.5, "points": [[0.0, 0.0, 10.0], [-12.0, 0.0, -6.0]]});
    for from in ["2", "start", "0,0,10"] {
        assert_eq!(route(from, "-12, 0, -6").unwrap(), expected);
    }
    assert!(route("Start", "Key").unwrap_err().contains("There is no way."));
    assert!(route("Start", "Exit").unwrap_err().contains("\"Exit\" is not the id or the name of an entity"));
}

#[test]
fn check_fails_on_an_error_unless_it_is_ignored() {
    let ignoring = YARD.replace(r#""pickup": {}"#, r#""pickup": {}, "ignores": ["unreachable"]"#);
    let folder = folder_with(&[("yard.json", YARD), ("ignoring.json", &ignoring)]);
    let output = Command::new(env!("CARGO_BIN_EXE_blockyard"))
        .current_dir(&folder)
        .args(["check", "yard.json", "--json"])
        .output()
        .unwrap();
    let printed: Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!(
        (output.status.code(), &printed["errors"], &printed["problems"][0]["entity"]),
        (Some(1), &json!(1), &json!(3))
    );
    assert_eq!(run(folder.path(), &["check", "ignoring.json"]).unwrap().0, "0 errors, 0 warnings\n");
    for out in ["out.glb", "out.obj", "out.map"] {
        run(folder.path(), &["convert", "yard.json", out]).unwrap();
        assert!(!String::from_utf8_lossy(&fs::read(folder.path().join(out)).unwrap()).contains("Too open"));
        assert_eq!(info(folder.path(), out)["bounds_min"][1], -9.5);
    }
}

#[test]
fn the_examples_pass_check() {
    for name in ["arena", "lanes", "heist", "island", "gym"] {
        let printed = run(Path::new("../../web/levels"), &["check", &format!("{name}.blockyard")]).unwrap().0;
        assert_eq!(printed, "0 errors, 0 warnings\n", "{name}");
    }
}

#[test]
fn check_names_the_row_at_which_a_scenario_fails() {
    let level = |width: f64| {
        json!({"format": "blockyard", "version": 2, "entities": [
            {"id": 1, "translation": [0, -0.25, 0], "block": {"size": [16, 0.5, 24]}},
            {"id": 2, "translation": [0, 2, 0], "block": {"size": [20, 4, 0.5]}},
            {"id": 3, "parent": 2, "translation": [0, -0.75, 0], "block": {"size": [width, 2.5, 0.5]}, "cutter": true},
            {"id": 4, "name": "Key", "translation": [0, 1, -3], "pickup": {}},
            {"id": 5, "translation": [0, 0, 4], "player_start": {}},
            {"id": 6, "name": "Main route", "scenario": {}},
            {"id": 7, "parent": 6, "lifeline": {}},
            {"id": 8, "parent": 6, "lifeline": {"entity": 4}},
            {"id": 9, "parent": 6, "message": {"from": 7, "to": 7, "do": "wait"}},
            {"id": 10, "parent": 6, "message": {"from": 7, "to": 8, "do": "walk"}}]})
        .to_string()
    };
    let folder = folder_with(&[("wide.json", &level(1.5)), ("narrow.json", &level(0.5))]);
    assert_eq!(run(folder.path(), &["check", "wide.json"]).unwrap().0, "0 errors, 0 warnings\n");
    let output = Command::new(env!("CARGO_BIN_EXE_blockyard"))
        .current_dir(&folder)
        .args(["check", "narrow.json"])
        .output()
        .unwrap();
    let printed = String::from_utf8(output.stdout).unwrap();
    assert!(printed.contains(r#"Main route fails at row 2, "walk to Key": there is no way"#), "{printed}");
    assert_eq!(output.status.code(), Some(1));
}
