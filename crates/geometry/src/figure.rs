//! What stands in for an enemy, and for a pickup that has no shape of its own.

use blockyard_level::{Block, Entity, FaceId, MaterialId, Paint, Poly, Shape, Solid, World};
use glam::DVec3;

use crate::Bounds;

/// The centre and the size of each box, in a figure that is 1.8 m tall. None may touch another.
const BOXES: [([f64; 3], [f64; 3]); 7] = [
    ([0.0, 1.68, -0.135], [0.2, 0.07, 0.04]),
    ([0.0, 1.66, 0.0], [0.24, 0.28, 0.22]),
    ([0.0, 1.2, 0.0], [0.42, 0.6, 0.24]),
    ([-0.27, 1.16, 0.0], [0.1, 0.66, 0.13]),
    ([0.27, 1.4, -0.24], [0.1, 0.13, 0.66]),
    ([-0.115, 0.445, 0.0], [0.18, 0.89, 0.2]),
    ([0.115, 0.445, 0.0], [0.18, 0.89, 0.2]),
];
const SIDES: [[usize; 4]; 6] = [[1, 3, 7, 5], [0, 4, 6, 2], [2, 6, 7, 3], [0, 1, 5, 4], [4, 5, 7, 6], [0, 2, 3, 1]];
const RED: u64 = 5;
const YELLOW: u64 = 6;

/// In the entity's own frame.
pub(crate) fn figure_of(entity: &Entity, world: &World) -> Option<Solid> {
    let [red, yellow] = [RED, YELLOW].map(|id| MaterialId::new(id).ok());
    if entity.components().enemy.is_none() {
        let token = Solid::new(DVec3::splat(0.4), Shape::Block(Block { bevel: 0.12, ..Block::default() }));
        return entity.components().pickup.map(|_| Solid { paint: Paint::new(yellow, []), ..token });
    }
    let corners = BOXES.iter().flat_map(|(centre, size)| Bounds::centred((*centre).into(), (*size).into()).corners());
    let corners = Vec::from_iter(corners.map(|corner| corner * world.player.height / 1.8 + entity.feet(world)));
    let faces = (0..BOXES.len()).flat_map(|place| SIDES.map(|side| Vec::from(side.map(|corner| 8 * place + corner))));
    let visor = (0..SIDES.len()).filter_map(|face| Some((FaceId::own(face), yellow?)));
    let shape = Shape::Poly(Poly::new(&corners, faces.collect()).ok()?);
    Some(Solid { paint: Paint::new(red, visor), ..Solid::new(DVec3::ONE, shape) })
}
