//! Refusals that name the entity in the way.

use blockyard_level::{Entity, EntityId, Outcome, refuse};

use crate::Editor;

impl Editor {
    /// Refuses by name unless every one of `ids` may be changed.
    pub(crate) fn require_editable(&self, ids: impl IntoIterator<Item = EntityId>) -> Outcome {
        ids.into_iter()
            .try_for_each(|id| self.require_not_locked([id]).and_then(|()| self.require_no_closed_parts([id])))
    }

    pub(crate) fn require_not_locked(&self, ids: impl IntoIterator<Item = EntityId>) -> Outcome {
        for id in ids {
            if let Some(locked) = self.level().lineage(id).find(|entity| entity.locked) {
                refuse!("{} is locked. Unlock it in the outliner first.", locked.label());
            }
        }
        Ok(())
    }

    /// Quick enough to disable a control on every frame. The command itself checks the other members.
    pub(crate) fn require_of_first_member(&self, check: impl FnOnce(EntityId) -> Outcome) -> Outcome {
        self.require_selection()?;
        self.selection.ids().next().map_or(Ok(()), check)
    }

    pub(crate) fn require_solid_selected(&self) -> Outcome {
        self.require_of_first_member(|id| match self.level().require(id)? {
            entity if entity.solid.is_none() => refuse!("{} is not a solid.", entity.label()),
            _ => Ok(()),
        })
    }

    pub(crate) fn require_selection_within(&self, outer: &Entity) -> Outcome {
        let level = self.level();
        match self.selection.ids().find(|id| !level.is_within(*id, outer.id)) {
            Some(outside) => {
                refuse!("{} is not in {}. Deselect it first.", level.require(outside)?.label(), outer.label())
            }
            None => Ok(()),
        }
    }
}
