use std::rc::Rc;

use blockyard_analysis::{Snapshot, Walkable};
use blockyard_formats::{Companions, import, read_level};
use blockyard_geometry::Scene;
use blockyard_level::{Level, Progress, Task};

/// Its top is at zero.
pub(crate) const FLOOR: &str =
    r#"{"id": 100, "name": "Floor", "translation": [0, -0.5, 0], "block": {"size": [40, 1, 40]}}"#;

pub(crate) fn level_with(world: &str, entities: &str) -> Level {
    let text = format!(r#"{{"format": "blockyard", "version": 2, "world": {{{world}}}, "entities": [{entities}]}}"#);
    read_level(text.as_bytes()).unwrap()
}

pub(crate) fn on_floor(entities: &str) -> Level {
    level_with("", &format!("{FLOOR}, {entities}"))
}

/// A block between two corners, with more keys.
pub(crate) fn block(from: [f64; 3], to: [f64; 3], more: &str) -> String {
    let [middle, size] = [[0, 1, 2].map(|it| from[it].midpoint(to[it])), [0, 1, 2].map(|it| (to[it] - from[it]).abs())];
    format!(
        r#"{{"translation": {middle:?}, "block": {{"size": {size:?}}}{}{more}}}"#,
        if more.is_empty() { "" } else { ", " }
    )
}

pub(crate) fn example(name: &str) -> Level {
    read_level(&std::fs::read(format!("../../web/levels/{name}.blockyard")).unwrap()).unwrap()
}

pub(crate) fn sample(name: &str) -> Level {
    let bytes = std::fs::read(format!("{}/map/{name}.map", std::env::var("BLOCKYARD_SAMPLES").unwrap())).unwrap();
    import("a.map", bytes, Companions::of_files(Default::default()), Default::default()).finish().unwrap().level
}

/// Runs long work to its end.
pub(crate) fn finish<T: 'static>(work: impl AsyncFnOnce(&Progress) -> T + 'static) -> T {
    Task::new(async move |progress| Ok(work(&progress).await)).finish().unwrap()
}

pub(crate) fn remade(level: &Level, earlier: Option<&Rc<Walkable>>) -> Rc<Walkable> {
    let (snapshot, earlier) = (Rc::new(Snapshot { level: level.clone(), scene: Scene::new(level) }), earlier.cloned());
    finish(async move |progress| Walkable::new(snapshot, earlier.as_deref(), progress).await).into()
}

pub(crate) fn walkable(level: &Level) -> Rc<Walkable> {
    remade(level, None)
}
