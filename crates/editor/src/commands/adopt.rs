//! Bringing another level's contents into this one, for Paste, Import and placing assets.

use std::collections::BTreeSet;
use std::sync::Arc;

use blockyard_geometry::{Bounds, Scene};
use blockyard_level::{
    Entity, EntityId, IdMap, Level, Material, MaterialId, MeshEntry, Outcome, Pose, Prefab, PrefabId, Settings,
    Transaction, refuse,
};
use glam::DVec2;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Context;
use crate::commands::names::{free_name, stands_for};
use crate::commands::view::{frame_selection, look_from_start};
use crate::viewport::placing::offset_onto_surface;

/// Where an import goes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Landing {
    /// On the surface at a place in the viewport, or in its middle.
    OnSurface(Option<DVec2>),
    /// At its own coordinates, and with its own player metrics, sun and units.
    AsMap,
}

/// Each material that the entities use, once.
fn materials_in_use<'a>(entities: impl Iterator<Item = &'a Entity>) -> BTreeSet<MaterialId> {
    entities.flat_map(Entity::materials).collect()
}

/// As for materials. One whose parts are the same is shared, whatever its name.
fn adopt_prefabs(
    edit: &mut Transaction,
    other: &Level,
    materials: &FxHashMap<MaterialId, MaterialId>,
) -> Outcome<FxHashMap<PrefabId, PrefabId>> {
    let mut adopted = FxHashMap::default();
    for id in other.prefabs().needed_for(other.walk().filter_map(|entity| entity.prefab))? {
        let prefab = other.prefabs().require(id)?.mapped(|used| materials.get(&used).copied(), |inner| adopted[&inner]);
        // What it points at outside itself has another id here, or is not here.
        let mut prefab = prefab.without_outside(|_| true);
        // Two prefabs that only happen to be equal stay two.
        let is_free = |own: &PrefabId| adopted.values().all(|taken| taken != own);
        let is_equal = |own: &Prefab| {
            own.has_parts_of(&prefab)
                || (own.name == prefab.name && own.without_outside(|_| true).has_parts_of(&prefab))
        };
        let equals = edit.prefabs().iter().filter(|(id, own)| is_equal(own) && is_free(id));
        let equal = equals.min_by_key(|(_, own)| own.name != prefab.name).map(|(own, _)| own);
        prefab.name = free_name(&prefab.name, edit.prefabs().iter().map(|(_, own)| &*own.name));
        adopted.insert(id, equal.unwrap_or_else(|| edit.edit_settings(|settings| settings.prefabs.add(prefab))));
    }
    Ok(adopted)
}

/// Brings in the materials that `other` uses, and gives the id that each has here. Equal ones are shared.
fn adopt_materials(edit: &mut Transaction, other: &Level) -> Outcome<FxHashMap<MaterialId, MaterialId>> {
    let used = materials_in_use(other.walk().map(|entity| &**entity));
    edit.edit_settings(|settings| {
        let adopt = |id: MaterialId| {
            let material = other.materials().require(id)?;
            let is_here = id.built_in() == Some(material) || settings.materials.get(id) == Some(material);
            let is_equal = |own: &Material| {
                stands_for(&own.name, &material.name) && *own == Material { name: own.name.clone(), ..material.clone() }
            };
            // A map's texture may be here already, with its picture.
            let is_pictured = |own: &Material| {
                material.in_maps.is_some()
                    && material.texture.is_none()
                    && own.texture.is_some()
                    && stands_for(&own.name, &material.name)
                    && (&own.in_maps, own.opacity) == (&material.in_maps, material.opacity)
            };
            let equal =
                settings.materials.iter().find(|(_, own)| is_equal(own) || is_pictured(own)).map(|(own, _)| own);
            let name = free_name(&material.name, settings.materials.iter().map(|(_, own)| &*own.name));
            Ok((
                id,
                is_here
                    .then_some(id)
                    .or(equal)
                    .map_or_else(|| settings.materials.add(Material { name, ..material.clone() }), Ok)?,
            ))
        };
        used.into_iter().map(adopt).collect()
    })
}

/// Lists in the Assets panel each mesh of `records` that is not there yet.
fn list_meshes(edit: &mut Transaction, records: &[Arc<Entity>], fallback_name: &str) {
    let key = |model: &blockyard_level::Model| (model.mesh.hash(), model.materials.clone());
    let mut known: FxHashSet<_> = edit.settings().meshes.iter().map(|asset| key(&asset.model)).collect();
    let new = records.iter().filter_map(|record| {
        let model = record.model.as_deref().filter(|model| known.insert(key(model)))?;
        let name = if record.name.is_empty() { fallback_name } else { &record.name }.into();
        Some(MeshEntry {
            name,
            model: blockyard_level::Model { paint: None, rendered: true, collides: true, ..model.clone() },
        })
    });
    let new: Vec<_> = new.collect();
    if !new.is_empty() {
        edit.edit_settings(|settings| Arc::make_mut(&mut settings.meshes).extend(new));
    }
}

/// Adds all of `other` under `parent`, moved by `motion`, and gives the ids of its top entities here.
pub(crate) fn adopt(
    edit: &mut Transaction,
    other: &Level,
    parent: Option<EntityId>,
    motion: Pose,
) -> Outcome<Vec<EntityId>> {
    let copies = adopt_each(edit, other, parent, motion)?;
    Ok(other.children(None).iter().map(|root| copies[&root]).collect())
}

/// As [`adopt`], and gives the id that each entity has here.
pub(crate) fn adopt_each(
    edit: &mut Transaction,
    other: &Level,
    parent: Option<EntityId>,
    motion: Pose,
) -> Outcome<IdMap<EntityId>> {
    let materials = adopt_materials(edit, other)?;
    let prefabs = adopt_prefabs(edit, other, &materials)?;
    let lacking = Vec::from_iter(other.classes().own().filter(|class| edit.classes().get_own(&class.name).is_none()));
    if !lacking.is_empty() {
        edit.edit_settings(|settings| lacking.into_iter().for_each(|class| settings.classes.set(class.clone())));
    }
    let turn = edit.world_pose(parent).rotation.conjugate() * motion.rotation;
    let with_own_materials = |record: &Arc<Entity>| {
        let mut record = record.clone();
        if let Some(prefab) = record.prefab {
            Arc::make_mut(&mut record).prefab = Some(prefabs[&prefab]);
        }
        if record.parent.is_none() && record.components().mover.is_some() {
            Arc::make_mut(&mut record).turn_travel(turn);
        }
        if record.materials().any(|id| materials.get(&id) != Some(&id)) {
            Arc::make_mut(&mut record).map_materials(|id| materials.get(&id).copied());
        }
        record
    };
    let records: Vec<_> = other.walk().map(with_own_materials).collect();
    list_meshes(edit, &records, &other.settings().name);
    let copies = edit.add_copies(&records, |_| parent)?;
    let points_out = |id: &EntityId| {
        edit.get(*id).and_then(|it| edit.prefabs().get(it.prefab?)).is_some_and(|it| !it.outside().is_empty())
    };
    let instances =
        Vec::from_iter(records.iter().filter(|it| it.prefab.is_some()).map(|it| copies[&it.id]).filter(points_out));
    instances.into_iter().try_for_each(|id| edit.write_to(id))?;
    other
        .children(None)
        .iter()
        .try_for_each(|root| edit.set_world_pose(copies[&root], motion * other.world_pose(root)))?;
    Ok(copies)
}

/// `None` for a level with nothing in it.
pub(crate) fn bounds_of(level: &Level) -> Option<Bounds> {
    let scene = Scene::uncut(level);
    let roots = || level.children(None).iter();
    scene
        .measure(level, roots(), |_, _| true)
        .or_else(|| Bounds::around(roots().map(|id| level.world_pose(id).translation)))
}

/// Adds what an importer has read, as one undo entry.
pub fn import(cx: &mut Context, imported: &Level, landing: Landing) -> Outcome {
    let Some(bounds) = bounds_of(imported) else { refuse!("There is nothing in it to import.") };
    let (parent, motion) = match landing {
        Landing::OnSurface(at) => {
            (cx.open_group(), Pose::at(offset_onto_surface(cx, bounds, at.unwrap_or(cx.view.size() / 2.0))))
        }
        Landing::AsMap => (None, Pose::IDENTITY),
    };
    cx.require_editable(parent)?;
    // A map that lands in an empty level is as good as opened.
    let is_all = landing == Landing::AsMap && cx.level().is_empty();
    let roots = cx.perform("Import", |edit| {
        if landing == Landing::AsMap {
            let metrics = imported.world().player;
            edit.edit_settings(|settings| {
                if is_all && settings.name == Settings::default().name {
                    settings.name = imported.settings().name.clone();
                }
                let player = &mut settings.world.player;
                (player.height, player.step, player.jump) = (metrics.height, metrics.step, metrics.jump);
                player.crouched_height = metrics.crouched_height;
                if imported.world().sun != Default::default() {
                    settings.world.sun = imported.world().sun;
                }
                (settings.world.units, settings.world.quake_scale) =
                    (imported.world().units, imported.world().quake_scale);
            });
        }
        adopt(edit, imported, parent, motion)
    })?;
    cx.select_result(roots);
    // A model in other units would fill the view, or be a speck in it.
    let pixels = bounds.size().max_element() / cx.view.pixel_at(motion.point(bounds.centre()));
    let is_easy_to_see = (5.0..cx.view.size().min_element()).contains(&pixels);
    match landing {
        Landing::AsMap => {
            look_from_start(cx).or_else(|_| frame_selection(cx))?;
            is_all.then(|| cx.select_result([]));
            Ok(())
        }
        _ if is_easy_to_see => Ok(()),
        _ => frame_selection(cx),
    }
}
