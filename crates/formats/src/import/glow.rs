use glam::DVec3;

/// A material glows in its own colour, so one that emits more than it reflects takes the colour of its light.
pub(super) fn colour_and_glow(base: DVec3, emitted: DVec3, is_textured: bool) -> (DVec3, f64) {
    let brightest = emitted.max_element().clamp(0.0, 1e6);
    let colour = if brightest > 0.0 && brightest >= base.max_element() && !is_textured {
        emitted / brightest.max(1.0)
    } else {
        base
    };
    (colour, ((brightest / colour.max_element().max(1e-6)).min(10.0) * 100.0).round() / 100.0)
}
