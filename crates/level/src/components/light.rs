use crate::Colour;
use crate::components::data::Data;
use crate::property::Property;
use crate::property::definition::amount;

/// It shines from the entity's origin, and a spot toward −Z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Light {
    pub kind: LightKind,
    pub colour: Colour,
    /// One is about as bright, a metre away, as the sun.
    pub intensity: f64,
    /// Metres at which it has faded to nothing.
    pub range: f64,
    /// Degrees across a spot's cone.
    pub angle: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LightKind {
    Point,
    Spot,
}

impl Default for Light {
    fn default() -> Self {
        Self { kind: LightKind::Point, colour: Colour([255, 230, 196]), intensity: 8.0, range: 10.0, angle: 60.0 }
    }
}

impl Data for Light {
    const KEY: &str = "light";
    const LABEL: &str = "Light";

    fn properties() -> Vec<Property<Self>> {
        vec![
            Property::<Self>::choice(
                ("light.kind", "Kind"),
                &[("point", "Point"), ("spot", "Spot")],
                |it| it.kind as usize,
                |it, choice| it.kind = [LightKind::Point, LightKind::Spot][choice],
            ),
            Property::<Self>::colour(("light.colour", "Colour"), |it| it.colour, |it, colour| it.colour = colour),
            amount!("light.intensity", "Intensity", intensity, None, 0.0..=10_000.0),
            amount!("light.range", "Range", range, Metres, 0.1..=1000.0),
            amount!("light.angle", "Angle", angle, Degrees, 1.0..=170.0),
        ]
    }

    fn file_bytes(&self) -> u64 {
        230
    }
}
