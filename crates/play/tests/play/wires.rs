use blockyard_formats::read_level;
use blockyard_level::WireAction::*;
use blockyard_play::{Controls, Runtime};
use glam::DVec2;

use crate::support::*;

const COUNT: &str = r#"{"id": 1, "name": "Count", "variable": {}}"#;
const ZONE: &str =
    r#"{"id": 2, "name": "Zone", "translation": [0, 1, -2], "block": {"size": [2, 2, 1]}, "trigger": {}}"#;

fn wire(source: u64, on: &str, action: &str, target: u64, rest: &str) -> String {
    format!(r#"{{"parent": {source}, "wire": {{"on": "{on}", "do": "{action}", "target": {target}{rest}}}}}"#)
}

fn wired(more: &[String]) -> Runtime {
    on_floor(&format!("{COUNT}, {ZONE}, {}", more.join(",")))
}

fn cross(runtime: &mut Runtime, times: usize) {
    [WALK, BACK].into_iter().cycle().take(times).for_each(|way| _ = hold(runtime, way, 1.0));
}

#[test]
fn a_wire_acts_always_once_after_a_delay_or_if_its_condition_holds() {
    for (rest, expected) in [
        ("", 3.0),
        (r#", "value": -2.5"#, -7.5),
        (r#", "once": true"#, 1.0),
        (r#", "delay": 1.5"#, 2.0),
        (r#", "if": {"variable": 1, "is": "<", "value": 2}"#, 2.0),
        (r#", "if": {"variable": 1, "is": ">=", "value": 1}"#, 0.0),
    ] {
        let mut runtime = wired(&[wire(2, "enter", "add", 1, rest)]);
        cross(&mut runtime, 3);
        assert_eq!(value(&runtime, 1), expected, "{rest}");
    }
}

#[test]
fn time_passes_while_the_player_stands_still_and_a_delay_is_exact() {
    let mut runtime = wired(&[wire(2, "start", "set", 1, r#", "value": 7, "delay": 2"#)]);
    hold(&mut runtime, STILL, 2.0 - STEP);
    assert!(value(&runtime, 1) == 0.0 && !runtime.is_at_rest());
    hold(&mut runtime, STILL, STEP);
    assert_eq!((value(&runtime, 1), runtime.time(), runtime.is_at_rest()), (7.0, 2.0, true));
}

#[test]
fn events_of_one_step_go_in_the_order_of_the_outliner_and_not_of_ids() {
    let twin = |id: u64| {
        format!(
            "{}, {}",
            ZONE.replace(r#""id": 2"#, &format!(r#""id": {id}"#)),
            wire(id, "enter", "set", 1, &format!(r#", "value": {id}"#))
        )
    };
    for order in [[8, 9], [9, 8]] {
        let mut runtime = wired(&order.map(twin));
        cross(&mut runtime, 1);
        assert_eq!(value(&runtime, 1), order[1] as f64);
    }
}

#[test]
fn what_is_disabled_or_hidden_reports_nothing() {
    for (off, on) in [(Disable, Enable), (Hide, Show)] {
        let mut runtime = wired(&[wire(2, "enter", "add", 1, "")]);
        for (action, expected) in [(off, 0.0), (on, 2.0)] {
            fire(&mut runtime, 2, action);
            cross(&mut runtime, 2);
            assert_eq!(value(&runtime, 1), expected);
        }
    }
}

#[test]
fn a_label_is_said_for_a_while() {
    let mut runtime =
        wired(&[r#"{"id": 3, "label": {"text": "Mind\nthe gap"}}"#.into(), wire(2, "enter", "say", 3, "")]);
    cross(&mut runtime, 1);
    assert_eq!(runtime.caption(), Some("Mind the gap"));
    hold(&mut runtime, STILL, 4.0);
    assert_eq!(runtime.caption(), None);
}

#[test]
fn a_loop_with_no_delay_is_stopped_and_named_and_the_rest_goes_on() {
    let other = r#"{"id": 3, "name": "Other", "variable": {}}, {"id": 4, "variable": {}}"#.into();
    let mut runtime = wired(&[
        other,
        wire(2, "enter", "add", 1, ""),
        wire(1, "change", "add", 3, ""),
        wire(3, "change", "add", 1, ""),
        wire(2, "leave", "add", 4, ""),
    ]);
    cross(&mut runtime, 3);
    let named = r#"A loop of wires has no delay, so Play has stopped "On change, add 1 to Other" of Count and "On change, add 1 to Count" of Other."#;
    assert_eq!((runtime.faults(), value(&runtime, 4)), (&[named.to_owned()][..], 3.0));
}

#[test]
fn two_loops_in_one_step_are_both_named() {
    let other = r#"{"id": 3, "name": "Other", "variable": {}}"#.into();
    let looped = |id| format!("{}, {}", wire(id, "start", "add", id, ""), wire(id, "change", "add", id, ""));
    let faults = wired(&[other, looped(1), looped(3)]).faults().join(" ");
    assert!(faults.contains("1 to Count") && faults.contains("1 to Other"), "{faults}");
}

#[test]
fn a_loop_that_ends_or_has_a_delay_is_let_be() {
    for (rest, expected) in [(r#", "if": {"variable": 1, "is": "<", "value": 500}"#, 500.0), (r#", "delay": 0.5"#, 7.0)]
    {
        let mut runtime = wired(&[wire(1, "start", "add", 1, ""), wire(1, "change", "add", 1, rest)]);
        hold(&mut runtime, STILL, 3.0);
        assert_eq!((value(&runtime, 1), runtime.faults().len()), (expected, 0));
    }
}

#[test]
fn wires_that_multiply_are_stopped_with_or_without_a_loop() {
    let doubling = (10..50)
        .map(|id| format!(r#"{{"id": {id}, "variable": {{}}}}, {0}, {0}"#, wire(id, "change", "add", id + 1, "")));
    let chain = doubling.chain([r#"{"id": 50, "variable": {}}"#.into(), wire(1, "start", "add", 10, "")]);
    assert!(wired(&Vec::from_iter(chain)).faults()[0].starts_with("More than 10,000 events came in one step"));
    let echo = wire(1, "change", "add", 1, r#", "delay": 0.01"#);
    let mut runtime = wired(&[wire(1, "start", "add", 1, ""), echo.clone(), echo]);
    hold(&mut runtime, STILL, 2.0);
    assert!(
        runtime.is_at_rest() && runtime.faults().iter().all(|it| it.contains("On change, add 1 to Count")),
        "{:?}",
        runtime.faults()
    );
    assert!(!runtime.faults().is_empty());
}

#[test]
fn a_wire_to_nothing_and_an_action_or_event_that_is_lacking_are_each_named() {
    let loose = r#"{"parent": 2, "wire": {"on": "enter", "do": "open"}}"#.into();
    let mut runtime = wired(&[loose, wire(2, "enter", "open", 1, ""), wire(2, "take", "add", 1, "")]);
    cross(&mut runtime, 1);
    assert_eq!(
        runtime.faults(),
        [
            r#"The wire "On enter, open nothing" of Zone leads to nothing."#,
            r#"The wire "On enter, open Count" of Zone does nothing, because Count has no action "open"."#,
            r#"The wire "On take, add 1 to Count" of Zone never fires, because Zone has no event "take"."#,
        ]
    );
}

/// The browser's test runs the same level and legs, and must get the same numbers.
#[test]
fn the_same_inputs_give_the_recorded_run_at_any_frame_rate() {
    const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/course.json");
    let level = read_level(include_bytes!("../course.blockyard")).unwrap();
    let mut recorded: serde_json::Value = serde_json::from_str(&std::fs::read_to_string(PATH).unwrap()).unwrap();
    for frames in [1, 7] {
        let mut runtime = play(&level, standing_at([0.0; 3]));
        for leg in recorded.as_array_mut().unwrap() {
            let held = |key: &str| leg["inputs"][key] == true;
            let heading = DVec2::new(
                f64::from(held("right")) - f64::from(held("left")),
                f64::from(held("forward")) - f64::from(held("back")),
            );
            runtime.turn(DVec2::X * leg["inputs"]["turn"].as_f64().unwrap_or(0.0).to_radians());
            runtime.set_controls(Controls {
                heading,
                run: held("run"),
                jump: held("jump"),
                crouch: held("crouch"),
                uses: held("use"),
            });
            (0..frames).for_each(|_| runtime.advance(leg["seconds"].as_f64().unwrap() / f64::from(frames)));
            runtime.set_controls(STILL);
            let feet = serde_json::json!(runtime.feet().to_array());
            if std::env::var_os("BLOCKYARD_UPDATE").is_some() {
                leg["feet"] = feet.clone();
            }
            assert_eq!(leg["feet"], feet, "run with BLOCKYARD_UPDATE=1 to record it again");
        }
        assert_eq!(value(&runtime, 20), 1111.0, "the run is pushed, rides, is thrown and is seen");
    }
    if std::env::var_os("BLOCKYARD_UPDATE").is_some() {
        let legs = Vec::from_iter(recorded.as_array().unwrap().iter().map(ToString::to_string));
        std::fs::write(PATH, format!("[\n{}\n]\n", legs.join(",\n"))).unwrap();
    }
}
