@group(1) @binding(0) var shadow_map: texture_depth_2d;
@group(1) @binding(1) var shadow_sampler: sampler_comparison;

const SUN = vec3f(1.6, 1.4, 1.12);
const SKY_LIGHT = vec3f(0.35, 0.43, 0.58);
const GROUND_LIGHT = vec3f(0.25, 0.235, 0.225);
const HORIZON = vec3f(0.46, 0.54, 0.64);

// How much of the sun reaches a point, from zero to one.
fn sunlit(position: vec3f, normal: vec3f) -> f32 {
    if globals.shadow_texel == 0.0 {
        return 1.0;
    }
    // Lifting the point off its surface keeps the surface from shading itself.
    let clip = (globals.to_shadow * vec4f(position + normal * globals.shadow_texel * 2.0, 1.0)).xyz;
    let outside = smoothstep(0.88, 0.99, max(abs(clip.x), abs(clip.y)));
    if outside >= 1.0 || clip.z <= 0.0 {
        return 1.0;
    }
    let uv = clip.xy * vec2f(0.5, -0.5) + 0.5;
    let texel = 1.0 / 2048.0;
    let lit = textureSampleCompareLevel(shadow_map, shadow_sampler, uv + vec2f(-1.1, -0.45) * texel, clip.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv + vec2f(0.45, -1.1) * texel, clip.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv + vec2f(1.1, 0.45) * texel, clip.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv + vec2f(-0.45, 1.1) * texel, clip.z)
        + textureSampleCompareLevel(shadow_map, shadow_sampler, uv, clip.z);
    return mix(lit / 5.0, 1.0, outside);
}

fn light_on(position: vec3f, normal: vec3f) -> vec3f {
    // Walls differ by the way they face, so that a room reads with no sun in it.
    let ambient = mix(GROUND_LIGHT, SKY_LIGHT, normal.y * 0.5 + 0.5) * (1.0 + 0.16 * normal.z - 0.05 * normal.x - 0.12 * abs(normal.x));
    let facing = dot(normal, globals.toward_sun);
    if facing <= 0.0 {
        return ambient;
    }
    return ambient + SUN * facing * sunlit(position, normal);
}

fn hazed(colour: vec3f, position: vec3f) -> vec3f {
    let depth = length(position) / globals.haze_distance * (1.0 - globals.orthographic);
    return mix(HORIZON, colour, exp(-depth * sqrt(depth) * 2.0));
}

// Rolls highlights off, then encodes for the screen.
fn tone_mapped(colour: vec3f) -> vec3f {
    return pow(1.0 - exp(-colour * (1.0 + 0.55 * colour)), vec3f(1.0 / 2.2));
}

// The coverage of lines one pixel wide at every `step`. They fade out before they get dense enough to shimmer.
fn grid_lines(place: vec2f, per_pixel: vec2f, step: f32) -> f32 {
    let width = max(per_pixel * globals.pixel_ratio / step, vec2f(1e-6));
    let pixels = abs(fract(place / step + 0.5) - 0.5) / width;
    let lines = saturate(1.1 - pixels) * (1.0 - smoothstep(vec2f(0.03), vec2f(0.22), width));
    return max(lines.x, lines.y);
}
