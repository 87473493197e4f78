//! An imported mesh as an entity has it, and as the level keeps it for placing again.

use std::sync::Arc;

use glam::DVec3;

use crate::limits::MAX_DISTANCE;
use crate::property::definition::XYZ;
use crate::property::{Property, Section, Unit};
use crate::{MaterialId, MeshAsset, Outcome, refuse, short_label};

#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub mesh: MeshAsset,
    /// One for each part of the mesh.
    pub materials: Arc<[Option<MaterialId>]>,
    /// Takes the place of all of those.
    pub paint: Option<MaterialId>,
    /// Along its own axes, about its origin. A negative one mirrors it. Children are not scaled.
    pub scale: DVec3,
    pub rendered: bool,
    pub collides: bool,
}

/// A mesh in the Assets panel. It stays when its last copy in the level is deleted.
#[derive(Clone, Debug, PartialEq)]
pub struct MeshEntry {
    pub name: String,
    pub model: Model,
}

impl Model {
    /// The least and the most, whatever the sign.
    pub const SCALES: [f64; 2] = [1e-6, 1e6];

    pub fn new(mesh: MeshAsset, materials: Vec<Option<MaterialId>>) -> Self {
        Self { mesh, materials: materials.into(), paint: None, scale: DVec3::ONE, rendered: true, collides: true }
    }

    pub(crate) fn properties() -> [Property<Self>; 1] {
        let scale = Property::<Self>::numbers(
            ("mesh.scale", "Scale"),
            (XYZ, Unit::None),
            |_, _| -Self::SCALES[1]..=Self::SCALES[1],
            |it| Some(it.scale.to_array()),
            |it, scale| {
                it.scale = scale.into();
                Ok(())
            },
        );
        [scale.shown_in(Section::Transform)]
    }

    pub fn material_of(&self, part: usize) -> Option<MaterialId> {
        self.paint.or(self.materials.get(part).copied().flatten())
    }

    pub fn is_mirrored(&self) -> bool {
        self.scale.signum().element_product() < 0.0
    }

    /// The centre of its box in the entity's frame, and the size of that box.
    pub fn extent(&self) -> (DVec3, DVec3) {
        let [low, high] = self.mesh.bounds();
        (low.midpoint(high) * self.scale, (high - low) * self.scale.abs())
    }

    pub fn used_materials(&self) -> impl Iterator<Item = MaterialId> {
        self.materials.iter().copied().chain([self.paint]).flatten()
    }

    pub fn map_materials(&mut self, map: impl Fn(MaterialId) -> Option<MaterialId>) {
        (self.materials, self.paint) =
            (self.materials.iter().map(|id| id.and_then(&map)).collect(), self.paint.and_then(&map));
    }

    pub(crate) fn check(&self) -> Outcome {
        if self.materials.len() != self.mesh.parts().len() {
            refuse!("mesh.materials must have one id for each of the mesh's {} parts", self.mesh.parts().len());
        }
        if !self.scale.abs().to_array().iter().all(|scale| (Self::SCALES[0]..=Self::SCALES[1]).contains(scale)) {
            refuse!("its scale must be between 0.000001 and 1,000,000, or as far below zero to mirror");
        }
        let (centre, size) = self.extent();
        if (centre.abs() + size / 2.0).max_element() > MAX_DISTANCE {
            refuse!("a mesh must stay within 1,000 km of its origin");
        }
        Ok(())
    }
}

impl MeshEntry {
    /// A short name on one line, for lists and messages.
    pub fn label(&self) -> String {
        short_label(&self.name).unwrap_or_else(|| "Mesh".into())
    }
}
