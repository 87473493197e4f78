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

@fragment
fn shade(spot: Spot) -> @location(0) vec4f {
    let size = vec2f(textureDimensions(picture));
    return textureLoad(picture, vec2u(min(spot.uv * size, size - 1.0)), 0);
}
