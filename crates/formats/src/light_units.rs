//! A light's intensity in other programs' units.
//!
//! In the editor, a white wall that is `d` metres from a light of intensity `i` has a brightness of `1.5 i / (d² + 0.5)`.

use std::f64::consts::PI;

use blockyard_level::Light;

const SUNLIGHT: f64 = 1.5;
/// Blender shows white as one under π watts to the square metre, and takes a watt for 683 lumens.
pub(crate) const CANDELA: f64 = SUNLIGHT * PI * 683.0;
/// three.js and most viewers show white as one under π lux.
pub(crate) const VIEWER_UNITS: f64 = SUNLIGHT * PI;

/// Godot's lights fade with the distance and not with its square, so the two agree at a third of the range.
pub(crate) fn godot_energy(light: Light) -> f64 {
    let distance = light.range / 3.0;
    SUNLIGHT * light.intensity * distance / (distance * distance + 0.5)
}

/// The metres at which a light is a hundredth as bright as the sun.
pub(crate) fn reach_of(intensity: f64) -> f64 {
    10.0 * intensity.sqrt()
}
