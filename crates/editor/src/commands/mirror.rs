use blockyard_level::{EntityId, Face, Outcome, Pose, Transaction, refuse};
use glam::{DMat3, DQuat, DVec3};

use super::duplicate::copy_subtrees;
use crate::Editor;

impl Editor {
    /// Makes a mirrored copy against one side: a single solid's own, or else that of the selection's bounds.
    pub(crate) fn mirror_selection(&mut self, side: Face) -> Outcome {
        let roots = self.editable_roots()?;
        if let Some(terrain) = self.level().subtrees(roots.iter().copied()).find(|entity| entity.terrain.is_some()) {
            refuse!("{} is terrain, which cannot be mirrored.", terrain.label());
        }
        let (point, normal) =
            match (self.single_solid().ok().and_then(|id| self.scene().body(id)), self.selection_bounds()) {
                (Some(body), _) => (body.face_centre(side), body.face_normal(side)),
                (None, Some(bounds)) => (bounds.centre() + side.normal() * bounds.size() / 2.0, side.normal()),
                (None, None) => (DVec3::ZERO, side.normal()),
            };
        let copies = self.perform("Mirror", |edit| {
            let originals: Vec<_> =
                edit.subtrees(roots.iter().copied()).map(|it| (it.id, edit.world_pose(it.id))).collect();
            let copies = copy_subtrees(edit, &roots)?;
            // A mirror image is not what its prefab says, so the copy stands alone.
            for copy in originals.iter().map(|(id, _)| copies[id]) {
                if edit.require(copy)?.prefab.is_some() {
                    edit.unlink(copy)?;
                }
            }
            originals.into_iter().try_for_each(|(id, pose)| reflect(edit, copies[&id], pose, point, normal))?;
            Ok(copies)
        })?;
        let selection = self.selection.clone();
        self.select_result(selection.ids().map(|id| copies[&id]));
        Ok(())
    }
}

/// A pose cannot hold a reflection, so one of the entity's own axes is flipped back and its shape with it.
fn reflect(edit: &mut Transaction, id: EntityId, pose: Pose, point: DVec3, normal: DVec3) -> Outcome {
    let nearest = (pose.rotation.conjugate() * normal).abs().max_position();
    let flipped = match edit.require(id)? {
        entity if entity.solid.is_some() => edit.edit_solid(id, |solid| solid.flip(nearest))?,
        // Flipping X leaves the way that a marker faces mirrored too, and a picture is its own mirror image from behind.
        entity if entity.components.is_some() || entity.model.is_some() => 0,
        entity if entity.reference.is_some() => 1,
        _ => nearest,
    };
    edit.edit(id, |entity| {
        entity.model.iter_mut().for_each(|model| model.scale[flipped] *= -1.0);
        entity.edit_components(|it| {
            it.joint.iter_mut().for_each(|joint| joint.pivot[flipped] = 0.0 - joint.pivot[flipped])
        });
        Ok(())
    })?;
    let [x, y, z] = [0, 1, 2].map(|axis| pose.axis(axis).reflect(normal) * if axis == flipped { -1.0 } else { 1.0 });
    let translation = point + (pose.translation - point).reflect(normal);
    edit.set_world_pose(id, Pose { translation, rotation: DQuat::from_mat3(&DMat3::from_cols(x, y, z)) })
}
