//! Lamps and suns, as the light compilers read them.

use crate::{Colour, Light, LightKind, Sun, round_length};
use glam::{DQuat, DVec3};

use super::keys::{Keys, facing, key_number, key_numbers};

const USUAL_BRIGHTNESS: f64 = 300.0;
const USUAL_CONE: f64 = 40.0;
/// Of a full 255. Lights that never fade to nothing reach as far as they give this much.
const DIMMEST: f64 = 8.0;

pub enum Shine {
    Lamp(Light),
    Sun(Sun),
    /// It takes light away.
    Negative,
    /// It is a template for the compiler, or the sky's light.
    Nothing,
}

/// `to_target` is in map units.
pub fn shine_of(keys: &Keys, rotation: DQuat, to_target: Option<f64>, units_per_metre: f64) -> Shine {
    let (own, packed) = (keys.numbers("light"), keys.numbers("_light"));

    let brightness = brightness_in(&own).or(brightness_in(&packed)).filter(|it| *it != 0.0).unwrap_or(USUAL_BRIGHTNESS);
    let colour = colour_in([keys.numbers("_color"), packed, own]);
    let (class, is_on) = (keys.get("classname"), |key| keys.number(key).is_some_and(|it| it != 0.0));
    if !keys.get("_surface").is_empty() || is_on("_sunlight2") || is_on("_sunlight3") || class == "lightramp" {
        return Shine::Nothing;
    } else if brightness < 0.0 {
        return Shine::Negative;
    } else if is_on("_sun") || class == "light_environment" {
        return Shine::Sun(sun(rotation, brightness, colour));
    }
    let fading = keys.number("wait").or(keys.number("_fade")).filter(|it| *it > 0.0).unwrap_or(1.0);
    let radius =
        keys.numbers("light_radius").into_iter().reduce(f64::max).or(keys.number("_falloff").filter(|it| *it > 5.0));
    let linear = radius.unwrap_or(brightness / fading);
    let reach =
        match keys.number("delay").map_or(keys.get("delay").into(), |number| number.trunc().to_string()).as_str() {
            "1" | "inverse" => 128.0 * brightness / DIMMEST / fading,
            "2" | "5" | "inverse2" | "inverse2a" => 128.0 * (brightness / DIMMEST).sqrt() / fading,
            "3" | "4" | "infinite" | "localmin" => f64::INFINITY,
            _ => linear,
        };
    let is_spot = to_target.is_some() || keys.numbers("mangle").len() >= 2 || class == "light_spot";
    // Quake 3 gives the radius of the spot at its target.
    let of_radius =
        keys.number("radius").zip(to_target).map(|(radius, far)| 2.0 * (radius + 16.0).atan2(far).to_degrees());
    let halves = ["_cone2", "_cone"].map(|key| keys.number(key).map(|half| 2.0 * half));
    let mut cones =
        halves.into_iter().chain([of_radius, keys.number("angle").filter(|_| class != "light_spot")]).flatten();
    let cone = cones.find(|cone| *cone > 0.0).unwrap_or(USUAL_CONE).clamp(1.0, 170.0);
    Shine::Lamp(Light {
        kind: if is_spot { LightKind::Spot } else { LightKind::Point },
        colour,
        intensity: ((linear / units_per_metre).min(16.0).powi(2) * 2.5).round().max(1.0) / 100.0,
        range: round_length((reach / units_per_metre).clamp(0.5, 1000.0)),
        angle: if is_spot { round_length(cone) } else { Light::default().angle },
    })
}

/// The lamp of an entity whose target, if it has one, is some way off.
pub(super) fn lamp_of(keys: &Keys, units_per_metre: f64) -> Option<Light> {
    let to_target = (!keys.get("target").is_empty()).then_some(USUAL_BRIGHTNESS);
    match keys.is_light().then(|| shine_of(keys, DQuat::IDENTITY, to_target, units_per_metre))? {
        Shine::Lamp(light) => Some(light),
        _ => None,
    }
}

/// Changes the keys that do not give `light` already.
pub(super) fn write_lamp(keys: &mut Keys, light: Light, rotation: DQuat, units_per_metre: f64) {
    let Some(old) = lamp_of(keys, units_per_metre) else { return };
    if light.colour != old.colour {
        keys.set("_color", key_numbers(light.colour.shares()));
    }
    // One key gives both how far and how bright.
    let growth =
        if light.range == old.range { (light.intensity / old.intensity).sqrt() } else { light.range / old.range };
    if growth != 1.0 {
        let key = if keys.0.contains_key("_light") && !keys.0.contains_key("light") { "_light" } else { "light" };
        let own = keys.numbers(key);
        let brightness =
            (brightness_in(&own).filter(|it| *it != 0.0).unwrap_or(USUAL_BRIGHTNESS) * growth).round().max(1.0);
        let [red, green, blue] = light.colour.0.map(f64::from);
        keys.set(key, if own.len() < 3 { key_number(brightness) } else { key_numbers([red, green, blue, brightness]) });
    }
    match (light.kind, old.kind) {
        _ if !keys.get("target").is_empty() => {}
        (LightKind::Point, LightKind::Spot) => _ = keys.0.remove("mangle"),
        (LightKind::Spot, _) if (light.kind, light.angle) != (old.kind, old.angle) => {
            match ["_cone2", "_cone"].into_iter().find(|key| keys.0.contains_key(*key)) {
                Some(half) => keys.set(half, key_number(light.angle / 2.0)),
                None => keys.set("angle", key_number(light.angle)),
            }
            if old.kind == LightKind::Point {
                keys.set("mangle", "");
                keys.face(rotation);
            }
        }
        _ => {}
    }
}

fn brightness_in(parts: &[f64]) -> Option<f64> {
    parts.get(3).copied().or(parts.iter().copied().reduce(f64::max))
}

/// Gives the keys of `worldspawn` a sun.
pub fn write_sun(keys: &mut Keys, sun: Sun) {
    keys.set("_sunlight", key_number((sun.strength * USUAL_BRIGHTNESS).round()));
    keys.set("_sunlight_mangle", key_numbers([(270.0 - sun.azimuth).rem_euclid(360.0), -sun.elevation, 0.0]));
    keys.set("_sunlight_color", key_numbers(sun.colour.shares()));
}

/// The sun that the keys of `worldspawn` give.
pub fn sun_of_world(keys: &Keys) -> Option<Sun> {
    let brightness = ["_sunlight", "_sun_light"].into_iter().find_map(|key| keys.numbers(key).last().copied());
    let angles = ["_sunlight_mangle", "_sun_mangle", "_sun_angle"]
        .into_iter()
        .find_map(|key| keys.numbers(key).first_chunk().copied());
    let [yaw, pitch] = angles.unwrap_or([0.0, -90.0]);
    let colour = colour_in(["_sunlight_color", "_sun_color", "_sunlight"].map(|key| keys.numbers(key)));
    Some(sun(facing(yaw, pitch, 0.0), brightness.filter(|it| *it > 0.0)?, colour))
}

fn sun(rotation: DQuat, brightness: f64, colour: Colour) -> Sun {
    let (toward, tidy) = (rotation * DVec3::Z, |value: f64| (value * 100.0).round() / 100.0 + 0.0);
    Sun {
        azimuth: tidy(toward.x.atan2(-toward.z).to_degrees().rem_euclid(360.0)),
        elevation: tidy(toward.y.clamp(0.0, 1.0).asin().to_degrees()),
        colour,
        strength: tidy((brightness / USUAL_BRIGHTNESS).clamp(0.2, 3.0)),
    }
}

/// The first that has three numbers, which run up to one or up to 255.
fn colour_in(candidates: [Vec<f64>; 3]) -> Colour {
    let Some(parts) = candidates.into_iter().find_map(|parts| parts.first_chunk::<3>().copied()) else {
        return Colour::WHITE;
    };
    // A little over one is a share that is too bright, and not a byte that is nearly black.
    let largest = parts.into_iter().fold(1.0, f64::max);
    let most = if largest > 4.0 { 255.0 } else { largest };
    Colour::from_shares(parts.map(|part| part / most))
}
