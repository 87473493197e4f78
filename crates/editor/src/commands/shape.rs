//! Changes to a solid's shape. Each adds one line to its log, unless it changes nothing.

use blockyard_level::limits::MAX_SIDE;
use blockyard_level::property::{Path, Value};
use blockyard_level::{EntityId, Face, Outcome, Pose, Shape, Solid, Transaction, format_number, refuse, round_length};

use crate::Editor;
use crate::wall_opening::carrying_openings;

/// Moves one face. The opposite face stays where it is, and so do the solid's children but for its openings.
pub(crate) fn extrude(edit: &mut Transaction, id: EntityId, face: Face, distance: f64) -> Outcome {
    if round_length(distance) == 0.0 {
        return Ok(());
    }
    carrying_openings(edit, id, |edit| move_face(edit, id, face, distance))
}

fn move_face(edit: &mut Transaction, id: EntityId, face: Face, distance: f64) -> Outcome {
    let children: Vec<_> = edit.children(Some(id)).iter().map(|child| (child, edit.world_pose(child))).collect();
    edit.edit_solid(id, |solid| {
        let (mut size, side) = (solid.size, solid.size[face.axis()]);
        size[face.axis()] = round_length(side + distance);
        let shortest = solid.shape.least_size()[face.axis()];
        if !(shortest..=MAX_SIDE).contains(&size[face.axis()]) {
            let [shortest, least, most] = [shortest, shortest - side, MAX_SIDE - side].map(format_number);
refuse!("The amount must be between {least} m and {most} m, which keeps the side from {shortest} m to 100 km long.");
}
        solid.resize(size);
        solid.note(format!("Extrude {} {} m", face.label(), format_number(distance)));
        Ok(())
    })??;
    edit.set_world_pose(id, edit.world_pose(id) * Pose::at(face.normal() * distance / 2.0))?;
    children.into_iter().try_for_each(|(child, pose)| edit.set_world_pose(child, pose))
}

pub(crate) fn set_inset(edit: &mut Transaction, id: EntityId, face: Face, amount: f64) -> Outcome {
    let path = Path { part: Some(face.index()), ..Path::parse("block.insets")? };
    edit.edit(id, |entity| path.set(entity, &Value::Number(amount)))
}

pub(crate) fn set_bevel(edit: &mut Transaction, id: EntityId, amount: f64) -> Outcome {
    edit.edit(id, |entity| Path::parse("block.bevel")?.set(entity, &Value::Number(amount)))
}

impl Editor {
    pub(crate) fn reset_shapes(&mut self) -> Outcome {
        self.editable_roots()?;
        let selection = self.selection.clone();
        let reset = |solid: &mut Solid| {
            if !solid.has_shape_of(&Solid::block(Solid::DEFAULT_SIZE)) {
                (solid.size, solid.shape) = (Solid::DEFAULT_SIZE, Shape::Block(Default::default()));
                solid.note("Reset shape".into());
            }
        };
        self.perform("Reset Shape", |edit| {
            selection.ids().try_for_each(|id| carrying_openings(edit, id, |edit| edit.edit_solid(id, reset)))
        })
    }
}
