//! Joining and subtracting meshes, whose triangles keep their faces.

use blockyard_level::{Face, FaceId, Side};
use glam::DVec3;
use manifold_rust::manifold::Manifold;
use manifold_rust::types::{MeshGLP, OpType};

use crate::Mesh;

pub(crate) fn to_library(mesh: &Mesh) -> Manifold {
    let mut raw = MeshGLP::<f64, u32> { num_prop: 3, ..MeshGLP::default() };
    raw.vert_properties.extend(mesh.positions.iter().flat_map(DVec3::to_array));
    raw.tri_verts.extend(mesh.triangles.iter().flat_map(|triangle| triangle.corners));
    let faces = mesh.triangles.iter().map(|it| it.face.unwrap_or(Side::PosY.into()));
    raw.face_id.extend(faces.map(|face| face.id.0 * 6 + face.side.index() as u32));
    Manifold::from_mesh_glp(&raw)
}

/// All of `joined`, less all of `hollow`.
pub(super) fn combined(mut joined: Vec<Mesh>, hollow: Vec<Mesh>) -> Mesh {
    if joined.len() <= 1 && hollow.is_empty() {
        return joined.pop().unwrap_or_default();
    }
    let union = |all: &[Mesh]| Manifold::batch_boolean(&Vec::from_iter(all.iter().map(to_library)), OpType::Add);
    let whole =
        if hollow.is_empty() { union(&joined) } else { union(&joined).boolean(&union(&hollow), OpType::Subtract) };
    from_library(&whole)
}

pub(crate) fn from_library(whole: &Manifold) -> Mesh {
    let raw = whole.get_mesh_glp::<f64, u32>(-1);
    let mut mesh =
        Mesh { positions: raw.vert_properties.chunks_exact(3).map(DVec3::from_slice).collect(), ..Mesh::default() };
    for (corners, label) in raw.tri_verts.chunks_exact(3).zip(&raw.face_id) {
        mesh.add_polygon(corners, Some(Face { id: FaceId(label / 6), side: Side::ALL[*label as usize % 6] }));
    }
    mesh
}
