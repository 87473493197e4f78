use blockyard_geometry::Collision;
use blockyard_level::WireAction::*;
use blockyard_level::WireEvent::*;
use blockyard_play::{Controls, Runtime};
use glam::{DQuat, DVec2, DVec3};
use proptest::prelude::*;

use crate::support::*;

/// With its top at zero.
fn platform(shape: &str, mover: &str) -> String {
    format!(r#"{{"id": 1, "translation": [0, -0.25, 0], "{shape}": {{"size": [6, 0.5, 6]}}, "mover": {{{mover}}}}}"#)
}

fn gate(mover: &str) -> String {
    format!(
        r#"{{"id": 1, "translation": [0, 1.5, -6], "block": {{"size": [4, 3, 0.2]}}, "mover": {{"translation": [0, 3, 0]{mover}}}}}"#
    )
}

/// Whether any of some points a centimetre inside the player is in something that collides.
fn is_in_a_solid(runtime: &Runtime) -> bool {
    let rim =
        (0..8).map(|eighth| DQuat::from_rotation_y(f64::from(eighth) * 0.785) * DVec3::X * 0.285).chain([DVec3::ZERO]);
    let mut points =
        rim.flat_map(|aside| [0.02, 0.5, 0.9, 1.3, 1.78].map(|height| runtime.feet() + aside + DVec3::Y * height));
    points
        .any(|point| runtime.scene().bodies().any(|(_, body)| body.collision() != Collision::None && body.holds(point)))
}

#[test]
fn a_platform_carries_the_player_every_way_with_no_jitter() {
    let ways = (0..27).map(|n| DVec3::from([n % 3, n / 3 % 3, n / 9].map(|step| f64::from(step - 1) * 8.0)));
    for (way, (shape, duration)) in
        ways.flat_map(|way| [("block", 2.0), ("cylinder", 2.0), ("block", 0.2)].map(|how| (way, how)))
    {
        let mover = format!(r#""translation": {way}, "duration": {duration}"#);
        let mut runtime = start_in(&platform(shape, &mover), [1.0, 0.0, 0.5]);
        hold(&mut runtime, STILL, 0.5);
        for action in [Open, Close] {
            fire(&mut runtime, 1, action);
            // Frames that are no whole number of steps.
            for _ in 0..150 {
                runtime.advance(1.0 / 71.0);
                let drawn = runtime.drawn(blockyard_level::EntityId(1)).unwrap().1.pose.translation;
                let eye = runtime.viewpoint().eye - drawn;
                assert!(eye.distance(DVec3::new(1.0, 0.25 + 1.656, 0.5)) < 1e-3, "{way} {shape} {duration}: {eye}");
            }
            assert_eq!(place(&runtime, 1), rounded(way * f64::from(action == Open) - DVec3::Y * 0.25));
        }
        assert_eq!(events(&runtime, 1), [Opened, Closed]);
        assert!(runtime.walked() < 1e-3);
    }
}

#[test]
fn a_turning_platform_turns_the_player_and_their_view_either_way() {
    for (turn, end) in [(90.0, [0.0, 0.0, -2.0]), (-90.0, [0.0, 0.0, 2.0]), (540.0_f64, [-2.0, 0.0, 0.0])] {
        let mut runtime =
            start_in(&platform("cylinder", &format!(r#""turn": {turn}, "duration": 2"#)), [2.0, 0.0, 0.0]);
        hold(&mut runtime, STILL, 0.1);
        fire(&mut runtime, 1, Open);
        assert_eq!(hold(&mut runtime, STILL, 2.5), end);
        assert!((runtime.viewpoint().yaw - turn.to_radians()).abs() < 1e-6);
    }
}

#[test]
fn a_platform_that_tips_keeps_the_player_on_its_top() {
    for (axis, turn) in [("x", 25), ("x", -25), ("z", 25), ("z", -25)] {
        let mut runtime =
            start_in(&platform("block", &format!(r#""turn": {turn}, "axis": "{axis}""#)), [1.5, 0.0, 1.5]);
        hold(&mut runtime, STILL, 0.1);
        fire(&mut runtime, 1, Open);
        assert!((0..180).all(|_| (runtime.advance(STEP), !is_in_a_solid(&runtime)).1));
        let local = runtime.world_pose(blockyard_level::EntityId(1)).inverse().point(runtime.feet());
        assert!(
            local.distance(DVec3::new(1.5, 0.37, 1.5)) < 0.15 && events(&runtime, 1) == [Opened],
            "{axis} {turn}: {local}"
        );
    }
}

#[test]
fn one_that_repeats_goes_to_and_fro_or_round_and_round_and_a_jump_lands_back_on_it() {
    let mut runtime = start_in(
        &platform("block", r#""translation": [12, 0, 0], "duration": 2, "easing": "linear", "opens": "always""#),
        [0.0; 3],
    );
    hold(&mut runtime, STILL, 0.5);
    hold(&mut runtime, Controls { jump: true, ..STILL }, 0.1);
    let [x, y, _] = hold(&mut runtime, STILL, 3.6);
    assert!(y == 0.0 && (x - place(&runtime, 1)[0]).abs() < 0.15, "{x}");
    assert_eq!(events(&runtime, 1), [Opened, Closed]);
    let mut runtime =
        start_in(&platform("block", r#""turn": 360, "easing": "linear", "opens": "always""#), [2.0, 0.0, 0.0]);
    let [before, after] =
        [0.1, 3.25].map(|seconds| (hold(&mut runtime, STILL, seconds), runtime.viewpoint().yaw.to_degrees()).1);
    assert!((after - before - 3.25 * 360.0).abs() < 1e-3);
}

#[test]
fn a_wall_pushes_the_player_and_reverses_where_it_would_squeeze_them() {
    let pusher = r#"{"id": 1, "translation": [0, 1.5, -2], "block": {"size": [8, 3, 0.2]}, "mover": {"translation": [0, 0, 6], "duration": 2}}"#;
    let mut runtime = on_floor(pusher);
    fire(&mut runtime, 1, Open);
    assert_eq!(hold(&mut runtime, STILL, 3.0), [0.0, 0.0, 4.4]);
    let mut runtime =
        on_floor(&format!(r#"{pusher}, {{"translation": [0, 1.5, 2], "block": {{"size": [8, 3, 0.2]}}}}"#));
    fire(&mut runtime, 1, Open);
    let [_, _, z] = hold(&mut runtime, STILL, 4.0);
    assert!((1.55..=1.61).contains(&z), "{z}");
    assert_eq!((events(&runtime, 1), place(&runtime, 1)), (vec![Blocked, Closed], [0.0, 1.5, -2.0]));
}

#[test]
fn a_door_on_the_head_and_a_lift_under_a_ceiling_both_reverse() {
    let mut runtime = start_in(&format!("{FLOOR}, {}", gate(r#", "starts_open": true"#)), [0.0, 0.0, -6.0]);
    fire(&mut runtime, 1, Close);
    assert_eq!((hold(&mut runtime, STILL, 2.0), events(&runtime, 1)), ([0.0, 0.0, -6.0], vec![Blocked, Opened]));
    let ceiling = r#"{"translation": [0, 3.5, 0], "block": {"size": [9, 1, 9]}}"#;
    let mut runtime = start_in(&format!("{}, {ceiling}", platform("block", r#""translation": [0, 3, 0]"#)), [0.0; 3]);
    fire(&mut runtime, 1, Open);
    assert_eq!((hold(&mut runtime, STILL, 2.0), events(&runtime, 1)), ([0.0; 3], vec![Blocked, Closed]));
}

#[test]
fn a_door_opens_on_approach_stays_while_the_player_is_near_and_then_closes() {
    assert_eq!(hold(&mut on_floor(&gate("")), WALK, 3.0), [0.0, 0.0, -5.6]);
    let mut runtime = on_floor(&gate(r#", "opens": "approach", "duration": 0.4, "wait": 1"#));
    assert_eq!(hold(&mut runtime, WALK, 1.2), [0.0, 0.0, -6.0]);
    hold(&mut runtime, STILL, 5.0);
    assert_eq!(place(&runtime, 1), [0.0, 4.5, -6.0]);
    hold(&mut runtime, WALK, 2.0);
    assert_eq!(events(&runtime, 1), [Opened, Closed]);
    hold(&mut runtime, STILL, 1.0);
    assert!(runtime.is_at_rest());
}

#[test]
fn a_locked_door_denies_once_and_opens_when_unlocked() {
    let mut runtime = on_floor(&gate(r#", "opens": "approach", "locked": true"#));
    assert_eq!((hold(&mut runtime, WALK, 3.0), events(&runtime, 1)), ([0.0, 0.0, -5.6], vec![Denied]));
    fire(&mut runtime, 1, Unlock);
    assert!(hold(&mut runtime, WALK, 2.0)[2] < -10.0);
    let mut runtime = on_floor(&gate(r#", "opens": "use""#));
    press_use(&mut runtime);
    assert_eq!(hold(&mut runtime, WALK, 3.0), [0.0, 0.0, -5.6]);
    press_use(&mut runtime);
    assert!(hold(&mut runtime, WALK, 2.0)[2] < -10.0);
}

#[test]
fn a_door_that_swings_both_ways_swings_from_the_player() {
    let door = r#"{"id": 1, "translation": [0, 1.1, -6], "block": {"size": [1.2, 2.2, 0.1]},
        "mover": {"turn": 90, "pivot": [-0.6, 0, 0], "two_way": true, "opens": "approach"}}"#;
    for (from, end) in [(-4.5, -6.6), (-7.5, -5.4)] {
        let mut runtime = start_in(&format!("{FLOOR}, {door}"), [0.0, 0.0, from]);
        hold(&mut runtime, STILL, 2.0);
        assert_eq!(place(&runtime, 1), [-0.6, 1.1, end]);
    }
}

#[test]
fn a_lift_is_ridden_up_returns_when_left_and_is_called_to_be_ridden_down() {
    let mut runtime = on_floor(
        r#"{"id": 1, "translation": [0, 0.125, -3], "block": {"size": [2, 0.25, 2]}, "mover": {"translation": [0, 3.75, 0], "opens": "ride", "wait": 1}},
        {"translation": [0, 2, -14], "block": {"size": [8, 4, 20]}}"#,
    );
    hold(&mut runtime, WALK, 0.6);
    assert_eq!(hold(&mut runtime, STILL, 6.0), [0.0, 4.0, -3.0]);
    hold(&mut runtime, WALK, 3.0);
    assert_eq!(place(&runtime, 1)[1], 0.13);
    hold(&mut runtime, BACK, 2.6);
    hold(&mut runtime, STILL, 3.0);
    hold(&mut runtime, BACK, 0.4);
    assert_eq!(hold(&mut runtime, STILL, 6.0), [0.0, 0.25, -3.0]);
    assert_eq!(events(&runtime, 1), [Opened, Closed, Opened, Closed]);
}

#[test]
fn a_train_carries_the_player_from_stop_to_stop() {
    let route = r#"{"id": 2, "translation": [0, -0.25, 0], "waypoint": {"next": 3}},
        {"id": 3, "translation": [6, -0.25, 0], "waypoint": {"next": 4, "wait": 1}}, {"id": 4, "translation": [6, 2.75, 0], "waypoint": {}}"#;
    let mut runtime = start_in(&format!("{}, {route}", platform("block", r#""route": 2"#)), [0.0; 3]);
    hold(&mut runtime, STILL, 0.5);
    fire(&mut runtime, 1, Open);
    assert_eq!([2.5, 2.0].map(|seconds| hold(&mut runtime, STILL, seconds)), [[6.0, 0.0, 0.0], [6.0, 3.0, 0.0]]);
    assert_eq!(events(&runtime, 1), [Opened]);
}

#[test]
fn a_cut_rides_along_and_what_is_under_a_mover_goes_with_it() {
    let mut runtime = on_floor(
        r#"{"id": 1, "translation": [-3, 1.5, -3], "block": {"size": [12, 3, 0.2]}, "mover": {"translation": [3, 0, 0]}},
        {"id": 2, "translation": [-3, 1, -3], "block": {"size": [1, 2.2, 1]}, "cutter": true}, {"id": 3, "parent": 1, "light": {}}"#,
    );
    assert_eq!(hold(&mut runtime, WALK, 1.0), [0.0, 0.0, -2.6]);
    hold(&mut runtime, BACK, 0.2);
    fire(&mut runtime, 1, Open);
    hold(&mut runtime, STILL, 1.5);
    assert_eq!((hold(&mut runtime, WALK, 1.0), place(&runtime, 3)), ([0.0, 0.0, -6.6], [0.0, 1.5, -3.0]));
}

#[test]
fn what_is_shown_around_the_player_puts_them_out_and_a_hidden_floor_drops_them() {
    let mut runtime = on_floor(r#"{"id": 1, "translation": [0, 0.5, 0], "block": {"size": [9, 1, 9]}}"#);
    assert_eq!(hold(&mut runtime, STILL, 1.0), [0.0, 1.0, 0.0]);
    fire(&mut runtime, 1, Hide);
    assert_eq!(hold(&mut runtime, STILL, 1.0), [0.0; 3]);
    fire(&mut runtime, 1, Show);
    assert_eq!(hold(&mut runtime, STILL, 1.0), [0.0, 1.0, 0.0]);
}

fn any_mover() -> impl Strategy<Value = String> {
    let shapes = prop::sample::select(&["block", "block", "cylinder", "ramp", "stairs"][..]);
    let (place, size, way) = (
        [-1.5..1.5_f64, 0.0..3.0, -1.5..1.5],
        [0.05..2.5_f64, 0.05..2.5, 0.05..2.5],
        [-4.0..4.0_f64, -3.0..3.0, -4.0..4.0],
    );
    let turn = (prop_oneof![Just(0.0), -400.0..400.0_f64], prop::sample::select(&["x", "y", "y", "z"][..]));
    (shapes, place, size, way, turn, prop_oneof![0.02..0.3_f64, 0.3..2.0_f64]).prop_map(|(shape, place, size, way, (turn, axis), duration)| {
        format!(
            r#"{{"translation": {place:?}, "{shape}": {{"size": {size:?}}},
            "mover": {{"translation": {way:?}, "turn": {turn}, "axis": "{axis}", "duration": {duration}, "opens": "always"}}}}"#
        )
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(22), failure_persistence: None, max_shrink_iters: 60, ..Default::default() })]

    #[test]
    fn the_player_is_never_squeezed_into_a_solid_or_out_of_a_closed_room(
        movers in prop::collection::vec(any_mover(), 1..4),
        wishes in prop::collection::vec((-1..=1_i8, -1..=1_i8, any::<bool>()), 6),
    ) {
        let room = r#"{"translation": [0, 2, 0], "room": {"size": [5, 4.5, 5]}}"#;
        let mut runtime = start_in(&format!("{room}, {}", movers.join(",")), [0.0; 3]);
        let is_in_room = |feet: DVec3| feet.x.abs().max(feet.z.abs()) < 2.0 && (-0.01..2.25).contains(&feet.y);
        prop_assume!(is_in_room(runtime.feet()));
        for (x, y, jump) in wishes {
            runtime.set_controls(Controls { heading: DVec2::new(x.into(), y.into()), jump, ..STILL });
            for _ in 0..50 {
                runtime.advance(STEP);
                prop_assert!(!is_in_a_solid(&runtime) && is_in_room(runtime.feet()), "at {} s, at {}", runtime.time(), runtime.feet());
            }
        }
    }
}

#[test]
fn a_train_that_is_closed_at_its_last_stop_goes_back_and_says_each_arrival_once() {
    let route = r#"{"id": 2, "translation": [0, -0.25, 0], "waypoint": {"next": 3}}, {"id": 3, "translation": [6, -0.25, 0], "waypoint": {}}"#;
    let mut runtime = start_in(&format!("{}, {route}", platform("block", r#""route": 2"#)), [0.0; 3]);
    for (action, x) in [(Open, 6.0), (Open, 6.0), (Close, 0.0), (Toggle, 6.0)] {
        fire(&mut runtime, 1, action);
        hold(&mut runtime, STILL, 3.0);
        assert_eq!(place(&runtime, 1)[0], x);
    }
    assert_eq!(events(&runtime, 1), [Opened, Closed, Opened]);
}

#[test]
fn one_that_goes_again_and_again_starts_when_it_is_unlocked_and_carries_its_patrol() {
    let guard = r#"{"id": 2, "parent": 1, "translation": [1, 0.25, 0], "enemy": {"route": 3, "speed": 0.1}},
        {"id": 3, "parent": 1, "translation": [1, 0.25, 1], "waypoint": {}}"#;
    let lift = platform("block", r#""translation": [0, 8, 0], "wait": 9, "opens": "always", "locked": true"#);
    let mut runtime = start_in(&format!("{lift}, {guard}"), [0.0; 3]);
    assert_eq!(hold(&mut runtime, STILL, 1.0), [0.0; 3]);
    fire(&mut runtime, 1, Unlock);
    assert_eq!((hold(&mut runtime, STILL, 5.0), place(&runtime, 2)), ([0.0, 8.0, 0.0], [1.0, 8.0, 0.6]));
}

#[test]
fn a_door_whose_origin_is_its_hinge_swings_away_too() {
    let door = r#"{"id": 1, "translation": [-0.6, 0, -6], "group": {"kind": "zone"}, "mover": {"turn": 90, "two_way": true, "opens": "approach"}},
        {"id": 2, "parent": 1, "translation": [0.6, 1, 0], "block": {"size": [1.2, 2, 0.1]}}"#;
    for (from, end) in [(-4.5, -6.6), (-7.5, -5.4)] {
        let mut runtime = start_in(&format!("{FLOOR}, {door}"), [0.0, 0.0, from]);
        hold(&mut runtime, STILL, 2.0);
        assert_eq!(place(&runtime, 2)[2], end);
    }
}
