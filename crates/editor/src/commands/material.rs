//! Making, changing and applying materials.

use std::sync::Arc;

use blockyard_level::{Colour, EntityId, Face, FaceId, Image, Material, MaterialId, Outcome, Transaction};

use crate::commands::admission::{editable_roots, on_selection};
use crate::interaction::action::{Action, action};
use crate::{Context, ImagePurpose, Prompt, Request};

pub(crate) const APPLY_LABEL: &str = "Apply Material";

pub(crate) const NEW: Action = action("material.new", "New Material", add_plain_material);
pub(crate) const FROM_IMAGE: Action =
    action("material.from_image", "Material from Image…", |cx| cx.ask(Request::PickImage(ImagePurpose::NewMaterial)))
        .about("An image can also be dropped on the Assets panel.")
        .ends_gesture();
pub(crate) const RESET: Action = on_selection("material.reset", "Reset Material", |cx| paint_selection(cx, None, None))
    .about("Take the materials off a solid and its faces, or give a mesh its own again.");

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

/// Adds a material to the level, under a name that no other has, and asks for it to be shown.
pub fn add_material(cx: &mut Context, material: Material) -> Outcome<MaterialId> {
    let is_taken = |name: &String| cx.level().materials().iter().any(|(_, other)| other.name == *name);
    let mut names =
        (1..).map(|copy| if copy == 1 { material.name.clone() } else { format!("{} {copy}", material.name) });
    let material = Material { name: names.find(|name| !is_taken(name)).unwrap_or_default(), ..material };
    let id = cx.perform("New Material", |edit| edit.edit_settings(|settings| settings.materials.add(material)))?;
    cx.prompt(Prompt::Material(id)).map(|()| id)
}

pub(crate) fn add_plain_material(cx: &mut Context) -> Outcome {
    add_material(cx, Material { name: "Material".into(), colour: Colour([190; 3]), ..Material::default() }).map(drop)
}

/// A material's first texture is shown as it is: its tint and its grid go.
pub fn set_texture(cx: &mut Context, id: MaterialId, texture: Option<Image>) -> Outcome {
    cx.perform(if texture.is_some() { "Set Texture" } else { "Remove Texture" }, |edit| {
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
pub fn remove_material(cx: &mut Context, id: MaterialId) -> Outcome {
    cx.level().materials().require(id)?;
    let uses_it = |used| used == id && id.built_in().is_none();
    let users: Vec<_> = cx.level().walk().filter(|it| it.materials().any(uses_it)).map(|it| it.id).collect();
    cx.document
        .require_not_locked(users.iter().copied().filter(|id| cx.document.require_no_closed_parts([*id]).is_ok()))?;
    cx.perform(if id.built_in().is_some() { "Restore Material" } else { "Delete Material" }, |edit| {
        let without_it = |used| Some(used).filter(|used| !uses_it(*used));
        edit.edit_settings(|settings| {
            settings.materials.remove(id);
            for (prefab_id, prefab) in settings.prefabs.clone().iter() {
                settings.prefabs.set(prefab_id, prefab.mapped(without_it, |inner| inner));
            }
            Arc::make_mut(&mut settings.meshes).iter_mut().for_each(|asset| asset.model.map_materials(without_it));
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
pub fn paint_selection(cx: &mut Context, face: Option<Face>, material: Option<MaterialId>) -> Outcome {
    editable_roots(cx)?;
    let selection = cx.selection().clone();
    let label = if material.is_some() { APPLY_LABEL } else { "Reset Material" };
    cx.perform(label, |edit| selection.ids().try_for_each(|id| paint(edit, id, face, material)))
}

/// Gives one face of a solid a material, or with `None` takes it off.
pub fn set_face_material(cx: &mut Context, id: EntityId, face: FaceId, material: Option<MaterialId>) -> Outcome {
    cx.require_editable([id])?;
    cx.perform("Set Face Materials", |edit| edit.edit_solid(id, |solid| solid.paint.set_face(face, material)))
}
