//! A node's light, camera and extras.

use blockyard_level::{Camera, Colour, Components, GameValue, Light, LightKind, PlayerStart, Properties, round_length};

use super::schema::{self, Marks, Node, Root, Whole, sound_item};
use crate::import::draft::Draft;
use crate::light_units::{CANDELA, VIEWER_UNITS, reach_of};

/// A file whose brightest lamp has fewer candela would show no light at all, and was made for a viewer's exposure.
const LEAST_CANDELA: f64 = 500.0;

/// What an intensity of one is in this file.
pub(super) fn light_unit(root: &Root) -> f64 {
    let lights = &root.extensions.punctual.lights;
    let lights = (0..lights.len() as u64).filter_map(|number| sound_item(lights, Whole(number), "light").ok());
    let mut lamps = lights.filter(|light| light.kind != "directional");
    if lamps.any(|lamp| lamp.intensity >= Some(LEAST_CANDELA)) { CANDELA } else { VIEWER_UNITS }
}

pub(super) fn components_of(root: &Root, node: &Node, light_unit: f64, draft: &mut Draft) -> (Components, Marks) {
    let extras = node.extras.as_ref().map(|json| serde_json::from_str::<Properties>(json.get()));
    let extras = extras.transpose().map_err(|_| draft.note("Extras that are not keys and values were left out."));
    let mut properties = extras.ok().flatten().unwrap_or_default();
    let marks: Marks =
        properties.remove("blockyard").and_then(|own: GameValue| serde_json::from_value(own).ok()).unwrap_or_default();
    properties.remove("");
    let light = node.extensions.punctual.light.and_then(|number| {
        let source = sound_item(&root.extensions.punctual.lights, number, "light");
        let source = source.map_err(|cause| draft.note(format!("A light was left out. {cause}"))).ok()?;
        if source.kind == "directional" {
            draft.note("A directional light was left out. The level's sun is in World Settings.");
            return None;
        }
        Some(light_of(source, marks.intensity.unwrap_or(source.intensity.unwrap_or(1.0) / light_unit)))
    });
    let camera = node.camera.and_then(|number| {
        let source = sound_item(&root.cameras, number, "camera");
        let source = source.map_err(|cause| draft.note(format!("A camera was left out. {cause}"))).ok()?;
        if source.perspective.is_none() {
            draft.note("An orthographic camera was left out.");
        }
        Some(Camera { field_of_view: tidy(source.perspective.as_ref()?.yfov.to_degrees(), 10.0, 120.0) })
    });
    let components = Components {
        light,
        camera,
        player_start: marks.player_start.then_some(PlayerStart),
        properties: (!properties.is_empty()).then_some(properties),
        ..Components::default()
    };
    (components, marks)
}

fn light_of(source: &schema::Light, intensity: f64) -> Light {
    let (is_spot, intensity) = (source.kind == "spot", tidy(intensity, 0.0, 10_000.0));
    let angle = source.spot.outer_cone_angle.map_or(90.0, |half| tidy(2.0 * half.to_degrees(), 1.0, 170.0));
    Light {
        kind: if is_spot { LightKind::Spot } else { LightKind::Point },
        colour: source.color.map_or(Colour::WHITE, Colour::from_linear),
        intensity,
        range: tidy(source.range.filter(|range| *range > 0.0).unwrap_or(reach_of(intensity)), 0.1, 1000.0),
        angle: if is_spot { angle } else { Light::default().angle },
    }
}

fn tidy(value: f64, least: f64, most: f64) -> f64 {
    round_length((value.clamp(least, most) * 1e3).round() / 1e3)
}
