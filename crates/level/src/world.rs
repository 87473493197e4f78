//! World Settings: the light, the air and the player of the whole level.

use std::sync::LazyLock;

use glam::DVec3;

use crate::property::definition::{amount, flag};
use crate::property::{Property, Section, Subject, Unit};
use crate::{Colour, Component, EntityId, Notation, Units};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct World {
    pub sun: Sun,
    pub sky: Sky,
    /// From zero for clear air to one, which hides what is twenty metres away.
    pub fog: f64,
    /// Stops. Each doubles the brightness.
    pub exposure: f64,
    /// An entity that has a camera.
    pub startup_camera: Option<EntityId>,
    pub player: Player,
    /// Nothing may lead from inside it to the void. A level that holds a map is so anyway.
    pub sealed: bool,
    pub units: Units,
    /// Quake units to the metre.
    pub quake_scale: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    /// Degrees clockwise from −Z, as seen from above.
    pub azimuth: f64,
    /// Degrees above the horizon.
    pub elevation: f64,
    pub colour: Colour,
    pub strength: f64,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sky {
    /// Overhead.
    pub colour: Colour,
    /// Also the colour of the fog, and of the light in the shade.
    pub horizon: Colour,
    pub strength: f64,
}

/// Metres, seconds and degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Player {
    pub height: f64,
    pub crouched_height: f64,
    pub radius: f64,
    pub step: f64,
    pub jump: f64,
    pub gravity: f64,
    pub slope: f64,
    pub walk_speed: f64,
    pub run_speed: f64,
}

impl World {
    pub fn notation(&self, unit: Unit) -> Notation {
        self.units.notation(unit, self.quake_scale)
    }

    pub fn grid_step(&self, metres: f64) -> f64 {
        self.units.grid_step(metres, self.quake_scale)
    }
}

impl Default for World {
    fn default() -> Self {
        let (sun, sky, player, units) = Default::default();
        Self {
            sun,
            sky,
            fog: 0.0,
            exposure: 0.0,
            startup_camera: None,
            player,
            sealed: false,
            units,
            quake_scale: 32.0,
        }
    }
}

impl Default for Sun {
    fn default() -> Self {
        Self { azimuth: 233.0, elevation: 41.0, colour: Colour([255, 241, 219]), strength: 1.0 }
    }
}

impl Default for Sky {
    fn default() -> Self {
        Self { colour: Colour([90, 123, 172]), horizon: Colour([179, 192, 208]), strength: 1.0 }
    }
}

impl Default for Player {
    fn default() -> Self {
        Self {
            height: 1.8,
            crouched_height: 1.1,
            radius: 0.3,
            step: 0.35,
            jump: 1.0,
            gravity: 20.0,
            slope: 45.0,
            walk_speed: 5.0,
            run_speed: 8.0,
        }
    }
}

impl Sun {
    /// From the ground toward the sun.
    pub fn direction(&self) -> DVec3 {
        let ((east, north), (up, level)) = (self.azimuth.to_radians().sin_cos(), self.elevation.to_radians().sin_cos());
        DVec3::new(east * level, up, -north * level)
    }
}

impl Subject for World {
    fn properties() -> &'static [Property<Self>] {
        static PROPERTIES: LazyLock<Vec<Property<World>>> = LazyLock::new(World::list_properties);
        &PROPERTIES
    }

    fn label(&self) -> String {
        "World Settings".into()
    }

    fn registered(path: &str) -> &str {
        path.strip_prefix("world.").unwrap_or(path)
    }
}

impl World {
    fn list_properties() -> Vec<Property<Self>> {
        type Own = Property<World>;
        let camera = Own::reference(
            ("startup_camera", "Startup Camera"),
            Some(Component::Camera.key()),
            |it| it.startup_camera,
            |it, id| it.startup_camera = id,
        );
        let units = vec![
            Own::choice(
                ("units", "Units"),
                Units::OPTIONS,
                |it| it.units as usize,
                |it, choice| it.units = Units::ALL[choice],
            ),
            Own::number(
                ("quake_scale", "Per metre"),
                Unit::None,
                |_| crate::quake::SCALES,
                |it| it.quake_scale,
                |it, scale| it.quake_scale = scale,
            ),
        ];
        let sun = vec![
            amount!("sun.azimuth", "Azimuth", sun.azimuth, Degrees, 0.0..=360.0),
            amount!("sun.elevation", "Elevation", sun.elevation, Degrees, 0.0..=90.0),
            Own::colour(("sun.colour", "Sunlight"), |it| it.sun.colour, |it, colour| it.sun.colour = colour),
            amount!("sun.strength", "Sun power", sun.strength, None, 0.0..=10.0),
        ];
        let sky = vec![
            Own::colour(("sky.colour", "Overhead"), |it| it.sky.colour, |it, colour| it.sky.colour = colour),
            Own::colour(("sky.horizon", "Horizon"), |it| it.sky.horizon, |it, colour| it.sky.horizon = colour),
            amount!("sky.strength", "Sky power", sky.strength, None, 0.0..=10.0),
            amount!("fog", "Fog", fog, None, 0.0..=1.0),
            amount!("exposure", "Exposure", exposure, None, -6.0..=6.0),
        ];
        let player = vec![
            Own::number(
                ("player.height", "Height"),
                Unit::Metres,
                |_| 0.2..=20.0,
                |it| it.player.height,
                |Self { player, .. }, height| {
                    (player.height, player.crouched_height) = (height, player.crouched_height.min(height))
                },
            ),
            Own::number(
                ("player.crouched_height", "Crouched"),
                Unit::Metres,
                |it| 0.1..=it.player.height,
                |it| it.player.crouched_height,
                |it, height| it.player.crouched_height = height,
            ),
            amount!("player.radius", "Radius", player.radius, Metres, 0.05..=5.0),
            amount!("player.step", "Step", player.step, Metres, 0.0..=5.0),
            amount!("player.jump", "Jump", player.jump, Metres, 0.0..=50.0),
            amount!("player.gravity", "Gravity", player.gravity, Acceleration, 0.1..=100.0),
            amount!("player.slope", "Slope", player.slope, Degrees, 0.0..=85.0),
            amount!("player.walk_speed", "Walk", player.walk_speed, Speed, 0.1..=100.0),
            amount!("player.run_speed", "Run", player.run_speed, Speed, 0.1..=100.0),
        ];
        let sections = [
            (Section::Identity, vec![camera]),
            (Section::Game, vec![flag!("sealed", "Sealed: report leaks", sealed)]),
            (Section::Units, units),
            (Section::Sun, sun),
            (Section::Sky, sky),
            (Section::Player, player),
        ];
        sections.into_iter().flat_map(|(section, all)| all.into_iter().map(move |it| it.shown_in(section))).collect()
    }
}
