//! The vertices, edges or faces that are selected within polys.

use std::collections::BTreeSet;

use blockyard_geometry::modeling::{Element, ElementKind, Picked};
use blockyard_level::{EntityId, Level, Poly, Pose};
use glam::DVec3;

/// A selection has these, even if none is chosen, for as long as its polys are being edited.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Elements {
    pub kind: ElementKind,
    pub(crate) chosen: BTreeSet<(EntityId, Element)>,
}

impl Elements {
    pub(crate) fn new(kind: ElementKind, chosen: impl IntoIterator<Item = (EntityId, Element)>) -> Self {
        Self { kind, chosen: chosen.into_iter().collect() }
    }

    pub fn count(&self) -> usize {
        self.chosen.len()
    }

    /// Such as "3 vertices".
    pub fn summary(&self) -> String {
        format!("{} {}", self.count(), if self.count() == 1 { self.kind.name() } else { self.kind.plural() })
    }

    /// Those of one poly that it still has.
    pub(crate) fn part(&self, level: &Level, id: EntityId) -> Option<Part> {
        let poly = poly_of(level, id)?;
        let own = self.chosen.range((id, Element::Vertex(0))..=(id, Element::Face(u32::MAX)));
        let picked = Picked::new(self.kind, own.filter_map(|(_, element)| element.place_in(poly)));
        Some(Part { id, pose: level.world_pose(id), poly: poly.clone(), picked })
    }
}

pub(crate) fn poly_of(level: &Level, id: EntityId) -> Option<&Poly> {
    level.get(id)?.solid.as_ref()?.as_poly()
}

/// A selected poly, with what is selected of it.
#[derive(Clone, Debug)]
pub(crate) struct Part {
    pub(crate) id: EntityId,
    pub(crate) pose: Pose,
    pub(crate) poly: Poly,
    pub(crate) picked: Picked,
}

impl Part {
    pub(crate) fn is_picked(&self) -> bool {
        !self.picked.places.is_empty()
    }

    pub(crate) fn named(&self, picked: &Picked) -> impl Iterator<Item = (EntityId, Element)> + use<> {
        std::iter::repeat(self.id).zip(picked.elements(&self.poly))
    }

    /// A vertex in the world.
    pub(crate) fn point(&self, vertex: usize) -> DVec3 {
        self.pose.point(self.poly.vertices()[vertex])
    }

    /// The corners of an element in the world.
    pub(crate) fn points(&self, kind: ElementKind, place: usize) -> impl Iterator<Item = DVec3> {
        Picked::vertices_at(&self.poly, kind, place).map(|vertex| self.point(vertex))
    }

    /// The triangles of a face in the world.
    pub(crate) fn triangles(&self, face: usize) -> impl Iterator<Item = [DVec3; 3]> {
        self.poly.triangles()[self.poly.faces().triangles(face)].iter().map(|it| it.map(|vertex| self.point(vertex)))
    }

    /// In the world.
    pub(crate) fn middle(&self, kind: ElementKind, place: usize) -> DVec3 {
        let (sum, count) =
            self.points(kind, place).fold((DVec3::ZERO, 0.0), |(sum, count), at| (sum + at, count + 1.0));
        sum / count
    }
}
