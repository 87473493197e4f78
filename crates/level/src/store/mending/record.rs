//! Values of one record that are valid only apart.

use glam::DVec3;

use crate::limits::{MAX_SIDE, MIN_SIDE};
use crate::store::validate;
use crate::{Entity, Level, Outcome, Paint};

impl Level {
    /// A record that is valid with this level's materials and prefabs, and whether it had to be changed for that.
    pub fn clamped(&self, mut entity: Entity) -> Outcome<(Entity, bool)> {
        if validate::record(self, &entity).is_ok() {
            return Ok((entity, false));
        }
        entity.map_materials(|id| self.materials().get(id).map(|_| id));
        if let Some(solid) = entity.solid.as_mut().filter(|solid| solid.shape.check().is_ok()) {
            solid
                .resize(solid.size.max(solid.shape.least_size()).clamp(DVec3::splat(MIN_SIDE), DVec3::splat(MAX_SIDE)));
            let faces = solid.paint.faces().iter().copied().filter(|(id, _)| solid.has_face(*id));
            let alignments = solid.paint.alignments().iter().copied().filter(|(id, _)| solid.has_face(*id));
            solid.paint = Paint::aligned(solid.paint.whole, faces, alignments).locked(solid.paint.lock());
        }
        validate::record(self, &entity).map(|()| (entity, true))
    }
}
