//! Making entities that are one component, and the commands of cameras and game properties.

use blockyard_geometry::Bounds;
use blockyard_level::{Component, Components, Entity, EntityId, LightKind, Outcome, Pose, Viewpoint, refuse};
use glam::{DQuat, DVec3};

use crate::Editor;

/// Metres above the floor that a new light or probe hangs. A room of the usual height has space for it.
const HANGING: f64 = 2.25;

impl Editor {
    /// Where something of `size` would rest on the surface in view: the middle of its underside.
    pub(super) fn spot_in_view(&self, size: DVec3) -> DVec3 {
        self.offset_onto_surface(Bounds::centred(DVec3::Y * size.y / 2.0, size), self.aim())
    }

    /// The quarter turn that faces most nearly the way of the view.
    pub(super) fn facing_away(&self) -> DQuat {
        let quarter = std::f64::consts::FRAC_PI_2;
        DQuat::from_rotation_y((self.view.viewpoint().yaw / quarter).round() * quarter)
    }

    /// `kind` counts only for a light.
    pub(crate) fn create_with(&mut self, component: Component, kind: LightKind) -> Outcome {
        let mut components = Components::default();
        components.set(component, true);
        components.light.iter_mut().for_each(|light| light.kind = kind);
        let (viewpoint, parent) = (self.view.viewpoint(), self.open_group());
        let hanging = || self.clear_of_surface_in_view(if component == Component::Light { HANGING } else { 1.5 });
        let pose = match component {
            Component::Camera => Pose { translation: viewpoint.eye, rotation: viewpoint.rotation() },
            Component::PlayerStart => Pose { translation: self.spot_in_view(DVec3::ONE), rotation: self.facing_away() },
            Component::Light if kind == LightKind::Spot => Pose::at(hanging()).with_degrees(DVec3::NEG_X * 90.0),
            _ => Pose::at(hanging()),
        };
        self.require_editable(parent)?;
        let id = self.perform(&format!("Create {}", component.label()), |edit| {
            let id = edit.create(Entity { parent, components: components.shared(), ..Entity::empty() })?;
            edit.set_world_pose(id, pose).map(|()| id)
        })?;
        self.select_result([id]);
        Ok(())
    }

    /// `height` over a floor, or half a metre out from a wall or a ceiling.
    fn clear_of_surface_in_view(&self, height: f64) -> DVec3 {
        let on_floor = self.surface(self.view.ray(self.aim())).is_none_or(|hit| hit.normal.y > 0.5);
        self.spot_in_view(DVec3::ONE) + DVec3::Y * if on_floor { height } else { 0.5 }
    }

    pub(crate) fn single_camera(&self) -> Outcome<EntityId> {
        match self.selection.only().and_then(|id| self.level().get(id)) {
            Some(entity) if entity.components().camera.is_some() => Ok(entity.id),
            _ => refuse!("Select one camera first."),
        }
    }

    pub fn set_startup_camera(&mut self, camera: Option<EntityId>) -> Outcome {
        self.perform("Set Startup Camera", |edit| {
            edit.edit_settings(|settings| settings.world.startup_camera = camera);
            Ok(())
        })
    }

    pub(crate) fn toggle_startup_camera(&mut self) -> Outcome {
        let camera = Some(self.single_camera()?);
        self.set_startup_camera(camera.filter(|_| camera != self.level().world().startup_camera))
    }

    /// Every entity that has a camera.
    pub fn cameras(&self) -> Vec<EntityId> {
        let fixtures = self.scene().fixtures_where(|_| true).into_iter().filter_map(|(id, _)| self.level().get(id));
        fixtures.filter(|entity| entity.components().camera.is_some()).map(|entity| entity.id).collect()
    }

    pub(crate) fn look_through_camera(&mut self) -> Outcome {
        let pose = self.level().world_pose(self.single_camera()?);
        self.set_viewpoint(Viewpoint::from_pose(pose, self.view.viewpoint().distance));
        Ok(())
    }

    pub(crate) fn move_camera_to_view(&mut self) -> Outcome {
        let (camera, viewpoint) = (self.single_camera()?, self.view.viewpoint());
        self.require_editable([camera])?;
        self.perform("Move to View", |edit| {
            edit.set_world_pose(camera, Pose { translation: viewpoint.eye, rotation: viewpoint.rotation() })
        })
    }

    pub(crate) fn reset_transforms(&mut self) -> Outcome {
        self.editable_roots()?;
        let selection = self.selection.clone();
        let reset = |entity: &mut Entity| {
            entity.pose = Pose::IDENTITY;
            Ok(())
        };
        self.perform("Reset Transform", |edit| selection.ids().try_for_each(|id| edit.edit(id, reset)))
    }

    /// Takes the row `old` out of an entity's Properties and puts `new` in, as one undo entry. The component is added if need be.
    pub fn edit_game_property(&mut self, id: EntityId, old: Option<&str>, new: Option<(&str, &str)>) -> Outcome {
        self.require_editable([id])?;
        self.perform(if new.is_some() { "Set Property" } else { "Remove Property" }, |edit| {
            edit.edit(id, |entity| {
                entity.edit_components(|components| {
                    let replaced = old.and_then(|key| components.properties.as_mut()?.remove(key));
                    let Some((key, value)) = new else { return Ok(()) };
                    let clashes =
                        components.properties.get_or_insert_default().insert(key.into(), value.into()).is_some();
                    if clashes && replaced.is_some() {
                        refuse!("There is already a property \"{key:.80}\".");
                    }
                    Ok(())
                })
            })
        })
    }
}
