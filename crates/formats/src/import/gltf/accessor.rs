//! Typed views of a file's buffers. Every range is checked when a view is made, and nothing is copied.

use std::cell::{Cell, OnceCell};
use std::rc::Rc;

use blockyard_level::{Outcome, Refusal, refuse};

use super::meshopt;
use super::schema::{Accessor, Root, SparseList, Whole, item};
use crate::import::Companions;

enum Bytes<'a> {
    Chunk(&'a [u8]),
    File(Rc<Vec<u8>>),
    /// It costs only what is read from it.
    Absent(Refusal),
}

pub(super) struct Buffers<'a> {
    root: &'a Root,
    all: Vec<Bytes<'a>>,
    /// By view. Each compressed one is unpacked when it is first read.
    unpacked: Vec<OnceCell<Outcome<Vec<u8>>>>,
    unpacked_bytes: Cell<u64>,
}

/// Evenly spaced elements.
#[derive(Clone, Copy)]
struct Run<'a> {
    bytes: &'a [u8],
    stride: usize,
    count: usize,
    component: u64,
}

pub(super) struct Reader<'a> {
    number: Whole,
    pub(super) count: usize,
    width: usize,
    /// What a value is divided by.
    scale: f64,
    dense: Option<Run<'a>>,
    /// Which elements are replaced, in rising order, and by what.
    sparse: Option<[Run<'a>; 2]>,
}

impl Bytes<'_> {
    fn get(&self) -> Outcome<&[u8]> {
        match self {
            Self::Chunk(bytes) => Ok(bytes),
            Self::File(bytes) => Ok(bytes),
            Self::Absent(cause) => Err(cause.clone()),
        }
    }
}

fn component_size(component: u64) -> Option<usize> {
    match component {
        5120 | 5121 => Some(1),
        5122 | 5123 => Some(2),
        5125 | 5126 => Some(4),
        _ => None,
    }
}

/// How many components its elements have, if that is one of `widths`.
pub(super) fn width_of(accessor: &Accessor, widths: &[usize]) -> Option<usize> {
    let kinds = [("SCALAR", 1), ("VEC2", 2), ("VEC3", 3), ("VEC4", 4), ("MAT4", 16)];
    kinds.into_iter().find_map(|(kind, width)| (kind == accessor.kind && widths.contains(&width)).then_some(width))
}

pub(super) fn wrong_type(number: Whole) -> Refusal {
    Refusal(format!("Accessor {number} has the wrong type for its use."))
}

/// What stands for one in a normalized component.
pub(super) fn full_scale(component: u64) -> f64 {
    match component {
        5120 => 127.0,
        5121 => 255.0,
        5122 => 32_767.0,
        5123 => 65_535.0,
        _ => 1.0,
    }
}

impl<'a> Buffers<'a> {
    pub(super) fn load(root: &'a Root, chunk: Option<&'a [u8]>, companions: &mut Companions) -> Self {
        let load = |(number, buffer): (usize, &super::schema::Buffer)| {
            let unread = |cause| Bytes::Absent(Refusal(format!("Its geometry cannot be read: {cause}.")));
            let bytes = match (&buffer.uri, chunk) {
                (Some(uri), _) => companions.file(uri).map_or_else(unread, Bytes::File),
                (None, Some(chunk)) if number == 0 => Bytes::Chunk(chunk),
                (None, _) => {
                    Bytes::Absent(Refusal(format!("Buffer {number} has no data, so the file may be cut short.")))
                }
            };
            match bytes.get().map(<[u8]>::len) {
                Ok(length) if (length as u64) < buffer.byte_length.0 => Bytes::Absent(Refusal(format!(
                    "Buffer {number} is cut short: it has {length} of its {} bytes.",
                    buffer.byte_length
                ))),
                _ => bytes,
            }
        };
        let (all, unpacked) =
            (root.buffers.iter().enumerate().map(load).collect(), root.buffer_views.iter().map(|_| OnceCell::new()));
        Self { root, all, unpacked: unpacked.collect(), unpacked_bytes: Cell::new(0) }
    }

    /// Why some of the files that it names cannot be used.
    pub(super) fn losses(&self) -> impl Iterator<Item = Refusal> {
        self.all
            .iter()
            .zip(&self.root.buffers)
            .filter(|(_, buffer)| buffer.uri.is_some())
            .filter_map(|(bytes, _)| bytes.get().err())
    }

    pub(super) fn view(&self, number: Whole) -> Outcome<&[u8]> {
        let view = item(&self.root.buffer_views, number, "buffer view")?;
        let part_of = |buffer, offset: Whole, length: Whole| {
            slice(item(&self.all, buffer, "buffer")?.get()?, offset.0, length.0)
                .ok_or_else(|| Refusal(format!("Buffer view {number} reaches past the end of its buffer.")))
        };
        let Some(packed) = view.extensions.meshopt.as_ref().or(view.extensions.early_meshopt.as_ref()) else {
            return part_of(view.buffer, view.byte_offset, view.byte_length);
        };
        let unpack = || {
            meshopt::unpack(
                packed,
                part_of(packed.buffer, packed.byte_offset, packed.byte_length)?,
                &self.unpacked_bytes,
            )
            .or_else(|cause| refuse!("The meshopt data of buffer view {number} is damaged: {cause}."))
        };
        self.unpacked[number.index()].get_or_init(unpack).as_deref().map_err(Refusal::clone)
    }

    /// `widths` are the numbers of components that will do.
    pub(super) fn reader(&self, number: Whole, widths: &[usize]) -> Outcome<Reader<'_>> {
        let accessor = item(&self.root.accessors, number, "accessor")?;
        let width = width_of(accessor, widths).ok_or_else(|| wrong_type(number))?;
        let too_long = || Refusal(format!("Accessor {number} reaches past the end of its buffer view."));
        let run = |view: Whole, Whole(offset), count: u64, Whole(component), width: usize| {
            let (bytes, size) =
                (self.view(view)?, (component_size(component).ok_or_else(|| wrong_type(number))? * width) as u64);
            let stride = self.root.buffer_views[view.index()].byte_stride.unwrap_or_default().0.max(size);
            let length = count.checked_sub(1).map_or(0, |last| last.saturating_mul(stride).saturating_add(size));
            let bytes = slice(bytes, offset, length).ok_or_else(too_long)?;
            Ok(Run { bytes, stride: stride.min(length) as usize, count: count as usize, component })
        };
        let (count, component) = (accessor.count.0, accessor.component_type);
        let dense = accessor.buffer_view.map(|view| run(view, accessor.byte_offset, count, component, width));
        let sparse = accessor.sparse.as_ref().map(|sparse| {
            let of = |list: &SparseList, component, width| {
                run(list.buffer_view, list.byte_offset, sparse.count.0, component, width)
            };
            Ok([of(&sparse.indices, sparse.indices.component_type, 1)?, of(&sparse.values, component, width)?])
        });
        let (dense, sparse): (_, Option<[Run; 2]>) = (dense.transpose()?, sparse.transpose()?);
        if sparse.is_some_and(|[indices, _]| indices.count > 0 && indices.get(indices.count - 1, 0) >= count as f64) {
            refuse!("Accessor {number} has a sparse index that is out of range.");
        }
        let count = u32::try_from(count).map_err(|_| too_long())? as usize;
        let scale = if accessor.normalized { full_scale(component.0) } else { 1.0 };
        Ok(Reader { number, count, width, scale, dense, sparse })
    }
}

fn slice(bytes: &[u8], offset: u64, length: u64) -> Option<&[u8]> {
    bytes.get(usize::try_from(offset).ok()?..)?.get(..usize::try_from(length).ok()?)
}

impl Run<'_> {
    fn get(&self, element: usize, part: usize) -> f64 {
        let (bytes, at) = (self.bytes, |size: usize| element * self.stride + part * size);
        let two = || [bytes[at(2)], bytes[at(2) + 1]];
        let four = || std::array::from_fn(|byte| bytes[at(4) + byte]);
        match self.component {
            5120 => bytes[at(1)].cast_signed().into(),
            5121 => bytes[at(1)].into(),
            5122 => i16::from_le_bytes(two()).into(),
            5123 => u16::from_le_bytes(two()).into(),
            5125 => u32::from_le_bytes(four()).into(),
            _ => f32::from_le_bytes(four()).into(),
        }
    }

    fn find(&self, wanted: usize) -> Option<usize> {
        let (mut low, mut high) = (0, self.count);
        while low < high {
            let middle = low.midpoint(high);
            match (self.get(middle, 0) as usize).cmp(&wanted) {
                std::cmp::Ordering::Less => low = middle + 1,
                std::cmp::Ordering::Greater => high = middle,
                std::cmp::Ordering::Equal => return Some(middle),
            }
        }
        None
    }
}

impl<'a> Reader<'a> {
    /// Of tightly packed words, which stand in for the accessor `number`.
    pub(super) fn of_words(number: Whole, bytes: &'a [u8], width: usize, component: u64, scale: f64) -> Self {
        let (stride, count) = (4 * width, bytes.len() / (4 * width));
        Self { number, count, width, scale, dense: Some(Run { bytes, stride, count, component }), sparse: None }
    }

    pub(super) fn width(&self) -> usize {
        self.width
    }

    /// The first `N` components of an element.
    pub(super) fn get<const N: usize>(&self, element: usize) -> Outcome<[f64; N]> {
        if element >= self.count {
            refuse!("Index {element} is out of range: accessor {} has {} elements.", self.number, self.count);
        }
        let replaced = self.sparse.and_then(|[indices, values]| Some((values, indices.find(element)?)));
        let Some((run, element)) = replaced.or(self.dense.map(|run| (run, element))) else { return Ok([0.0; N]) };
        let values = std::array::from_fn(|part| run.get(element, part.min(self.width - 1)))
            .map(|value| if self.scale == 1.0 { value } else { (value / self.scale).max(-1.0) });
        if !values.iter().all(|value: &f64| value.is_finite()) {
            refuse!("Accessor {} holds a number that is not finite.", self.number);
        }
        Ok(values)
    }
}
