//! The meshes and prefabs that a level keeps in its Assets panel.

use std::rc::Rc;
use std::sync::Arc;

use blockyard_level::{Entity, Group, LeftOut, Level, Outcome, PrefabId, Refusal, Settings, refuse};

use crate::Context;
use crate::commands::question::{MOST_NAMED, go_ahead_after_asking, instance_effects, lost_references};
use crate::interaction::action::{Action, action};

pub(crate) const REMOVE_UNUSED: Action = action("assets.remove_unused", "Remove Unused Assets", remove_unused_assets)
    .about("Take out the meshes, materials, prefabs and classes that nothing in the level uses.");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum OwnAsset {
    /// By its place in the level's list.
    Mesh(usize),
    Prefab(PrefabId),
}

impl OwnAsset {
    /// Prefabs, then meshes, the latest first.
    pub fn all(level: &Level) -> Vec<Self> {
        let mut all: Vec<_> = (0..level.settings().meshes.len()).map(Self::Mesh).collect();
        all.extend(level.prefabs().iter().map(|(id, _)| Self::Prefab(id)));
        all.reverse();
        all
    }

    pub fn name(self, level: &Level) -> Option<&str> {
        match self {
            Self::Mesh(index) => level.settings().meshes.get(index).map(|asset| &*asset.name),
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
        level.excerpt(name.clone(), vec![Entity { name, ..entity }])
    }
}

pub fn rename_asset(cx: &mut Context, asset: OwnAsset, name: &str) -> Outcome {
    if name.trim().is_empty() {
        refuse!("An asset needs a name.");
    }
    cx.perform("Rename Asset", |edit| {
        edit.edit_settings(|Settings { meshes, prefabs, .. }| match asset {
            OwnAsset::Mesh(index) => {
                Arc::make_mut(meshes).get_mut(index).into_iter().for_each(|it| it.name = name.into())
            }
            OwnAsset::Prefab(id) => {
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
pub fn delete_asset(cx: &mut Context, asset: OwnAsset) -> Outcome {
    cx.require_may_edit()?;
    let (level, prefab) = match asset {
        OwnAsset::Prefab(prefab) => (cx.level(), prefab),
        OwnAsset::Mesh(index) => {
            return cx.perform("Remove Mesh", |edit| {
                edit.edit_settings(|it| (index < it.meshes.len()).then(|| Arc::make_mut(&mut it.meshes).remove(index)));
                Ok(())
            });
        }
    };
    let instances: Vec<_> = level.instances_of(prefab).collect();
    cx.level().require_not_locked(instances.iter().copied())?;
    let holders =
        level.prefabs().iter().filter(|(_, other)| other.parts().iter().any(|part| part.prefab == Some(prefab)));
    let holders =
        holders.take(MOST_NAMED).map(|(_, other)| format!("It would be taken out of the prefab {}.", other.label()));
    let effects = instance_effects(level, &instances, "would be deleted")
        .into_iter()
        .chain(holders)
        .chain(lost_references(level, |entity| entity.prefab == Some(prefab)))
        .collect();
    go_ahead_after_asking(cx, "Delete", effects, Rc::new(move |cx| delete_prefab(cx, prefab)))
}

pub(crate) fn remove_unused_assets(cx: &mut Context) -> Outcome {
    let in_use = cx.level().settings_in_use();
    let Some(removed) = LeftOut::between(cx.level().settings(), &in_use).describe() else {
        refuse!("Every mesh, material and prefab is in use.");
    };
    cx.perform("Remove Unused Assets", |edit| {
        edit.edit_settings(|settings| *settings = in_use);
        Ok(())
    })?;
    cx.announce(format!("Removed {removed}. Undo brings them back."));
    Ok(())
}

fn delete_prefab(cx: &mut Context, id: PrefabId) -> Outcome {
    cx.perform("Delete Prefab", |edit| {
        Vec::from_iter(edit.instances_of(id)).into_iter().for_each(|instance| edit.delete(instance));
        edit.edit_settings(|settings| {
            settings.prefabs.remove(id);
            for (other, prefab) in settings.prefabs.clone().iter() {
                settings.prefabs.set(other, prefab.without_instances_of(id)?);
            }
            Ok(())
        })
    })
}
