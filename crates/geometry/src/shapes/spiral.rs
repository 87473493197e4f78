use blockyard_level::{Piece, Ring, Spiral};
use glam::{DVec2, DVec3};

use crate::Mesh;
use crate::shapes::combine::combined;
use crate::shapes::sweep::{SQUARE, piece_mesh};

/// Degrees that one flat of a step's edge turns by, at most.
const FINEST_TURN: f64 = 12.0;
/// Metres.
const THICKEST_TREAD: f64 = 0.1;

pub(super) fn mesh(Spiral { radius, inner, height, turn, steps, open }: Spiral) -> Mesh {
    // With none at all, every step would meet in one line.
    let inner = inner.max(radius * 1e-3);
    let (rise, sweep) = (height / f64::from(steps), turn / f64::from(steps));
    let flats = (sweep.abs() / FINEST_TURN).ceil() as u32;
    let step = |step: u32| {
        let (top, is_overhead) = (rise * f64::from(step + 1), sweep.abs() * f64::from(step + 1) > 360.0 + 1e-9);
        let depth = if open {
            THICKEST_TREAD.min(rise * 0.8)
        } else if is_overhead {
            2.0 * rise
        } else {
            top
        };
        let ring = |flat: u32| {
            let angle = turn * f64::from(step * flats + flat) / f64::from(steps * flats);
            let out = DVec2::from(angle.rem_euclid(360.0).to_radians().sin_cos());
            let middle = out * radius.midpoint(inner);
            Ring { at: DVec3::new(middle.x, top - depth, middle.y), across: out * (radius - inner) / 2.0, segment: 0 }
        };
        piece_mesh(&Piece { rings: (0..=flats).map(ring).collect(), height: depth }, &SQUARE, false)
    };
    combined((0..steps).map(step).collect(), Vec::new())
}
