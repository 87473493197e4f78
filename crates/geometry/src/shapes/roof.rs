//! A roof is a slab with a wedge taken off over each of its eaves.

use blockyard_level::{Plan, Roof, Side, Slope};
use glam::DVec3;

use crate::Mesh;
use crate::shapes::combine::combined;
use crate::shapes::loft::loft;
use crate::shapes::plan;

/// Metres that a wedge reaches past the eaves, so that no face of it lies in theirs.
const CLEARANCE: f64 = 0.01;

pub(super) fn mesh(roof: &Roof, height: f64) -> Mesh {
    let (eaves, rise) = (roof.eaves(), roof.pitch.to_radians().tan());
    let (slopes, reach) = roof.slopes(&eaves);
    let wedge = |Slope { edge, flare }: Slope| {
        let along = (edge[1] - edge[0]).normalize();
        let end = |end: usize, way: f64| {
            // Two meet along a valley, and must overlap by a hair.
            let past = if flare[end] > 0.0 { 2e-5 } else { CLEARANCE };
            let corner = |depth: f64, over: f64| {
                let at = edge[end] + along.perp() * depth + along * way * (past + flare[end] * depth);
                DVec3::new(at.x, roof.thickness + rise * over, at.y)
            };
            vec![corner(-CLEARANCE, -CLEARANCE), corner(reach + 0.1, reach + 0.1), corner(-CLEARANCE, reach + 0.1)]
        };
        loft(&[end(0, -1.0), end(1, 1.0)], |_, _| Side::PosY.into())
    };
    let wedges = slopes.into_iter().map(wedge).collect();
    let mut mesh = combined(vec![plan::mesh(&Plan::slab(eaves, height))], wedges);
    mesh.triangles.iter_mut().for_each(|triangle| triangle.face = triangle.face.map(|face| face.side.into()));
    mesh
}
