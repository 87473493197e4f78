struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) grid: vec2f,
    @location(3) surface: u32,
    @location(4) style: u32,
}

struct Instance {
    @location(5) metres: vec3i,
    @location(6) fraction: vec3f,
    @location(7) rotation: vec4f,
    @location(8) size: vec3f,
    @location(9) style: u32,
    // Ten bits for the material of each face.
    @location(10) paint: vec2u,
}

// Of an item in a `TextureTable`.
fn table_place(index: u32) -> vec2u {
    return vec2u(index & 2047u, index >> 11u);
}

fn turned(rotation: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

// Both are relative to the eye.
fn centre_of(instance: Instance) -> vec3f {
    return vec3f(instance.metres - globals.origin_metres) + (instance.fraction - globals.origin_fraction);
}

fn placed(vertex: Vertex, instance: Instance) -> vec3f {
    return centre_of(instance) + turned(instance.rotation, vertex.position * instance.size);
}

fn dimming(style: u32) -> f32 {
    return select(globals.dimmed, 0.0, (style & IN_FOCUS) != 0u);
}

fn beyond_slice(position: vec3f) -> f32 {
    return dot(globals.slice, vec4f(position, 1.0));
}

// Two ranges of depth overlap a little, and what is blended must show in only one.
fn in_depth_range(position: vec3f) -> f32 {
    return step(globals.nearest_blended, dot(position, globals.forward));
}
