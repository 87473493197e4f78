//! Moving vertices, and Weld and Dissolve, which leave fewer elements.

use blockyard_level::{Outcome, Poly, polygon, refuse, round_lengths};
use glam::DVec3;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::modeling::draft::{Draft, refusal};
use crate::modeling::elements::{Element, ElementKind, Picked};
use crate::modeling::painted::{Edited, Painted};
use crate::modeling::rebuild::SHORTEST_EDGE;
use crate::modeling::regions::rims;
use crate::modeling::walks::groups;

/// Each of `vertices`, which ascend, that a motion drops on a neighbour, with that neighbour.
pub fn welds_of(poly: &Poly, vertices: &[usize], motion: impl Fn(DVec3) -> DVec3) -> Vec<(usize, usize)> {
    let (faces, mut found) = (poly.faces(), Vec::new());
    for &vertex in vertices {
        let place = motion(poly.vertices()[vertex]);
        let is_hit = |other: &usize| {
            poly.vertices()[*other].distance(place) < SHORTEST_EDGE && vertices.binary_search(other).is_err()
        };
        found
            .extend(faces.around(vertex).map(|corner| faces.ends(corner)[1]).find(is_hit).map(|other| (vertex, other)));
    }
    found
}

/// One that is dropped on a neighbour takes that one's place.
pub fn moved(painted: &Painted, vertices: &[usize], motion: impl Fn(DVec3) -> DVec3) -> Outcome<Painted> {
    let (poly, mut draft) = (&painted.poly, Draft::of(painted));
    vertices.iter().for_each(|vertex| draft.points[*vertex] = motion(draft.points[*vertex]));
    let welds = welds_of(poly, vertices, motion);
    welds.iter().for_each(|&(vertex, other)| draft.points[vertex] = poly.vertices()[other]);
    replace_vertices(&mut draft, &welds.into_iter().map(|(vertex, other)| (other, vertex)).collect());
    draft.checked().map_err(refusal)
}

/// With a new place for every vertex.
pub fn with_vertices(painted: &Painted, vertices: Vec<DVec3>) -> Outcome<Painted> {
    let mut draft = Draft::of(painted);
    draft.points = vertices;
    draft.checked().map_err(refusal)
}

/// Vertices become one at their middle. Edges and faces do so group by group.
pub fn weld(painted: &Painted, picked: &Picked) -> Outcome<Edited> {
    let (poly, faces, mut draft) = (&painted.poly, painted.poly.faces(), Draft::of(painted));
    let edges = picked.as_kind(poly, ElementKind::Edge);
    let joined = |vertex| faces.around(vertex).filter(|it| edges.contains(faces.edge(*it))).map(|it| faces.ends(it)[1]);
    let all = if picked.kind == ElementKind::Vertex {
        vec![picked.places.clone()]
    } else {
        groups(&picked.vertices(poly), joined)
    };
    all.iter().for_each(|group| draft.points[group[0]] = round_lengths(polygon::middle(poly.vertices(), group)));
    replace_vertices(
        &mut draft,
        &all.iter().flat_map(|group| group.iter().map(|vertex| (*vertex, group[0]))).collect(),
    );
    let left = all.iter().map(|group| Element::Vertex(draft.vertex_id(group[0]))).collect();
    draft.finish(left)
}

/// A face that then has a vertex twice is parted there, and what has no area goes.
fn replace_vertices(draft: &mut Draft, new: &FxHashMap<usize, usize>) {
    let survivors = FxHashSet::from_iter(new.values().copied());
    let is_touched = |face: &[usize]| face.iter().any(|vertex| new.contains_key(vertex) || survivors.contains(vertex));
    for face in (0..draft.faces.len()).filter(|face| is_touched(&draft.faces[*face])).collect::<Vec<_>>() {
        let (mut path, mut pieces) = (Vec::new(), Vec::new());
        for vertex in std::mem::take(&mut draft.faces[face]).into_iter().map(|it| new.get(&it).copied().unwrap_or(it)) {
            let earlier = survivors.contains(&vertex).then(|| path.iter().position(|it| *it == vertex)).flatten();
            pieces.extend(earlier.map(|start| path.split_off(start)));
            path.push(vertex);
        }
        [path].into_iter().chain(pieces).filter(|piece| piece.len() > 2).for_each(|piece| draft.put_face(face, piece));
    }
    let mut seen = FxHashMap::default();
    for face in 0..draft.faces.len() {
        let mut key = if is_touched(&draft.faces[face]) { draft.faces[face].clone() } else { continue };
        key.sort_unstable();
        if let Some(back_to_back) = seen.insert(key, face) {
            [face, back_to_back].into_iter().for_each(|it| draft.faces[it].clear());
        }
    }
}

/// Takes elements out, and closes the surface over where they were.
pub fn dissolve(painted: &Painted, picked: &Picked) -> Outcome<Edited> {
    let (poly, faces, mut draft) = (&painted.poly, painted.poly.faces(), Draft::of(painted));
    let is_gone = |corner: &usize| match picked.kind {
        ElementKind::Face => picked.contains(faces.face(*corner)) && picked.contains(faces.across(*corner)),
        _ => picked.contains(faces.edge(*corner)),
    };
    if picked.kind == ElementKind::Vertex {
        remove_vertices(&mut draft, |vertex| picked.contains(vertex))?;
        return draft.finish(Vec::new());
    }
    let edges = Picked::new(ElementKind::Edge, faces.edges().filter(is_gone));
    if edges.places.is_empty() {
        refuse!("must stay closed, so a face can only be merged. Select its neighbour too");
    }
    let beside = Vec::from_iter(edges.places.iter().map(|edge| faces.face(*edge)));
    let merged = groups(&beside, |face| faces.corners(face).filter(is_gone).map(|corner| faces.across(corner)));
    for group in &merged {
        let Ok([rim]) = <[_; 1]>::try_from(rims(group.iter().map(|face| faces.of(*face)))) else {
            refuse!("would have a face with a hole in it, or with no rim");
        };
        group.iter().for_each(|face| draft.faces[*face].clear());
        draft.faces[group[0]] = rim;
    }
    let is_idle = |vertex: &usize| faces.around(*vertex).filter(|corner| !is_gone(corner)).count() == 2;
    let idle = FxHashSet::from_iter(edges.vertices(poly).into_iter().filter(is_idle));
    remove_vertices(&mut draft, |vertex| idle.contains(&vertex))?;
    let left = draft.face_elements(merged.iter().map(|group| group[0]).filter(|_| picked.kind == ElementKind::Face));
    let (result, left) = draft.finish(left)?;
    if edges.elements(poly).iter().all(|edge| edge.place_in(&result.poly).is_some()) {
        refuse!("needs that edge, because the faces beside it are not in one plane");
    }
    Ok((result, left))
}

/// Each face cuts its corner, and new ones fill the gaps.
fn remove_vertices(draft: &mut Draft, is_gone: impl Fn(usize) -> bool) -> Outcome {
    let touched =
        Vec::from_iter((0..draft.faces.len()).filter(|face| draft.faces[*face].iter().any(|it| is_gone(*it))));
    for &face in &touched {
        draft.faces[face].retain(|vertex| !is_gone(*vertex));
        if draft.faces[face].len() < 3 || polygon::area(&draft.points, &draft.faces[face]).length() < polygon::THIN {
            draft.faces[face].clear();
        }
    }
    for mut hole in rims(draft.faces.iter().map(Vec::as_slice)) {
        hole.reverse();
        let normal = polygon::normal(&draft.points, &hole);
        let is_beside = |face: &usize| draft.faces[*face].iter().filter(|vertex| hole.contains(vertex)).count() > 1;
        let beside = Vec::from_iter(touched.iter().copied().filter(is_beside));
        let is_level = |face: &usize| polygon::normal(&draft.points, &draft.faces[*face]).dot(normal) > 0.999_999;
        let mut level = Vec::from_iter(beside.iter().copied().filter(is_level));
        let like = level.first().or(beside.first()).or(touched.first()).map(|face| draft.looks[*face]);
        level.push(draft.add_face(hole, like.unwrap_or_default()));
        draft.refold(&level).map_err(refusal)?;
    }
    Ok(())
}
