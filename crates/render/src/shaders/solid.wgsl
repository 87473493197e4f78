const WALL = vec3f(0.6, 0.54, 0.46);
const FLOOR = vec3f(0.33, 0.335, 0.335);
// As in `vertex.rs`.
const GRID_PERIOD = 960.0;
const BAKED = 64u;
const LID = 128u;
const SMOOTH = 262144u;
const COPY = 524288u;
const CEILING = 1048576u;
// Added to the face of a smooth surface.
const NO_CREASES = 8u;

struct Surface {
    @builtin(position) pixel: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) grid: vec2f,
    // Each part falls to zero along one of the triangle's creases. Where there are none, it is the colour.
    // On a plain block, it is the place on the face, from its middle.
    @location(3) creases: vec3f,
    // The style, the face (from one to six, zero on a bevel, seven in a cut) and the material.
    @location(4) @interpolate(flat, either) bits: vec3u,
}

// Where a corner is on the grid, as `grid_place` gives it for a baked solid.
fn grid_of(vertex: Vertex, instance: Instance) -> vec2f {
    // The world's grid runs on from solid to solid. A turned one has its own, from a corner.
    let is_turned = any(instance.rotation.xyz != vec3f(0.0));
    let is_baked = (vertex.surface & BAKED) != 0u;
    if is_baked && (is_turned || (vertex.surface & COPY) == 0u) {
        return vertex.grid;
    }
    let in_world = vec3f(instance.metres) - floor(vec3f(instance.metres) / GRID_PERIOD + 0.5) * GRID_PERIOD + instance.fraction;
    let place = vertex.position * instance.size + select(in_world, instance.size * 0.5, is_turned);
    let right = normalize(select(cross(vec3f(0.0, 1.0, 0.0), vertex.normal), vec3f(1.0, 0.0, 0.0), abs(vertex.normal.y) > 0.9999));
    return vec2f(dot(place, right), dot(place, cross(right, vertex.normal)));
}

fn cube_material(instance: Instance, face: u32) -> u32 {
    return (select(instance.paint.x, instance.paint.y, face > 3u) >> ((face + 2u) % 3u * 10u)) & 1023u;
}

@vertex
fn place(vertex: Vertex, instance: Instance) -> Surface {
    return surface_of(vertex, instance);
}

fn surface_of(vertex: Vertex, instance: Instance) -> Surface {
    let position = placed(vertex, instance);
    let face = (vertex.surface >> 3u) & 7u;
    let is_baked = (vertex.surface & BAKED) != 0u;
    var pixel = globals.to_clip * vec4f(position, 1.0);
    if (vertex.surface & SMOOTH) != 0u {
        let normal = vertex.normal / instance.size;
        let material = select(instance.paint.x, (vertex.surface >> 8u) & 1023u, instance.paint.x == 0u);
        let colour = pow(bytes_of(vertex.style).rgb, vec3f(2.2));
        return Surface(pixel, position, turned(instance.rotation, normal / max(length(normal), 1e-12)), vertex.grid, colour, vec3u(instance.style, face | NO_CREASES, material));
    }
    // In a plan or an elevation, a cutter shows through the wall that it is in.
    if globals.orthographic == 1.0 && is_baked && ((vertex.style | instance.style) & OUTLINE_ONLY) != 0u {
        pixel.z = 0.999;
    }
    return Surface(
        select(pixel, OUT_OF_VIEW, (vertex.surface & LID) != 0u && globals.as_played == 0.0),
        position,
        turned(instance.rotation, vertex.normal),
        grid_of(vertex, instance),
        vec3f(vec3u(vertex.surface, vertex.surface >> 1u, vertex.surface >> 2u) & vec3u(1u)),
        vec3u(vertex.style | instance.style, face, select(cube_material(instance, face), (vertex.surface >> 8u) & 1023u, is_baked)),
    );
}

// The sun sees the lids that the camera does not.
@vertex
fn place_for_sun(vertex: Vertex, instance: Instance) -> @builtin(position) vec4f {
    return globals.to_clip * vec4f(placed(vertex, instance), 1.0);
}

// A smooth surface may have no normals, or be seen from its back.
fn normal_of(surface: Surface) -> vec3f {
    if BLOCKS {
        return surface.normal;
    }
    let flat = normalize(cross(normalize(dpdx(surface.position)), normalize(dpdy(surface.position))));
    if (surface.bits.y & NO_CREASES) == 0u {
        return normalize(surface.normal);
    }
    let facing = faceForward(flat, mix(surface.position, globals.forward, globals.orthographic), flat);
    if dot(surface.normal, surface.normal) < 1e-6 {
        return facing;
    }
    return normalize(surface.normal) * select(1.0, -1.0, dot(surface.normal, facing) < -0.2);
}

// The coverage of the edge line. It fades on faces so small that lines would be all there is.
fn edge_line(surface: Surface, width: f32) -> f32 {
    if BLOCKS {
        let per_pixel = max(fwidth(surface.creases.xy), vec2f(1e-7)) * globals.pixel_ratio;
        let lines = saturate(width - (0.5 - abs(surface.creases.xy)) / per_pixel) * (1.0 - 0.8 * smoothstep(vec2f(0.12), vec2f(0.5), per_pixel));
        return max(lines.x, lines.y);
    }
    let creases = surface.creases;
    let per_pixel = max(fwidth(creases), vec3f(1e-7)) * globals.pixel_ratio;
    let lines = saturate(width - creases / per_pixel) * (1.0 - 0.8 * smoothstep(vec3f(0.12), vec3f(0.5), per_pixel));
    return select(max(lines.x, max(lines.y, lines.z)), 0.0, (surface.bits.y & NO_CREASES) != 0u);
}

fn selection_tint(bits: vec3u) -> f32 {
    let is_selected_face = bits.y != 0u && bits.y == ((bits.x >> 4u) & 7u);
    // A material is dropped on what is selected, and should be seen in its own colour.
    let whole = select(0.14, 0.05, bits.z != 0u);
    return select(select(0.0, whole, (bits.x & SELECTED) != 0u), 0.5, is_selected_face) * (1.0 - globals.as_played);
}

// What a glossy surface shows of the sun, and of the sky or a probe's picture.
fn gloss(tint: vec3f, roughness: f32, light: Light, position: vec3f, normal: vec3f, toward_eye: vec3f) -> vec3f {
    let mirrored = reflect(-toward_eye, normal);
    let horizon = smoothstep(-0.02 - roughness, 0.02 + roughness, mirrored.y);
    let sky = mix(ground_light() * 0.5, sky_colour(mirrored) * 1.3, horizon) * light.open * 0.95;
    let seen = probed(position, mirrored, roughness);
    let world = mix(mix(sky, seen.rgb, seen.a), light.ambient, roughness);
    let grazing = pow(1.0 - saturate(dot(normal, toward_eye)), 5.0) * (1.0 - roughness);
    return light.sun * glint(roughness, normal, toward_eye, globals.toward_sun) * tint + world * mix(tint, vec3f(1.0), grazing);
}

// An imported mesh has coordinates of its own.
fn is_in_metres(surface: Surface) -> bool {
    return surface.bits.y != NO_CREASES;
}

@fragment
fn shade(surface: Surface) -> @location(0) vec4f {
    return vec4f(shaded(surface).rgb, 1.0);
}

// With its opacity.
fn shaded(surface: Surface) -> vec4f {
    let steps = mat2x2f(dpdx(surface.grid), dpdy(surface.grid));
    let per_pixel = abs(steps[0]) + abs(steps[1]);
    let edge = 1.0 - 0.66 * edge_line(surface, 1.25 + 0.5 * globals.orthographic);
    let normal = normal_of(surface);
    var own = vec3f(1.0);
    var bare = mix(WALL, FLOOR, smoothstep(0.6, 0.9, normal.y));
    if !BLOCKS {
        let is_smooth = (surface.bits.y & NO_CREASES) != 0u;
        // Terrain darkens toward earth as it steepens, so that its shape reads under any sun.
        let steepness = smoothstep(0.0, 0.3, 1.0 - normal.y) * f32(surface.bits.y > NO_CREASES);
        own = select(vec3f(1.0), surface.creases, is_smooth) * mix(vec3f(1.0), vec3f(0.8, 0.45, 0.55), sqrt(steepness));
        bare = select(bare, own * 0.55, is_smooth);
    }
    let light = light_on(surface.pixel.xy, surface.position, normal);
    let toward_eye = -mix(normalize(surface.position), globals.forward, globals.orthographic);
    var material = vec4u(0u);
    if PAINT {
        material = materials[surface.bits.z];
    }
    let finish = bytes_of(material.y);
    let lamplit = lamplight(surface.pixel.xy, surface.position, normal, toward_eye, finish.x);
    let diffuse = light.ambient + light.sun + lamplit.diffuse;

    let squares = floor(surface.grid + 0.001);
    let checker = (fract((squares.x + squares.y) * 0.5) - 0.25) * (1.0 - smoothstep(0.05, 0.3, max(per_pixel.x, per_pixel.y)));
    let pattern = (checker * 0.1 - 0.22 * grid_lines(surface.grid, per_pixel, 1.0)) * f32((surface.bits.y & 7u) != 0u);
    var lit = bare * (1.0 + pattern) * diffuse;
    var opacity = 1.0;
    if PAINT && surface.bits.z != 0u {
        let texels = texels_of(surface.bits.z, surface.grid, steps, is_in_metres(surface));
        let base = bytes_of(material.x);
        let albedo = own * pow(base.rgb, vec3f(2.2)) * texels.colour.rgb * (1.0 + pattern * f32((material.y & HAS_GRID) != 0u));
        var glow = albedo;
        if (material.y & SEPARATE_GLOW) != 0u {
            glow = pow(bytes_of(material.z).rgb, vec3f(2.2)) * texels.glow;
        }
        opacity = base.a * texels.colour.a;
        let tint = mix(vec3f(0.04), albedo, finish.y);
        lit = albedo * diffuse * (1.0 - finish.y) + glow * (finish.z * finish.z * 10.0) + lamplit.gloss * tint + gloss(tint, finish.x, light, surface.position, normal, toward_eye);
    }

    // Seen straight down, all floors would be alike. So the higher are lighter.
    let height = f32(globals.origin_metres.y) + globals.origin_fraction.y + surface.position.y;
    lit *= 1.0 + f32(globals.forward.y < -0.999) * globals.orthographic * 0.8 * height / (abs(height) + 4.0);
    // Where the editor leaves a ceiling out, the walls show dark, as they do in a floor plan.
    if !BLOCKS && (surface.bits.x & WALL_TOP) != 0u && globals.as_played == 0.0 && normal.y > 0.5 {
        lit *= mix(0.6, 0.15, globals.orthographic);
    }
    var colour = tone_mapped(hazed(lit * edge, surface.position));
    colour = mix(colour, ACCENT * (0.45 + colour.g * 0.7), selection_tint(surface.bits));
    cut_away(surface.position);
    return vec4f(mix(colour, vec3f(0.27, 0.3, 0.35), 0.72 * dimming(surface.bits.x)), opacity);
}

@fragment
fn shade_see_through(surface: Surface) -> @location(0) vec4f {
    let is_outline = (surface.bits.x & OUTLINE_ONLY) != 0u;
    let painted = select(vec3f(0.45, 0.75, 1.0), bytes_of(materials[surface.bits.z].x).rgb, surface.bits.z != 0u);
    let own = select(select(painted, vec3f(0.2, 0.8, 0.95), is_outline), vec3f(0.4, 0.95, 0.55), (surface.bits.x & MARKER) != 0u && surface.bits.z == 0u);
    // An area tints a plan, and elsewhere must not fog the view.
    let fill = select(0.16 + 0.25 * f32((surface.bits.x & MARKER) != 0u && surface.bits.z != 0u), 0.05 + 0.2 * globals.orthographic, (surface.bits.x & AREA) != 0u);
    let tint = selection_tint(surface.bits);
    let opacity = mix(select(fill, 0.0, is_outline) + tint * 0.4, select(0.9, 0.6 + 0.4 * globals.orthographic, is_outline), edge_line(surface, 1.1 + 0.5 * globals.orthographic)) * (1.0 - 0.7 * dimming(surface.bits.x));
    cut_away(surface.position);
    return vec4f(mix(own, ACCENT, tint * 2.0), opacity);
}

@fragment
fn depth_and_normal(surface: Surface) -> @location(0) vec2u {
    return packed_depth_and_normal(surface);
}

fn packed_depth_and_normal(surface: Surface) -> vec2u {
    let normal = vec3u(normal_of(surface) * 511.0 + 511.5);
    cut_away(surface.position);
    return vec2u(bitcast<u32>(dot(surface.position, globals.forward)), normal.x | (normal.y << 10u) | (normal.z << 20u));
}

@fragment
fn mask_selected(surface: Surface) -> @location(0) vec4f {
    cut_away(surface.position);
    return vec4f(f32((surface.bits.x >> 8u) & 255u) / 255.0, f32((surface.bits.x & PRIMARY) != 0u), 0.0, 1.0);
}

@fragment
fn mask_hovered(surface: Surface) -> @location(0) vec4f {
    cut_away(surface.position);
    return vec4f(1.0);
}
