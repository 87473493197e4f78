// Point and spot lights, and reflection probes.

struct Lamp {
    position: vec3f,
    range: f32,
    colour: vec3f,
    // The cosines at which a spot begins, and at which it is at its full strength.
    cone_edge: f32,
    direction: vec3f,
    cone_core: f32,
}

// As in `lamps.rs`. Each tile of the screen has a bit for each lamp that may reach it.
struct Lamps {
    all: array<Lamp, 128>,
    tiles: array<vec4u, 512>,
}

@group(0) @binding(1) var<uniform> lamps: Lamps;
@group(1) @binding(6) var probe_atlas: texture_2d<f32>;

const LAMP_TILES = vec2f(32.0, 16.0);

struct Lamplight {
    diffuse: vec3f,
    gloss: vec3f,
}

// How strongly a light from one direction glints toward the eye.
fn glint(roughness: f32, normal: vec3f, toward_eye: vec3f, toward_light: vec3f) -> f32 {
    let spread = max(pow(roughness, 4.0), 1e-4);
    let middle = saturate(dot(normal, normalize(toward_eye + toward_light)));
    let lobe = middle * middle * (spread - 1.0) + 1.0;
    return min(spread / (4.0 * lobe * lobe), 40.0);
}

fn lamplight(pixel: vec2f, position: vec3f, normal: vec3f, toward_eye: vec3f, roughness: f32) -> Lamplight {
    var sum = Lamplight(vec3f(0.0), vec3f(0.0));
    if !LAMPS {
        return sum;
    }
    let tile = vec2u(min(pixel / globals.size * LAMP_TILES, LAMP_TILES - 1.0));
    let words = lamps.tiles[tile.y * u32(LAMP_TILES.x) + tile.x];
    for (var word = 0u; word < 4u; word++) {
        var index = word * 32u;
        for (var bits = words[word]; bits != 0u; bits >>= 1u) {
            if (bits & 1u) != 0u {
                let lamp = lamps.all[index];
                let offset = lamp.position - position;
                let squared = dot(offset, offset);
                let toward = offset * inverseSqrt(squared + 1e-9);
                let fade = saturate(1.0 - squared * squared / pow(lamp.range, 4.0));
                let cone = smoothstep(lamp.cone_edge, lamp.cone_core, -dot(toward, lamp.direction));
                let light = lamp.colour * (saturate(dot(normal, toward)) * fade * fade * cone * 1.5 / (squared + 0.5));
                sum.diffuse += light;
                sum.gloss += light * glint(roughness, normal, toward_eye, toward);
            }
            index++;
        }
    }
    return sum;
}

// A row of the atlas holds the views toward −Z, −X, +Z, +X, up and down.
fn probe_sample(row: u32, way: vec3f) -> vec3f {
    let size = abs(way);
    var face = vec4f(way.x, -way.y, -way.z, 0.0);
    if size.y >= max(size.x, size.z) {
        face = select(vec4f(way.x, way.z, size.y, 5.0), vec4f(way.x, -way.z, size.y, 4.0), way.y > 0.0);
    } else if size.x >= size.z {
        face = select(vec4f(-way.z, -way.y, size.x, 1.0), vec4f(way.z, -way.y, size.x, 3.0), way.x > 0.0);
    } else if way.z > 0.0 {
        face = vec4f(-way.x, -way.y, size.z, 2.0);
    }
    let within = clamp(face.xy / face.z * 0.5 + 0.5, vec2f(0.004), vec2f(0.996));
    return textureSampleLevel(probe_atlas, tile_sampler, (vec2f(face.w, f32(row)) + within) / vec2f(6.0, 8.0), 0.0).rgb;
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
