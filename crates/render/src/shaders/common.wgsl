struct Globals {
    // Both take positions relative to the origin, which is the eye.
    to_clip: mat4x4f,
    to_shadow: mat4x4f,
    origin_metres: vec3i,
    orthographic: f32,
    origin_fraction: vec3f,
    // Pixels across a thin line.
    pixel_ratio: f32,
    // From the middle of the view to its edges.
    right: vec3f,
    // Where sky meets ground, from −1 at the bottom of the target to 1 at its top.
    horizon_row: f32,
    up: vec3f,
    // Metres. Zero when there are no shadows.
    shadow_texel: f32,
    forward: vec3f,
    dimmed: f32,
    toward_sun: vec3f,
    haze_distance: f32,
    // Of the target, in its own pixels.
    size: vec2f,
    has_occlusion: f32,
    // One for a picture of the level alone, as in Play or a probe: closed rooms, and nothing of the editor.
    as_played: f32,
    // These three are linear, and scaled by their strength.
    sun: vec3f,
    fog: f32,
    zenith: vec3f,
    exposure: f32,
    horizon: vec3f,
    probe_count: u32,
    // A plane. What is on its positive side is cut away.
    slice: vec4f,
    // Lines of the ground's grid to the metre, from the finest to the coarsest.
    grid_scales: vec4f,
    // Metres to the near plane of a lamp's shadow.
    lamp_near: f32,
    // One for wireframe and X-ray.
    see_inside: f32,
    face_opacity: f32,
    // What is nearer belongs to another range of depth.
    nearest_blended: f32,
    // As in `lamps/grid.rs`: the eye's place in the grid, cells to the metre, and cells along each axis less one.
    lamp_eye: vec3f,
    lamp_cell_scale: f32,
    lamp_cell_mask: vec3i,
    // Texels along one face of a lamp's shadow.
    lamp_face: f32,
    // Each is a centre and a radius. Its picture is that row of the atlas.
    probes: array<vec4f, 8>,
}

@group(0) @binding(0) var<uniform> globals: Globals;

const SELECTED = 1u;
const PRIMARY = 2u;
const IN_FOCUS = 4u;
const MARKER = 8u;
const OUTLINE_ONLY = 128u;
const WALL_TOP = 65536u;
const NO_CAP = 131072u;
const AREA = 262144u;

// Gamma-encoded, like the target.
const ACCENT = vec3f(1.0, 0.62, 0.18);

// The ray through a place on the screen. A point at some depth along the view is `start + step * depth`.
struct Sight {
    start: vec3f,
    step: vec3f,
}

fn sight_through(clip: vec2f) -> Sight {
    let across = globals.right * clip.x + globals.up * clip.y;
    return Sight(across * globals.orthographic, globals.forward + across * (1.0 - globals.orthographic));
}

// The metres that one pixel of the target covers at some depth.
fn pixel_at(depth: f32) -> f32 {
    return 2.0 * length(globals.up) * mix(depth, 1.0, globals.orthographic) / globals.size.y;
}

// How likely it is that two nearby pixels show one surface, from their depths.
fn likeness(depth: f32, other: f32) -> f32 {
    return saturate(1.0 - abs(other - depth) / (40.0 * pixel_at(depth)));
}

struct Screen {
    @builtin(position) pixel: vec4f,
    @location(0) clip: vec2f,
}

// One triangle over the whole target, at the far end of the depth range.
@vertex
fn cover_screen(@builtin(vertex_index) index: u32) -> Screen {
    let clip = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    return Screen(vec4f(clip, 0.0, 1.0), clip);
}
