// Where bodies are, and their edges. `shading.wgsl` gives them their colours.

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
    // The rest is what `coated` adds. This is the linear colour and the opacity, or with `BY_FACE` the squared screen colour.
    @location(5) colour: vec4f,
    // How strongly the grid and the edges show, then roughness and metalness.
    @location(6) @interpolate(flat, either) finish: vec4f,
    @location(7) @interpolate(flat, either) glow: vec3f,
    @location(8) @interpolate(flat, either) haze: vec3f,
}

fn uncoated(pixel: vec4f, position: vec3f, normal: vec3f, grid: vec2f, creases: vec3f, bits: vec3u) -> Surface {
    return Surface(pixel, position, normal, grid, creases, bits, vec4f(), vec4f(), vec3f(), vec3f());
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
    if ROUND && (vertex.surface & SMOOTH) != 0u {
        let normal = vertex.normal / instance.size;
        let material = select(instance.paint.x, (vertex.surface >> 8u) & 1023u, instance.paint.x == 0u);
        let colour = pow(bytes_of(vertex.style).rgb, vec3f(2.2));
        return coated(uncoated(pixel, position, turned(instance.rotation, normal / max(length(normal), 1e-12)), vertex.grid, colour, vec3u(instance.style, face | NO_CREASES, material)));
    }
    // In a plan or an elevation, a cutter shows through the wall that it is in.
    if globals.orthographic == 1.0 && is_baked && ((vertex.style | instance.style) & OUTLINE_ONLY) != 0u {
        pixel.z = 0.999;
    }
    return coated(uncoated(
        select(pixel, OUT_OF_VIEW, (vertex.surface & LID) != 0u && globals.as_played == 0.0),
        position,
        turned(instance.rotation, vertex.normal),
        grid_of(vertex, instance),
        vec3f(vec3u(vertex.surface, vertex.surface >> 1u, vertex.surface >> 2u) & vec3u(1u)),
        vec3u(vertex.style | instance.style, face, select(cube_material(instance, face), (vertex.surface >> 8u) & 1023u, is_baked)),
    ));
}

// The sun sees the lids that the camera does not.
@vertex
fn place_for_sun(vertex: Vertex, instance: Instance) -> @builtin(position) vec4f {
    return globals.to_clip * vec4f(placed(vertex, instance), 1.0);
}

@vertex
fn place_depth(vertex: Vertex, instance: Instance) -> @builtin(position) vec4f {
    return surface_of(vertex, instance).pixel;
}

@fragment
fn shade_nothing() -> @location(0) vec4f {
    return vec4f();
}

// A smooth surface may have no normals, or be seen from its back.
fn normal_of(surface: Surface) -> vec3f {
    if !ROUND {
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
fn edge_line(creases: vec3f, width: f32) -> f32 {
    if BLOCKS {
        let per_pixel = fwidth(creases.xy) * globals.pixel_ratio + 1e-7;
        let lines = saturate(width - (0.5 - abs(creases.xy)) / per_pixel) * clamp(1.35 - 2.4 * per_pixel, vec2f(0.2), vec2f(1.0));
        return max(lines.x, lines.y);
    }
    let per_pixel = fwidth(creases) * globals.pixel_ratio + 1e-7;
    let lines = saturate(width - creases / per_pixel) * clamp(1.35 - 2.4 * per_pixel, vec3f(0.2), vec3f(1.0));
    return max(lines.x, max(lines.y, lines.z));
}

fn edge_of(surface: Surface, width: f32) -> f32 {
    return edge_line(surface.creases, width) * f32((surface.bits.y & NO_CREASES) == 0u);
}

fn selection_tint(bits: vec3u) -> f32 {
    let is_selected_face = bits.y != 0u && bits.y == ((bits.x >> 4u) & 7u);
    // A material is dropped on what is selected, and should be seen in its own colour.
    let whole = select(0.14, 0.05, bits.z != 0u);
    return select(select(0.0, whole, (bits.x & SELECTED) != 0u), 0.5, is_selected_face) * (1.0 - globals.as_played);
}

// An imported mesh has coordinates of its own.
fn is_in_metres(surface: Surface) -> bool {
    return surface.bits.y != NO_CREASES;
}

@fragment
fn shade_see_through(surface: Surface) -> @location(0) vec4f {
    let is_outline = (surface.bits.x & OUTLINE_ONLY) != 0u;
    let painted = select(vec3f(0.45, 0.75, 1.0), bytes_of(materials[surface.bits.z].x).rgb, surface.bits.z != 0u);
    let own = select(select(painted, vec3f(0.2, 0.8, 0.95), is_outline), vec3f(0.4, 0.95, 0.55), (surface.bits.x & MARKER) != 0u && surface.bits.z == 0u);
    // An area tints a plan, and elsewhere must not fog the view.
    let fill = select(0.16 + 0.25 * f32((surface.bits.x & MARKER) != 0u && surface.bits.z != 0u), 0.05 + 0.2 * globals.orthographic, (surface.bits.x & AREA) != 0u);
    let tint = selection_tint(surface.bits);
    let opacity = mix(select(fill, 0.0, is_outline) + tint * 0.4, select(0.9, 0.6 + 0.4 * globals.orthographic, is_outline), edge_of(surface, 1.1 + 0.5 * globals.orthographic)) * (1.0 - 0.7 * dimming(surface.bits.x));
    cut_away(surface.position);
    return vec4f(mix(own, ACCENT, tint * 2.0), opacity * in_depth_range(surface.position));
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
