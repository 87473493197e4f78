// As in `materials.rs`. For each material: its colour and opacity, then roughness, metalness, glow and flags, then the
// colour of its glow and its cutoff, then its tile's width.
@group(0) @binding(1) var<uniform> materials: array<vec4u, 1024>;
// Its texture and its glow texture. Each is its layer from one, its array and its sampler, and then its size.
@group(1) @binding(3) var<uniform> textures: array<vec4u, 1024>;
@group(1) @binding(4) var small_tiles: texture_2d_array<f32>;
@group(1) @binding(7) var large_tiles: texture_2d_array<f32>;
@group(1) @binding(5) var tile_sampler: sampler;

const HAS_GRID = 0x1000000u;
const BLENDED = 0x2000000u;
const CUT_OUT = 0x4000000u;
const SEPARATE_GLOW = 0x8000000u;

fn bytes_of(word: u32) -> vec4f {
    return vec4f(vec4u(word, word >> 8u, word >> 16u, word >> 24u) & vec4u(255u)) / 255.0;
}

fn size_of(texture: vec2u) -> vec2f {
    return vec2f(f32(texture.y & 65535u), f32(texture.y >> 16u));
}

// One sampler serves them all, so clamping, mirroring and square pixels are done here. `steps` are to the next pixels.
fn texel_of(texture: vec2u, place: vec2f, steps: mat2x2f) -> vec4f {
    if !TEXTURES || texture.x == 0u {
        return vec4f(1.0);
    }
    let is_large = (texture.x & 512u) != 0u;
    var uv = place;
    var slopes = steps;
    if texture.x >= 1024u {
        let side = f32(select(textureDimensions(small_tiles).x, textureDimensions(large_tiles).x, is_large));
        let size = min(size_of(texture), vec2f(side));
        let wrap = vec2u(texture.x >> 10u, texture.x >> 12u) & vec2u(3u);
        let filtering = texture.x >> 14u;
        let footprint = max(abs(steps[0]), abs(steps[1]));
        let is_crisp = filtering == 2u || (filtering == 1u && all(footprint * size < vec2f(1.0)));
        let margin = min(max(0.5 / size, footprint * f32(!is_crisp)), vec2f(0.5));
        uv = select(uv, 1.0 - abs(fract(uv * 0.5) * 2.0 - 1.0), wrap == vec2u(2u));
        uv = select(uv, clamp(uv, margin, 1.0 - margin), wrap != vec2u(0u));
        if is_crisp {
            uv = (floor((floor(fract(uv) * size) + 0.5) / size * side) + 0.5) / side;
            slopes = mat2x2f();
        }
    }
    let layer = (texture.x & 511u) - 1u;
    if is_large {
        return textureSampleGrad(large_tiles, tile_sampler, uv, layer, slopes[0], slopes[1]);
    }
    return textureSampleGrad(small_tiles, tile_sampler, uv, layer, slopes[0], slopes[1]);
}

struct Texels {
    colour: vec4f,
    glow: vec3f,
}

// On a solid or on terrain, `place` is in metres and a tile keeps its picture's proportions.
fn texels_of(id: u32, place: vec2f, steps: mat2x2f, is_in_metres: bool) -> Texels {
    if !TEXTURES {
        return Texels(vec4f(1.0), vec3f(1.0));
    }
    let pair = textures[id];
    let size = max(size_of(select(pair.zw, pair.xy, pair.x != 0u)), vec2f(1.0));
    let tile = bitcast<f32>(materials[id].w) * vec2f(1.0, select(1.0, size.y / size.x, is_in_metres));
    let scaled = mat2x2f(steps[0] / tile, steps[1] / tile);
    return Texels(texel_of(pair.xy, place / tile, scaled), texel_of(pair.zw, place / tile, scaled).rgb);
}
