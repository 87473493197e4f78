use std::ops::RangeInclusive;

use glam::DVec3;

use super::{Kind, Numbers, Property, Section, Unit};
use crate::limits::{MAX_DISTANCE, MAX_SIDE, MIN_SIDE};
use crate::solid::DETAIL_SLACK;
use crate::{Entity, Face, Group, Outcome, Pose, Solid, Tier, format_number, format_size};

const XYZ: &[&str] = &["X", "Y", "Z"];

/// Every property of an entity, in the order that the inspector shows them.
pub static PROPERTIES: &[Property] = &[
    property(
        "id",
        "Id",
        Section::Elsewhere,
        Kind::ReadOnly { reason: "an entity keeps its id for good", get: |entity| Some(entity.id.0 as f64) },
    ),
    property(
        "parent",
        "Parent",
        Section::Elsewhere,
        Kind::ReadOnly { reason: "it changes only through Reparent", get: |entity| Some(entity.parent?.0 as f64) },
    ),
    despite_lock(property(
        "name",
        "Name",
        Section::Identity,
        Kind::Text { get: |entity| Some(&entity.name), set: |entity, name| entity.name = name },
    )),
    property(
        "group.kind",
        "Kind",
        Section::Identity,
        Kind::Choice {
            options: &[("group", "Group"), ("building", "Building"), ("storey", "Storey"), ("zone", "Zone")],
            get: |entity| Some(entity.group?.tier.map_or(0, |tier| tier as usize + 1)),
            set: |entity, choice| {
                entity.group = Some(Group { tier: choice.checked_sub(1).map(|tier| Tier::ALL[tier]) })
            },
        },
    ),
    despite_lock(property(
        "hidden",
        "Hidden",
        Section::Elsewhere,
        Kind::Switch { get: |entity| Some(entity.hidden), set: |entity, on| entity.hidden = on },
    )),
    despite_lock(property(
        "locked",
        "Locked",
        Section::Elsewhere,
        Kind::Switch { get: |entity| Some(entity.locked), set: |entity, on| entity.locked = on },
    )),
    property(
        "translation",
        "Position",
        Section::Transform,
        Kind::Numbers {
            parts: XYZ,
            unit: Unit::Metres,
            // A child can be across the world from its parent. The world position is checked apart.
            range: |entity| symmetric(if entity.parent.is_some() { 2.0 * MAX_DISTANCE } else { MAX_DISTANCE }),
            get: |entity| Some(Numbers::of(entity.pose.translation.as_ref())),
            set: |entity, numbers| {
                entity.pose.translation = DVec3::from_slice(numbers);
                Ok(())
            },
        },
    ),
    property(
        "rotation",
        "Rotation",
        Section::Elsewhere,
        Kind::Numbers {
            parts: &["X", "Y", "Z", "W"],
            unit: Unit::None,
            range: |_| symmetric(f64::MAX),
            get: |entity| Some(Numbers::of(&entity.pose.rotation.to_array())),
            set: |entity, numbers| {
                entity.pose.rotation = Pose::unit_rotation(std::array::from_fn(|part| numbers[part]))?;
                Ok(())
            },
        },
    ),
    derived(property(
        "rotation_degrees",
        "Rotation",
        Section::Transform,
        Kind::Numbers {
            parts: XYZ,
            unit: Unit::Degrees,
            range: |_| symmetric(3600.0),
            get: |entity| Some(Numbers::of(entity.pose.degrees().as_ref())),
            set: |entity, numbers| {
                entity.pose = entity.pose.with_degrees(DVec3::from_slice(numbers));
                Ok(())
            },
        },
    )),
    property(
        "block.size",
        "Size",
        Section::Shape,
        Kind::Numbers {
            parts: XYZ,
            unit: Unit::Metres,
            range: |_| MIN_SIDE..=MAX_SIDE,
            get: |entity| Some(Numbers::of(entity.solid.as_ref()?.size.as_ref())),
            set: |entity, numbers| {
                reshape(entity, |solid| {
                    solid.resize(DVec3::from_slice(numbers));
                    format!("Size {}", format_size(solid.size))
                })
            },
        },
    ),
    property(
        "block.bevel",
        "Bevel",
        Section::Shape,
        Kind::Numbers {
            parts: &[""],
            unit: Unit::Metres,
            range: detail_range,
            get: |entity| Some(Numbers::of(&[entity.solid.as_ref()?.bevel])),
            set: |entity, numbers| {
                reshape(entity, |solid| {
                    solid.bevel = numbers[0];
                    format!("Bevel {} m", format_number(solid.bevel))
                })
            },
        },
    ),
    property(
        "block.insets",
        "Insets",
        Section::Elsewhere,
        Kind::Numbers {
            parts: &["+X", "−X", "+Y", "−Y", "+Z", "−Z"],
            unit: Unit::Metres,
            range: detail_range,
            get: |entity| Some(Numbers::of(&entity.solid.as_ref()?.insets)),
            set: |entity, numbers| {
                reshape(entity, |solid| {
                    let changed =
                        Face::ALL.into_iter().filter(|face| solid.insets[face.index()] != numbers[face.index()]);
                    let amounts: Vec<_> = changed
                        .map(|face| format!("{} {} m", face.label(), format_number(numbers[face.index()])))
                        .collect();
                    solid.insets.copy_from_slice(numbers);
                    format!("Inset {}", amounts.join(", "))
                })
            },
        },
    ),
    property(
        "rendered",
        "Rendered",
        Section::Game,
        Kind::Switch {
            get: |entity| Some(entity.solid.as_ref()?.rendered),
            set: |entity, on| entity.solid.iter_mut().for_each(|solid| solid.rendered = on),
        },
    ),
    property(
        "collides",
        "Collides",
        Section::Game,
        Kind::Switch {
            get: |entity| Some(entity.solid.as_ref()?.collides),
            set: |entity, on| entity.solid.iter_mut().for_each(|solid| solid.collides = on),
        },
    ),
    property(
        "cutter",
        "Cutter",
        Section::Elsewhere,
        Kind::Switch {
            get: |entity| Some(entity.solid.as_ref()?.cutter),
            set: |entity, on| entity.solid.iter_mut().for_each(|solid| solid.cutter = on),
        },
    ),
];

const fn property(path: &'static str, label: &'static str, section: Section, kind: Kind) -> Property {
    Property { path, label, section, kind, ignores_lock: false, derived: false }
}

const fn despite_lock(property: Property) -> Property {
    Property { ignores_lock: true, ..property }
}

const fn derived(property: Property) -> Property {
    Property { derived: true, ..property }
}

fn symmetric(limit: f64) -> RangeInclusive<f64> {
    -limit..=limit
}

fn detail_range(entity: &Entity) -> RangeInclusive<f64> {
    0.0..=entity.solid.as_ref().map_or(0.0, |solid| solid.max_detail() + DETAIL_SLACK)
}

/// Changes a solid's shape, and logs the line that `change` returns.
fn reshape(entity: &mut Entity, change: impl FnOnce(&mut Solid) -> String) -> Outcome {
    if let Some(solid) = &mut entity.solid {
        let line = change(solid);
        solid.note(line);
    }
    Ok(())
}
