//! The slots that one viewer may see, nearest first, in a texture.

use std::ops::Range;

use blockyard_geometry::Bounds;
use glam::DVec3;

use super::Sight;
use super::cells::{Cell, CellKey, Cells};
use super::cover::{Corners, Cover};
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
/// Metres. From farther off than this, blocks hide too little of each other to be worth the search.
const HIDING_DISTANCE: f64 = 32.0;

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

    /// Its first `count`, rounded up to whole runs, and the rest.
    pub(crate) fn split_at(&self, count: usize) -> [Self; 2] {
        let (blocks, Range { start, end }) = (count.next_multiple_of(RUN).min(self.blocks), self.instances.clone());
        let middle = start + blocks.div_ceil(RUN) as u32;
        [Self { instances: start..middle, blocks }, Self { instances: middle..end, blocks: self.blocks - blocks }]
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.blocks == 0
    }
}

pub(crate) struct InSight {
    pub(crate) list: wgpu::BindGroup,
    pub(crate) all: Runs,
    pub(crate) selected: Runs,
    pub(crate) near: Runs,
    /// All from this many on are specks.
    pub(crate) before_specks: usize,
}

/// What a list was made for.
struct Basis {
    revision: u64,
    moves: u64,
    cells: Vec<CellKey>,
    eye: DVec3,
    /// Metres that the eye can move before the order is worth renewing.
    leeway: f64,
    near: f64,
    /// Where hidden blocks were left out, the list holds for this lens alone.
    only_for: Option<Lens>,
}

pub(super) struct Listing {
    basis: Option<Basis>,
    all: Runs,
    selected: Runs,
    near: Runs,
    /// Where each far cell begins in the list, and the most radians that any block from there on is across.
    cell_ends: Vec<(usize, f64)>,
    table: TextureTable,
    group: Option<wgpu::BindGroup>,
}

impl Listing {
    pub(super) fn new(device: &wgpu::Device) -> Self {
        let table = TextureTable::new(device, wgpu::TextureFormat::R32Uint);
        Self {
            basis: None,
            all: Runs::default(),
            selected: Runs::default(),
            near: Runs::default(),
            cell_ends: Vec::new(),
            table,
            group: None,
        }
    }

    pub(super) fn unbind(&mut self) {
        self.group = None;
    }

    pub(super) fn bound(
        &mut self,
        device: &wgpu::Device,
        layout: &wgpu::BindGroupLayout,
        records: &Records,
        speck_angle: f64,
    ) -> InSight {
        let before_specks =
            self.cell_ends.iter().find(|(_, angle)| *angle < speck_angle).map_or(self.all.blocks, |(end, _)| *end);
        let tables = [records.table.binding(), self.table.binding()];
        let list = self.group.get_or_insert_with(|| bind_group(device, layout, &tables)).clone();
        InSight { list, all: self.all.clone(), selected: self.selected.clone(), near: self.near.clone(), before_specks }
    }

    pub(super) fn renew(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        cells: &Cells,
        records: &Records,
        Sight { lens, near, hides, .. }: Sight,
    ) {
        let (keys, seen): (Vec<_>, Vec<_>) = cells.iter().filter(|(_, cell)| lens.may_see(cell.bounds)).unzip();
        let still_holds = |basis: &Basis| {
            (basis.revision, basis.near) == (cells.revision, near)
                && basis.cells == keys
                && basis.eye.distance(lens.origin) <= basis.leeway
                && (basis.moves == cells.moves || (basis.only_for.is_none() && near == 0.0))
                && basis.only_for.is_none_or(|only| hides && only == lens)
        };
        if self.basis.as_ref().is_some_and(still_holds) {
            return;
        }
        let mut seen = Vec::from_iter(seen.into_iter().map(|cell| (lens.distance_to(cell.bounds), cell)));
        seen.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let nearest = seen.first().map_or(0.0, |(_, cell)| cell.bounds.distance_to(lens.origin));
        let (only_for, leeway) =
            ((hides && lens.is_perspective() && nearest < HIDING_DISTANCE).then_some(lens), nearest / 4.0);
        let mut list = in_order(seen.iter().map(|(_, cell)| *cell), records, lens, only_for.is_some());
        self.all = Runs::ending(&mut list, 0);
        self.cell_ends.clear();
        // Where blocks were left out, these counts are too high, and so only make fewer specks.
        let (mut end, mut angle) = (seen.iter().map(|(_, cell)| cell.slots().len()).sum::<usize>(), 0.0_f64);
        for (distance, cell) in seen.iter().rev().take_while(|_| lens.is_perspective()) {
            (end, angle) = (end - cell.slots().len(), angle.max(cell.longest / (distance - leeway).max(1e-9)));
            self.cell_ends.extend((end >= 2 * ORDERED_SINGLY).then_some((end, angle)));
        }
        self.cell_ends.reverse();
        let first_near = list.len();
        if near > 0.0 && nearest <= near + leeway {
            let is_near = |slot: &u32| {
                let (pose, size) = records.record(*slot).block();
                pose.translation.distance(lens.origin) - size.length() / 2.0 <= near + leeway
            };
            list.extend(Vec::from_iter(list[..self.all.blocks].iter().copied().filter(is_near)));
        }
        self.near = Runs::ending(&mut list, first_near);
        let first_selected = list.len();
        seen.iter().for_each(|(_, cell)| list.extend(cell.selected_slots()));
        self.selected = Runs::ending(&mut list, first_selected);

        if self.table.fill(device, queue, list) {
            self.unbind();
        }
        self.basis = Some(Basis {
            revision: cells.revision,
            moves: cells.moves,
            cells: keys,
            eye: lens.origin,
            leeway,
            near,
            only_for,
        });
    }
}

/// The slots of `cells`, which come nearest first. With `hides`, those that others surely hide are left out.
fn in_order<'a>(mut cells: impl Iterator<Item = &'a Cell>, records: &Records, lens: Lens, hides: bool) -> Vec<u32> {
    let mut list = Vec::new();
    while list.len() < ORDERED_SINGLY
        && let Some(cell) = cells.next()
    {
        list.extend(cell.slots());
    }
    let singly = list.len().min(2 * ORDERED_SINGLY);
    // Of two blocks in one place, the newer is drawn last. So it is the one that is seen, as well as picked.
    list[..singly].sort_by_cached_key(|slot| {
        (lens.distance_to(Bounds::point(records.place(*slot))) as i64, records.owner(*slot))
    });
    if !hides {
        cells.for_each(|cell| list.extend(cell.slots()));
        return list;
    }
    let (mut cover, rest) = (Cover::new(), list.split_off(singly));
    list.retain(|slot| {
        let (pose, size) = records.record(*slot).block();
        let corners = Corners::new(lens.clip_box(pose, size));
        let is_hidden = cover.hides(&corners);
        // From inside, or from so near that the near plane cuts it open, a block hides nothing.
        if !is_hidden && pose.inverse().point(lens.origin).abs().cmpgt(size / 2.0 + 0.2).any() {
            cover.add(corners);
        }
        !is_hidden
    });
    list.extend(rest);
    cells
        .filter(|cell| !cover.hides(&Corners::new(lens.clip_corners(cell.bounds))))
        .for_each(|cell| list.extend(cell.slots()));
    list
}
