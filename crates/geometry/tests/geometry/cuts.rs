use blockyard_geometry::{Mesh, Ray, Scene, solid_mesh};
use blockyard_level::{Entity, EntityId, Level, Pose, Settings, Solid, round_lengths};
use glam::{DQuat, DVec3};
use proptest::prelude::*;

use crate::support::*;

pub(crate) const FIRST: EntityId = EntityId(1);

/// A level of these solids, with ids from one.
pub(crate) fn level(solids: impl IntoIterator<Item = (Pose, Solid)>) -> Level {
    let entity = |((pose, solid), order)| Entity { pose, order, solid: Some(solid), ..Entity::empty() };
    Level::from_records(Settings::default(), solids.into_iter().zip(0..).map(entity).collect()).unwrap()
}

pub(crate) fn block(at: [f64; 3], size: [f64; 3]) -> (Pose, Solid) {
    (Pose::at(at.into()), Solid::block(size.into()))
}

pub(crate) fn cutting((pose, solid): (Pose, Solid)) -> (Pose, Solid) {
    (pose, Solid { cutter: true, ..solid })
}

pub(crate) fn area(mesh: &Mesh) -> f64 {
    mesh.triangles.iter().map(|it| mesh.points(it)).map(|[a, b, c]| (b - a).cross(c - a).length() / 2.0).sum()
}

/// The area of the faces that have the solid's far side less than a tenth of a millimetre behind them.
pub(crate) fn sliver_area(mesh: &Mesh) -> f64 {
    let is_thin = |it: &&_| {
        let (centre, normal) = (mesh.points(it).iter().sum::<DVec3>() / 3.0, mesh.normal(it));
        mesh.triangles.iter().filter(|other| mesh.normal(other).dot(normal) < -0.999_999_9).any(|other| {
            let [a, b, c] = mesh.points(other);
            let has_area = (b - a).cross(c - a).length() > 1e-8;
            let is_behind =
                [(a, b), (b, c), (c, a)].iter().all(|(from, to)| (to - from).cross(centre - from).dot(normal) <= 0.0);
            has_area && is_behind && (centre - a).dot(normal).abs() < 1e-4
        })
    };
    area(&Mesh { triangles: mesh.triangles.iter().filter(is_thin).copied().collect(), ..mesh.clone() })
}

#[test]
fn a_flush_door_leaves_a_closed_wall_of_four_cubic_metres_that_rays_pass_through() {
    let wall = block([0.0, 1.5, 0.0], [6.0, 3.0, 0.25]);
    let scene = Scene::new(&level([
        wall,
        cutting(block([0.0, 1.0, 0.0], [1.0, 2.0, 0.25])),
        block([0.0, 1.0, -4.0], [2.0; 3]),
    ]));
    let mesh = scene.body(FIRST).unwrap().mesh().unwrap();
    assert!(is_closed(mesh));
    assert_eq!((mesh.volume(), area(mesh)), (4.0, 2.0 * 16.0 + 0.25 * 22.0));
    assert_eq!(mesh.creases().count(), 24);
    let hit = |x: f64, direction: DVec3| {
        let ray = Ray { origin: DVec3::new(x, 1.0, 0.2), direction: direction.normalize() };
        scene.cast(ray, |_, body| body.is_surface()).map(|hit| (hit.id.0, hit.cutter.map(|id| id.0)))
    };
    assert_eq!(hit(0.0, DVec3::NEG_Z), Some((3, None)));
    assert_eq!(hit(1.0, DVec3::NEG_Z), Some((1, None)));
    assert_eq!(hit(0.3, DVec3::new(1.0, 0.0, -1.0)), Some((1, Some(EntityId(2).0))));
}

#[test]
fn touching_is_not_overlapping_and_cutters_spare_each_other_and_what_opts_out() {
    let (pose, frame) = block([0.0; 3], [2.0; 3]);
    let scene = Scene::new(&level([
        block([2.0, 0.0, 0.0], [2.0; 3]),
        (pose, Solid { cuttable: false, ..frame }),
        cutting(block([0.0; 3], [2.0; 3])),
        cutting(block([0.0; 3], [1.0; 3])),
    ]));
    assert!(scene.bodies().all(|(_, body)| !body.is_cut()));
    assert_eq!(scene.cuts_made(), 0);
}

#[test]
fn moving_one_cutter_among_ten_thousand_solids_cuts_only_those_near_it() {
    let place = |n: u32| [f64::from(n % 100) * 3.0, 0.0, f64::from(n / 100) * 3.0];
    let holes = (0..10_000).step_by(50).map(|n| cutting(block(place(n), [0.5, 3.0 + f64::from(n) / 1e4, 0.5])));
    let mut level = level(holes.chain((0..10_000).map(|n| block(place(n), [2.0; 3]))));
    let mut scene = Scene::new(&level);
    assert_eq!(scene.cuts_made(), 200);

    let mut shift = |ids: &[u64], x: f64| {
        let ((), changes) = level
            .transact(|edit| ids.iter().try_for_each(|id| edit.shift(EntityId(*id), Pose::at(DVec3::X * x))))
            .unwrap();
        let before = scene.cuts_made();
        let mut looked_at = scene.update(&level, &[&changes]);
        looked_at.extend(scene.cut_some(&level, u64::MAX));
        looked_at.sort();
        (
            scene.cuts_made() - before,
            looked_at.iter().map(|id| id.0).collect::<Vec<_>>(),
            scene.body(EntityId(201)).unwrap().volume(),
        )
    };
    assert_eq!(shift(&[1], 1.0), (1, vec![1, 201], 7.75));
    assert_eq!(shift(&[1, 201], 0.125), (0, vec![1, 201], 7.75), "a solid that carries its cutter keeps its mesh");
    assert_eq!(shift(&[1], 2.0), (1, vec![1, 201, 202], 8.0));
}

pub(crate) fn any_rotation() -> impl Strategy<Value = DQuat> {
    let degrees = |angles: [f64; 3]| Pose::IDENTITY.with_degrees(angles.into()).rotation;
    prop_oneof![
        Just(DQuat::IDENTITY),
        proptest::array::uniform3((0..4_u8).prop_map(|turns| f64::from(turns) * 90.0)).prop_map(degrees),
        (0..24_u8).prop_map(move |turns| degrees([0.0, f64::from(turns) * 15.0, 0.0])),
        proptest::array::uniform3(0.0..360.0).prop_map(degrees),
    ]
}

/// A cutter in the frame of `solid`. On the grid, faces often coincide.
fn any_cutter(solid: Solid) -> impl Strategy<Value = (Pose, Solid)> {
    let place = || proptest::array::uniform3(-10..10_i8).prop_map(|place| DVec3::from(place.map(f64::from)) / 4.0);
    let copy = solid.clone();
    prop_oneof![
        6 => (place(), any_rotation(), any_solid()).prop_map(|(translation, rotation, cutter)| (Pose { translation, rotation }, cutter)),
        // Slid along one axis, a copy has slanted faces that are flush too.
        2 => (place(), 0..3_usize).prop_map(move |(place, axis)| (Pose::at(place * DVec3::AXES[axis]), copy.clone())),
        1 => (0..3_u8).prop_map(move |margin| (Pose::IDENTITY, Solid::block(solid.size + f64::from(margin)))),
    ]
}

fn any_arrangement() -> impl Strategy<Value = (Solid, Vec<(Pose, Solid)>)> {
    any_solid().prop_flat_map(|solid| (Just(solid.clone()), prop::collection::vec(any_cutter(solid), 1..4)))
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_cut_is_closed_has_no_slivers_and_keeps_the_estimated_volume(
        (solid, cutters) in any_arrangement(),
        rotation in any_rotation(),
        far in prop_oneof![Just(0.0), 0.0..100_000.0],
    ) {
        // World poses are rounded as the editor rounds them, so flush faces only nearly coincide.
        let world = Pose { translation: round_lengths(DVec3::splat(far)), rotation };
        let placed = cutters.iter().map(|(pose, cutter)| cutting(((world * *pose).tidied(Pose::IDENTITY), cutter.clone())));
        let scene = Scene::new(&level([(world, solid.clone())].into_iter().chain(placed)));
        let mesh = scene.body(FIRST).unwrap().mesh().cloned().unwrap_or_else(|| solid_mesh(&solid));
        prop_assert!(is_closed(&mesh));
        prop_assert!(sliver_area(&mesh) < 1e-3, "{} m² of slivers", sliver_area(&mesh));
        let is_left = |point| holds(&solid, point) && !cutters.iter().any(|(pose, cutter)| holds(cutter, pose.inverse().point(point)));
        let expected = estimate(solid.size, is_left);
        prop_assert!((mesh.volume() - expected).abs() < ESTIMATE_ERROR * solid.size.element_product(), "{} against {expected}", mesh.volume());
    }
}
