use std::collections::BTreeSet;

use blockyard_formats::{ReadError, file_name, read_level, read_level_file, write_level};
use proptest::prelude::*;
use serde_json::Value;

const V1: &str = include_str!("fixtures/v1.blockyard");
const LATEST: &str = include_str!("fixtures/v2.blockyard");

fn rewritten(bytes: impl AsRef<[u8]>) -> String {
    write_level(&read_level(bytes.as_ref()).unwrap())
}

fn file(entities: &str) -> String {
    format!("{{\"format\": \"blockyard\", \"version\": 2, \"name\": \"T\", \"entities\": [\n{entities}\n]}}\n")
}

fn refusal(text: &str) -> String {
    read_level(text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn a_version_1_file_opens_whole() {
    assert_eq!(rewritten(V1), V1.replace("\"version\": 1", "\"version\": 2"));
}

#[test]
fn every_key_round_trips_byte_for_byte() {
    assert_eq!(rewritten(LATEST), LATEST);
}

/// The keys and the named values that a part of the schema allows, as `Record.key` and `Record=value`.
fn allowed(name: &str, part: &Value) -> Vec<String> {
    let keys = part["properties"].as_object().into_iter().flatten().map(|(key, _)| format!("{name}.{key}"));
    let values = part["enum"].as_array().into_iter().flatten().chain([&part["const"]]).filter_map(Value::as_str);
    let inner = choices(part).flat_map(|choice| allowed(name, choice));
    keys.chain(values.map(|value| format!("{name}={value}"))).chain(inner).collect()
}

fn choices(part: &Value) -> impl Iterator<Item = &Value> {
    ["anyOf", "oneOf"].into_iter().filter_map(|key| part[key].as_array()).flatten()
}

/// Takes those that `value` has out of `missing`.
fn tick_off(missing: &mut BTreeSet<String>, schema: &Value, (name, part): (&str, &Value), value: &Value) {
    if let Some(name) = part["$ref"].as_str().and_then(|path| path.strip_prefix("#/$defs/")) {
        tick_off(missing, schema, (name, &schema["$defs"][name]), value);
    }
    choices(part).for_each(|choice| tick_off(missing, schema, (name, choice), value));
    match value {
        Value::String(text) => _ = missing.remove(&format!("{name}={text}")),
        Value::Array(items) => items.iter().for_each(|item| tick_off(missing, schema, (name, &part["items"]), item)),
        Value::Object(members) => members.iter().for_each(|(key, member)| {
            missing.remove(&format!("{name}.{key}"));
            let inner = part["properties"].get(key).unwrap_or(&part["additionalProperties"]);
            tick_off(missing, schema, (name, inner), member);
        }),
        _ => {}
    }
}

#[test]
fn the_latest_fixture_has_every_key_and_named_value_of_the_schema() {
    let schema: Value = serde_json::from_str(include_str!("../../../docs/level.schema.json")).unwrap();
    let records = schema["$defs"].as_object().unwrap().iter().flat_map(|(name, part)| allowed(name, part));
    let mut missing = BTreeSet::from_iter(records.chain(allowed("Level", &schema)));
    tick_off(&mut missing, &schema, ("Level", &schema), &serde_json::from_str(LATEST).unwrap());
    // A level has only one unit, and a default is never written.
    missing.retain(|it| !it.starts_with("UnitsRecord="));
    let defaults = [
        "AlphaRecord=ignored",
        "AxisRecord=y",
        "EasingRecord=smooth",
        "FieldKindRecord=text",
        "FilterRecord=smooth",
        "GroupKind=group",
        "LightKindRecord=point",
        "OpensRecord=wire",
        "ProbeUpdateRecord=on_change",
        "ProfileRecord=wall",
        "WrapRecord=repeat",
    ];
    assert_eq!(Vec::from_iter(missing), defaults);
}

#[test]
fn files_saved_other_ways_read_the_same() {
    let utf16 = |text: &str, unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect::<Vec<_>>();
    let marked = format!("\u{FEFF}{LATEST}");
    let sorted_and_indented =
        serde_json::to_string_pretty(&serde_json::from_str::<serde_json::Value>(LATEST).unwrap()).unwrap();
    assert_eq!(rewritten(&marked), LATEST);
    assert_eq!(rewritten(LATEST.replace('\n', "\r\n")), LATEST);
    assert_eq!(rewritten(sorted_and_indented), LATEST);
    assert_eq!(rewritten(utf16(&marked, u16::to_le_bytes)), LATEST);
    assert_eq!(rewritten(utf16(&marked, u16::to_be_bytes)), LATEST);
    let unmarked = read_level(&utf16(LATEST, u16::to_le_bytes)).unwrap_err().to_string();
    assert!(unmarked.contains("UTF-16 without a byte-order mark"), "{unmarked}");
}

#[test]
fn a_byte_that_is_not_utf_8_spoils_only_its_own_letter_and_is_noted() {
    let mut bytes = file("{\"id\": 1, \"name\": \"Tür\"},\n{\"id\": 2, \"name\": \"Caf?\"}").into_bytes();
    assert_eq!(read_level_file(&bytes).unwrap().1, None);
    bytes.iter_mut().filter(|byte| **byte == b'?').for_each(|byte| *byte = 0xE9);
    let (level, note) = read_level_file(&bytes).unwrap();
    assert_eq!(Vec::from_iter(level.walk().map(|entity| &entity.name)), ["Tür", "Caf\u{FFFD}"]);
    assert!(note.unwrap().contains("not UTF-8, the first on line 3"));
}

#[test]
fn a_parent_may_follow_its_child_and_a_missing_id_is_given() {
    let text = file("{\"id\": 2, \"parent\": 5},\n{\"name\": \"New\"},\n{\"id\": 5}");
    assert_eq!(rewritten(text), file("{\"id\": 6, \"name\": \"New\"},\n{\"id\": 5},\n{\"id\": 2, \"parent\": 5}"));
}

#[test]
fn new_ids_are_found_when_the_largest_is_taken() {
    assert_eq!(rewritten(file("{\"id\": 9007199254740991},\n{}")), file("{\"id\": 9007199254740991},\n{\"id\": 1}"));
}

#[test]
fn a_rotation_is_normalised_once() {
    let once = rewritten(file(r#"{"id": 1, "rotation": [0, 3e200, 0, 4e200]}"#));
    assert!(once.contains("[0, 0.6") && once.contains("0, 0.8"), "{once}");
    assert_eq!(rewritten(&once), once);
}

#[test]
fn a_bad_entity_is_refused_with_its_line_and_the_cause() {
    for (entity, expected) in [
        (r#"{"id": 2, "colour": 1}"#, "Line 3, entity 2: unknown key `colour`"),
        (r#"{"id": 1}"#, "Line 3, entity 1: duplicate id 1"),
        (r#"{"id": 2, "parent": 9}"#, "Line 3, entity 2: its parent 9 is missing"),
        (r#"{"parent": 2}"#, "Line 3: its parent 2 is missing"),
        (r#"{"id": 2, "parent": 3}, {"id": 3, "parent": 2}"#, "Line 3, entity 2: its parents form a cycle"),
        (r#"{"id": 0}"#, "id must be a positive integer"),
        (r#"{"id": -4}"#, "Line 3: id: invalid value"),
        (r#"{"id": 2, "block": {"size": [1, 0, 1]}}"#, "block.size must be between 0.001 m and 100000 m, not 0 m"),
        (
            r#"{"id": 2, "block": {"size": [1, "2", 1]}}"#,
            "block.size[1]: invalid type: string \"2\", expected a number",
        ),
        (r#"{"id": 2, "block": {"size": [1, 1, 1], "bevel": 0.5}}"#, "block.bevel must be between 0 m and 0.45 m"),
        (r#"{"id": 2, "block": {}}"#, "missing key `size`"),
        (r#"{"id": 2, "rotation": [0, 0, 0, 0]}"#, "rotation must be four finite numbers"),
        (r#"{"id": 2, "translation": [1e999, 0, 0]}"#, "number out of range"),
        (r#"{"id": 2, "translation": [9e5, 9e5, 0]}"#, "within 1,000 km"),
        (r#"{"id": 2, "cutter": true}"#, "apply only to a solid"),
        (r#"{"id": 2, "room": {"size": [1, 3, 3], "wall": 0.5}}"#, "room.wall must be between 0.001 m and 0.495 m"),
        (r#"{"id": 2, "stairs": {"size": [1, 1, 1], "steps": 0}}"#, "stairs.steps must be between 1 and 256"),
        (r#"{"id": 2, "stairs": {"size": [1, 1, 1], "steps": 4, "step_height": 0.2}}"#, "not both"),
        (r#"{"id": 2, "stairs": {"size": [1, 1, 1], "step_height": -1}}"#, "stairs.step_height must be between"),
        (r#"{"id": 2, "cylinder": {"size": [1, 1, 1], "sides": 4000000000}}"#, "between 3 and 128"),
        (r#"{"id": 2, "ramp": {"size": [1, 1, 1]}, "block": {"size": [1, 1, 1]}}"#, "at most one shape"),
        (
            r#"{"id": 2, "convex": {"size": [1, 1, 1], "points": [[0, 0, 0], [1, 1, 0], [0, 0, 1], [1, 1, 1]]}}"#,
            "not lie in one plane",
        ),
        (
            r#"{"id": 2, "convex": {"size": [1, 1, 1], "points": [[0, 0, 0], [1e308, 0, 0], [0, 1, 0], [0, 0, 1]]}}"#,
            "between -1e12 and 1e12",
        ),
        (r#"{"id": 2, "ramp": {"size": [1, 1, 1]}, "material": 40}"#, "Line 3, entity 2: its material 40 is missing"),
        (r#"{"id": 2, "reference": {"image": "plan", "size": [1, 1]}}"#, "its asset \"plan\" is missing"),
        (
            r#"{"id": 2, "ramp": {"size": [1, 1, 1]}, "face_materials": {"top": 1}}"#,
            "\"top\" is not the name of a face",
        ),
        (r#"{"id": 2, "ramp": {"size": [1, 1, 1]}, "face_materials": {"6": 1}}"#, "no face 6"),
        (r#"{"id": 2, "cylinder": {"size": [1, 1, 1], "sides": 5}, "face_materials": {"11": 1}}"#, "no face 11"),
        ("[2]", "Line 3: an entity must be an object"),
        (r#"{"id": 2,}"#, "Line 3: "),
    ] {
        let message = refusal(&file(&format!("{{\"id\": 1}},\n{entity}")));
        assert!(message.contains(expected), "{entity} gave {message}");
    }
}

#[test]
fn a_bad_material_asset_component_or_world_setting_is_refused_with_the_cause() {
    for (from, to, expected) in [
        (r#""startup_camera": 19"#, r#""startup_camera": 1"#, "must be an entity that has a camera"),
        (
            r#""crouched_height": 1"#,
            r#""crouched_height": 3"#,
            "player.crouched_height must be between 0.1 m and 1.75 m",
        ),
        (r#""fog""#, r#""mist""#, "Line 2: unknown key `mist`"),
        (r#""range": 6"#, r#""range": 0"#, "entity 19: light.range must be between"),
        ("every_frame", "often", "probe.update: unknown variant `often`"),
        (r#""team": "red""#, &format!(r#""team": {}1{}"#, "[".repeat(40), "]".repeat(40)), "at most 32 deep"),
        ("#903020", "red", "Line 3, material 5: colour must be written as #rrggbb"),
        (r#""id": 32"#, r#""id": 5"#, "Line 4, material 5: duplicate material id 5"),
        (r#""id": 5, "name": "Brick""#, r#""id": 5000"#, "from 1 to 1023"),
        (r#""glow": 2"#, r#""glow": 20"#, "material 32: glow must be between 0 and 10"),
        (r#""glow": 2"#, r#""shine": 2"#, "unknown key `shine`"),
        ("data:image/png;base64,", "https://example.org/", "an asset must be a whole data URL"),
        ("base64,iVBOR", "base64,AAAAA", "not a whole PNG, JPEG or WebP image"),
        ("SUhEUgAAAAI", "SUhEUgABAAI", "at most 8,192 pixels a side, and this one is 65538 × 2"),
    ] {
        let message = refusal(&LATEST.replace(from, to));
        assert!(message.contains(expected), "{to} gave {message}");
    }
}

#[test]
fn an_asset_may_have_any_key_and_is_written_under_its_hash() {
    let hash = read_level(LATEST.as_bytes()).unwrap().assets().sorted()[0].hash().to_string();
    assert_eq!(rewritten(LATEST.replace(&hash, "tiles.png").replace("image/png", "image\\/png")), LATEST);
}

#[test]
fn other_and_newer_files_are_named_as_such() {
    let newer = r#"{"terrain": {}, "format": "blockyard", "version": 3}"#;
    assert_eq!(read_level(newer.as_bytes()).unwrap_err(), ReadError::Newer(3));
    assert!(refusal(r#"{"asset": {"version": "2.0"}}"#).contains("not a Blockyard level"));
    assert!(refusal("v 0 0 0").contains("not a Blockyard level"));
    assert!(refusal(&LATEST[..300]).contains("cut short"));
    assert_eq!(refusal(" \n"), "The file is empty.");
}

#[test]
fn parents_nest_256_deep_and_no_deeper() {
    let chain = |length: u32| {
        let links: Vec<_> = (2..=length).rev().map(|id| format!(r#"{{"id": {id}, "parent": {}}}"#, id - 1)).collect();
        file(&format!("{}, {{\"id\": 1}}", links.join(",")))
    };
    assert_eq!(read_level(chain(257).as_bytes()).unwrap().len(), 257);
    assert!(refusal(&chain(258)).contains("at most 256 deep"));
    assert!(refusal(&chain(100_000)).contains("at most 256 deep"));
}

#[test]
fn a_small_file_of_too_many_triangles_is_refused() {
    let stairs = r#"{"stairs": {"size": [1, 1, 1], "steps": 256}}"#;
    assert!(refusal(&file(&vec![stairs; 8000].join(","))).contains("at most 16,000,000 triangles"));
}

#[test]
fn too_many_entities_are_refused() {
    assert!(refusal(&file(&vec!["{}"; 1_250_001].join(","))).contains("at most 1,250,000 entities"));
}

#[test]
fn a_level_name_becomes_one_plain_file_name() {
    assert_eq!(file_name("../a/b:<c>\n", "blockyard"), "_a_b__c__.blockyard");
    assert_eq!(file_name(" . ", "blockyard"), "level.blockyard");
    assert_eq!(file_name("倉庫 1.5", "blockyard"), "倉庫 1.5.blockyard");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn no_image_header_panics(start in 0..3_usize, rest in prop::collection::vec(prop_oneof![Just(0), Just(255), any::<u8>()], 0..60)) {
        let starts: [&[u8]; 3] = [b"\x89PNG\r\n\x1a\n", b"\xFF\xD8\xFF", b"RIFF\0\0\0\0WEBPVP8"];
        let bytes = [starts[start], &rest].concat();
        prop_assert!(blockyard_level::Image::new(bytes.clone()).ok().is_none_or(|image| image.bytes() == bytes));
    }

    #[test]
    fn an_altered_file_is_refused_or_read_stably(at in 0..LATEST.len(), byte in any::<u8>()) {
        let mut bytes = LATEST.as_bytes().to_vec();
        bytes[at] = byte;
        if let Ok(level) = read_level(&bytes) {
            prop_assert_eq!(rewritten(write_level(&level)), write_level(&level));
        }
    }
}

#[test]
fn the_estimate_that_limits_a_level_is_never_below_its_file() {
    let level = read_level(LATEST.as_bytes()).unwrap();
    assert!((LATEST.len()..3 * LATEST.len()).contains(&(level.cost().bytes as usize)), "{:?}", level.cost());
}
