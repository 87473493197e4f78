//! What makes a record, and its place among the others, valid.

use std::cell::LazyCell;

use rustc_hash::FxHashSet;

use crate::diagrams;
use crate::limits::{MAX_DEPTH, MAX_DISTANCE, MAX_ID, MAX_LOG_LINES, check_count};
use crate::property::path::{Wording, check_stored_numbers};
use crate::references::check_references;
use crate::{Change, Entity, EntityId, IdMap, Level, Outcome, Pose, Prefab, Refusal, Settings, Tier, refuse};

pub(crate) fn missing_parent(parent: EntityId) -> Refusal {
    Refusal(format!("its parent {parent} is missing"))
}

/// Of a record from outside.
pub(crate) fn record(level: &Level, entity: &Entity) -> Outcome {
    check_record(level, entity, Wording::Keys)
}

fn check_record(level: &Level, entity: &Entity, wording: Wording) -> Outcome {
    if !(1..=MAX_ID).contains(&entity.id.0) {
        refuse!("id must be a positive integer up to {MAX_ID}");
    }
    if entity.order.unsigned_abs() > MAX_ID {
        refuse!("its place among its siblings is out of range");
    }
    if !entity.pose.rotation.is_normalized() {
        refuse!("rotation must be a unit quaternion");
    }
    if entity.solid.as_ref().is_some_and(|solid| solid.log.len() > MAX_LOG_LINES) {
        refuse!("a log holds at most {MAX_LOG_LINES} lines");
    }
    entity.solid.iter().try_for_each(|solid| solid.shape.check())?;
    if let Some(missing) = missing_material(level, entity) {
        refuse!("its material {missing} is missing");
    }
    if let Some(solid) = &entity.solid
        && let Some((id, _)) = solid.paint.faces().last().filter(|(id, _)| !solid.has_face(*id))
    {
        refuse!("its shape has no face {}", id.name());
    }
    for (solid, (id, alignment)) in
        entity.solid.iter().flat_map(|solid| solid.paint.alignments().iter().map(move |it| (solid, it)))
    {
        if !solid.has_face(*id) {
            refuse!("its shape has no face {} to align a texture on", id.name());
        }
        alignment.check()?;
    }
    if entity
        .solid
        .as_ref()
        .and_then(|it| it.paint.lock())
        .is_some_and(|it| !it.origin.abs().cmple(glam::DVec3::splat(4.0 * MAX_DISTANCE)).all())
    {
        refuse!("texture_lock.origin must be within 4,000 km");
    }
    entity.map.iter().try_for_each(|source| source.check())?;
    entity.components.iter().try_for_each(|components| components.check())?;
    diagrams::check::record(entity)?;
    if entity.components().area.is_some() && entity.solid.as_ref().is_none_or(|solid| solid.cutter) {
        refuse!("only a solid that is no cutter can be an area");
    }
    if entity.forms() > 1 {
        refuse!("an entity has at most one shape, mesh, terrain, reference image or prefab");
    }
    if let Some(prefab) = entity.prefab {
        level.prefabs().require(prefab)?;
        if entity.group.is_none_or(|group| group.tier.is_some()) {
            refuse!("an instance of a prefab is a plain group");
        }
    }
    entity.model.iter().try_for_each(|model| model.check())?;
    check_stored_numbers(entity, wording)
}

fn missing_material(level: &Level, entity: &Entity) -> Option<crate::MaterialId> {
    entity.materials().find(|id| level.materials().get(*id).is_none())
}

fn in_prefab(prefab: &Prefab, part: &Entity, cause: Refusal) -> Refusal {
    Refusal(format!("{} in the prefab {}: {cause}", part.label(), prefab.label()))
}

fn references_of_prefabs(level: &Level) -> Outcome {
    level.prefabs().iter().try_for_each(|(_, prefab)| {
        let by_id = LazyCell::new(|| IdMap::from_iter(prefab.parts().iter().map(|part| (part.id, part))));
        let find = |id| by_id.get(&id).copied().or_else(|| level.find(*prefab.outside().get(&id)?));
        prefab
            .parts()
            .iter()
            .try_for_each(|part| check_references(part, find).map_err(|cause| in_prefab(prefab, part, cause)))
    })
}

/// Of the whole level.
pub(crate) fn all_references(level: &Level) -> Outcome {
    check_references(level.world(), |id| level.find(id))?;
    references_of_prefabs(level)?;
    let mut holders = level.links().filter_map(|link| level.find(link.holder?));
    holders.try_for_each(|it| {
        check_references(it, |id| level.find(id)).map_err(|cause| Refusal(format!("{}: {cause}", it.label())))
    })
}

/// `old` are settings that passed, if there are any.
pub(crate) fn settings(level: &Level, old: Option<&Settings>) -> Outcome {
    if old.is_none_or(|old| old.prefabs != *level.prefabs() || old.materials != *level.materials()) {
        level.prefabs().sizes(level.prefabs().iter().map(|(id, _)| id))?;
        for (_, prefab) in level.prefabs().iter() {
            prefab
                .parts()
                .iter()
                .try_for_each(|part| record(level, part).map_err(|cause| in_prefab(prefab, part, cause)))?;
        }
        // While a level is loading, what a prefab points at may be a part that is yet to be made.
        old.map_or(Ok(()), |_| references_of_prefabs(level))?;
    }
    if let Some((_, gone)) = old
        .iter()
        .flat_map(|old| old.prefabs.iter())
        .find(|(id, _)| level.prefabs().get(*id).is_none() && level.instances_of(*id).next().is_some())
    {
        refuse!("the prefab {} is still in use", gone.label());
    }
    check_stored_numbers(level.world(), Wording::Keys)?;
    if old.is_none_or(|old| old.classes != *level.classes()) {
        level.classes().check()?;
    }
    for entry in level.settings().meshes.iter() {
        let entity = Entity { id: EntityId(1), model: Some(entry.model.clone().into()), ..Entity::empty() };
        record(level, &entity).map_err(|cause| Refusal(format!("mesh {}: {cause}", entry.label())))?;
    }
    level.materials().own().try_for_each(|(id, material)| {
        check_stored_numbers(material, Wording::Keys).map_err(|cause| Refusal(format!("material {id}: {cause}")))
    })
}

/// Checks what a transaction touched, and what hangs from it.
pub(crate) fn changes(
    level: &Level,
    changes: &[Change],
    old_settings: Option<&Settings>,
    beyond_poses: bool,
) -> Outcome {
    check_count(level.len())
        .and(level.assets().check())
        .and(level.cost().check())
        .map_err(|cause| Refusal(format!("That is too much: {cause}.")))?;
    let in_world = |cause| Refusal(format!("World Settings: {cause}."));
    check_references(level.world(), |id| level.find(id)).map_err(in_world)?;
    if let Some(old) = old_settings {
        settings(level, Some(old)).map_err(|cause| Refusal(format!("That cannot be done: {cause}.")))?;
        let has_lost_one = old.materials.iter().any(|(id, _)| level.materials().get(id).is_none());
        if has_lost_one && let Some(user) = level.walk().find(|entity| missing_material(level, entity).is_some()) {
            refuse!("{} still uses that material.", user.label());
        }
    }
    let mut moved = Vec::new();
    for change in changes {
        let Some(entity) = &change.after else { continue };
        // The rest of the record has passed before, and the distance is checked below.
        if beyond_poses || !entity.pose.translation.is_finite() || !entity.pose.rotation.is_normalized() {
            check_record(level, entity, Wording::Labels)
                .and_then(|()| check_references(&**entity, |id| level.find(id)))
                .map_err(|cause| naming(entity, cause))?;
        }
        let placing = |entity: &Entity| (entity.parent, entity.pose, entity.tier());
        if change.before.as_deref().map(placing) != Some(placing(entity)) {
            ancestry(level, entity).map_err(|cause| naming(entity, cause))?;
            moved.push(entity);
        }
    }
    let parents = moved.iter().map(|entity| entity.id).filter(|id| !level.children(Some(*id)).is_empty());
    let moved_ids: FxHashSet<_> = parents.collect();
    for entity in moved {
        if !level.ancestors(entity).any(|ancestor| moved_ids.contains(&ancestor.id)) {
            subtree(level, entity, Context::under(level, entity.parent))
                .map_err(|(entity, cause)| naming(entity, cause))?;
        }
    }
    if beyond_poses {
        diagrams::check::changes(level, changes).or_else(|cause| refuse!("That cannot be done: {cause}."))?;
    }
    Ok(())
}

/// Checks the hierarchy of a level that was just read. `ids` are in the order they came in.
pub(crate) fn loaded_hierarchy(level: &Level, ids: &[EntityId]) -> Result<(), InvalidLevel> {
    let at = |entity: &Entity, cause| InvalidLevel { index: ids.iter().position(|id| *id == entity.id), cause };
    let mut reached = 0;
    for root in level.children(None).iter().filter_map(|id| level.get(id)) {
        reached += subtree(level, root, Context::default()).map_err(|(entity, cause)| at(entity, cause))?;
    }
    if reached < level.len() {
        for entity in ids.iter().filter_map(|id| level.get(*id)) {
            ancestry(level, entity).map_err(|cause| at(entity, cause))?;
        }
    }
    Ok(())
}

fn naming(entity: &Entity, cause: Refusal) -> Refusal {
    Refusal(format!("{}: {cause}.", entity.label()))
}

pub(crate) fn ancestry(level: &Level, entity: &Entity) -> Outcome {
    if let Some(parent) = entity.parent.filter(|parent| !level.contains(*parent)) {
        return Err(missing_parent(parent));
    }
    if level.ancestors(entity).nth(MAX_DEPTH).is_none() {
        return Ok(());
    }
    let mut seen = FxHashSet::default();
    let mut ancestors = std::iter::successors(Some(entity.id), |id| level.get(*id)?.parent);
    match ancestors.find(|id| !seen.insert(*id)) {
        Some(repeated) => refuse!("its parents form a cycle through entity {repeated}"),
        None => Err(too_deep()),
    }
}

pub(crate) fn too_deep() -> Refusal {
    Refusal(format!("parents nest at most {MAX_DEPTH} deep"))
}

/// What an entity inherits from its ancestors.
#[derive(Clone, Copy, Default)]
pub(crate) struct Context {
    pub(crate) pose: Pose,
    depth: usize,
    tier: Option<Tier>,
}

impl Context {
    fn under(level: &Level, parent: Option<EntityId>) -> Self {
        let ancestors = || parent.into_iter().flat_map(|id| level.lineage(id));
        Self { pose: level.world_pose(parent), depth: ancestors().count(), tier: ancestors().find_map(|it| it.tier()) }
    }

    pub(crate) fn enter(self, entity: &Entity) -> Outcome<Self> {
        let pose = self.pose * entity.pose;
        if self.depth > MAX_DEPTH {
            return Err(too_deep());
        }
        if pose.translation.length() > MAX_DISTANCE {
            refuse!("it must stay within 1,000 km of the origin");
        }
        if let (Some(outer), Some(inner)) = (self.tier, entity.tier())
            && inner <= outer
        {
            refuse!("a {} cannot be inside a {}; they nest as Building, Storey, Zone", inner.label(), outer.label());
        }
        Ok(Self { pose, depth: self.depth + 1, tier: entity.tier().or(self.tier) })
    }
}

/// Checks an entity and all under it, and counts them.
fn subtree<'a>(level: &'a Level, entity: &'a Entity, outer: Context) -> Result<usize, (&'a Entity, Refusal)> {
    let context = outer.enter(entity).map_err(|cause| (entity, cause))?;
    let mut children = level.children(Some(entity.id)).iter().filter_map(|id| level.get(id));
    children.try_fold(1, |count, child| Ok(count + subtree(level, child, context)?))
}

/// Why a list of records is not a level.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{cause}")]
pub struct InvalidLevel {
    /// The place in the list of the record at fault, unless the fault is the whole level's.
    pub index: Option<usize>,
    pub cause: Refusal,
}
