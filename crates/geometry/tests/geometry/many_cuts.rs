//! Solids with many cutters, and many solids with the same ones. Cost is counted in work, and never timed.

use std::f64::consts::PI;

use blockyard_geometry::{Mesh, Scene, solid_mesh};
use blockyard_level::{EntityId, Level, Pose, Room, Shape, Solid};
use glam::{DQuat, DVec3};
use proptest::prelude::*;

use crate::cuts::{FIRST, any_rotation, area, block, cutting, level, sliver_area};
use crate::support::*;

const WINDOW: [f64; 3] = [1.25, 1.25, 0.35];

fn wall_with_windows(columns: u32, rows: u32) -> Level {
    let place = |index: u32, count: u32| (f64::from(index) - f64::from(count - 1) / 2.0) * 3.0;
    let windows = (0..columns * rows)
        .map(|n| cutting(block([place(n % columns, columns), place(n / columns, rows), 0.0], WINDOW)));
    level([block([0.0; 3], [3.0 * f64::from(columns), 3.0 * f64::from(rows), 0.25])].into_iter().chain(windows))
}

fn first_mesh(scene: &Scene) -> &Mesh {
    scene.body(FIRST).unwrap().mesh().unwrap()
}

fn crease_length(mesh: &Mesh) -> f64 {
    mesh.creases().map(|[from, to]| from.distance(to)).sum()
}

fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-6 * expected, "{found} against {expected}");
}

#[test]
fn a_wall_of_many_windows_is_one_closed_surface_with_no_seam_in_sight() {
    for (columns, rows) in [(200, 1), (15, 14)] {
        let scene = Scene::new(&wall_with_windows(columns, rows));
        let (mesh, count, rim) = (first_mesh(&scene), f64::from(columns * rows), 6.0 * f64::from(columns + rows));
        assert!(is_closed(mesh));
        assert_near(mesh.volume(), count * (9.0 - 1.5625) * 0.25);
        assert_near(area(mesh), count * (2.0 * (9.0 - 1.5625) + 5.0 * 0.25) + rim * 0.25);
        assert_near(crease_length(mesh), count * 11.0 + 2.0 * rim + 1.0);
    }
}

#[test]
fn each_face_of_such_a_wall_still_knows_the_window_that_made_it() {
    let scene = Scene::new(&wall_with_windows(41, 1));
    for window in 0..41_u32 {
        let ray = blockyard_geometry::Ray { origin: DVec3::X * (f64::from(window) * 3.0 - 60.0), direction: DVec3::Y };
        let hit = scene.cast(ray, |_, body| body.is_surface()).unwrap();
        assert_eq!(hit.cutter, Some(EntityId(u64::from(window) + 2)));
    }
}

#[test]
fn ten_times_the_windows_are_at_most_fifteen_times_the_work_and_moving_one_cuts_little_again() {
    let mut level = wall_with_windows(1000, 1);
    let (few, mut scene) = (Scene::new(&wall_with_windows(100, 1)), Scene::new(&level));
    let whole = scene.cutting_work();
    assert!(whole < 15 * few.cutting_work(), "{whole} after {}", few.cutting_work());

    let ((), changes) = level.transact(|edit| edit.shift(EntityId(400), Pose::at(DVec3::new(0.5, 0.25, 0.0)))).unwrap();
    scene.update(&level, &[&changes]);
    assert_eq!(scene.cut_some(&level, u64::MAX), [FIRST]);
    assert!(scene.cutting_work() - whole < whole / 10, "{} of {whole}", scene.cutting_work() - whole);
    assert_eq!(scene.body(FIRST), Scene::new(&level).body(FIRST));
}

#[test]
fn slots_that_all_cross_leave_a_closed_solid_of_the_right_volume() {
    let slot = |n: u32| {
        let rotation = DQuat::from_rotation_y(f64::from(n) * PI / 80.0);
        cutting((Pose { translation: DVec3::Y * 0.5, rotation }, Solid::block(DVec3::new(18.0, 0.5, 0.05))))
    };
    let disc = Solid::new(DVec3::new(20.0, 1.0, 20.0), Shape::Cylinder(blockyard_level::Cylinder { sides: 32 }));
    let scene = Scene::new(&level([(Pose::IDENTITY, disc)].into_iter().chain((0..80).map(slot))));
    assert!(is_closed(first_mesh(&scene)));
    assert_near(first_mesh(&scene).volume(), 298.445_567);
}

#[test]
fn cutters_that_cross_the_seams_leave_one_closed_surface() {
    let across = (0..20).map(|n| cutting(block([f64::from(n) * 2.0 - 19.0, 0.5, 0.0], [0.5, 0.5, 50.0])));
    let along = (0..20).map(|n| cutting(block([0.0, 0.5, f64::from(n) * 2.0 - 19.0], [50.0, 0.5, 0.5])));
    let scene = Scene::new(&level([block([0.0; 3], [40.0, 1.0, 40.0])].into_iter().chain(across).chain(along)));
    let mesh = first_mesh(&scene);
    assert!(is_closed(mesh));
    assert_near(mesh.volume(), 1600.0 - (1600.0 - 900.0) * 0.25);
    assert_near(area(mesh), 3200.0 + 160.0 * 0.75 + 4.0 * 21.0 * 30.0 * 0.25);
}

#[test]
fn a_heap_of_equal_walls_and_windows_is_one_cut_and_costs_in_proportion() {
    let heap = |copies: usize| {
        let pair = [block([0.0; 3], [4.0, 3.0, 0.25]), cutting(block([0.0; 3], WINDOW))];
        level(std::iter::repeat_n(pair, copies).flatten())
    };
    let (few, mut level) = (Scene::new(&heap(100)), heap(1000));
    let mut scene = Scene::new(&level);
    assert_eq!(scene.cuts_made(), 1);
    assert!(scene.cutting_work() < 15 * few.cutting_work());
    assert!(scene.bodies().all(|(_, body)| body.is_cutter() || body.volume() == (12.0 - 1.5625) * 0.25));

    let ((), changes) = level.transact(|edit| edit.shift(EntityId(2), Pose::at(DVec3::X * 9.0))).unwrap();
    scene.update(&level, &[&changes]);
    assert_eq!((scene.uncut_count(), scene.cuts_made()), (0, 1), "the next in the heap takes the place of the first");
    assert_eq!(scene.body(FIRST), Scene::new(&level).body(FIRST));
}

#[test]
fn equal_rooms_with_equal_doors_share_one_cut_wherever_they_stand() {
    let room = |n: u32| {
        let rotation = DQuat::from_rotation_y(f64::from(n % 4) * PI / 2.0);
        let pose = Pose { translation: DVec3::new(f64::from(n) * 7.3, 0.1, -3.0), rotation };
        let (door, cutter) = cutting(block([0.0, -0.375, 1.875], [1.25, 2.25, 0.35]));
        [(pose, Solid::new(DVec3::new(4.0, 3.5, 4.0), Shape::Room(Room::USUAL))), (pose * door, cutter)]
    };
    let scene = Scene::new(&level((0..200).flat_map(room)));
    assert_eq!((scene.cuts_made(), scene.bodies().filter(|(_, body)| body.is_cut()).count()), (1, 200));
}

#[test]
fn cutting_pauses_often_and_a_copy_of_the_scene_finishes_it_alone() {
    let level = wall_with_windows(300, 1);
    let (mut scene, mut shares) = (Scene::waiting(&level), Vec::new());
    while scene.cutting_progress() < 0.5 {
        let before = scene.cutting_work();
        assert_eq!(scene.cut_some(&level, 500), []);
        assert!(scene.cutting_work() - before < 2000);
        shares.push(scene.cutting_progress());
    }
    assert!(shares.len() > 5 && shares.is_sorted() && !scene.body(FIRST).unwrap().is_cut());
    let mut copy = scene.clone();
    copy.cut_some(&level, u64::MAX);
    assert_eq!((copy.body(FIRST), copy.uncut_count(), scene.uncut_count()), (Scene::new(&level).body(FIRST), 0, 1));
}

#[test]
fn past_the_limit_on_overlaps_nothing_is_cut() {
    let slabs = (0..4001).map(|n| block([0.0, f64::from(n), 0.0], [3000.0, 0.5, 2.0]));
    let shafts = (0..2000).map(|n| cutting(block([f64::from(n) - 1000.0, 2000.0, 0.0], [0.5, 5000.0, 0.5])));
    let scene = Scene::new(&level(slabs.chain(shafts)));
    assert!(scene.check_cutting_limits().unwrap_err().0.contains("8,000,000"));
    assert_eq!((scene.cuts_made(), scene.uncut_count()), (0, 4001));
}

/// Small ones on a coarse grid, so that some overlap, some touch and many have faces in one plane.
fn any_small_cutter() -> impl Strategy<Value = (Pose, Solid)> {
    let place = proptest::array::uniform3(-8..8_i8).prop_map(|place| DVec3::from(place.map(f64::from)) / 4.0);
    (place, any_rotation(), proptest::array::uniform3(1..6_u8), any::<bool>()).prop_map(
        |(translation, rotation, size, is_round)| {
            let size = DVec3::from(size.map(f64::from)) / 4.0;
            (
                Pose { translation, rotation },
                if is_round {
                    Solid::new(size, Shape::Cylinder(blockyard_level::Cylinder { sides: 6 }))
                } else {
                    Solid::block(size)
                },
            )
        },
    )
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_solid_with_many_cutters_is_closed_has_no_slivers_and_keeps_the_estimated_volume(
        solid in any_solid(),
        cutters in prop::collection::vec(any_small_cutter(), 5..50),
    ) {
        let all = level([(Pose::IDENTITY, solid.clone())].into_iter().chain(cutters.iter().cloned().map(cutting)));
        let mesh = Scene::new(&all).body(FIRST).unwrap().mesh().cloned().unwrap_or_else(|| solid_mesh(&solid));
        prop_assert!(is_closed(&mesh));
        prop_assert!(sliver_area(&mesh) < 1e-3, "{} m² of slivers", sliver_area(&mesh));
        let is_left = |point| holds(&solid, point) && !cutters.iter().any(|(pose, cutter)| holds(cutter, pose.inverse().point(point)));
        let expected = estimate(solid.size, is_left);
        prop_assert!((mesh.volume() - expected).abs() < ESTIMATE_ERROR * solid.size.element_product(), "{} against {expected}", mesh.volume());
    }
}
