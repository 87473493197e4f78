// The sky and the ground. They are behind everything, so the ground never hides a basement.

const GROUND = vec3f(0.04, 0.047, 0.06);
const GRID = vec3f(0.13, 0.145, 0.17);

fn axis_colour(direction: vec3f) -> vec3f {
    return mat3x3f(vec3f(0.6, 0.07, 0.07), vec3f(0.12, 0.42, 0.07), vec3f(0.07, 0.2, 0.7)) * direction;
}

@fragment
fn shade(screen: Screen) -> @location(0) vec4f {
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

    // Every grid step divides this period, so the eye's place can be wrapped to a small number.
    let wrapped_eye = vec3f(globals.origin_metres - globals.origin_metres / 8000 * 8000) + globals.origin_fraction;
    let place = on_plane + vec2f(dot(wrapped_eye, u), dot(wrapped_eye, v));
    let fine = max(0.16 * grid_lines(place, per_pixel * 1.5, globals.grid_step), 0.45 * grid_lines(place, per_pixel, 1.0));
    let coarse = max(0.8 * grid_lines(place, per_pixel * 0.9, 10.0), grid_lines(place, per_pixel, 100.0));
    var ground = mix(GROUND, GRID, max(fine, coarse));

    let from_axes = abs(on_plane + vec2f(dot(eye, u), dot(eye, v))) / max(per_pixel * globals.pixel_ratio, vec2f(1e-9));
    ground = mix(ground, axis_colour(u), 0.7 * saturate(1.3 - from_axes.y));
    ground = mix(ground, axis_colour(v), 0.7 * saturate(1.3 - from_axes.x));

    var colour = sky_colour(direction);
    if globals.as_played == 1.0 {
        // There is no ground to stand on, so none is shown.
        colour = mix(colour, globals.horizon * 0.3, pow(saturate(-direction.y), 0.5));
    } else if is_flat {
        colour = ground * 0.8 / globals.exposure;
    } else if direction.y < 0.0 && reach > 0.0 {
        let light = light_on(screen.pixel.xy, position, facing);
        colour = hazed(ground * (light.ambient + light.sun), position);
    } else if direction.y < 0.0 {
        colour = mix(globals.horizon, GROUND, pow(-direction.y, 0.3));
    }
    if direction.y > 0.0 && !is_flat {
        colour = mix(globals.horizon, colour, exp(-globals.fog * 60.0));
    }
    return vec4f(mix(tone_mapped(colour), vec3f(0.2, 0.22, 0.26), 0.5 * globals.dimmed), 1.0);
}
