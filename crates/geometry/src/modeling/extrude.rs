//! Extrude, Inset and Push, which move faces with new sides or with the old ones.

use blockyard_level::{Flaw, Outcome, Poly, refuse, round_lengths};
use glam::DVec3;
use rustc_hash::FxHashMap;

use crate::Mesh;
use crate::modeling::booleans::{Boolean, combined};
use crate::modeling::draft::{Draft, displacement, refusal};
use crate::modeling::elements::Picked;
use crate::modeling::painted::{Edited, Painted};
use crate::modeling::rebuild::{Merging, label};
use crate::modeling::walks::are_coplanar;

/// Moves faces along their normals, with new sides at their rim. Where they meet the rest of the solid,
/// they join it on the way out and carve it on the way in.
pub fn extrude(painted: &Painted, faces: &Picked, distance: f64) -> Outcome<Edited> {
    let (poly, mut draft) = (&painted.poly, Draft::of(painted));
    let normals = normals_of(poly, faces);
    let offset =
        |fan: &[usize]| displacement(fan.iter().map(|corner| (normals[&poly.faces().face(*corner)], distance))).0;
    let sides = detach(&mut draft, poly, faces, |_| true, offset);
    sides.iter().for_each(|&(side, corner)| draft.looks[side] = painted.looks[poly.faces().across(corner)]);
    let selected = faces.elements(poly);
    let result = match draft.clone().checked() {
        Err(Flaw::Crossing(_)) if !sides.is_empty() => {
            let prism = prism(&draft, poly, faces, &sides, distance < 0.0).map_err(refusal)?;
            let own = Draft::of(painted).mesh(0..poly.faces().count()).map_err(refusal)?;
            let operation = if distance < 0.0 { Boolean::Subtract } else { Boolean::Union };
            combined(&draft, &own, vec![prism], operation, Merging::OfOneFace)?
        }
        outcome => outcome.map_err(refusal)?,
    };
    Ok((result, selected))
}

/// What the faces of an extruded draft have passed through.
fn prism(draft: &Draft, poly: &Poly, faces: &Picked, sides: &[(usize, usize)], is_inward: bool) -> Result<Mesh, Flaw> {
    let (mut closed, first) = (draft.clone(), draft.points.len());
    closed.points.extend(poly.vertices());
    closed
        .faces
        .iter_mut()
        .enumerate()
        .filter(|(face, _)| *face < poly.faces().count() && !faces.contains(*face))
        .for_each(|(_, it)| it.clear());
    sides.iter().for_each(|(side, _)| closed.faces[*side][..2].iter_mut().for_each(|vertex| *vertex += first));
    for &face in &faces.places {
        closed.add_face(poly.faces().of(face).iter().rev().map(|vertex| vertex + first).collect(), draft.looks[face]);
    }
    closed.faces.iter_mut().filter(|_| is_inward).for_each(|face| face.reverse());
    closed.clone().checked()?;
    let mut mesh = closed.mesh(0..closed.faces.len())?;
    // The draft has no face for the base, which only ever shows as a part of where it was.
    for triangle in &mut mesh.triangles {
        let base = triangle.face.and_then(|face| face.id.own_index()?.checked_sub(draft.faces.len()));
        triangle.face = base.map_or(triangle.face, |base| label(faces.places[base]));
    }
    Ok(mesh)
}

/// Leaves a rim of even width around faces. Those that join within a plane share one.
pub fn inset(painted: &Painted, faces: &Picked, width: f64) -> Outcome<Edited> {
    let (poly, all, mut draft) = (&painted.poly, painted.poly.faces(), Draft::of(painted));
    let normals = normals_of(poly, faces);
    let joins = |corner| are_coplanar(poly, all.face(corner), all.across(corner));
    let inward = |corner: usize| {
        let [from, to] = poly.ends(corner);
        (normals[&all.face(corner)].cross(to - from).normalize_or_zero(), width)
    };
    let offset = |fan: &[usize]| match [fan[0], all.previous(fan[fan.len() - 1])] {
        [first, last] if all.twin(last) == first && joins(first) => DVec3::ZERO,
        rim => displacement(rim.map(inward)).0,
    };
    let sides = detach(&mut draft, poly, faces, joins, offset);
    let way = |from: usize, to: usize| draft.points[to] - draft.points[from];
    if sides.iter().map(|(side, _)| &draft.faces[*side]).any(|it| way(it[0], it[1]).dot(way(it[3], it[2])) <= 0.0) {
        refuse!("has no room for so wide a rim");
    }
    draft.finish(faces.elements(poly))
}

/// Moves faces along their normals, while their neighbours keep their planes.
pub fn push(painted: &Painted, faces: &Picked, distance: f64) -> Outcome<Edited> {
    let (poly, all, mut draft) = (&painted.poly, painted.poly.faces(), Draft::of(painted));
    let is_level =
        |corner| !faces.contains(all.across(corner)) && are_coplanar(poly, all.face(corner), all.across(corner));
    // A neighbour in the same plane could never meet it again.
    if faces.places.iter().flat_map(|face| all.corners(*face)).any(is_level) {
        return extrude(painted, faces, distance);
    }
    let mut normals = FxHashMap::default();
    for vertex in faces.vertices(poly) {
        let wanted = all.around(vertex).map(|corner| all.face(corner)).map(|face| {
            (
                *normals.entry(face).or_insert_with(|| poly.normal(face)),
                if faces.contains(face) { distance } else { 0.0 },
            )
        });
        let (offset, true) = displacement(wanted) else {
            refuse!("has a corner there whose other faces cannot all keep their planes. Extrude the face, or move it");
        };
        draft.points[vertex] = round_lengths(draft.points[vertex] + offset);
    }
    draft.finish(faces.elements(poly))
}

fn normals_of(poly: &Poly, faces: &Picked) -> FxHashMap<usize, DVec3> {
    faces.places.iter().map(|face| (*face, poly.normal(*face))).collect()
}

/// Parts faces from the rest, with a quad at each edge of their rim, and gives each quad with that edge's corner.
/// `joins` says whether two of them stay together at an edge. `offset` is given the corners that share a vertex, anticlockwise.
fn detach(
    draft: &mut Draft,
    poly: &Poly,
    faces: &Picked,
    joins: impl Fn(usize) -> bool,
    offset: impl Fn(&[usize]) -> DVec3,
) -> Vec<(usize, usize)> {
    let all = poly.faces();
    let corners = || faces.places.iter().flat_map(|face| all.corners(*face));
    let is_inner = |corner: usize| faces.contains(all.across(corner)) && joins(all.edge(corner));
    let (rim, mut moved) = (Vec::from_iter(corners().filter(|corner| !is_inner(*corner))), FxHashMap::default());
    for first in rim.iter().copied().chain(corners()) {
        if moved.contains_key(&first) {
            continue;
        }
        let onward = |corner: &usize| {
            Some(all.previous(*corner)).filter(|it| is_inner(*it)).map(|it| all.twin(it)).filter(|it| *it != first)
        };
        let (fan, old) = (Vec::from_iter(std::iter::successors(Some(first), onward)), all.vertex(first));
        let new = if is_inner(first) { old } else { draft.add_point(DVec3::ZERO) };
        draft.points[new] = round_lengths(poly.vertices()[old] + offset(&fan));
        moved.extend(fan.into_iter().map(|corner| (corner, new)));
    }
    faces.places.iter().for_each(|face| draft.faces[*face] = all.corners(*face).map(|corner| moved[&corner]).collect());
    let side = |corner: usize| {
        let [from, to] = all.ends(corner);
        (
            draft.add_face(vec![from, to, moved[&all.next(corner)], moved[&corner]], draft.looks[all.face(corner)]),
            corner,
        )
    };
    rim.into_iter().map(side).collect()
}
