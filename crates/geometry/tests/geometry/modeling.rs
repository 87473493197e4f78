//! Edits to polys, each with the volume that a formula gives.

use std::f64::consts::PI;

use blockyard_geometry::modeling::{self, Boolean, ElementKind, Painted, Picked, Plane};
use blockyard_geometry::solid_mesh;
use blockyard_level::{Flaw, MaterialId, Outcome, Paint, Poly, Pose, Ramp, Room, Shape, Side, Solid, round_lengths};
use glam::{DQuat, DVec3};
use proptest::prelude::*;
use proptest::sample::Index;

use crate::support::{any_solid, is_closed, seeded};

fn converted(size: [f64; 3], shape: Shape) -> Painted {
    modeling::from_solid(&Solid::new(size.into(), shape)).unwrap()
}

fn block(size: [f64; 3]) -> Painted {
    converted(size, Shape::Block(Default::default()))
}

fn cube() -> Painted {
    block([2.0; 3])
}

fn solid(painted: &Painted) -> Solid {
    let mut solid = Solid::block(DVec3::ONE);
    painted.clone().put_in(&mut solid);
    solid
}

fn volume(painted: &Painted) -> f64 {
    let mesh = solid_mesh(&solid(painted));
    assert!(is_closed(&mesh));
    mesh.volume()
}

#[track_caller]
fn assert_form(painted: &Painted, expected: f64, faces: usize) {
    let found = (volume(painted), painted.poly.faces().count());
    assert!((found.0 - expected).abs() < 2e-5 && found.1 == faces, "{found:?} is not {:?}", (expected, faces));
}

/// The elements whose middles are at these points.
#[track_caller]
fn at(painted: &Painted, kind: ElementKind, points: &[[f64; 3]]) -> Picked {
    let poly = &painted.poly;
    let middle = |place| {
        blockyard_level::polygon::middle(poly.vertices(), &Vec::from_iter(Picked::vertices_at(poly, kind, place)))
    };
    let all = Picked::all(poly, kind).places;
    Picked::new(
        kind,
        points.iter().map(|point| *all.iter().find(|it| middle(**it).distance((*point).into()) < 1e-4).unwrap()),
    )
}

fn faces(painted: &Painted, points: &[[f64; 3]]) -> Picked {
    at(painted, ElementKind::Face, points)
}

fn edges(painted: &Painted, points: &[[f64; 3]]) -> Picked {
    at(painted, ElementKind::Edge, points)
}

fn vertices(painted: &Painted, points: &[[f64; 3]]) -> Picked {
    at(painted, ElementKind::Vertex, points)
}

fn shifted(painted: &Painted, picked: &Picked, by: [f64; 3]) -> Outcome<Painted> {
    modeling::moved(painted, &picked.vertices(&painted.poly), |at| round_lengths(at + DVec3::from(by)))
}

/// The cube, cut round at x = 0.
fn halved() -> Painted {
    modeling::loop_cut(&cube(), edges(&cube(), &[[0.0, 1.0, 1.0]]).places[0], 0.5).unwrap().0
}

fn gabled() -> Painted {
    shifted(&halved(), &edges(&halved(), &[[0.0, 1.0, 0.0]]), [0.0, 1.0, 0.0]).unwrap()
}

const TOP: &[[f64; 3]] = &[[0.0, 1.0, 0.0]];

#[test]
fn a_loop_cut_and_a_raised_edge_make_a_gable() {
    assert_form(&halved(), 8.0, 10);
    assert_form(&gabled(), 10.0, 10);
    let ridge = edges(&gabled(), &[[0.0, 2.0, 0.0]]);
    assert_eq!(modeling::edge_loop(&gabled().poly, ridge.places[0]).places.len(), 4);
    assert_eq!(modeling::ring(&gabled().poly, &ridge).places.len(), 6);
}

#[test]
fn a_loop_cut_goes_straight_through_faces_that_are_not_quads() {
    let prism = converted([2.0; 3], Shape::Cylinder(blockyard_level::Cylinder { sides: 8 }));
    let (cut, made) = modeling::loop_cut(&prism, edges(&prism, &[[0.0, 1.0, 1.0]]).places[0], 0.25).unwrap();
    assert_form(&cut, volume(&prism), 14);
    assert_eq!(made.len(), 4);
}

#[test]
fn a_moved_corner_folds_its_face_along_a_ridge() {
    let corner = vertices(&cube(), &[[1.0; 3]]);
    // Raised, it lifts both triangles of the top. Lowered, it takes only one down.
    assert_form(&shifted(&cube(), &corner, [0.0, 0.75, 0.0]).unwrap(), 9.0, 7);
    assert_form(&shifted(&cube(), &corner, [0.0, -0.75, 0.0]).unwrap(), 7.5, 7);
}

#[test]
fn an_edge_that_is_dropped_on_its_neighbours_welds_to_them() {
    assert_form(&shifted(&cube(), &edges(&cube(), &[[0.0, 1.0, 1.0]]), [0.0, -2.0, 0.0]).unwrap(), 4.0, 5);
}

#[test]
fn a_move_through_the_other_side_is_refused() {
    let top = faces(&cube(), TOP);
    assert_eq!(shifted(&cube(), &top, [0.0, -3.0, 0.0]).unwrap_err().0, "would turn inside out");
    assert!(shifted(&cube(), &vertices(&cube(), &[[1.0; 3]]), [-0.5, -3.0, -0.5]).is_err());
    assert_eq!(cube().poly.previewed(&top.vertices(&cube().poly), |at| at - DVec3::Y * 3.0), Err(Flaw::InsideOut));
}

#[test]
fn extrude_adds_sides_outward_and_carves_inward() {
    assert_form(&modeling::extrude(&cube(), &faces(&cube(), TOP), 1.5).unwrap().0, 14.0, 10);
    let (step, selected) = modeling::extrude(&halved(), &faces(&halved(), &[[0.5, 1.0, 0.0]]), -0.5).unwrap();
    assert_form(&step, 7.0, 11);
    assert_eq!(faces(&step, &[[0.5, 0.5, 0.0]]).elements(&step.poly), selected);
    assert_eq!(volume(&modeling::extrude(&step, &faces(&step, &[[0.5, 0.5, 0.0]]), 1.0).unwrap().0), 9.0);
}

#[test]
fn an_inset_that_is_extruded_inward_is_a_pit_and_then_a_hole() {
    let framed = modeling::inset(&cube(), &faces(&cube(), TOP), 0.5).unwrap().0;
    assert_form(&framed, 8.0, 10);
    assert_form(&modeling::extrude(&framed, &faces(&framed, TOP), -1.0).unwrap().0, 7.0, 14);
    for depth in [-2.0, -3.0] {
        assert_eq!(volume(&modeling::extrude(&framed, &faces(&framed, TOP), depth).unwrap().0), 6.0);
    }
    assert_eq!(modeling::inset(&cube(), &faces(&cube(), TOP), 1.25).unwrap_err().0, "has no room for so wide a rim");
}

#[test]
fn faces_in_one_plane_share_their_inset() {
    let both = faces(&halved(), &[[0.5, 1.0, 0.0], [-0.5, 1.0, 0.0]]);
    let framed = modeling::inset(&halved(), &both, 0.25).unwrap().0;
    assert_form(&modeling::extrude(&framed, &both, 1.0).unwrap().0, 8.0 + 1.5 * 1.5, 22);
}

#[test]
fn push_keeps_the_angle_of_a_slope() {
    let ramp = converted([2.0; 3], Shape::Ramp(Ramp));
    assert_form(&modeling::push(&ramp, &faces(&ramp, &[[0.0; 3]]), 0.5_f64.sqrt()).unwrap().0, 9.0, 5);
    assert_form(&modeling::push(&ramp, &faces(&ramp, &[[0.0, 0.0, -1.0]]), -1.0).unwrap().0, 1.0, 5);
}

#[test]
fn a_bevel_takes_a_wedge_or_leaves_an_arc() {
    let one = edges(&cube(), &[[0.0, 1.0, 1.0]]);
    assert_form(&modeling::bevel(&cube(), &one, 0.5, 1).unwrap().0, 8.0 - 0.25, 7);
    let fan = 4.0 * 0.25 * (PI / 8.0).sin() / 2.0;
    assert_form(&modeling::bevel(&cube(), &one, 0.5, 4).unwrap().0, 8.0 - 2.0 * (0.25 - fan), 10);
    assert_eq!(modeling::bevel(&cube(), &one, 2.5, 1).unwrap_err().0, "has no room for so wide a bevel");
}

#[test]
fn bevels_that_meet_are_mitred_and_three_leave_a_corner() {
    let (all, rim) =
        (Picked::all(&cube().poly, ElementKind::Edge), faces(&cube(), TOP).as_kind(&cube().poly, ElementKind::Edge));
    assert_form(&modeling::bevel(&cube(), &all, 0.25, 1).unwrap().0, 8.0 - 12.0 / 16.0 + 16.0 / 192.0, 26);
    assert_form(&modeling::bevel(&cube(), &rim, 0.5, 1).unwrap().0, 6.0 + 0.5 * (4.0 + 1.0 + 2.0) / 3.0, 10);
    for segments in [2, 3, 8] {
        assert!((7.5..7.8).contains(&volume(&modeling::bevel(&cube(), &all, 0.25, segments).unwrap().0)));
        assert!(modeling::bevel(&cube(), &rim, 0.5, segments).is_ok());
        assert!(modeling::bevel(&gabled(), &edges(&gabled(), &[[0.0, 2.0, 0.0]]), 0.25, segments).is_ok());
    }
}

#[test]
fn a_bevel_that_ends_on_a_divided_wall_cuts_the_wall_back() {
    assert_form(&modeling::bevel(&gabled(), &edges(&gabled(), &[[0.0, 2.0, 0.0]]), 0.5, 1).unwrap().0, 10.0 - 0.25, 11);
}

#[test]
fn a_bevel_fills_an_inside_corner() {
    let stairs = converted([2.0; 3], Shape::Stairs(blockyard_level::Stairs::Count(2)));
    assert_form(&modeling::bevel(&stairs, &edges(&stairs, &[[0.0; 3]]), 0.5, 1).unwrap().0, 6.25, 9);
    assert!(modeling::bevel(&stairs, &edges(&stairs, &[[0.0; 3]]), 0.5, 4).is_ok());
}

#[test]
fn connect_joins_vertices_or_the_middles_of_edges() {
    assert_form(&modeling::connect(&cube(), &vertices(&cube(), &[[1.0; 3], [-1.0, 1.0, -1.0]])).unwrap().0, 8.0, 7);
    let cut = modeling::connect(&cube(), &edges(&cube(), &[[0.0, 1.0, 1.0], [0.0, 1.0, -1.0]])).unwrap().0;
    assert_form(&shifted(&cut, &edges(&cut, TOP), [0.0, 1.0, 0.0]).unwrap(), 10.0, 7);
    assert!(modeling::connect(&cube(), &vertices(&cube(), &[[1.0; 3], [1.0, 1.0, -1.0]])).is_err());
}

#[test]
fn weld_makes_a_pyramid_of_a_cube() {
    assert_form(&modeling::weld(&cube(), &faces(&cube(), TOP)).unwrap().0, 8.0 / 3.0, 5);
    assert_form(&modeling::weld(&cube(), &edges(&cube(), &[[0.0, 1.0, 1.0], [0.0, 1.0, -1.0]])).unwrap().0, 4.0, 5);
    assert!(modeling::weld(&cube(), &vertices(&cube(), &[[1.0; 3], [-1.0; 3]])).is_err());
}

#[test]
fn dissolve_closes_over_what_it_takes() {
    let ring = modeling::edge_loop(&halved().poly, edges(&halved(), TOP).places[0]);
    let whole = modeling::dissolve(&halved(), &ring).unwrap().0;
    assert_form(&whole, 8.0, 6);
    assert_eq!(whole.poly.vertices().len(), 8);
    assert_form(&modeling::dissolve(&cube(), &vertices(&cube(), &[[1.0; 3]])).unwrap().0, 8.0 - 4.0 / 3.0, 7);
    assert_form(&modeling::dissolve(&cube(), &edges(&cube(), &[[0.0, 1.0, 1.0]])).unwrap().0, 4.0, 5);
    assert_form(
        &modeling::dissolve(&halved(), &faces(&halved(), &[[0.5, 1.0, 0.0], [-0.5, 1.0, 0.0]])).unwrap().0,
        8.0,
        9,
    );
    assert!(modeling::dissolve(&cube(), &faces(&cube(), TOP)).unwrap_err().0.starts_with("must stay closed"));
}

fn bridged(one: &Painted, other: &Painted, offset: [f64; 3], reach: f64) -> Painted {
    let (from, to) = (faces(one, &[[reach, 0.0, 0.0]]), faces(other, &[[-reach, 0.0, 0.0]]));
    modeling::bridge(&[(one.clone(), Pose::IDENTITY, from), (other.clone(), Pose::at(offset.into()), to)]).unwrap().0
}

#[test]
fn a_bridge_is_a_link_or_a_hole() {
    assert_form(&bridged(&cube(), &cube(), [5.0, 1.0, 0.0], 1.0), 28.0, 14);
    let ends = [[1.0, 0.0, 0.0], [-1.0, 0.0, 0.0]];
    let framed = modeling::inset(&cube(), &faces(&cube(), &ends), 0.5).unwrap().0;
    assert_form(&modeling::bridge(&[(framed.clone(), Pose::IDENTITY, faces(&framed, &ends))]).unwrap().0, 6.0, 16);
}

#[test]
fn a_bridge_joins_rims_with_different_numbers_of_corners() {
    let cut = modeling::connect(&cube(), &edges(&cube(), &[[0.0, 1.0, 1.0], [0.0, 1.0, -1.0]])).unwrap().0;
    let turned = Pose { translation: DVec3::X * 5.0, rotation: DQuat::from_rotation_y(PI / 2.0) };
    let parts = [
        (cube(), Pose::IDENTITY, faces(&cube(), &[[1.0, 0.0, 0.0]])),
        (cut.clone(), turned, faces(&cut, &[[0.0, 0.2, -1.0]])),
    ];
    assert_form(&modeling::bridge(&parts).unwrap().0, 28.0, 15);
}

#[test]
fn a_bridge_between_rooms_is_a_tunnel() {
    let room = converted([4.0; 3], Shape::Room(Room::USUAL));
    for offset in [[7.0, 0.0, 0.0], [7.0, 1.0, 2.0]] {
        let expected = 4.0 * 4.0 * 11.0 - 3.5 * 3.5 * 10.5;
        assert!((volume(&bridged(&room, &room, offset, 2.0)) - expected).abs() < 1e-6);
    }
}

fn clipped(painted: &Painted, point: [f64; 3], normal: [f64; 3]) -> Outcome<Painted> {
    modeling::clip(
        painted,
        Plane { point: point.into(), normal: DVec3::from(normal).normalize() },
        painted.plain_look(),
    )
}

#[test]
fn clip_caps_what_it_cuts() {
    assert_form(&clipped(&cube(), [1.0, 0.0, 0.0], [1.0, 0.0, 1.0]).unwrap(), 7.0, 7);
    assert_form(&clipped(&cube(), [0.0; 3], [1.0, 0.0, 1.0]).unwrap(), 4.0, 5);
    assert_form(&clipped(&cube(), [0.0; 3], [1.0; 3]).unwrap(), 4.0, 7);
    let room = converted([4.0; 3], Shape::Room(Room::USUAL));
    assert_eq!(volume(&clipped(&room, [0.0; 3], [0.0, 1.0, 0.0]).unwrap()), (64.0 - 3.5_f64.powi(3)) / 2.0);
}

#[test]
fn clip_through_an_inside_corner_leaves_two_parts() {
    let stairs = converted([2.0; 3], Shape::Stairs(blockyard_level::Stairs::Count(2)));
    assert!((volume(&clipped(&stairs, [0.0; 3], [0.0, -1.0, -1.0]).unwrap()) - 2.0).abs() < 0.002);
}

fn combined(offset: [f64; 3], operation: Boolean) -> Outcome<Painted> {
    modeling::boolean(&cube(), &[(cube(), Pose::at(offset.into()))], operation)
}

#[test]
fn booleans_give_whole_faces() {
    assert_form(&combined([1.0, 0.0, 0.0], Boolean::Union).unwrap(), 12.0, 6);
    assert_form(&combined([2.0, 0.0, 0.0], Boolean::Union).unwrap(), 16.0, 6);
    assert_form(&combined([1.0; 3], Boolean::Union).unwrap(), 15.0, 12);
    assert_form(&combined([1.0, 1.0, 0.0], Boolean::Subtract).unwrap(), 6.0, 8);
    assert_form(&combined([1.0; 3], Boolean::Intersect).unwrap(), 1.0, 6);
    assert_eq!(combined([3.0; 3], Boolean::Intersect).unwrap_err().0, "would have no volume left");
    assert!((volume(&combined([2.0, 2.0, 0.0], Boolean::Union).unwrap()) - 16.0).abs() < 1e-3);
}

#[test]
fn halves_of_a_slanted_cut_are_one_again_in_a_union() {
    let [one, other] = [1.0, -1.0].map(|way| clipped(&cube(), [0.1, 0.2, 0.3], [way * 3.0, way, way * 0.7]).unwrap());
    assert_form(&modeling::boolean(&one, &[(other.clone(), Pose::IDENTITY)], Boolean::Union).unwrap(), 8.0, 6);
    assert!(
        (volume(&modeling::boolean(&cube(), &[(other, Pose::IDENTITY)], Boolean::Subtract).unwrap()) - volume(&one))
            .abs()
            < 1e-4
    );
}

#[test]
fn a_hull_and_a_hollow() {
    assert_form(&modeling::convex_hull(&cube(), &[(cube(), Pose::at(DVec3::new(3.0, 3.0, 0.0)))]).unwrap(), 32.0, 8);
    assert_form(&modeling::hollow(&cube(), 0.25).unwrap(), 8.0 - 1.5_f64.powi(3), 12);
    let bent = combined([1.0, 1.0, 0.0], Boolean::Subtract).unwrap();
    assert_form(&modeling::hollow(&bent, 0.25).unwrap(), 6.0 - 1.25 * 1.5, 16);
    assert!(modeling::hollow(&block([1.0, 1.0, 4.0]), 0.75).is_err() && modeling::hollow(&bent, 0.6).is_err());
}

#[test]
fn faces_keep_their_materials() {
    let red = MaterialId::new(3).ok();
    let block = Solid {
        paint: Paint::new(MaterialId::new(2).ok(), [(Side::PosY.into(), red.unwrap())]),
        ..Solid::block(DVec3::splat(2.0))
    };
    let cube = modeling::from_solid(&block).unwrap();
    let results = [
        modeling::extrude(&cube, &faces(&cube, TOP), -0.5).unwrap().0,
        modeling::loop_cut(&cube, edges(&cube, &[[0.0, 1.0, 1.0]]).places[0], 0.3).unwrap().0,
        shifted(&cube, &vertices(&cube, &[[1.0; 3]]), [0.0, 0.2, 0.0]).unwrap(),
        clipped(&cube, [0.0; 3], [1.0, 0.0, 2.0]).unwrap(),
        modeling::boolean(&cube, &[(cube.clone(), Pose::at(DVec3::ONE))], Boolean::Union).unwrap(),
        modeling::convex_hull(&cube, &[(cube.clone(), Pose::at(DVec3::X * 3.0))]).unwrap(),
    ];
    for result in results {
        (0..result.looks.len())
            .for_each(|face| assert_eq!(result.looks[face].material == red, result.poly.normal(face).y > 0.9));
    }
}

/// A slower and wholly different look for crossings: along any line, faces must lead in and out by turns.
fn is_in_and_out_by_turns(poly: &Poly, origin: DVec3, way: DVec3) -> bool {
    let crossings = poly.triangles().iter().filter_map(|triangle| {
        let [a, b, c] = triangle.map(|vertex| poly.vertices()[vertex] - origin);
        let (sides, normal) =
            ([(a, b), (b, c), (c, a)].map(|(from, to)| from.cross(to).dot(way) > 0.0), (b - a).cross(c - a));
        (sides == [sides[0]; 3]).then(|| (a.dot(normal) / way.dot(normal), sides[0]))
    });
    let mut crossings = Vec::from_iter(crossings);
    crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
    crossings.iter().enumerate().all(|(index, (_, leaves))| *leaves == (index % 2 == 1))
}

fn edit(painted: &Painted, (which, picks, steps): &(u8, Vec<Index>, [i8; 3])) -> Outcome<Painted> {
    let pick = |kind| {
        let all = Picked::all(&painted.poly, kind).places;
        Picked::new(kind, picks.iter().map(|index| *index.get(&all)))
    };
    let any = pick([ElementKind::Vertex, ElementKind::Edge, ElementKind::Face][picks[0].index(999) % 3]);
    let (offset, faces, edges) =
        (DVec3::from(steps.map(f64::from)) / 4.0, pick(ElementKind::Face), pick(ElementKind::Edge));
    let (distance, width) = (if offset.x == 0.0 { 0.1 } else { offset.x }, offset.y.abs() / 4.0 + 0.05);
    let same_volume = |result: Painted| {
        assert!((volume(&result) - volume(painted)).abs() < 1e-3);
        result
    };
    match which {
        0 | 1 => shifted(painted, &any, offset.into()),
        2 => modeling::extrude(painted, &faces, distance).map(|it| it.0),
        3 => modeling::push(painted, &faces, distance).map(|it| it.0),
        4 => modeling::inset(painted, &faces, width).map(|it| same_volume(it.0)),
        5 => modeling::bevel(painted, &edges, width, 1 + u32::from(steps[2].unsigned_abs() % 3)).map(|it| it.0),
        6 => modeling::loop_cut(painted, edges.places[0], 0.5).map(|it| same_volume(it.0)),
        7 => modeling::connect(painted, &edges).map(|it| same_volume(it.0)),
        8 => modeling::weld(painted, &edges).map(|it| it.0),
        9 => modeling::dissolve(painted, &any).map(|it| it.0),
        10 => modeling::bridge(&[(painted.clone(), Pose::IDENTITY, faces)]).map(|it| it.0),
        11 => modeling::hollow(painted, width),
        12 => {
            let plane = Plane { point: painted.poly.ends(edges.places[0])[0], normal: offset.normalize_or(DVec3::X) };
            let parts = [plane, plane.flipped()].map(|plane| modeling::clip(painted, plane, painted.plain_look()));
            let sum: f64 = parts.iter().flatten().map(volume).sum();
            assert!((sum - volume(painted)).abs() < 0.02, "{:?}", parts.each_ref().map(|it| it.as_ref().map(volume)));
            parts[0].clone()
        }
        _ => {
            let [union, rest, shared] = [Boolean::Union, Boolean::Subtract, Boolean::Intersect]
                .map(|operation| modeling::boolean(painted, &[(cube(), Pose::at(offset))], operation));
            if let (Ok(union), Ok(rest), Ok(shared)) = (&union, &rest, &shared) {
                assert!(
                    (volume(rest) + volume(shared) - volume(painted)).abs() < 2e-3
                        && (volume(union) - volume(rest) - 8.0).abs() < 2e-3
                );
            }
            if *which == 13 { union } else { rest }
        }
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn random_edits_leave_a_valid_solid(
        start in any_solid(),
        edits in prop::collection::vec((0..15_u8, prop::collection::vec(any::<Index>(), 1..3), prop::array::uniform3(-6..7_i8)), 1..12),
    ) {
        let mut painted = modeling::from_solid(&start).unwrap();
        prop_assert!((volume(&painted) - solid_mesh(&start).volume()).abs() < 1e-4);
        for step in &edits {
            painted = edit(&painted, step).unwrap_or(painted);
            let (poly, faces) = (&painted.poly, painted.poly.faces());
            prop_assert!(volume(&painted) > 0.0);
            prop_assert!((0..faces.count()).all(|face| blockyard_level::polygon::is_flat(poly.vertices(), faces.of(face))));
            let read = Poly::new(poly.vertices(), (0..faces.count()).map(|face| faces.of(face).into()).collect());
            prop_assert_eq!(read.as_ref(), Ok(poly));
            for (face, way) in (0..faces.count()).zip([DVec3::new(0.31, 0.83, 0.467), DVec3::new(-0.77, 0.11, 0.59)].into_iter().cycle()) {
                prop_assert!(is_in_and_out_by_turns(poly, poly.middle(face) + DVec3::new(0.0013, 0.0007, 0.0021), way));
            }
        }
    }
}
