use std::f64::consts::TAU;

use blockyard_level::{Face, FaceId, Piece, Profile, Sweep};
use glam::{DVec2, DVec3};

use crate::Mesh;
use crate::shapes::combine::combined;
use crate::shapes::loft::{loft, side_facing};

const PIPE_SIDES: u32 = 12;
/// To the right from −1 to 1, and up from 0 to 1.
pub(super) const SQUARE: [DVec2; 4] =
    [DVec2::new(-1.0, 0.0), DVec2::new(1.0, 0.0), DVec2::new(1.0, 1.0), DVec2::new(-1.0, 1.0)];

/// With `has_own_faces`, the left and the right of each segment are told apart.
pub(super) fn piece_mesh(piece: &Piece, section: &[DVec2], has_own_faces: bool) -> Mesh {
    let rings = piece.rings.iter().map(|ring| {
        Vec::from_iter(
            section
                .iter()
                .map(|at| ring.at + DVec3::new(ring.across.x * at.x, piece.height * at.y, ring.across.y * at.x)),
        )
    });
    loft(&Vec::from_iter(rings), |[ring, corner], normal| {
        let (side, right) = (side_facing(normal), section[corner].x + section[(corner + 1) % section.len()].x);
        match has_own_faces && right.abs() > 1e-9 {
            true => Face { id: FaceId::own(2 * piece.rings[ring].segment + usize::from(right > 0.0)), side },
            false => side.into(),
        }
    })
}

pub(super) fn mesh(sweep: &Sweep) -> Mesh {
    let round = (0..PIPE_SIDES).map(|side| DVec2::from_angle(f64::from(side) / f64::from(PIPE_SIDES) * TAU));
    let section = if sweep.profile == Profile::Pipe {
        round.map(|at| at.with_y(at.y / 2.0 + 0.5)).collect()
    } else {
        Vec::from(SQUARE)
    };
    let (pieces, meshes) =
        (sweep.pieces(), |all: &[Piece]| Vec::from_iter(all.iter().map(|it| piece_mesh(it, &section, true))));
    let mut mesh = combined(meshes(&pieces.joined), meshes(&pieces.hollow));
    meshes(&pieces.apart).into_iter().for_each(|post| mesh.append(post));
    mesh
}
