//! A room's mesh. Both sides of a wall belong to the side of the box that the wall is on.

use blockyard_level::{Face, Room};
use glam::DVec3;

use super::block::corners_of;
use crate::{Bounds, Mesh};

pub(crate) fn mesh(size: DVec3, room: Room) -> Mesh {
    let [min, max] = room.inside(size);
    let positions = [Bounds::centred(DVec3::ZERO, size).corners(), Bounds { min, max }.corners()].concat();
    let mut mesh = Mesh { positions, ..Mesh::default() };
    for face in Face::ALL {
        let outer = corners_of(face).map(|corner| corner as u32);
        let mut inner = outer.map(|corner| corner + 8);
        if (face == Face::NegY && !room.floor) || (face == Face::PosY && !room.ceiling) {
            for (this, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
                mesh.add_polygon(&[outer[this], outer[next], inner[next], inner[this]], Some(face));
            }
        } else {
            inner.reverse();
            mesh.add_polygon(&outer, Some(face));
            mesh.add_polygon(&inner, Some(face));
        }
    }
    mesh
}

/// The ceiling alone, between the walls. Only its underside belongs to a face.
pub(crate) fn ceiling(size: DVec3, room: Room) -> Mesh {
    let [low, high] = room.inside(size);
    let slab = Bounds { min: low.with_y(high.y), max: high.with_y(size.y / 2.0) };
    let mut mesh = Mesh { positions: slab.corners().into(), ..Mesh::default() };
    for face in Face::ALL {
        mesh.add_polygon(&corners_of(face).map(|corner| corner as u32), (face == Face::NegY).then_some(Face::PosY));
    }
    mesh.with_creases()
}
