use blockyard_level::{Colour, Image, Material};
use glam::DVec3;

use crate::import::draft::Draft;

/// Gives `material` the light that it emits. That is its own colour and texture wherever those will do.
pub(super) fn with_glow(material: Material, emitted: DVec3, texture: Option<Image>, draft: &mut Draft) -> Material {
    let (base, emitted) = (DVec3::from(material.colour.to_linear()), emitted.clamp(DVec3::ZERO, DVec3::splat(1e6)));
    let (brightest, tidy) = (emitted.max_element(), |glow: f64| (glow.min(10.0) * 100.0).round() / 100.0);
    if brightest > 10.01 {
        draft.note("A glow over 10 was dimmed to that.");
    }
    let share = brightest / base.max_element().max(1e-9);
    if brightest == 0.0
        || (texture == material.texture && share <= 10.01 && emitted.abs_diff_eq(base * share, 0.01 * brightest))
    {
        return Material { glow: tidy(share), ..material };
    }
    let colour = Colour::from_linear((emitted / brightest.max(1.0)).into());
    let glow_colour = Some(colour).filter(|it| *it != Colour::WHITE || texture.is_none());
    Material { glow: tidy(brightest.max(1.0)), glow_colour, glow_texture: texture, ..material }
}
