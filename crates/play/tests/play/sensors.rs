use blockyard_geometry::Scene;
use blockyard_level::EntityId;
use blockyard_level::WireAction::*;
use blockyard_level::WireEvent::*;
use blockyard_play::{Controls, arc_of};
use glam::{DVec2, DVec3};

use crate::support::*;

/// A block whose foot is on the floor, some metres ahead.
fn ahead(id: u64, metres: f64, size: [f64; 3], rest: &str) -> String {
    format!(
        r#"{{"id": {id}, "translation": [0, {}, {}], "block": {{"size": {size:?}}}, {rest}}}"#,
        size[1] / 2.0,
        -metres
    )
}

#[test]
fn a_trigger_of_2_cm_is_met_at_a_run_in_a_fall_and_when_thrown() {
    let mut runtime = on_floor(&ahead(1, 5.0, [4.0, 3.0, 0.02], r#""trigger": {}"#));
    assert_eq!((hold(&mut runtime, RUN, 1.0), events(&runtime, 1)), ([0.0, 0.0, -8.0], vec![Enter, Leave]));
    let sheet = r#"{"id": 1, "translation": [0, 9, 0], "cylinder": {"size": [4, 0.02, 4]}, "trigger": {}}"#;
    let mut runtime = start_in(&format!("{FLOOR}, {sheet}"), [0.0, 300.0, 0.0]);
    assert_eq!((hold(&mut runtime, STILL, 9.0), events(&runtime, 1)), ([0.0; 3], vec![Enter, Leave]));
    for metres in [10.0, 10.5, 11.0] {
        let gun = ahead(2, 0.0, [1.0; 3], r#""trigger": {}, "launcher": {"velocity": [0, 4, -200]}"#);
        let mut runtime = on_floor(&format!("{gun}, {}", ahead(1, metres, [4.0, 3.0, 0.02], r#""trigger": {}"#)));
        hold(&mut runtime, STILL, 0.2);
        assert_eq!(events(&runtime, 1), [Enter, Leave]);
    }
}

#[test]
fn a_trigger_goes_by_its_shape_and_not_its_box_and_a_group_by_its_solids() {
    let mut runtime = on_floor(r#"{"id": 1, "translation": [0, 2, -3], "arch": {"size": [4, 4, 1]}, "trigger": {}}"#);
    assert_eq!((hold(&mut runtime, WALK, 1.0)[2], events(&runtime, 1)), (-5.0, vec![]));
    let parts = [(2, 2.0), (3, 6.0)].map(|(id, metres)| ahead(id, metres, [1.0; 3], r#""parent": 1"#)).join(",");
    let mut runtime = on_floor(&format!(r#"{{"id": 1, "group": {{}}, "trigger": {{}}}}, {parts}"#));
    assert_eq!((hold(&mut runtime, WALK, 2.0)[2], events(&runtime, 1)), (-10.0, vec![Enter, Leave, Enter, Leave]));
    assert!(!runtime.drawn(EntityId(2)).unwrap().1.is_rendered());
}

#[test]
fn a_button_is_used_within_two_metres_in_sight_and_when_faced() {
    let button = |metres| {
        format!(
            r#"{{"id": 1, "translation": [0, 1.2, -{metres}], "block": {{"size": [0.3, 0.3, 0.1]}}, "button": {{}}}}"#
        )
    };
    let wall = ahead(2, 1.0, [4.0, 3.0, 0.1], r#""name": "Wall""#);
    for (entities, turn, works) in [
        (button(2.0), 0.0, true),
        (button(2.0), 0.7, true),
        (button(2.1), 0.0, false),
        (button(1.0), 3.0, false),
        (format!("{}, {wall}", button(1.5)), 0.0, false),
    ] {
        let mut runtime = on_floor(&entities);
        runtime.turn(DVec2::X * turn);
        hold(&mut runtime, Controls { uses: true, ..STILL }, 0.5);
        assert_eq!(
            (runtime.usable().is_some(), events(&runtime, 1).len()),
            (works, usize::from(works)),
            "{entities} {turn}"
        );
    }
}

#[test]
fn a_pickup_vanishes_on_touch_once_and_is_never_in_the_way() {
    let mut runtime = on_floor(&format!(
        r#"{}, {{"id": 2, "translation": [0, 0.5, -4], "pickup": {{}}}}"#,
        ahead(1, 2.0, [1.0; 3], r#""pickup": {}"#)
    ));
    assert!(runtime.drawn(EntityId(2)).unwrap().1.is_rendered());
    assert_eq!([WALK, BACK].map(|way| hold(&mut runtime, way, 1.0)[2]), [-5.0, 0.0]);
    assert_eq!(
        [1, 2].map(|id| (events(&runtime, id), is_present(&runtime, id))),
        [(vec![Take], false), (vec![Take], false)]
    );
}

#[test]
fn a_hazard_respawns_at_the_latest_checkpoint() {
    let lava = ahead(1, 9.0, [4.0, 0.1, 2.0], r#""hazard": {}"#);
    assert!(hold(&mut on_floor(&lava), WALK, 1.6)[2] > -0.5);
    let mut runtime =
        on_floor(&format!("{lava}, {}", ahead(2, 4.0, [4.0, 2.0, 1.0], r#""checkpoint": {}, "trigger": {}"#)));
    for (seconds, times) in [(1.6, 1), (0.75, 2)] {
        let [_, _, z] = hold(&mut runtime, WALK, seconds);
        assert!((-4.5..=-4.0).contains(&z), "{z}");
        assert_eq!(events(&runtime, 1).iter().filter(|it| **it == Enter).count(), times);
    }
}

#[test]
fn two_teleporters_that_lead_to_each_other_send_the_player_once_and_turn_them() {
    let far = r#"{"id": 2, "translation": [20, 0.05, 0], "rotation": [0, 1, 0, 0], "block": {"size": [2, 0.1, 2]}, "teleporter": {"target": 1}}"#;
    let mut runtime = on_floor(&format!("{}, {far}", ahead(1, 3.0, [2.0, 0.1, 2.0], r#""teleporter": {"target": 2}"#)));
    hold(&mut runtime, WALK, 0.345);
    let [x, y, z] = hold(&mut runtime, STILL, 2.0);
    assert!((x, y) == (20.0, 0.1) && z.abs() < 0.1, "{x} {y} {z}");
    assert!(hold(&mut runtime, WALK, 1.0)[2] > 4.9);
    hold(&mut runtime, BACK, 0.8);
    assert_eq!(hold(&mut runtime, STILL, 1.0)[0], 0.0);
}

#[test]
fn a_ladder_is_climbed_held_and_come_down() {
    let cliff = ahead(2, 12.1, [8.0, 4.0, 20.0], r#""name": "Cliff""#);
    let mut runtime = on_floor(&format!("{}, {cliff}", ahead(1, 2.05, [1.0, 4.0, 0.1], r#""ladder": {}"#)));
    let [_, y, _] = hold(&mut runtime, WALK, 1.0);
    assert!((1.5..2.5).contains(&y) && hold(&mut runtime, STILL, 1.0)[1] == y, "{y}");
    let [_, y, z] = hold(&mut runtime, WALK, 1.5);
    assert!(y == 4.0 && z < -4.0, "{y} {z}");
    let heights = Vec::from_iter((0..60).map(|_| hold(&mut runtime, BACK, 0.05)[1]));
    assert!(heights.windows(2).all(|pair| pair[0] - pair[1] < 0.16) && heights[59] == 0.0, "{heights:?}");
}

#[test]
fn a_launcher_lands_the_player_where_its_arc_ends_whatever_they_hold() {
    let level =
        level_of(&format!("{FLOOR}, {}", ahead(1, 3.0, [2.0, 0.1, 2.0], r#""launcher": {"velocity": [5, 12, -6]}"#)));
    let arc = arc_of(&Scene::new(&level), DVec3::new(0.0, 0.1, -3.0), DVec3::new(5.0, 12.0, -6.0), 20.0);
    let mut runtime = play(&level, standing_at([0.0; 3]));
    hold(&mut runtime, RUN, 0.5);
    while runtime.feet().y > 0.0001 {
        runtime.advance(STEP);
    }
    assert!(
        runtime.feet().distance(arc[arc.len() - 1]) < 0.25 && runtime.feet().x > 5.5,
        "{} {}",
        runtime.feet(),
        arc[arc.len() - 1]
    );
}

#[test]
fn an_enemy_spots_only_what_is_in_its_cone_and_in_sight_and_a_click_defeats_it() {
    let enemy = |rest: &str| {
        format!(r#"{{"id": 1, "translation": [0, 0, -8], "rotation": [0, 1, 0, 0], "enemy": {{{rest}}}}}"#)
    };
    let walled = format!("{}, {}", enemy(""), ahead(2, 4.0, [4.0, 3.0, 0.1], r#""name": "Wall""#));
    for (entities, expected) in [
        (enemy(""), &[Spot, Die][..]),
        (enemy(r#""range": 7"#), &[Die]),
        (enemy("").replace("[0, 1, 0, 0]", "[0, 0.7, 0, 0.7]"), &[Die]),
        (enemy(r#""waits": true"#), &[]),
        (walled, &[]),
    ] {
        let mut runtime = on_floor(&entities);
        for _ in 0..2 {
            hold(&mut runtime, STILL, 0.2);
            runtime.click(None);
        }
        assert_eq!(events(&runtime, 1), expected, "{entities}");
    }
    let mut runtime = on_floor(&enemy(r#""waits": true"#));
    for (action, is_there) in [(Show, true), (Defeat, false), (Show, false)] {
        fire(&mut runtime, 1, action);
        assert_eq!(is_present(&runtime, 1), is_there);
    }
}

#[test]
fn an_enemy_patrols_to_and_fro_on_the_floor() {
    let mut runtime = on_floor(
        r#"{"id": 1, "translation": [0, 0, -8], "enemy": {"route": 2, "speed": 2}},
        {"id": 2, "parent": 1, "waypoint": {"next": 3}}, {"id": 3, "parent": 1, "translation": [4, 0.5, 0], "waypoint": {"wait": 1}}"#,
    );
    let places =
        [2.5, 2.0, 2.0].map(|seconds| (hold(&mut runtime, STILL, seconds), place(&runtime, 1)).1.map(f64::round));
    assert_eq!(places, [[4.0, 0.0, -8.0], [1.0, 0.0, -8.0], [3.0, 0.0, -8.0]]);
    assert!(runtime.world_pose(EntityId(1)).axis(2).distance(DVec3::NEG_X) < 1e-6);
}
