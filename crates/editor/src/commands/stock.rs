//! The meshes and prefabs that a level keeps in its Assets panel.

use std::rc::Rc;
use std::sync::Arc;

use blockyard_level::{Entity, Group, LeftOut, Level, Outcome, Prefab, PrefabId, Refusal, Settings, refuse};

use super::adopt::excerpt;
use super::delete::{MOST_NAMED, instance_effects};
use crate::Editor;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stock {
    /// By its place in the level's list.
    Mesh(usize),
    Prefab(PrefabId),
}

impl Stock {
    /// Prefabs, then meshes, the latest first.
    pub fn all(level: &Level) -> Vec<Self> {
        let mut all: Vec<_> = (0..level.settings().meshes.len()).map(Self::Mesh).collect();
        all.extend(level.prefabs().iter().map(|(id, _)| Self::Prefab(id)));
        all.reverse();
        all
    }

    pub fn name(self, level: &Level) -> Option<&str> {
        match self {
            Self::Mesh(index) => level.settings().meshes.get(index).map(|stock| &*stock.name),
            Self::Prefab(id) => level.prefabs().get(id).map(|prefab| &*prefab.name),
        }
    }

    /// A level of one copy of it, which is what is placed, pictured and kept in the library.
    pub fn as_level(self, level: &Level) -> Outcome<Level> {
        let name = self.name(level).ok_or_else(|| Refusal("That asset is no longer in the level.".into()))?.to_owned();
        let entity = match self {
            Self::Mesh(index) => {
                Entity { model: Some(level.settings().meshes[index].model.clone().into()), ..Entity::empty() }
            }
            Self::Prefab(id) => Entity { prefab: Some(id), group: Some(Group::default()), ..Entity::empty() },
        };
        excerpt(level, name.clone(), vec![Entity { name, ..entity }])
    }
}

impl Editor {
    pub fn rename_stock(&mut self, stock: Stock, name: &str) -> Outcome {
        if name.trim().is_empty() {
            refuse!("An asset needs a name.");
        }
        self.perform("Rename Asset", |edit| {
            edit.edit_settings(|Settings { meshes, prefabs, .. }| match stock {
                Stock::Mesh(index) => {
                    Arc::make_mut(meshes).get_mut(index).into_iter().for_each(|it| it.name = name.into())
                }
                Stock::Prefab(id) => {
                    if let Some(mut prefab) = prefabs.get(id).cloned() {
                        prefab.name = name.into();
                        prefabs.set(id, prefab);
                    }
                }
            });
            Ok(())
        })
    }

    /// Copies of a mesh stay in the level. A prefab takes its instances with it, and so asks first.
    pub fn delete_stock(&mut self, stock: Stock) -> Outcome {
        self.require_may_edit()?;
        let (level, prefab) = match stock {
            Stock::Prefab(prefab) => (self.level(), prefab),
            Stock::Mesh(index) => {
                return self.perform("Remove Mesh", |edit| {
                    edit.edit_settings(|it| {
                        (index < it.meshes.len()).then(|| Arc::make_mut(&mut it.meshes).remove(index))
                    });
                    Ok(())
                });
            }
        };
        let instances: Vec<_> = level.instances_of(prefab).collect();
        self.require_not_locked(instances.iter().copied())?;
        let holders =
            level.prefabs().iter().filter(|(_, other)| other.parts().iter().any(|part| part.prefab == Some(prefab)));
        let holders = holders
            .take(MOST_NAMED)
            .map(|(_, other)| format!("It would be taken out of the prefab {}.", other.label()));
        let camera =
            level.world().startup_camera.filter(|camera| level.lineage(*camera).any(|it| it.prefab == Some(prefab)));
        let effects = instance_effects(level, &instances, "would be deleted")
            .into_iter()
            .chain(holders)
            .chain(camera.map(|_| "The level would have no startup camera.".into()))
            .collect();
        self.go_ahead_after_asking("Delete", effects, Rc::new(move |editor| editor.delete_prefab(prefab)))
    }

    pub(crate) fn remove_unused_assets(&mut self) -> Outcome {
        let in_use = self.level().settings_in_use();
        let Some(removed) = LeftOut::between(self.level().settings(), &in_use).describe() else {
            refuse!("Every mesh, material and prefab is in use.");
        };
        self.perform("Remove Unused Assets", |edit| {
            edit.edit_settings(|settings| *settings = in_use);
            Ok(())
        })?;
        self.announce(format!("Removed {removed}. Undo brings them back."));
        Ok(())
    }

    fn delete_prefab(&mut self, id: PrefabId) -> Outcome {
        self.perform("Delete Prefab", |edit| {
            Vec::from_iter(edit.instances_of(id)).into_iter().for_each(|instance| edit.delete(instance));
            edit.edit_settings(|settings| {
                settings.prefabs.remove(id);
                for (other, prefab) in settings.prefabs.clone().iter() {
                    let parts = prefab.parts().iter().filter(|part| part.prefab != Some(id)).cloned().collect();
                    settings.prefabs.set(other, Prefab::new(prefab.name.clone(), parts)?);
                }
                Ok(())
            })
        })
    }
}
