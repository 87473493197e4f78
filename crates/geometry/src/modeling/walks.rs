//! From some elements to more, or to fewer.

use std::collections::BTreeSet;

use blockyard_level::Poly;
use blockyard_level::polygon::FLAT;

use crate::modeling::elements::{ElementKind, Picked};

/// Vertices are neighbours along an edge, edges at a vertex, and faces across an edge.
fn neighbours(poly: &Poly, kind: ElementKind, place: usize) -> Vec<usize> {
    let faces = poly.faces();
    match kind {
        ElementKind::Vertex => faces.around(place).map(|corner| faces.ends(corner)[1]).collect(),
        ElementKind::Edge => {
            faces.ends(place).iter().flat_map(|end| faces.around(*end)).map(|it| faces.edge(it)).collect()
        }
        ElementKind::Face => faces.corners(place).map(|corner| faces.across(corner)).collect(),
    }
}

pub fn grown(poly: &Poly, picked: &Picked) -> Picked {
    let beside = picked.places.iter().flat_map(|place| neighbours(poly, picked.kind, *place));
    Picked::new(picked.kind, beside.chain(picked.places.iter().copied()))
}

pub fn shrunk(poly: &Poly, picked: &Picked) -> Picked {
    let is_inner = |place: &usize| neighbours(poly, picked.kind, *place).into_iter().all(|it| picked.contains(it));
    Picked::new(picked.kind, picked.places.iter().copied().filter(is_inner))
}

/// All that `steps` leads to from `starts`.
pub(super) fn flood<I: IntoIterator<Item = usize>>(
    starts: impl IntoIterator<Item = usize>,
    steps: impl Fn(usize) -> I,
) -> BTreeSet<usize> {
    let (mut pending, mut found) = (Vec::from_iter(starts), BTreeSet::new());
    while let Some(place) = pending.pop() {
        if found.insert(place) {
            pending.extend(steps(place));
        }
    }
    found
}

/// `places` in the groups that `steps` connects.
pub(super) fn groups<I: IntoIterator<Item = usize>>(places: &[usize], steps: impl Fn(usize) -> I) -> Vec<Vec<usize>> {
    let (mut seen, mut groups) = (BTreeSet::<usize>::new(), Vec::new());
    for &place in places {
        if !seen.contains(&place) {
            let group = flood([place], &steps);
            seen.extend(&group);
            groups.push(Vec::from_iter(group));
        }
    }
    groups
}

/// The edges that run on from one, straight across each vertex. Where none does, it is the rim of one of its faces.
pub fn edge_loop(poly: &Poly, edge: usize) -> Picked {
    let faces = poly.faces();
    let onward = |corner: usize| match *Vec::from_iter(faces.around(faces.vertex(corner)).take(5)) {
        [_, _] => Some(faces.twin(faces.previous(corner))),
        [_, _, _, _] => Some(faces.twin(faces.previous(faces.twin(faces.previous(corner))))),
        _ => None,
    };
    let found = flood([edge], |edge| [edge, faces.twin(edge)].into_iter().filter_map(onward).map(|it| faces.edge(it)));
    if found.len() > 1 {
        return Picked::new(ElementKind::Edge, found);
    }
    let rank = |face: &usize| (faces.of(*face).len(), (poly.normal(*face).y.abs() * 1e3) as u32);
    let face = std::cmp::max_by_key(faces.face(edge), faces.across(edge), rank);
    Picked::new(ElementKind::Face, [face]).as_kind(poly, ElementKind::Edge)
}

/// The edges that lie opposite these, across quads.
pub fn ring(poly: &Poly, edges: &Picked) -> Picked {
    let faces = poly.faces();
    let opposite =
        |corner| (faces.of(faces.face(corner)).len() == 4).then(|| faces.edge(faces.next(faces.next(corner))));
    let found = flood(edges.places.iter().copied(), |edge| [edge, faces.twin(edge)].into_iter().filter_map(opposite));
    Picked::new(ElementKind::Edge, found)
}

pub(super) fn are_coplanar(poly: &Poly, one: usize, other: usize) -> bool {
    let normal = poly.normal(one);
    normal.dot(poly.normal(other)) > 0.999_999 && (poly.middle(other) - poly.middle(one)).dot(normal).abs() < 5.0 * FLAT
}

/// The faces that join these within their planes.
pub fn coplanar(poly: &Poly, faces: &Picked) -> Picked {
    let level =
        |face| neighbours(poly, ElementKind::Face, face).into_iter().filter(move |it| are_coplanar(poly, face, *it));
    Picked::new(ElementKind::Face, flood(faces.places.iter().copied(), level))
}
