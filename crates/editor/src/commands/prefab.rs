//! Making, opening and unlinking prefabs.

use blockyard_level::{Entity, EntityId, Group, Outcome, Pose, refuse};

use super::stock::Stock;
use crate::gesture::snapped;
use crate::{Editor, Request};

impl Editor {
    /// A single plain group becomes the instance. Anything else is grouped first, about the middle of its underside.
    pub(crate) fn make_prefab(&mut self) -> Outcome {
        let (roots, level) = (self.editable_roots()?, self.level());
        if let Some(terrain) = level.subtrees(roots.iter().copied()).find(|entity| entity.terrain.is_some()) {
            refuse!("{} is terrain, which a prefab cannot hold.", terrain.label());
        }
        let first = level.require(self.selection.primary().unwrap_or(roots[0]))?;
        let name = match first.name.trim() {
            "" if roots.len() == 1 && first.solid.is_some() => first.kind().into(),
            "" => "Prefab".into(),
            _ => first.name.clone(),
        };
        let own_group =
            Some(first.id).filter(|_| roots == [first.id] && first.is_bare_group() && first.tier().is_none());
        let (parent, place) = self.place_for_group(&roots);
        let origin = self
            .selection_bounds()
            .map(|bounds| bounds.centre().map(|part| snapped(part, Some(self.preferences.grid))).with_y(bounds.min.y));
        let instance = self.perform("Make Prefab", |edit| {
            let group = match own_group {
                Some(group) => group,
                None => {
                    let group = edit.create(Entity {
                        name: name.clone(),
                        parent,
                        group: Some(Group::default()),
                        ..Entity::empty()
                    })?;
                    edit.set_world_pose(group, Pose::at(origin.unwrap_or_default()))?;
                    edit.reparent(&[group], parent, place)?;
                    edit.reparent(&roots, Some(group), None).map(|()| group)?
                }
            };
            edit.make_prefab(group, name).map(|()| group)
        })?;
        self.select_result([instance]);
        Ok(())
    }

    /// The instance whose parts can be changed.
    pub fn edited_instance(&self) -> Option<EntityId> {
        self.document.open_instance.filter(|id| self.level().get(*id).is_some_and(|entity| entity.prefab.is_some()))
    }

    /// The primary if it is an instance, or else the instance around it or around the open group.
    pub(crate) fn instance_at_hand(&self) -> Outcome<&Entity> {
        let start = self.selection.primary().or(self.open_group());
        match start.and_then(|id| self.level().lineage(id).find(|entity| entity.prefab.is_some())) {
            Some(instance) => Ok(instance),
            None => refuse!("Select an instance of a prefab first."),
        }
    }

    /// As [`Self::instance_at_hand`], but all of the selection must be in it.
    fn only_instance_at_hand(&self) -> Outcome<&Entity> {
        let instance = self.instance_at_hand()?;
        self.require_selection_within(instance).map(|()| instance)
    }

    pub(crate) fn is_editing_prefab_at_hand(&self) -> bool {
        self.edited_instance().is_some()
            && self.instance_at_hand().ok().map(|instance| instance.id) == self.edited_instance()
    }

    pub(crate) fn toggle_prefab_editing(&mut self) -> Outcome {
        let instance = self.only_instance_at_hand()?.id;
        if self.is_editing_prefab_at_hand() {
            return self.leave_groups_to(self.open_groups().iter().position(|open| *open == instance).unwrap_or(0));
        }
        self.require_not_locked([instance])?;
        self.propose_selection(self.selection.filtered(|id| id != instance && self.level().is_within(id, instance)))?;
        self.open_down_to(instance);
        self.document.open_instance = Some(instance);
        Ok(())
    }

    pub(crate) fn unlink_selection(&mut self) -> Outcome {
        let mut instances = Vec::new();
        for id in self.selection.ids().chain(self.open_group().filter(|_| self.selection.is_empty())) {
            match self.level().lineage(id).find(|entity| entity.prefab.is_some()) {
                Some(instance) => instances.push(instance.id),
                None => refuse!("{} is not an instance of a prefab.", self.level().require(id)?.label()),
            }
        }
        self.require_not_locked(instances.iter().copied())?;
        self.perform("Unlink", |edit| {
            instances
                .iter()
                .try_for_each(|id| if edit.require(*id)?.prefab.is_some() { edit.unlink(*id) } else { Ok(()) })
        })
    }

    pub(crate) fn keep_prefab_at_hand(&mut self) -> Outcome {
        let prefab = self.only_instance_at_hand()?.prefab;
        prefab.map_or(Ok(()), |id| self.keep_in_library(id))
    }

    pub fn keep_in_library(&mut self, prefab: blockyard_level::PrefabId) -> Outcome {
        let level = Stock::Prefab(prefab).as_level(self.level())?;
        self.ask(Request::KeepPrefab(level.into()))
    }

    /// Refuses by name if any of `ids` is a part of an instance that is not being edited.
    pub(crate) fn require_no_closed_parts(&self, ids: impl IntoIterator<Item = EntityId>) -> Outcome {
        let (level, edited) = (self.level(), self.edited_instance());
        for part in
            ids.into_iter().filter_map(|id| level.get(id)).filter(|it| it.part.is_some() && Some(it.id) != edited)
        {
            if let Some(instance) = level.instance_around(part.id).filter(|instance| Some(instance.id) != edited) {
                return Err(level.refusal_for_part(part, instance));
            }
        }
        Ok(())
    }
}
