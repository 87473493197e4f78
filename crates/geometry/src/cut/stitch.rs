//! Joins the pieces of a solid into one closed mesh.

use std::sync::Arc;

use rstar::primitives::GeomWithData;
use rstar::{AABB, RTree};
use rustc_hash::FxHashMap;

use crate::FLUSH;
use crate::cut::operand::Piece;
use crate::{Mesh, Triangle};

type Edge = (u32, u32);
type Corners = RTree<GeomWithData<[f64; 3], u32>>;

/// Each piece comes with the cutters of its cell. `None` if they do not close.
pub(super) fn stitch(pieces: &[(Arc<Piece>, Vec<u32>)]) -> Option<Mesh> {
    // A cutter that crosses a seam may have been settled a little differently on its two sides.
    [FLUSH / 100.0, FLUSH / 2.0, FLUSH * 4.0].into_iter().find_map(|tolerance| {
        let mut seams = Seams::gather(pieces, tolerance);
        seams.weld();
        seams.close()?;
        Some(without_unused_corners(seams.mesh))
    })
}

struct Seams {
    mesh: Mesh,
    on_seam: Vec<bool>,
    tolerance: f64,
}

impl Seams {
    fn gather(pieces: &[(Arc<Piece>, Vec<u32>)], tolerance: f64) -> Self {
        let (mut mesh, mut on_seam) = (Mesh::default(), Vec::new());
        mesh.triangles.reserve(pieces.iter().map(|(piece, _)| piece.mesh.triangles.len()).sum());
        for (piece, cutters) in pieces {
            let first = mesh.positions.len() as u32;
            mesh.positions.extend(&piece.mesh.positions);
            on_seam.extend(&piece.on_seam);
            mesh.triangles.extend(piece.mesh.triangles.iter().map(|triangle| Triangle {
                corners: triangle.corners.map(|corner| corner + first),
                cut: triangle.cut.map(|own| cutters[own as usize]),
                ..*triangle
            }));
        }
        Self { mesh, on_seam, tolerance }
    }

    fn tree_of(&self, corners: impl Iterator<Item = u32>) -> Corners {
        RTree::bulk_load(corners.map(|it| GeomWithData::new(self.mesh.positions[it as usize].into(), it)).collect())
    }

    /// Makes one corner of those that meet across a seam.
    fn weld(&mut self) {
        let mut numbers = Vec::from_iter(0..self.on_seam.len() as u32);
        let on_seam = || (0..self.on_seam.len()).filter(|corner| self.on_seam[*corner]);
        let tree = self.tree_of(on_seam().map(|corner| corner as u32));
        for corner in on_seam() {
            let near = tree.locate_within_distance(self.mesh.positions[corner].into(), self.tolerance.powi(2));
            numbers[corner] = near.map(|other| numbers[other.data as usize]).min().unwrap_or(corner as u32);
        }
        self.mesh.triangles.retain_mut(|triangle| {
            let [a, b, c] = triangle.corners.map(|corner| numbers[corner as usize]);
            triangle.corners = [a, b, c];
            a != b && b != c && c != a
        });
    }

    /// The triangle and the side of each edge between two corners on seams. `None` if an edge is there twice.
    fn edges(&self) -> Option<FxHashMap<Edge, (usize, usize)>> {
        let mut edges = FxHashMap::default();
        for (index, triangle) in self.mesh.triangles.iter().enumerate() {
            for side in 0..3 {
                let edge @ (from, to) = edge_of(triangle, side);
                if self.on_seam[from as usize]
                    && self.on_seam[to as usize]
                    && edges.insert(edge, (index, side)).is_some()
                {
                    return None;
                }
            }
        }
        Some(edges)
    }

    /// Gives each edge its opposite, and keeps it as a crease only where the surface bends.
    fn close(&mut self) -> Option<()> {
        let mut edges = self.edges()?;
        let open: Vec<_> = edges.keys().copied().filter(|&(from, to)| !edges.contains_key(&(to, from))).collect();
        if !open.is_empty() {
            self.split_at_corners(&open);
            edges = self.edges()?;
        }
        for (&(from, to), &(index, side)) in &edges {
            let [own, other] = [index, edges.get(&(to, from))?.0].map(|it| self.mesh.normal(&self.mesh.triangles[it]));
            self.mesh.triangles[index].creases[side] = Mesh::bends(own, other);
        }
        Some(())
    }

    /// One side of a seam may have corners where the other has none.
    fn split_at_corners(&mut self, open: &[Edge]) {
        let mut loose: Vec<_> = open.iter().map(|(from, _)| *from).collect();
        loose.sort_unstable();
        loose.dedup();
        let tree = self.tree_of(loose.into_iter());
        let mut inside: FxHashMap<_, _> = open.iter().map(|edge| (*edge, self.corners_inside(*edge, &tree))).collect();
        let mut pending = std::mem::take(&mut self.mesh.triangles);
        while let Some(triangle) = pending.pop() {
            let found = (0..3).find_map(|side| {
                let edge @ (from, to) = edge_of(&triangle, side);
                let is_on_seam = self.on_seam[from as usize] && self.on_seam[to as usize];
                Some((side, is_on_seam.then(|| inside.remove(&edge))??))
            });
            let Some((side, between)) = found else {
                self.mesh.triangles.push(triangle);
                continue;
            };
            let [from, to, apex] = [0, 1, 2].map(|turn| triangle.corners[(side + turn) % 3]);
            let [along, after, before] = [0, 1, 2].map(|turn| triangle.creases[(side + turn) % 3]);
            pending.extend([&[from][..], &between, &[to]].concat().windows(2).map(|pair| Triangle {
                corners: [pair[0], pair[1], apex],
                creases: [along, after && pair[1] == to, before && pair[0] == from],
                ..triangle
            }));
        }
    }

    /// In order along the edge.
    fn corners_inside(&self, (from, to): Edge, loose: &Corners) -> Vec<u32> {
        let [start, end] = [from, to].map(|corner| self.mesh.positions[corner as usize]);
        let around =
            AABB::from_corners((start.min(end) - self.tolerance).into(), (start.max(end) + self.tolerance).into());
        let placed = loose.locate_in_envelope(around).filter(|it| it.data != from && it.data != to).filter_map(|it| {
            let point = self.mesh.positions[it.data as usize];
            let share = (point - start).dot(end - start) / start.distance_squared(end);
            (share > 0.0 && share < 1.0 && start.lerp(end, share).distance(point) <= self.tolerance)
                .then_some((share, it.data))
        });
        let mut placed: Vec<_> = placed.collect();
        placed.sort_by(|a, b| a.0.total_cmp(&b.0));
        placed.into_iter().map(|(_, corner)| corner).collect()
    }
}

fn edge_of(triangle: &Triangle, side: usize) -> Edge {
    (triangle.corners[side], triangle.corners[(side + 1) % 3])
}

fn without_unused_corners(Mesh { positions, mut triangles }: Mesh) -> Mesh {
    let (mut numbers, mut used) = (vec![None; positions.len()], Mesh::default());
    for corner in triangles.iter_mut().flat_map(|triangle| &mut triangle.corners) {
        let old = *corner as usize;
        *corner = *numbers[old].get_or_insert_with(|| used.add_point(positions[old]));
    }
    Mesh { triangles, ..used }
}
