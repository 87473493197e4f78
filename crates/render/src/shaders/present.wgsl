@group(0) @binding(0) var picture: texture_2d<f32>;

struct Spot {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
}

@vertex
fn place(@builtin(vertex_index) index: u32) -> Spot {
    let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Spot(vec4f(uv * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0), uv);
}

fn texel(at: vec2f) -> vec4f {
    return textureLoad(picture, vec2u(clamp(at, vec2f(0.0), vec2f(textureDimensions(picture)) - 1.0)), 0);
}

@fragment
fn copy(spot: Spot) -> @location(0) vec4f {
    return texel(spot.uv * vec2f(textureDimensions(picture)));
}

// For a screen with more pixels than were drawn.
@fragment
fn stretch(spot: Spot) -> @location(0) vec4f {
    let at = spot.uv * vec2f(textureDimensions(picture)) - 0.5;
    let first = floor(at);
    let upper = mix(texel(first), texel(first + vec2f(1.0, 0.0)), fract(at.x));
    return mix(upper, mix(texel(first + vec2f(0.0, 1.0)), texel(first + 1.0), fract(at.x)), fract(at.y));
}
