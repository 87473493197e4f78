//! A poly in the middle of an edit, which need not be valid.

use std::ops::Range;

use blockyard_level::{Budget, Flaw, Look, MaterialId, Outcome, Poly, Pose, Refusal, polygon, round_lengths};
use glam::DVec3;

use crate::modeling::elements::Element;
use crate::modeling::painted::{Edited, Painted};
use crate::modeling::regions::regions;

/// Nothing is taken out of its lists, so what the poly had keeps its place, and by that its id.
#[derive(Clone, Default)]
pub(super) struct Draft {
    base: Option<Poly>,
    pub(super) points: Vec<DVec3>,
    /// One that is gone is empty.
    pub(super) faces: Vec<Vec<usize>>,
    pub(super) looks: Vec<Look>,
    pub(super) whole: Option<MaterialId>,
}

pub(super) fn refusal(flaw: Flaw) -> Refusal {
    Refusal(flaw.consequence().into())
}

impl Draft {
    pub(super) fn blank(whole: Option<MaterialId>) -> Self {
        Self { whole, ..Self::default() }
    }

    pub(super) fn of(Painted { poly, looks, whole }: &Painted) -> Self {
        let faces = (0..poly.faces().count()).map(|face| poly.faces().of(face).into()).collect();
        Self { base: Some(poly.clone()), points: poly.vertices().into(), faces, looks: looks.clone(), whole: *whole }
    }

    /// Adds all of another poly, which stands at `pose`. Gives the places of its faces.
    pub(super) fn append(&mut self, Painted { poly, looks, .. }: &Painted, pose: Pose) -> Range<usize> {
        let (first_point, first_face) = (self.points.len(), self.faces.len());
        self.points.extend(poly.vertices().iter().map(|vertex| round_lengths(pose.point(*vertex))));
        for (face, look) in looks.iter().enumerate() {
            self.add_face(poly.faces().of(face).iter().map(|vertex| vertex + first_point).collect(), *look);
        }
        first_face..self.faces.len()
    }

    pub(super) fn add_point(&mut self, point: DVec3) -> usize {
        self.points.push(round_lengths(point));
        self.points.len() - 1
    }

    pub(super) fn add_face(&mut self, outline: Vec<usize>, look: Look) -> usize {
        self.faces.push(outline);
        self.looks.push(look);
        self.faces.len() - 1
    }

    /// In the place of `face` if that is free, and else as a new one that looks like it.
    pub(super) fn put_face(&mut self, face: usize, outline: Vec<usize>) {
        match self.faces[face].is_empty() {
            true => self.faces[face] = outline,
            false => _ = self.add_face(outline, self.looks[face]),
        }
    }

    pub(super) fn vertex_id(&self, vertex: usize) -> u32 {
        id_at(self.base.as_ref().map_or(&[], |base| &base.ids().vertices), vertex)
    }

    pub(super) fn face_id(&self, face: usize) -> u32 {
        id_at(self.base.as_ref().map_or(&[], |base| &base.ids().faces), face)
    }

    pub(super) fn edge(&self, from: usize, to: usize) -> Element {
        Element::edge(self.vertex_id(from), self.vertex_id(to))
    }

    pub(super) fn face_elements(&self, faces: impl IntoIterator<Item = usize>) -> Vec<Element> {
        faces.into_iter().map(|face| Element::Face(self.face_id(face))).collect()
    }

    /// Each with its face.
    pub(super) fn triangles(&self, faces: impl IntoIterator<Item = usize>) -> Result<Vec<([usize; 3], usize)>, Flaw> {
        let faces = Vec::from_iter(faces.into_iter().filter(|face| !self.faces[*face].is_empty()));
        let (budget, mut all) =
            (&mut Budget::for_corners(faces.iter().map(|face| self.faces[*face].len()).sum()), Vec::new());
        for face in faces {
            all.extend(
                polygon::triangulate(&self.points, &self.faces[face], face, budget)?.into_iter().map(|it| (it, face)),
            );
        }
        Ok(all)
    }

    /// Makes some faces into as few flat ones as their looks allow.
    pub(super) fn refold(&mut self, faces: &[usize]) -> Result<(), Flaw> {
        let (triangles, owners): (Vec<_>, Vec<_>) = self.triangles(faces.iter().copied())?.into_iter().unzip();
        faces.iter().for_each(|face| self.faces[*face].clear());
        for (seed, outline) in regions(&self.points, &triangles, |a, b| self.looks[owners[a]] == self.looks[owners[b]])
        {
            self.put_face(owners[seed], outline);
        }
        Ok(())
    }

    /// Whether it has the shape that it had. One that came bent from a file is left so.
    fn is_untouched(&self, face: usize) -> bool {
        self.base.as_ref().is_some_and(|base| {
            let was = (face < base.faces().count()).then(|| base.faces().of(face));
            was.is_some_and(|was| {
                was == self.faces[face] && was.iter().all(|it| base.vertices()[*it] == self.points[*it])
            })
        })
    }

    /// Faces that are no longer flat are folded.
    pub(super) fn checked(mut self) -> Result<Painted, Flaw> {
        for face in 0..self.faces.len() {
            if self.faces[face].len() > 3
                && !self.is_untouched(face)
                && !polygon::is_flat(&self.points, &self.faces[face])
            {
                self.refold(&[face])?;
            }
        }
        let poly = Poly::with_ids(&self.points, &self.faces, |it| self.vertex_id(it), |it| self.face_id(it))?;
        let looks = self.looks.iter().zip(&self.faces).filter(|(_, face)| !face.is_empty()).map(|(look, _)| *look);
        Ok(Painted { poly, looks: looks.collect(), whole: self.whole })
    }

    pub(super) fn finish(self, selected: Vec<Element>) -> Outcome<Edited> {
        Ok((self.checked().map_err(refusal)?, selected))
    }
}

fn id_at(ids: &[u32], place: usize) -> u32 {
    ids.get(place).copied().unwrap_or_else(|| ids.last().map_or(0, |last| last + 1) + (place - ids.len()) as u32)
}

/// The shortest move that goes each distance along its direction, and whether there is one.
/// Where they disagree, the earlier ones hold.
pub(super) fn displacement(wanted: impl IntoIterator<Item = (DVec3, f64)>) -> (DVec3, bool) {
    let (mut used, mut offset, mut is_exact) = (Vec::<DVec3>::new(), DVec3::ZERO, true);
    for (direction, distance) in wanted {
        let free = used.iter().fold(direction, |free, axis| free.reject_from_normalized(*axis));
        let lacking = distance - direction.dot(offset);
        if free.length() > 1e-3 {
            offset += free * lacking / free.length_squared();
            used.push(free.normalize());
        } else {
            is_exact &= lacking.abs() <= polygon::FLAT;
        }
    }
    (offset, is_exact)
}
