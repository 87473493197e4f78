//! What goes into a cut, and what comes out of one cell.

use std::sync::Arc;

use blockyard_level::Pose;
use glam::DVec3;

use crate::Mesh;

/// A mesh in the frame of the solid that is being cut.
pub(crate) struct Operand {
    /// The same for the same mesh.
    pub(crate) number: u64,
    /// Of a box around it.
    pub(crate) size: DVec3,
    pub(crate) mesh: Arc<Mesh>,
    pub(crate) pose: Pose,
}

/// Which mesh, and where.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct OperandKey(u64, [u64; 3], [u64; 4]);

impl OperandKey {
    pub(crate) fn new(number: u64, Pose { translation, rotation }: Pose) -> Self {
        Self(number, translation.to_array().map(f64::to_bits), rotation.to_array().map(f64::to_bits))
    }
}

/// What is left of the solid in one cell. It is open where the cell divides the solid.
#[derive(Debug)]
pub(crate) struct Piece {
    /// Its triangles count cuts among the cell's cutters.
    pub(super) mesh: Mesh,
    /// For each corner, whether it is on an open edge.
    pub(super) on_seam: Vec<bool>,
    pub(super) is_cut: bool,
}
