//! Shapes that are one outline drawn out along an axis.

use blockyard_level::{Face, Side};
use glam::{DVec2, DVec3};

use crate::Mesh;

/// Outlines for the axes X, Y and Z are in (Y, Z), (Z, X) and (X, Y), and run counter-clockwise.
pub(super) struct Prism {
    pub(super) axis: usize,
    pub(super) outline: Vec<DVec2>,
    /// The end, as fans of the outline's corners.
    pub(super) fans: Vec<Vec<u32>>,
}

impl Prism {
    /// One whose whole outline can be seen from its first corner.
    pub(super) fn fanned(axis: usize, outline: Vec<DVec2>) -> Self {
        Self { axis, fans: vec![(0..outline.len() as u32).collect()], outline }
    }

    /// `face_of` is given the place of a strip in the outline, and its outward normal.
    pub(super) fn mesh(self, size: DVec3, face_of: impl Fn(usize, DVec3) -> Face) -> Mesh {
        let (Self { axis, outline, fans }, mut mesh) = (self, Mesh::default());
        let lift = |at: DVec2| DVec3::AXES[(axis + 1) % 3] * at.x + DVec3::AXES[(axis + 2) % 3] * at.y;
        for end in [0.5, -0.5] {
            mesh.positions.extend(outline.iter().map(|at| lift(*at) + DVec3::AXES[axis] * size[axis] * end));
        }
        let count = outline.len() as u32;
        for (this, next) in (0..count).map(|this| (this, (this + 1) % count)) {
            let outward = lift((outline[this as usize] - outline[next as usize]).perp());
            mesh.add_polygon(&[this, this + count, next + count, next], Some(face_of(this as usize, outward)));
        }
        for fan in fans {
            mesh.add_polygon(&fan, Some(Side::on_axis(axis, true).into()));
            let behind: Vec<_> = fan[..1].iter().chain(fan[1..].iter().rev()).map(|corner| corner + count).collect();
            mesh.add_polygon(&behind, Some(Side::on_axis(axis, false).into()));
        }
        mesh
    }
}
