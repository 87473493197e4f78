//! Which slots are in each cube of space. Blocks are culled and ordered by these.

use blockyard_geometry::{Body, Bounds};
use rustc_hash::FxHashMap;

/// Metres.
const SIDE: f64 = 32.0;
/// Marks the slot of a selected block in its cell.
const SELECTED: u32 = 1 << 31;

pub(super) type CellKey = [i32; 3];

pub(super) struct Cell {
    marked_slots: Vec<u32>,
    /// Both only grow, until there is nothing left in them.
    pub(super) bounds: Bounds,
    selected: Option<(usize, Bounds)>,
    /// The longest side that a block in it has had.
    pub(super) longest: f64,
}

impl Cell {
    pub(super) fn slots(&self) -> impl ExactSizeIterator<Item = u32> {
        self.marked_slots.iter().map(|slot| slot & !SELECTED)
    }

    pub(super) fn selected_slots(&self) -> impl Iterator<Item = u32> {
        let candidates = if self.selected.is_some() { &self.marked_slots[..] } else { &[] };
        candidates.iter().filter(|slot| *slot & SELECTED != 0).map(|slot| slot & !SELECTED)
    }
}

#[derive(Clone, Copy)]
struct Home {
    cell: CellKey,
    place: u32,
}

#[derive(Default)]
pub(super) struct Cells {
    cells: FxHashMap<CellKey, Cell>,
    /// By slot.
    homes: Vec<Option<Home>>,
    /// Advances when a slot enters or leaves a cell, or the selection.
    pub(super) revision: u64,
    /// Advances when a block changes within its cell.
    pub(super) moves: u64,
}

impl Cells {
    pub(super) fn iter(&self) -> impl Iterator<Item = (CellKey, &Cell)> {
        self.cells.iter().map(|(key, cell)| (*key, cell))
    }

    pub(super) fn bounds(&self) -> Option<Bounds> {
        self.cells.values().map(|cell| cell.bounds).reduce(Bounds::union)
    }

    pub(super) fn selected_bounds(&self) -> Option<Bounds> {
        self.cells.values().filter_map(|cell| Some(cell.selected?.1)).reduce(Bounds::union)
    }

    pub(super) fn put(&mut self, slot: u32, body: &Body, is_selected: bool) {
        let (key, bounds) = ((body.pose.translation / SIDE + 0.5).floor().as_ivec3().into(), body.bounds());
        let marked = if is_selected { slot | SELECTED } else { slot };
        self.homes.resize(self.homes.len().max(slot as usize + 1), None);
        if let Some(home) = self.homes[slot as usize].filter(|home| home.cell == key)
            && let Some(cell) = self.cells.get_mut(&key).filter(|cell| cell.marked_slots[home.place as usize] == marked)
        {
            self.moves += 1;
            cell.bounds = cell.bounds.union(bounds);
            cell.longest = cell.longest.max(body.size.max_element());
            cell.selected.iter_mut().filter(|_| is_selected).for_each(|(_, around)| *around = around.union(bounds));
            return;
        }
        self.leave(slot);
        let cell =
            self.cells.entry(key).or_insert(Cell { marked_slots: Vec::new(), bounds, selected: None, longest: 0.0 });
        self.homes[slot as usize] = Some(Home { cell: key, place: cell.marked_slots.len() as u32 });
        cell.marked_slots.push(marked);
        cell.bounds = cell.bounds.union(bounds);
        cell.longest = cell.longest.max(body.size.max_element());
        if is_selected {
            let (count, others) = cell.selected.unwrap_or((0, bounds));
            cell.selected = Some((count + 1, others.union(bounds)));
        }
    }

    pub(super) fn leave(&mut self, slot: u32) {
        self.revision += 1;
        let Some(home) = self.homes[slot as usize].take() else { return };
        let Some(cell) = self.cells.get_mut(&home.cell) else { return };
        if cell.marked_slots.swap_remove(home.place as usize) & SELECTED != 0 {
            cell.selected = cell.selected.map(|(count, bounds)| (count - 1, bounds)).filter(|(count, _)| *count > 0);
        }
        if let Some(moved) = cell.marked_slots.get(home.place as usize) {
            self.homes[(moved & !SELECTED) as usize] = Some(home);
        }
        if cell.marked_slots.is_empty() {
            self.cells.remove(&home.cell);
        }
    }
}
