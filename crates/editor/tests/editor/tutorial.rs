//! The manual's tutorial, by an unsteady hand.

use blockyard_editor::Painting;
use blockyard_level::ShapeKind;
use glam::{DVec2, DVec3};
use proptest::prelude::*;

use crate::bench::*;

/// Each press and release lands up to 8 px from where it was aimed.
struct Hand(std::vec::IntoIter<(f64, f64)>);

impl Hand {
    fn near(&mut self, bench: &Bench, place: impl Place) -> DVec2 {
        let (turn, distance) = self.0.next().unwrap();
        place.on(bench) + DVec2::from_angle(turn) * distance.min(8.0)
    }

    fn click(&mut self, bench: &mut Bench, place: impl Place) {
        let at = self.near(bench, place);
        bench.click(at);
    }

    fn drag(&mut self, bench: &mut Bench, from: [f64; 3], to: [f64; 3]) {
        let [from, to] = [from, to].map(|place| self.near(bench, place));
        bench.drag(from, to);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 500, max_shrink_iters: 0, failure_persistence: None, rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn the_tutorial_gives_its_building_every_time(
        (yaw, pitch, distance) in (20.0..65.0_f64, 25.0..50.0_f64, 17.0..24.0_f64),
        up_the_wall in 0.25..3.75_f64,
        misses in prop::collection::vec((0.0..6.3, 0.0..12.0), 24),
    ) {
        let (mut bench, mut hand) = (Bench::new(""), Hand(misses.into_iter()));
        let ([(right, back), (up, level)], target) = ([yaw, pitch].map(|angle| angle.to_radians().sin_cos()), [0.0; 3]);
        bench.look((DVec3::new(right * level, up, back * level) * distance).into(), target);
        for (key, from, to) in [("B", [-6.5, 0.0, -6.0], [6.5, 0.0, 6.0]), ("R", [-5.0, 0.25, -4.5], [0.5, 0.25, 2.0])] {
            hand.drag(bench.keys(key), from, to);
            hand.click(&mut bench, to);
        }
        let ([floor_foot, floor], [room_foot, room]) = (bench.bounds(1), bench.bounds(2));
        prop_assert_eq!([floor_foot[1], floor[1], room_foot[1], room[1]], [0.0, 0.25, 0.25, 3.75]);

        hand.click(bench.keys("D"), [-3.5, 1.5, room[2]]);
        hand.click(bench.keys("W"), [-0.75, 2.0, room[2]]);
        hand.click(&mut bench, [room[0], 2.0, 0.5]);
        prop_assert_eq!([3, 4, 5].map(|id| bench.bounds(id)[0][1]), [0.5, 1.5, 1.5]);

        let before = bench.position(5);
        let edge = [room[0], 2.75, before[2]];
        hand.click(bench.keys("1").pick(&[]), edge);
        hand.drag(&mut bench, edge, [edge[0], edge[1], edge[2] - 1.5]);
        let after = bench.position(5);
        prop_assert_eq!((bench.size(5), after[1]), ([1.25, 1.25, 0.25], before[1]));
        prop_assert!(after[2] < before[2] - 0.4);

        let end = [room[0], up_the_wall, -4.0];
        hand.drag(bench.keys("G"), [5.75, 0.25, -2.25], end);
        hand.click(&mut bench, end);
        let [foot, top] = bench.bounds(6);
        prop_assert_eq!((bench.solid(6).shape.kind(), foot[0], foot[1], top[1]), (ShapeKind::Ramp, room[0], 0.25, 3.75));
        prop_assert!(top[2] - foot[2] >= 0.5 && bench.body(6).pose.axis(2).x > 0.99);

        bench.begin(|cx| Painting::new(cx, material(4))).unwrap();
        let wall = hand.near(&bench, [-2.0, 3.3, room[2]]);
        bench.release(wall);
        prop_assert_eq!((bench.solid(2).paint.whole, bench.level().len()), (Some(material(4)), 6));
    }
}
