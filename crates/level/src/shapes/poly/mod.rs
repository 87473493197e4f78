//! A free mesh of polygons.

mod check;
pub(crate) mod faces;
pub(crate) mod flaw;
pub mod polygon;

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use glam::DVec3;
use rustc_hash::FxHashMap;

use self::check::{Surface, extent};
use crate::file_size::{number_bytes, numbers_bytes};
use crate::limits::{MAX_CORNERS_OF_FACE, MAX_CORNERS_OF_POLY, MAX_DISTANCE, MAX_FACES};
use crate::shapes::parameters::Parameters;
use crate::{Budget, Faces, Flaw, Outcome, refuse, round_lengths};

/// Closed, facing outward and free of crossings, which its constructors see to. Each polygon is a face of its own.
#[derive(Clone, Debug)]
pub struct Poly(Arc<Shared>);

#[derive(Clone, Debug)]
struct Shared {
    /// In the entity's frame.
    vertices: Vec<DVec3>,
    faces: Arc<Faces>,
    triangles: Vec<[usize; 3]>,
    ids: Arc<Ids>,
    vertex_bytes: u64,
    /// What a resize or a mirror would have done to it. They cannot refuse, so validation does.
    flaw: Option<Flaw>,
}

/// Names for its vertices and faces that outlast edits, which their places do not. Both ascend. Files do not hold them.
#[derive(Debug)]
pub struct Ids {
    pub vertices: Vec<u32>,
    pub faces: Vec<u32>,
}

impl PartialEq for Poly {
    fn eq(&self, other: &Self) -> bool {
        let (own, other) = (&self.0, &other.0);
        let has_same_faces = || Arc::ptr_eq(&own.faces, &other.faces) || own.faces == other.faces;
        Arc::ptr_eq(own, other) || (own.vertices == other.vertices && has_same_faces() && own.flaw == other.flaw)
    }
}

impl Hash for Poly {
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write(bytemuck::cast_slice(self.vertices()));
        state.write_usize(self.faces().corner_count());
    }
}

impl Poly {
    /// From a file. Vertices that are in one place count as one, as programs repeat them for each face.
    pub fn new(vertices: &[DVec3], mut faces: Vec<Vec<usize>>) -> Result<Self, Flaw> {
        check_counts(&faces)?;
        let mut firsts = FxHashMap::default();
        for (index, face) in faces.iter_mut().enumerate() {
            for vertex in face.iter_mut() {
                let place = vertices.get(*vertex).ok_or(Flaw::MissingVertex(index))? + 0.0;
                *vertex = *firsts.entry(place.to_array().map(f64::to_bits)).or_insert(*vertex);
            }
            face.dedup();
            face.truncate(face.len() - usize::from(face.len() > 1 && face.first() == face.last()));
            if face.len() < 3 {
                return Err(Flaw::Collapsed(index));
            }
        }
        Self::with_ids(vertices, &faces, |vertex| vertex as u32, |face| face as u32)
    }

    /// Empty faces and unused vertices are left out.
    pub fn with_ids(
        vertices: &[DVec3],
        faces: &[Vec<usize>],
        vertex_id: impl Fn(usize) -> u32,
        face_id: impl Fn(usize) -> u32,
    ) -> Result<Self, Flaw> {
        check_counts(faces)?;
        let (mut used, mut places) = (faces.concat(), vec![0; vertices.len()]);
        used.sort_unstable();
        used.dedup();
        used.iter().enumerate().for_each(|(place, vertex)| places[*vertex] = place);
        let kept = || faces.iter().enumerate().filter(|(_, face)| !face.is_empty());
        if let Some(face) = kept().position(|(_, face)| face.len() < 3) {
            return Err(Flaw::Collapsed(face));
        }
        let vertices = Vec::from_iter(used.iter().map(|vertex| vertices[*vertex] + 0.0));
        check_reach(&vertices)?;
        let ids = Ids {
            vertices: used.into_iter().map(vertex_id).collect(),
            faces: kept().map(|(it, _)| face_id(it)).collect(),
        };
        let faces = Faces::new(kept().map(|(_, face)| face.iter().map(|vertex| places[*vertex]).collect()), &vertices)?;
        Self::checked(vertices, faces.into(), ids.into())
    }

    fn checked(vertices: Vec<DVec3>, faces: Arc<Faces>, ids: Arc<Ids>) -> Result<Self, Flaw> {
        if faces.count() == 0 {
            return Err(Flaw::Empty);
        }
        let (budget, mut triangles) = (&mut Budget::for_corners(faces.corner_count()), Vec::new());
        for face in 0..faces.count() {
            triangles.extend(polygon::triangulate(&vertices, faces.of(face), face, budget)?);
        }
        let surface = Surface { points: &vertices, faces: &faces, triangles: &triangles };
        surface.check_apart(&Vec::from_iter((0..faces.count()).flat_map(|face| surface.parts(face))), None, budget)?;
        surface.check_outward(budget)?;
        let vertex_bytes = vertices.iter().map(bytes_of).sum();
        Ok(Self(Arc::new(Shared { vertices, faces, triangles, ids, vertex_bytes, flaw: None })))
    }

    /// With some vertices moved, turned or scaled as one, for a preview. Faces that go whole are taken to stay
    /// clear of each other, so the checks cost about as much as the faces that bend.
    pub fn previewed(&self, moved: &[usize], motion: impl Fn(DVec3) -> DVec3) -> Result<Self, Flaw> {
        let (mut new, mut is_moved) = (Shared::clone(&self.0), vec![false; self.vertices().len()]);
        for &vertex in moved {
            let (old, place) = (new.vertices[vertex], motion(new.vertices[vertex]));
            check_reach(&[place])?;
            (new.vertices[vertex], is_moved[vertex]) = (place, true);
            new.vertex_bytes = new.vertex_bytes + bytes_of(&place) - bytes_of(&old);
        }
        let (faces, [mut still, mut bent, mut whole]) = (self.faces(), <[Vec<_>; 3]>::default());
        let budget = &mut Budget::for_corners(faces.corner_count());
        for face in 0..faces.count() {
            let list = match faces.of(face).iter().filter(|vertex| is_moved[**vertex]).count() {
                0 => &mut still,
                count if count == faces.of(face).len() => &mut whole,
                _ => {
                    let own = polygon::triangulate(&new.vertices, faces.of(face), face, budget)?;
                    new.triangles[faces.triangles(face)].copy_from_slice(&own);
                    &mut bent
                }
            };
            list.extend(faces.triangles(face).map(|triangle| (triangle, face)));
        }
        let surface = Surface { points: &new.vertices, faces, triangles: &new.triangles };
        for (some, others) in [(&bent, None), (&bent, Some(&still)), (&bent, Some(&whole)), (&whole, Some(&still))] {
            surface.check_apart(some, others.map(Vec::as_slice), budget)?;
        }
        surface.check_outward(budget)?;
        Ok(Self(Arc::new(new)))
    }

    pub fn vertices(&self) -> &[DVec3] {
        &self.0.vertices
    }

    pub fn faces(&self) -> &Faces {
        &self.0.faces
    }

    /// Face by face. See [`Faces::triangles`].
    pub fn triangles(&self) -> &[[usize; 3]] {
        &self.0.triangles
    }

    pub fn ids(&self) -> &Ids {
        &self.0.ids
    }

    pub fn normal(&self, face: usize) -> DVec3 {
        polygon::normal(self.vertices(), self.faces().of(face))
    }

    pub fn middle(&self, face: usize) -> DVec3 {
        polygon::middle(self.vertices(), self.faces().of(face))
    }

    /// Of the edge that leaves a corner.
    pub fn ends(&self, corner: usize) -> [DVec3; 2] {
        self.faces().ends(corner).map(|end| self.vertices()[end])
    }

    /// Roughly the memory that it takes.
    pub(crate) fn weight(&self) -> usize {
        size_of_val(self.vertices())
            + size_of_val(self.triangles())
            + 4 * size_of::<usize>() * self.faces().corner_count()
    }

    fn replace_with(&mut self, new: Result<Self, Flaw>) {
        *self = new.unwrap_or_else(|flaw| Self(Arc::new(Shared { flaw: Some(flaw), ..Shared::clone(&self.0) })));
    }
}

fn bytes_of(vertex: &DVec3) -> u64 {
    2 + numbers_bytes(vertex.to_array())
}

fn check_counts(faces: &[Vec<usize>]) -> Result<(), Flaw> {
    let sizes = || faces.iter().map(Vec::len).filter(|size| *size > 0);
    let fits = sizes().count() <= MAX_FACES && sizes().sum::<usize>() <= MAX_CORNERS_OF_POLY;
    if fits && sizes().all(|size| size <= MAX_CORNERS_OF_FACE) { Ok(()) } else { Err(Flaw::TooLarge) }
}

fn check_reach(vertices: &[DVec3]) -> Result<(), Flaw> {
    let is_near = |vertex: &DVec3| vertex.abs().cmple(DVec3::splat(MAX_DISTANCE)).all();
    if vertices.iter().all(is_near) { Ok(()) } else { Err(Flaw::TooFar) }
}

impl Parameters for Poly {
    const KEY: &str = "poly";
    const LABEL: &str = "Poly";

    fn fitted_to(_: DVec3) -> Option<Self> {
        None
    }

    fn check(&self) -> Outcome {
        self.0.flaw.as_ref().map_or(Ok(()), |flaw| refuse!("it {}", flaw.consequence()))
    }

    fn bounds(&self) -> Option<[DVec3; 2]> {
        Some(extent(self.vertices().iter().copied()))
    }

    /// Its base and the middle of its footprint stay.
    fn grow_by(&mut self, growth: DVec3) {
        let [low, high] = extent(self.vertices().iter().copied());
        let (anchor, rate) = (low.midpoint(high).with_y(low.y), growth / (high - low));
        if growth != DVec3::ZERO {
            let grown = self.vertices().iter().map(|vertex| round_lengths(vertex + (vertex - anchor) * rate)).collect();
            self.replace_with(Self::checked(grown, self.0.faces.clone(), self.0.ids.clone()));
        }
    }

    fn file_bytes(&self) -> u64 {
        let (faces, digits) = (self.faces(), number_bytes(self.vertices().len() as f64));
        40 + self.0.vertex_bytes + 2 * faces.count() as u64 + (digits + 2) * faces.corner_count() as u64
    }

    fn triangles(&self, _: DVec3) -> u64 {
        self.0.triangles.len() as u64
    }

    fn flip(&mut self, axis: usize) -> bool {
        let vertices = Vec::from_iter(self.vertices().iter().map(|vertex| vertex * (1.0 - 2.0 * DVec3::AXES[axis])));
        let reversed = |face| self.faces().of(face).iter().rev().copied().collect();
        let (faces, ids) = (Vec::from_iter((0..self.faces().count()).map(reversed)), self.0.ids.clone());
        self.replace_with(Self::with_ids(&vertices, &faces, |vertex| ids.vertices[vertex], |face| ids.faces[face]));
        true
    }

    fn own_faces(&self) -> usize {
        self.faces().count()
    }
}
