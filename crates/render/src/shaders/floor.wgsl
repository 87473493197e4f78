struct Quad {
    @location(0) metres: vec3i,
    @location(1) fraction: vec3f,
    @location(2) size: vec2f,
    @location(3) heights: vec4f,
    @location(4) colours: vec4u,
    @location(5) seconds: vec4f,
    @location(6) leads: vec4f,
}

struct Spot {
    @builtin(position) pixel: vec4f,
    @location(0) colour: vec4f,
    @location(1) times: vec2f,
    @location(2) position: vec3f,
}

@vertex
fn place_floor(@builtin(vertex_index) index: u32, quad: Quad) -> Spot {
    // The corners 0, 2, 1 and 1, 2, 3.
    let corner = (0x321120u >> (4u * index)) & 3u;
    let offset = vec3f(quad.size.x * f32(corner & 1u), quad.heights[corner] + 0.05, quad.size.y * f32(corner >> 1u));
    let position = vec3f(quad.metres - globals.origin_metres) + (quad.fraction - globals.origin_fraction) + offset;
    // Brought toward the eye by a few pixels, it shows over a floor that is far off.
    let away = mix(normalize(position), globals.forward, globals.orthographic);
    let lifted = position - away * 2.0 * pixel_at(length(position));
    let colour = vec4f((vec4u(quad.colours[corner]) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u)) / 255.0;
    return Spot(globals.to_clip * vec4f(lifted, 1.0), colour, vec2f(quad.seconds[corner], quad.leads[corner]), position);
}

@fragment
fn shade(spot: Spot) -> @location(0) vec4f {
    let change = max(fwidth(spot.times), vec2f(1e-6)) * globals.pixel_ratio;
    // Lines that would crowd each other fade out.
    let second = saturate(1.0 - abs(spot.times.x - round(spot.times.x)) / change.x) * saturate(1.5 - 8.0 * change.x) * step(0.5, spot.times.x);
    let meeting = saturate(2.5 - abs(spot.times.y) / change.y) * step(2e-6 * globals.pixel_ratio, change.y);
    cut_away(spot.position);
    return mix(mix(spot.colour, vec4f(0.05, 0.05, 0.1, 0.8), 0.55 * second), vec4f(1.0), meeting) * vec4f(1.0, 1.0, 1.0, in_depth_range(spot.position));
}
