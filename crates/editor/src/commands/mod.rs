//! Edits that take one step. Each is admitted for the whole selection or refused, and is one undo entry.

mod admission;
pub(crate) mod adopt;
pub(crate) mod align;
pub(crate) mod clipboard;
mod component;
pub(crate) mod create;
pub(crate) mod delete;
pub(crate) mod duplicate;
mod group;
mod mannequin;
pub(crate) mod material;
mod mirror;
pub(crate) mod nudge;
pub(crate) mod order;
pub(crate) mod pierce;
mod prefab;
mod reference;
pub(crate) mod shape;
pub(crate) mod stock;
mod switches;
mod terrain;

use blockyard_level::{EntityId, Outcome, refuse};
use glam::DVec3;

use crate::Editor;

impl Editor {
    pub(crate) fn require_selection(&self) -> Outcome {
        if self.is_world_selected() {
            refuse!("World Settings cannot be deleted, moved or duplicated.");
        }
        if self.selection.is_empty() {
            refuse!("Select something first.");
        }
        Ok(())
    }

    /// The members that are under no other member, once it is sure that all may be changed.
    pub(crate) fn editable_roots(&self) -> Outcome<Vec<EntityId>> {
        self.require_selection()?;
        self.require_editable(self.selection.ids())?;
        Ok(self.selection.roots(self.level()))
    }

    /// The box corners of an entity and of everything under it.
    pub(crate) fn corners_under(&self, id: EntityId) -> impl Iterator<Item = DVec3> {
        self.level().subtrees([id]).filter_map(|entity| self.scene().body(entity.id)).flat_map(|body| body.corners())
    }
}
