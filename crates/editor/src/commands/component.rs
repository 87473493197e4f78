//! Making entities that are one component, and the commands of cameras and game properties.

use blockyard_level::property::{Path, Value};
use blockyard_level::{
    Component, Components, Entity, EntityId, GameValue, LightKind, Outcome, Pose, Viewpoint, refuse,
};
use glam::DVec3;

use crate::commands::admission::{editable_roots, on_selection};
use crate::interaction::action::{Action, action};
use crate::viewport::placing::{clear_of_surface_in_view, facing_away, spot_in_view};
use crate::viewport::sight::select_made;
use crate::{Context, Slot, set_property};

macro_rules! furnishing {
    ($id:literal, $label:literal, $component:ident, $light:ident) => {
        action($id, $label, |cx| create_with(cx, Component::$component, LightKind::$light))
    };
}

pub(crate) const POINT_LIGHT: Action = furnishing!("create.point_light", "Point Light", Light, Point);
pub(crate) const SPOT_LIGHT: Action = furnishing!("create.spot_light", "Spot Light", Light, Spot);
pub(crate) const NEW_CAMERA: Action =
    furnishing!("create.camera", "Camera", Camera, Point).about("It is made where the view is.");
pub(crate) const PLAYER_START: Action = furnishing!("create.player_start", "Player Start", PlayerStart, Point);
pub(crate) const PROBE: Action =
    furnishing!("create.probe", "Reflection Probe", Probe, Point).about("Glossy surfaces near it reflect the level.");
pub(crate) const RESET_TRANSFORM: Action = on_selection("transform.reset", "Reset Transform", reset_transforms)
    .about("Go back to the parent's origin, unturned.");
pub(crate) const LOOK_THROUGH: Action = action("camera.look_through", "Look Through", look_through_camera)
    .requires(has_camera)
    .about("Put the view where the selected camera is.")
    .read_only();
pub(crate) const MOVE_TO_VIEW: Action = action("camera.move_to_view", "Move to View", move_camera_to_view)
    .requires(has_camera)
    .about("Put the selected camera where the view is.");
pub(crate) const STARTUP: Action = action("camera.startup", "Startup Camera", toggle_startup_camera)
    .requires(has_camera)
    .about("Play starts from it when there is no Player Start.")
    .on_when(|cx| single_camera(cx).is_ok_and(|id| cx.level().world().startup_camera == Some(id)));

/// Metres above the floor that a new light or probe hangs. A room of the usual height has space for it.
const HANGING: f64 = 2.25;

/// `kind` counts only for a light.
pub(crate) fn create_with(cx: &mut Context, component: Component, kind: LightKind) -> Outcome {
    let mut components = Components::default();
    components.set(component, true);
    components.light.iter_mut().for_each(|light| light.kind = kind);
    let (viewpoint, parent) = (cx.view.viewpoint(), cx.open_group());
    let hanging = || clear_of_surface_in_view(cx, if component == Component::Light { HANGING } else { 1.5 });
    let pose = match component {
        Component::Camera => Pose { translation: viewpoint.eye, rotation: viewpoint.rotation() },
        Component::PlayerStart => Pose { translation: spot_in_view(cx, DVec3::ONE), rotation: facing_away(cx) },
        Component::Light if kind == LightKind::Spot => Pose::at(hanging()).with_degrees(DVec3::NEG_X * 90.0),
        _ => Pose::at(hanging()),
    };
    cx.require_editable(parent)?;
    let id = cx.perform(&format!("Create {}", component.label()), |edit| {
        let id = edit.create(Entity { parent, components: components.shared(), ..Entity::empty() })?;
        edit.set_world_pose(id, pose).map(|()| id)
    })?;
    // A camera is made at the eye, as its action says.
    if component == Component::Camera {
        cx.select_result([id])
    } else {
        select_made(cx, [id])
    }
    Ok(())
}

pub(crate) fn single_camera(cx: &Context) -> Outcome<EntityId> {
    match cx.selection().only().and_then(|id| cx.level().get(id)) {
        Some(entity) if entity.components().camera.is_some() => Ok(entity.id),
        _ => refuse!("Select one camera first."),
    }
}

pub(crate) fn toggle_startup_camera(cx: &mut Context) -> Outcome {
    let camera = Some(single_camera(cx)?);
    let value = Value::Reference(camera.filter(|_| camera != cx.level().world().startup_camera));
    set_property(cx, Slot::World(Path::parse("startup_camera")?), &value)
}

/// Every entity that has the component of this key.
pub fn entities_with(cx: &Context, key: &str) -> Vec<EntityId> {
    let fixtures = cx.scene().fixtures_where(|_| true).into_iter().map(|(id, _)| id).chain(cx.scene().logic());
    let fixtures = std::collections::BTreeSet::from_iter(fixtures).into_iter().filter_map(|id| cx.level().get(id));
    fixtures.filter(|entity| entity.components().present().any(|it| it.key() == key)).map(|entity| entity.id).collect()
}

pub(crate) fn look_through_camera(cx: &mut Context) -> Outcome {
    let pose = cx.level().world_pose(single_camera(cx)?);
    cx.set_viewpoint(Viewpoint::from_pose(pose, cx.view.viewpoint().distance));
    Ok(())
}

pub(crate) fn move_camera_to_view(cx: &mut Context) -> Outcome {
    let (camera, viewpoint) = (single_camera(cx)?, cx.view.viewpoint());
    cx.require_editable([camera])?;
    cx.perform("Move to View", |edit| {
        edit.set_world_pose(camera, Pose { translation: viewpoint.eye, rotation: viewpoint.rotation() })
    })
}

pub(crate) fn reset_transforms(cx: &mut Context) -> Outcome {
    let roots = editable_roots(cx)?;
    let reset = |entity: &mut Entity| {
        entity.pose = Pose::IDENTITY;
        Ok(())
    };
    cx.perform("Reset Transform", |edit| roots.into_iter().try_for_each(|id| edit.edit(id, reset)))
}

/// Takes the row `old` out of an entity's Properties and puts `new` in, as one undo entry. The component is added if need be.
pub fn edit_game_property(
    cx: &mut Context,
    id: EntityId,
    old: Option<&str>,
    new: Option<(&str, GameValue)>,
) -> Outcome {
    cx.require_editable([id])?;
    cx.perform(if new.is_some() { "Set Property" } else { "Remove Property" }, |edit| {
        edit.edit(id, |entity| {
            entity.edit_components(|components| {
                let replaced = old.and_then(|key| components.properties.as_mut()?.remove(key));
                let Some((key, value)) = new else { return Ok(()) };
                let clashes = components.properties.get_or_insert_default().insert(key.into(), value).is_some();
                if clashes && replaced.is_some() {
                    refuse!("There is already a property \"{key:.80}\".");
                }
                Ok(())
            })
        })
    })
}

fn has_camera(cx: &Context) -> Outcome {
    single_camera(cx).map(drop)
}
