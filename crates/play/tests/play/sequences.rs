//! Sequences in Play.

use blockyard_level::EntityId;
use blockyard_level::WireAction::*;
use blockyard_level::WireEvent::*;
use blockyard_play::Runtime;

use crate::support::*;

/// The sequence is 50, and its one track has the target 10.
fn playing(target: &str, sequence: &str, clips: &[&str], feet: [f64; 3]) -> Runtime {
    let clips = String::from_iter(
        clips.iter().map(|it| format!(r#", {{"parent": 51, "clip": {{"easing": "linear", {it}}}}}"#)),
    );
    start_in(
        &format!(
            r#"{{"translation": [0, -0.5, 0], "block": {{"size": [60, 1, 60]}}}}, {{"id": 10, {target}}},
        {{"id": 50, "sequence": {{{sequence}}}}}, {{"id": 51, "parent": 50, "track": {{"target": 10}}}}{clips}"#
        ),
        feet,
    )
}

const PLATFORM: &str = r#""translation": [0, 0.25, 0], "block": {"size": [3, 0.5, 3]}"#;
const AUTOPLAY: &str = r#""autoplay": true"#;

#[test]
fn it_waits_for_a_wire_carries_its_rider_stops_goes_on_and_starts_again() {
    let clips = [
        r#""start": 1, "duration": 2, "translation": [0, 4, 0]"#,
        r#""start": 3, "duration": 1, "translation": [6, 4, 0]"#,
    ];
    let mut runtime = playing(PLATFORM, "", &clips, [0.0, 0.5, 0.0]);
    assert_eq!((hold(&mut runtime, STILL, 2.0), runtime.is_at_rest()), ([0.0, 0.5, 0.0], true));
    fire(&mut runtime, 50, Play);
    assert_eq!(hold(&mut runtime, STILL, 2.0), [0.0, 2.5, 0.0]);
    fire(&mut runtime, 50, Stop);
    assert_eq!(hold(&mut runtime, STILL, 2.0), [0.0, 2.5, 0.0]);
    fire(&mut runtime, 50, Play);
    assert_eq!(
        (hold(&mut runtime, STILL, 3.0), events(&runtime, 50), runtime.is_at_rest()),
        ([6.0, 4.5, 0.0], vec![End], true)
    );
    fire(&mut runtime, 50, Play);
    assert_eq!(hold(&mut runtime, STILL, 0.5), [0.0, 0.5, 0.0]);
}

#[test]
fn a_loop_goes_round_and_a_turn_may_be_a_whole_one() {
    let mut runtime = playing(
        PLATFORM,
        r#""autoplay": true, "loop": true"#,
        &[r#""duration": 4, "rotation_degrees": [0, 360, 0]"#],
        [1.0, 0.5, 0.0],
    );
    assert_eq!((&hold(&mut runtime, STILL, 6.0)[..2], events(&runtime, 50)), (&[-1.0, 0.5][..], vec![End]));
}

#[test]
fn what_moves_or_grows_waits_in_place_of_squeezing_the_player() {
    let slab = r#""translation": [0, 4, 0], "block": {"size": [6, 1, 6]}"#;
    for clip in [r#""translation": [0, -3.5, 0]"#, r#""property": "size.y", "value": 8"#] {
        let mut runtime = playing(slab, AUTOPLAY, &[clip], [0.0; 3]);
        assert_eq!((hold(&mut runtime, STILL, 2.0), events(&runtime, 50)), ([0.0; 3], vec![Blocked]), "{clip}");
        hold(&mut runtime, WALK, 2.0);
        assert_eq!(
            (events(&runtime, 50).last(), runtime.scene().body(EntityId(10)).unwrap().bounds().min.y),
            (Some(&End), 0.0),
            "{clip}"
        );
    }
}

#[test]
fn numbers_and_colours_change_and_a_camera_has_the_view_for_its_clip() {
    let clips = [
        r##""duration": 2, "property": "light.colour", "colour": "#000000""##,
        r#""duration": 2, "property": "variable.value", "value": 8"#,
        r#""start": 0.5, "duration": 1, "view": true, "translation": [0, 0, -4]"#,
    ];
    let mut runtime = playing(
        r##""translation": [9, 9, 9], "camera": {}, "light": {"colour": "#c8c8c8"}, "variable": {}"##,
        AUTOPLAY,
        &clips,
        [0.0; 3],
    );
    hold(&mut runtime, STILL, 1.0);
    assert_eq!((runtime.components(EntityId(10)).light.unwrap().colour.0, value(&runtime, 10)), ([100; 3], 4.0));
    assert!(runtime.shown_viewpoint().eye.abs_diff_eq([9.0, 9.0, 7.0].into(), 0.05));
    hold(&mut runtime, STILL, 1.0);
    assert_eq!((runtime.camera(), runtime.shown_viewpoint().eye.x), (None, 0.0));
}

#[test]
fn an_overlap_and_a_clip_that_cannot_act_are_named() {
    let faults = |clips: &[&str]| {
        playing(&format!(r#""name": "Raft", {PLATFORM}"#), r#""loop": true"#, clips, [9.0, 0.0, 0.0]).faults().concat()
    };
    let (first, turn) = (r#""duration": 2, "translation": [1, 0, 0]"#, r#""start": 1, "rotation_degrees": [1, 0, 0]"#);
    assert_eq!(faults(&[first, turn, r#""start": 2, "translation": [2, 0, 0]"#]), "");
    assert!(
        faults(&[first, r#""start": 1.9, "translation": [2, 0, 0]"#])
            .contains(r#""move" of Raft at 0 s and "move" of Raft at 1.9 s overlap"#)
    );
    assert_eq!(
        faults(&[r#""property": "light.range""#]),
        r#"The clip "wait" of Raft at 0 s cannot change "light.range"."#
    );
    assert!(faults(&[r#""view": true"#]).ends_with("needs a camera."));
}

#[test]
fn a_clip_begins_and_ends_in_each_round_and_two_sequences_share_a_target() {
    let mut runtime = on_floor(
        r#"{"id": 9, "variable": {}}, {"id": 10, "translation": [9, 1, 0], "block": {"size": [1, 1, 1]}},
        {"id": 50, "sequence": {"autoplay": true}}, {"id": 51, "parent": 50, "track": {"target": 10}}, {"parent": 51, "clip": {"translation": [0, 5, 0]}},
        {"id": 60, "sequence": {"autoplay": true, "loop": true}}, {"id": 61, "parent": 60, "track": {"target": 10}},
        {"id": 62, "parent": 61, "clip": {"start": 2, "rotation_degrees": [0, 5, 0]}}, {"parent": 62, "wire": {"on": "begin", "target": 9, "do": "add"}},
        {"parent": 62, "wire": {"on": "end", "target": 9, "do": "add", "value": 10}}"#,
    );
    let values = [1.9, 0.2, 1.0, 2.0].map(|seconds| (hold(&mut runtime, STILL, seconds), value(&runtime, 9)).1);
    assert_eq!((values, place(&runtime, 10)), ([0.0, 1.0, 11.0, 12.0], [9.0, 6.0, 0.0]));
}

#[test]
fn a_cut_scene_holds_the_player_unless_it_cannot_go_on() {
    let mut runtime = playing(r#""camera": {}"#, AUTOPLAY, &[r#""duration": 9, "view": true"#], [0.0; 3]);
    assert_eq!(hold(&mut runtime, WALK, 1.0), [0.0; 3]);
    fire(&mut runtime, 50, Disable);
    assert!(hold(&mut runtime, WALK, 1.0)[2] < -3.0 && runtime.camera().is_none());
}
