use blockyard_level::{Face, FaceId, Poly, Side};
use glam::DVec3;

use crate::{Mesh, Triangle};

/// Every edge between faces is a crease, flat or not, so that it can be seen and picked.
pub(crate) fn mesh(poly: &Poly) -> Mesh {
    let (faces, mut places) = (poly.faces(), vec![0; poly.vertices().len()]);
    let mut triangles = Vec::with_capacity(poly.triangles().len());
    for index in 0..faces.count() {
        let (outline, face) = (faces.of(index), Some(face_of(poly, index)));
        outline.iter().enumerate().for_each(|(place, vertex)| places[*vertex] = place);
        let is_edge =
            |from: usize, to: usize| places[to] == places[from] + 1 || places[to] + outline.len() == places[from] + 1;
        triangles.extend(poly.triangles()[faces.triangles(index)].iter().map(|&[a, b, c]| Triangle {
            corners: [a as u32, b as u32, c as u32],
            face,
            creases: [is_edge(a, b), is_edge(b, c), is_edge(c, a)],
            cut: None,
            ceiling: None,
        }));
    }
    Mesh { positions: poly.vertices().into(), triangles }
}

/// The face at a place among a poly's.
pub fn face_of(poly: &Poly, index: usize) -> Face {
    let area = blockyard_level::polygon::area(poly.vertices(), poly.faces().of(index));
    // The bias decides the side of a face at exactly 45°.
    Face { id: FaceId::own(index), side: Side::toward(area * DVec3::new(1.0, 1.000_02, 1.000_01)) }
}
