//! The properties of a material.

use super::{Kind, Property, Section, Subject, Unit};
use crate::Material;

impl Subject for Material {
    fn properties() -> impl Iterator<Item = &'static Property<Self>> {
        PROPERTIES.iter()
    }

    fn label(&self) -> String {
        self.label()
    }
}

macro_rules! amount {
    ($field:ident, $label:literal, $section:ident, $unit:ident, $range:expr) => {
        Property::new(
            stringify!($field),
            $label,
            Section::$section,
            Kind::Number {
                unit: Unit::$unit,
                range: |_| $range,
                get: |material| Some(material.$field),
                set: |material, amount| material.$field = amount,
            },
        )
    };
}

static PROPERTIES: &[Property<Material>] = &[
    Property::new(
        "name",
        "Name",
        Section::Identity,
        Kind::Text { get: |material| Some(&material.name), set: |material, name| material.name = name },
    ),
    Property::new(
        "colour",
        "Colour",
        Section::Surface,
        Kind::Colour { get: |material| Some(material.colour), set: |material, colour| material.colour = colour },
    ),
    amount!(roughness, "Roughness", Surface, None, 0.0..=1.0),
    amount!(metalness, "Metalness", Surface, None, 0.0..=1.0),
    amount!(glow, "Glow", Surface, None, 0.0..=10.0),
    Property::new(
        "grid",
        "One-metre grid",
        Section::Surface,
        Kind::Switch { get: |material| Some(material.grid), set: |material, on| material.grid = on },
    ),
    amount!(tile, "Tile size", Image, Metres, 0.01..=1000.0),
];
