// Plain blocks, as in `blocks/mod.rs`. An instance is a run of blocks, each with the three faces that may be seen.

@group(2) @binding(0) var block_records: texture_2d<u32>;
@group(2) @binding(1) var block_list: texture_2d<u32>;

const BLOCKS_IN_RUN = 128u;
const NO_BLOCK = 0xFFFFFFFFu;

// What pads a list is given no size.
fn block_at(index: u32, run: u32) -> Instance {
    let slot = textureLoad(block_list, table_place(run * BLOCKS_IN_RUN + index / 12u), 0).x;
    let first = table_place(select(slot, 0u, slot == NO_BLOCK) * 4u);
    let a = textureLoad(block_records, first, 0);
    let b = textureLoad(block_records, first + vec2u(1u, 0u), 0);
    let c = textureLoad(block_records, first + vec2u(2u, 0u), 0);
    let d = textureLoad(block_records, first + vec2u(3u, 0u), 0);
    let size = bitcast<vec3f>(vec3u(c.zw, d.x)) * f32(slot != NO_BLOCK);
    return Instance(bitcast<vec3i>(a.xyz), bitcast<vec3f>(vec3u(a.w, b.xy)), bitcast<vec4f>(vec4u(b.zw, c.xy)), size, d.y, d.zw);
}

// A corner of the unit cube, on one of the faces that look along `toward`, or with `is_back` on one of the others. Its grid place is its place on that face.
fn block_corner(index: u32, block: Instance, toward: vec3f, is_back: bool) -> Vertex {
    let axis = (index >> 2u) % 3u;
    let along = vec3f(vec3u(axis) == vec3u(0u, 1u, 2u));
    let is_far = (dot(turned(vec4f(-block.rotation.xyz, block.rotation.w), toward), along) < 0.0) != is_back;
    let normal = select(along, -along, is_far);
    let on_face = vec2f(f32(index & 1u), f32((index >> 1u) & 1u)) - 0.5;
    let position = normal * 0.5 + normal.zxy * on_face.x + along.yzx * on_face.y;
    return Vertex(position, normal, on_face, axis * 2u + u32(is_far) + 1u, 0u);
}

fn toward_eye_from(block: Instance) -> vec3f {
    return -mix(centre_of(block), globals.forward, globals.orthographic);
}

fn block_surface(index: u32, block: Instance, toward: vec3f, is_back: bool) -> Surface {
    let vertex = block_corner(index, block, toward, is_back);
    let position = placed(vertex, block);
    return coated(uncoated(
        globals.to_clip * vec4f(position, 1.0),
        position,
        turned(block.rotation, vertex.normal),
        grid_of(vertex, block),
        vec3f(vertex.grid, 0.0),
        vec3u(block.style, vertex.surface, cube_material(block, vertex.surface)),
    ));
}

@vertex
fn place_block(@builtin(vertex_index) index: u32, @builtin(instance_index) run: u32) -> Surface {
    let block = block_at(index, run);
    return block_surface(index, block, toward_eye_from(block), false);
}

// The other three faces, for a block that is seen into.
@vertex
fn place_block_back(@builtin(vertex_index) index: u32, @builtin(instance_index) run: u32) -> Surface {
    let block = block_at(index, run);
    return block_surface(index, block, toward_eye_from(block), true);
}

fn if_crossed(block: Instance, surface: Surface) -> Surface {
    let reach = dot(abs(turned(vec4f(-block.rotation.xyz, block.rotation.w), globals.slice.xyz)), block.size) * 0.5;
    var kept = surface;
    kept.pixel = select(surface.pixel, OUT_OF_VIEW, abs(beyond_slice(centre_of(block))) > reach + 0.01);
    return kept;
}

@vertex
fn place_block_counted(@builtin(vertex_index) index: u32, @builtin(instance_index) run: u32) -> Surface {
    let block = block_at(index, run);
    return if_crossed(block, block_surface(index, block, toward_eye_from(block), false));
}

@vertex
fn place_block_back_counted(@builtin(vertex_index) index: u32, @builtin(instance_index) run: u32) -> Surface {
    let block = block_at(index, run);
    return if_crossed(block, block_surface(index, block, toward_eye_from(block), true));
}

// A sliced block has no top, and its far faces still cast its whole shadow.
@vertex
fn place_block_sliced_for_sun(@builtin(vertex_index) index: u32, @builtin(instance_index) run: u32) -> Surface {
    return block_surface(index, block_at(index, run), globals.toward_sun, true);
}

@vertex
fn place_block_for_sun(@builtin(vertex_index) index: u32, @builtin(instance_index) run: u32) -> @builtin(position) vec4f {
    let block = block_at(index, run);
    return globals.to_clip * vec4f(placed(block_corner(index, block, globals.toward_sun, false), block), 1.0);
}

@vertex
fn place_block_for_lamp(@builtin(vertex_index) index: u32, @builtin(instance_index) run: u32) -> @builtin(position) vec4f {
    let block = block_at(index, run);
    let centre = centre_of(block);
    // A lamp on a block's surface sees no front face, and is stopped by the back ones. One well inside shines out.
    let beyond = abs(turned(vec4f(-block.rotation.xyz, block.rotation.w), centre)) - block.size * 0.5;
    let gap = max(beyond.x, max(beyond.y, beyond.z));
    let is_touched = abs(gap) < 2.0 * globals.lamp_near;
    let pixel = globals.to_clip * vec4f(placed(block_corner(index, block, -centre, is_touched), block), 1.0);
    return select(pixel, OUT_OF_VIEW, gap < 0.0 && !is_touched);
}

struct Speck {
    @builtin(position) pixel: vec4f,
    @location(0) @interpolate(flat, either) colour: vec4f,
}

// A block of a pixel or two, with `BY_FACE`. Its edges are too fine to draw, and only darken it.
@vertex
fn place_speck(@builtin(vertex_index) index: u32, @builtin(instance_index) run: u32) -> Speck {
    let block = block_at(index, run);
    let face = block_surface(index, block, toward_eye_from(block), false);
    let clear = clearness(face.position);
    return Speck(face.pixel, vec4f(sqrt(face.colour.rgb * ((1.0 - 0.2 * face.finish.y) * clear) + face.haze * (1.0 - clear)), 1.0));
}

@fragment
fn shade_speck(speck: Speck) -> @location(0) vec4f {
    return speck.colour;
}
