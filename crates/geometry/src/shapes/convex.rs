use std::collections::BTreeSet;

use blockyard_level::{Convex, Face, FaceId, Side};
use glam::DVec3;
use manifold_rust::linalg::Vec3;
use manifold_rust::manifold::Manifold;

use crate::Mesh;

pub(super) fn mesh(size: DVec3, convex: &Convex) -> Mesh {
    // The hull is taken in a unit box, so that a thin solid has the same corners as a thick one.
    let points: Vec<_> = convex.fitted_to(DVec3::ONE).map(|point| Vec3::new(point.x, point.y, point.z)).collect();
    let hull = Manifold::hull(&points).get_mesh_glp::<f64, u32>(-1);
    let unit: Vec<_> = hull.vert_properties.chunks_exact(3).map(DVec3::from_slice).collect();
    let mut mesh = Mesh { positions: unit.iter().map(|point| point * size).collect(), ..Mesh::default() };
    for (index, plane) in planes(convex, &unit, hull.tri_verts.as_chunks().0).into_iter().enumerate() {
        // The bias decides the side of a face at exactly 45°.
        let side = Side::toward(plane.normal / size * DVec3::new(1.0, 1.000_02, 1.000_01));
        plane
            .triangles
            .iter()
            .for_each(|corners| mesh.add_polygon(corners, Some(Face { id: FaceId::own(index), side })));
    }
    mesh
}

struct Plane {
    normal: DVec3,
    triangles: Vec<[u32; 3]>,
}

/// Files hold the ids of faces, so these are sorted by the shape's own points and not left as the hull gives them.
fn planes(convex: &Convex, corners: &[DVec3], triangles: &[[u32; 3]]) -> Vec<Plane> {
    let area = |triangle: &[u32; 3]| {
        let [a, b, c] = triangle.map(|corner| corners[corner as usize]);
        (b - a).cross(c - a)
    };
    // A sliver's normal is the least sure, so the largest triangles go first.
    let (mut planes, mut triangles) = (Vec::<Plane>::new(), triangles.to_vec());
    triangles.sort_by(|a, b| area(b).length_squared().total_cmp(&area(a).length_squared()));
    for triangle in triangles {
        let normal = area(&triangle).normalize_or(DVec3::Y);
        match planes.iter_mut().find(|plane| !Mesh::bends(plane.normal, normal)) {
            Some(plane) => plane.triangles.push(triangle),
            None => planes.push(Plane { normal, triangles: vec![triangle] }),
        }
    }
    let points: Vec<_> = convex.fitted_to(DVec3::ONE).collect();
    let point_of = |corner: &u32| points.iter().position(|point| point.abs_diff_eq(corners[*corner as usize], 1e-9));
    planes.sort_by_cached_key(|plane| BTreeSet::from_iter(plane.triangles.as_flattened().iter().map(point_of)));
    planes
}
