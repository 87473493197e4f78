use blockyard_editor::{Event, Input, Key, Modifiers, Request, RowDrop, actions};
use blockyard_editor::{
    Painting, appearance, drop_selection_at, look_at, paste, rename_level, set_property, step_history_to,
};
use blockyard_level::EntityId;
use blockyard_level::property::Value;
use glam::DVec2;

use crate::bench::*;

const FLOOR: &str = r#"{"id": 4, "translation": [0, -0.5, 0], "block": {"size": [60, 1, 60]}}"#;
const START: &str = r#"{"id": 5, "translation": [2, 0, 9], "rotation": [0, 1, 0, 1], "player_start": {}}"#;
const CAMERA: &str = r#"{"id": 6, "translation": [-7, 4, 7], "camera": {"field_of_view": 90}}"#;

fn yard(more: &[&str]) -> Bench {
    Bench::new(&[&[THREE, FLOOR], more].concat().join(","))
}

fn feet_after(bench: &mut Bench, seconds: f64) -> [f64; 3] {
    bench.advance(seconds);
    bench.player_position().unwrap().map(|part| (part * 100.0).round() / 100.0 + 0.0).into()
}

#[test]
fn play_starts_at_the_player_start_or_else_the_startup_camera_or_else_the_view() {
    for (more, action, feet) in [
        (&[START, CAMERA][..], "play.start", [2.0, 0.0, 9.0]),
        (&[CAMERA], "play.start", [-7.0, 0.0, 7.0]),
        (&[], "play.start", [5.0, 0.0, 14.0]),
        (&[START, CAMERA], "play.here", [5.0, 0.0, 14.0]),
    ] {
        let mut bench = yard(more);
        bench.set_startup_camera(more.contains(&CAMERA).then_some(EntityId(6))).unwrap();
        assert_eq!(feet_after(bench.act(action), 2.0), feet);
    }
}

#[test]
fn keys_walk_by_their_place_the_mouse_turns_and_shift_runs() {
    let mut bench = yard(&[START]);
    bench.keys("P").handle(Input::KeyDown { key: Key::Char('Z'), position: Key::Char('W'), repeat: false });
    assert_eq!(feet_after(&mut bench, 1.0), [-3.0, 0.0, 9.0]);
    bench.hold(Modifiers::SHIFT).handle(Input::Looked(DVec2::X * std::f64::consts::PI / 0.0025));
    assert_eq!(feet_after(&mut bench, 1.0), [5.0, 0.0, 9.0]);
    bench.handle(Input::KeyUp { key: Key::Char('Z'), position: Key::Char('W') });
    assert_eq!(feet_after(bench.keys("Space"), 0.3)[1], 1.0);
    bench.advance(2.0);
    assert!(!bench.is_moving());

    let before = bench.shown_view().forward();
    bench.drag(SKY, SKY + DVec2::X * 100.0);
    assert!(bench.shown_view().forward().angle_between(before) > 0.4, "without the lock, a drag looks");
}

#[test]
fn losing_the_lock_pauses_a_click_resumes_and_escape_while_paused_stops() {
    let mut bench = yard(&[START]);
    bench.keys("P").key_down(Key::Space).key_down(Key::Char('W'));
    let in_the_air = feet_after(&mut bench, 0.2);
    bench.handle(Input::LockLost);
    assert_eq!((bench.is_paused(), feet_after(&mut bench, 5.0)), (true, in_the_air));
    bench.take_events();
    bench.click(SKY);
    assert!(matches!(bench.take_events()[..], [Event::Asked(Request::LockPointer)]));
    assert_eq!(feet_after(&mut bench, 1.0), [in_the_air[0], 0.0, 9.0], "the keys that were down are let go");
    assert!(bench.keys("Escape").is_paused());
    assert!(!bench.keys("Escape").is_playing());
}

#[test]
fn nothing_in_play_reaches_the_level_or_the_history_and_stop_restores_the_camera_and_selection() {
    let mut bench = yard(&[START, CAMERA]);
    bench.pick(&[1]).keys("Left Left Ctrl+Z").click(MIDDLE);
    let state = |bench: &Bench| {
        (bench.file(), bench.history().done(), bench.history().labels().len(), *bench.view(), bench.selection().clone())
    };
    let before = state(&bench);
    bench.keys("P").pick(&[3, 6]).take_events();
    let harmless = [
        "play.",
        "help.",
        "layout.",
        "world.select",
        "view.fast",
        "view.adaptive",
        "view.light_theme",
        "file.download",
        "file.save",
        "export.map",
        "file.share",
        "file.live",
        "export.glb",
        "export.obj",
        "export.png",
        "note.",
        "logic.show",
    ];
    for action in actions::all().filter(|action| !harmless.iter().any(|start| action.id.starts_with(start))) {
        assert_eq!(bench.refusal(action.id), "Nothing can be changed in Play. Stop first.", "{}", action.id);
    }
    for outcome in [
        bench.set(3, "name", Value::Text("No".into())),
        rename_level(&mut bench, "No"),
        paste(&mut bench, &level(THREE)),
        step_history_to(&mut bench, 0),
        drop_selection_at(&mut bench, RowDrop::Before(EntityId(1))),
        bench.begin(|cx| Painting::new(cx, material(1))),
        bench.set_startup_camera(Some(EntityId(6))),
        look_at(&mut bench, [1.0; 3].into(), [0.0; 3].into()),
    ] {
        assert!(outcome.unwrap_err().0.contains("in Play"));
    }
    bench.keys("Ctrl+Z Delete B").drag(LEFT, RIGHT);
    bench.key_down(Key::Char('W')).advance(1.0);
    assert!(!bench.take_events().iter().any(|event| matches!(event, Event::Changed(..))));
    assert_eq!(state(bench.keys("P")), before);
}

#[test]
fn starting_play_cancels_a_drag_and_opening_a_level_stops_play() {
    let mut bench = yard(&[START]);
    let before = bench.file();
    bench.pick(&[2]).press(MIDDLE).move_to(RIGHT).keys("P").release(RIGHT);
    assert_eq!((bench.is_playing(), bench.file()), (true, before));
    bench.open(level(THREE), None);
    assert!(!bench.is_playing());
}

#[test]
fn what_is_hidden_or_isolated_away_shows_in_play() {
    let mut bench = yard(&[]);
    bench.pick(&[1]).keys("H").pick(&[2]).keys("/");
    let shown = |bench: &Bench| [1, 3].map(|id| appearance(bench, EntityId(id)).is_some());
    assert_eq!([shown(bench.keys("P")), shown(bench.keys("P"))], [[true; 2], [false; 2]]);
}

#[test]
fn stop_brings_back_world_settings_as_the_selection_and_searching_pauses() {
    let mut bench = yard(&[START]);
    bench.act("world.select").keys("P Ctrl+F");
    assert!(bench.is_paused());
    assert!(bench.pick(&[1]).act("play.stop").is_world_selected());
}

#[test]
fn c_crouches_for_as_long_as_it_is_held() {
    let eye_after_a_second = |bench: &mut Bench| {
        bench.advance(1.0);
        bench.shown_view().viewpoint().eye.y
    };
    let (mut bench, key) = (yard(&[START]), Key::Char('C'));
    assert!(eye_after_a_second(bench.keys("P").key_down(key)) < 1.15);
    bench.handle(Input::KeyUp { key, position: key });
    assert!(eye_after_a_second(&mut bench) > 1.5);
}

#[test]
fn the_player_has_the_measures_in_world_settings_and_pause_freezes_time_until_it_is_run_again() {
    let mut bench = yard(&[START]);
    let speed = blockyard_level::property::Path::parse("player.walk_speed").unwrap();
    set_property(&mut bench, blockyard_editor::Slot::World(speed), &Value::Number(2.0)).unwrap();
    assert_eq!(feet_after(bench.keys("P").key_down(Key::Char('W')), 1.0), [0.0, 0.0, 9.0]);
    assert_eq!(feet_after(bench.act("play.pause").key_down(Key::Char('W')), 1.0), [0.0, 0.0, 9.0]);
    assert_eq!(feet_after(bench.act("play.pause").key_down(Key::Char('W')), 1.0), [-2.0, 0.0, 9.0]);
}

#[test]
fn play_says_so_when_there_is_no_floor_under_the_player() {
    let mut bench = Bench::new(THREE);
    assert!(bench.keys("P").message().text.starts_with("There is no floor"));
    bench.keys("P").look([0.0, 30.0, 0.0], [0.0, 0.0, -9.0]);
    assert_eq!(bench.keys("P").message().text, "Playing");
}
