//! The cost of a step of Play with 100 things moving, in levels of two sizes.

use std::time::Instant;

use blockyard_formats::read_level;
use blockyard_geometry::Scene;
use blockyard_level::{Level, Viewpoint};
use blockyard_play::{Controls, Runtime, Start};
use glam::{DVec2, DVec3};

const MOVING: i32 = 100;
const STEPS: usize = 2400;

/// Blocks on a floor, 3 m apart. The movers are in their middle, and the player walks in a circle on the largest.
fn level_of(count: i32) -> Level {
    let side = f64::from(count).sqrt().ceil() as i32;
    let still = (0..count - MOVING - 1).map(|n| {
        let [x, z] = [n % side, n / side].map(|place| 3 * (place - side / 2));
        format!(r#"{{"translation": [{x}, 0.5, {z}], "block": {{"size": [1, 1, 1]}}}}"#)
    });
    let moving = (1..MOVING).map(|n| {
        let ([x, z], turn) = ([n % 10, n / 10].map(|place| 3 * place - 14), 90 * (n % 2));
        let mover = format!(r#"{{"translation": [0.5, 2, 0], "turn": {turn}, "opens": "always"}}"#);
        format!(
            r#"{{"translation": [{x}, 3, {z}], "block": {{"size": [1, 1, 0.2]}}, "mover": {mover}, "button": {{}}}}"#
        )
    });
    let ridden = r#"{"translation": [0, 1.25, 0], "block": {"size": [40, 0.5, 40]}, "mover": {"translation": [1, 0.5, 0], "opens": "always"}}"#;
    let floor = r#"{"translation": [0, -0.5, 0], "block": {"size": [1000, 1, 1000]}}"#;
    let entities = Vec::from_iter(still.chain(moving).chain([ridden, floor].map(String::from))).join(",");
    read_level(format!(r#"{{"format": "blockyard", "version": 2, "entities": [{entities}]}}"#).as_bytes()).unwrap()
}

fn main() {
    let means = [1000, 100_000].map(|count| {
        let (level, feet) = (level_of(count), DVec3::new(0.0, 1.5, 0.0));
        let mut runtime =
            Runtime::new(&level, &Scene::new(&level), Start::Feet(Viewpoint::looking_at(feet, feet - DVec3::Z)));
        runtime.set_controls(Controls { heading: DVec2::Y, ..Controls::default() });
        let mut times = Vec::from_iter((0..STEPS).map(|_| {
            let began = Instant::now();
            runtime.turn(DVec2::X * 0.01);
            runtime.advance(1.0 / 120.0);
            assert!(runtime.take_changed().len() >= MOVING as usize / 2);
            began.elapsed().as_secs_f64() * 1e3
        }));
        times.sort_by(f64::total_cmp);
        let mean = times.iter().sum::<f64>() / STEPS as f64;
        println!(
            "{count} solids, {MOVING} moving: a step takes {mean:.3} ms on average, and at most {:.3} ms",
            times[STEPS - 1]
        );
        mean
    });
    println!("The larger costs {:.2} times as much", means[1] / means[0]);
}
