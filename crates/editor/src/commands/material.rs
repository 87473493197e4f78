//! Making, changing and applying materials.

use std::rc::Rc;
use std::sync::Arc;

use blockyard_level::{
    Colour, Entity, EntityId, Face, FaceId, Image, Material, MaterialId, Outcome, Transaction, refuse,
};
use rustc_hash::FxHashMap;

use crate::commands::admission::{on_selection, require_selection};
use crate::commands::names::free_name;
use crate::commands::question::{MOST_NAMED, go_ahead_after_asking};
use crate::interaction::action::{Action, action};
use crate::{Context, ImagePurpose, Prompt, Request};

const PLAIN: Colour = Colour([190; 3]);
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
    let old = edit.require(id)?;
    let old_paint = old.solid.as_ref().and_then(|it| it.paint.whole).or(old.model.as_ref().and_then(|it| it.paint));
    // Clip and Trigger set the switches, and any material over them sets those back.
    let [was, is] = [old_paint, material].map(|id| edit.materials().tool_collides(id));
    let switches = is.map(|collides| (false, collides)).or(was.map(|_| (true, true)));
    if old.model.is_none() && old.terrain.is_none() {
        edit.edit_solid(id, |solid| solid.paint.apply(face, material))?;
        if face.is_some() {
            return Ok(());
        }
    }
    edit.edit(id, |entity| {
        if let Some((rendered, collides)) = switches {
            entity.solid.iter_mut().for_each(|it| (it.rendered, it.collides) = (rendered, collides));
            entity.model.iter_mut().for_each(|it| (it.rendered, it.collides) = (rendered, collides));
        }
        entity.paint_mut().into_iter().for_each(|paint| *paint = material);
        Ok(())
    })
}

/// Adds a material to the level, under a name that no other has, and asks for it to be shown.
pub fn add_material(cx: &mut Context, material: Material) -> Outcome<MaterialId> {
    let name = free_name(&material.name, cx.level().materials().iter().map(|(_, other)| &*other.name));
    let material = Material { name, ..material };
    let id = cx.perform("New Material", |edit| edit.edit_settings(|settings| settings.materials.add(material)))?;
    cx.prompt(Prompt::Material(id)).map(|()| id)
}

pub(crate) fn add_plain_material(cx: &mut Context) -> Outcome {
    add_material(cx, Material { name: "Material".into(), colour: PLAIN, ..Material::default() }).map(drop)
}

/// The colour and the grid that each material had before its first texture.
#[derive(Clone, Default)]
struct Untextured(FxHashMap<MaterialId, (Colour, bool)>);

/// A material's first texture is shown as it is: its tint and its grid go, until the texture does.
pub fn set_texture(cx: &mut Context, id: MaterialId, texture: Option<Image>) -> Outcome {
    let (mut earlier, old) =
        (cx.note::<Untextured>().cloned().unwrap_or_default(), cx.level().materials().require(id)?);
    let usual = id.built_in().map_or((PLAIN, true), |it| (it.colour, it.grid));
    let look = match (&old.texture, &texture) {
        (None, Some(_)) => {
            earlier.0.insert(id, (old.colour, old.grid));
            (Colour::WHITE, false)
        }
        (Some(_), None) if old.colour == Colour::WHITE => earlier.0.get(&id).copied().unwrap_or(usual),
        _ => (old.colour, old.grid),
    };
    cx.set_note(earlier);
    cx.perform(if texture.is_some() { "Set Texture" } else { "Remove Texture" }, |edit| {
        edit_material(edit, id, |material| {
            ((material.colour, material.grid), material.texture) = (look, texture);
            Ok(())
        })
    })
}

/// A material that did not glow begins to.
pub fn set_glow_texture(cx: &mut Context, id: MaterialId, texture: Option<Image>) -> Outcome {
    cx.perform(if texture.is_some() { "Set Glow Texture" } else { "Remove Glow Texture" }, |edit| {
        edit_material(edit, id, |material| {
            material.glow = if texture.is_none() {
                0.0
            } else if material.glow == 0.0 {
                1.0
            } else {
                material.glow
            };
            material.glow_texture = texture;
            Ok(())
        })
    })
}

/// Deletes a level's own material, or takes back the edits to a built-in one. It asks first if one is in use.
pub fn remove_material(cx: &mut Context, id: MaterialId) -> Outcome {
    cx.require_may_edit()?;
    let (level, uses_it) = (cx.level(), |it: &Entity| id.built_in().is_none() && it.materials().any(|used| used == id));
    let name = level.materials().require(id)?.label();
    let users = Vec::from_iter(level.walk().filter(|it| uses_it(it)));
    let in_level = users.first().map(|first| match users.len() {
        1 => format!("{} would lose {name}.", first.label()),
        count => format!("{} and {} more would lose {name}.", first.label(), count - 1),
    });
    let prefabs = level.prefabs().iter().filter(|(_, prefab)| prefab.parts().iter().any(uses_it)).take(MOST_NAMED);
    let effects =
        in_level.into_iter().chain(prefabs.map(|(_, it)| format!("The prefab {} would lose {name}.", it.label())));
    go_ahead_after_asking(cx, "Delete", effects.collect(), Rc::new(move |cx| take_out_material(cx, id)))
}

fn take_out_material(cx: &mut Context, id: MaterialId) -> Outcome {
    let uses_it = |used| used == id && id.built_in().is_none();
    let users: Vec<_> = cx.level().walk().filter(|it| it.materials().any(uses_it)).map(|it| it.id).collect();
    cx.level()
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

/// What a material for `member` goes on: itself, or all in a group that can have one.
fn paintable_in(cx: &Context, member: EntityId) -> Outcome<Vec<EntityId>> {
    let takes_paint = |it: &Entity| it.solid.is_some() || it.model.is_some() || it.terrain.is_some();
    let (level, own) = (cx.level(), cx.level().require(member)?);
    let inside =
        level.subtrees([member]).filter(|it| takes_paint(it) && !it.solid.as_ref().is_some_and(|it| it.cutter));
    let ids = if takes_paint(own) { vec![member] } else { inside.map(|it| it.id).collect() };
    if ids.is_empty() {
        refuse!("{} has no surface for a material.", own.label());
    }
    cx.require_editable(ids.iter().copied()).map(|()| ids)
}

/// Why the selection cannot be painted. It is quick enough for every frame, and looks only at the first members.
pub fn require_paintable(cx: &Context) -> Outcome {
    require_selection(cx)?;
    cx.selection().ids().take(256).try_for_each(|id| paintable_in(cx, id).map(drop))
}

/// Gives all that is selected a material, or with `None` takes it off: on one face, or else all over.
pub fn paint_selection(cx: &mut Context, face: Option<Face>, material: Option<MaterialId>) -> Outcome {
    require_selection(cx)?;
    let ids = cx.selection().ids().map(|id| paintable_in(cx, id)).collect::<Outcome<Vec<_>>>()?.concat();
    let label = if material.is_some() { APPLY_LABEL } else { "Reset Material" };
    cx.perform(label, |edit| ids.into_iter().try_for_each(|id| paint(edit, id, face, material)))
}

/// Gives one face of a solid a material, or with `None` takes it off.
pub fn set_face_material(cx: &mut Context, id: EntityId, face: FaceId, material: Option<MaterialId>) -> Outcome {
    cx.require_editable([id])?;
    cx.perform("Set Face Materials", |edit| edit.edit_solid(id, |solid| solid.paint.set_face(face, material)))
}
