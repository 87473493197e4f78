//! The parameters of each shape. Setting one adds a line to the solid's log.

use std::ops::RangeInclusive;

use glam::DVec3;

use super::entity::XYZ;
use super::{Kind, Numbers, Property, Section, Unit};
use crate::limits::{MAX_SIDE, MAX_SIDES, MAX_STEPS, MIN_SIDE};
use crate::shape::{LEAST_OPENING, SLACK};
use crate::{Entity, Face, Shape, ShapeKind, Solid, Steps, format_number, format_size, round_length};

pub(super) const FACES: &[&str] = &["+X", "−X", "+Y", "−Y", "+Z", "−Z"];

/// A parameter that is a field of one shape. `$shape` is the pattern that brings `$field` into scope.
macro_rules! parameter {
    ($path:literal, $label:literal, $shape:pat => $field:expr) => {
        Property::new(
            $path,
            $label,
            Section::Shape,
            Kind::Switch {
                get: |entity| if let $shape = &entity.solid.as_ref()?.shape { Some($field) } else { None },
                set: |entity, on| {
                    reshape(entity, |solid| {
                        if let $shape = &mut solid.shape {
                            $field = on;
                        }
                        format!("{} {}", $label, if on { "on" } else { "off" })
                    })
                },
            },
        )
    };
    ($path:literal, $label:literal, $shape:pat => $field:expr, $unit:ident, $range:expr) => {
        Property::new(
            $path,
            $label,
            Section::Shape,
            Kind::Number {
                unit: Unit::$unit,
                range: $range,
                get: |entity| if let $shape = &entity.solid.as_ref()?.shape { Some(f64::from($field)) } else { None },
                set: |entity, number| {
                    reshape(entity, |solid| {
                        if let $shape = &mut solid.shape {
                            $field = number as _;
                        }
                        format!("{} {}{}", $label, format_number(number), Unit::$unit.suffix())
                    })
                },
            },
        )
    };
}

// A thickness comes before the size, so that a file in which they clash is told of the thickness.
pub(super) static PROPERTIES: &[Property] = &[
    Property::<Entity>::new(
        "shape",
        "Shape",
        Section::Identity,
        Kind::Choice {
            options: ShapeKind::NAMES.split_at(ShapeKind::DRAWN.len()).0,
            get: |entity| {
                let kind = entity.solid.as_ref()?.shape.kind();
                ShapeKind::DRAWN.iter().position(|drawn| *drawn == kind)
            },
            set: |entity, choice| {
                reshape(entity, |solid| {
                    solid.shape = ShapeKind::DRAWN[choice].fitted_to(solid.size);
                    format!("Shape {}", solid.shape.kind().label())
                })
            },
        },
    )
    .derived(),
    parameter!("room.wall", "Wall", Shape::Room(room) => room.wall, Metres, thickness_range),
    parameter!("arch.thickness", "Thickness", Shape::Arch(arch) => arch.thickness, Metres, thickness_range),
    Property::new(
        "size",
        "Size",
        Section::Transform,
        Kind::Numbers {
            parts: XYZ,
            unit: Unit::Metres,
            range: |entity, axis| {
                entity.solid.as_ref().map_or(MIN_SIDE, |solid| solid.shape.least_size()[axis])..=MAX_SIDE
            },
            get: |entity| Some(Numbers::of(entity.solid.as_ref()?.size.as_ref())),
            set: |entity, numbers| {
                reshape(entity, |solid| {
                    solid.resize(DVec3::from_slice(numbers));
                    format!("Size {}", format_size(solid.size))
                });
                Ok(())
            },
        },
    ),
    parameter!("block.bevel", "Bevel", Shape::Block(block) => block.bevel, Metres, detail_range),
    Property::new(
        "block.insets",
        "Insets",
        Section::Elsewhere,
        Kind::Numbers {
            parts: FACES,
            unit: Unit::Metres,
            range: |entity, _| detail_range(entity),
            get: |entity| Some(Numbers::of(&entity.solid.as_ref()?.as_block()?.insets)),
            set: |entity, numbers| {
                reshape(entity, |solid| set_insets(solid, numbers));
                Ok(())
            },
        },
    ),
    parameter!("room.floor", "Floor", Shape::Room(room) => room.floor),
    parameter!("room.ceiling", "Ceiling", Shape::Room(room) => room.ceiling),
    Property::new(
        "stairs.steps",
        "Steps",
        Section::Shape,
        Kind::Number {
            unit: Unit::Count,
            range: |_| 1.0..=MAX_STEPS.into(),
            get: |entity| stairs(entity).map(|(steps, height)| steps.count(height).into()),
            set: |entity, count| set_steps(entity, Steps::Count(count as u32)),
        },
    ),
    Property::new(
        "stairs.step_height",
        "Step height",
        Section::Shape,
        Kind::Number {
            unit: Unit::Metres,
            range: |entity| stairs(entity).map_or(MIN_SIDE, |(_, height)| lowest_step(height))..=MAX_SIDE,
            get: |entity| stairs(entity).map(|(steps, height)| step_height(steps, height)),
            set: |entity, height| set_steps(entity, Steps::Height(height)),
        },
    ),
    Property::<Entity>::new(
        "stairs.keep",
        "Keep",
        Section::Shape,
        Kind::Choice {
            options: &[("step_height", "Step height"), ("steps", "Count")],
            get: |entity| stairs(entity).map(|(steps, _)| matches!(steps, Steps::Count(_)).into()),
            set: |entity, choice| {
                if let Some((steps, height)) = stairs(entity) {
                    set_steps(
                        entity,
                        [Steps::Height(step_height(steps, height)), Steps::Count(steps.count(height))][choice],
                    );
                }
            },
        },
    )
    .derived(),
    parameter!("cylinder.sides", "Sides", Shape::Cylinder { sides } => *sides, Count, |_| 3.0..=MAX_SIDES.into()),
    parameter!("arch.sides", "Sides", Shape::Arch(arch) => arch.sides, Count, |_| 2.0..=MAX_SIDES.into()),
];

fn detail_range(entity: &Entity) -> RangeInclusive<f64> {
    0.0..=entity.solid.as_ref().map_or(0.0, |solid| solid.max_detail() + SLACK)
}

fn thickness_range(entity: &Entity) -> RangeInclusive<f64> {
    let most = |solid: &Solid| {
        let (_, walls) = solid.shape.walls();
        let each =
            (0..3).filter(|axis| walls[*axis] > 0.0).map(|axis| (solid.size[axis] - LEAST_OPENING) / walls[axis]);
        each.fold(MAX_SIDE, f64::min)
    };
    // Where the box is too small for any thickness, the fault is the size's.
    MIN_SIDE..=entity.solid.as_ref().map_or(0.0, most).max(MIN_SIDE) + SLACK
}

/// The steps, and the height that they climb.
fn stairs(entity: &Entity) -> Option<(Steps, f64)> {
    let solid = entity.solid.as_ref()?;
    if let Shape::Stairs(steps) = solid.shape { Some((steps, solid.size.y)) } else { None }
}

fn step_height(steps: Steps, height: f64) -> f64 {
    match steps {
        Steps::Count(count) => round_length(height / f64::from(count)).max(lowest_step(height)),
        // Stairs that have grown too tall for their step height show the one that they have.
        Steps::Height(step) if step >= MIN_SIDE => step.max(lowest_step(height)),
        Steps::Height(step) => step,
    }
}

fn lowest_step(height: f64) -> f64 {
    round_length(height / f64::from(MAX_STEPS)).max(MIN_SIDE)
}

fn set_steps(entity: &mut Entity, steps: Steps) {
    reshape(entity, |solid| {
        solid.shape = Shape::Stairs(steps);
        match steps {
            Steps::Count(count) => format!("Steps {count}"),
            Steps::Height(height) => format!("Step height {} m", format_number(height)),
        }
    });
}

fn set_insets(solid: &mut Solid, insets: &[f64]) -> String {
    let mut amounts = Vec::new();
    if let Shape::Block(block) = &mut solid.shape {
        let changed = Face::ALL.into_iter().filter(|face| block.insets[face.index()] != insets[face.index()]);
        amounts.extend(changed.map(|face| format!("{} {} m", face.label(), format_number(insets[face.index()]))));
        block.insets.copy_from_slice(insets);
    }
    format!("Inset {}", amounts.join(", "))
}

/// Changes a solid's shape, and logs the line that `change` returns.
fn reshape(entity: &mut Entity, change: impl FnOnce(&mut Solid) -> String) {
    if let Some(solid) = &mut entity.solid {
        let line = change(solid);
        solid.note(line);
    }
}
