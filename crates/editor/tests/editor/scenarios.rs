//! Recording a run, checking it after an edit, and watching it.

use blockyard_editor::{Controls, broken_runs, verdicts};
use blockyard_level::EntityId;
use blockyard_level::property::Value;
use glam::DVec2;

use crate::bench::*;
use crate::doors::YARD;

/// Along −Z from the start: a doorway, a key, a button, a gate and a guard.
const BEAT: &str = r#"{"id": 1, "translation": [0, 2, 5], "block": {"size": [40, 4, 0.5]}},
    {"id": 2, "name": "Door", "parent": 1, "translation": [0, -0.75, 0], "block": {"size": [1.5, 2.5, 0.5]}, "cutter": true},
    {"id": 3, "name": "Key", "translation": [0, 1, 1], "pickup": {}}, {"id": 9, "parent": 3, "wire": {"on": "take", "target": 5, "do": "unlock"}},
    {"id": 4, "name": "Switch", "translation": [0.5, 1.5, -3], "block": {"size": [0.25, 0.25, 0.25]}, "button": {}},
    {"parent": 4, "wire": {"on": "use", "target": 5, "do": "open"}},
    {"id": 5, "name": "Gate", "translation": [0, 2, -5], "block": {"size": [40, 4, 0.5]}, "mover": {"translation": [0, 4, 0], "locked": true}},
    {"id": 6, "name": "Guard", "translation": [0, 0, -15], "enemy": {}}"#;

fn recorded() -> Bench {
    let mut bench = Bench::new(&format!("{YARD}, {BEAT}"));
    bench.act("play.record").act("play.pause").walk(true, 2.2);
    bench.play_for(0.1, Controls { uses: true, ..Controls::default() }, DVec2::ZERO, false).unwrap();
    bench.walk(true, 2.2);
    bench.play_for(0.1, Controls::default(), DVec2::Y * 3.0, true).unwrap();
    bench.walk(true, 1.0);
    bench.act("play.stop").survey().advance(0.0);
    bench
}

#[test]
fn a_recorded_run_is_one_entry_that_passes_until_an_edit_breaks_it() {
    let mut bench = recorded();
    let rows = Vec::from_iter(
        bench
            .level()
            .members_of(EntityId(bench.selected()[0]))
            .filter(|it| it.is_row())
            .map(|it| bench.level().title_of(it)),
    );
    assert_eq!(
        rows[..7],
        ["walk to Key", "Key is taken", "unlock Gate", "use Switch", "open Gate", "Gate opened", "defeat Guard"]
    );
    assert!(rows[7].starts_with("walk to (0, 0, -1") && bench.undo_labels() == ["Record"], "{rows:?}");
    assert!(bench.message().text.starts_with("Run passes, in "), "{:?}", bench.message());
    for (id, path, value, failure) in [
        (3, "translation.x", Value::Number(12.0), ""),
        (
            2,
            "size.x",
            Value::Number(0.5),
            r#"Run fails at row 1, "walk to Key": there is no way, and the player stops 5 m short."#,
        ),
        (9, "wire.do", Value::Text("lock".into()), r#"Run fails at row 3, "unlock Gate": it does not happen."#),
        (5, "mover.translation.y", Value::Number(0.5), "Run fails at row 7"),
    ] {
        bench.set(id, path, value).unwrap();
        let found = String::from_iter(broken_runs(bench.survey()).map(|it| &*it.text));
        assert!(found.starts_with(failure) && found.is_empty() == failure.is_empty(), "{path}: {found}");
        bench.act("edit.undo");
    }
}

#[test]
fn watching_plays_the_checked_run_and_changes_nothing() {
    let mut bench = recorded();
    let (before, seconds) = (bench.file(), verdicts(&bench).next().unwrap().seconds);
    bench.act("scenario.watch").survey().advance(0.1);
    assert!(bench.watched_row().is_some());
    while !bench.is_paused() {
        bench.keys("W Space").advance(0.07);
    }
    assert!(bench.message().text.starts_with("Run passes") && bench.runtime().unwrap().is_hidden(EntityId(6)));
    assert_eq!((bench.runtime().unwrap().time(), bench.act("play.stop").file()), (seconds, before));
}

#[test]
fn a_run_that_goes_nowhere_is_not_kept() {
    let mut bench = Bench::new(YARD);
    assert!(
        bench.act("play.record").act("play.stop").message().text.starts_with("Nothing was recorded")
            && bench.undo_labels().is_empty()
    );
}

/// Stands and then walks ahead, for each pair of seconds.
fn record_in(entities: &str, legs: &[[f64; 2]]) -> Bench {
    let mut bench = Bench::new(entities);
    bench.act("play.record").act("play.pause");
    for [stands, walks] in legs {
        bench.play_for(*stands, Controls::default(), DVec2::ZERO, false).unwrap();
        bench.walk(*walks > 0.0, walks.abs());
    }
    bench.act("play.stop").survey().advance(0.0);
    bench
}

#[test]
fn a_recording_passes_however_the_player_dawdled_and_whatever_they_set_off() {
    let yard = |gate: &str, wire: &str, more: &str| {
        format!(
            r#"{YARD}, {{"id": 1, "translation": [0, 1, 5], "block": {{"size": [40, 2, 1]}}, "trigger": {{}}}}, {{"id": 3, "variable": {{}}}},
        {{"id": 2, "translation": [0, 2, 0], "block": {{"size": [40, 4, 0.5]}}, "mover": {{"translation": [0, 4, 0]{gate}}}}}, {{"id": 4, "translation": [0, 1, -3], "pickup": {{}}}},
        {{"parent": 1, "wire": {{"on": "enter", "target": 2, "do": "open"{wire}}}}}{more}"#
        )
    };
    let timer = r#", {"parent": 3, "wire": {"on": "start", "target": 3, "do": "add", "delay": 20}}"#;
    let twin = r#", {"id": 5, "translation": [0, 1, 5], "block": {"size": [40, 2, 1]}, "trigger": {}}, {"parent": 5, "wire": {"on": "enter", "target": 3, "do": "add"}}"#;
    let bridge = r#"{"translation": [0, -0.25, 10], "block": {"size": [20, 0.5, 10]}}, {"translation": [0, -0.25, -10], "block": {"size": [20, 0.5, 14]}},
        {"translation": [0, 0, 10], "player_start": {}}, {"translation": [0, 1, -5], "pickup": {}},
        {"id": 50, "translation": [0, -0.25, 9], "block": {"size": [4, 0.5, 8]}, "mover": {"translation": [0, 0, -8]}}, {"parent": 50, "wire": {"on": "start", "target": 50, "do": "open", "delay": 0.1}}"#;
    for (level, legs) in [
        (yard(r#", "wait": 4"#, "", timer), &[[25.0, 3.5]][..]),
        (yard("", r#", "delay": 150"#, ""), &[[0.0, 1.5], [155.0, 2.0]]),
        (yard("", "", twin), &[[0.0, 3.5]]),
        (yard("", "", ""), &[[0.0, 1.5], [0.0, -1.5], [0.0, 3.5]]),
        (bridge.replace("[0, 0, 10]", "[0, 0, 14]"), &[[2.0, 4.0]]),
    ] {
        let bench = record_in(&level, legs);
        assert!(bench.message().text.starts_with("Run passes"), "{legs:?}: {:?}", bench.message());
    }
}
