use blockyard_level::{Convex, Face};
use glam::DVec3;
use manifold_rust::linalg::Vec3;
use manifold_rust::manifold::Manifold;

use crate::Mesh;

pub(super) fn mesh(size: DVec3, convex: &Convex) -> Mesh {
    // The hull is taken in a unit box, so that a thin solid has the same corners as a thick one.
    let points: Vec<_> = convex.fitted_to(DVec3::ONE).map(|point| Vec3::new(point.x, point.y, point.z)).collect();
    let hull = Manifold::hull(&points).get_mesh_glp::<f64, u32>(-1);
    let positions = hull.vert_properties.chunks_exact(3).map(|point| DVec3::from_slice(point) * size).collect();
    let mut mesh = Mesh { positions, ..Mesh::default() };
    for corners in hull.tri_verts.chunks_exact(3) {
        let [a, b, c] = [0, 1, 2].map(|corner| mesh.positions[corners[corner] as usize]);
        // The bias gives both triangles of a face at exactly 45° to the same side.
        let normal = (b - a).cross(c - a) * DVec3::new(1.0, 1.000_02, 1.000_01);
        mesh.add_polygon(corners, Some(Face::toward(normal)));
    }
    mesh
}
