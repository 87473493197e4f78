use glam::DVec3;

use crate::shapes::parameters::Parameters;

/// Rises toward −Z.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ramp;

impl Parameters for Ramp {
    const KEY: &str = "ramp";
    const LABEL: &str = "Ramp";

    fn fitted_to(_: DVec3) -> Option<Self> {
        Some(Self)
    }

    fn file_bytes(&self) -> u64 {
        0
    }

    fn triangles(&self, _: DVec3) -> u64 {
        8
    }
}
