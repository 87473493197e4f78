// Point and spot lights, and reflection probes.

// As in `lamps/grid.rs`: two texels for each lamp, and for each cell of space the lamps that reach it.
@group(1) @binding(8) var lamp_records: texture_2d<u32>;
@group(1) @binding(9) var lamp_lists: texture_2d<u32>;
@group(1) @binding(10) var lamp_shadows: texture_depth_2d;
@group(1) @binding(6) var probe_atlas: texture_2d<f32>;

struct Lamplight {
    diffuse: vec3f,
    gloss: vec3f,
}

// How strongly a light from one direction glints toward the eye.
fn glint(roughness: f32, normal: vec3f, toward_eye: vec3f, toward_light: vec3f) -> f32 {
    let spread = max(roughness * roughness * roughness * roughness, 1e-4);
    let middle = saturate(dot(normal, normalize(toward_eye + toward_light)));
    let lobe = middle * middle * (spread - 1.0) + 1.0;
    return min(spread / (4.0 * lobe * lobe), 40.0);
}

// For six views toward −Z, −X, +Z, +X, up and down: the place in the one that `way` is in, its depth there, and its number.
fn cube_place(way: vec3f) -> vec4f {
    let size = abs(way);
    var face = vec4f(way.x, -way.y, -way.z, 0.0);
    if size.y >= max(size.x, size.z) {
        face = select(vec4f(way.x, way.z, size.y, 5.0), vec4f(way.x, -way.z, size.y, 4.0), way.y > 0.0);
    } else if size.x >= size.z {
        face = select(vec4f(-way.z, -way.y, size.x, 1.0), vec4f(way.z, -way.y, size.x, 3.0), way.x > 0.0);
    } else if way.z > 0.0 {
        face = vec4f(-way.x, -way.y, size.z, 2.0);
    }
    return vec4f(face.xy / face.z, face.zw);
}

// How much of a lamp reaches a point that is `way` from it, as in `lamps/shadows.rs`.
fn unshaded(index: u32, range: f32, way: vec3f, normal: vec3f) -> f32 {
    let side = globals.lamp_face;
    let size = abs(way);
    // Lifting the point by two texels keeps its surface from shading itself.
    let place = cube_place(way + normal * (max(size.x, max(size.y, size.z)) * 4.4 / side + 0.003));
    let atlas = vec2f(textureDimensions(lamp_shadows));
    let number = index * 6u + u32(place.w);
    let columns = u32(atlas.x / side);
    let middle = (vec2f(f32(number % columns), f32(number / columns)) + 0.5) * side;
    let at = middle + place.xy * (0.5 * side - 1.5);
    let depth = globals.lamp_near * (range - place.z) / ((range - globals.lamp_near) * place.z);
    var lit = 0.0;
    for (var tap = 0; tap < 4; tap++) {
        lit += textureSampleCompareLevel(lamp_shadows, shadow_sampler, (at + vec2f(f32(tap & 1), f32(tap >> 1u)) - 0.5) / atlas, depth);
    }
    return select(lit / 4.0, 1.0, middle.y > atlas.y);
}

fn lamplight(position: vec3f, normal: vec3f, toward_eye: vec3f, roughness: f32) -> Lamplight {
    var sum = Lamplight(vec3f(0.0), vec3f(0.0));
    if !LAMPS {
        return sum;
    }
    let place = position + globals.lamp_eye;
    let mask = globals.lamp_cell_mask;
    let cell = vec3i(floor(place * globals.lamp_cell_scale)) & mask;
    let list = textureLoad(lamp_lists, table_place(u32((cell.z * (mask.y + 1) + cell.y) * (mask.x + 1) + cell.x)), 0).x;
    let end = (list >> 8u) + (list & 255u);
    for (var entry = list >> 8u; entry < end; entry++) {
        let index = textureLoad(lamp_lists, table_place(entry), 0).x;
        let sphere = bitcast<vec4f>(textureLoad(lamp_records, table_place(2u * index), 0));
        let offset = sphere.xyz - place;
        let squared = dot(offset, offset);
        let toward = offset * inverseSqrt(squared + 1e-9);
        let share = squared / (sphere.w * sphere.w);
        let fade = saturate(1.0 - share * share);
        var strength = saturate(dot(normal, toward)) * fade * fade * 1.5 / (squared + 0.5);
        if strength > 0.0 {
            let record = textureLoad(lamp_records, table_place(2u * index + 1u), 0);
            if SPOTS {
                let direction = vec3f(vec3u(record.w, record.w >> 10u, record.w >> 20u) & vec3u(1023u)) / 511.0 - 1.0;
                // The cosine at which a spot begins, and from that the one at which it has its full strength.
                let edge = bitcast<f32>(record.z);
                strength *= smoothstep(edge, mix(edge, 1.0, 0.43), -dot(toward, normalize(direction)));
            }
            if FULL_QUALITY && strength > 0.0 {
                strength *= unshaded(index, sphere.w, -offset, normal);
            }
            let root = vec3f(vec3u(record.y, record.y >> 10u, record.y >> 20u) & vec3u(1023u));
            let light = root * root * (bitcast<f32>(record.x) * strength);
            sum.diffuse += light;
            if GLOSS {
                sum.gloss += light * glint(roughness, normal, toward_eye, toward);
            }
        }
    }
    return sum;
}

// A row of the atlas holds one probe's six views.
fn probe_sample(row: u32, way: vec3f) -> vec3f {
    let place = cube_place(way);
    let within = clamp(place.xy * 0.5 + 0.5, vec2f(0.004), vec2f(0.996));
    return textureSampleLevel(probe_atlas, tile_sampler, (vec2f(place.w, f32(row)) + within) / vec2f(6.0, 8.0), 0.0).rgb;
}

// What the nearest probe saw along a mirrored ray, and how far it counts here.
fn probed(position: vec3f, mirrored: vec3f, roughness: f32) -> vec4f {
    if !PROBES {
        return vec4f(0.0);
    }
    var row = 0u;
    var nearest = 1.0;
    for (var index = 0u; index < globals.probe_count; index++) {
        let share = distance(position, globals.probes[index].xyz) / max(globals.probes[index].w, 1e-6);
        if share < nearest {
            row = index;
            nearest = share;
        }
    }
    if nearest >= 1.0 || roughness > 0.8 {
        return vec4f(0.0);
    }
    // The surroundings are taken to lie on the probe's sphere, so that reflections shift as the eye moves.
    let offset = position - globals.probes[row].xyz;
    let along = dot(offset, mirrored);
    let way = normalize(offset + mirrored * (sqrt(along * along - dot(offset, offset) + pow(globals.probes[row].w, 2.0)) - along));
    let side = normalize(cross(way, vec3f(0.36, 0.8, 0.48))) * roughness * roughness;
    let other = cross(way, side);
    let seen = probe_sample(row, way + side) + probe_sample(row, way - side) + probe_sample(row, way + other) + probe_sample(row, way - other);
    return vec4f(untoned(seen / 4.0), smoothstep(0.0, 0.15, 1.0 - nearest));
}
