//! What a click, the marquee and Select All may take.

use super::Phase;
use crate::Editor;
use blockyard_level::{Entity, EntityId, Tier};

impl Editor {
    pub(crate) fn catches_clicks(&self, entity: &Entity) -> bool {
        self.catches_clicks_when_closed(entity)
            && !self.open_group().is_some_and(|open| self.level().is_within(open, entity.id))
    }

    pub(super) fn catches_clicks_when_closed(&self, entity: &Entity) -> bool {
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
