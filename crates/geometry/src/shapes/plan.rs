//! A plan's mesh. Both sides of a wall belong to its side of the outline.

use blockyard_level::outline::{area, distance_to, sides};
use blockyard_level::{Face, FaceId, Plan, Side};
use glam::{DVec2, DVec3};
use manifold_rust::linalg::Vec2;
use manifold_rust::polygon::triangulate;

use crate::Mesh;

/// An outline at two heights. Material is on the side of each edge that `perp` points to.
struct Band {
    points: Vec<DVec2>,
    /// Of its lower ring in the mesh. The upper follows.
    first: u32,
}

impl Band {
    fn add(
        mesh: &mut Mesh,
        points: Vec<DVec2>,
        heights: [f64; 2],
        face_of: impl Fn(usize, [DVec2; 2]) -> Option<Face>,
    ) -> Self {
        let (first, count) = (mesh.positions.len() as u32, points.len() as u32);
        mesh.positions.extend(heights.into_iter().flat_map(|y| points.iter().map(move |at| DVec3::new(at.x, y, at.y))));
        for (index, ends) in sides(&points).enumerate() {
            let [this, next] = [index as u32, (index as u32 + 1) % count].map(|it| first + it);
            mesh.add_polygon(&[this, this + count, next + count, next], face_of(index, ends));
        }
        Self { points, first }
    }

    fn corners(&self, is_upper: bool) -> Vec<(DVec2, u32)> {
        self.points.iter().copied().zip(self.first + u32::from(is_upper) * self.points.len() as u32..).collect()
    }
}

/// Between the rings, of which any after the first are holes.
fn add_cap(mesh: &mut Mesh, rings: &[Vec<(DVec2, u32)>], looks_up: bool, face: Option<Side>) {
    let flat =
        Vec::from_iter(rings.iter().map(|ring| Vec::from_iter(ring.iter().map(|(at, _)| Vec2::new(at.x, at.y)))));
    let corners = Vec::from_iter(rings.iter().flatten().map(|(_, corner)| *corner));
    for triangle in triangulate(&flat, -1.0, false) {
        let [a, b, c] = [triangle.x, triangle.y, triangle.z].map(|index| corners[index as usize]);
        mesh.add_polygon(&if looks_up { [a, c, b] } else { [a, b, c] }, face.map(Face::from));
    }
}

pub(crate) fn mesh(plan: &Plan) -> Mesh {
    let (all, way, mut mesh) = (Vec::from_iter(sides(&plan.outline)), area(&plan.outline).signum(), Mesh::default());
    let face = |index: usize| {
        let out = (all[index][0] - all[index][1]).perp() * way;
        Some(Face { id: FaceId::own(index), side: Side::toward(DVec3::new(out.x, 0.0, out.y * 1.001)) })
    };
    let (count, mut outline) = (all.len(), plan.outline.to_vec());
    if way < 0.0 {
        outline.reverse();
    }
    let outer = Band::add(&mut mesh, outline, [0.0, plan.height], |index, _| {
        face(if way < 0.0 { (2 * count - 2 - index) % count } else { index })
    });
    let face_behind = |_, [from, to]: [DVec2; 2]| {
        let behind = from.midpoint(to) + (to - from).perp().normalize_or_zero() * plan.wall;
        face((0..count).map(|index| (distance_to(all[index], behind), index)).min_by(|a, b| a.0.total_cmp(&b.0))?.1)
    };
    let hollow =
        |piece: Vec<DVec2>| Band::add(&mut mesh, piece.into_iter().rev().collect(), plan.clear_heights(), face_behind);
    let hollows = Vec::from_iter(plan.inside().into_iter().map(hollow));
    for (is_upper, is_closed, side) in [(false, plan.floor, Side::NegY), (true, plan.ceiling, Side::PosY)] {
        let holes = hollows.iter().map(|hollow| hollow.corners(is_upper));
        let rings = Vec::from_iter([outer.corners(is_upper)].into_iter().chain(holes.clone().filter(|_| !is_closed)));
        add_cap(&mut mesh, &rings, is_upper, Some(side));
        for hole in holes.filter(|_| is_closed) {
            add_cap(&mut mesh, &[hole.into_iter().rev().collect()], !is_upper, Some(side));
        }
    }
    mesh
}

/// The ceiling alone, between the walls. Only its underside belongs to a face.
pub(crate) fn ceiling(plan: &Plan) -> Mesh {
    let mut mesh = Mesh::default();
    for piece in plan.inside() {
        let band = Band::add(&mut mesh, piece, [plan.clear_heights()[1], plan.height], |_, _| None);
        add_cap(&mut mesh, &[band.corners(false)], false, Some(Side::PosY));
        add_cap(&mut mesh, &[band.corners(true)], true, None);
    }
    mesh
}
