//! A convex region of space, with the part of a solid's surface that is in it.

use glam::DVec3;
use rustc_hash::FxHashMap;

use super::half_space::{HalfSpace, area};
use crate::{FLUSH, Mesh};

/// A triangle, or what a cell holds of it.
#[derive(Clone)]
pub(super) struct Facet {
    pub(super) corners: Vec<DVec3>,
    pub(super) triangle: usize,
    pub(super) plane: HalfSpace,
    /// The same for all the triangles of one flat face.
    pub(super) face: usize,
    /// It lies in one of the cell's walls.
    pub(super) is_on_wall: bool,
}

/// An edge that no brush can have inside it: the surface bends inward there, or changes its look.
#[derive(Clone, Copy)]
pub(super) struct Notch {
    pub(super) edge: [DVec3; 2],
    /// What the cell holds of that.
    pub(super) span: [DVec3; 2],
    /// Of the two faces.
    pub(super) planes: [HalfSpace; 2],
    /// From the edge into each.
    pub(super) wings: [DVec3; 2],
    pub(super) is_seam: bool,
}

#[derive(Clone, Default)]
pub(super) struct Cell {
    pub(super) walls: Vec<HalfSpace>,
    pub(super) facets: Vec<Facet>,
    pub(super) notches: Vec<Notch>,
}

impl Notch {
    /// For a plane through it: whether its two faces part there.
    pub(super) fn is_resolved_by(&self, plane: &HalfSpace) -> bool {
        let [one, other] = self.wings.map(|wing| wing.dot(plane.normal));
        if self.is_seam { one.abs() > 1e-3 } else { one * other <= 0.0 || one.abs().min(other.abs()) < 1e-6 }
    }
}

impl Cell {
    /// One with no surface in it or around it is outside the solid.
    pub(super) fn is_occupied(&self) -> bool {
        !self.facets.is_empty()
    }

    pub(super) fn split(self, splitter: HalfSpace) -> [Self; 2] {
        [splitter, splitter.opposite()].map(|wall| {
            let facets = self.facets.iter().filter_map(|facet| match wall.heights(&facet.corners) {
                [low, high] if low >= -FLUSH && high <= FLUSH => {
                    // A speck lies in any plane through it, and is nothing to go by.
                    (facet.plane.normal.dot(wall.normal) > 0.99).then(|| Facet { is_on_wall: true, ..facet.clone() })
                }
                [low, _] if low >= -FLUSH => None,
                _ => Some(Facet { corners: wall.clip(&facet.corners, FLUSH), ..*facet }),
            });
            let notches = self.notches.iter().filter_map(|notch| match wall.heights(&notch.span) {
                [low, high] if low >= -FLUSH && high <= FLUSH => {
                    (notch.is_seam && notch.planes[0].normal.dot(wall.normal) > 0.9999).then_some(*notch)
                }
                [low, _] if low >= -FLUSH => None,
                _ => Some(Notch { span: *wall.clip(&notch.span, FLUSH).first_chunk()?, ..*notch }),
            });
            Self { walls: [&self.walls[..], &[wall]].concat(), facets: facets.collect(), notches: notches.collect() }
        })
    }
}

/// One cell for each part of a mesh, or one for all if some part is a hollow in another.
pub(super) fn cells_of(mesh: &Mesh, is_alike: impl Fn(usize, usize) -> bool) -> Vec<Cell> {
    let edges = |triangle: usize| {
        let [a, b, c] = mesh.triangles[triangle].corners;
        [(a, b), (b, c), (c, a)]
    };
    let all = 0..mesh.triangles.len();
    let owners = FxHashMap::from_iter(all.clone().flat_map(|triangle| edges(triangle).map(|edge| (edge, triangle))));
    let beside = |triangle: usize| edges(triangle).map(|(from, to)| owners.get(&(to, from)).copied());
    let points = |triangle: usize| mesh.points(&mesh.triangles[triangle]);
    // A sliver's plane is the least sure, so each face grows from its largest triangle.
    let mut seeds = Vec::from_iter(all.clone());
    seeds.sort_by_cached_key(|triangle| std::cmp::Reverse(area(&points(*triangle)).to_bits()));
    let planes = Vec::from_iter(all.clone().map(|triangle| HalfSpace::through(points(triangle))));
    let faces = regions(&seeds, beside, |seed, next| {
        let is_behind = |plane: HalfSpace| {
            area(&points(next)) > FLUSH * FLUSH && plane.normal.dot(mesh.normal(&mesh.triangles[next])) < -0.9
        };
        planes[seed]
            .is_some_and(|plane| plane.heights(&points(next)).iter().all(|it| it.abs() <= FLUSH) && !is_behind(plane))
    });
    let mut parts = regions(&seeds, beside, |_, _| true);
    let mut volumes = vec![0.0; parts.len()];
    all.clone().for_each(|it| volumes[parts[it]] += points(it)[0].dot(points(it)[1].cross(points(it)[2])));
    if volumes.iter().any(|volume| *volume < -1e-12) {
        parts.fill(0);
    }
    let mut cells = std::collections::BTreeMap::<_, Cell>::new();
    for triangle in all {
        let (cell, Some(plane)) = (cells.entry(parts[triangle]).or_default(), planes[faces[triangle]]) else {
            continue;
        };
        cell.facets.push(Facet {
            corners: points(triangle).into(),
            triangle,
            plane,
            face: faces[triangle],
            is_on_wall: false,
        });
        for ((from, to), other) in edges(triangle).into_iter().zip(beside(triangle)).filter(|((from, to), _)| from < to)
        {
            let Some((other, other_plane)) = other.and_then(|it| Some((it, planes[faces[it]]?))) else { continue };
            let edge = [from, to].map(|corner| mesh.positions[corner as usize]);
            let along = (edge[1] - edge[0]).normalize_or_zero();
            let (wings, is_seam) =
                ([plane.normal.cross(along), along.cross(other_plane.normal)], faces[other] == faces[triangle]);
            let is_notch = if is_seam { !is_alike(triangle, other) } else { wings[1].dot(plane.normal) > 1e-6 };
            if is_notch && edge[0].distance(edge[1]) > 10.0 * FLUSH {
                cell.notches.push(Notch { edge, span: edge, planes: [plane, other_plane], wings, is_seam });
            }
        }
    }
    cells.into_values().filter(Cell::is_occupied).collect()
}

/// For each triangle, the first of `seeds` that reaches it through neighbours which `joins` lets in.
fn regions(
    seeds: &[usize],
    beside: impl Fn(usize) -> [Option<usize>; 3],
    joins: impl Fn(usize, usize) -> bool,
) -> Vec<usize> {
    let mut found = vec![usize::MAX; seeds.len()];
    for &seed in seeds {
        let mut pending = vec![seed];
        while let Some(next) = pending.pop() {
            if found[next] == usize::MAX && (next == seed || joins(seed, next)) {
                found[next] = seed;
                pending.extend(beside(next).into_iter().flatten());
            }
        }
    }
    found
}
