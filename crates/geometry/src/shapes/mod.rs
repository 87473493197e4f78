//! The closed mesh of each shape, about the centre of its box.

mod block;
mod convex;
mod prism;
pub(crate) mod room;

use blockyard_level::{Shape, Solid};

use crate::Mesh;

#[deny(clippy::wildcard_enum_match_arm)]
pub fn solid_mesh(solid: &Solid) -> Mesh {
    let size = solid.size;
    let mesh = match solid.shape {
        Shape::Block(block) => block::mesh(size, block),
        Shape::Room(room) => room::mesh(size, room),
        Shape::Ramp => prism::ramp(size),
        Shape::Stairs(steps) => prism::stairs(size, steps.count(size.y)),
        Shape::Cylinder { sides } => prism::cylinder(size, sides),
        Shape::Arch(arch) => prism::arch(size, arch),
        Shape::Convex(ref convex) => convex::mesh(size, convex),
        _ => unreachable!("the lint above names any shape that is left out"),
    };
    mesh.with_creases()
}
