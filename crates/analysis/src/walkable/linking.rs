//! Finds the edges that leave a patch.

use glam::IVec2;

use crate::walkable::edges::{Edges, Portal, Surroundings};
use crate::walkable::grid::{SIDES, TILE};
use crate::walkable::leaps::Leaper;
use crate::walkable::tile::{Patch, Tile};

/// Cells between the places along an edge that are leapt from.
const SPACING: i32 = 4;

impl Surroundings<'_> {
    pub(crate) fn edges(&self, tile: &Tile, patch: u16) -> Edges {
        const { assert!(Leaper::FARTHEST + 3 < TILE) };
        let (Patch { first, last, ground }, mut edges) = (tile.patches[usize::from(patch)], Edges::default());
        let mut leaper = Leaper::new(self);
        for out in SIDES {
            let (along, start) = (out.perp().abs(), IVec2::select(out.cmpgt(IVec2::ZERO), last, first));
            let cells = (0..=(last - first).dot(along)).map(|place| start + along * place);
            let side = Vec::from_iter(cells.map(|cell| (cell, self.step_to(cell + out, tile.floor(patch, cell)))));
            for run in side.chunk_by(|a, b| a.1 == b.1) {
                if let Some(to) = run[0].1 {
                    let ends = [(run[0].0, -along), (run[run.len() - 1].0, along)];
                    let ends = ends.map(|(cell, beyond)| self.grid.middle(cell) + self.grid.middle(out + beyond) / 2.0);
                    edges.portals.push(Portal { to, ends });
                } else if !ground.is_low {
                    let is_spaced = |cell: &IVec2| cell.dot(along) % SPACING == 0;
                    let mut cells = Vec::from_iter(run.iter().map(|it| it.0).filter(is_spaced));
                    cells.extend((cells.is_empty() && run.len() > 1).then(|| run[run.len() / 2].0));
                    cells
                        .into_iter()
                        .for_each(|cell| leaper.leap(cell, tile.floor(patch, cell), out, 0.0, &mut edges.links));
                }
            }
            let slant = out + out.perp();
            let corner = IVec2::select(slant.cmpgt(IVec2::ZERO), last, first);
            let floor = tile.floor(patch, corner);
            let is_spaced = corner.x % SPACING == 0 || (last - first).min_element() >= SPACING;
            if is_spaced
                && !ground.is_low
                && [out, out.perp()].iter().all(|side| self.step_to(corner + side, floor).is_none())
            {
                leaper.leap(corner, floor, slant, 0.0, &mut edges.links);
            }
        }
        edges
    }
}
