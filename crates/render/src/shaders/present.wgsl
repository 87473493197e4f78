@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var picture_sampler: sampler;

struct Spot {
    @builtin(position) pixel: vec4f,
    @location(0) uv: vec2f,
    @location(1) texel: vec2f,
}

@vertex
fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return corner(index);
}

fn corner(index: u32) -> vec4f {
    return vec4f(vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

@vertex
fn place(@builtin(vertex_index) index: u32) -> Spot {
    let uv = corner(index).xy * vec2f(0.5, -0.5) + 0.5;
    return Spot(corner(index), uv, uv * vec2f(textureDimensions(picture)));
}

@fragment
fn copy(@location(1) texel: vec2f) -> @location(0) vec4f {
    return textureLoad(picture, vec2i(texel), 0);
}

// For a screen with more pixels than were drawn.
@fragment
fn stretch(@location(0) uv: vec2f) -> @location(0) vec4f {
    return textureSampleLevel(picture, picture_sampler, uv, 0.0);
}

// The blend constant is the colour.
@fragment
fn fill() -> @location(0) vec4f {
    return vec4f(1.0);
}
