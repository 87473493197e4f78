// The sky and the ground. They are behind everything, so the ground never hides a basement.
// Each is a lattice over its rows of the target, and whatever changes slowly is worked out at its corners.

const GROUND = vec3f(0.04, 0.047, 0.06);
const GRID = vec3f(0.13, 0.145, 0.17);
// Cells across and down, as in `passes/backdrop.rs`.
const LATTICE = vec2u(8u, 16u);

// The rows crowd toward the horizon, where colours change fastest. `edge` is the top or the bottom of the target.
fn lattice_corner(index: u32, edge: f32) -> vec2f {
    let corner = (0x321120u >> (4u * (index % 6u))) & 3u;
    let cell = index / 6u;
    let share = vec2f(vec2u(cell % LATTICE.x + (corner & 1u), cell / LATTICE.x + (corner >> 1u))) / vec2f(LATTICE);
    return vec2f(share.x * 2.0 - 1.0, mix(globals.horizon_row, edge, share.y * share.y));
}

fn finished(colour: vec3f) -> vec3f {
    // Wires are light, and need a dark sky too.
    return mix(tone_mapped(colour), vec3f(0.2, 0.22, 0.26), 0.5 * globals.dimmed) * (1.0 - 0.6 * globals.see_inside);
}

struct Sky {
    @builtin(position) pixel: vec4f,
    @location(0) colour: vec3f,
}

@vertex
fn place_sky(@builtin(vertex_index) index: u32) -> Sky {
    let clip = lattice_corner(index, 1.0);
    let colour = mix(globals.horizon, sky_colour(normalize(sight_through(clip).step)), exp(-globals.fog * 60.0));
    return Sky(vec4f(clip, 0.0, 1.0), finished(colour));
}

// In Play there is no ground to stand on, so none is shown.
@vertex
fn place_void(@builtin(vertex_index) index: u32) -> Sky {
    let clip = lattice_corner(index, -1.0);
    let fall = saturate(-normalize(sight_through(clip).step).y);
    return Sky(vec4f(clip, 0.0, 1.0), finished(globals.horizon * (1.0 - 0.7 * sqrt(fall))));
}

@fragment
fn shade_sky(@location(0) colour: vec3f) -> @location(0) vec4f {
    return vec4f(colour, 1.0);
}

struct Ground {
    @builtin(position) pixel: vec4f,
    // Divided by its last part, it is the place on the plane from below the eye.
    @location(0) along: vec3f,
    // These two are squared.
    @location(1) bare: vec3f,
    @location(2) lined: vec3f,
    // How much of the plane shows.
    @location(3) clear: f32,
    // The eye's place on the plane: wrapped to a small number, and then as it is.
    @location(4) @interpolate(flat, either) eye: vec4f,
    @location(5) @interpolate(flat, either) first_axis: vec3f,
    @location(6) @interpolate(flat, either) second_axis: vec3f,
}

// With `light` on it, and as much of it as is `clear` of the haze.
fn ground_colour(colour: vec3f, light: Light, clear: f32) -> vec3f {
    let lit = mix(light.ambient + light.sun, vec3f(0.8 / globals.exposure), globals.orthographic);
    return squared(finished(mix(globals.horizon, colour * lit, clear)));
}

fn axis_colour(direction: vec3f) -> vec3f {
    let colour = mat3x3f(vec3f(0.6, 0.07, 0.07), vec3f(0.12, 0.42, 0.07), vec3f(0.07, 0.2, 0.7)) * direction;
    return ground_colour(colour, open_light(vec3f(0.0, 1.0, 0.0)), 1.0);
}

@vertex
fn place_ground(@builtin(vertex_index) index: u32) -> Ground {
    let clip = lattice_corner(index, -1.0);
    let sight = sight_through(clip);
    let is_flat = globals.orthographic == 1.0;
    // A front or side view gets a grid that faces it.
    let facing = select(vec3f(0.0, 1.0, 0.0), step(vec3f(0.7), abs(globals.forward)), is_flat);
    let u = select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), facing.x > 0.5);
    let v = vec3f(1.0) - facing - u;

    let eye = vec3f(globals.origin_metres) + globals.origin_fraction;
    let slope = -dot(sight.step, facing);
    let weight = select(max(slope, 1e-6), select(slope, 1e-9, abs(slope) < 1e-9), is_flat);
    let weighted = sight.start * weight + sight.step * dot(eye + sight.start, facing);
    // Nearly every grid step divides this period.
    let wrapped = vec3f(globals.origin_metres - globals.origin_metres / 8000 * 8000) + globals.origin_fraction;
    let clear = clearness(weighted / weight);
    let light = open_light(vec3f(0.0, 1.0, 0.0));
    return Ground(
        vec4f(clip, 0.0, 1.0),
        vec3f(dot(weighted, u), dot(weighted, v), weight),
        ground_colour(GROUND, light, clear),
        ground_colour(GRID, light, clear),
        clear,
        vec4f(dot(wrapped, u), dot(wrapped, v), dot(eye, u), dot(eye, v)),
        axis_colour(u),
        axis_colour(v),
    );
}

// What is seen of the ground from below it.
@vertex
fn place_underground(@builtin(vertex_index) index: u32) -> Sky {
    let clip = lattice_corner(index, -1.0);
    let fall = saturate(-normalize(sight_through(clip).step).y);
    return Sky(vec4f(clip, 0.0, 1.0), finished(mix(globals.horizon, GROUND, sqrt(sqrt(fall)))));
}

@fragment
fn shade_ground(ground: Ground) -> @location(0) vec4f {
    let on_plane = ground.along.xy / ground.along.z;
    let width = fwidth(on_plane) * globals.pixel_ratio + 1e-9;
    let place = on_plane + ground.eye.xy;
    let scales = globals.grid_scales;
    let fine = max(0.16 * grid_lines(place * scales.x, width * (1.5 * scales.x)), 0.45 * grid_lines(place * scales.y, width * scales.y));
    let coarse = max(0.8 * grid_lines(place * scales.z, width * (0.9 * scales.z)), grid_lines(place * scales.w, width * scales.w));
    var colour = mix(ground.bare, ground.lined, max(fine, coarse));
    if FULL_QUALITY && globals.orthographic == 0.0 {
        let position = vec3f(on_plane.x, -f32(globals.origin_metres.y) - globals.origin_fraction.y, on_plane.y);
        let light = light_on(ground.pixel.xy, position, vec3f(0.0, 1.0, 0.0));
        colour = ground_colour(mix(GROUND, GRID, max(fine, coarse)), light, ground.clear);
    }
    let axes = saturate(1.3 - abs(on_plane + ground.eye.zw) / width) * (0.7 * ground.clear);
    return vec4f(sqrt(mix(mix(colour, ground.first_axis, axes.y), ground.second_axis, axes.x)), 1.0);
}
