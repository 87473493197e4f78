//! A skin over a row of like rings.

use blockyard_level::{Face, Side};
use glam::DVec3;

use crate::Mesh;

/// The rings are convex, and in either winding. `face_of` is given the ring before a quad and its place in that, with its outward normal.
pub(super) fn loft(rings: &[Vec<DVec3>], face_of: impl Fn([usize; 2], DVec3) -> Face) -> Mesh {
    let (count, mut mesh) = (rings[0].len() as u32, Mesh { positions: rings.concat(), ..Mesh::default() });
    let mut places = Vec::new();
    for (ring, corner) in (0..rings.len() as u32 - 1).flat_map(|ring| (0..count).map(move |corner| (ring, corner))) {
        let [this, next] = [corner, (corner + 1) % count].map(|it| ring * count + it);
        mesh.add_polygon(&[this, next, next + count, this + count], None);
        places.extend([[ring as usize, corner as usize]; 2]);
    }
    let end = mesh.positions.len() as u32;
    mesh.add_polygon(&Vec::from_iter((0..count).rev()), None);
    mesh.add_polygon(&Vec::from_iter(end - count..end), None);
    let about_first = Mesh {
        positions: mesh.positions.iter().map(|at| at - rings[0][0]).collect(),
        triangles: mesh.triangles.clone(),
    };
    if about_first.volume() < 0.0 {
        mesh.triangles.iter_mut().for_each(|triangle| triangle.corners.swap(1, 2));
    }
    for index in 0..mesh.triangles.len() {
        let normal = mesh.normal(&mesh.triangles[index]);
        mesh.triangles[index].face =
            Some(places.get(index).map_or(Side::toward(normal).into(), |place| face_of(*place, normal)));
    }
    mesh
}

/// A slope that can be stood on counts as a top.
pub(super) fn side_facing(normal: DVec3) -> Side {
    Side::toward(normal * DVec3::new(1.0, 1.5, 1.001))
}
