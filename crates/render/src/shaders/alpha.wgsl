// Bodies that have alpha are drawn twice: their opaque and cut-out faces with the solids, and their blended ones last.

fn kept_if(is_kept: bool, surface: Surface) -> Surface {
    var kept = surface;
    kept.pixel = select(OUT_OF_VIEW, surface.pixel, is_kept);
    return kept;
}

fn is_blended(surface: Surface) -> bool {
    return (materials[surface.bits.z].y & BLENDED) != 0u;
}

fn is_hole(surface: Surface, opacity: f32) -> bool {
    let material = materials[surface.bits.z];
    return (material.y & CUT_OUT) != 0u && opacity < bytes_of(material.z).w;
}

fn opacity_of(surface: Surface) -> f32 {
    let steps = mat2x2f(dpdx(surface.grid), dpdy(surface.grid));
    return bytes_of(materials[surface.bits.z].x).w * texels_of(surface.bits.z, surface.grid, steps, is_in_metres(surface)).colour.a;
}

@vertex
fn place_cut_out(vertex: Vertex, instance: Instance) -> Surface {
    let surface = surface_of(vertex, instance);
    return kept_if(!is_blended(surface), surface);
}

@vertex
fn place_cut_out_for_sun(vertex: Vertex, instance: Instance) -> Surface {
    var surface = surface_of(vertex, instance);
    surface.pixel = globals.to_clip * vec4f(surface.position, 1.0);
    return kept_if(!is_blended(surface), surface);
}

@vertex
fn place_blended(vertex: Vertex, instance: Instance) -> Surface {
    let surface = surface_of(vertex, instance);
    let is_drawn = materials[surface.bits.z].x >= 0x1000000u;
    return kept_if(is_blended(surface) && (is_drawn || globals.as_played == 0.0), surface);
}

@fragment
fn shade_cut_out(surface: Surface) -> @location(0) vec4f {
    let colour = shaded(surface);
    if is_hole(surface, colour.a) {
        discard;
    }
    return vec4f(colour.rgb, 1.0);
}

// The editor shows the edges even of what is not drawn, so that it can be found.
@fragment
fn shade_blended(surface: Surface) -> @location(0) vec4f {
    let colour = shaded(surface);
    let marks = max(0.6 * edge_of(surface, 1.1), selection_tint(surface.bits)) * (1.0 - globals.as_played);
    return vec4f(colour.rgb, max(colour.a, marks) * in_depth_range(surface.position));
}

@fragment
fn cut_shadow(surface: Surface) {
    if is_hole(surface, opacity_of(surface)) {
        discard;
    }
    cut_away(surface.position);
}

@fragment
fn cut_depth_and_normal(surface: Surface) -> @location(0) vec2u {
    let packed = packed_depth_and_normal(surface);
    if is_hole(surface, opacity_of(surface)) {
        discard;
    }
    return packed;
}
