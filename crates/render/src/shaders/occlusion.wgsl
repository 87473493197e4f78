// Ambient occlusion, at half the target's size. Its textures hold integers, which WebGL2 can both draw and read.

// For `gather`, depth and normal. For `smooth_out`, depth with the openness in its last eight bits.
@group(1) @binding(0) var source: texture_2d<u32>;

const REACH = 1.1;
const SAMPLES = 12;

struct Point {
    position: vec3f,
    normal: vec3f,
    depth: f32,
}

fn texel_at(pixel: vec2i) -> vec2u {
    return textureLoad(source, clamp(pixel, vec2i(0), vec2i(textureDimensions(source)) - 1), 0).xy;
}

// Where no body was drawn, it is on the ground, or else as far as the sky.
fn point_at(pixel: vec2i) -> Point {
    let texel = texel_at(pixel);
    let sight = sight_through(((vec2f(pixel) + 0.5) / vec2f(textureDimensions(source)) - 0.5) * vec2f(2.0, -2.0));
    let height = f32(globals.origin_metres.y) + globals.origin_fraction.y + sight.start.y;
    let to_ground = select(1e9, -height / sight.step.y, sight.step.y < -1e-3 && (height > 0.0 || globals.orthographic == 1.0));
    let depth = select(to_ground, bitcast<f32>(texel.x), texel.y != 0u);
    let packed = vec3f(vec3u(texel.y, texel.y >> 10u, texel.y >> 20u) & vec3u(1023u)) / 511.0 - 1.0;
    return Point(sight.start + sight.step * depth, select(vec3f(0.0, 1.0, 0.0), packed, texel.y != 0u), depth);
}

@fragment
fn gather(screen: Screen) -> @location(0) u32 {
    let pixel = vec2i(screen.pixel.xy);
    let here = point_at(pixel);
    let radius = min(REACH / pixel_at(here.depth), globals.size.y * 0.2) / 2.0;
    var hidden = 0.0;
    if radius > 1.0 && here.depth < 1e8 {
        // Each pixel of a four by four tile turns the spiral differently, and `smooth_out` averages a tile.
        let phase = f32((((pixel.x + pixel.y) & 3) << 2u) + (pixel.x & 3)) / 16.0;
        for (var index = 0; index < SAMPLES; index++) {
            let angle = f32(index) * 2.39996 + phase * 6.28319;
            let out = 1.0 + radius * (f32(index) + fract(phase * 5.0)) / f32(SAMPLES);
            let toward = point_at(pixel + vec2i(round(vec2f(cos(angle), sin(angle)) * out))).position - here.position;
            let span = max(length(toward), 1e-4);
            hidden += saturate(dot(toward, here.normal) / span - 0.08) * saturate(2.0 - span / REACH);
        }
    }
    let open = max(1.0 - 2.6 * hidden / f32(SAMPLES), 0.3);
    return (bitcast<u32>(here.depth) & 0xFFFFFF00u) | u32(open * 255.0);
}

@fragment
fn smooth_out(screen: Screen) -> @location(0) u32 {
    let own = texel_at(vec2i(screen.pixel.xy)).x & 0xFFFFFF00u;
    var sum = vec2f(0.0);
    for (var index = 0; index < 16; index++) {
        let other = texel_at(vec2i(screen.pixel.xy) + vec2i(index & 3, index >> 2u) - 2).x;
        sum += vec2f(f32(other & 255u), 1.0) * likeness(bitcast<f32>(own), bitcast<f32>(other & 0xFFFFFF00u));
    }
    return own | u32(clamp(sum.x / max(sum.y, 1e-3) + 0.5, 0.0, 255.0));
}
