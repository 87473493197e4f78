//! What a level costs to write and to mesh, kept as running totals so that no edit can make one that will not open.

use crate::limits::{MAX_FILE_BYTES, MAX_TRIANGLES};
use crate::{Component, Entity, Model, Outcome, Pose, Settings, Shape, Solid, refuse};

/// Bytes that cover any key and the punctuation around it.
const KEY: u64 = 20;

/// Upper bounds on the bytes in the level file, and on the triangles before cuts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Burden {
    pub bytes: u64,
    pub triangles: u64,
}

impl Burden {
    pub(crate) fn replace(&mut self, before: Self, after: Self) {
        self.bytes = self.bytes + after.bytes - before.bytes;
        self.triangles = self.triangles + after.triangles - before.triangles;
    }

    pub(crate) fn of_pose(Pose { translation, rotation }: Pose) -> Self {
        let turn = if rotation == Pose::IDENTITY.rotation { 0 } else { KEY + numbers(rotation.to_array()) };
        Self { bytes: KEY + numbers(translation.to_array()) + turn, triangles: 0 }
    }

    pub(crate) fn of(entity: &Entity) -> Self {
        let keys = [entity.hidden, entity.locked, entity.components().player_start, !entity.name.is_empty()];
        let mut bytes = 12 + number(entity.id.0 as f64) + text(&entity.name) + KEY * count(keys);
        bytes += entity.parent.map_or(0, |parent| KEY + number(parent.0 as f64));
        bytes += Self::of_pose(entity.pose).bytes;
        bytes += entity.group.map_or(0, |_| 2 * KEY) + entity.reference.as_ref().map_or(0, |_| 220);
        bytes += entity.model.as_deref().map_or(0, of_model);
        if let Some(components) = &entity.components {
            bytes += components.present().map(of_component).sum::<u64>();
            bytes +=
                components.properties.iter().flatten().map(|(key, value)| 8 + text(key) + text(value)).sum::<u64>();
        }
        bytes += 2 * KEY * count([entity.prefab.is_some()]);
        if let Some(terrain) = &entity.terrain {
            let (samples, chunks) = (terrain.heights.samples(), terrain.heights.chunks().len() as u64);
            return Self { bytes: bytes + 180 + 68 * chunks, triangles: (samples[0] * samples[1] / 4) as u64 };
        }
        let Some(solid) = &entity.solid else { return Self { bytes, triangles: 0 } };

        let switches = [solid.cutter, solid.headroom, !solid.cuttable, !solid.rendered, !solid.collides];
        bytes += 26 + numbers(solid.size.to_array()) + KEY * count(switches);
        bytes += solid.paint.whole.map_or(0, |_| KEY) + 3 * KEY * count([solid.paint.faces != [None; 6]]);
        bytes += solid.log.iter().map(|line| text(line) + 4).sum::<u64>() + KEY * count([!solid.log.is_empty()]);
        let (parameters, triangles) = of_shape(solid);
        Self { bytes: bytes + parameters, triangles }
    }

    pub(crate) fn of_settings(settings: &Settings) -> Self {
        let materials: u64 = settings.materials.own().map(|(_, material)| 320 + text(&material.name)).sum();
        let meshes: u64 = settings.meshes.iter().map(|stock| text(&stock.name) + of_model(&stock.model)).sum();
        let prefabs: u64 = settings.prefabs.iter().map(|(_, prefab)| 60 + text(&prefab.name)).sum();
        let parts: u64 = settings.parts().map(|part| Self::of(part).bytes).sum();
        Self { bytes: 1200 + text(&settings.name) + materials + meshes + prefabs + parts, triangles: 0 }
    }

    pub(crate) fn check(self) -> Outcome {
        if self.bytes > MAX_FILE_BYTES {
            refuse!("a level's file is at most 256 MB");
        }
        if self.triangles > MAX_TRIANGLES {
            refuse!(
                "a level's solids have at most 16,000,000 triangles, not counting plain blocks, and with four samples of terrain as one"
            );
        }
        Ok(())
    }
}

fn of_component(component: Component) -> u64 {
    match component {
        Component::Light => 230,
        Component::Camera => 70,
        Component::PlayerStart => 0,
        Component::Probe => 90,
        Component::Joint => 140,
        Component::Properties => KEY,
    }
}

fn of_model(model: &Model) -> u64 {
    180 + 6 * model.materials.len() as u64 + numbers(model.scale.to_array())
}

/// The bytes of a shape's own keys, and its triangles.
fn of_shape(solid: &Solid) -> (u64, u64) {
    match &solid.shape {
        Shape::Block(_) if solid.is_plain() => (0, 0),
        Shape::Block(block) => {
            (30 + number(block.bevel) + numbers(block.insets), 44 + 16 * count(block.insets.map(|it| it > 0.0)))
        }
        Shape::Room(_) => (80, 72),
        Shape::Ramp => (0, 8),
        Shape::Stairs(steps) => (50, 8 * u64::from(steps.count(solid.size.y)) + 4),
        Shape::Cylinder { sides } => (20, 4 * u64::from(*sides)),
        Shape::Arch(arch) => (70, 4 * u64::from(arch.sides) + 24),
        Shape::Convex(convex) => (
            20 + convex.points().iter().map(|point| 2 + numbers(point.to_array())).sum::<u64>(),
            2 * convex.points().len() as u64,
        ),
    }
}

fn count<const N: usize>(switches: [bool; N]) -> u64 {
    switches.into_iter().map(u64::from).sum()
}

fn numbers<const N: usize>(values: [f64; N]) -> u64 {
    values.into_iter().map(|value| number(value) + 2).sum()
}

fn number(value: f64) -> u64 {
    let whole = match value.abs() {
        ..1e3 => 1 + count([value.abs() >= 10.0, value.abs() >= 100.0]),
        large => (large as u64).checked_ilog10().map_or(1, |digits| u64::from(digits) + 1),
    };
    let has_decimals = |scale: f64| (value * scale).round_ties_even() / scale == value;
    let decimals = match () {
        () if value.trunc() == value => 0,
        () if has_decimals(1e3) => 4,
        () if has_decimals(1e6) => 7,
        () => 28,
    };
    u64::from(value < 0.0) + whole + decimals
}

/// As JSON, with its escapes.
fn text(text: &str) -> u64 {
    text.bytes().map(|byte| if byte < b' ' { 6 } else { 1 + u64::from(byte == b'"' || byte == b'\\') }).sum()
}
