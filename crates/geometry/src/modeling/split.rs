//! Loop Cut and Connect, which add edges and leave the form as it is.

use std::collections::BTreeMap;

use blockyard_level::{Outcome, Poly, refuse};
use glam::DVec3;

use crate::modeling::clip::Plane;
use crate::modeling::draft::Draft;
use crate::modeling::elements::{ElementKind, Picked};
use crate::modeling::painted::{Edited, Painted};
use crate::modeling::regions::sides;

struct Splitter<'a> {
    poly: &'a Poly,
    draft: Draft,
    /// The new vertex on an edge.
    on_edges: BTreeMap<usize, usize>,
    /// By face, the vertices to join across it.
    chords: BTreeMap<usize, Vec<(usize, usize)>>,
}

/// Cuts a ring of faces, starting `share` of the way along the edge that leaves `corner`.
/// A quad is cut between opposite sides, and any other face square to that edge.
pub fn loop_cut(painted: &Painted, corner: usize, share: f64) -> Outcome<Edited> {
    let (mut splitter, [from, to]) = (Splitter::new(painted), painted.poly.ends(corner));
    for (start, share) in [(corner, share), (painted.poly.faces().twin(corner), 1.0 - share)] {
        let mut entry = Some((start, share));
        while let Some((corner, share)) = entry {
            entry = splitter.cross(corner, share, (to - from).normalize_or_zero());
        }
    }
    splitter.finish()
}

/// Joins vertices, or the middles of edges, across each face that has more than one of them.
pub fn connect(painted: &Painted, picked: &Picked) -> Outcome<Edited> {
    let (faces, mut splitter) = (painted.poly.faces(), Splitter::new(painted));
    let is_edges = picked.kind == ElementKind::Edge;
    for face in 0..faces.count() {
        let is_picked =
            |corner: &usize| picked.contains(if is_edges { faces.edge(*corner) } else { faces.vertex(*corner) });
        let corners = Vec::from_iter(faces.corners(face).filter(is_picked));
        if corners.len() > 1 {
            let ends =
                corners.into_iter().map(|it| if is_edges { splitter.vertex_on(it, 0.5) } else { faces.vertex(it) });
            let chords = sides(&Vec::from_iter(ends)).collect();
            splitter.chords.insert(face, chords);
        }
    }
    splitter.finish()
}

impl<'a> Splitter<'a> {
    fn new(painted: &'a Painted) -> Self {
        Self { poly: &painted.poly, draft: Draft::of(painted), on_edges: BTreeMap::new(), chords: BTreeMap::new() }
    }

    fn vertex_on(&mut self, corner: usize, share: f64) -> usize {
        let [from, to] = self.poly.ends(corner);
        *self
            .on_edges
            .entry(self.poly.faces().edge(corner))
            .or_insert_with(|| self.draft.add_point(from.lerp(to, share)))
    }

    /// Cuts the face of `corner` from a place on its edge, and gives where the cut enters the next face.
    fn cross(&mut self, corner: usize, share: f64, normal: DVec3) -> Option<(usize, f64)> {
        let (faces, start) = (self.poly.faces(), self.vertex_on(corner, share));
        let face = Some(faces.face(corner)).filter(|face| !self.chords.contains_key(face))?;
        let met = faces.corners(face).find(|it| *it != corner && self.on_edges.contains_key(&faces.edge(*it)));
        let way = |corner| self.poly.ends(corner)[1] - self.poly.ends(corner)[0];
        let (up, count) = (self.poly.normal(face), faces.of(face).len());
        let turn = |corner| way(corner).normalize_or_zero().cross(way(faces.next(corner)).normalize_or_zero()).dot(up);
        let is_convex = faces.corners(face).all(|corner| turn(corner) > 1e-4);
        let (exit, share) = match met {
            Some(exit) if is_convex => (exit, 0.5),
            None if is_convex && count == 4 => (faces.next(faces.next(corner)), 1.0 - share),
            _ => self.exit(corner, Plane { point: self.draft.points[start], normal })?,
        };
        let end = if share == 0.0 { faces.vertex(exit) } else { self.vertex_on(exit, share) };
        self.chords.insert(face, vec![(start, end)]);
        (share != 0.0).then_some((faces.twin(exit), 1.0 - share))
    }

    /// Where a plane that enters a face by the edge of `corner` first leaves it.
    fn exit(&self, corner: usize, plane: Plane) -> Option<(usize, f64)> {
        let (face, [from, to]) = (self.poly.faces().face(corner), self.poly.ends(corner));
        let onward = self.poly.normal(face).cross(plane.normal) * (to - from).dot(plane.normal).signum();
        let crossings = self.poly.faces().corners(face).filter(|other| *other != corner).filter_map(|other| {
            let ends @ [from, to] = self.poly.ends(other);
            let [start, end] = ends.map(|end| plane.height(end));
            let share = if start == 0.0 { 0.0 } else { (start * end < 0.0).then(|| start / (start - end))? };
            Some((other, share, (from.lerp(to, share) - plane.point).dot(onward))).filter(|(.., ahead)| *ahead > 0.0)
        });
        crossings.min_by(|a, b| a.2.total_cmp(&b.2)).map(|(other, share, _)| (other, share))
    }

    fn finish(mut self) -> Outcome<Edited> {
        let (faces, mut made) = (self.poly.faces(), Vec::new());
        for face in 0..faces.count() {
            let with_new = |corner| [Some(faces.vertex(corner)), self.on_edges.get(&faces.edge(corner)).copied()];
            self.draft.faces[face] = faces.corners(face).flat_map(with_new).flatten().collect();
        }
        for (face, chords) in self.chords {
            // Chords run in the order of the outline, so each takes a piece off what is left.
            for (from, to) in chords {
                let left = &mut self.draft.faces[face];
                let Some(start) = left.iter().position(|it| *it == from) else { continue };
                let mut turned = [&left[start..], &left[..start]].concat();
                if let Some(end) =
                    turned.iter().position(|it| *it == to).filter(|end| (2..turned.len() - 1).contains(end))
                {
                    *left = [&turned[..1], &turned[end..]].concat();
                    turned.truncate(end + 1);
                    self.draft.put_face(face, turned);
                    made.push(self.draft.edge(from, to));
                }
            }
        }
        if made.is_empty() {
            refuse!("has no face that a new edge could cross there. Select two vertices or two edges of one face");
        }
        self.draft.finish(made)
    }
}
