//! A node's light, camera and extras.

use blockyard_level::{Camera, Colour, Components, Light, LightKind, PlayerStart, Properties, round_length};

use super::schema::{self, Marks, Node, Root, sound_item, sound_items};
use crate::import::draft::Draft;
use crate::light_units::{CANDELA, VIEWER_UNITS, godot_energy, reach_of};

/// A file whose brightest lamp has fewer candela would show no light at all, and was made for a viewer's exposure.
const LEAST_CANDELA: f64 = 500.0;
const MOST_INTENSITY: f64 = 10_000.0;

/// What an intensity of one is in this file.
pub(super) fn light_unit(root: &Root) -> f64 {
    let lights = &root.extensions.punctual.lights;
    let used = sound_items(&root.nodes).filter_map(|node| node.extensions.punctual.light);
    let lights = used.filter_map(|number| sound_item(lights, number, "light").ok());
    let mut lamps = lights.filter(|light| light.kind != "directional");
    if lamps.any(|lamp| lamp.intensity >= Some(LEAST_CANDELA)) { CANDELA } else { VIEWER_UNITS }
}

pub(super) fn components_of(root: &Root, node: &Node, light_unit: f64, draft: &mut Draft) -> (Components, Marks) {
    let extras = node.extras.as_ref().map(|json| serde_json::from_str::<Properties>(json.get()));
    let extras = extras.transpose().map_err(|_| draft.note("Extras that are not keys and values were left out."));
    let mut properties = extras.ok().flatten().unwrap_or_default();
    let marks = properties.remove("blockyard").map(serde_json::from_value::<Marks>).transpose();
    if properties.remove("").is_some() || marks.is_err() {
        draft.note("Extras with no name, or with the name \"blockyard\", were left out.");
    }
    let marks = marks.ok().flatten().unwrap_or_default();
    let light = node.extensions.punctual.light.and_then(|number| {
        let source = sound_item(&root.extensions.punctual.lights, number, "light");
        let source = source.map_err(|cause| draft.note(format!("A light was left out. {cause}"))).ok()?;
        if source.kind == "directional" {
            draft.note("A directional light was left out. The level's sun is in World Settings.");
            return None;
        }
        let written = source.intensity.unwrap_or(1.0);
        let own = marks.intensity.map(|intensity| light_of(source, intensity));
        // The mark is out of date once another program has changed the light.
        let is_current = |own: &Light| (godot_energy(*own) - written).abs() <= 1e-3 * written;
        let intensity = written / if own.is_some() { CANDELA } else { light_unit };
        if intensity > MOST_INTENSITY {
            draft.note("Lights of an intensity over 10,000 were dimmed to that.");
        }
        own.filter(is_current).or_else(|| Some(light_of(source, intensity)))
    });
    let camera = node.camera.and_then(|number| {
        let source = sound_item(&root.cameras, number, "camera");
        let source = source.map_err(|cause| draft.note(format!("A camera was left out. {cause}"))).ok()?;
        if source.perspective.is_none() {
            draft.note("An orthographic camera was left out.");
        }
        let degrees = source.perspective.as_ref()?.yfov.to_degrees();
        let field_of_view = tidy(degrees, 10.0, 120.0);
        if (field_of_view - degrees).abs() > 0.01 {
            draft.note("A camera's field of view was brought within 10° to 120°.");
        }
        Some(Camera { field_of_view })
    });
    let components = Components {
        light,
        camera,
        player_start: marks.player_start.then(|| PlayerStart { team: marks.team.clone() }),
        properties: (!properties.is_empty()).then_some(properties),
        ..Components::default()
    };
    (components, marks)
}

fn light_of(source: &schema::Light, intensity: f64) -> Light {
    let (is_spot, intensity) =
        (source.kind == "spot", tidy(intensity, if intensity > 0.0 { 0.001 } else { 0.0 }, MOST_INTENSITY));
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
