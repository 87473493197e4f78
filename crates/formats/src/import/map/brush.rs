//! A brush's planes to a solid.

use blockyard_geometry::{Bounds, face_polygon};
use blockyard_level::limits::{MAX_DISTANCE, MAX_SIDE, MIN_SIDE};
use blockyard_level::quake::to_metres;
use blockyard_level::{Convex, Outcome, Refusal, Shape, Solid, refuse, round_lengths};
use glam::DVec3;

use super::parse::Face;

/// Map units. Corners nearer than this are one, and a corner this near a plane is on it.
const NEAR: f64 = 1e-4;

pub(super) struct Brush<'a> {
    pub(super) solid: Solid,
    pub(super) centre: DVec3,
    pub(super) faces: Vec<Face<'a>>,
    /// Its corners are whole units, and so give its planes exactly.
    pub(super) is_on_grid: bool,
}

pub(super) fn brush_of(faces: Vec<Face>, units_per_metre: f64) -> Outcome<Brush> {
    let (planes, reach) = (Vec::from_iter(faces.iter().map(|face| face.plane)), 2.0 * MAX_DISTANCE * units_per_metre);
    let mut corners: Vec<DVec3> = Vec::new();
    for corner in planes.iter().flat_map(|plane| face_polygon(plane, &planes, (DVec3::ZERO, reach), NEAR)) {
        let corner = corner.map(|part| if (part - part.round()).abs() < NEAR { part.round() } else { part });
        if corners.iter().all(|known| !known.abs_diff_eq(corner, 10.0 * NEAR)) {
            corners.push(corner);
        }
    }
    // The same brush is then the same solid, in whatever order its faces come.
    corners.sort_by(|a, b| a.to_array().partial_cmp(&b.to_array()).unwrap_or(std::cmp::Ordering::Equal));
    let is_on_grid = corners.iter().all(|corner| *corner == corner.round());
    let corners: Vec<_> = corners.into_iter().map(|corner| to_metres(corner, units_per_metre)).collect();
    let bounds = Bounds::around(corners.iter().copied()).ok_or_else(|| Refusal("its faces enclose nothing".into()))?;
    let (centre, size) = (round_lengths(bounds.centre()), round_lengths(bounds.size()));
    if size.max_element() > MAX_SIDE || centre.length() > MAX_DISTANCE {
        refuse!("it is not closed, or is longer than 100 km or further out than 1,000 km");
    }
    if size.min_element() < MIN_SIDE {
        refuse!("it is thinner than a millimetre");
    }
    let is_box = bounds.corners().iter().all(|own| corners.iter().any(|corner| corner.abs_diff_eq(*own, 1e-6)));
    if is_box {
        return Ok(Brush { solid: Solid::block(size), centre, faces, is_on_grid });
    }
    let points = corners.into_iter().map(|corner| round_lengths(corner - centre)).collect();
    let convex = Convex::new(points).map_err(|_| Refusal("it is flat, or has more than 1,024 corners".into()))?;
    Ok(Brush { solid: Solid::new(size, Shape::Convex(convex)), centre, faces, is_on_grid })
}

impl Brush<'_> {
    /// Three points on each, about its centre.
    pub(super) fn planes(&self, units_per_metre: f64) -> Vec<[DVec3; 3]> {
        self.faces
            .iter()
            .map(|face| face.plane.points.map(|point| tidy(to_metres(point, units_per_metre) - self.centre)))
            .collect()
    }
}

/// Without float noise, and still exact enough to give a map's numbers back.
pub(super) fn tidy(point: DVec3) -> DVec3 {
    (point * 1e12).round() / 1e12 + 0.0
}
