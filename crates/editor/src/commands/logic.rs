//! Making the things that act in Play, each ready to try.

use blockyard_geometry::{Bounds, Hit, Ray};
use blockyard_level::{Component, Entity, MaterialId, Outcome, Paint, Pose, ShapeKind, Solid, round_length};
use glam::{DQuat, DVec3};

use crate::Context;
use crate::interaction::action::{Action, action};
use crate::viewport::picking::surface;
use crate::viewport::placing::{clear_of_surface_in_view, facing_away, offset_onto_surface, spot_in_view};
use crate::viewport::sight::select_made;

macro_rules! creates {
    ($id:literal, $component:ident, $about:literal) => {
        action($id, stringify!($component), |cx| create(cx, Component::$component)).about($about)
    };
}

pub(crate) const TRIGGER: Action =
    creates!("create.trigger", Trigger, "An unseen box that reports the player entering and leaving.");
pub(crate) const BUTTON: Action = creates!("create.button", Button, "The player uses it with E or a tap.");
pub(crate) const PICKUP: Action = creates!("create.pickup", Pickup, "It vanishes on touch.");
pub(crate) const ENEMY: Action =
    creates!("create.enemy", Enemy, "A stand-in that spots the player, and that a click defeats.");
pub(crate) const CHECKPOINT: Action =
    creates!("create.checkpoint", Checkpoint, "The player respawns at the latest that they touched.");
pub(crate) const HAZARD: Action = creates!("create.hazard", Hazard, "Touching it respawns the player.");
pub(crate) const TELEPORTER: Action =
    creates!("create.teleporter", Teleporter, "It sends the player to whatever its wire handle is dragged to.");
pub(crate) const LADDER: Action = creates!("create.ladder", Ladder, "Walking into it climbs it.");
pub(crate) const LAUNCHER: Action = creates!("create.launcher", Launcher, "It throws the player along an arc.");
pub(crate) const LABEL: Action = creates!("create.label", Label, "Text in the world, which a wire can also say.");
pub(crate) const VARIABLE: Action = creates!("create.variable", Variable, "A number that wires set and test.");

/// The shape, the size and the built-in material that one starts with, if it has a solid.
fn form_of(component: Component, is_on_wall: bool) -> Option<(ShapeKind, [f64; 3], u64)> {
    Some(match component {
        Component::Trigger => (ShapeKind::Block, [2.0, 2.5, 2.0], 0),
        Component::Button if is_on_wall => (ShapeKind::Block, [0.25, 0.25, 0.125], 5),
        Component::Button => (ShapeKind::Block, [0.25, 1.25, 0.25], 5),
        Component::Checkpoint => (ShapeKind::Cylinder, [1.5, 0.125, 1.5], 7),
        Component::Hazard => (ShapeKind::Block, [2.0, 0.125, 2.0], 5),
        Component::Teleporter => (ShapeKind::Cylinder, [1.5, 0.125, 1.5], 14),
        Component::Launcher => (ShapeKind::Block, [1.5, 0.125, 1.5], 4),
        Component::Ladder => (ShapeKind::Block, [1.0, 3.0, 0.125], 10),
        _ => return None,
    })
}

/// The heights of the floor before a wall, and of the wall's top, if a ladder could join them.
fn climb_at(cx: &Context, wall: Hit) -> Option<[f64; 2]> {
    let bounds = cx.scene().body(wall.id)?.bounds();
    let floor = surface(cx, Ray { origin: wall.point + wall.normal * 0.3, direction: DVec3::NEG_Y });
    Some([floor.map_or(bounds.min.y, |it| it.point.y), bounds.max.y].map(round_length))
        .filter(|[foot, top]| (1.0..=20.0).contains(&(top - foot)))
}

fn create(cx: &mut Context, component: Component) -> Outcome {
    let hangs = matches!(component, Component::Button | Component::Ladder);
    let wall = surface(cx, cx.view.ray(cx.aim())).filter(|hit| hangs && hit.normal.y.abs() < 0.5);
    let rotation = match wall {
        Some(hit) => DQuat::from_rotation_y(hit.normal.x.atan2(hit.normal.z)),
        None if component == Component::Enemy => facing_away(cx) * DQuat::from_rotation_y(std::f64::consts::PI),
        None => facing_away(cx),
    };
    let rungs = wall.filter(|_| component == Component::Ladder).and_then(|hit| climb_at(cx, hit));
    let solid = form_of(component, wall.is_some()).and_then(|(kind, size, material)| {
        let paint = Paint::new(MaterialId::new(material).ok(), []);
        let size = [size[0], rungs.map_or(size[1], |[foot, top]| top - foot), size[2]];
        Some(Solid { paint, cuttable: false, ..Solid::new(size.into(), kind.fitted_to(size.into())?) })
    });
    let translation = match (&solid, component) {
        (Some(solid), _) => {
            offset_onto_surface(cx, Bounds::of_box(Pose { rotation, ..Pose::IDENTITY }, solid.size), cx.aim())
        }
        (None, Component::Enemy) => spot_in_view(cx, DVec3::ONE),
        (None, Component::Pickup) => clear_of_surface_in_view(cx, 0.9),
        (None, _) => clear_of_surface_in_view(cx, 1.75),
    };
    let translation = rungs.map_or(translation, |[foot, top]| translation.with_y(foot.midpoint(top)));
    let mut entity = Entity { parent: cx.open_group(), solid, ..Entity::empty() };
    entity.edit_components(|it| it.set(component, true));
    cx.require_editable(entity.parent)?;
    let id = cx.perform(&format!("Create {}", component.label()), |edit| {
        let id = edit.create(entity)?;
        edit.set_world_pose(id, Pose { translation, rotation }).map(|()| id)
    })?;
    select_made(cx, [id]);
    Ok(())
}
