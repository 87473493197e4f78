//! Buffer views that meshopt has compressed.

use std::cell::Cell;

use blockyard_level::{Outcome, Refusal, refuse};
use bytemuck::{cast_slice, cast_slice_mut};
use optimesh::indexcodec::{decode_index_buffer, decode_index_sequence};
use optimesh::vertexcodec::decode_vertex_buffer;
use optimesh::vertexfilter as filters;

use super::schema::Meshopt;

const MOST_BYTES: u64 = 512 << 20;
/// Not even a constant attribute is packed tighter.
const BEST_RATIO: u64 = 1100;

/// `total` counts the bytes that one file has unpacked to. A refusal is a clause.
pub(super) fn unpack(view: &Meshopt, packed: &[u8], total: &Cell<u64>) -> Outcome<Vec<u8>> {
    let size = view.count.0.saturating_mul(view.byte_stride.0);
    if size > BEST_RATIO * (packed.len() as u64 + 64) {
        refuse!("it claims more than its {} bytes can hold", packed.len());
    }
    total.update(|total| total + size);
    if total.get() > MOST_BYTES {
        refuse!("a model unpacks to at most 512 MB");
    }
    let (count, stride, size) = (view.count.index(), view.byte_stride.index(), size as usize);
    // As words, so that the filters find it aligned.
    let mut words = vec![0_u32; size.div_ceil(4)];
    let bytes = &mut cast_slice_mut::<_, u8>(&mut words)[..size];
    let is_whole = match (&*view.mode, stride) {
        ("ATTRIBUTES", 4..=256) if stride % 4 == 0 => decode_vertex_buffer(bytes, count, stride, packed).is_ok(),
        ("TRIANGLES", 2) if count % 3 == 0 => decode_index_buffer::<u16>(cast_slice_mut(bytes), packed).is_ok(),
        ("TRIANGLES", 4) if count % 3 == 0 => decode_index_buffer::<u32>(cast_slice_mut(bytes), packed).is_ok(),
        ("INDICES", 2) => decode_index_sequence::<u16>(cast_slice_mut(bytes), packed).is_ok(),
        ("INDICES", 4) => decode_index_sequence::<u32>(cast_slice_mut(bytes), packed).is_ok(),
        _ => refuse!("its mode, count and stride do not go together"),
    };
    is_whole.then_some(()).ok_or_else(|| Refusal("it does not decode".into()))?;
    match (&*view.filter, stride) {
        ("" | "NONE", _) => {}
        ("OCTAHEDRAL", 4) => filters::decode_filter_oct8(cast_slice_mut(&mut words)),
        ("OCTAHEDRAL", 8) => filters::decode_filter_oct16(cast_slice_mut(&mut words)),
        ("QUATERNION", 8) => filters::decode_filter_quat(cast_slice_mut(&mut words)),
        ("EXPONENTIAL", _) => filters::decode_filter_exp(&mut words),
        ("COLOR", 4) => filters::decode_filter_color8(cast_slice_mut(&mut words)),
        ("COLOR", 8) => filters::decode_filter_color16(cast_slice_mut(&mut words)),
        _ => refuse!("its filter and stride do not go together"),
    }
    Ok(cast_slice(&words)[..size].to_vec())
}
