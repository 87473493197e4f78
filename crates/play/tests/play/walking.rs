//! The player starts at the origin, facing −Z, on a floor whose top is at zero.

use blockyard_level::Viewpoint;
use blockyard_play::{Controls, Start};
use glam::{DVec2, DVec3};

use crate::support::*;

/// A shape whose near side is 2 m ahead, and whose underside is at `bottom`.
fn ahead(shape: &str, [width, height, depth]: [f64; 3], bottom: f64, more: &str) -> String {
    let (y, z) = (bottom + height / 2.0, -2.0 - depth / 2.0);
    format!(r#"{{"translation": [0, {y}, {z}], "{shape}": {{"size": [{width}, {height}, {depth}]{more}}}}}"#)
}

#[test]
fn it_walks_at_five_and_runs_at_eight_metres_a_second_also_diagonally() {
    assert_eq!(hold(&mut start_in(FLOOR, [0.0; 3]), WALK, 2.0), [0.0, 0.0, -10.0]);
    assert_eq!(
        hold(&mut start_in(FLOOR, [0.0; 3]), Controls { heading: DVec2::ONE, ..RUN }, 2.0),
        [11.31, 0.0, -11.31]
    );
}

#[test]
fn it_climbs_and_descends_stairs_of_30_cm_at_full_speed_but_not_a_step_of_50() {
    let mut runtime = on_floor(&ahead("stairs", [4.0, 3.0, 3.0], 0.0, r#", "steps": 10"#));
    assert_eq!(hold(&mut runtime, WALK, 1.0), [0.0, 3.0, -5.0]);
    assert_eq!(hold(&mut runtime, Controls { heading: DVec2::NEG_Y, ..WALK }, 0.7), [0.0, 0.0, -1.5]);
    for (height, end) in [(0.35, [0.0, 0.35, -5.0]), (0.37, [0.0, 0.0, -1.7]), (0.5, [0.0, 0.0, -1.7])] {
        assert_eq!(hold(&mut on_floor(&ahead("block", [4.0, height, 9.0], 0.0, "")), WALK, 1.0), end);
    }
}

#[test]
fn it_climbs_ramps_up_to_45_degrees_and_stands_still_on_them_but_not_one_of_50() {
    for (degrees, climbs) in [(10.0, true), (40.0, true), (45.0, true), (47.0, false), (50.0_f64, false)] {
        let slope = degrees.to_radians().tan();
        let mut runtime = on_floor(&ahead("ramp", [6.0, 10.0 * slope, 10.0], 0.0, ""));
        let [_, y, z] = hold(&mut runtime, WALK, 1.4);
        assert!(if climbs { z < -6.9 && y > 4.9 * slope } else { z > -2.0 && y < 0.1 }, "{degrees}°: at {y}, {z}");
        assert_eq!(hold(&mut runtime, STILL, 0.5), hold(&mut runtime, STILL, 2.0));
    }
}

#[test]
fn jumping_does_not_get_it_up_a_steep_ramp() {
    let mut runtime = on_floor(&ahead("ramp", [6.0, 12.0, 10.0], 0.0, ""));
    let highest = (0..100).map(|_| hold(&mut runtime, Controls { jump: true, ..RUN }, 0.1)[1]).fold(0.0, f64::max);
    assert!(highest < 1.5, "{highest}");
}

#[test]
fn it_jumps_onto_90_cm_but_not_onto_120() {
    for (height, end) in [(0.9, 0.9), (1.05, 0.0), (1.2, 0.0)] {
        let mut runtime = on_floor(&ahead("block", [4.0, height, 20.0], 0.0, ""));
        hold(&mut runtime, Controls { jump: true, ..WALK }, 2.0);
        assert_eq!(hold(&mut runtime, STILL, 1.0)[1], end, "{height}");
    }
}

#[test]
fn a_tap_of_jump_between_two_frames_counts_and_a_ceiling_ends_the_jump() {
    for (ceiling, apex) in [(9.0, 1.0), (2.2, 0.4)] {
        let mut runtime =
            on_floor(&format!(r#"{{"translation": [0, {}, 0], "block": {{"size": [4, 1, 4]}}}}"#, ceiling + 0.5));
        hold(&mut runtime, STILL, 0.1);
        runtime.set_controls(Controls { jump: true, ..STILL });
        assert_eq!((0..120).map(|_| hold(&mut runtime, STILL, 1.0 / 120.0)[1]).fold(0.0, f64::max), apex);
        assert!(runtime.is_at_rest());
    }
}

#[test]
fn it_passes_through_a_cut_door_but_not_the_wall_beside_it() {
    let door = r#"{"translation": [0, 1, -2.125], "block": {"size": [1, 2, 0.25]}, "cutter": true}"#;
    let level = format!("{FLOOR}, {}, {door}", ahead("block", [6.0, 3.0, 0.25], 0.0, ""));
    assert_eq!(hold(&mut start_in(&level, [0.0; 3]), WALK, 1.0), [0.0, 0.0, -5.0]);
    assert_eq!(hold(&mut start_in(&level, [1.5, 0.0, 0.0]), WALK, 1.0), [1.5, 0.0, -1.7]);
}

#[test]
fn it_enters_a_room_over_its_floor_and_slides_along_its_walls() {
    let door = r#"{"translation": [0, 1.375, -2.125], "block": {"size": [1.25, 2.25, 0.25]}, "cutter": true}"#;
    let mut runtime = on_floor(&format!("{}, {door}", ahead("room", [8.0, 3.5, 6.0], 0.0, "")));
    assert_eq!(hold(&mut runtime, WALK, 2.0), [0.0, 0.25, -7.45]);
    assert_eq!(hold(&mut runtime, Controls { heading: DVec2::ONE, ..WALK }, 0.5), [1.77, 0.25, -7.45]);
    assert_eq!(hold(&mut runtime, Controls { heading: DVec2::ONE, ..RUN }, 2.0), [3.45, 0.25, -7.45]);
}

#[test]
fn it_crouches_under_a_gap_of_130_cm_and_cannot_stand_up_there() {
    let mut runtime = on_floor(&ahead("block", [6.0, 1.0, 4.0], 1.3, ""));
    assert_eq!(hold(&mut runtime, WALK, 1.0), [0.0, 0.0, -1.7]);
    assert!(hold(&mut runtime, Controls { crouch: true, ..WALK }, 1.0)[2] < -4.0);
    hold(&mut runtime, STILL, 1.0);
    assert!(runtime.viewpoint().eye.y < 1.1);
    hold(&mut runtime, WALK, 2.0);
    assert!(runtime.viewpoint().eye.y > 1.6);
}

#[test]
fn it_passes_neither_a_thin_wall_at_a_run_nor_a_thin_floor_after_a_long_fall() {
    assert_eq!(hold(&mut on_floor(&ahead("block", [6.0, 3.0, 0.05], 0.0, "")), RUN, 3.0), [0.0, 0.0, -1.7]);
    for shape in ["block", "cylinder"] {
        let floor = format!(r#"{{"translation": [0, -0.025, 0], "{shape}": {{"size": [4, 0.05, 4]}}}}"#);
        assert_eq!(hold(&mut start_in(&floor, [0.0, 900.0, 0.0]), STILL, 20.0), [0.0; 3]);
    }
}

#[test]
fn it_crosses_100_abutting_blocks_at_full_speed_also_while_pressing_on_a_wall_of_them() {
    let row = |x: f64, y: f64| {
        (0..101).map(move |z| format!(r#"{{"translation": [{x}, {y}, -{z}], "block": {{"size": [2, 2, 1]}}}}"#))
    };
    let level = row(0.0, -1.0).chain(row(1.3, 1.0)).collect::<Vec<_>>().join(",");
    assert_eq!(hold(&mut start_in(&level, [-0.5, 0.0, 0.0]), RUN, 12.5), [-0.5, 0.0, -100.0]);
    let [x, y, z] = hold(&mut start_in(&level, [0.0; 3]), Controls { heading: DVec2::new(0.6, 0.8), ..RUN }, 15.0);
    assert!((x, y) == (0.0, 0.0) && z < -95.5, "{x}, {y}, {z}");
}

#[test]
fn the_path_is_the_same_at_30_and_at_144_frames_a_second() {
    let path = |rate: u32| {
        let mut runtime = on_floor(&ahead("stairs", [4.0, 2.0, 3.0], 0.0, ""));
        let course = [
            WALK,
            Controls { jump: true, ..RUN },
            Controls { heading: DVec2::ONE, ..RUN },
            Controls { crouch: true, ..WALK },
            STILL,
        ];
        course.map(|controls| {
            (0..rate / 2).for_each(|_| _ = hold(&mut runtime, controls, 1.0 / f64::from(rate)));
            runtime.feet()
        })
    };
    assert_eq!(path(30), path(144));
    assert!(path(30)[4].z < -9.0);
}

#[test]
fn collision_is_a_blocks_box_and_ignores_hiding_and_rendering_but_not_its_switch() {
    for (more, z) in [
        (r#"}, "hidden": true, "rendered": false"#, -1.7),
        (r#", "bevel": 0.9}"#, -1.7),
        (r#"}, "collides": false"#, -5.0),
    ] {
        let wall = format!(r#"{{"translation": [0.9, 1, -3], "block": {{"size": [2, 2, 2]{more}}}"#);
        assert_eq!(hold(&mut on_floor(&wall), WALK, 1.0), [0.0, 0.0, z], "{more}");
    }
}

#[test]
fn after_falling_off_the_world_it_is_back_at_the_start() {
    let mut runtime = start_in(r#"{"translation": [0, -0.5, 0], "block": {"size": [2, 1, 2]}}"#, [0.0; 3]);
    assert!(hold(&mut runtime, WALK, 1.0)[1] < -3.0);
    assert_eq!(hold(&mut runtime, STILL, 3.0), [0.0; 3]);
}

#[test]
fn a_start_inside_a_solid_moves_to_the_nearest_free_spot() {
    for (solid, start, end) in [
        (r#"{"translation": [0, 5, 0], "block": {"size": [4, 10, 9]}}"#, [1.5, 0.0, 0.0], [2.3, 0.0, 0.0]),
        (r#"{"translation": [0, 20, 0], "cylinder": {"size": [20, 40, 20]}}"#, [0.0, 0.0, -4.0], [0.0, 0.0, -10.3]),
        (r#"{"translation": [9, 0, 9], "block": {"size": [1, 1, 1]}}"#, [0.0, -1.5, 0.0], [0.0; 3]),
    ] {
        let mut runtime = start_in(&format!("{FLOOR}, {solid}"), start);
        assert_eq!(hold(&mut runtime, STILL, 1.0), end);
    }
}

#[test]
fn a_steep_slope_limit_and_a_high_speed_do_not_raise_the_step() {
    let entities = format!("{FLOOR}, {}", ahead("block", [4.0, 0.6, 9.0], 0.0, ""));
    for world in [r#""player": {"slope": 85}"#, r#""player": {"run_speed": 100}"#] {
        assert_eq!(hold(&mut play(&level_with(world, &entities), standing_at([0.0; 3])), RUN, 1.0)[1], 0.0);
    }
}

#[test]
fn an_eye_just_over_an_upper_floor_starts_on_that_floor() {
    let level = level_of(&format!("{FLOOR}, {}", ahead("block", [9.0, 0.25, 9.0], 2.75, "")));
    let eyes = Viewpoint::looking_at(DVec3::new(0.0, 3.5, -6.0), DVec3::ZERO);
    assert_eq!(hold(&mut play(&level, Start::Eyes(eyes)), STILL, 1.0), [0.0, 3.0, -6.0]);
}

#[test]
fn the_low_end_of_a_ramp_is_stepped_onto_from_the_side() {
    let ramp = r#"{"translation": [0, 1, -2], "ramp": {"size": [3, 2, 4]}}"#;
    for (z, end) in [(-0.3, [0.0, 0.3, -0.3]), (-1.0, [1.8, 0.0, -1.0])] {
        let mut runtime = start_in(&format!("{FLOOR}, {ramp}"), [5.0, 0.0, z]);
        let feet = hold(&mut runtime, Controls { heading: DVec2::NEG_X, ..STILL }, 1.0);
        assert!(DVec3::from(feet).distance(end.into()) < 0.1, "{feet:?}");
    }
}
