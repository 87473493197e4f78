//! The mesh of a block, from its size, bevel and insets.

use blockyard_level::{Block, Side};
use glam::DVec3;

use crate::Mesh;

/// The most that a panel's rim takes of each side, which leaves every panel some area.
const WIDEST_RIM: f64 = 0.48;

pub(super) fn mesh(size: DVec3, block: Block) -> Mesh {
    let mut builder = Builder { size, block, mesh: Mesh::default() };
    builder.add_corner_points();
    for side in Side::ALL {
        builder.add_side(side);
    }
    if block.bevel > 0.0 {
        builder.add_bevels();
    }
    builder.mesh
}

/// Corners of the box are numbered by three bits, which are set at the positive end of each axis.
struct Builder {
    size: DVec3,
    block: Block,
    mesh: Mesh,
}

impl Builder {
    /// One point for each corner, or with a bevel one for each of the three faces that meet there.
    fn add_corner_points(&mut self) {
        let (size, bevel) = (self.size, self.block.bevel);
        for corner in 0..8 {
            for axis in 0..if bevel > 0.0 { 3 } else { 1 } {
                self.mesh.add_point(signs(corner) * (size / 2.0 - (1.0 - DVec3::AXES[axis]) * bevel));
            }
        }
    }

    fn point(&self, corner: usize, face_axis: usize) -> u32 {
        (if self.block.bevel > 0.0 { corner * 3 + face_axis } else { corner }) as u32
    }

    fn add_side(&mut self, side: Side) {
        let (size, Block { bevel, insets, .. }) = (self.size, self.block);
        let (axis, inset, corners) = (side.axis(), insets[side.index()], corners_of(side));
        let outer = corners.map(|corner| self.point(corner, axis));
        if inset == 0.0 {
            return self.mesh.add_polygon(&outer, Some(side.into()));
        }
        let mut ring = |depth: f64| {
            let mut reach = size / 2.0 - (size * WIDEST_RIM).min(DVec3::splat(bevel + inset));
            reach[axis] = size[axis] / 2.0 - depth;
            corners.map(|corner| self.mesh.add_point(signs(corner) * reach))
        };
        let (rim, panel) = (ring(0.0), ring(inset / 2.0));
        for (this, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
            self.mesh.add_polygon(&[outer[this], outer[next], rim[next], rim[this]], Some(side.into()));
            self.mesh.add_polygon(&[rim[this], rim[next], panel[next], panel[this]], Some(side.into()));
        }
        self.mesh.add_polygon(&panel, Some(side.into()));
    }

    fn add_bevels(&mut self) {
        for side in Side::ALL {
            let (axis, corners) = (side.axis(), corners_of(side));
            for (from, to) in (0..4).map(|edge| (corners[edge], corners[(edge + 1) % 4])) {
                let other_axis = 3 - axis - (from ^ to).trailing_zeros() as usize;
                // Each edge lies between two faces, and only the first of them adds it.
                if axis < other_axis {
                    let strip = [(to, axis), (from, axis), (from, other_axis), (to, other_axis)];
                    self.mesh.add_polygon(&strip.map(|(corner, axis)| self.point(corner, axis)), None);
                }
            }
        }
        for corner in 0..8 {
            let axes = if signs(corner).element_product() > 0.0 { [0, 1, 2] } else { [2, 1, 0] };
            self.mesh.add_polygon(&axes.map(|axis| self.point(corner, axis)), None);
        }
    }
}

fn signs(corner: usize) -> DVec3 {
    DVec3::from_array(std::array::from_fn(|axis| if corner >> axis & 1 == 1 { 1.0 } else { -1.0 }))
}

/// A face's corners, counter-clockwise from outside.
pub(super) fn corners_of(side: Side) -> [usize; 4] {
    let [own, u, v] = [0, 1, 2].map(|turn| 1 << ((side.axis() + turn) % 3));
    if side.sign() > 0.0 { [own, own | u, own | u | v, own | v] } else { [0, v, u | v, u] }
}
