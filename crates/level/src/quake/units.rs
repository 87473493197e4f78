use glam::DVec3;

/// Z is up in a map.
pub fn to_metres(point: DVec3, units_per_metre: f64) -> DVec3 {
    DVec3::new(point.x, point.z, -point.y) / units_per_metre + 0.0
}

pub fn to_units(point: DVec3, units_per_metre: f64) -> DVec3 {
    DVec3::new(point.x, -point.z, point.y) * units_per_metre + 0.0
}

/// Right and down in a texture that is cast along the nearest axis. A floor wins a tie, and then a wall that faces X.
pub fn paraxial_axes(normal: DVec3) -> [DVec3; 2] {
    match normal.abs().to_array() {
        [x, y, z] if y >= x.max(z) => [DVec3::X, DVec3::Z],
        [x, _, z] if x >= z => [DVec3::NEG_Z, DVec3::NEG_Y],
        _ => [DVec3::X, DVec3::NEG_Y],
    }
}

pub(crate) const SCALES: std::ops::RangeInclusive<f64> = 1.0..=1000.0;

pub fn check_scale(units_per_metre: f64) -> crate::Outcome {
    if SCALES.contains(&units_per_metre) {
        Ok(())
    } else {
        crate::refuse!("A map has from 1 to 1,000 units to the metre.")
    }
}
