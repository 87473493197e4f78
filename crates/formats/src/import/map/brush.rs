//! A brush's planes to a solid.

use blockyard_geometry::Bounds;
use blockyard_level::limits::{MAX_DISTANCE, MAX_SIDE, MIN_SIDE};
use blockyard_level::{Convex, Outcome, Refusal, Shape, Solid, refuse, round_lengths};
use glam::DVec3;

use super::parse::Face;
use super::units::to_metres;

/// Map units. Corners nearer than this are one, and a corner this near a plane is on it.
const NEAR: f64 = 1e-4;

/// The solid, and where its centre is.
pub(super) fn solid_of(faces: &[Face], units_per_metre: f64) -> Outcome<(Solid, DVec3)> {
    let reach = 2.0 * MAX_DISTANCE * units_per_metre;
    let mut corners: Vec<DVec3> = Vec::new();
    for corner in faces.iter().flat_map(|face| polygon(face, faces, reach)) {
        let corner = corner.map(|part| if (part - part.round()).abs() < NEAR { part.round() } else { part });
        if corners.iter().all(|known| !known.abs_diff_eq(corner, 10.0 * NEAR)) {
            corners.push(corner);
        }
    }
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
        return Ok((Solid::block(size), centre));
    }
    let points = corners.into_iter().map(|corner| round_lengths(corner - centre)).collect();
    let convex = Convex::new(points).map_err(|_| Refusal("it is flat, or has more than 1,024 corners".into()))?;
    Ok((Solid::new(size, Shape::Convex(convex)), centre))
}

/// What the other planes leave of a huge square on this one. Clipping stays exact where planes are nearly parallel.
fn polygon(face: &Face, all: &[Face], reach: f64) -> Vec<DVec3> {
    let (across, up) = face.normal.any_orthonormal_pair();
    let square = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];
    let mut polygon: Vec<_> = square.map(|(x, y)| face.normal * face.distance + (across * x + up * y) * reach).into();
    for other in all {
        let height = |point: DVec3| point.dot(other.normal) - other.distance;
        if polygon.iter().all(|point| height(*point) <= NEAR) {
            continue;
        }
        let mut kept = Vec::new();
        for (from, to) in polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1)) {
            let (start, end) = (height(from), height(to));
            kept.extend((start <= NEAR).then_some(from));
            if start.min(end) < -NEAR && start.max(end) > NEAR {
                kept.push(from + (to - from) * (start / (start - end)));
            }
        }
        polygon = kept;
    }
    polygon
}
