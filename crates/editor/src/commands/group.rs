use blockyard_level::{Entity, EntityId, Group, Level, Outcome, Pose, refuse};

use crate::Editor;

impl Editor {
    /// Groups the selection under the nearest ancestor that its members share, in the first one's place.
    pub(crate) fn group_selection(&mut self) -> Outcome {
        let roots = self.editable_roots()?;
        let (parent, place) = self.place_for_group(&roots);
        let origin = Pose::at(self.snapped_centre().unwrap_or_default());
        let group = self.perform("Group", |edit| {
            let group = edit.create(Entity { parent, group: Some(Group::default()), ..Entity::empty() })?;
            edit.set_world_pose(group, origin)?;
            edit.reparent(&[group], parent, place)?;
            edit.reparent(&roots, Some(group), None)?;
            Ok(group)
        })?;
        self.select_result([group]);
        Ok(())
    }

    /// The parent for a group of `roots`, and the child of it that the group goes before.
    pub(super) fn place_for_group(&self, roots: &[EntityId]) -> (Option<EntityId>, Option<EntityId>) {
        let level = self.level();
        let holds_all = |ancestor: EntityId| roots.iter().all(|root| level.is_within(*root, ancestor));
        let parent = level.lineage(roots[0]).skip(1).map(|entity| entity.id).find(|id| holds_all(*id));
        (parent, level.lineage(roots[0]).find(|entity| entity.parent == parent).map(|entity| entity.id))
    }

    pub(crate) fn require_group_selected(&self) -> Outcome {
        self.require_of_first_member(|id| require_bare_group(self.level(), id))
    }

    pub(crate) fn ungroup_selection(&mut self) -> Outcome {
        self.editable_roots()?;
        let groups: Vec<_> = self.selection.ids().collect();
        groups.iter().try_for_each(|id| require_bare_group(self.level(), *id))?;
        let members: Vec<_> = groups.iter().flat_map(|group| self.level().children(Some(*group)).iter()).collect();
        self.perform("Ungroup", |edit| {
            groups.iter().try_for_each(|&group| {
                let children: Vec<_> = edit.children(Some(group)).iter().collect();
                edit.reparent(&children, edit.require(group)?.parent, Some(group))?;
                edit.delete(group);
                Ok(())
            })
        })?;
        self.select_result(Vec::from_iter(members.into_iter().filter(|id| self.level().contains(*id))));
        Ok(())
    }
}

/// Ungrouping removes the group's own entity, so it must hold nothing else.
fn require_bare_group(level: &Level, id: EntityId) -> Outcome {
    match level.require(id)? {
        entity if entity.group.is_none() => refuse!("{} is not a group.", entity.label()),
        entity if entity.prefab.is_some() => refuse!("{} is an instance of a prefab. Unlink it first.", entity.label()),
        entity if !entity.is_bare_group() => {
            refuse!("{} is more than a group, and ungrouping would delete the rest of it.", entity.label())
        }
        _ => Ok(()),
    }
}
