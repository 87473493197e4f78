@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var picture_sampler: sampler;

struct Spot {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
    @location(1) opacity: f32,
    @location(2) position: vec3f,
}

@vertex
fn place(vertex: Vertex, instance: Instance) -> Spot {
    let position = placed(vertex, instance);
    // Brought toward the eye by a fraction of a pixel, it shows over a floor that it lies on.
    let away = mix(normalize(position), globals.forward, globals.orthographic);
    let lifted = position - away * 0.25 * pixel_at(length(position));
    let opacity = f32(instance.paint.x) / 255.0 * (1.0 - 0.7 * dimming(instance.style));
    return Spot(globals.to_clip * vec4f(lifted, 1.0), vertex.position.xz + 0.5, opacity, position);
}

@fragment
fn shade(spot: Spot) -> @location(0) vec4f {
    let colour = textureSample(picture, picture_sampler, spot.uv);
    cut_away(spot.position);
    return vec4f(colour.rgb, colour.a * spot.opacity * in_depth_range(spot.position));
}
