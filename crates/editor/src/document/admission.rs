//! Refusals that name the entity in the way.

use blockyard_level::{EntityId, Outcome};

use crate::Document;

impl Document {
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

    /// Refuses by name unless every one of `ids` may be changed.
    pub(crate) fn require_editable(&self, ids: impl IntoIterator<Item = EntityId>) -> Outcome {
        ids.into_iter()
            .try_for_each(|id| self.level().require_not_locked([id]).and_then(|()| self.require_no_closed_parts([id])))
    }
}
