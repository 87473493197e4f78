use glam::DVec3;

/// Z is up in a map.
pub(super) fn to_metres(point: DVec3, units_per_metre: f64) -> DVec3 {
    DVec3::new(point.x, point.z, -point.y) / units_per_metre + 0.0
}
