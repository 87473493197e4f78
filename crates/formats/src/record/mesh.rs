use blockyard_level::{MeshEntry, Model, Outcome};
use glam::DVec3;
use serde::{Deserialize, Serialize};

use crate::assets::Assets;
use crate::record::material::{material_id, material_number};
use crate::record::usual::unless;

/// An imported mesh.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields, expecting = "a mesh, as an object with an asset")]
pub(crate) struct MeshRecord {
    /// A key of `assets`.
    asset: String,
    /// An id for each part of the mesh, or 0 for none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) materials: Vec<u64>,
    /// Along its own axes. A negative one mirrors it.
    #[serde(skip_serializing_if = "Option::is_none")]
    scale: Option<[f64; 3]>,
}

/// A mesh in the Assets panel.
#[derive(Serialize, Deserialize)]
#[cfg_attr(test, derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub(crate) struct MeshEntryRecord {
    #[serde(default, skip_serializing_if = "String::is_empty")]
    name: String,
    pub(crate) mesh: MeshRecord,
}

impl MeshRecord {
    pub(super) fn of(model: &Model) -> Self {
        let is_bare = model.materials.iter().all(Option::is_none);
        Self {
            asset: model.mesh.hash().to_string(),
            materials: model.materials.iter().copied().filter(|_| !is_bare).map(material_number).collect(),
            scale: unless(DVec3::ONE, model.scale).map(Into::into),
        }
    }

    pub(super) fn into_model(mut self, assets: &Assets) -> Outcome<Model> {
        let mesh = assets.mesh(&self.asset)?;
        if self.materials.is_empty() {
            self.materials.resize(mesh.parts().len(), 0);
        }
        let materials = self.materials.into_iter().map(material_id).collect::<Outcome<_>>()?;
        Ok(Model { scale: self.scale.map_or(DVec3::ONE, DVec3::from), ..Model::new(mesh, materials) })
    }
}

impl MeshEntryRecord {
    pub(crate) fn of(entry: &MeshEntry) -> Self {
        Self { name: entry.name.clone(), mesh: MeshRecord::of(&entry.model) }
    }

    pub(crate) fn into_entry(self, assets: &Assets) -> Outcome<MeshEntry> {
        Ok(MeshEntry { name: self.name, model: self.mesh.into_model(assets)? })
    }
}
