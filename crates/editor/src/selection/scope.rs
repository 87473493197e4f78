//! What can be seen and picked right now: open groups, the phase and Isolate. None of it is in the level.

use blockyard_geometry::Body;
use blockyard_level::quake::ToolKind;
use blockyard_level::{Entity, EntityId, Level, Tier};

use crate::document::openings::wall_holding;
use crate::selection::state::Selector;
use crate::{Access, Document, Phase};

impl Selector {
    pub(crate) fn is_isolating(&self) -> bool {
        self.scope.isolated.is_some()
    }

    /// Whether something that is not hidden may still be out of view.
    pub(crate) fn is_narrowed(&self) -> bool {
        self.is_isolating() || !self.scope.lifted.is_empty() || !self.scope.filtered.is_empty()
    }

    /// A brush entity goes with its first brush.
    pub(crate) fn is_filtered_out(&self, level: &Level, entity: &Entity) -> bool {
        let first = || {
            level
                .get(level.children(Some(entity.id)).get(0)?)
                .filter(|_| entity.class().is_some() && entity.tier().is_none())
        };
        let kind = || ToolKind::of(entity, level.materials()).or_else(|| ToolKind::of(first()?, level.materials()));
        !self.scope.filtered.is_empty() && kind().is_some_and(|kind| self.scope.filtered.contains(&kind))
    }

    pub(crate) fn is_in_isolation(&self, document: &Document, id: EntityId) -> bool {
        if !self.scope.lifted.is_empty() && document.level().lineage(id).any(|it| self.scope.lifted.contains(&it.id)) {
            return false;
        }
        if !self.scope.filtered.is_empty()
            && document.level().get(id).is_some_and(|it| self.is_filtered_out(document.level(), it))
        {
            return false;
        }
        let isolated = self.scope.isolated.as_ref();
        isolated.is_none_or(|isolated| document.level().lineage(id).any(|entity| isolated.contains(&entity.id)))
    }

    /// Whether the viewer shows what the author has hidden, and the cutters.
    pub(crate) fn is_revealing(&self, document: &Document) -> bool {
        self.scope.is_revealing && document.access == Access::Viewing
    }

    pub(crate) fn is_shown(&self, document: &Document, id: EntityId, body: &Body) -> bool {
        let is_hidden = body.hidden || (body.is_cutter() && document.access == Access::Viewing);
        (!is_hidden || self.is_revealing(document))
            && (self.is_in_isolation(document, id) || document.is_only_previewed(id))
    }

    pub(crate) fn phase(&self) -> Phase {
        self.scope.phase
    }

    pub(crate) fn zones_layer(&self) -> bool {
        self.scope.zones_layer
    }

    pub(crate) fn phase_of(&self, document: &Document, id: EntityId) -> Phase {
        let level = document.level();
        match level.get(id).and_then(|entity| entity.tier()) {
            Some(Tier::Building) => Phase::Land,
            Some(_) => Phase::Structure,
            None if level.get(id).is_some_and(|entity| entity.terrain.is_some()) => Phase::Land,
            None if level.lineage(id).any(|entity| entity.prefab.is_some()) => Phase::Furnish,
            None if level.subtrees([id]).any(|entity| entity.solid.is_some()) => Phase::Structure,
            None => Phase::Furnish,
        }
    }

    pub(crate) fn catches_clicks(&self, document: &Document, entity: &Entity) -> bool {
        self.catches_clicks_when_closed(entity)
            && !self.open_group().is_some_and(|open| document.level().is_within(open, entity.id))
    }

    pub(crate) fn catches_clicks_when_closed(&self, entity: &Entity) -> bool {
        entity.group.is_some_and(|group| match group.tier {
            None => true,
            Some(Tier::Building) => self.scope.phase == Phase::Land,
            Some(Tier::Storey) => false,
            Some(Tier::Zone) => self.scope.zones_layer,
        })
    }

    /// What a click on `id` selects: the outermost closed group around it, or else itself.
    pub(crate) fn selectable_for(&self, document: &Document, id: EntityId) -> EntityId {
        document
            .level()
            .lineage(id)
            .filter(|entity| self.catches_clicks(document, entity))
            .last()
            .map_or(id, |group| group.id)
    }

    /// Whatever Select All would take, in the order of the level.
    pub(crate) fn selectables(&self, document: &Document) -> Vec<EntityId> {
        let level = document.level();
        let inside = level.subtrees(level.children(self.open_group()).iter());
        let is_whole =
            |entity: &Entity| self.catches_clicks(document, entity) || document.scene().body(entity.id).is_some();
        inside
            .filter(|entity| is_whole(entity) && self.is_selectable(document, entity))
            .map(|entity| entity.id)
            .collect()
    }

    /// Whether every body is selectable that is not grouped, hidden, locked or a cutter.
    pub(crate) fn takes_every_free_body(&self) -> bool {
        self.scope.phase == Phase::All && self.open_group().is_none() && !self.is_narrowed()
    }

    /// Whether Select All and the marquee may take an entity that has a body or is a closed group.
    pub(crate) fn is_selectable(&self, document: &Document, entity: &Entity) -> bool {
        let (level, id) = (document.level(), entity.id);
        let ancestors = || level.ancestors(entity);
        let is_out = |entity: &Entity| entity.hidden || entity.locked;
        let is_in_view = || match self.catches_clicks(document, entity) {
            true => level
                .subtrees([id])
                .any(|part| document.scene().body(part.id).is_some_and(|it| self.is_shown(document, part.id, it))),
            false => self.is_in_isolation(document, id),
        };
        let is_in_phase = || match self.scope.phase {
            Phase::All => true,
            _ if self.scope.zones_layer => entity.tier() == Some(Tier::Zone),
            phase => self.phase_of(document, id) == phase,
        };
        !is_out(entity)
            && !ancestors().any(|outer| is_out(outer))
            && !ancestors()
                .take_while(|outer| Some(outer.id) != self.open_group())
                .any(|outer| self.catches_clicks_when_closed(outer))
            && self.open_group().is_none_or(|open| ancestors().any(|outer| outer.id == open))
            && is_in_view() && is_in_phase()
// A door is part of its wall.
&& !wall_holding(level, entity).is_some_and(|wall| self.is_selectable(document, wall))
    }

    /// The breadcrumb, outermost first.
    pub(crate) fn open_groups(&self) -> &[EntityId] {
        &self.scope.open_groups
    }

    /// The innermost open group. It takes what is created, and everything outside it is dimmed.
    pub(crate) fn open_group(&self) -> Option<EntityId> {
        self.scope.open_groups.last().copied()
    }
}
