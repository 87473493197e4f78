//! Takes cutters away from a mesh.
//!
//! The boolean library is quadratic in the holes of one face, and cannot be interrupted. So a solid with many cutters
//! is divided into cells, each is cut on its own, and the pieces are stitched together.

mod boolean;
mod cells;
pub(crate) mod flush;
mod operand;
mod stitch;

use std::cell::Cell as Counter;
use std::sync::Arc;

use blockyard_level::limits::MAX_TRIANGLES_OF_CUT;
use blockyard_level::{Outcome, Progress, refuse};

use self::boolean::Subtraction;
use self::cells::Cell;

use self::flush::Faces;
pub(crate) use self::operand::{Operand, OperandKey, Piece};
use crate::interner::Interner;
use crate::{Bounds, Mesh};

/// A solid or a cell with no more cutters than this is cut in one piece.
const FEW: usize = 12;

/// The solid, the cell's corners and its cutters.
type PieceKey = (u64, [[u64; 3]; 2], Vec<OperandKey>);

#[derive(Debug, Default)]
pub(crate) struct Kernel {
    pieces: Interner<PieceKey, Piece>,
    /// A measure of the time taken so far that needs no clock: about the triangles that were handled.
    work: Counter<u64>,
}

impl Kernel {
    pub(crate) fn work(&self) -> u64 {
        self.work.get()
    }

    pub(crate) fn count_work(&self, triangles: usize) {
        self.work.update(|work| work + triangles as u64);
    }

    /// What is left of `solid`, or `None` if the cutters take nothing from it. A refusal is a clause.
    /// Pieces are found again for as long as `held` is kept. `share` is this call's part of the progress.
    pub(crate) async fn subtract(
        &self,
        solid: &Operand,
        cutters: &[Operand],
        held: &mut Vec<Arc<Piece>>,
        (progress, share): (&Progress, f64),
    ) -> Outcome<Option<Mesh>> {
        let faces = Faces::of(&solid.mesh, &solid.mesh.positions, 1.0);
        let subtraction = Subtraction { work: &self.work, solid: &solid.mesh, faces: &faces, cutters, progress };
        let whole = Cell::around(faces.bounds, cutters, share);
        // Each cell costs a pass over the whole mesh, which does not pay where that is large and the cutters are not many.
        if whole.cutters.len() > FEW.max(solid.mesh.triangles.len() / 24).min(4 * FEW) {
            let pieces = self.cut_in_cells(solid.number, &subtraction, whole.clone()).await?;
            held.extend(pieces.iter().map(|(piece, _)| piece.clone()));
            if pieces.iter().all(|(piece, _)| !piece.is_cut) {
                return Ok(None);
            }
            self.count_work(pieces.iter().map(|(piece, _)| piece.mesh.triangles.len() / 16).sum());
            if let Some(mesh) = stitch::stitch(&pieces) {
                return Ok(Some(mesh));
            }
        }
        let Some(Piece { mut mesh, is_cut: true, .. }) = subtraction.within(&whole, false).await? else {
            return Ok(None);
        };
        mesh.triangles.iter_mut().for_each(|it| it.cut = it.cut.map(|own| whole.cutters[own as usize]));
        Ok(Some(mesh))
    }

    /// Each piece, with the cutters of its cell.
    async fn cut_in_cells(
        &self,
        solid: u64,
        subtraction: &Subtraction<'_>,
        whole: Cell,
    ) -> Outcome<Vec<(Arc<Piece>, Vec<u32>)>> {
        let Subtraction { cutters, progress, .. } = *subtraction;
        let (mut pending, mut pieces, mut triangles) = (vec![whole], Vec::new(), 0);
        while let Some(cell) = pending.pop() {
            self.count_work(cell.cutters.len() / 8);
            let is_crowded = cell.cutters.len() > FEW;
            if let Some(halves) = is_crowded.then(|| cell.split_between(cutters)).flatten() {
                pending.extend(halves);
                progress.advance(0.0).await;
                continue;
            }
            let (Bounds { min, max }, own) = (cell.bounds, cell.cutters.iter().map(|index| &cutters[*index as usize]));
            let corners = [min, max].map(|corner| corner.to_array().map(f64::to_bits));
            let key = (solid, corners, own.map(|cutter| OperandKey::new(cutter.number, cutter.pose)).collect());
            let piece = match self.pieces.get(&key) {
                Some(known) => known,
                None => match subtraction.within(&cell, is_crowded && cell.can_be_halved()).await? {
                    Some(piece) => self.pieces.insert(key, piece),
                    None => {
                        pending.extend(cell.halves(cutters));
                        continue;
                    }
                },
            };
            triangles += piece.mesh.triangles.len();
            if triangles > MAX_TRIANGLES_OF_CUT {
                refuse!("a cut solid has at most 2,000,000 triangles");
            }
            progress.advance(cell.share).await;
            pieces.push((piece, cell.cutters));
        }
        Ok(pieces)
    }
}
