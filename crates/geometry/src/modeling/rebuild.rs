//! From the triangles of a shape, a cut or a boolean back to polygons.

use blockyard_level::polygon::{THIN, normal};
use blockyard_level::{Face, FaceId, Flaw, Side, round_lengths};
use glam::DVec3;
use rustc_hash::FxHashMap;

use crate::Mesh;
use crate::modeling::draft::Draft;
use crate::modeling::painted::Painted;
use crate::modeling::regions::regions;

/// Metres. The ends of a shorter edge become one vertex.
pub(super) const SHORTEST_EDGE: f64 = 1e-4;

/// Which triangles in one plane become one face.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Merging {
    OfOneFace,
    OfOneLook,
}

/// How a triangle of a mesh says which of a draft's faces it is of.
pub(super) fn label(face: usize) -> Option<Face> {
    Some(Face { id: FaceId::own(face), side: Side::PosX })
}

impl Draft {
    /// With each triangle labelled.
    pub(super) fn mesh(&self, faces: impl IntoIterator<Item = usize>) -> Result<Mesh, Flaw> {
        let (mut mesh, mut numbers) = (Mesh::default(), FxHashMap::default());
        for (triangle, face) in self.triangles(faces)? {
            let corners = triangle.map(|it| *numbers.entry(it).or_insert_with(|| mesh.add_point(self.points[it])));
            mesh.add_polygon(&corners, label(face));
        }
        Ok(mesh)
    }

    /// With a labelled mesh in place of all its faces. Vertices and faces that are still there keep their ids.
    pub(super) fn rebuilt(mut self, mesh: &Mesh, merging: Merging) -> Result<Painted, Flaw> {
        let vertices = self.adopt_points(mesh);
        let labelled = mesh.triangles.iter().filter_map(|it| {
            let corners @ [a, b, c] = it.corners.map(|corner| vertices[corner as usize]);
            Some((corners, it.face?.id.own_index()?)).filter(|_| a != b && b != c && c != a)
        });
        let (triangles, owners): (Vec<_>, Vec<_>) = labelled.unzip();
        self.faces.iter_mut().for_each(Vec::clear);
        let may_join = |a: usize, b: usize| {
            owners[a] == owners[b] || (merging == Merging::OfOneLook && self.looks[owners[a]] == self.looks[owners[b]])
        };
        for (seed, outline) in regions(&self.points, &triangles, may_join) {
            self.put_face(owners[seed], outline);
        }
        self.drop_idle_vertices();
        // Parts that only touch are moved a hair apart, and so are hollows.
        match self.clone().checked() {
            Err(flaw @ Flaw::Crossing(_)) => {
                [-THIN, THIN].iter().find_map(|by| self.swollen(*by).checked().ok()).ok_or(flaw)
            }
            outcome => outcome,
        }
    }

    /// The draft's vertex for each of the mesh's.
    fn adopt_points(&mut self, mesh: &Mesh) -> Vec<usize> {
        let cell = |point: DVec3| (point / SHORTEST_EDGE).round().as_i64vec3();
        let mut known =
            FxHashMap::from_iter(self.points.iter().enumerate().rev().map(|(index, at)| (cell(*at), index)));
        let mut leaders = Vec::from_iter(0..mesh.positions.len());
        let leader = |leaders: &[usize], own: usize| {
            std::iter::successors(Some(own), |it| Some(leaders[*it]).filter(|next| next != it)).last().unwrap_or(own)
        };
        for [a, b, c] in mesh.triangles.iter().map(|it| it.corners.map(|corner| corner as usize)) {
            for ends in [[a, b], [b, c], [c, a]] {
                let [one, other] = ends.map(|end| leader(&leaders, end));
                if mesh.positions[one].distance(mesh.positions[other]) < SHORTEST_EDGE {
                    leaders[one.max(other)] = one.min(other);
                }
            }
        }
        let mut vertices = Vec::with_capacity(leaders.len());
        for (own, point) in mesh.positions.iter().enumerate() {
            let near = |points: &[DVec3], it: &usize| points[*it].distance(*point) < SHORTEST_EDGE / 4.0;
            let vertex = match leader(&leaders, own) {
                first if first < own => vertices[first],
                _ => known
                    .remove(&cell(*point))
                    .filter(|it| near(&self.points, it))
                    .unwrap_or_else(|| self.add_point(*point)),
            };
            vertices.push(vertex);
        }
        vertices
    }

    /// Those that only divide a straight edge.
    fn drop_idle_vertices(&mut self) {
        let (mut uses, mut is_straight) = (vec![0; self.points.len()], vec![true; self.points.len()]);
        for face in &self.faces {
            for (place, &vertex) in face.iter().enumerate() {
                let [before, after] = [face.len() - 1, 1]
                    .map(|step| self.points[face[(place + step) % face.len()]] - self.points[vertex]);
                uses[vertex] += 1;
                is_straight[vertex] &=
                    before.dot(after) < 0.0 && before.cross(after).length() <= 2.0 * THIN * before.distance(after);
            }
        }
        self.faces.iter_mut().for_each(|face| face.retain(|vertex| uses[*vertex] != 2 || !is_straight[*vertex]));
    }

    fn swollen(&self, by: f64) -> Self {
        let (mut new, mut outward) = (self.clone(), vec![DVec3::ZERO; self.points.len()]);
        for face in self.faces.iter().filter(|face| !face.is_empty()) {
            let normal = normal(&self.points, face);
            face.iter().for_each(|vertex| outward[*vertex] += normal);
        }
        new.points
            .iter_mut()
            .zip(outward)
            .for_each(|(point, way)| *point = round_lengths(*point + way.normalize_or_zero() * by));
        new
    }
}
