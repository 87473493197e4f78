use blockyard_analysis::{End, Problem, find_problems};
use blockyard_level::ProblemKind::{self, *};
use blockyard_level::quake::seals;
use blockyard_level::{EntityId, Level};

use crate::support::*;

fn problems(level: &Level) -> Vec<Problem> {
    let area = walkable(level);
    finish(async move |progress| find_problems(&area, progress).await)
}

fn start_at(at: [f64; 3]) -> String {
    format!(r#"{{"id": 1, "name": "Start", "translation": {at:?}, "player_start": {{}}}}"#)
}

/// The first has exactly that problem, and the second none.
fn check(kind: ProblemKind, text: &str, [with, without]: [Level; 2]) {
    let found = |level| Vec::from_iter(problems(level).into_iter().map(|it| (it.kind, it.text)));
    assert_eq!(found(&with), [(kind, text.into())]);
    assert_eq!(found(&without), []);
}

fn with_start(entities: String) -> Level {
    on_floor(&format!("{}, {entities}", start_at([0.0, 0.0, 10.0])))
}

fn doorway([width, height]: [f64; 2], more: &str) -> Level {
    let opening = block([-width / 2.0, 0.0, -0.25], [width / 2.0, height, 0.25], r#""name": "Door", "cutter": true"#);
    with_start(format!("{}, {opening}{more}", block([-5.0, 0.0, -0.25], [5.0, 4.0, 0.25], "")))
}

#[test]
fn a_start_inside_a_solid_or_over_nothing() {
    check(
        StartInSolid,
        "Start is inside a solid.",
        [9.9, 9.6].map(|z| with_start(block([-1.0, 0.0, 8.0], [1.0, 3.0, z], ""))),
    );
    check(StartOverNothing, "Start has no floor under it.", [21.0, 19.9].map(|z| on_floor(&start_at([0.0, 3.0, z]))));
}

#[test]
fn a_pickup_a_button_or_an_area_out_of_reach() {
    let text = "It cannot be reached from a Player Start.";
    check(
        Unreachable,
        text,
        [3.6, 2.6].map(|y| with_start(format!(r#"{{"name": "It", "translation": [0, {y}, 0], "pickup": {{}}}}"#))),
    );
    check(
        Unreachable,
        text,
        [5.5, 3.0].map(|y| with_start(block([0.0, y, 0.0], [0.25, y + 0.25, 0.25], r#""name": "It", "button": {}"#))),
    );
    check(
        Unreachable,
        text,
        [1.6, 0.9].map(|y| {
            with_start(
                [
                    block([0.0; 3], [4.0, y, 4.0], ""),
                    block([0.5, y, 0.5], [3.5, y + 2.0, 3.5], r#""name": "It", "area": {}"#),
                ]
                .join(","),
            )
        }),
    );
}

#[test]
fn a_start_on_a_slope_a_crawlway_and_what_wires_bring_within_reach_are_no_problems() {
    let key = r#"{"translation": [0, 4.5, -10], "pickup": {}}"#;
    let terrace = format!("{}, {key}", block([-20.0, 0.0, -20.0], [20.0, 4.0, 0.0], r#""id": 9"#));
    let wire = |on: &str, action: &str, target: u32| {
        format!(r#"{{"parent": 2, "wire": {{"on": "{on}", "do": "{action}", "target": {target}}}}}"#)
    };
    let (switch, ladder) = (
        block([5.0, 0.0, 5.0], [5.25, 1.0, 5.25], r#""id": 2, "button": {}"#),
        block([-0.5, 0.0, 0.0], [0.5, 4.0, 0.1], r#""id": 3, "ladder": {}"#),
    );
    for level in [
        on_floor(&format!(
            r#"{}, {{"translation": [0, 1, 0], "ramp": {{"size": [4, 2, 4]}}}}"#,
            start_at([0.0, 1.0, 0.0])
        )),
        with_start(
            [
                block([-5.0, 0.0, 0.0], [5.0, 4.0, 0.5], ""),
                block([-1.0, 0.0, 0.0], [1.0, 1.25, 0.5], r#""cutter": true"#),
            ]
            .join(","),
        ),
        with_start(
            [terrace.clone(), switch.clone(), ladder, wire("start", "hide", 3), wire("use", "show", 3)].join(","),
        ),
        with_start(
            [terrace, switch, r#"{"id": 4, "translation": [0, 4, -5]}"#.into(), wire("use", "teleport", 4)].join(","),
        ),
    ] {
        assert_eq!(problems(&level), []);
    }
}

#[test]
fn a_pickup_over_a_ceiling_is_out_of_reach_however_many_are_ignored() {
    let ignored = vec![r#"{"translation": [9, 9, 9], "pickup": {}, "ignores": ["unreachable"]}"#; 250].join(",");
    let level = with_start(format!(
        r#"{ignored}, {}, {{"id": 900, "translation": [0, 2.8, 0], "pickup": {{}}}}"#,
        block([-3.0, 2.4, -3.0], [3.0, 2.6, 3.0], "")
    ));
    assert_eq!(Vec::from_iter(problems(&level).iter().filter(|it| !it.is_ignored).map(|it| it.entity.0)), [900]);
    assert!(walkable(&level).route(&[1, 900].map(|id| End::Entity(EntityId(id)))).unwrap().missed.is_some());
    assert!(walkable(&level).route(&[End::Entity(EntityId(1)), End::Point([9e8; 3].into())]).unwrap().missed.is_some());
}

#[test]
fn a_pit_with_no_way_out() {
    let pit = |depth: f64| {
        level_with(
            "",
            &[
                start_at([0.0, 0.0, 10.0]),
                block([-20.0, -5.0, -20.0], [20.0, 0.0, 20.0], r#""name": "Ground""#),
                block([-2.0, -depth, -2.0], [2.0, 0.0, 2.0], r#""cutter": true"#),
            ]
            .join(","),
        )
    };
    check(Pit, "There is no way out of the pit over Ground.", [1.6, 0.9].map(pit));
}

#[test]
fn a_doorway_that_is_too_small_or_walled_up() {
    check(SmallDoorway, "Door is 1.7 m high, and the player is 1.8 m.", [1.7, 1.85].map(|it| doorway([1.0, it], "")));
    let sunk = |top| {
        with_start(
            [
                block([-5.0, 0.0, 0.0], [5.0, 4.0, 0.5], ""),
                block([-1.0, -1.0, 0.0], [1.0, top, 0.5], r#""name": "Door", "cutter": true"#),
            ]
            .join(","),
        )
    };
    check(SmallDoorway, "Door is 1 m high, and the player is 1.8 m.", [1.0, 2.0].map(sunk));
    check(SmallDoorway, "Door is 0.55 m wide, and the player is 0.6 m.", [0.55, 0.65].map(|it| doorway([it, 2.0], "")));
    let behind = |gap: f64| {
        doorway(
            [1.0, 2.0],
            &(",".to_owned() + &block([-3.0, 0.0, -1.0 - gap], [3.0, 4.0, -0.25 - gap], r#""name": "Cupboard""#)),
        )
    };
    check(WalledUp, "Door is walled up by Cupboard.", [0.0, 0.75].map(behind));
}

#[test]
fn two_solids_in_one_place_and_faces_that_flicker() {
    let pair = |(shift, material): (f64, u8), lift: f64| {
        with_start(
            [
                block([0.0; 3], [2.0, 1.0, 2.0], r#""id": 2, "name": "A""#),
                block(
                    [shift, 0.0, shift],
                    [2.0 + shift, 1.0 + lift, 2.0 + shift],
                    &format!(r#""id": 3, "name": "B", "material": {material}"#),
                ),
            ]
            .join(","),
        )
    };
    check(Duplicate, "B is in the same place as A.", [pair((0.0, 3), 0.0), pair((2.0, 3), 0.0)]);
    check(Flicker, "B and A have faces in one plane, which flicker.", [0.0, 0.01].map(|lift| pair((1.0, 3), lift)));
}

#[test]
fn a_cut_that_fails() {
    let cheese = |holes: i32| {
        let hole = |place| {
            format!(
                r#"{{"translation": [{}, 3, {}], "sphere": {{"size": [1, 1, 1], "sides": 128}}, "cutter": true}}"#,
                place % 12 * 2 - 11,
                -2 - place / 12 * 2
            )
        };
        with_start(
            Vec::from_iter((0..holes).map(hole).chain([block(
                [-13.0, 0.0, -30.0],
                [13.0, 6.0, 0.0],
                r#""name": "Cheese""#,
            )]))
            .join(","),
        )
    };
    check(
        FailedCut,
        "Cheese is left whole, because it could not be cut: a cut solid has at most 2,000,000 triangles.",
        [132, 2].map(cheese),
    );
}

#[test]
fn a_wire_to_nothing() {
    let wire = |target: &str| with_start(format!(r#"{{"id": 2, "wire": {{"on": "start", "do": "show"{target}}}}}"#));
    let with = wire("");
    let text = with.fault_of(with.get(EntityId(2)).unwrap()).unwrap();
    check(DeadWire, &text, [with, wire(r#", "target": 100"#)]);
}

#[test]
fn a_sealed_level_leaks_through_a_crack_of_a_centimetre() {
    let room = |world, crack: f64| {
        level_with(
            world,
            &[
                start_at([0.0; 3]),
                FLOOR.into(),
                block([-3.0, 0.0, -3.0], [-2.0, 3.0, 3.0], ""),
                block([2.0, 0.0, -3.0], [3.0, 3.0, 3.0], ""),
                block([-2.0, 0.0, -3.0], [2.0, 3.0, -2.0], ""),
                block([-2.0, 0.0, 2.0], [2.0 - crack, 3.0, 3.0], ""),
                block([-3.0, 3.0, -3.0], [3.0, 4.0, 3.0], ""),
            ]
            .join(","),
        )
    };
    let sealed = r#""sealed": true"#;
    check(Leak, "The level leaks at Block 104.", [0.01, 0.0].map(|crack| room(sealed, crack)));
    let Problem { bounds, eye, .. } = &problems(&room(sealed, 0.01))[0];
    assert!((bounds.centre().x - 2.0).abs() < 0.01 && (2.0..=3.0).contains(&bounds.centre().z), "{bounds:?}");
    assert!(eye.unwrap().z < 2.0, "it is seen from inside");
    assert!(problems(&room(sealed, 0.01))[0].line.iter().any(|it| (1.99..=2.0).contains(&it.x)));
    assert_eq!(problems(&room("", 0.01)), []);
}

#[test]
fn what_is_ignored_comes_last() {
    let key = |more| format!(r#"{{"translation": [0, 9, 0], "pickup": {{}}{more}}}"#);
    let level = with_start([key(r#", "ignores": ["unreachable"]"#), key(r#", "ignores": ["pit"]"#)].join(","));
    assert_eq!(
        Vec::from_iter(problems(&level).iter().map(|it| (it.is_error, it.is_ignored))),
        [(true, false), (true, true)]
    );
}

#[test]
fn the_examples_have_none() {
    for name in ["arena", "lanes", "heist", "gym", "island"] {
        // The gym has a gate that is meant to be a little too low.
        assert_eq!(Vec::from_iter(problems(&example(name)).into_iter().filter(|it| !it.is_ignored)), [], "{name}");
    }
}

#[test]
#[ignore = "needs BLOCKYARD_SAMPLES"]
fn a_sealed_map_leaks_where_a_brush_is_removed() {
    let leak = |level: &Level| problems(level).into_iter().find(|it| it.kind == Leak);
    let mut level = sample("e2m2");
    assert_eq!(leak(&level), None);
    let area = walkable(&level);
    let (scene, start) = (&area.snapshot().scene, level.world_pose(area.snapshot().starts()[0]).translation);
    let down = blockyard_geometry::Ray { origin: start + glam::DVec3::Y, direction: glam::DVec3::NEG_Y };
    let (_, floor) =
        blockyard_play::first_hit(scene, down, 99.0, |id, _| seals(&level, level.get(id).unwrap())).unwrap();
    level
        .transact(|edit| {
            edit.delete(floor);
            Ok(())
        })
        .unwrap();
    let (line, hole) = (leak(&level).unwrap().line, scene.body(floor).unwrap().bounds());
    let mut along =
        line.windows(2).flat_map(|ends| (0..=1000).map(|part| ends[0].lerp(ends[1], f64::from(part) / 1000.0)));
    assert!(along.any(|point| hole.distance_to(point) < 0.01), "{line:?}");
}
