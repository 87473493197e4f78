//! Stretch, and the grips that resize more than one solid.

use blockyard_editor::{Key, Landing, Modifiers, import, stretch};
use blockyard_geometry::{Ray, Scene};
use blockyard_level::{Outcome, Shape};
use glam::{DVec2, DVec3};
use proptest::prelude::*;

use crate::bench::*;

/// In the house: stairs that rise toward −Z along its right wall, a table, a lamp and a start. A yard lies before it.
const FURNITURE: &str = r#"
{"id": 5, "name": "Stairs", "translation": [3, 1.25, -0.75], "stairs": {"size": [1.5, 2, 4], "steps": 8}},
{"id": 6, "name": "Table", "translation": [-2.5, 0.625, -1.5], "block": {"size": [1.5, 0.75, 1]}},
{"id": 7, "name": "Lamp", "translation": [2, 3, -2], "light": {}},
{"id": 8, "translation": [0, 0, 7], "player_start": {}},
{"id": 9, "name": "Yard", "translation": [0, -0.25, 2], "block": {"size": [20, 0.5, 20]}}"#;

fn house() -> Bench {
    Bench::new(&format!("{HOUSE}, {FURNITURE}"))
}

fn pull(bench: &mut Bench, min: [f64; 3], max: [f64; 3], offset: [f64; 3]) -> Outcome {
    stretch(bench, [min.into(), max.into()], offset.into())
}

fn walk_in(bench: &mut Bench) -> DVec3 {
    bench.keys("P").key_down(Key::Char('W'));
    (0..80).for_each(|_| bench.advance(0.05));
    let feet = bench.player_position().unwrap();
    bench.act("play.stop");
    feet
}

#[test]
fn a_house_is_stretched_along_each_axis_with_its_walls_and_openings_as_they_were_and_can_be_walked() {
    for (min, max, offset, size) in [
        ([1.0, 0.1, -4.0], [5.0, 4.0, 4.0], [2.0, 0.0, 0.0], [10.0, 3.5, 6.0]),
        ([-5.0, 2.2, -4.0], [5.0, 4.0, 4.0], [0.0, 1.0, 0.0], [8.0, 4.5, 6.0]),
        ([-5.0, 0.1, -4.0], [5.0, 4.0, -0.9], [0.0, 0.0, -2.0], [8.0, 3.5, 8.0]),
    ] {
        let mut bench = house();
        let hollow = |[x, y, z]: [f64; 3]| x * y * z - (x - 0.5) * (y - 0.5) * (z - 0.5);
        let (before, openings) = (bench.file(), hollow(bench.size(1)) - bench.volume(1));
        pull(&mut bench, min, max, offset).unwrap();
        assert_eq!((bench.size(1), bench.undo_labels()), (size, vec!["Stretch"]));
        assert_eq!(hollow(size) - bench.volume(1), openings, "every opening still goes through a 25 cm wall");
        assert_eq!([2, 3, 4].map(|id| bench.size(id)), [[1.25, 2.25, 0.25], [1.25, 1.25, 0.25], [0.25, 1.25, 1.25]]);
        assert_eq!((bench.bounds(2)[0], bench.size(6)), ([-0.625, 0.25, 2.75], [1.5, 0.75, 1.0]));
        assert_eq!(bench.position(7), <[f64; 3]>::from(DVec3::new(2.0, 3.0, -2.0) + DVec3::from(offset)));
        let Shape::Stairs(stairs) = bench.solid(5).shape else { panic!() };
        assert_eq!(bench.size(5)[1] / f64::from(stairs.count(bench.size(5)[1])), 0.25, "the height of a step");
        let feet = walk_in(&mut bench);
        assert!((feet.z - (3.0 - size[2] + 0.55)).abs() < 0.05 && (feet.y - 0.25).abs() < 0.02, "{feet}");
        assert_eq!(bench.keys("Ctrl+Z").file(), before);
    }
}

#[test]
fn a_box_is_dragged_in_a_plan_and_then_dragged_or_sent_a_distance() {
    let mut bench = house();
    let before = bench.file();
    bench.keys("7 Q").drag([1.1, 0.0, -3.9], [4.8, 0.0, 4.1]);
    assert_eq!((bench.gesture(), bench.file()), (Some("Stretch"), before.clone()));
    assert!(bench.labels().iter().any(|text| text.ends_with("4 to move, 1 to stretch")), "{:?}", bench.labels());
    assert_eq!(bench.type_text("3/2").size(1)[0], 9.5, "it previews");
    assert_eq!(bench.keys("Escape").file(), before);

    bench.drag([1.1, 0.0, -3.9], [4.8, 0.0, 4.1]);
    bench.drag([2.95, 0.0, 1.0], [4.99, 0.0, 1.3]);
    assert_eq!((bench.bounds(1), bench.gesture()), ([[-4.0, 0.0, -3.0], [6.0, 3.5, 3.0]], None));
    bench.drag([-1.1, 0.0, -3.9], [-4.8, 0.0, 4.1]);
    assert_eq!(bench.keys("1 Enter").bounds(1)[0][0], -5.0, "a typed distance goes outward");
    assert_eq!((bench.undo_labels(), bench.size(9)), (vec!["Stretch"; 2], [20.0, 0.5, 20.0]));
}

#[test]
fn a_box_grows_a_little_to_take_in_what_would_come_away() {
    let shelf = |length| {
        format!(
            r#"{THREE}, {{"id": 4, "name": "Shelf", "translation": [4, 1, {}], "block": {{"size": [1, 1, {length}]}}}}"#,
            1 + length / 2
        )
    };
    for (length, x) in [(2, 6.0), (20, 4.0)] {
        let mut bench = Bench::new(&shelf(length));
        bench.keys("7 Q").drag([0.0, 0.0, -2.0], [6.0, 0.0, 1.2]);
        assert_eq!((bench.keys("2 Enter").position(3)[0], bench.position(4)[0]), (x, x));
    }
}

#[test]
fn with_a_selection_only_that_is_stretched() {
    let mut bench = house();
    pull(bench.pick(&[1]), [1.0, -1.0, -4.0], [5.0, 4.0, 4.0], [2.0, 0.0, 0.0]).unwrap();
    assert_eq!((bench.size(1)[0], bench.position(5)[0], bench.position(4)[0]), (10.0, 3.0, 5.875));
    let refusal = pull(bench.pick(&[5]), [-9.0, -1.0, -4.0], [-3.0, 4.0, 4.0], [-2.0, 0.0, 0.0]).unwrap_err();
    assert!(refusal.0.starts_with("Nothing in the box is selected."), "{refusal}");
}

#[test]
fn the_corners_of_a_convex_solid_move_and_an_instance_goes_by_its_origin() {
    let mut bench = Bench::new(&format!(
        r#"{THREE}, {{"id": 4, "translation": [0, 1, 6], "convex": {{"size": [2, 2, 2], "points": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]}}}}"#
    ));
    pull(&mut bench, [0.5, -1.0, 4.0], [2.0, 3.0, 8.0], [1.0, 0.0, 0.0]).unwrap();
    assert_eq!((bench.bounds(4), bench.volume(4)), ([[-1.0, 0.0, 5.0], [2.0, 2.0, 7.0]], 2.0));
    bench.pick(&[3]).act("prefab.make").act("select.none");
    assert!(pull(&mut bench, [4.5, -1.0, -2.0], [6.0, 3.0, 2.0], [1.0, 0.0, 0.0]).is_err());
    pull(&mut bench, [3.5, -1.0, -2.0], [6.0, 3.0, 2.0], [1.0, 0.0, 0.0]).unwrap();
    assert_eq!(bench.bounds(3), [[4.0, 0.0, -1.0], [6.0, 2.0, 1.0]]);

    let mut bench = Bench::new(THREE);
    pull(bench.pick(&[1, 3]).act("prefab.make"), [-1.0; 3], [1.0; 3], [0.0, 0.0, 1.0]).unwrap();
    assert_eq!(bench.position(3), [4.0, 1.0, 1.0], "though no part of it is in the box");
}

#[test]
fn a_stretch_stops_before_anything_turns_inside_out() {
    let mut bench = Bench::new(THREE);
    pull(&mut bench, [0.0, -1.0, -2.0], [6.0, 3.0, 2.0], [-5.0, 0.0, 0.0]).unwrap();
    assert_eq!((bench.size(2)[0], bench.position(3)[0]), (0.001, 2.001));
    assert!(bench.message().text.contains("Middle can be no shorter"));
    bench.keys("Ctrl+Z 7 Q").drag([0.0, 0.0, -2.0], [6.0, 0.0, 2.0]);
    bench.drag([5.5, 0.0, 1.5], [-3.0, 0.0, 1.5]);
    assert_eq!(bench.size(2)[0], 0.25, "a drag stops on the grid");

    let mut bench = Bench::new(HOUSE);
    pull(&mut bench, [-5.0, 3.0, -4.0], [5.0, 4.0, 4.0], [0.0, -3.0, 0.0]).unwrap();
    assert_eq!((bench.size(1)[1], bench.size(2)[1]), (2.75, 2.25), "the door still fits");
}

#[test]
fn one_corner_stops_at_the_opposite_face_whatever_the_order_of_the_points() {
    for points in ["[0, 1, 0], [0, 0, 0]", "[0, 0, 0], [0, 1, 0]"] {
        let mut bench = Bench::new(&format!(
            r#"{{"id": 1, "convex": {{"size": [2, 2, 2], "points": [{points}, [0, 0, 1], [1, 0, 0]]}}}}"#
        ));
        pull(&mut bench, [-2.0; 3], [-0.5; 3], [0.5, 0.0, 0.0]).unwrap();
        assert_eq!(bench.volume(1), 1.0);
        pull(bench.keys("Ctrl+Z"), [-2.0; 3], [-0.5; 3], [5.0, 0.0, 0.0]).unwrap();
        assert!(bench.volume(1) < 0.002 && bench.bounds(1)[1][0] == 1.0);
    }
}

#[test]
fn a_wall_that_the_edge_of_the_box_runs_through_keeps_its_thickness() {
    let mut bench = Bench::new(
        r#"{"id": 1, "translation": [4, 1.5, 0], "block": {"size": [0.25, 3, 6]}}, {"id": 2, "translation": [0.875, 1.5, 0], "block": {"size": [6, 3, 0.25]}}"#,
    );
    pull(&mut bench, [4.05, -1.0, -5.0], [9.0, 5.0, 5.0], [2.0, 0.0, 0.0]).unwrap();
    assert_eq!([1, 2].map(|id| bench.bounds(id).map(|it| it[0])), [[5.875, 6.125], [-2.125, 5.875]]);
}

#[test]
fn a_room_does_not_leave_its_shelf_in_the_air_nor_move_whole_when_it_is_narrowed() {
    let mut bench = Bench::new(&format!(
        r#"{HOUSE}, {{"id": 5, "name": "Shelf", "translation": [3.25, 1.5, -2], "block": {{"size": [1, 1, 1]}}}}"#
    ));
    assert!(pull(&mut bench, [1.0, -1.0, 1.0], [5.0, 4.0, 4.0], [2.0, 0.0, 0.0]).unwrap_err().0.contains("Shelf"));
    let mut bench = Bench::new(
        r#"{"id": 1, "room": {"size": [4, 3, 6]}}, {"id": 2, "name": "Table", "rotation": [0, 0.28, 0, 0.96], "block": {"size": [2, 1, 2]}}"#,
    );
    bench.keys("7 Q").drag([1.0, 0.0, -4.0], [4.0, 0.0, 4.0]);
    assert!(bench.type_text("-1").keys("Enter").message().text.contains("Table is turned"));
}

#[test]
fn what_cannot_follow_refuses_the_whole_stretch_by_its_name() {
    let beam = r#"{"id": 4, "name": "Beam", "translation": [0, 4, 0], "rotation": [0, 0.28, 0, 0.96], "block": {"size": [4, 1, 1]}}"#;
    let post = r#"{"id": 4, "name": "Post", "translation": [4, 4, 0], "block": {"size": [1, 1, 1]}, "locked": true}"#;
    let shelf = r#"{"id": 4, "name": "Shelf", "translation": [4, 1, 3], "block": {"size": [1, 1, 4]}}"#;
    for (more, offset, cause) in [
        (beam, [2.0, 0.0, 0.0], "Beam is turned"),
        (post, [2.0, 0.0, 0.0], "Post is locked"),
        (shelf, [2.0, 0.0, 0.0], "Right would come away from Shelf"),
        (shelf, [f64::NAN, 0.0, 0.0], ""),
    ] {
        let mut bench = Bench::new(&format!("{THREE}, {more}"));
        let before = bench.file();
        let refusal = pull(&mut bench, [0.0, -1.0, -2.0], [6.0, 6.0, 2.0], offset).unwrap_err();
        assert!(refusal.0.contains(cause), "{refusal}");
        assert_eq!((bench.file(), bench.history().done()), (before, 0));
    }
}

#[test]
fn a_grip_on_several_resizes_them_in_proportion_on_the_grid_and_keeps_their_walls() {
    let mut bench = Bench::new(THREE);
    bench.pick(&[1, 2, 3]).look([0.0, 20.0, 20.0], [0.0; 3]);
    bench.drag("Grip +X", bench.beyond("Grip +X", [5.0, 1.0, 0.0], [5.03, 0.0, 0.0]));
    assert_eq!([1, 2, 3].map(|id| bench.bounds(id).map(|it| it[0])), [[-5.0, -2.0], [1.0, 4.0], [7.0, 10.0]]);

    let mut bench = house();
    bench.pick(&[1, 5, 6]).keys("Ctrl+G").look([0.0, 20.0, 20.0], [0.0; 3]);
    bench.drag("Grip -X", bench.beyond("Grip -X", [-4.0, 1.75, 0.0], [-3.0, 0.0, 0.0]));
    assert_eq!((bench.size(1), bench.size(2)), ([11.0, 3.5, 6.0], [1.25, 2.25, 0.25]));
    assert_eq!(
        (bench.bounds(5)[1][0], bench.undo_labels()),
        (3.75, vec!["Group", "Resize"]),
        "the stairs keep to the wall"
    );
}

#[test]
fn with_alt_a_face_takes_those_that_join_it_in_its_plane() {
    let mut bench =
        Bench::new(&format!(r#"{THREE}, {{"id": 4, "translation": [2, 1, 0], "block": {{"size": [2, 2, 2]}}}}"#));
    let to = bench.pick(&[2]).beyond("Grip +X", [1.0, 1.0, 0.0], [0.5, 0.0, 0.0]);
    bench.hold(Modifiers::ALT).drag("Grip +X", to);
    assert_eq!([2, 4, 3].map(|id| bench.bounds(id).map(|it| it[0])), [[-1.0, 1.5], [1.5, 3.0], [3.0, 5.0]]);
}

#[test]
#[ignore = "needs BLOCKYARD_SAMPLES"]
fn the_start_room_of_a_real_map_is_made_wider_in_five_gestures_and_stays_sealed() {
    let text = std::fs::read(std::env::var("BLOCKYARD_SAMPLES").unwrap() + "/map/e2m2.map").unwrap();
    let companions = blockyard_formats::Companions::of_files(Default::default());
    let map = blockyard_formats::import("e2m2.map", text, companions, Default::default()).finish().unwrap().level;
    let mut bench = Bench::new("");
    import(&mut bench, &map, Landing::AsMap).unwrap();
    let before = bench.act("select.none").file();
    let reach = |scene: &Scene, origin, direction| {
        scene.cast(Ray { origin, direction }, |_, body| body.is_surface()).map(|hit| hit.distance)
    };
    let width =
        |scene: &Scene| [DVec3::X, DVec3::NEG_X].map(|way| reach(scene, DVec3::new(2.0, 1.0, -16.0), way).unwrap());
    // Spread evenly over the sphere, from a grid of places in the room.
    let leaks = |scene: &Scene| {
        let ways = (0..1000).map(|index| {
            let height = f64::from(index) / 500.0 - 0.999;
            (DVec2::from_angle(f64::from(index) * 2.399_963) * (1.0 - height * height).sqrt()).extend(height)
        });
        let places =
            [-2.1, 2.1, 5.1, 7.1].into_iter().flat_map(|x| [-16.1, -13.1, -11.1].map(|z| DVec3::new(x, 1.3, z)));
        places.map(|place| ways.clone().filter(|way| reach(scene, place, *way).is_none()).count()).sum::<usize>()
    };
    let [east, west] = width(bench.scene());
    assert_eq!(leaks(bench.scene()), 0);

    // The plan does not show the vault, which is larger than the room, and nobody boxes it the same way twice.
    bench.move_to(SIZE / 2.0).keys("K 7");
    for north in [-20.0, -22.7, -24.0] {
        for (south, left, right) in [
            (-7.3, 3.3, 14.2),
            (-5.5, 4.9, 12.4),
            (-4.6, 4.9, 13.3),
            (-4.4, 6.6, 16.0),
            (-3.0, 3.5, 15.0),
            (-7.0, 6.0, 12.0),
        ] {
            bench.keys("Q").drag([left, 0.0, north], [right, 0.0, south]);
            bench.keys("6 4 Enter");
            assert_eq!(bench.undo_labels(), ["Import", "Stretch"], "{north} {south}: {}", bench.message().text);
            assert!(
                DVec2::from(width(bench.scene())).abs_diff_eq(DVec2::new(east + 2.0, west), 1e-6),
                "{north} {south}: {:?} from {east} and {west}",
                width(bench.scene())
            );
            assert_eq!(leaks(bench.scene()), 0);
            assert_eq!(bench.keys("Ctrl+Z").file(), before);
        }
    }
}

/// Corners on a coarse lattice, so that many touch.
fn heap() -> impl Strategy<Value = String> {
    let solid = ([0..5_u8, 0..3, 0..5], [1..4_u8, 1..4, 1..4], 0..5_usize);
    prop::collection::vec(solid, 2..12).prop_map(|solids| {
        let records = solids.into_iter().zip(1..).map(|((corner, size, kind), id)| {
            let centre = DVec3::from(corner.map(f64::from)) + DVec3::from(size.map(f64::from)) / 2.0;
            let (shape, more) = [
                ("block", ""),
                ("block", ""),
                ("room", ""),
                ("ramp", ""),
                ("convex", r#", "points": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1], [1, 1, 1]]"#),
            ][kind];
            format!(r#"{{"id": {id}, "translation": {centre}, "{shape}": {{"size": {size:?}{more}}}}}"#)
        });
        Vec::from_iter(records).join(",")
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(3), failure_persistence: None, ..Default::default() })]

    #[test]
    fn solids_that_touched_still_touch_and_undo_is_exact(solids in heap(), axis in 0..3_usize, place in 0.1..5.0, distance in -3.0..3.0, far in 2.0..12.0) {
        let mut bench = Bench::new(&solids);
        let (before, ids) = (bench.file(), bench.order());
        let pairs = Vec::from_iter(ids.iter().flat_map(|a| ids.iter().map(move |b| (*a, *b))));
        let touching = Vec::from_iter(pairs.into_iter().filter(|(a, b)| bench.body(*a).touches(bench.body(*b))));
        let (mut min, mut max) = (DVec3::splat(-1.0), DVec3::splat(far));
        (min[axis], max[axis]) = (place, 9.0);
        let outcome = stretch(&mut bench, [min, max], DVec3::AXES[axis] * distance);
        // Where the box takes in the whole far side, boxes that are pulled apart can always follow.
        let must_work = far > 8.0 && distance > 0.0 && !solids.contains("ramp") && !solids.contains("convex");
        prop_assert!(!must_work || outcome.as_ref().err().is_none_or(|it| it.0.starts_with("Nothing")), "{outcome:?}");
        for (a, b) in touching {
            prop_assert!(bench.body(a).bounds().grown(1e-4).overlaps(bench.body(b).bounds()) && bench.body(a).touches(bench.body(b)));
        }
        prop_assert!(ids.iter().all(|id| bench.volume(*id) > 0.0) && bench.history().done() <= usize::from(outcome.is_ok()));
        prop_assert_eq!(bench.keys("Ctrl+Z").file(), before);
    }
}
