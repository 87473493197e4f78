use blockyard_geometry::Bounds;
use blockyard_level::{Entity, EntityId, Outcome, Paint, Pose, Solid, Transaction};
use glam::{DVec2, DVec3};

use crate::Context;
use crate::interaction::action::{Action, action};
use crate::viewport::picking::surface;
use crate::viewport::placing::offset_onto_surface;
use crate::viewport::sight::select_made;

pub(crate) const BLOCK: Action = action("create.block", "Create Block", create_cube)
    .keys(&["Shift+B"])
    .about("Stand a 2 m cube on the surface in view.");

/// `world` is the pose of the centre of its box.
pub(crate) fn create_solid(
    edit: &mut Transaction,
    parent: Option<EntityId>,
    world: Pose,
    solid: Solid,
) -> Outcome<EntityId> {
    create_at_origin(edit, parent, world * Pose::at(-solid.centre()), solid)
}

pub(crate) fn create_at_origin(
    edit: &mut Transaction,
    parent: Option<EntityId>,
    world: Pose,
    solid: Solid,
) -> Outcome<EntityId> {
    let id = edit.create(Entity { parent, solid: Some(solid), ..Entity::empty() })?;
    edit.set_world_pose(id, world)?;
    Ok(id)
}

/// In a map, where a face must have a texture, a new solid takes that of the surface at `at`.
pub(crate) fn paint_for(cx: &Context, at: DVec2) -> Paint {
    let hit = cx.level().holds_map().then(|| surface(cx, cx.view.ray(at))).flatten();
    let material = hit.and_then(|hit| cx.level().get(hit.id)?.solid.as_ref()?.paint.on(Some(hit.face)));
    Paint::new(material.filter(|id| cx.level().materials().draws(Some(*id))), [])
}

pub(crate) fn create_cube(cx: &mut Context) -> Outcome {
    let (parent, size) = (cx.open_group(), Solid::DEFAULT_SIZE);
    cx.require_editable(parent)?;
    let place = offset_onto_surface(cx, Bounds::centred(DVec3::ZERO, size), cx.aim());
    let cube = Solid { paint: paint_for(cx, cx.aim()), ..Solid::block(size) };
    let id = cx.perform("Create Block", |edit| create_solid(edit, parent, Pose::at(place), cube))?;
    select_made(cx, [id]);
    Ok(())
}
