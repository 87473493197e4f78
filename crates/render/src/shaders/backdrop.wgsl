// The sky and the ground. They are behind everything, so the ground never hides a basement.

const GROUND = vec3f(0.04, 0.047, 0.06);
const GRID = vec3f(0.13, 0.145, 0.17);

fn axis_colour(direction: vec3f) -> vec3f {
    return mat3x3f(vec3f(0.6, 0.07, 0.07), vec3f(0.12, 0.42, 0.07), vec3f(0.07, 0.2, 0.7)) * direction;
}

fn above_ground(direction: vec3f) -> vec3f {
    if direction.y > 0.0 {
        return mix(globals.horizon, sky_colour(direction), exp(-globals.fog * 60.0));
    }
    // In Play there is no ground to stand on, so none is shown.
    return globals.horizon * (1.0 - 0.7 * sqrt(-direction.y));
}

fn finished(colour: vec3f) -> vec4f {
    // Wires are light, and need a dark sky too.
    return vec4f(mix(tone_mapped(colour), vec3f(0.2, 0.22, 0.26), 0.5 * globals.dimmed) * (1.0 - 0.6 * globals.see_inside), 1.0);
}

// For the rows of the target that show no ground.
@fragment
fn shade_sky(screen: Screen) -> @location(0) vec4f {
    return finished(above_ground(normalize(sight_through(screen.clip).step)));
}

@fragment
fn shade_ground(screen: Screen) -> @location(0) vec4f {
    let is_flat = globals.orthographic == 1.0;
    let sight = sight_through(screen.clip);
    let start = sight.start;
    let direction = normalize(sight.step);

    // A front or side view gets a grid that faces it.
    let facing = select(vec3f(0.0, 1.0, 0.0), step(vec3f(0.7), abs(globals.forward)), is_flat);
    let u = select(vec3f(1.0, 0.0, 0.0), vec3f(0.0, 1.0, 0.0), facing.x > 0.5);
    let v = vec3f(1.0) - facing - u;

    let eye = vec3f(globals.origin_metres) + globals.origin_fraction;
    let slope = dot(direction, facing);
    let reach = -dot(eye + start, facing) / select(slope, 1e-9, abs(slope) < 1e-9);
    let position = start + direction * reach;
    let on_plane = vec2f(dot(position, u), dot(position, v));
    let per_pixel = fwidth(on_plane);

    // Nearly every grid step divides this period, so the eye's place can be wrapped to a small number.
    let wrapped_eye = vec3f(globals.origin_metres - globals.origin_metres / 8000 * 8000) + globals.origin_fraction;
    let place = on_plane + vec2f(dot(wrapped_eye, u), dot(wrapped_eye, v));
    let fine = max(0.16 * grid_lines(place, per_pixel * 1.5, globals.grid_step), 0.45 * grid_lines(place, per_pixel, globals.grid_major));
    let coarse = max(0.8 * grid_lines(place, per_pixel * 0.9, 10.0 * globals.grid_major), grid_lines(place, per_pixel, 100.0 * globals.grid_major));
    var ground = mix(GROUND, GRID, max(fine, coarse));

    let from_axes = abs(on_plane + vec2f(dot(eye, u), dot(eye, v))) / max(per_pixel * globals.pixel_ratio, vec2f(1e-9));
    ground = mix(ground, axis_colour(u), 0.7 * saturate(1.3 - from_axes.y));
    ground = mix(ground, axis_colour(v), 0.7 * saturate(1.3 - from_axes.x));

    if is_flat {
        return finished(ground * 0.8 / globals.exposure);
    }
    let light = light_on(screen.pixel.xy, position, facing);
    let from_below = mix(globals.horizon, GROUND, sqrt(sqrt(saturate(-direction.y))));
    return finished(select(from_below, hazed(ground * (light.ambient + light.sun), position), reach > 0.0));
}
