//! A poly has no list of walls. One is found where it is needed: an upright face, and the face behind it.

use blockyard_geometry::modeling::{ElementKind, Picked, coplanar};
use blockyard_geometry::{Bounds, Ray};
use blockyard_level::{Poly, Pose, round_lengths};
use glam::{DMat3, DQuat, DVec2, DVec3};

use crate::document::walls::Wall;

/// The most that the normal of a wall's face points up or down.
const LEAN: f64 = 0.5;

/// Where a ray's whole line comes out of the poly, and through which face.
fn exits(poly: &Poly, ray: Ray) -> impl Iterator<Item = (f64, usize)> {
    (0..poly.faces().count()).flat_map(move |face| {
        let crossings = poly.triangles()[poly.faces().triangles(face)]
            .iter()
            .filter_map(move |it| ray.crossing(it.map(|vertex| poly.vertices()[vertex])));
        crossings.filter(|(_, is_front)| !is_front).map(move |(distance, _)| (distance, face))
    })
}

/// The face nearest to `point` that looks along `way`, within a distance.
pub(crate) fn face_toward(poly: &Poly, point: DVec3, way: DVec3, reach: f64) -> Option<usize> {
    let near = exits(poly, Ray { origin: point, direction: way }).filter(|(distance, _)| distance.abs() <= reach);
    near.min_by(|a, b| a.0.abs().total_cmp(&b.0.abs())).map(|(_, face)| face)
}

/// The wall of which `front` is one face, as thick as it is where an opening of `size` would be nearest to `point`.
pub(crate) fn wall_behind(poly: &Poly, front: usize, point: DVec3, size: DVec2) -> Option<Wall> {
    let out = Some(poly.normal(front)).filter(|normal| normal.y.abs() < LEAN)?.with_y(0.0).normalize();
    let rotation = DQuat::from_mat3(&DMat3::from_cols(DVec3::Y.cross(out), DVec3::Y, out));
    let (frame, into) = (Pose { translation: DVec3::ZERO, rotation }, rotation.conjugate());
    let extent = |face: usize| {
        let whole = coplanar(poly, &Picked::new(ElementKind::Face, [face]));
        Bounds::around(whole.vertices(poly).into_iter().map(|vertex| into * poly.vertices()[vertex]))
    };
    let depth = |face: usize, at: DVec2| {
        let (normal, middle) = (into * poly.normal(face), into * poly.middle(face));
        middle.z - (at - middle.truncate()).dot(normal.truncate()) / normal.z
    };
    let within = |bounds: Bounds| {
        (into * point).truncate().min(bounds.max.truncate() - size / 2.0).max(bounds.min.truncate() + size / 2.0)
    };
    let outer = extent(front)?;
    let start = frame.point(within(outer).extend(depth(front, within(outer))));
    let behind = exits(poly, Ray { origin: start, direction: -out }).filter(|(distance, _)| *distance > 1e-4);
    let (_, back) =
        behind.min_by(|a, b| a.0.total_cmp(&b.0)).filter(|(_, face)| poly.normal(*face).dot(out) < -LEAN)?;
    let both = outer.intersection(extent(back)?);
    let corners =
        [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(|share| within(both) + DVec2::from(share) * size);
    let near = corners.iter().map(|at| depth(front, *at)).fold(f64::MIN, f64::max);
    let far = corners.iter().map(|at| depth(back, *at)).fold(f64::MAX, f64::min);
    let ends =
        [both.min.x, both.max.x].map(|x| round_lengths(frame.point(DVec3::new(x, both.min.y, near.midpoint(far)))));
    (ends[0] != ends[1]).then(|| Wall::straight(ends, near - far, both.size().y))
}

/// The walls that an upright box may go through, each with the face on the side that one of the box's axes points to.
pub(crate) fn walls_at(poly: &Poly, pose: Pose, size: DVec3) -> impl Iterator<Item = (usize, Wall)> {
    [2, 0].into_iter().filter(move |_| pose.axis(1).y > 0.999).filter_map(move |through| {
        let front = face_toward(poly, pose.translation, pose.axis(through), size[through] / 2.0 + 1e-3)?;
        Some((front, wall_behind(poly, front, pose.translation, DVec2::new(size[2 - through], size.y))?))
    })
}
