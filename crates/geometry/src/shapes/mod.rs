//! The closed mesh of each shape, about the centre of its box.

mod arch;
mod block;
mod convex;
mod cylinder;
mod prism;
mod ramp;
mod stairs;

pub(crate) mod room;

use blockyard_level::{Shape, Solid};

use crate::Mesh;

pub fn solid_mesh(solid: &Solid) -> Mesh {
    let size = solid.size;
    let mesh = match solid.shape {
        Shape::Block(block) => block::mesh(size, block),
        Shape::Room(room) => room::mesh(size, room),
        Shape::Ramp(_) => ramp::mesh(size),
        Shape::Stairs(steps) => stairs::mesh(size, steps.count(size.y)),
        Shape::Cylinder(cylinder) => cylinder::mesh(size, cylinder.sides),
        Shape::Arch(arch) => arch::mesh(size, arch),
        Shape::Convex(ref convex) => convex::mesh(size, convex),
    };
    mesh.with_creases()
}
