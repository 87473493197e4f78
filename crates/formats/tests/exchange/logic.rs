//! Movers, triggers and wires in and out of maps, and out in a GLB.

use blockyard_formats::{ExportFormat, read_level, write_level};
use blockyard_level::{Entity, Level, Opens};
use glam::DVec3;
use serde_json::json;

use crate::export::{glb_json, level};
use crate::map_reader::{exported, parsed};
use crate::support::read;

const BEAT: &str = r#""entities": [
    {"id": 1, "name": "Gate", "translation": [0, 1.5, 0], "block": {"size": [2, 3, 0.25]}, "mover": {"translation": [0, 3, 0], "duration": 2}},
    {"id": 2, "name": "Zone", "translation": [0, 1, 4], "block": {"size": [2, 2, 2]}, "trigger": {}},
    {"parent": 2, "wire": {"on": "enter", "target": 3, "do": "add", "once": true}},
    {"parent": 2, "wire": {"on": "enter", "target": 4, "do": "say", "once": true, "delay": 0.5}},
    {"id": 3, "name": "Count", "variable": {}},
    {"parent": 3, "wire": {"on": "change", "target": 1, "do": "open", "if": {"variable": 3, "is": ">=", "value": 2}}},
    {"id": 4, "label": {"text": "One to go", "shown": false}},
    {"id": 5, "name": "Guard", "translation": [5, 0, 0], "enemy": {"route": 6}},
    {"id": 6, "translation": [9, 0, 0], "waypoint": {}},
    {"id": 7, "name": "Lift", "translation": [-6, 0.125, 0], "block": {"size": [2, 0.25, 2]}, "mover": {"translation": [0, 4, 0], "opens": "ride"}},
    {"id": 8, "name": "Vault", "translation": [0, 1.5, -9], "block": {"size": [2, 3, 0.25]}, "mover": {"turn": 90, "opens": "approach", "locked": true}},
    {"id": 9, "name": "Key", "translation": [3, 1, 3], "pickup": {}},
    {"parent": 9, "wire": {"on": "take", "target": 8, "do": "unlock"}},
    {"id": 10, "name": "Pad", "translation": [9, 0, 9], "block": {"size": [2, 0.25, 2]}, "teleporter": {"target": 7}},
    {"id": 11, "name": "Jump", "translation": [9, 1, -9], "block": {"size": [2, 2, 2]}, "trigger": {}, "launcher": {"velocity": [0, 12, -5]}},
    {"id": 12, "name": "Switch", "translation": [2, 1, 0], "block": {"size": [0.25, 0.25, 0.25]}, "button": {}},
    {"parent": 12, "wire": {"on": "use", "target": 3, "do": "add"}},
    {"parent": 12, "wire": {"on": "use", "target": 5, "do": "show"}}]"#;

fn of_class<'a>(level: &'a Level, class: &str) -> &'a Entity {
    level.walk().find(|it| it.class() == Some(class)).unwrap_or_else(|| panic!("no {class}"))
}

fn sentences(level: &Level) -> Vec<String> {
    let wires = level.walk().filter_map(|it| {
        Some(format!("{}: {}", level.require(it.parent?).ok()?.label(), level.sentence(it.as_wire()?)))
    });
    wires.collect()
}

#[test]
fn logic_goes_out_as_quakes_entities_and_comes_back_doing_the_same() {
    let (map, notes) = exported(&level(BEAT));
    assert_eq!(
        notes,
        [
            "Logic that Quake has no entity for was left out: On use, show Guard.",
            "Quake's doors cannot turn, and these slide: Vault."
        ]
    );
    let back = read("beat.map", map).level;
    assert_eq!(
        sentences(&back),
        [
            "trigger_once: On enter, add 1 to trigger_relay blockyard2_fires, once",
            "trigger_once: On enter, add 1 to trigger_relay blockyard2_fires, once",
            "func_door: On denied, say func_door",
            "item_key1: On take, unlock func_door",
            "func_button: On use, open func_button",
            "func_button: On opened, add 1 to trigger_counter blockyard3",
            "trigger_relay: On change, add 1 to trigger_counter blockyard3",
            "trigger_relay: On change, say trigger_relay blockyard2_fires, after 0.5 s",
            "trigger_counter: On change, open func_door blockyard1, once, if trigger_counter blockyard3 ≥ 2",
        ]
    );
    let [gate, lift] = ["func_door", "func_plat"].map(|class| of_class(&back, class));
    let [slides, rises] = [gate, lift].map(|it| it.components().mover.unwrap());
    assert!(
        slides.translation.distance(DVec3::Y * 3.0) < 1e-4
            && (slides.duration - 2.0).abs() < 1e-4
            && slides.opens == Opens::Wire
    );
    assert_eq!([0.0, 1.0].map(|share| rises.pose_at(lift.pose, share).translation.y), [0.125, 4.125]);
    let guard = of_class(&back, "monster_army");
    assert_eq!(guard.pose.point(guard.feet(back.world())), DVec3::X * 5.0);
    assert_eq!(guard.components().route(), Some(of_class(&back, "path_corner").id));
    let destination = of_class(&back, "trigger_teleport").components().teleporter.unwrap().target;
    assert_eq!(back.world_pose(destination).translation, DVec3::new(-6.0, 0.25, 0.0));
    assert!(
        of_class(&back, "trigger_push").components().launcher.unwrap().velocity.distance(DVec3::new(0.0, 12.0, -5.0))
            < 1e-3
    );
}

#[test]
fn an_imported_door_keeps_its_keys_until_its_mover_is_edited_and_a_lost_wire_is_noted() {
    let (map, _) = exported(&level(BEAT));
    let mut back = read_level(write_level(&read("beat.map", &map).level).as_bytes()).unwrap();
    assert_eq!(exported(&back), (exported(&read("again.map", exported(&back).0).level).0, Vec::new()));
    let [gate, button] = ["func_door", "func_button"].map(|class| of_class(&back, class).id);
    let wire = back.wires_from(button).last().unwrap().0;
    let edit = |edit: &mut blockyard_level::Transaction| {
        edit.delete(wire);
        edit.edit(gate, |it| {
            Ok(it.edit_components(|it| it.mover.as_mut().map(|it| (it.translation, it.wait) = (DVec3::X * 1.5, 4.0))))
        })
    };
    back.transact(edit).unwrap();
    let (map, notes) = exported(&back);
    let door = parsed(&map).into_iter().find(|it| it.key("targetname") == "blockyard1").unwrap();
    assert_eq!(["angle", "lip", "speed", "wait"].map(|key| door.key(key)), ["360", "16", "24", "4"]);
    assert_eq!(notes, ["These will not act in the game as they do in Play: func_button."]);
}

#[test]
fn a_glb_has_an_animation_for_each_mover_and_the_rest_as_extras() {
    let glb = glb_json(&level(BEAT), ExportFormat::Glb);
    let node = |name: &str| glb["nodes"].as_array().unwrap().iter().position(|it| it["name"] == name).unwrap();
    let animations = glb["animations"].as_array().unwrap().iter().map(|it| {
        let seconds = &glb["accessors"][it["samplers"][0]["input"].as_u64().unwrap() as usize]["max"][0];
        json!([it["name"], it["channels"][0]["target"]["node"], it["channels"].as_array().unwrap().len(), seconds])
    });
    assert_eq!(
        Vec::from_iter(animations),
        [
            json!(["Vault open", node("Vault"), 2, 1.0]),
            json!(["Lift open", node("Lift"), 1, 1.0]),
            json!(["Gate open", node("Gate"), 1, 2.0])
        ]
    );
    let marks = |name| &glb["nodes"][node(name)]["extras"]["blockyard"];
    assert_eq!(*marks("Key"), json!({"id": 9, "pickup": {}, "wires": [{"on": "take", "target": 8, "do": "unlock"}]}));
    assert_eq!(
        (&marks("Zone")["size"], &marks("Zone")["trigger"], &marks("Zone")["area"]),
        (&json!([2.0, 2.0, 2.0]), &json!({}), &json!(null))
    );
    assert_eq!(marks("Count")["wires"][0]["if"], json!({"variable": 3, "is": ">=", "value": 2.0}));
}

#[test]
fn a_wire_in_a_file_that_names_what_is_not_there_is_refused_by_name() {
    for (wire, expected) in [
        (r#""on": "enter", "do": "open", "target": 9"#, "Wire 2: the target must be an entity, and 9 is not"),
        (r#""on": "enter", "do": "explode", "target": 1"#, "explode"),
        (r#""on": "enter", "do": "show", "delay": -1"#, "wire.delay must be between 0 s and 3600 s"),
        (
            r#""on": "enter", "do": "show", "if": {"variable": 1, "is": ">", "value": 0}"#,
            "must be an entity that has a variable, and 1 is not",
        ),
    ] {
        let text = format!(
            r#"{{"format": "blockyard", "version": 2, "entities": [{{"id": 1}}, {{"id": 2, "wire": {{{wire}}}}}]}}"#
        );
        let refusal = read_level(text.as_bytes()).unwrap_err().to_string();
        assert!(refusal.contains(expected), "{refusal}");
    }
    let wires = vec![r#"{"wire": {"on": "start", "do": "show"}}"#; 100_001].join(",");
    let text = format!(r#"{{"format": "blockyard", "version": 2, "entities": [{wires}]}}"#);
    assert!(read_level(text.as_bytes()).unwrap_err().to_string().contains("at most 100,000 wires"));
}

#[test]
fn what_would_act_otherwise_in_the_game_is_listed() {
    let door = |mover: &str| {
        format!(
            r#"{{"id": 1, "name": "It", "block": {{"size": [2, 2, 2]}}, "mover": {{"translation": [0, 3, 0], {mover}}}}}"#
        )
    };
    let firing = |action: &str| {
        format!(
            r#"{{"id": 2, "block": {{"size": [1, 1, 1]}}, "trigger": {{}}}}, {{"parent": 2, "wire": {{"on": "enter", "target": 1, "do": "{action}"}}}}"#
        )
    };
    let notes = |entities: &str| exported(&level(&format!(r#""entities": [{entities}]"#))).1;
    for entities in [
door(r#""opens": "use""#), door(r#""opens": "always""#), door(r#""opens": "approach", "locked": true"#),
door(r#""opens": "ride", "locked": true"#), door(r#""opens": "ride", "starts_open": true"#), door(r#""opens": "approach"}, "hazard": {"#),
door(r#""opens": "approach""#) + "," + &firing("hide"),
r#"{"name": "It", "enemy": {"waits": true}}"#.into(),
r#"{"id": 1, "name": "It", "block": {"size": [1, 1, 1]}, "button": {}}, {"parent": 1, "wire": {"on": "use", "target": 1, "do": "say", "once": true}}"#.replace(r#""button""#, r#""label": {}, "button""#),
] { assert_eq!(notes(&entities), ["These will not act in the game as they do in Play: It."], "{entities}"); }
    for entities in
        [door(r#""opens": "approach""#), door(r#""opens": "ride""#), door(r#""wait": 2"#) + "," + &firing("open")]
    {
        assert_eq!(notes(&entities), [""; 0], "{entities}");
    }
}

#[test]
fn a_train_keeps_its_way_and_its_waits_and_a_counter_what_is_left_to_count() {
    let (map, notes) = exported(&level(
        r#""entities": [
        {"id": 1, "block": {"size": [2, 1, 4]}, "mover": {"route": 2, "opens": "always"}},
        {"id": 2, "waypoint": {"next": 3, "wait": 2}}, {"id": 3, "translation": [8, 0, 0], "waypoint": {"next": 2}},
        {"id": 4, "variable": {"value": 2}}, {"id": 5, "label": {"text": "Done", "shown": false}},
        {"parent": 4, "wire": {"on": "change", "target": 5, "do": "say", "if": {"variable": 4, "is": ">=", "value": 5}}},
        {"id": 6, "enemy": {}}, {"parent": 6, "wire": {"on": "die", "target": 4, "do": "add"}}]"#,
    ));
    let all = parsed(&map);
    let of = |name: &str, key| all.iter().find(|it| it.key("targetname") == name).unwrap().key(key).to_owned();
    assert_eq!(
        [of("blockyard2", "origin"), of("blockyard2", "wait"), of("blockyard3", "origin"), of("blockyard4", "count")],
        ["-32 -64 -16", "2", "224 -64 -16", "3"]
    );
    assert_eq!(notes, [""; 0]);
}

#[test]
fn a_glb_has_the_levels_own_wires_and_draws_no_trigger_group() {
    let glb = glb_json(
        &level(
            r#""entities": [{"id": 1, "group": {"kind": "zone"}, "trigger": {}}, {"parent": 1, "block": {"size": [1, 1, 1]}},
        {"id": 3, "wire": {"on": "start", "target": 1, "do": "disable"}}, {"parent": 1, "wire": {"on": "enter", "target": 3, "do": "disable"}}]"#,
        ),
        ExportFormat::GlbForGodot,
    );
    assert_eq!(glb["meshes"], json!(null));
    assert_eq!(
        glb["scenes"][0]["extras"]["blockyard"]["wires"],
        json!([{"id": 3, "on": "start", "target": 1, "do": "disable"}])
    );
}
