use std::ops::Range;

use glam::DVec3;

use crate::Flaw;

/// Polygons that are joined edge to edge into closed surfaces. A corner is one face's use of a vertex,
/// and also stands for that face's side of the edge which leaves it.
#[derive(Debug, PartialEq)]
pub struct Faces {
    /// The first corner of each face, and then the count of them all.
    starts: Vec<usize>,
    /// These three are by corner.
    vertices: Vec<usize>,
    owners: Vec<usize>,
    twins: Vec<usize>,
    /// A corner at each vertex.
    anchors: Vec<usize>,
    /// For each face, the first face of its connected surface.
    shells: Vec<usize>,
}

impl Faces {
    /// Every one of `points` must be in use.
    pub(super) fn new(polygons: impl Iterator<Item = Vec<usize>>, points: &[DVec3]) -> Result<Self, Flaw> {
        let (mut starts, mut vertices, mut owners) = (vec![0], Vec::new(), Vec::new());
        for (face, polygon) in polygons.enumerate() {
            vertices.extend(polygon);
            owners.resize(vertices.len(), face);
            starts.push(vertices.len());
        }
        let (twins, anchors) = (vec![0; vertices.len()], vec![usize::MAX; points.len()]);
        let mut faces = Self { starts, vertices, owners, twins, anchors, shells: Vec::new() };
        faces.anchor_vertices()?;
        faces.pair_edges(points)?;
        faces.check_fans(points)?;
        faces.find_shells();
        Ok(faces)
    }

    fn anchor_vertices(&mut self) -> Result<(), Flaw> {
        for (corner, &vertex) in self.vertices.iter().enumerate() {
            let earlier = std::mem::replace(&mut self.anchors[vertex], corner);
            if self.owners.get(earlier) == Some(&self.owners[corner]) {
                return Err(Flaw::Collapsed(self.owners[corner]));
            }
        }
        Ok(())
    }

    fn pair_edges(&mut self, points: &[DVec3]) -> Result<(), Flaw> {
        let key = |[from, to]: [usize; 2]| (from.min(to) as u64) << 32 | from.max(to) as u64;
        let mut sorted = Vec::from_iter((0..self.corner_count()).map(|corner| (key(self.ends(corner)), corner)));
        sorted.sort_unstable();
        for edge in sorted.chunk_by(|a, b| a.0 == b.0) {
            let ends = self.ends(edge[0].1).map(|end| points[end]);
            match *edge {
                [_] => return Err(Flaw::Open(ends)),
                [(_, one), (_, other)] if self.vertices[one] == self.vertices[other] => {
                    return Err(Flaw::Reversed([self.owners[one], self.owners[other]]));
                }
                [(_, one), (_, other)] => (self.twins[one], self.twins[other]) = (other, one),
                _ => return Err(Flaw::Pinched(ends[0].midpoint(ends[1]))),
            }
        }
        Ok(())
    }

    fn check_fans(&self, points: &[DVec3]) -> Result<(), Flaw> {
        let mut uses = vec![0; points.len()];
        self.vertices.iter().for_each(|vertex| uses[*vertex] += 1);
        let pinched = (0..points.len()).find(|vertex| self.around(*vertex).count() != uses[*vertex]);
        pinched.map_or(Ok(()), |vertex| Err(Flaw::Pinched(points[vertex])))
    }

    fn find_shells(&mut self) {
        let mut shells = vec![usize::MAX; self.count()];
        for first in 0..self.count() {
            let mut pending = vec![first];
            while let Some(face) = pending.pop() {
                if shells[face] == usize::MAX {
                    shells[face] = first;
                    pending.extend(self.corners(face).map(|corner| self.across(corner)));
                }
            }
        }
        self.shells = shells;
    }

    pub fn count(&self) -> usize {
        self.starts.len() - 1
    }

    pub fn corner_count(&self) -> usize {
        self.vertices.len()
    }

    /// Its vertices, anticlockwise from outside.
    pub fn of(&self, face: usize) -> &[usize] {
        &self.vertices[self.corners(face)]
    }

    pub fn corners(&self, face: usize) -> Range<usize> {
        self.starts[face]..self.starts[face + 1]
    }

    /// Its places among the poly's triangles.
    pub fn triangles(&self, face: usize) -> Range<usize> {
        self.starts[face] - 2 * face..self.starts[face + 1] - 2 * (face + 1)
    }

    pub fn vertex(&self, corner: usize) -> usize {
        self.vertices[corner]
    }

    pub fn face(&self, corner: usize) -> usize {
        self.owners[corner]
    }

    pub fn next(&self, corner: usize) -> usize {
        let all = self.corners(self.face(corner));
        if corner + 1 == all.end { all.start } else { corner + 1 }
    }

    pub fn previous(&self, corner: usize) -> usize {
        let all = self.corners(self.face(corner));
        if corner == all.start { all.end - 1 } else { corner - 1 }
    }

    /// The corner on the other side of its edge, which runs the other way.
    pub fn twin(&self, corner: usize) -> usize {
        self.twins[corner]
    }

    /// The face on the other side of its edge.
    pub fn across(&self, corner: usize) -> usize {
        self.face(self.twin(corner))
    }

    pub fn ends(&self, corner: usize) -> [usize; 2] {
        [self.vertex(corner), self.vertex(self.next(corner))]
    }

    /// The one of its edge's two corners that stands for the edge.
    pub fn edge(&self, corner: usize) -> usize {
        corner.min(self.twin(corner))
    }

    pub fn edges(&self) -> impl Iterator<Item = usize> {
        (0..self.corner_count()).filter(|corner| *corner < self.twin(*corner))
    }

    /// The corner whose edge runs from one vertex to another.
    pub fn between(&self, from: usize, to: usize) -> Option<usize> {
        self.around(from).find(|corner| self.ends(*corner)[1] == to)
    }

    /// The corners at a vertex, anticlockwise.
    pub fn around(&self, vertex: usize) -> impl Iterator<Item = usize> + Clone {
        let first = self.anchors[vertex];
        std::iter::successors(Some(first), move |corner| {
            Some(self.twin(self.previous(*corner))).filter(|it| *it != first)
        })
    }

    /// The first face of the connected surface that a face is in.
    pub(super) fn shell(&self, face: usize) -> usize {
        self.shells[face]
    }
}
