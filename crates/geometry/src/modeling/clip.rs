//! Cutting a poly with a plane. A boolean would leave slivers where the plane goes through corners, as it mostly does.

use blockyard_level::{Flaw, Look, Outcome, Pose};
use glam::DVec3;
use manifold_rust::linalg::Vec2;
use manifold_rust::polygon::triangulate;
use rustc_hash::FxHashMap;

use crate::modeling::draft::{Draft, refusal};
use crate::modeling::painted::Painted;
use crate::modeling::rebuild::{Merging, SHORTEST_EDGE, label};
use crate::modeling::regions::rims;
use crate::{FLUSH, Mesh};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plane {
    pub point: DVec3,
    /// Of unit length.
    pub normal: DVec3,
}

impl Plane {
    /// Zero for what is as good as in it.
    pub fn height(&self, point: DVec3) -> f64 {
        Some((point - self.point).dot(self.normal)).filter(|height| height.abs() > FLUSH).unwrap_or(0.0)
    }

    pub fn flipped(self) -> Self {
        Self { normal: -self.normal, ..self }
    }

    /// As seen from the frame `pose`.
    pub fn within(self, pose: Pose) -> Self {
        Self { point: pose.inverse().point(self.point), normal: pose.rotation.conjugate() * self.normal }
    }

    /// The part of a convex polygon that is not above it. `between` makes a corner at a share of the way along a side.
    pub fn below<T: Copy>(
        &self,
        corners: &[T],
        place: impl Fn(T) -> DVec3,
        mut between: impl FnMut(T, T, f64) -> T,
    ) -> Vec<T> {
        let mut kept = Vec::new();
        for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            let [start, end] = [from, to].map(|corner| self.height(place(corner)));
            kept.extend((start <= 0.0).then_some(from));
            kept.extend((start * end < 0.0).then(|| between(from, to, start / (start - end))));
        }
        kept
    }
}

/// What is below the plane, with a cap that has this look.
pub fn clip(painted: &Painted, plane: Plane, cap: Look) -> Outcome<Painted> {
    // Through an inside corner, two parts would meet along a line.
    let shifted = |by: f64| Plane { point: plane.point + plane.normal * by * SHORTEST_EDGE, ..plane };
    let exact = clipped(painted, plane, cap);
    exact
        .or_else(|flaw| [-2.0, 2.0].iter().find_map(|by| clipped(painted, shifted(*by), cap).ok()).ok_or(flaw))
        .map_err(refusal)
}

fn clipped(painted: &Painted, plane: Plane, cap: Look) -> Result<Painted, Flaw> {
    let (poly, mut draft) = (&painted.poly, Draft::of(painted));
    let (mut points, mut crossings, mut kept) = (poly.vertices().to_vec(), FxHashMap::default(), Vec::new());
    for face in 0..poly.faces().count() {
        for triangle in &poly.triangles()[poly.faces().triangles(face)] {
            let between = |from: usize, to: usize, share| {
                *crossings.entry((from.min(to), from.max(to))).or_insert_with(|| {
                    points.push(points[from].lerp(points[to], share));
                    points.len() - 1
                })
            };
            let heights = triangle.map(|vertex| plane.height(poly.vertices()[vertex]));
            if heights.iter().any(|it| *it < 0.0) || (heights == [0.0; 3] && poly.normal(face).dot(plane.normal) > 0.0)
            {
                kept.push((plane.below(triangle, |vertex| poly.vertices()[vertex], between), face));
            }
        }
    }
    let (across, up) = plane.normal.any_orthonormal_pair();
    let mut holes = rims(kept.iter().map(|(outline, _)| &outline[..]));
    holes.iter_mut().for_each(|hole| hole.reverse());
    let flat = |vertex: &usize| Vec2::new(points[*vertex].dot(across), points[*vertex].dot(up));
    let (corners, cap) = (holes.concat(), draft.add_face(Vec::new(), cap));
    for triangle in triangulate(&holes.iter().map(|hole| hole.iter().map(flat).collect()).collect(), -1.0, false) {
        kept.push(([triangle.x, triangle.y, triangle.z].map(|index| corners[index as usize]).into(), cap));
    }
    let mut mesh = Mesh { positions: points, ..Mesh::default() };
    for (outline, face) in kept {
        mesh.add_polygon(&Vec::from_iter(outline.into_iter().map(|vertex| vertex as u32)), label(face));
    }
    draft.rebuilt(&mesh, Merging::OfOneFace)
}
