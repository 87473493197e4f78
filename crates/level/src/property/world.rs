//! The properties of World Settings. The startup camera is an entity, and has a command of its own.

use super::{Kind, Property, Section, Subject, Unit};
use crate::World;

impl Subject for World {
    fn properties() -> impl Iterator<Item = &'static Property<Self>> {
        PROPERTIES.iter()
    }

    fn label(&self) -> String {
        "World Settings".into()
    }

    fn registered(path: &str) -> &str {
        path.strip_prefix("world.").unwrap_or(path)
    }
}

macro_rules! setting {
    ($path:literal, $label:literal, $section:ident, $($field:ident).+) => {
        Property::new($path, $label, Section::$section, Kind::Colour {
            get: |world| Some(world.$($field).+),
            set: |world, colour| world.$($field).+ = colour,
        })
    };
    ($path:literal, $label:literal, $section:ident, $($field:ident).+, $unit:ident, $range:expr) => {
        Property::new($path, $label, Section::$section, Kind::Number {
            unit: Unit::$unit,
            range: $range,
            get: |world| Some(world.$($field).+),
            set: |world, number| world.$($field).+ = number,
        })
    };
}

static PROPERTIES: &[Property<World>] = &[
    setting!("sun.azimuth", "Azimuth", Sun, sun.azimuth, Degrees, |_| 0.0..=360.0),
    setting!("sun.elevation", "Elevation", Sun, sun.elevation, Degrees, |_| 0.0..=90.0),
    setting!("sun.colour", "Sunlight", Sun, sun.colour),
    setting!("sun.strength", "Sun power", Sun, sun.strength, None, |_| 0.0..=10.0),
    setting!("sky.colour", "Overhead", Sky, sky.colour),
    setting!("sky.horizon", "Horizon", Sky, sky.horizon),
    setting!("sky.strength", "Sky power", Sky, sky.strength, None, |_| 0.0..=10.0),
    setting!("fog", "Fog", Sky, fog, None, |_| 0.0..=1.0),
    setting!("exposure", "Exposure", Sky, exposure, None, |_| -6.0..=6.0),
    Property::new(
        "player.height",
        "Height",
        Section::Player,
        Kind::Number {
            unit: Unit::Metres,
            range: |_| 0.2..=20.0,
            get: |world| Some(world.player.height),
            set: |World { player, .. }, height| {
                (player.height, player.crouched_height) = (height, player.crouched_height.min(height))
            },
        },
    ),
    setting!("player.crouched_height", "Crouched", Player, player.crouched_height, Metres, |world| 0.1..=world
        .player
        .height),
    setting!("player.radius", "Radius", Player, player.radius, Metres, |_| 0.05..=5.0),
    setting!("player.step", "Step", Player, player.step, Metres, |_| 0.0..=5.0),
    setting!("player.jump", "Jump", Player, player.jump, Metres, |_| 0.0..=50.0),
    setting!("player.gravity", "Gravity", Player, player.gravity, Acceleration, |_| 0.1..=100.0),
    setting!("player.slope", "Slope", Player, player.slope, Degrees, |_| 0.0..=85.0),
    setting!("player.walk_speed", "Walk", Player, player.walk_speed, Speed, |_| 0.1..=100.0),
    setting!("player.run_speed", "Run", Player, player.run_speed, Speed, |_| 0.1..=100.0),
];
