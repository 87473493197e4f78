//! Opening and leaving groups.

use super::Phase;
use crate::Editor;
use blockyard_level::{EntityId, Level, Outcome, Tier};

impl Editor {
    /// The breadcrumb, outermost first.
    pub fn open_groups(&self) -> &[EntityId] {
        &self.scope.open_groups
    }

    /// The innermost open group. It takes what is created, and everything outside it is dimmed.
    pub fn open_group(&self) -> Option<EntityId> {
        self.scope.open_groups.last().copied()
    }

    /// Leaves all but the outermost `depth` open groups, and selects the last one left.
    pub fn leave_groups_to(&mut self, depth: usize) -> Outcome {
        match self.scope.open_groups.get(depth) {
            Some(&group) => {
                self.select(&[group])?;
                self.leave_groups_without(|level, open| !level.is_within(open, group));
                Ok(())
            }
            None => Ok(()),
        }
    }

    pub(crate) fn leave_innermost_group(&mut self) {
        let innermost = self.open_group();
        self.leave_groups_without(|_, group| Some(group) != innermost);
    }

    /// Closes the first open group that `stays` turns down, and those inside it.
    pub(crate) fn leave_groups_without(&mut self, stays: impl Fn(&Level, EntityId) -> bool) {
        let staying = self.scope.open_groups.iter().copied().take_while(|group| stays(self.level(), *group));
        self.set_open_groups(staying.collect());
    }

    pub(crate) fn open_group_around(&mut self, id: EntityId) {
        let closed = self.selectable_for(id);
        let level = self.level();
        let Some(group) = level.get(closed).filter(|_| closed != id) else { return };
        let is_building = group.tier() == Some(Tier::Building);
        let storey = level.lineage(id).find(|entity| is_building && entity.tier() == Some(Tier::Storey));
        let around = self.scope.open_groups.iter().copied().filter(|open| level.is_within(closed, *open));
        self.set_open_groups(around.chain([closed]).chain(storey.map(|storey| storey.id)).collect());
        if is_building {
            self.scope.phase = Phase::Structure;
        }
    }

    /// Opens a group and each group around it.
    pub(crate) fn open_down_to(&mut self, group: EntityId) {
        let around = self.level().lineage(group).filter(|it| it.group.is_some_and(|group| group.tier.is_none()));
        let mut groups: Vec<_> = around.map(|entity| entity.id).collect();
        groups.reverse();
        self.set_open_groups(groups);
    }

    pub(super) fn set_open_groups(&mut self, groups: Vec<EntityId>) {
        let before = self.open_group();
        self.document.open_instance.take_if(|instance| !groups.contains(instance));
        self.scope.open_groups = groups;
        if before != self.open_group() {
            self.repaint_subtrees(before.into_iter().chain(self.open_group()));
        }
    }
}
