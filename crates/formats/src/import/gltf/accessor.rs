//! Typed views of a file's buffers. Every range is checked when a view is made, and nothing is copied.

use std::rc::Rc;

use blockyard_level::{Outcome, Refusal, refuse};

use super::schema::{Root, SparseList, item};
use crate::import::Companions;

enum Bytes<'a> {
    Chunk(&'a [u8]),
    File(Rc<Vec<u8>>),
    /// A stand-in that only an extension fills.
    Absent,
}

pub(super) struct Buffers<'a> {
    root: &'a Root,
    all: Vec<Bytes<'a>>,
}

/// Evenly spaced elements.
#[derive(Clone, Copy)]
struct Run<'a> {
    bytes: &'a [u8],
    stride: usize,
    count: usize,
    component: u32,
}

pub(super) struct Reader<'a> {
    number: usize,
    pub(super) count: usize,
    width: usize,
    normalized: bool,
    dense: Option<Run<'a>>,
    /// Which elements are replaced, in rising order, and by what.
    sparse: Option<[Run<'a>; 2]>,
}

fn component_size(component: u32) -> Option<usize> {
    match component {
        5120 | 5121 => Some(1),
        5122 | 5123 => Some(2),
        5125 | 5126 => Some(4),
        _ => None,
    }
}

impl<'a> Buffers<'a> {
    pub(super) fn load(root: &'a Root, chunk: Option<&'a [u8]>, companions: &mut Companions) -> Outcome<Self> {
        let mut buffers = Self { root, all: Vec::new() };
        for (number, buffer) in root.buffers.iter().enumerate() {
            let unread = |cause| Refusal(format!("Its geometry cannot be read: {cause}."));
            buffers.all.push(match (&buffer.uri, chunk) {
                (Some(uri), _) => Bytes::File(companions.file(uri).map_err(unread)?),
                (None, Some(chunk)) if number == 0 => Bytes::Chunk(chunk),
                (None, _) => Bytes::Absent,
            });
            if let Ok(bytes) = buffers.buffer(number)
                && (bytes.len() as u64) < buffer.byte_length
            {
                refuse!("Buffer {number} is cut short: it has {} of its {} bytes.", bytes.len(), buffer.byte_length);
            }
        }
        Ok(buffers)
    }

    fn buffer(&self, number: usize) -> Outcome<&[u8]> {
        match item(&self.all, number, "buffer")? {
            Bytes::Chunk(bytes) => Ok(bytes),
            Bytes::File(bytes) => Ok(bytes),
            Bytes::Absent => refuse!("Buffer {number} has no data, so the file may be cut short."),
        }
    }

    pub(super) fn view(&self, number: usize) -> Outcome<&[u8]> {
        let view = item(&self.root.buffer_views, number, "buffer view")?;
        slice(self.buffer(view.buffer)?, view.byte_offset, view.byte_length)
            .ok_or_else(|| Refusal(format!("Buffer view {number} reaches past the end of its buffer.")))
    }

    /// `widths` are the numbers of components that will do.
    pub(super) fn reader(&self, number: usize, widths: &[usize]) -> Outcome<Reader<'_>> {
        let accessor = item(&self.root.accessors, number, "accessor")?;
        let width = [("SCALAR", 1), ("VEC2", 2), ("VEC3", 3), ("VEC4", 4), ("MAT4", 16)]
            .into_iter()
            .find_map(|(kind, width)| (kind == accessor.kind && widths.contains(&width)).then_some(width));
        let wrong_type = || Refusal(format!("Accessor {number} has the wrong type for its use."));
        let width = width.ok_or_else(wrong_type)?;
        let too_long = || Refusal(format!("Accessor {number} reaches past the end of its buffer view."));
        let run = |view: usize, offset: u64, count: u64, component: u32, width: usize| {
            let (bytes, size) = (self.view(view)?, (component_size(component).ok_or_else(wrong_type)? * width) as u64);
            let stride = self.root.buffer_views[view].byte_stride.unwrap_or(0).max(size);
            let length = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
            let bytes = slice(bytes, offset, length).ok_or_else(too_long)?;
            Ok(Run { bytes, stride: stride.min(length) as usize, count: count as usize, component })
        };
        let (count, component) = (accessor.count, accessor.component_type);
        let dense = accessor.buffer_view.map(|view| run(view, accessor.byte_offset, count, component, width));
        let sparse = accessor.sparse.as_ref().map(|sparse| {
            let of = |list: &SparseList, component, width| {
                run(list.buffer_view, list.byte_offset, sparse.count, component, width)
            };
            Ok([of(&sparse.indices, sparse.indices.component_type, 1)?, of(&sparse.values, component, width)?])
        });
        let (dense, sparse): (_, Option<[Run; 2]>) = (dense.transpose()?, sparse.transpose()?);
        if sparse
            .is_some_and(|[indices, _]| indices.count > 0 && indices.get(indices.count - 1, 0, false) >= count as f64)
        {
            refuse!("Accessor {number} has a sparse index that is out of range.");
        }
        let count = u32::try_from(count).map_err(|_| too_long())? as usize;
        Ok(Reader { number, count, width, normalized: accessor.normalized, dense, sparse })
    }
}

fn slice(bytes: &[u8], offset: u64, length: u64) -> Option<&[u8]> {
    bytes.get(usize::try_from(offset).ok()?..)?.get(..usize::try_from(length).ok()?)
}

impl Run<'_> {
    fn get(&self, element: usize, part: usize, normalized: bool) -> f64 {
        let (bytes, at) = (self.bytes, |size: usize| element * self.stride + part * size);
        let two = || [bytes[at(2)], bytes[at(2) + 1]];
        let four = || std::array::from_fn(|byte| bytes[at(4) + byte]);
        let (value, most) = match self.component {
            5120 => (f64::from(bytes[at(1)].cast_signed()), 127.0),
            5121 => (f64::from(bytes[at(1)]), 255.0),
            5122 => (f64::from(i16::from_le_bytes(two())), 32_767.0),
            5123 => (f64::from(u16::from_le_bytes(two())), 65_535.0),
            5125 => return u32::from_le_bytes(four()).into(),
            _ => return f32::from_le_bytes(four()).into(),
        };
        if normalized { (value / most).max(-1.0) } else { value }
    }

    fn find(&self, wanted: usize) -> Option<usize> {
        let (mut low, mut high) = (0, self.count);
        while low < high {
            let middle = low.midpoint(high);
            match (self.get(middle, 0, false) as usize).cmp(&wanted) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Greater => high = middle,
                std::cmp::Ordering::Equal => return Some(middle),
            }
        }
        None
    }
}

impl Reader<'_> {
    /// The first `N` components of an element.
    pub(super) fn get<const N: usize>(&self, element: usize) -> Outcome<[f64; N]> {
        if element >= self.count {
            refuse!("Index {element} is out of range: accessor {} has {} elements.", self.number, self.count);
        }
        let replaced = self.sparse.and_then(|[indices, values]| Some((values, indices.find(element)?)));
        let Some((run, element)) = replaced.or(self.dense.map(|run| (run, element))) else { return Ok([0.0; N]) };
        let values = std::array::from_fn(|part| run.get(element, part.min(self.width - 1), self.normalized));
        if !values.iter().all(|value: &f64| value.is_finite()) {
            refuse!("Accessor {} holds a number that is not finite.", self.number);
        }
        Ok(values)
    }
}
