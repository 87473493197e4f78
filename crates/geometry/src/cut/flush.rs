//! The boolean kernel is exact, so faces that only nearly coincide would leave slivers. Each cutter's
//! corners are first moved onto, or just clear of, the faces that they nearly lie in.

use glam::DVec3;

use crate::{Bounds, FLUSH, Mesh};

/// A plane, as its normal and its offset.
type Plane = (DVec3, f64);

/// Settles the corners of a cutter against the solid, which comes first in `near`, and against other cutters.
pub(super) fn settle(cutter: &Mesh, points: &mut [DVec3], near: &[&Faces]) {
    square_up(points);
    snap_to_square_planes(points, near);
    clear_slanted_planes(cutter, points, near);
}

/// Moves every face of a cutter outward by at least `margin`.
pub(crate) fn swell(cutter: &Mesh, points: &mut [DVec3], margin: f64) {
    let planes = cutter
        .triangles
        .iter()
        .filter_map(|it| Some((it.corners, plane_of(it.corners.map(|corner| points[corner as usize]))?)));
    let pushes: Vec<_> = planes.flat_map(|(corners, plane)| corners.map(|corner| (corner as usize, plane))).collect();
    push_clear(points, &pushes, &vec![DVec3::ONE; points.len()], margin);
}

/// Whether two faces lie back to back, with nothing between them.
pub(crate) fn has_sheet(mesh: &Mesh) -> bool {
    const OFF_AXIS: DVec3 = DVec3::new(0.81, 0.47, 0.35);
    let faces = mesh.triangles.iter().map(|it| mesh.points(it)).filter_map(|points| Some((plane_of(points)?, points)));
    let (mut fronts, backs): (Vec<_>, Vec<_>) = faces.partition(|((normal, _), _)| normal.dot(OFF_AXIS) > 0.0);
    fronts.sort_by(|a, b| a.0.1.total_cmp(&b.0.1));
    let covers = |[a, b, c]: [DVec3; 3], other: [DVec3; 3]| {
        let (normal, centre) = ((b - a).cross(c - a), other.iter().sum::<DVec3>() / 3.0);
        [(a, b), (b, c), (c, a)].iter().all(|(from, to)| (to - from).cross(centre - from).dot(normal) >= 0.0)
    };
    backs.iter().any(|&((normal, offset), back)| {
        let first = fronts.partition_point(|((_, other), _)| other + offset < -FLUSH / 4.0);
        let mut level_with_it = fronts[first..].iter().take_while(|((_, other), _)| other + offset < FLUSH / 4.0);
        level_with_it
            .any(|&((other, _), front)| other.dot(normal) < -0.999_999 && (covers(front, back) || covers(back, front)))
    })
}

fn plane_of([a, b, c]: [DVec3; 3]) -> Option<Plane> {
    (b - a).cross(c - a).try_normalize().map(|normal| (normal, normal.dot(a)))
}

/// Moves corners, along the axes that are `free` for each, until they are `margin` above their planes.
fn push_clear(points: &mut [DVec3], pushes: &[(usize, Plane)], free: &[DVec3], margin: f64) {
    // At a sharp edge, clearing one plane pushes a corner back toward the other, so it takes some rounds.
    for &(corner, (normal, offset)) in pushes.iter().cycle().take(pushes.len() * 32) {
        let way = normal * free[corner];
        if way.length() > 0.01 {
            points[corner] += way * (margin + offset - normal.dot(points[corner])).max(0.0) / way.length_squared();
        }
    }
}

pub(super) fn bounds_of(points: &[DVec3]) -> Bounds {
    points.iter().copied().map(Bounds::point).reduce(Bounds::union).unwrap_or(Bounds::point(DVec3::ZERO))
}

/// The planes of a mesh's faces, each with its normal pointing away from what will be left.
pub(super) struct Faces {
    pub(super) bounds: Bounds,
    /// For each axis, the sorted places of the planes across it.
    square: [Vec<f64>; 3],
    slanted: Vec<Plane>,
}

impl Faces {
    /// `sign` is one for the solid, and minus one for a cutter.
    pub(super) fn of(mesh: &Mesh, points: &[DVec3], sign: f64) -> Self {
        let mut faces = Self { bounds: bounds_of(points), square: Default::default(), slanted: Vec::new() };
        for [a, b, c] in mesh.triangles.iter().map(|it| it.corners.map(|corner| points[corner as usize])) {
            match square_axis([a, b, c]) {
                Some(axis) => faces.square[axis].push(a[axis]),
                None => {
                    faces.slanted.extend(plane_of([a, b, c]).map(|(normal, offset)| (normal * sign, offset * sign)))
                }
            }
        }
        faces.square.iter_mut().for_each(|places| places.sort_by(f64::total_cmp));
        faces
    }

    fn place_near(&self, axis: usize, value: f64) -> Option<f64> {
        let places = &self.square[axis];
        let near = places[places.partition_point(|place| *place < value - FLUSH)..]
            .iter()
            .take_while(|it| **it <= value + FLUSH);
        near.copied().min_by(|a, b| (a - value).abs().total_cmp(&(b - value).abs()))
    }
}

/// Makes coordinates that differ only by the noise of a rotation equal.
fn square_up(points: &mut [DVec3]) {
    for axis in 0..3 {
        let mut order: Vec<_> = (0..points.len()).collect();
        order.sort_by(|a, b| points[*a][axis].total_cmp(&points[*b][axis]));
        for pair in order.windows(2) {
            if points[pair[1]][axis] - points[pair[0]][axis] < 1e-8 {
                points[pair[1]][axis] = points[pair[0]][axis];
            }
        }
    }
}

fn snap_to_square_planes(points: &mut [DVec3], near: &[&Faces]) {
    for point in points {
        for axis in 0..3 {
            point[axis] = near.iter().find_map(|faces| faces.place_near(axis, point[axis])).unwrap_or(point[axis]);
        }
    }
}

/// No numbers lie exactly in a slanted plane, so a face that is flush with one is moved clear of it.
fn clear_slanted_planes(mesh: &Mesh, points: &mut [DVec3], near: &[&Faces]) {
    // A corner slides only along the square faces that it belongs to, which keeps them square.
    let (mut free, mut slanted) = (vec![DVec3::ONE; points.len()], Vec::new());
    for corners in mesh.triangles.iter().map(|it| it.corners.map(|corner| corner as usize)) {
        match square_axis(corners.map(|corner| points[corner])) {
            Some(axis) => corners.iter().for_each(|corner| free[*corner][axis] = 0.0),
            None => slanted.push(corners),
        }
    }
    // The solid's own planes come last, and so have the last word.
    let mut flush = Vec::new();
    for &(normal, offset) in near.iter().rev().flat_map(|faces| &faces.slanted) {
        let is_flush = |corners: &&[usize; 3]| {
            corners.iter().all(|corner| (normal.dot(points[*corner]) - offset).abs() < FLUSH / 2.0)
        };
        flush.extend(slanted.iter().filter(is_flush).flatten().map(|corner| (*corner, (normal, offset))));
    }
    push_clear(points, &flush, &free, FLUSH);
}

/// The axis that a triangle lies exactly across, if there is one.
fn square_axis([a, b, c]: [DVec3; 3]) -> Option<usize> {
    (0..3).find(|axis| a[*axis] == b[*axis] && a[*axis] == c[*axis])
}
