//! How the time and memory of opening a level grow with its openings, instances and duplicates.

#[path = "../tests/scaling/mod.rs"]
#[allow(dead_code, reason = "the readers' inputs are for the other benchmark")]
mod scaling;
mod timing;

use std::f64::consts::PI;

use blockyard_formats::read_level;
use blockyard_geometry::Scene;
use blockyard_level::{EntityId, Pose};
use scaling::{Reader, level_of};
use timing::{median_ms, print_growth};

fn block(at: [f64; 3], size: [f64; 3], rest: &str) -> String {
    format!(r#"{{"translation": {at:?}, "block": {{"size": {size:?}}}{rest}}}"#)
}

fn window(x: f64, y: f64) -> String {
    block([x, y, 0.0], [1.25, 1.25, 0.35], r#", "cutter": true"#)
}

fn wall(columns: usize, rows: usize) -> String {
    let size = [columns as f64 * 3.0, rows as f64 * 3.0, 0.25];
    let windows =
        (0..columns * rows).map(|n| window((n % columns) as f64 * 3.0 + 1.5, (n / columns) as f64 * 3.0 + 1.5));
    level_of("", [block([size[0] / 2.0, size[1] / 2.0, 0.0], size, "")].into_iter().chain(windows))
}

fn instances(parts: &str, count: usize) -> String {
    let instance = |n: usize| format!(r#"{{"prefab": 1, "translation": [{}, 0, {}]}}"#, n % 300 * 5, n / 300 * 5);
    level_of(&format!(r#""prefabs": [{{"id": 1, "entities": [{parts}]}}],"#), (0..count).map(instance))
}

fn rooms(count: usize) -> String {
    let door = block([0.0, -0.375, 1.875], [1.25, 2.25, 0.35], r#", "cutter": true"#);
    instances(&format!(r#"{{"room": {{"size": [4, 3.5, 4]}}}}, {door}"#), count)
}

fn tagged(count: usize) -> String {
    instances(
        &format!(
            r#"{{"properties": {{{}}}}}"#,
            Vec::from_iter((0..160).map(|key| format!(r#""{key:x}": "1""#))).join(",")
        ),
        count,
    )
}

fn heap(count: usize) -> String {
    level_of("", (0..count).flat_map(|_| [block([0.0; 3], [4.0, 3.0, 0.25], ""), window(0.0, 0.0)]))
}

fn fan(count: usize) -> String {
    let slot = |n: usize| {
        let (sine, cosine) = (n as f64 * PI / count as f64 / 2.0).sin_cos();
        block([0.0, 0.5, 0.0], [18.0, 0.5, 0.05], &format!(r#", "cutter": true, "rotation": [0, {sine}, 0, {cosine}]"#))
    };
    level_of("", [r#"{"cylinder": {"size": [20, 1, 20], "sides": 32}}"#.into()].into_iter().chain((0..count).map(slot)))
}

fn open(text: &str) {
    Scene::new(&read_level(text.as_bytes()).unwrap());
}

fn main() {
    let case =
        |name, input: fn(usize) -> String, count: usize| print_growth(&Reader { name, input, read: open }, count);
    case("Windows in a row", |count| wall(count, 1), 1000);
    case("Windows on many storeys", |count| wall(count.isqrt(), count / count.isqrt()), 1000);
    case("Instances of a room with a door", rooms, 10_000);
    case("Instances of a part with 160 properties", tagged, 10_000);
    case("Duplicates of a wall with a window", heap, 1000);
    println!("80 slots that all cross: {:.0} ms", median_ms(|| open(&fan(80))));

    let mut level = read_level(wall(1000, 1).as_bytes()).unwrap();
    let mut scene = Scene::new(&level);
    let nudge = || {
        let ((), changes) = level.transact(|edit| edit.shift(EntityId(400), Pose::at(glam::DVec3::X * 0.05))).unwrap();
        scene.update(&level, &[&changes]);
        scene.cut_some(&level, u64::MAX);
    };
    println!("Moving one of 1,000 windows: {:.1} ms", median_ms(nudge));

    let slabs = (0..3000).map(|n| block([0.0, f64::from(n), 0.0], [4000.0, 0.5, 2.0], ""));
    let shafts =
        (0..3000).map(|n| block([f64::from(n) - 1500.0, 1500.0, 0.0], [0.5, 4000.0, 0.5], r#", "cutter": true"#));
    let too_many = level_of("", slabs.chain(shafts));
    println!("Refusing 9,000,000 overlaps: {:.0} ms", median_ms(|| open(&too_many)));
}
