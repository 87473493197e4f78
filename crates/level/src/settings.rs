use std::sync::Arc;

use crate::{Asset, Classes, Entity, Materials, MeshEntry, Prefabs, World};

/// What belongs to the level as a whole. A copy is cheap, because the lists are shared.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub name: String,
    pub materials: Materials,
    pub meshes: Arc<Vec<MeshEntry>>,
    pub prefabs: Prefabs,
    pub classes: Classes,
    pub world: World,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            name: "Untitled".into(),
            materials: Materials::default(),
            meshes: Arc::default(),
            prefabs: Prefabs::default(),
            classes: Classes::default(),
            world: World::default(),
        }
    }
}

impl Settings {
    /// Of every prefab.
    pub(crate) fn parts(&self) -> impl Iterator<Item = &Entity> {
        self.prefabs.iter().flat_map(|(_, prefab)| prefab.parts())
    }

    pub fn assets(&self) -> impl Iterator<Item = Asset> {
        let meshes = self.meshes.iter().map(|entry| Asset::Mesh(entry.model.mesh.clone()));
        self.materials.textures().cloned().map(Asset::Image).chain(meshes).chain(self.parts().flat_map(Entity::assets))
    }
}
