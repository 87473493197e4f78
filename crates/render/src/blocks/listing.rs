//! The slots that one viewer may see, nearest first, in a texture.

use std::ops::Range;

use blockyard_geometry::Bounds;
use glam::DVec3;

use super::cells::{CellKey, Cells};
use super::records::Records;
use crate::layouts::bind_group;
use crate::lens::Lens;
use crate::texture_table::TextureTable;

/// Blocks to an instance, as in `blocks.wgsl`. A GPU is slow at instances of a single cube.
pub(super) const RUN: usize = 128;
/// Pads a list to whole runs.
const NOTHING: u32 = u32::MAX;
/// The nearest blocks hide the most, so this many are put in order one by one.
const ORDERED_SINGLY: usize = 2048;

/// A part of a list.
#[derive(Clone, Default)]
pub(crate) struct Runs {
    pub(super) instances: Range<u32>,
    pub(super) blocks: usize,
}

impl Runs {
    /// Pads the list, and gives all of it from `first`.
    fn ending(list: &mut Vec<u32>, first: usize) -> Self {
        let blocks = list.len() - first;
        list.resize(list.len().next_multiple_of(RUN), NOTHING);
        Self { instances: (first / RUN) as u32..(list.len() / RUN) as u32, blocks }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.blocks == 0
    }
}

pub(crate) struct InSight {
    pub(crate) list: wgpu::BindGroup,
    pub(crate) all: Runs,
    pub(crate) selected: Runs,
}

/// What a list was made for.
struct Basis {
    revision: u64,
    cells: Vec<CellKey>,
    eye: DVec3,
    /// Metres that the eye can move before the order is worth renewing.
    leeway: f64,
}

pub(super) struct Listing {
    basis: Option<Basis>,
    all: Runs,
    selected: Runs,
    table: TextureTable,
    group: Option<wgpu::BindGroup>,
}

impl Listing {
    pub(super) fn new(device: &wgpu::Device) -> Self {
        let table = TextureTable::new(device, wgpu::TextureFormat::R32Uint);
        Self { basis: None, all: Runs::default(), selected: Runs::default(), table, group: None }
    }

    pub(super) fn unbind(&mut self) {
        self.group = None;
    }

    pub(super) fn bound(
        &mut self,
        device: &wgpu::Device,
        layout: &wgpu::BindGroupLayout,
        records: &Records,
    ) -> InSight {
        let tables = [records.table.binding(), self.table.binding()];
        let list = self.group.get_or_insert_with(|| bind_group(device, layout, &tables)).clone();
        InSight { list, all: self.all.clone(), selected: self.selected.clone() }
    }

    pub(super) fn renew(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        cells: &Cells,
        records: &Records,
        lens: Lens,
    ) {
        let (keys, seen): (Vec<_>, Vec<_>) = cells.iter().filter(|(_, cell)| lens.may_see(cell.bounds)).unzip();
        let still_holds = |basis: &Basis| {
            basis.revision == cells.revision && basis.cells == keys && basis.eye.distance(lens.origin) <= basis.leeway
        };
        if self.basis.as_ref().is_some_and(still_holds) {
            return;
        }
        let mut seen = Vec::from_iter(seen.into_iter().map(|cell| (lens.distance_to(cell.bounds), cell)));
        seen.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let count: usize = seen.iter().map(|(_, cell)| cell.slots().len()).sum();
        let mut list = Vec::with_capacity(count + TextureTable::WIDTH);
        seen.iter().for_each(|(_, cell)| list.extend(cell.slots()));
        // Of two blocks in one place, the newer is drawn last. So it is the one that is seen, as well as picked.
        list[..count.min(ORDERED_SINGLY)].sort_by_cached_key(|slot| {
            (lens.distance_to(Bounds::point(records.place(*slot))) as i64, records.owner(*slot))
        });
        self.all = Runs::ending(&mut list, 0);
        let first_selected = list.len();
        seen.iter().for_each(|(_, cell)| list.extend(cell.selected_slots()));
        self.selected = Runs::ending(&mut list, first_selected);

        list.resize(list.len().next_multiple_of(TextureTable::WIDTH), NOTHING);
        if self.table.grow(device, list.len() / TextureTable::WIDTH) {
            self.unbind();
        }
        if !list.is_empty() {
            self.table.write(queue, 0, &list);
        }
        let leeway = seen.first().map_or(0.0, |(_, cell)| cell.bounds.distance_to(lens.origin) / 4.0);
        self.basis = Some(Basis { revision: cells.revision, cells: keys, eye: lens.origin, leeway });
    }
}
