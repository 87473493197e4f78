//! The editor as the viewer of a link.

use blockyard_level::{EntityId, Tier};
use glam::DVec2;

use crate::{Access, Editor, tiers};

impl Editor {
    /// The selected tier and those around it, outermost first.
    pub fn tier_path(&self) -> Vec<EntityId> {
        tiers::tiers_around(self.level(), self.selection.primary())
    }

    /// What can be chosen inside a tier, or at the top of the level.
    pub fn tiers_in(&self, outer: Option<EntityId>) -> Vec<EntityId> {
        tiers::tiers_in(self.level(), outer)
    }

    /// A lock is for the level's author, so here it lets no click through.
    pub(crate) fn seen_at(&self, at: DVec2) -> Option<EntityId> {
        self.surface(self.view.ray(at)).map(|hit| hit.id)
    }

    /// Storeys above the chosen one would cover what is to be chosen next.
    pub(crate) fn lift_storeys_above_selection(&mut self) {
        let is_storey = |id: &EntityId| self.level().get(*id).is_some_and(|it| it.tier() == Some(Tier::Storey));
        let path = if self.access() == Access::Viewing { self.tier_path() } else { Vec::new() };
        let mut lifted = Vec::new();
        if let Some(depth) = path.iter().position(is_storey) {
            let bounds = |id| self.scene().subtree_bounds(self.level(), id);
            let middle = bounds(path[depth]).centre().y;
            let others = self.tiers_in(path[..depth].last().copied());
            lifted.extend(others.into_iter().filter(|id| is_storey(id) && bounds(*id).min.y > middle));
        }
        self.lift(lifted);
    }
}
