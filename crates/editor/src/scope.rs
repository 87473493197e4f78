//! What can be seen and picked right now: open groups, the phase and Isolate. None of it is in the level.

use blockyard_geometry::Body;
use blockyard_level::{ChangeSet, Entity, EntityId, Level, Outcome, Tier, refuse};
use rustc_hash::FxHashSet;

use crate::{Access, Editor, Repaint, Tool};

/// The stage of work, which narrows what the marquee, Select All and Invert take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    All,
    Land,
    Structure,
    Furnish,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Scope {
    /// Outermost first.
    open_groups: Vec<EntityId>,
    isolated: Option<FxHashSet<EntityId>>,
    /// The storeys that the viewer has taken off.
    lifted: FxHashSet<EntityId>,
    phase: Phase,
    zones_layer: bool,
}

impl Editor {
    pub fn phase(&self) -> Phase {
        self.scope.phase
    }

    pub(crate) fn set_phase(&mut self, phase: Phase) -> Outcome {
        self.scope.phase = phase;
        self.scope.zones_layer &= phase == Phase::Structure;
        if matches!(self.tool, Tool::Draw(_) | Tool::Pierce(_)) && self.require_building_phase().is_err() {
            self.set_tool(Tool::Select);
        }
        if self.tool == Tool::Sculpt && !matches!(phase, Phase::All | Phase::Land) {
            self.set_tool(Tool::Select);
        }
        Ok(())
    }

    pub(crate) fn require_building_phase(&self) -> Outcome {
        if !matches!(self.scope.phase, Phase::All | Phase::Structure) {
            refuse!("Solids are drawn in the Structure phase, or in All.");
        }
        Ok(())
    }

    pub(crate) fn zones_layer(&self) -> bool {
        self.scope.zones_layer
    }

    pub(crate) fn toggle_zones_layer(&mut self) -> Outcome {
        self.scope.zones_layer = !self.scope.zones_layer;
        self.set_phase(Phase::Structure)
    }

    fn phase_of(&self, id: EntityId) -> Phase {
        let level = self.level();
        match level.get(id).and_then(|entity| entity.tier()) {
            Some(Tier::Building) => Phase::Land,
            Some(_) => Phase::Structure,
            None if level.get(id).is_some_and(|entity| entity.terrain.is_some()) => Phase::Land,
            None if level.lineage(id).any(|entity| entity.prefab.is_some()) => Phase::Furnish,
            None if level.subtrees([id]).any(|entity| entity.solid.is_some()) => Phase::Structure,
            None => Phase::Furnish,
        }
    }

    pub(crate) fn switch_to_phase_of(&mut self, id: EntityId) {
        if self.scope.phase != Phase::All {
            let outcome = self.set_phase(self.phase_of(id));
            self.report(outcome);
        }
    }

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

    fn set_open_groups(&mut self, groups: Vec<EntityId>) {
        let before = self.open_group();
        self.document.open_instance.take_if(|instance| !groups.contains(instance));
        self.scope.open_groups = groups;
        if before != self.open_group() {
            self.repaint_subtrees(before.into_iter().chain(self.open_group()));
        }
    }

    pub(crate) fn set_scope(&mut self, scope: Scope) {
        self.set_open_groups(scope.open_groups.clone());
        self.scope = scope;
    }

    pub fn is_isolating(&self) -> bool {
        self.scope.isolated.is_some()
    }

    pub(crate) fn toggle_isolation(&mut self) -> Outcome {
        let members = (!self.is_isolating()).then(|| self.selection.ids().collect());
        self.isolate(members);
        Ok(())
    }

    pub(crate) fn storey_of_selection(&self) -> Outcome<EntityId> {
        let storey_of =
            |id| self.level().lineage(id).find(|entity| entity.tier() == Some(Tier::Storey)).map(|it| it.id);
        match self.selection.primary().or(self.open_group()).and_then(storey_of) {
            Some(storey) => Ok(storey),
            None => refuse!("Select something in a group that is marked as a Storey."),
        }
    }

    pub(crate) fn isolate_storey(&mut self) -> Outcome {
        let storey = self.storey_of_selection()?;
        self.propose_selection(self.selection.filtered(|id| self.level().is_within(id, storey)))?;
        self.isolate(Some([storey].into_iter().collect()));
        Ok(())
    }

    fn isolate(&mut self, members: Option<FxHashSet<EntityId>>) {
        self.scope.isolated = members;
        self.document.repaint = Repaint::Everything;
    }

    pub(crate) fn follow_in_scope(&mut self, changes: &ChangeSet) {
        let open = self.scope.open_groups.clone();
        self.leave_groups_without(|level, group| {
            level.contains(group)
                && open.iter().take_while(|outer| **outer != group).all(|outer| level.is_within(group, *outer))
        });
        let Some(isolated) = &self.scope.isolated else { return };
        // What is made while isolating stays in view, and so does what leaves an isolated parent.
        let was_in_view =
            |entity: &Entity| entity.parent.is_some_and(|it| isolated.contains(&it) || self.is_in_isolation(it));
        // A new group around old things is in view through them.
        let created: FxHashSet<_> =
            changes.entities().iter().filter(|it| it.before.is_none()).map(|it| it.id).collect();
        let joining = changes.entities().iter().filter(|change| match (&change.before, &change.after) {
            (None, Some(_)) => self.level().children(Some(change.id)).iter().all(|child| created.contains(&child)),
            (Some(before), Some(after)) => before.parent != after.parent && was_in_view(before),
            _ => false,
        });
        let joining: Vec<_> = joining.map(|change| change.id).collect();
        self.scope.isolated.iter_mut().for_each(|isolated| isolated.extend(&joining));
        self.repaint_subtrees(joining);
    }

    pub(crate) fn lift(&mut self, storeys: Vec<EntityId>) {
        let before = std::mem::replace(&mut self.scope.lifted, storeys.into_iter().collect());
        self.repaint_subtrees(Vec::from_iter(before.symmetric_difference(&self.scope.lifted).copied()));
    }

    /// Whether something that is not hidden may still be out of view.
    pub(crate) fn is_narrowed(&self) -> bool {
        self.is_isolating() || !self.scope.lifted.is_empty()
    }

    fn is_in_isolation(&self, id: EntityId) -> bool {
        if !self.scope.lifted.is_empty() && self.level().lineage(id).any(|it| self.scope.lifted.contains(&it.id)) {
            return false;
        }
        let isolated = self.scope.isolated.as_ref();
        isolated.is_none_or(|isolated| self.level().lineage(id).any(|entity| isolated.contains(&entity.id)))
    }

    pub(crate) fn is_shown(&self, id: EntityId, body: &Body) -> bool {
        let is_authors_aid = body.is_cutter() && self.access() == Access::Viewing;
        !is_authors_aid && !body.hidden && (self.is_in_isolation(id) || self.activity.has_created(self.level(), id))
    }

    pub(crate) fn catches_clicks(&self, entity: &Entity) -> bool {
        self.catches_clicks_when_closed(entity)
            && !self.open_group().is_some_and(|open| self.level().is_within(open, entity.id))
    }

    fn catches_clicks_when_closed(&self, entity: &Entity) -> bool {
        entity.group.is_some_and(|group| match group.tier {
            None => true,
            Some(Tier::Building) => self.scope.phase == Phase::Land,
            Some(Tier::Storey) => false,
            Some(Tier::Zone) => self.scope.zones_layer,
        })
    }

    /// What a click on `id` selects: the outermost closed group around it, or else itself.
    pub(crate) fn selectable_for(&self, id: EntityId) -> EntityId {
        self.level().lineage(id).filter(|entity| self.catches_clicks(entity)).last().map_or(id, |group| group.id)
    }

    /// Whatever Select All would take, in the order of the level.
    pub(crate) fn selectables(&self) -> Vec<EntityId> {
        let level = self.level();
        let inside = level.subtrees(level.children(self.open_group()).iter());
        let is_whole = |entity: &Entity| self.catches_clicks(entity) || self.scene().body(entity.id).is_some();
        inside.filter(|entity| is_whole(entity) && self.is_selectable(entity)).map(|entity| entity.id).collect()
    }

    /// Whether every body is selectable that is not grouped, hidden or locked.
    pub(crate) fn takes_every_free_body(&self) -> bool {
        self.scope.phase == Phase::All && self.open_group().is_none() && !self.is_narrowed()
    }

    /// Whether Select All and the marquee may take an entity that has a body or is a closed group.
    pub(crate) fn is_selectable(&self, entity: &Entity) -> bool {
        let (level, id) = (self.level(), entity.id);
        let ancestors = || level.ancestors(entity);
        let is_out = |entity: &Entity| entity.hidden || entity.locked;
        let is_in_view = || match self.catches_clicks(entity) {
            true => level.subtrees([id]).any(|part| self.is_in_isolation(part.id)),
            false => self.is_in_isolation(id),
        };
        let is_in_phase = || match self.scope.phase {
            Phase::All => true,
            _ if self.scope.zones_layer => entity.tier() == Some(Tier::Zone),
            phase => self.phase_of(id) == phase,
        };
        !is_out(entity)
            && !ancestors().any(|outer| is_out(outer))
            && !ancestors()
                .take_while(|outer| Some(outer.id) != self.open_group())
                .any(|outer| self.catches_clicks_when_closed(outer))
            && self.open_group().is_none_or(|open| ancestors().any(|outer| outer.id == open))
            && (!self.is_narrowed() || is_in_view())
            && is_in_phase()
    }
}
