//! Making, changing and applying materials.

use std::sync::Arc;

use blockyard_level::{Colour, EntityId, Face, Image, Material, MaterialId, Outcome, Transaction};

use crate::{Editor, Request};

pub(crate) fn edit_material(
    edit: &mut Transaction,
    id: MaterialId,
    change: impl FnOnce(&mut Material) -> Outcome,
) -> Outcome {
    let mut material = edit.materials().require(id)?.clone();
    change(&mut material)?;
    edit.edit_settings(|settings| settings.materials.set(id, material));
    Ok(())
}

pub(crate) fn paint(edit: &mut Transaction, id: EntityId, face: Option<Face>, material: Option<MaterialId>) -> Outcome {
    if edit.require(id)?.model.is_none() && edit.require(id)?.terrain.is_none() {
        return edit.edit_solid(id, |solid| solid.paint.apply(face, material));
    }
    edit.edit(id, |entity| {
        entity.paint_mut().into_iter().for_each(|paint| *paint = material);
        Ok(())
    })
}

impl Editor {
    /// Adds a material to the level, under a name that no other has, and asks for it to be shown.
    pub fn add_material(&mut self, material: Material) -> Outcome<MaterialId> {
        let is_taken = |name: &String| self.level().materials().iter().any(|(_, other)| other.name == *name);
        let mut names =
            (1..).map(|copy| if copy == 1 { material.name.clone() } else { format!("{} {copy}", material.name) });
        let material = Material { name: names.find(|name| !is_taken(name)).unwrap_or_default(), ..material };
        let id =
            self.perform("New Material", |edit| edit.edit_settings(|settings| settings.materials.add(material)))?;
        self.ask(Request::ShowMaterial(id)).map(|()| id)
    }

    pub(crate) fn add_plain_material(&mut self) -> Outcome {
        self.add_material(Material { name: "Material".into(), colour: Colour([190; 3]), ..Material::default() })
            .map(drop)
    }

    /// A material's first texture is shown as it is: its tint and its grid go.
    pub fn set_texture(&mut self, id: MaterialId, texture: Option<Image>) -> Outcome {
        self.perform(if texture.is_some() { "Set Texture" } else { "Remove Texture" }, |edit| {
            edit_material(edit, id, |material| {
                if material.texture.is_none() && texture.is_some() {
                    (material.colour, material.grid) = (Colour::WHITE, false);
                }
                material.texture = texture;
                Ok(())
            })
        })
    }

    /// Deletes a level's own material and takes it off every solid, or takes back the edits to a built-in one.
    pub fn remove_material(&mut self, id: MaterialId) -> Outcome {
        self.level().materials().require(id)?;
        let uses_it = |used| used == id && id.built_in().is_none();
        let users: Vec<_> = self.level().walk().filter(|it| it.materials().any(uses_it)).map(|it| it.id).collect();
        self.require_not_locked(users.iter().copied().filter(|id| self.require_no_closed_parts([*id]).is_ok()))?;
        self.perform(if id.built_in().is_some() { "Restore Material" } else { "Delete Material" }, |edit| {
            let without_it = |used| Some(used).filter(|used| !uses_it(*used));
            edit.edit_settings(|settings| {
                settings.materials.remove(id);
                for (prefab_id, prefab) in settings.prefabs.clone().iter() {
                    settings.prefabs.set(prefab_id, prefab.mapped(without_it, |inner| inner));
                }
                Arc::make_mut(&mut settings.meshes).iter_mut().for_each(|stock| stock.model.map_materials(without_it));
            });
            users.iter().try_for_each(|user| {
                edit.edit(*user, |entity| {
                    entity.map_materials(without_it);
                    Ok(())
                })
            })
        })
    }

    /// Gives every selected solid a material, or with `None` takes it off: on one face, or else all over.
    pub fn paint_selection(&mut self, face: Option<Face>, material: Option<MaterialId>) -> Outcome {
        self.editable_roots()?;
        let selection = self.selection.clone();
        let label = if material.is_some() { crate::gesture::paint::LABEL } else { "Reset Material" };
        self.perform(label, |edit| selection.ids().try_for_each(|id| paint(edit, id, face, material)))
    }
}
