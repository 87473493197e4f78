// Seeing inside: the caps of a slice, wireframe and X-ray.

const CAP = vec3f(0.1, 0.11, 0.13);
const EARTH = vec3f(0.19, 0.17, 0.14);
const OUT_OF_VIEW = vec4f(2.0, 2.0, 2.0, 1.0);

// A cap is where a ray has more back faces than front faces left to meet, so only closed surfaces may be counted.
@vertex
fn place_counted(vertex: Vertex, instance: Instance) -> Surface {
    var surface = surface_of(vertex, instance);
    let is_open = (vertex.surface & (SMOOTH | CEILING)) != 0u || (surface.bits.x & NO_CAP) != 0u;
    surface.pixel = select(surface.pixel, OUT_OF_VIEW, is_open);
    return surface;
}

@fragment
fn count(surface: Surface) -> @location(0) vec4f {
    cut_away(surface.position);
    return vec4f(0.0);
}

@fragment
fn shade_cap() -> @location(0) vec4f {
    return vec4f(CAP, 1.0);
}

// Terrain is not closed, so what is cut from it is pressed onto the slice. It lies behind all else, and hides no cellar.
@vertex
fn place_ground_cap(vertex: Vertex, instance: Instance) -> Surface {
    var surface = surface_of(vertex, instance);
    let pressed = globals.to_clip * vec4f(surface.position - globals.slice.xyz * beyond_slice(surface.position), 1.0);
    surface.pixel = select(OUT_OF_VIEW, vec4f(pressed.xy, 0.0, pressed.w), surface.bits.y > NO_CREASES);
    return surface;
}

@fragment
fn shade_ground_cap(surface: Surface) -> @location(0) vec4f {
    if beyond_slice(surface.position) <= 0.0 {
        discard;
    }
    return vec4f(EARTH, 1.0);
}

@vertex
fn place_sliced_for_sun(vertex: Vertex, instance: Instance) -> Surface {
    var surface = surface_of(vertex, instance);
    surface.pixel = globals.to_clip * vec4f(surface.position, 1.0);
    return surface;
}

@fragment
fn slice_shadow(surface: Surface) {
    cut_away(surface.position);
}

@fragment
fn shade_wires(surface: Surface) -> @location(0) vec4f {
    let line = edge_of(surface, 1.3);
    let toward_eye = mix(normalize(surface.position), globals.forward, globals.orthographic);
    let grazing = 1.0 - abs(dot(normal_of(surface), toward_eye));
    cut_away(surface.position);
    // A mesh or terrain has no edges to show, so it shows its contours.
    let contour = select(0.0, 0.04 + 0.4 * pow(grazing, 4.0), (surface.bits.y & NO_CREASES) != 0u);
    let own = select(vec3f(0.82, 0.86, 0.92), mix(bytes_of(materials[surface.bits.z].x).rgb, vec3f(1.0), 0.3), surface.bits.z != 0u);
    let tint = selection_tint(surface.bits);
    let distant = mix(1.0 / (1.0 + length(surface.position) / 60.0), 1.0, globals.orthographic);
    let opacity = max(0.75 * line * distant, max(globals.face_opacity, contour) + 0.3 * tint);
    return vec4f(select(own, ACCENT, tint > 0.0), opacity * (1.0 - 0.7 * dimming(surface.bits.x)) * in_depth_range(surface.position));
}
