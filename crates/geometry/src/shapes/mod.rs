//! The closed mesh of each shape, about the centre of its box.

mod arch;
mod block;
pub(crate) mod combine;
mod convex;
mod cylinder;
mod loft;
mod plan;
pub(crate) mod poly;
mod prism;
mod ramp;
mod roof;
mod round;
mod spiral;
mod stairs;
mod sweep;

mod room;

use blockyard_level::{Plan, Room, Shape, Solid};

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
        Shape::Plan(ref plan) => plan::mesh(plan),
        Shape::Sweep(ref sweep) => sweep::mesh(sweep),
        Shape::Spiral(spiral) => spiral::mesh(spiral),
        Shape::Roof(ref roof) => roof::mesh(roof, size.y),
        Shape::Sphere(sphere) => round::sphere(size, sphere.sides),
        Shape::Dome(dome) => round::dome(size, dome.sides),
        Shape::Cone(cone) => round::cone(size, cone.sides),
        Shape::Tube(tube) => round::tube(size, tube),
        Shape::Poly(ref poly) => poly::mesh(poly),
    };
    centred(mesh, solid)
}

fn centred(mut mesh: Mesh, solid: &Solid) -> Mesh {
    mesh.positions.iter_mut().for_each(|at| *at -= solid.centre());
    match solid.shape {
        // The pieces of a curve, and the halves of one that climbs, should read as one surface.
        Shape::Sweep(_) | Shape::Spiral(_) => mesh.with_creases_past(0.97),
        Shape::Poly(_) => mesh,
        _ => mesh.with_creases(),
    }
}

/// For a room that has a ceiling: the rest of it, and that.
pub(crate) fn walls_and_ceiling(solid: &Solid) -> Option<[Mesh; 2]> {
    let apart = match solid.shape {
        Shape::Room(room) if room.ceiling => {
            [room::mesh(solid.size, Room { ceiling: false, ..room }), room::ceiling(solid.size, room)]
        }
        Shape::Plan(ref plan) if plan.ceiling && plan.wall > 0.0 => {
            [plan::mesh(&Plan { ceiling: false, ..plan.clone() }), plan::ceiling(plan)]
        }
        _ => return None,
    };
    Some(apart.map(|mesh| centred(mesh, solid)))
}
