@group(1) @binding(0) var shadow_map: texture_depth_2d;
@group(1) @binding(1) var shadow_sampler: sampler_comparison;
@group(1) @binding(2) var occlusion: texture_2d<u32>;

// How much of the sun reaches a point, from zero to one.
fn sunlit(position: vec3f, normal: vec3f) -> f32 {
    if  globals.shadow_texel == 0.0 {
        return 1.0;
    }
    // Lifting the point off its surface keeps the surface from shading itself.
    let clip = (globals.to_shadow * vec4f(position + normal * globals.shadow_texel * 2.4, 1.0)).xyz;
    let outside = smoothstep(0.88, 0.99, max(abs(clip.x), abs(clip.y)));
    if outside >= 1.0 || clip.z <= 0.0 {
        return 1.0;
    }
    let uv = clip.xy * vec2f(0.5, -0.5) + 0.5;
    let texel = 1.0 / 2048.0;
    var lit = 0.0;
    for (var tap = 0; tap < 9; tap++) {
        lit += textureSampleCompareLevel(shadow_map, shadow_sampler, uv + vec2f(f32(tap % 3 - 1), f32(tap / 3 - 1)) * texel, clip.z);
    }
    return mix(lit / 9.0, 1.0, outside);
}

// How much of the sky reaches a point. Of the four nearest texels, those on the same surface count.
fn openness(pixel: vec2f, position: vec3f) -> f32 {
    if  globals.has_occlusion == 0.0 {
        return 1.0;
    }
    let size = vec2i(textureDimensions(occlusion));
    let at = pixel / globals.size * vec2f(size) - 0.5;
    var sum = vec2f(255.0, 1.0) * 1e-3;
    for (var index = 0; index < 4; index++) {
        let corner = floor(at) + vec2f(f32(index & 1), f32(index >> 1u));
        let texel = textureLoad(occlusion, clamp(vec2i(corner), vec2i(0), size - 1), 0).x;
        let near = 1.05 - abs(corner - at);
        sum += vec2f(f32(texel & 255u), 1.0) * near.x * near.y * likeness(dot(position, globals.forward), bitcast<f32>(texel & 0xFFFFFF00u));
    }
    return sum.x / sum.y / 255.0;
}

// What the ground throws back up of the sky.
fn ground_light() -> vec3f {
    return dot(globals.horizon, vec3f(0.25, 0.6, 0.15)) * vec3f(0.64, 0.58, 0.53);
}

struct Light {
    ambient: vec3f,
    sun: vec3f,
    // How much of the sky reaches the point.
    open: f32,
}

// With nothing in the way.
fn open_light(normal: vec3f) -> Light {
    // Walls differ by the way they face, so that a room reads with no sun in it.
    let sky = mix(ground_light(), globals.horizon * 0.96, normal.y * 0.5 + 0.5) * (1.0 + 0.16 * normal.z - 0.05 * normal.x - 0.12 * abs(normal.x));
    return Light(sky, globals.sun * max(dot(normal, globals.toward_sun), 0.0), 1.0);
}

fn light_on(pixel: vec2f, position: vec3f, normal: vec3f) -> Light {
    let light = open_light(normal);
    if !FULL_QUALITY {
        return light;
    }
    let open = openness(pixel, position);
    if dot(normal, globals.toward_sun) <= 0.0 {
        return Light(light.ambient * open, light.sun, open);
    }
    return Light(light.ambient * open, light.sun * sunlit(position, normal) * mix(open, 1.0, 0.55), open);
}

fn sky_colour(direction: vec3f) -> vec3f {
    return mix(globals.horizon, globals.zenith, pow(saturate(direction.y), 0.6));
}

// How much of a point shows through the haze and the fog. The power stands in for `exp`, which costs far more.
fn clearness(position: vec3f) -> f32 {
    let metres = length(position) * (1.0 - globals.orthographic);
    let depth = metres / globals.haze_distance;
    let eighth = 8.0 / (8.0 + depth * sqrt(depth) * 2.0 + metres * globals.fog);
    let quarter = eighth * eighth;
    let half = quarter * quarter;
    return half * half;
}

// Rolls highlights off, then encodes for the screen: `pow(1 - exp(-x * (1 + 0.55 * x)), 1 / 2.2)`.
// This polynomial is within about one step of 255 of that, and far cheaper.
fn tone_mapped(light: vec3f) -> vec3f {
    let root = sqrt(clamp(light * globals.exposure, vec3f(0.0), vec3f(2.55)));
    return root * (1.27517 + root * (-0.76415 + root * (1.09631 + root * (-0.98506 + root * 0.27509))));
}

// The light that `tone_mapped` gave a colour for.
fn untoned(colour: vec3f) -> vec3f {
    let rolled = -log(1.0 - min(pow(colour, vec3f(2.2)), vec3f(0.998)));
    return (sqrt(1.0 + 2.2 * rolled) - 1.0) / 1.1 / globals.exposure;
}

// A screen colour's square is about its light, so lines and haze can be mixed in after the tone map.
fn squared(colour: vec3f) -> vec3f {
    return colour * colour;
}

// The coverage of lines one pixel wide at every whole number of `place`, which changes by `width` across one.
// They fade out before they get dense enough to shimmer.
fn grid_lines(place: vec2f, width: vec2f) -> f32 {
    let lines = saturate(1.1 - abs(place - round(place)) / width) * saturate(1.3 - 6.4 * width);
    return max(lines.x, lines.y);
}
