//! Changes to a solid's shape. Each adds one line to its log, unless it changes nothing.

use blockyard_level::limits::MAX_SIDE;
use blockyard_level::property::{Path, Value};
use blockyard_level::{EntityId, Outcome, Pose, Shape, Side, Solid, Transaction, format_number, refuse, round_length};

use crate::Context;
use crate::commands::admission::{editable_roots, require_solid_selected};
use crate::interaction::action::{Action, action};

pub(crate) const RESET: Action = action("model.reset", "Reset Shape", reset_shapes)
    .requires(require_solid_selected)
    .about("Go back to a plain 2 m cube.");

/// Moves one face. The opposite face stays where it is, and so do the solid's children but for its openings.
pub(crate) fn extrude(edit: &mut Transaction, id: EntityId, face: Side, distance: f64) -> Outcome {
    if round_length(distance) == 0.0 {
        return Ok(());
    }

    let shift = edit.edit_solid(id, |solid| {
        let (mut size, side) = (solid.size, solid.size[face.axis()]);
        size[face.axis()] = round_length(side + distance);
        let shortest = solid.shape.least_size()[face.axis()];
        if !(shortest..=MAX_SIDE).contains(&size[face.axis()]) {
            let [shortest, least, most] = [shortest, shortest - side, MAX_SIDE - side].map(format_number);
            let reason = format!("which keeps the side from {shortest} m to 100 km long");
            refuse!("The amount must be between {least} m and {most} m, {reason}.");
        }
        let opposite = |solid: &Solid| (solid.centre() - face.normal() * solid.size / 2.0) * face.normal().abs();
        let before = opposite(solid);
        solid.resize(size);
        solid.note(format!("Extrude {} {} m", face.label(), format_number(distance)));
        Ok(before - opposite(solid))
    })??;
    shift_alone(edit, id, shift)
}

/// Moves an entity along its own axes, and leaves its children where they are in the world.
pub(crate) fn shift_alone(edit: &mut Transaction, id: EntityId, offset: glam::DVec3) -> Outcome {
    let children: Vec<_> = edit.children(Some(id)).iter().map(|child| (child, edit.world_pose(child))).collect();
    edit.set_world_pose(id, edit.world_pose(id) * Pose::at(offset))?;
    children.into_iter().try_for_each(|(child, pose)| edit.set_world_pose(child, pose))
}

pub(crate) fn set_inset(edit: &mut Transaction, id: EntityId, face: Side, amount: f64) -> Outcome {
    let path = Path { part: Some(face.index()), ..Path::parse("block.insets")? };
    edit.edit(id, |entity| path.set(entity, &Value::Number(amount)))
}

pub(crate) fn set_bevel(edit: &mut Transaction, id: EntityId, amount: f64) -> Outcome {
    edit.edit(id, |entity| Path::parse("block.bevel")?.set(entity, &Value::Number(amount)))
}

pub(crate) fn reset_shapes(cx: &mut Context) -> Outcome {
    editable_roots(cx)?;
    let selection = cx.selection().clone();
    let reset = |solid: &mut Solid| {
        if !solid.has_shape_of(&Solid::block(Solid::DEFAULT_SIZE)) {
            solid.size = Solid::DEFAULT_SIZE;
            solid.reshape(Shape::Block(Default::default()));
            solid.note("Reset shape".into());
        }
    };
    cx.perform("Reset Shape", |edit| {
        selection.ids().try_for_each(|id| {
            let centre = edit.edit_solid(id, |solid| solid.centre())?;
            edit.edit_solid(id, reset).and_then(|()| shift_alone(edit, id, centre))
        })
    })
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OperationKind {
    Extrude,
    Inset,
    Bevel,
}

impl OperationKind {
    pub fn label(self) -> &'static str {
        ["Extrude", "Inset", "Bevel"][self as usize]
    }
}
