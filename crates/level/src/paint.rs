use std::collections::BTreeMap;
use std::sync::Arc;

use crate::{Alignment, Face, FaceId, MaterialId, TextureLock};

/// The materials of a solid. Where there is none, it has the plain blockout look.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Paint {
    pub whole: Option<MaterialId>,
    /// Most solids have none.
    faces: Option<Arc<ByFace>>,
}

/// The lists are in the order of their ids.
#[derive(Clone, Debug, Default, PartialEq)]
struct ByFace {
    lock: Option<TextureLock>,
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
            lock: None,
        };
        Self { whole, faces: (faces != ByFace::default()).then(|| faces.into()) }
    }

    /// For a shape whose own faces have these looks, in order.
    pub fn of_looks(whole: Option<MaterialId>, looks: &[Look]) -> Self {
        // A face cannot go without the solid's material.
        let whole = whole.filter(|_| looks.iter().all(|look| look.material.is_some()));
        let faces = || looks.iter().enumerate().map(|(index, look)| (FaceId::own(index), look));
        let materials = faces().filter_map(|(id, look)| Some((id, look.material.filter(|it| Some(*it) != whole)?)));
        let alignments = faces().map(|(id, look)| (id, look.alignment)).filter(|(_, it)| *it != Alignment::default());
        Self::aligned(whole, materials, alignments)
    }

    pub fn lock(&self) -> Option<TextureLock> {
        self.faces.as_ref()?.lock
    }

    pub fn locked(self, lock: Option<TextureLock>) -> Self {
        if lock == self.lock() {
            return self;
        }
        let faces = ByFace { lock, ..self.faces.map_or_else(ByFace::default, Arc::unwrap_or_clone) };
        Self { whole: self.whole, faces: (faces != ByFace::default()).then(|| faces.into()) }
    }

    /// Whether any texture may lie otherwise than on the level's grid.
    pub fn is_aligned(&self) -> bool {
        self.lock().is_some() || !self.alignments().is_empty()
    }

    /// With other materials, which lie as these did.
    fn repainted(&self, whole: Option<MaterialId>, faces: impl IntoIterator<Item = (FaceId, MaterialId)>) -> Self {
        Self::aligned(whole, faces, self.alignments().to_vec()).locked(self.lock())
    }

    pub fn align(&mut self, faces: impl IntoIterator<Item = (FaceId, Alignment)>) {
        let alignments = self.alignments().iter().copied().chain(faces);
        *self = Self::aligned(self.whole, self.faces().to_vec(), alignments).locked(self.lock());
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
        *self = self.repainted(self.whole, others.chain(material.map(|material| (id, material))));
    }

    /// Paints one face, or without one the whole solid over whatever its faces had.
    pub fn apply(&mut self, face: Option<Face>, material: Option<MaterialId>) {
        let Some(face) = face else { return *self = self.repainted(material, []) };
        self.set_face(face.id, None);
        self.set_face(face.id, material.filter(|_| material != self.on(Some(face))));
    }

    pub fn materials(&self) -> impl Iterator<Item = MaterialId> {
        self.faces().iter().map(|(_, material)| *material).chain(self.whole)
    }

    pub fn mapped(&self, map: impl Fn(MaterialId) -> Option<MaterialId>) -> Self {
        self.repainted(
            self.whole.and_then(&map),
            self.faces().iter().filter_map(|(id, material)| Some((*id, map(*material)?))),
        )
    }
}
