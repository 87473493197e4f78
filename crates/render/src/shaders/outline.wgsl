// Outlines from the mask, which ignores walls. The primary's is wider and has a white core.

@group(1) @binding(0) var mask: texture_2d<f32>;

fn mask_at(pixel: vec2f) -> vec3f {
    let last = vec2i(textureDimensions(mask)) - 1;
    return textureLoad(mask, clamp(vec2i(pixel), vec2i(0), last), 0).rgb;
}

@fragment
fn shade(screen: Screen) -> @location(0) vec4f {
    let here = mask_at(screen.pixel.xy);
    var selected = 0.0;
    var primary_core = 0.0;
    var primary_rim = 0.0;
    var hovered = 0.0;
    for (var step = 0; step < 8; step++) {
        let angle = f32(step) * 0.7853982 + 0.39;
        let offset = vec2f(cos(angle), sin(angle)) * globals.pixel_ratio;
        let near = mask_at(screen.pixel.xy + offset * 1.3);
        let far = mask_at(screen.pixel.xy + offset * 2.9);
        selected += f32(near.r != here.r);
        primary_core += f32(near.g < here.g);
        primary_rim += f32(far.g > here.g);
        hovered += f32(near.b != here.b);
    }
    // Counting the taps that differ softens the steps along a slanted line.
    let core = saturate(primary_core / 2.5);
    let strong = max(saturate(selected / 2.5), saturate(primary_rim / 2.5));
    let faint = 0.45 * saturate(hovered / 2.5);
    let colour = select(vec3f(1.0), mix(ACCENT, vec3f(1.0), core), strong > 0.0);
    return vec4f(colour, select(faint, strong, strong > 0.0));
}
