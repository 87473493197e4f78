// The colour of a surface. All that is the same across a face is worked out at its corners.

const WALL = vec3f(0.6, 0.54, 0.46);
const FLOOR = vec3f(0.33, 0.335, 0.335);
// As in `materials.rs`.
const MATT_ROUGHNESS = 0.79;

// The screen colour, squared, with what the editor adds.
fn shown(light: vec3f, position: vec3f, normal: vec3f, bits: vec3u) -> vec3f {
    // Seen straight down, all floors would be alike. So the higher are lighter.
    let height = f32(globals.origin_metres.y) + globals.origin_fraction.y + position.y;
    var share = 1.0 + f32(globals.forward.y < -0.999) * globals.orthographic * 0.8 * height / (abs(height) + 4.0);
    // Where the editor leaves a ceiling out, the walls show dark, as they do in a floor plan.
    if !BLOCKS && (bits.x & WALL_TOP) != 0u && globals.as_played == 0.0 && normal.y > 0.5 {
        share *= mix(0.6, 0.15, globals.orthographic);
    }
    let colour = tone_mapped(light * share);
    let tinted = mix(colour, ACCENT * (0.45 + colour.g * 0.7), selection_tint(bits));
    return squared(mix(tinted, vec3f(0.27, 0.3, 0.35), 0.72 * dimming(bits.x)));
}

fn bare_colour(normal: vec3f) -> vec3f {
    return mix(WALL, FLOOR, smoothstep(0.6, 0.9, normal.y));
}

// What little a matt surface mirrors is much the same from every side.
fn sheen(light: Light) -> vec3f {
    return 0.045 * light.ambient + 0.013 * light.sun;
}

// Within a step of 255 of the power 2.2, and far cheaper.
fn linear_of(word: u32) -> vec3f {
    let colour = bytes_of(word).rgb;
    let root = sqrt(colour);
    return colour * colour * (0.38 + root * (0.89 - 0.27 * root));
}

fn coated(surface: Surface) -> Surface {
    if !LIT {
        return surface;
    }
    let material = materials[surface.bits.z];
    let is_painted = surface.bits.z != 0u;
    let is_smooth = ROUND && (surface.bits.y & NO_CREASES) != 0u;
    let colour = select(select(bare_colour(surface.normal), vec3f(0.55), is_smooth), linear_of(material.x), is_painted);
    let finish = bytes_of(material.y);
    let has_grid = (surface.bits.y & 7u) != 0u && (!is_painted || (material.y & HAS_GRID) != 0u);
    let lines = vec2f(f32(has_grid), 0.66 * f32(!is_smooth)) * (1.0 - 0.72 * dimming(surface.bits.x));

    var coat = surface;
    coat.colour = vec4f(colour, select(1.0, bytes_of(material.x).a, is_painted));
    coat.finish = vec4f(lines, select(1.0, finish.x, is_painted), finish.y);
    coat.glow = select(colour, linear_of(material.z), (material.y & SEPARATE_GLOW) != 0u) * (finish.z * finish.z * 10.0);
    coat.haze = squared(mix(tone_mapped(globals.horizon), vec3f(0.27, 0.3, 0.35), 0.72 * dimming(surface.bits.x)));
    if BY_FACE {
        let light = open_light(surface.normal);
        let lit = colour * (light.ambient + light.sun) + coat.glow + sheen(light) * f32(is_painted);
        coat.colour = vec4f(shown(lit, surface.position, surface.normal, surface.bits), 1.0);
    }
    return coat;
}

// Adds the grid, the edges and the haze to what `shown` gave.
fn lined(colour: vec3f, position: vec3f, grid: vec2f, creases: vec3f, strengths: vec2f, haze: vec3f) -> vec3f {
    let width = fwidth(grid) * globals.pixel_ratio + 1e-6;
    let squares = floor(grid + 0.001);
    let checker = (fract((squares.x + squares.y) * 0.5) - 0.25) * saturate(1.2 - 4.0 * max(width.x, width.y));
    let pattern = 1.0 + (checker * 0.09 - 0.2 * grid_lines(grid, width)) * strengths.x;
    let edge = 1.0 - 0.93 * strengths.y * edge_line(creases, 1.25 + 0.5 * globals.orthographic);
    let clear = clearness(position);
    cut_away(position);
    return sqrt(colour * (pattern * edge * clear) + haze * (1.0 - clear));
}

// For `BY_FACE`. It takes no more of a `Surface` than it needs.
@fragment
fn shade_face(
    @location(0) position: vec3f,
    @location(2) grid: vec2f,
    @location(3) creases: vec3f,
    @location(5) colour: vec4f,
    @location(6) @interpolate(flat, either) finish: vec4f,
    @location(8) @interpolate(flat, either) haze: vec3f,
) -> @location(0) vec4f {
    return vec4f(lined(colour.rgb, position, grid, creases, finish.xy, haze), 1.0);
}

// What a glossy surface shows of the sun, and of the sky or a probe's picture.
fn gloss(tint: vec3f, roughness: f32, light: Light, position: vec3f, normal: vec3f, toward_eye: vec3f) -> vec3f {
    let mirrored = reflect(-toward_eye, normal);
    let horizon = smoothstep(-0.02 - roughness, 0.02 + roughness, mirrored.y);
    let sky = mix(ground_light() * 0.5, sky_colour(mirrored) * 1.3, horizon) * light.open * 0.95;
    let seen = probed(position, mirrored, roughness);
    let world = mix(mix(sky, seen.rgb, seen.a), light.ambient, roughness);
    let slant = 1.0 - saturate(dot(normal, toward_eye));
    let grazing = slant * slant * slant * slant * slant * (1.0 - roughness);
    return light.sun * glint(roughness, normal, toward_eye, globals.toward_sun) * tint + world * mix(tint, vec3f(1.0), grazing);
}

@fragment
fn shade(surface: Surface) -> @location(0) vec4f {
    return vec4f(shaded(surface).rgb, 1.0);
}

// With its opacity.
fn shaded(surface: Surface) -> vec4f {
    let normal = normal_of(surface);
    var own = vec4f(1.0);
    var glow = surface.glow;
    if ROUND {
        // Terrain darkens toward earth as it steepens, so that its shape reads under any sun.
        let steepness = smoothstep(0.0, 0.3, 1.0 - normal.y) * f32(surface.bits.y > NO_CREASES);
        let colour = select(vec3f(1.0), surface.creases, (surface.bits.y & NO_CREASES) != 0u);
        own = vec4f(colour * mix(vec3f(1.0), vec3f(0.8, 0.45, 0.55), sqrt(steepness)), 1.0);
    }
    if ROUND || TEXTURES {
        let texels = texels_of(surface.bits.z, surface.grid, mat2x2f(dpdx(surface.grid), dpdy(surface.grid)), is_in_metres(surface));
        own *= texels.colour;
        glow *= select(own.rgb, texels.glow, (materials[surface.bits.z].y & SEPARATE_GLOW) != 0u);
    }
    let albedo = own * surface.colour;
    let roughness = surface.finish.z;
    let metalness = surface.finish.w;
    let light = light_on(surface.pixel.xy, surface.position, normal);
    let toward_eye = -mix(normalize(surface.position), globals.forward, globals.orthographic);
    let lamplit = lamplight(surface.position, normal, toward_eye, roughness);
    var mirrored = (sheen(light) + 0.013 * lamplit.diffuse) * f32(surface.bits.z != 0u);
    if GLOSS && (roughness < MATT_ROUGHNESS || metalness > 0.0) {
        let tint = mix(vec3f(0.04), albedo.rgb, metalness);
        mirrored = lamplit.gloss * tint + gloss(tint, roughness, light, surface.position, normal, toward_eye);
    }
    let lit = albedo.rgb * (light.ambient + light.sun + lamplit.diffuse) * (1.0 - metalness) + glow + mirrored;
    let colour = shown(lit, surface.position, normal, surface.bits);
    return vec4f(lined(colour, surface.position, surface.grid, surface.creases, surface.finish.xy, surface.haze), albedo.a);
}
