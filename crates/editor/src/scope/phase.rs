//! The stage of work, and the layer within it.

use crate::{Editor, Tool};
use blockyard_level::{EntityId, Outcome, Tier, refuse};

/// The stage of work, which narrows what the marquee, Select All and Invert take.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Phase {
    #[default]
    All,
    Land,
    Structure,
    Furnish,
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

    pub(super) fn phase_of(&self, id: EntityId) -> Phase {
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
}
