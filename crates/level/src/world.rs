//! World Settings: the light, the air and the player of the whole level.

use glam::DVec3;

use crate::more::More;
use crate::{Colour, EntityId};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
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
    #[doc(hidden)]
    pub _more: More,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    /// Degrees clockwise from −Z, as seen from above.
    pub azimuth: f64,
    /// Degrees above the horizon.
    pub elevation: f64,
    pub colour: Colour,
    pub strength: f64,
    #[doc(hidden)]
    pub _more: More,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sky {
    /// Overhead.
    pub colour: Colour,
    /// Also the colour of the fog, and of the light in the shade.
    pub horizon: Colour,
    pub strength: f64,
    #[doc(hidden)]
    pub _more: More,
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
    #[doc(hidden)]
    pub _more: More,
}

impl Default for Sun {
    fn default() -> Self {
        Self { azimuth: 233.0, elevation: 41.0, colour: Colour([255, 241, 219]), strength: 1.0, _more: More }
    }
}

impl Default for Sky {
    fn default() -> Self {
        Self { colour: Colour([90, 123, 172]), horizon: Colour([179, 192, 208]), strength: 1.0, _more: More }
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
            _more: More,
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
