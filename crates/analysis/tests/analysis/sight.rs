use blockyard_analysis::{Seen, Sight, Sightlines};
use blockyard_geometry::Bounds;
use blockyard_level::EntityId;
use glam::{DQuat, DVec3};

use crate::support::*;

/// Whether a line meets a box that is turned about its middle, by slabs.
fn meets((middle, size, turn): (DVec3, DVec3, DQuat), ends: [DVec3; 2]) -> bool {
    let [from, to] = ends.map(|end| turn.conjugate() * (end - middle));
    let [a, b] = [-size / 2.0, size / 2.0].map(|side| (side - from) / (to - from));
    a.min(b).max_element().max(0.0) <= a.max(b).min_element().min(1.0)
}

#[test]
fn sight_agrees_with_rays_against_every_box() {
    for seed in 0..4 {
        let mut random = fastrand::Rng::with_seed(seed);
        let boxes = Vec::from_iter((0..40).map(|_| {
            let mut within = |low: f64, high: f64| low + (high - low) * random.f64();
            let size = DVec3::new(within(0.2, 4.0), within(1.0, 2.4), within(0.2, 1.0));
            let at = DQuat::from_rotation_y(within(0.0, 6.3)) * DVec3::new(within(3.0, 18.0), size.y / 2.0, 0.0);
            (at, size, DQuat::from_rotation_y(within(0.0, 3.0)))
        }));
        let records = boxes.iter().map(|(at, size, turn)| {
            format!(r#"{{"translation": {at}, "rotation": {turn}, "block": {{"size": {size}}}}}"#)
        });
        let area = walkable(&on_floor(&Vec::from_iter(records).join(",")));
        let (own, sight) = (area.clone(), Sight::new(area.snapshot()));
        let eye = sight.eyes(DVec3::ZERO, seed % 2 == 1);
        let (all, shaded) = finish(async move |progress| {
            (own.floor(progress).await, Sight::new(own.snapshot()).floor(&own, eye, progress).await)
        });
        let expected = |feet| match [true, false]
            .map(|is_crouched| boxes.iter().any(|it| meets(*it, [eye, sight.eyes(feet, is_crouched)])))
        {
            [false, _] => Seen::Crouched,
            [true, false] => Seen::OnlyStanding,
            _ => Seen::Not,
        };
        let (mut counts, mut wrong) = ([0; 3], 0);
        for _ in 0..1000 {
            let quad = random.choice(&all).unwrap();
            let feet = quad.corners()[0].lerp(quad.corners()[3], random.f64());
            assert_eq!(sight.of_player(eye, feet), expected(feet), "{seed} at {feet}");
            counts[expected(feet) as usize] += 1;
            let over =
                shaded.iter().find(|it| Bounds::around(it.corners()).unwrap().grown(1e-6).distance_to(feet) < 1e-6);
            // The shading is true to a hand's breadth.
            let nearby = [DVec3::ZERO, DVec3::X, DVec3::NEG_X, DVec3::Z, DVec3::NEG_Z]
                .map(|way| expected(feet + way * 0.13).colour());
            wrong += usize::from(!nearby.contains(&over.map(|it| it.colours[0])));
        }
        assert!(counts.iter().all(|count| *count > 20) && wrong <= 10, "{seed}: {counts:?}, {wrong} wrong");
    }
}

#[test]
fn glass_and_what_is_not_drawn_hide_nothing() {
    let is_clear = |keys: &str| {
        let text = format!(
            r#"{{"format": "blockyard", "version": 2, "materials": [{{"id": 20, "opacity": 0.4}}], "entities": [{{"block": {{"size": [4, 4, 1]}}{keys}}}]}}"#
        );
        Sight::new(walkable(&blockyard_formats::read_level(text.as_bytes()).unwrap()).snapshot())
            .is_clear(DVec3::Z * 5.0, DVec3::Z * -5.0)
    };
    assert_eq!(
        ["", r#", "collides": false"#, r#", "material": 20"#, r#", "rendered": false"#, r#", "trigger": {}"#]
            .map(is_clear),
        [false, false, true, true, true]
    );
}

#[test]
fn the_longest_line_runs_down_the_open_lane_and_areas_see_each_other_only_past_walls() {
    let area = |id, x: f64, z: f64| {
        block([x - 1.0, 0.0, z - 1.0], [x + 1.0, 3.0, z + 1.0], &format!(r#""id": {id}, "area": {{}}"#))
    };
    let level = on_floor(
        &[
            block([-20.0, 0.0, -16.0], [16.0, 5.0, 20.0], ""),
            r#"{"translation": [18, 0, 0], "player_start": {}}"#.into(),
            area(1, 18.0, 18.0),
            area(2, 18.0, -18.0),
            area(3, -18.0, -18.0),
        ]
        .join(","),
    );
    let area = walkable(&level);
    let found = finish(async move |progress| Sightlines::of(&area, progress).await);
    let lengths = Vec::from_iter(found.lines.iter().map(|[from, to]| from.distance(*to)));
    assert!((39.0..41.0).contains(&lengths[0]) && (39.0..41.0).contains(&lengths[1]), "{lengths:?}");
    assert_eq!(found.areas, [[1, 2], [2, 3]].map(|pair| pair.map(EntityId)));
}
