use std::collections::BTreeMap;
use std::sync::Arc;

use crate::{Alignment, Face, FaceId, MaterialId};

/// The materials of a solid. Where there is none, it has the plain blockout look.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Paint {
    pub whole: Option<MaterialId>,
    /// Most solids have none.
    faces: Option<Arc<ByFace>>,
}

/// Both are in the order of their ids.
#[derive(Debug, Default, PartialEq)]
struct ByFace {
    materials: Vec<(FaceId, MaterialId)>,
    alignments: Vec<(FaceId, Alignment)>,
}

/// What one face shows.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Look {
    pub material: Option<MaterialId>,
    pub alignment: Alignment,
}

impl Paint {
    pub fn new(whole: Option<MaterialId>, faces: impl IntoIterator<Item = (FaceId, MaterialId)>) -> Self {
        Self::aligned(whole, faces, [])
    }

    /// Of two entries for one face, the later counts.
    pub fn aligned(
        whole: Option<MaterialId>,
        materials: impl IntoIterator<Item = (FaceId, MaterialId)>,
        alignments: impl IntoIterator<Item = (FaceId, Alignment)>,
    ) -> Self {
        let alignments = BTreeMap::from_iter(alignments).into_iter().filter(|(_, it)| *it != Alignment::default());
        let faces = ByFace {
            materials: BTreeMap::from_iter(materials).into_iter().collect(),
            alignments: alignments.collect(),
        };
        Self { whole, faces: (faces != ByFace::default()).then(|| faces.into()) }
    }

    /// For a shape whose own faces have these looks, in order.
    pub fn of_looks(whole: Option<MaterialId>, looks: &[Look]) -> Self {
        let faces = || looks.iter().enumerate().map(|(index, look)| (FaceId::own(index), look));
        let materials = faces().filter_map(|(id, look)| Some((id, look.material.filter(|it| Some(*it) != whole)?)));
        let alignments = faces().map(|(id, look)| (id, look.alignment)).filter(|(_, it)| *it != Alignment::default());
        Self::aligned(whole, materials, alignments)
    }

    /// The faces that have a material of their own.
    pub fn faces(&self) -> &[(FaceId, MaterialId)] {
        self.faces.as_ref().map_or(&[], |faces| &faces.materials)
    }

    /// The faces whose textures do not lie on the grid.
    pub fn alignments(&self) -> &[(FaceId, Alignment)] {
        self.faces.as_ref().map_or(&[], |faces| &faces.alignments)
    }

    pub fn alignment(&self, id: FaceId) -> Option<Alignment> {
        Some(self.alignments()[self.alignments().binary_search_by_key(&id, |(id, _)| *id).ok()?].1)
    }

    pub fn look(&self, face: Option<Face>) -> Look {
        Look { material: self.on(face), alignment: face.and_then(|face| self.alignment(face.id)).unwrap_or_default() }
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
        *self = Self::aligned(
            self.whole,
            others.chain(material.map(|material| (id, material))),
            self.alignments().to_vec(),
        );
    }

    /// Paints one face, or without one the whole solid over whatever its faces had.
    pub fn apply(&mut self, face: Option<Face>, material: Option<MaterialId>) {
        let Some(face) = face else { return *self = Self::aligned(material, [], self.alignments().to_vec()) };
        self.set_face(face.id, None);
        self.set_face(face.id, material.filter(|_| material != self.on(Some(face))));
    }

    pub fn materials(&self) -> impl Iterator<Item = MaterialId> {
        self.faces().iter().map(|(_, material)| *material).chain(self.whole)
    }

    pub fn mapped(&self, map: impl Fn(MaterialId) -> Option<MaterialId>) -> Self {
        Self::aligned(
            self.whole.and_then(&map),
            self.faces().iter().filter_map(|(id, material)| Some((*id, map(*material)?))),
            self.alignments().to_vec(),
        )
    }
}
