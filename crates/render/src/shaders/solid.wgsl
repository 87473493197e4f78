const WALL = vec3f(0.6, 0.54, 0.46);
const FLOOR = vec3f(0.33, 0.335, 0.335);

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) grid: vec3f,
    @location(3) surface: u32,
    @location(4) style: u32,
}

struct Instance {
    @location(5) metres: vec3i,
    @location(6) fraction: vec3f,
    @location(7) rotation: vec4f,
    @location(8) size: vec3f,
    @location(9) style: u32,
}

struct Surface {
    @builtin(position) pixel: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) grid: vec2f,
    // Each part falls to zero along one of the triangle's creases.
    @location(3) creases: vec3f,
    // The style, and the face from one to six or zero for none.
    @location(4) @interpolate(flat, either) bits: vec2u,
}

fn turned(rotation: vec4f, v: vec3f) -> vec3f {
    return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v);
}

@vertex
fn place(vertex: Vertex, instance: Instance) -> Surface {
    let centre = vec3f(instance.metres - globals.origin_metres) + (instance.fraction - globals.origin_fraction);
    let position = centre + turned(instance.rotation, vertex.position * instance.size);

    // The world's grid runs on from block to block. A turned block has its own, from a corner.
    let is_turned = any(instance.rotation.xyz != vec3f(0.0));
    let grid = vertex.grid * instance.size + select(instance.fraction + vec3f(instance.metres & vec3i(1)), instance.size * 0.5, is_turned);
    let face = vertex.surface >> 3u;
    let across_face = select(select(grid.xy, grid.xz, face <= 4u), grid.yz, face <= 2u);

    return Surface(
        globals.to_clip * vec4f(position, 1.0),
        position,
        turned(instance.rotation, vertex.normal),
        select(across_face, vec2f(0.5), face == 0u),
        vec3f(vec3u(vertex.surface, vertex.surface >> 1u, vertex.surface >> 2u) & vec3u(1u)),
        vec2u(vertex.style | instance.style, face),
    );
}

// The coverage of the edge line. It fades on faces so small that lines would be all there is.
fn edge_line(creases: vec3f) -> f32 {
    let per_pixel = max(fwidth(creases), vec3f(1e-7)) * globals.pixel_ratio;
    let lines = saturate(1.25 - creases / per_pixel) * (1.0 - 0.8 * smoothstep(vec3f(0.12), vec3f(0.5), per_pixel));
    return max(lines.x, max(lines.y, lines.z));
}

fn selection_tint(bits: vec2u) -> f32 {
    let is_selected_face = bits.y != 0u && bits.y == ((bits.x >> 4u) & 7u);
    return select(select(0.0, 0.14, (bits.x & SELECTED) != 0u), 0.5, is_selected_face);
}

fn dimming(style: u32) -> f32 {
    return select(globals.dimmed, 0.0, (style & IN_FOCUS) != 0u);
}

@fragment
fn shade(surface: Surface) -> @location(0) vec4f {
    let per_pixel = fwidth(surface.grid);
    let edge = edge_line(surface.creases);
    let normal = normalize(surface.normal);

    let squares = floor(surface.grid + 0.001);
    let checker = (fract((squares.x + squares.y) * 0.5) - 0.25) * (1.0 - smoothstep(0.05, 0.3, max(per_pixel.x, per_pixel.y)));
    let lines = 0.22 * grid_lines(surface.grid, per_pixel, 1.0) * f32(surface.bits.y != 0u);
    let albedo = mix(WALL, FLOOR, smoothstep(0.6, 0.9, normal.y)) * (1.0 - lines + checker * 0.1) * (1.0 - 0.66 * edge);

    var colour = tone_mapped(hazed(albedo * light_on(surface.position, normal), surface.position));
    colour = mix(colour, ACCENT * (0.45 + colour.g * 0.7), selection_tint(surface.bits));
    return vec4f(mix(colour, vec3f(0.27, 0.3, 0.35), 0.72 * dimming(surface.bits.x)), 1.0);
}

@fragment
fn shade_see_through(surface: Surface) -> @location(0) vec4f {
    let own = select(vec3f(0.45, 0.75, 1.0), vec3f(0.4, 0.95, 0.55), (surface.bits.x & MARKER) != 0u);
    let tint = selection_tint(surface.bits);
    let opacity = mix(0.16 + tint * 0.4, 0.9, edge_line(surface.creases)) * (1.0 - 0.7 * dimming(surface.bits.x));
    return vec4f(mix(own, ACCENT, tint * 2.0), opacity);
}

@fragment
fn mask_selected(surface: Surface) -> @location(0) vec4f {
    return vec4f(f32(surface.bits.x >> 8u) / 255.0, f32((surface.bits.x & PRIMARY) != 0u), 0.0, 1.0);
}

@fragment
fn mask_hovered() -> @location(0) vec4f {
    return vec4f(1.0);
}
