//! The one door for records from outside: files, links, imports, the clipboard and storage.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::limits::{MAX_ENTITIES, MAX_ID, check_count};
use crate::store::validate;
use crate::{Entity, EntityId, InvalidLevel, Level, Outcome, Refusal, Settings, refuse};

/// For the place of an instance in a list of records, the ids of all that is under it.
pub type PartIds = BTreeMap<usize, Vec<u64>>;

impl Level {
    /// A record whose id is zero is given one, and an instance that has no children is given its parts.
    pub fn from_records(settings: Settings, records: Vec<Entity>) -> Result<Self, InvalidLevel> {
        Self::from_outline(settings, records, &PartIds::new())
    }

    /// Parts with no listed ids take those after their instance's if they are free, and else new ones.
    pub fn from_outline(settings: Settings, records: Vec<Entity>, part_ids: &PartIds) -> Result<Self, InvalidLevel> {
        let has_diagrams = records.iter().chain(settings.parts()).any(|it| it.diagram_role().is_some());
        let (level, whole) =
            (Self::assembled(settings, records, part_ids)?, |cause| InvalidLevel { index: None, cause });
        // A target may be a part, so it is looked for only now.
        validate::all_references(&level).map_err(whole)?;
        if has_diagrams {
            crate::diagrams::check::all(&level).map_err(|(_, cause)| whole(cause))?;
        }
        Ok(level)
    }

    /// Its references and its diagrams are yet to be checked.
    pub(crate) fn assembled(
        settings: Settings,
        records: Vec<Entity>,
        part_ids: &PartIds,
    ) -> Result<Self, InvalidLevel> {
        let (whole, at) = (
            |cause| InvalidLevel { index: None, cause },
            |index| move |cause| InvalidLevel { index: Some(index), cause },
        );
        let mut level = Self::default();
        level.next_id =
            first_free_id(records.iter().map(|record| record.id.0).chain(part_ids.values().flatten().copied()));
        level.put_settings(settings);
        level.reserve(records.len());

        let unnamed = level.next_id..level.next_id + records.iter().filter(|record| record.id.0 == 0).count() as u64;
        let (mut ids, mut instances, mut parts) = (Vec::with_capacity(records.len()), Vec::new(), Vec::new());
        for (index, mut entity) in records.into_iter().enumerate() {
            if entity.id.0 == 0 {
                entity.id = level.take_id();
            }
            ids.push(entity.id);
            instances.extend(entity.prefab.map(|prefab| (index, entity.id, prefab)));
            parts.extend(entity.part.map(|_| entity.id));
            // An id that was only just made up cannot be the one that the author meant.
            if let Some(parent) = entity.parent.filter(|parent| unnamed.contains(&parent.0)) {
                return Err(at(index)(validate::missing_parent(parent)));
            }
            level.admit(entity).map_err(at(index))?;
        }
        validate::loaded_hierarchy(&level, &ids)?;
        validate::settings(&level, None).map_err(whole)?;
        level.fill_placeholders(&parts).map_err(whole)?;
        for stray in Vec::from_iter(parts.into_iter().filter(|id| level.instance_around(*id).is_none())) {
            level.put(stray, level.get(stray).map(|it| Arc::new(Entity { part: None, ..Entity::clone(it) })));
        }
        if !instances.is_empty() {
            level.fill_instances(instances, part_ids)?;
            validate::loaded_hierarchy(&level, &ids)?;
        }
        level.assets().check().and(level.cost().check()).map_err(whole)?;
        Ok(level)
    }

    /// With no entities, and only to check records against. The settings must have passed elsewhere.
    pub fn with_unchecked(settings: Settings) -> Self {
        let mut level = Self::default();
        level.put_settings(settings);
        level
    }

    pub(crate) fn admit(&mut self, entity: Entity) -> Outcome {
        validate::record(self, &entity)?;
        check_count(self.len() + 1)?;
        if self.contains(entity.id) {
            refuse!("duplicate id {}", entity.id);
        }
        self.put(entity.id, Some(Arc::new(entity)));
        Ok(())
    }

    fn fill_instances(
        &mut self,
        instances: Vec<(usize, EntityId, crate::PrefabId)>,
        part_ids: &PartIds,
    ) -> Result<(), InvalidLevel> {
        let whole = |cause| InvalidLevel { index: None, cause };
        let sizes = self.prefabs().sizes(instances.iter().map(|(.., prefab)| *prefab)).map_err(whole)?;
        let (mut bare, filled): (Vec<_>, Vec<_>) =
            instances.into_iter().partition(|(_, id, _)| self.children(Some(*id)).is_empty());
        if let Some((index, ..)) =
            filled.iter().find(|(_, id, _)| self.get(*id).is_some_and(|it| !self.is_faithful(it)))
        {
            return Err(InvalidLevel {
                index: Some(*index),
                cause: Refusal("an instance has no children but its prefab's parts".into()),
            });
        }
        let total = bare.iter().fold(self.len(), |total, (.., prefab)| (total + sizes[prefab]).min(MAX_ENTITIES + 1));
        check_count(total).map_err(|cause| whole(Refusal(format!("{cause}, with the parts of its prefabs"))))?;
        self.reserve(total - self.len());

        bare.sort_by_key(|(index, ..)| !part_ids.contains_key(index));
        let runs = bare.iter().map(|(_, id, prefab)| id.0 + sizes[prefab] as u64 + 1);
        self.next_id = runs.filter(|end| *end < MAX_ID / 2).fold(self.next_id, u64::max);
        for (index, id, prefab) in bare {
            let mut run = id.0 + 1..id.0 + 1 + sizes[&prefab] as u64;
            let outcome = match part_ids.get(&index) {
                Some(ids) if ids.len() == sizes[&prefab] => self.expand(id, &mut ids.iter().copied()),
                _ if run.end <= MAX_ID + 1 && !run.clone().any(|it| self.contains(EntityId(it))) => {
                    self.expand(id, &mut run)
                }
                _ => {
                    let first = self.next_id;
                    self.next_id += sizes[&prefab] as u64;
                    self.expand(id, &mut (first..))
                }
            };
            outcome.map_err(|cause| InvalidLevel { index: Some(index), cause })?;
        }
        Ok(())
    }
}

/// New ids count up from here. Where a file's ids are near the ceiling, they use its widest gap.
fn first_free_id(ids: impl Iterator<Item = u64> + Clone) -> u64 {
    let ids = ids.map(|id| id.min(MAX_ID));
    let highest = ids.clone().max().unwrap_or(0);
    if highest < MAX_ID / 2 {
        return highest + 1;
    }
    let mut ids: Vec<u64> = ids.chain([0, MAX_ID]).collect();
    ids.sort_unstable();

    ids.windows(2).max_by_key(|pair| pair[1] - pair[0]).map_or(1, |pair| pair[0] + 1)
}
