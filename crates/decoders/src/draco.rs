use draco_core::{DecodeLimits, DecoderBuffer, Mesh, MeshDecoder};

/// Room for every attribute that a vertex is likely to have.
const MOST_BYTES_OF_CORNER: u64 = 256;
const MOST_BYTES: u64 = 512 << 20;

/// The input is little-endian words and then the stream: the most triangles that it may hold, how many attributes are
/// wanted, and the id and the number of components of each.
///
/// The output is words: how many triangles and points there are, the corners, and each wanted attribute as floats.
pub(crate) fn decode(mut input: &[u8]) -> Result<Vec<u8>, String> {
    let mut word = || input.split_off(..4).map(bytemuck::pod_read_unaligned::<u32>).ok_or("it is cut short");
    let most_triangles = u64::from(word()?);
    let wanted = (0..word()?).map(|_| Ok((word()?, word()?))).collect::<Result<Vec<_>, String>>()?;
    let limits = DecodeLimits::default()
        .with_max_faces(most_triangles)
        .with_max_points(3 * most_triangles)
        .with_max_decoded_bytes((3 * most_triangles * MOST_BYTES_OF_CORNER).min(MOST_BYTES));
    let mut mesh = Mesh::new();
    MeshDecoder::new()
        .decode(&mut DecoderBuffer::new(input).with_limits(limits), &mut mesh)
        .map_err(|it| it.to_string())?;
    let points = mesh.num_points();
    if points as u64 > 3 * most_triangles {
        return Err("it has more points than its triangles have corners".into());
    }
    let corners = mesh.faces().iter().flatten().map(|corner| corner.0);
    let mut output =
        Vec::from_iter([mesh.num_faces() as u32, points as u32].into_iter().chain(corners).flat_map(u32::to_le_bytes));
    for (id, width) in wanted {
        let attribute = mesh.attribute_by_unique_id(id).ok_or(format!("it has no attribute {id}"))?;
        output.extend_from_slice(bytemuck::cast_slice(&attribute.read_f32s(points, width as usize)));
    }
    Ok(output)
}
