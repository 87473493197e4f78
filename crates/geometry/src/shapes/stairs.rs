use blockyard_level::Side;
use glam::{DVec2, DVec3};

use crate::Mesh;
use crate::shapes::prism::Prism;

pub(super) fn mesh(size: DVec3, steps: u32) -> Mesh {
    let whole = DVec2::new(size.y, size.z);
    let at = |rises: u32, runs: u32| (DVec2::new(rises.into(), runs.into()) / f64::from(steps) - 0.5) * whole;
    let treads = (0..steps).flat_map(|run| [at(steps - run, run), at(steps - run, run + 1)]);
    Prism::fanned(0, [at(0, 0)].into_iter().chain(treads).chain([at(0, steps)]).collect())
        .mesh(size, |_, normal| Side::toward(normal).into())
}
