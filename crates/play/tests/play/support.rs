//! Unless a test says otherwise, the player starts at the origin, facing −Z, on a floor whose top is at zero.

use blockyard_formats::read_level;
use blockyard_geometry::Scene;
use blockyard_level::{EntityId, Level, Viewpoint, WireAction, WireEvent};
use blockyard_play::{Controls, Runtime, Start};
use glam::{DVec2, DVec3};

pub(crate) const FLOOR: &str = r#"{"translation": [0, -0.5, 0], "block": {"size": [60, 1, 60]}}"#;
pub(crate) const STILL: Controls =
    Controls { heading: DVec2::ZERO, run: false, jump: false, crouch: false, uses: false };
pub(crate) const WALK: Controls = Controls { heading: DVec2::Y, ..STILL };
pub(crate) const RUN: Controls = Controls { run: true, ..WALK };
pub(crate) const BACK: Controls = Controls { heading: DVec2::NEG_Y, ..STILL };
pub(crate) const STEP: f64 = 1.0 / 120.0;

pub(crate) fn level_with(world: &str, entities: &str) -> Level {
    let text = format!(r#"{{"format": "blockyard", "version": 2, "world": {{{world}}}, "entities": [{entities}]}}"#);
    read_level(text.as_bytes()).unwrap()
}

pub(crate) fn level_of(entities: &str) -> Level {
    level_with("", entities)
}

pub(crate) fn play(level: &Level, start: Start) -> Runtime {
    Runtime::new(level, &Scene::new(level), start)
}

pub(crate) fn standing_at(feet: impl Into<DVec3>) -> Start {
    let feet = feet.into();
    Start::Feet(Viewpoint::looking_at(feet, feet - DVec3::Z))
}

pub(crate) fn start_in(entities: &str, feet: [f64; 3]) -> Runtime {
    play(&level_of(entities), standing_at(feet))
}

pub(crate) fn on_floor(entities: &str) -> Runtime {
    start_in(&format!("{FLOOR}, {entities}"), [0.0; 3])
}

pub(crate) fn rounded(point: DVec3) -> [f64; 3] {
    point.map(|part| (part * 100.0).round() / 100.0 + 0.0).into()
}

/// Where the feet are afterwards, to the centimetre.
pub(crate) fn hold(runtime: &mut Runtime, controls: Controls, seconds: f64) -> [f64; 3] {
    runtime.set_controls(controls);
    runtime.advance(seconds);
    rounded(runtime.feet())
}

pub(crate) fn press_use(runtime: &mut Runtime) {
    hold(runtime, Controls { uses: true, ..STILL }, STEP);
    hold(runtime, STILL, STEP);
}

pub(crate) fn place(runtime: &Runtime, id: u64) -> [f64; 3] {
    rounded(runtime.world_pose(EntityId(id)).translation)
}

pub(crate) fn fire(runtime: &mut Runtime, id: u64, action: WireAction) {
    runtime.fire(EntityId(id), action, 1.0);
}

pub(crate) fn value(runtime: &Runtime, id: u64) -> f64 {
    runtime.variables().find(|(own, _)| own.0 == id).unwrap().1
}

pub(crate) fn events(runtime: &Runtime, id: u64) -> Vec<WireEvent> {
    runtime.journal().filter(|it| it.source == Some(EntityId(id))).map(|it| it.event).collect()
}

pub(crate) fn is_present(runtime: &Runtime, id: u64) -> bool {
    runtime.drawn(EntityId(id)).is_some()
}
