//! Reference images: laying one down, and scaling it by two points and a distance.

use blockyard_geometry::Body;
use blockyard_level::{Entity, EntityId, Image, Outcome, Pose, Reference, Refusal, refuse, round_length};
use glam::{DMat3, DQuat, DVec2, DVec3};

use crate::{Editor, Tool};

impl Editor {
    /// Lays an image of `pixels` on the surface at `at`, or in the middle of the view, and takes up the ruler to scale it.
    pub fn add_reference(&mut self, name: &str, image: Image, pixels: DVec2, at: Option<DVec2>) -> Outcome {
        let (parent, at) = (self.open_group(), at.unwrap_or(self.view.size() / 2.0));
        self.require_editable(parent)?;
        let in_the_air = || (self.view.unproject(at, self.view.viewpoint().distance).with_y(0.0), DVec3::Y);
        let (translation, normal) = self
            .canvas_at(at)
            .map_or_else(in_the_air, |canvas| (canvas.snapped_point(Some(self.preferences.grid)), canvas.normal()));
        let right = DVec3::Y.cross(normal).try_normalize().filter(|_| normal.y.abs() < 0.999).unwrap_or(DVec3::X);
        let right = right.reject_from_normalized(normal).normalize();
        let rotation = DQuat::from_mat3(&DMat3::from_cols(right, normal, right.cross(normal)));
        let longest =
            (self.view.pixel_at(translation) * self.view.size().min_element() * 0.7).round().clamp(1.0, 1000.0);
        let size = (pixels * longest / pixels.max_element()).map(round_length).max(DVec2::splat(0.001));
        let reference = Some(Box::new(Reference::new(image, size)));
        let id = self.perform("Add Reference Image", |edit| {
            let id = edit.create(Entity { name: name.into(), parent, reference, ..Entity::empty() })?;
            edit.set_world_pose(id, Pose { translation, rotation }).map(|()| id)
        })?;
        self.select_result([id]);
        self.set_tool(Tool::Ruler);
        Ok(())
    }

    /// The selection's one member, if that is a reference image.
    pub(crate) fn single_reference(&self) -> Outcome<(EntityId, &Body)> {
        let id =
            self.selection.only().filter(|id| self.level().get(*id).is_some_and(|entity| entity.reference.is_some()));
        id.and_then(|id| Some((id, self.scene().body(id)?)))
            .ok_or_else(|| Refusal("Select one reference image first.".into()))
    }

    /// Whether the ruler is being used to scale a reference image.
    pub fn is_scaling_reference(&self) -> bool {
        self.tool == Tool::Ruler && self.single_reference().is_ok()
    }

    /// Scales the selected reference image about the ruler's first point, so that the two are `distance` apart.
    pub fn scale_reference(&mut self, distance: f64) -> Outcome {
        let (id, pose) = self.single_reference().map(|(id, body)| (id, body.pose))?;
        self.require_editable([id])?;
        let Some([from, to]) = self.measurement().filter(|[from, to]| from.distance(*to) > 1e-6) else {
            refuse!("Mark two points on the image with the ruler first.");
        };
        if distance <= 0.0 {
            refuse!("The distance between the two points must be more than zero.");
        }
        let scale = distance / from.distance(to);
        self.perform("Scale Reference Image", |edit| {
            edit.set_world_pose(id, Pose { translation: from.lerp(pose.translation, scale), ..pose })?;
            edit.edit(id, |entity| {
                entity
                    .reference
                    .iter_mut()
                    .for_each(|reference| reference.size = (reference.size * scale).map(round_length));
                Ok(())
            })
        })?;
        self.set_tool(Tool::Select);
        self.frame_selection()
    }
}
