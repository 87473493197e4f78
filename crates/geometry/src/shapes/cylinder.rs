use std::f64::consts::TAU;

use blockyard_level::{Face, FaceId, Side};
use glam::{DVec2, DVec3};

use crate::Mesh;
use crate::shapes::prism::Prism;

/// As Z and X, filling a square from −0.5 to 0.5.
pub(super) fn unit_outline(sides: u32) -> Vec<DVec2> {
    // A flat side faces +Z, so every count is symmetric about X.
    let round: Vec<_> =
        (0..sides).map(|side| DVec2::from_angle((f64::from(side) + 0.5) / f64::from(sides) * TAU)).collect();
    let (low, high) = round.iter().fold((DVec2::ONE, -DVec2::ONE), |(low, high), at| (low.min(*at), high.max(*at)));
    // Rounding makes the corners that should line up do so exactly.
    round.iter().map(|at| (((at - low) / (high - low) - 0.5) * 1e12).round() / 1e12).collect()
}

pub(super) fn mesh(size: DVec3, sides: u32) -> Mesh {
    let outline = unit_outline(sides).into_iter().map(|at| at * DVec2::new(size.z, size.x)).collect();
    Prism::fanned(1, outline).mesh(size, |strip, normal| Face {
        id: FaceId::own((strip + 1) % sides as usize),
        side: Side::toward(normal * size * DVec3::new(1.0, 1.0, 1.001)),
    })
}
