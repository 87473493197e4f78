use std::collections::BTreeMap;
use std::sync::Arc;

use crate::{Face, FaceId, MaterialId};

/// The materials of a solid. Where there is none, it has the plain blockout look.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Paint {
    pub whole: Option<MaterialId>,
    /// In the order of their ids. Most solids have none.
    faces: Option<Arc<[(FaceId, MaterialId)]>>,
}

impl Paint {
    pub fn new(whole: Option<MaterialId>, faces: impl IntoIterator<Item = (FaceId, MaterialId)>) -> Self {
        let faces = BTreeMap::from_iter(faces);
        Self { whole, faces: (!faces.is_empty()).then(|| faces.into_iter().collect()) }
    }

    /// The faces that have a material of their own.
    pub fn faces(&self) -> &[(FaceId, MaterialId)] {
        self.faces.as_deref().unwrap_or_default()
    }

    pub fn of_face(&self, id: impl Into<FaceId>) -> Option<MaterialId> {
        let place = self.faces().binary_search_by_key(&id.into(), |(id, _)| *id).ok()?;
        Some(self.faces()[place].1)
    }

    /// What a face shows: its own material, or else that of its side, or else the solid's.
    pub fn on(&self, face: Option<Face>) -> Option<MaterialId> {
        face.and_then(|face| self.of_face(face.id).or_else(|| self.of_face(face.side))).or(self.whole)
    }

    pub fn set_face(&mut self, id: FaceId, material: Option<MaterialId>) {
        let others = self.faces().iter().copied().filter(|(other, _)| *other != id);
        *self = Self::new(self.whole, others.chain(material.map(|material| (id, material))));
    }

    /// Paints one face, or without one the whole solid over whatever its faces had.
    pub fn apply(&mut self, face: Option<Face>, material: Option<MaterialId>) {
        let Some(face) = face else { return *self = Self::new(material, []) };
        self.set_face(face.id, None);
        self.set_face(face.id, material.filter(|_| material != self.on(Some(face))));
    }

    pub fn materials(&self) -> impl Iterator<Item = MaterialId> {
        self.faces().iter().map(|(_, material)| *material).chain(self.whole)
    }

    pub fn mapped(&self, map: impl Fn(MaterialId) -> Option<MaterialId>) -> Self {
        Self::new(
            self.whole.and_then(&map),
            self.faces().iter().filter_map(|(id, material)| Some((*id, map(*material)?))),
        )
    }
}
