//! Importing and exporting a map of 10,000 brushes.

#[path = "../tests/scaling/mod.rs"]
#[expect(dead_code, reason = "the timing shares it with the other benchmarks")]
mod scaling;
#[expect(dead_code, reason = "the other benchmarks use the rest")]
mod timing;

use blockyard_formats::{Companions, ExportFormat, NATIVE_DECODER, export, import};
use blockyard_geometry::Scene;
use timing::median_ms;

/// Half of them are boxes, and the rest have a corner cut off, some of those off the grid.
fn map() -> String {
    let brush = |index: i32| {
        let (x, y, top) = (index % 100 * 128, index / 100 * 128, 64 + index % 57);
        let mut planes = vec![
            [[x, 0, 0], [x, 1, 0], [x, 0, 1]],
            [[0, y, 0], [0, y, 1], [1, y, 0]],
            [[0, 0, 0], [1, 0, 0], [0, 1, 0]],
            [[0, 0, top], [0, 1, top], [1, 0, top]],
            [[0, y + 96, 0], [1, y + 96, 0], [0, y + 96, 1]],
            [[x + 96, 0, 0], [x + 96, 0, 1], [x + 96, 1, 0]],
        ];
        planes.extend((index % 2 == 1).then_some([[x + 32, y, top], [x, y, 8], [x, y + 50 + index % 80, top]]));
        let line = |points: [[i32; 3]; 3]| {
            format!(
                "{}wall{} {} 0 0 1 1\n",
                points.map(|[x, y, z]| format!("( {x} {y} {z} ) ")).concat(),
                index % 40,
                index % 64
            )
        };
        format!("{{\n{}}}\n", String::from_iter(planes.into_iter().map(line)))
    };
    format!("{{\n\"classname\" \"worldspawn\"\n{}}}\n", String::from_iter((0..10_000).map(brush)))
}

fn main() {
    let map = map();
    let read = || {
        import("a.map", map.clone().into(), Companions::of_files(Default::default()), Default::default())
            .finish()
            .unwrap()
            .level
    };
    let level = read();
    assert_eq!(level.solid_count(), 10_000);
    let write = |scene| {
        let roots = level.children(None).iter().collect();
        _ = export(level.clone(), scene, roots, ExportFormat::Map(32.0), "a.map".into(), NATIVE_DECODER)
            .finish()
            .unwrap();
    };
    let (scene, importing) = (Scene::new(&level), median_ms(|| _ = read()));
    let (open, closed) = (median_ms(|| write(scene.clone())), median_ms(|| write(Scene::new(&level))));
    println!(
        "Import {importing:.0} ms. Export {open:.0} ms ({:.2}×), and {closed:.0} ms ({:.2}×) with its meshes yet to make",
        open / importing,
        closed / importing
    );
}
