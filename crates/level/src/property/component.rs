//! The switch that adds or removes each component, and each component's own properties.

use glam::DVec3;

use super::entity::XYZ;
use super::{Kind, Numbers, Property, Section, Unit};
use crate::limits::MAX_SIDE;
use crate::{Component, Entity, LightKind, ProbeUpdate};

macro_rules! presence {
    ($component:ident) => {
        Property::new(
            Component::$component.key(),
            Component::$component.label(),
            Section::Presence,
            Kind::Switch {
                get: |entity| Some(entity.components().has(Component::$component)),
                set: |entity, on| entity.edit_components(|components| components.set(Component::$component, on)),
            },
        )
    };
}

/// Writes one field of a component that the entity has.
macro_rules! put {
    ($entity:ident . $component:ident . $field:ident = $value:expr) => {
        $entity.edit_components(|components| components.$component.iter_mut().for_each(|it| it.$field = $value))
    };
}

macro_rules! amount {
    ($label:literal, $section:ident, $component:ident . $field:ident, $unit:ident, $range:expr) => {
        Property::new(
            concat!(stringify!($component), ".", stringify!($field)),
            $label,
            Section::Of(Component::$section),
            Kind::Number {
                unit: Unit::$unit,
                range: |_| $range,
                get: |entity| Some(entity.components().$component?.$field),
                set: |entity, number| put!(entity.$component.$field = number),
            },
        )
    };
}

pub(super) static PROPERTIES: &[Property<Entity>] = &[
    presence!(Light),
    presence!(Camera),
    presence!(PlayerStart),
    presence!(Probe),
    presence!(Joint),
    presence!(Properties),
    Property::new(
        "light.kind",
        "Kind",
        Section::Of(Component::Light),
        Kind::Choice {
            options: &[("point", "Point"), ("spot", "Spot")],
            get: |entity| Some(entity.components().light?.kind as usize),
            set: |entity, choice| put!(entity.light.kind = [LightKind::Point, LightKind::Spot][choice]),
        },
    ),
    Property::new(
        "light.colour",
        "Colour",
        Section::Of(Component::Light),
        Kind::Colour {
            get: |entity| Some(entity.components().light?.colour),
            set: |entity, colour| put!(entity.light.colour = colour),
        },
    ),
    amount!("Intensity", Light, light.intensity, None, 0.0..=10_000.0),
    amount!("Range", Light, light.range, Metres, 0.1..=1000.0),
    amount!("Angle", Light, light.angle, Degrees, 1.0..=170.0),
    amount!("View angle", Camera, camera.field_of_view, Degrees, 10.0..=120.0),
    amount!("Radius", Probe, probe.radius, Metres, 0.5..=1000.0),
    Property::new(
        "probe.update",
        "Update",
        Section::Of(Component::Probe),
        Kind::Choice {
            options: &[("once", "Once"), ("on_change", "On change"), ("every_frame", "Every frame")],
            get: |entity| Some(entity.components().probe?.update as usize),
            set: |entity, choice| {
                put!(entity.probe.update = [ProbeUpdate::Once, ProbeUpdate::OnChange, ProbeUpdate::EveryFrame][choice])
            },
        },
    ),
    Property::new(
        "joint.pivot",
        "Pivot",
        Section::Of(Component::Joint),
        Kind::Numbers {
            parts: XYZ,
            unit: Unit::Metres,
            range: |_, _| -MAX_SIDE..=MAX_SIDE,
            get: |entity| Some(Numbers::of(entity.components().joint?.pivot.as_ref())),
            set: |entity, numbers| {
                put!(entity.joint.pivot = DVec3::from_slice(numbers));
                Ok(())
            },
        },
    ),
];
