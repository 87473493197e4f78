//! Playing Quake's maps.

use std::fmt::Write as _;

use blockyard_formats::{Companions, import};
use blockyard_geometry::Ray;
use blockyard_level::quake::stored_keys;
use blockyard_level::{EntityId, Level, WireAction, WireEvent};
use blockyard_play::Runtime;
use glam::{DVec2, DVec3};

use crate::support::*;

fn level_of_map(bytes: Vec<u8>) -> Level {
    import("a.map", bytes, Companions::of_files(Default::default()), Default::default()).finish().unwrap().level
}

fn sample(name: &str) -> Level {
    level_of_map(std::fs::read(format!("{}/map/{name}.map", std::env::var("BLOCKYARD_SAMPLES").unwrap())).unwrap())
}

fn with_key(level: &Level, key: &str, value: &str) -> Vec<u64> {
    level.walk().filter(|it| stored_keys(it).get(key) == value).map(|it| it.id.0).collect()
}

/// In map units from where it was drawn, with Y up.
fn moved(level: &Level, runtime: &Runtime, id: u64) -> [f64; 3] {
    rounded((runtime.world_pose(EntityId(id)).translation - level.world_pose(EntityId(id)).translation) * 32.0)
}

/// The player starts at the origin and faces the map's +Y. Each entity is its keys, and the corners of any brush.
fn map_of(entities: &[(&str, &[i32])]) -> Level {
    let mut text = String::new();
    for (keys, corners) in [("classname worldspawn", &[-999, -999, -16, 999, 999, 0][..])].iter().chain(entities) {
        text += "{\n";
        keys.split(", ")
            .filter_map(|row| row.split_once(' '))
            .for_each(|(key, value)| _ = writeln!(text, "\"{key}\" \"{value}\""));
        if let [a, b, c, x, y, z] = **corners {
            let planes = [
                [a, 0, 0, a, 1, 0, a, 0, 1],
                [x, 0, 0, x, 0, 1, x, 1, 0],
                [0, b, 0, 0, b, 1, 1, b, 0],
                [0, y, 0, 1, y, 0, 0, y, 1],
                [0, 0, c, 1, 0, c, 0, 1, c],
                [0, 0, z, 0, 1, z, 1, 0, z],
            ];
            let lines = planes.map(|plane| {
                Vec::from_iter(plane.chunks(3).map(|it| format!("( {} {} {} ) ", it[0], it[1], it[2]))).concat()
                    + "brick 0 0 0 1 1\n"
            });
            text += &format!("{{\n{}}}\n", lines.concat());
        }
        text += "}\n";
    }
    level_of_map(text.into())
}

#[test]
fn a_trigger_opens_a_pair_of_doors_at_their_speed_less_their_lip_and_they_close_after_their_wait() {
    let level = map_of(&[
        ("classname trigger_multiple, target d, delay 0.5", &[-64, 32, 0, 64, 40, 64]),
        ("classname func_door, targetname d, angle 180, lip 16, speed 48, wait 2", &[-64, 256, 0, 0, 264, 96]),
        ("classname func_door, angle -1", &[0, 256, 0, 64, 264, 96]),
    ]);
    let ([left, right], mut runtime) =
        (with_key(&level, "classname", "func_door").try_into().unwrap(), play(&level, standing_at([0.0; 3])));
    hold(&mut runtime, WALK, 0.15);
    hold(&mut runtime, STILL, 1.0);
    assert!((moved(&level, &runtime, left)[0] + 24.0).abs() < 1.0);
    hold(&mut runtime, STILL, 1.0);
    assert_eq!([left, right].map(|id| moved(&level, &runtime, id)), [[-48.0, 0.0, 0.0], [0.0, 88.0, 0.0]]);
    hold(&mut runtime, STILL, 4.0);
    assert_eq!([left, right].map(|id| moved(&level, &runtime, id)), [[0.0; 3]; 2]);
}

#[test]
fn a_trigger_rests_for_its_wait() {
    let level = map_of(&[
        ("classname trigger_multiple, target d, wait 5", &[-64, 32, 0, 64, 40, 64]),
        ("classname func_door, targetname d, angle -1, speed 999, wait 0.5", &[0, 256, 0, 64, 264, 96]),
    ]);
    let (door, mut runtime) = (with_key(&level, "classname", "func_door")[0], play(&level, standing_at([0.0; 3])));
    let back = blockyard_play::Controls { heading: -WALK.heading, ..WALK };
    let opened = [(WALK, 2.0), (back, 3.0), (WALK, 0.0)].map(|(way, rest)| {
        hold(&mut runtime, way, 0.45);
        let is_open = moved(&level, &runtime, door)[1] > 0.0;
        hold(&mut runtime, STILL, rest);
        is_open
    });
    assert_eq!(opened, [true, false, true]);
}

#[test]
fn a_key_door_a_platform_a_push_a_hurt_and_a_train_work() {
    let door = ("classname func_door, spawnflags 16, angle -1, speed 999", &[-64, 128, 0, 64, 136, 96][..]);
    let mut runtime = play(&map_of(&[door]), standing_at([0.0; 3]));
    assert_eq!((hold(&mut runtime, WALK, 1.0)[2], runtime.caption()), (-3.7, Some("You need the silver key")));
    assert_eq!(
        hold(
            &mut play(&map_of(&[door, ("classname item_key1, origin 0 48 24", &[])]), standing_at([0.0; 3])),
            WALK,
            2.0
        )[2],
        -10.0
    );
    let mut runtime = play(
        &map_of(&[("classname func_plat, height 128", &[-32, -32, 120, 32, 32, 136])]),
        standing_at([0.0, 0.25, 0.0]),
    );
    assert_eq!(hold(&mut runtime, STILL, 3.0), [0.0, 4.25, 0.0]);
    let mut runtime = play(
        &map_of(&[("classname trigger_push, angle -1, speed 40", &[-32, -32, 0, 32, 32, 1])]),
        standing_at([0.0; 3]),
    );
    let peak = (0..100).map(|_| hold(&mut runtime, STILL, 0.01)[1]).fold(0.0, f64::max);
    assert!((peak - 100.0 / 32.0).abs() < 0.15, "{peak}");
    let mut runtime = play(&map_of(&[("classname trigger_hurt", &[-32, 160, 0, 32, 170, 64])]), standing_at([0.0; 3]));
    assert!(hold(&mut runtime, WALK, 1.0)[2] > -1.0);
    let level = map_of(&[
        ("classname func_train, target a, speed 64", &[500, 500, 0, 564, 564, 8]),
        ("classname path_corner, targetname a, target b, origin -32 -32 0", &[]),
        ("classname path_corner, targetname b, target a, origin 96 -32 0, wait 9", &[]),
    ]);
    let [x, y, z] = hold(&mut play(&level, standing_at([0.0, 0.25, 0.0])), STILL, 3.0);
    assert!((x - 4.0).abs() < 0.05 && [y, z] == [0.25, 0.0], "{x} {y} {z}");
}

#[test]
fn a_counter_opens_a_door_when_seven_monsters_are_defeated() {
    let mut entities = vec![("classname monster_army, origin 0 -200 24, target c", &[][..]); 7];
    entities.extend([
        ("classname trigger_counter, targetname c, count 7, target d", &[][..]),
        ("classname func_door, targetname d, angle -2, wait -1", &[0, 256, 0, 64, 264, 96]),
    ]);
    let level = map_of(&entities);
    let (mut runtime, door) = (play(&level, standing_at([0.0; 3])), with_key(&level, "targetname", "d")[0]);
    for monster in with_key(&level, "target", "c") {
        assert_eq!(moved(&level, &runtime, door), [0.0; 3]);
        fire(&mut runtime, monster, WireAction::Defeat);
        hold(&mut runtime, STILL, 1.0);
    }
    assert_eq!(moved(&level, &runtime, door), [0.0, -88.0, 0.0]);
}

/// Uses a button from wherever near it that works, and lets what follows happen.
fn press(level: &Level, runtime: &mut Runtime, button: u64) {
    let centre = runtime.world_pose(EntityId(button)).translation;
    let spots = level.walk().filter(|it| it.name == "spot");
    for spot in spots.filter(|it| it.pose.translation.distance(centre) < 4.0) {
        runtime.fire(spot.id, WireAction::Teleport, 0.0);
        let (view, way) = (runtime.viewpoint(), centre - runtime.viewpoint().eye);
        runtime.turn(DVec2::new(view.yaw - (-way.x).atan2(-way.z), -way.y.atan2(way.with_y(0.0).length())));
        press_use(runtime);
        if events(runtime, button).contains(&WireEvent::Use) {
            hold(runtime, STILL, 6.0);
            return;
        }
    }
    panic!("the button at {centre} cannot be used");
}

#[test]
#[ignore = "needs BLOCKYARD_SAMPLES"]
fn in_e2m2_the_buttons_doors_lifts_and_counters_work() {
    let mut level = sample("e2m2");
    let buttons = with_key(&level, "classname", "func_button");
    let ways = [DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z, DVec3::Y, DVec3::NEG_Y * 2.0];
    let spots = Vec::from_iter(
        buttons
            .iter()
            .flat_map(|id| ways.map(|way| level.world_pose(EntityId(*id)).translation + way * 1.2 - DVec3::Y)),
    );
    let spot = |at| blockyard_level::Entity {
        name: "spot".into(),
        pose: blockyard_level::Pose::at(at),
        ..blockyard_level::Entity::empty()
    };
    level.transact(|edit| spots.into_iter().try_for_each(|at| edit.create(spot(at)).map(drop))).unwrap();
    let mut runtime = play(&level, standing_at([2.0, 0.0, -19.0]));
    assert_eq!(runtime.faults(), [""; 0]);
    let movers_named = |name| {
        Vec::from_iter(
            with_key(&level, "targetname", name)
                .into_iter()
                .filter(|id| level.get(EntityId(*id)).unwrap().components().mover.is_some()),
        )
    };
    let have_moved = |runtime: &Runtime, name| {
        Vec::from_iter(movers_named(name).into_iter().map(|id| moved(&level, runtime, id) != [0.0; 3]))
    };
    for (target, name, before, after) in [
        ("d3", "d3", &[false][..], &[true][..]),
        ("pl1", "pl1", &[false], &[true]),
        ("s1", "s1", &[false, true], &[true, false]),
        ("sd1", "sd1", &[false], &[true]),
        ("r2", "d6", &[false, false], &[false, false]),
        ("r3", "d6", &[false, false], &[true, true]),
    ] {
        assert_eq!(have_moved(&runtime, name), before, "{name}");
        press(
            &level,
            &mut runtime,
            with_key(&level, "target", target).into_iter().find(|id| buttons.contains(id)).unwrap(),
        );
        assert_eq!(have_moved(&runtime, name), after, "{name}");
    }
    for lift in with_key(&level, "classname", "func_plat") {
        let parts = level
            .subtrees([EntityId(lift)])
            .filter_map(|it| runtime.scene().body(it.id).map(|body| (it.id, body.bounds())));
        let (top, bounds) = parts.max_by_key(|(_, it)| (it.size().x * it.size().z).to_bits()).unwrap();
        runtime.fire(top, WireAction::Teleport, 0.0);
        let rise = hold(&mut runtime, STILL, 4.0)[1] - bounds.max.y;
        assert_eq!((rise * 32.0).round(), stored_keys(level.get(EntityId(lift)).unwrap()).number("height").unwrap());
    }
    // The counter has no `count`, so as in the game the second of its seven monsters opens the doors.
    let monsters = with_key(&level, "target", "c3");
    assert_eq!(monsters.len(), 7);
    for (done, monster) in monsters.into_iter().enumerate() {
        assert_eq!(have_moved(&runtime, "d7"), [done >= 2; 2]);
        let figure = runtime.scene().body(EntityId(monster)).unwrap().pose.translation;
        runtime.click(Some(Ray { origin: figure + DVec3::X * 0.6, direction: DVec3::NEG_X }));
        hold(&mut runtime, STILL, 2.0);
        assert!(!is_present(&runtime, monster));
    }
    assert!(movers_named("d7").into_iter().all(|id| events(&runtime, id) == [WireEvent::Opened]));
}

#[test]
#[ignore = "needs BLOCKYARD_SAMPLES"]
fn e2m2s_ambushes_teleport_their_monsters_in_and_its_keys_unlock_their_doors() {
    let level = sample("e2m2");
    let mut runtime = play(&level, standing_at([2.0, 0.0, -19.0]));
    with_key(&level, "targetname", "r5").into_iter().for_each(|relay| fire(&mut runtime, relay, WireAction::Add));
    hold(&mut runtime, STILL, 2.0);
    assert_eq!(
        with_key(&level, "target", "c3").into_iter().filter(|id| moved(&level, &runtime, *id) != [0.0; 3]).count(),
        5
    );
    let doors = with_key(&level, "spawnflags", "2064");
    for has_key in [false, true] {
        for door in &doors {
            fire(&mut runtime, *door, WireAction::Open);
            hold(&mut runtime, STILL, 1.0);
            assert_eq!(moved(&level, &runtime, *door) != [0.0; 3], has_key);
        }
        fire(&mut runtime, with_key(&level, "classname", "item_key1")[0], WireAction::Teleport);
        hold(&mut runtime, STILL, 0.1);
    }
}

#[test]
#[ignore = "needs BLOCKYARD_SAMPLES"]
fn no_sample_map_has_a_wire_that_cannot_act() {
    for name in ["old-start", "lqdm2", "e0m1"] {
        let mut runtime = play(&sample(name), standing_at([0.0; 3]));
        hold(&mut runtime, STILL, 1.0);
        assert_eq!(runtime.faults(), [""; 0], "{name}");
    }
}
