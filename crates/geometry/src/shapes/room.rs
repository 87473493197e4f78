//! A room's mesh. Both sides of a wall belong to the side of the box that the wall is on.

use blockyard_level::{Room, Side};
use glam::DVec3;

use crate::shapes::block::corners_of;
use crate::{Bounds, Mesh};

pub(crate) fn mesh(size: DVec3, room: Room) -> Mesh {
    let [min, max] = room.inside(size);
    let positions = [Bounds::centred(DVec3::ZERO, size).corners(), Bounds { min, max }.corners()].concat();
    let mut mesh = Mesh { positions, ..Mesh::default() };
    for side in Side::ALL {
        let outer = corners_of(side).map(|corner| corner as u32);
        let mut inner = outer.map(|corner| corner + 8);
        if (side == Side::NegY && !room.floor) || (side == Side::PosY && !room.ceiling) {
            for (this, next) in [(0, 1), (1, 2), (2, 3), (3, 0)] {
                mesh.add_polygon(&[outer[this], outer[next], inner[next], inner[this]], Some(side.into()));
            }
        } else {
            inner.reverse();
            mesh.add_polygon(&outer, Some(side.into()));
            mesh.add_polygon(&inner, Some(side.into()));
        }
    }
    mesh
}

/// The ceiling alone, between the walls. Only its underside belongs to a face.
pub(crate) fn ceiling(size: DVec3, room: Room) -> Mesh {
    let [low, high] = room.inside(size);
    let slab = Bounds { min: low.with_y(high.y), max: high.with_y(size.y / 2.0) };
    let mut mesh = Mesh { positions: slab.corners().into(), ..Mesh::default() };
    for side in Side::ALL {
        mesh.add_polygon(
            &corners_of(side).map(|corner| corner as u32),
            (side == Side::NegY).then_some(Side::PosY.into()),
        );
    }
    mesh
}
