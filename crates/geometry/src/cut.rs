//! Takes cutters away from a mesh.
//!
//! The boolean kernel is exact, so faces that only nearly coincide would leave slivers. Each cutter's
//! corners are first moved onto, or just clear of, the faces that they nearly lie in.

use std::sync::Arc;

use blockyard_level::{EntityId, Face, Paint, Pose};
use glam::DVec3;
use manifold_rust::manifold::Manifold;
use manifold_rust::types::{Error, MeshGLP, OpType};

use crate::{Bounds, Mesh, Triangle};

/// Metres within which faces coincide. It is well above the micrometre that lengths are rounded to.
pub(crate) const FLUSH: f64 = 2e-5;
/// Labels given to the kernel for each mesh: one for each face, and one for none.
const LABELS: u32 = 7;

/// A cutter, as one solid that it overlaps sees it.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Cut {
    pub(crate) id: EntityId,
    /// In the solid's frame.
    pub(crate) pose: Pose,
    pub(crate) mesh: Arc<Mesh>,
    pub(crate) paint: Paint,
}

impl Cut {
    /// Whether it takes away the same, whatever its materials.
    pub(crate) fn has_effect_of(&self, other: &Self) -> bool {
        (self.id, self.pose, &self.mesh) == (other.id, other.pose, &other.mesh)
    }
}

/// What is left of `mesh`, or `None` if the cutters take nothing from it.
pub(crate) fn subtract(mesh: &Mesh, cuts: &[Cut]) -> Option<Mesh> {
    let own = Faces::of(mesh, &mesh.positions, 1.0);
    let (mut earlier, mut operands) = (Vec::<Faces>::new(), vec![to_kernel(mesh, &mesh.positions, 0)]);
    for (cut, index) in cuts.iter().zip(1..) {
        let mut points: Vec<_> = cut.mesh.positions.iter().map(|point| cut.pose.point(*point)).collect();
        let reach = bounds_of(&points).grown(FLUSH);
        if reach.overlaps(own.bounds) {
            let near: Vec<_> =
                [&own].into_iter().chain(earlier.iter().filter(|it| it.bounds.overlaps(reach))).collect();
            square_up(&mut points);
            snap_to_square_planes(&mut points, &near);
            clear_slanted_planes(&cut.mesh, &mut points, &near);
            operands.push(to_kernel(&cut.mesh, &points, index));
            earlier.push(Faces::of(&cut.mesh, &points, -1.0));
        }
    }
    let whole = operands[0].volume();
    let left = Manifold::batch_boolean(&operands, OpType::Subtract);
    let has_lost_some = left.status() == Error::NoError && left.volume() < whole * (1.0 - 1e-14);
    let left = has_lost_some.then(|| from_kernel(&left, cuts))?;
    // With no face made and no part gone, the difference in volume was rounding.
    (left.triangles.iter().any(|it| it.cutter.is_some()) || left.volume() < whole * (1.0 - 1e-9)).then_some(left)
}

fn bounds_of(points: &[DVec3]) -> Bounds {
    points.iter().copied().map(Bounds::point).reduce(Bounds::union).unwrap_or(Bounds::point(DVec3::ZERO))
}

/// The planes of a mesh's faces, each with its normal pointing away from what will be left.
struct Faces {
    bounds: Bounds,
    /// For each axis, the sorted places of the planes across it.
    square: [Vec<f64>; 3],
    /// Normals and offsets.
    slanted: Vec<(DVec3, f64)>,
}

impl Faces {
    fn of(mesh: &Mesh, points: &[DVec3], sign: f64) -> Self {
        let mut faces = Self { bounds: bounds_of(points), square: Default::default(), slanted: Vec::new() };
        for [a, b, c] in mesh.triangles.iter().map(|it| it.corners.map(|corner| points[corner as usize])) {
            match square_axis([a, b, c]) {
                Some(axis) => faces.square[axis].push(a[axis]),
                None => {
                    faces.slanted.extend((b - a).cross(c - a).try_normalize().map(|it| (it * sign, it.dot(a) * sign)))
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
    let unmoved = points.to_vec();
    // The solid's own planes come last, and so have the last word.
    for &(normal, offset) in near.iter().rev().flat_map(|faces| &faces.slanted) {
        let is_flush = |corners: &&[usize; 3]| {
            corners.iter().all(|corner| (normal.dot(unmoved[*corner]) - offset).abs() < FLUSH / 2.0)
        };
        for corner in slanted.iter().filter(is_flush).flatten().copied().collect::<Vec<_>>() {
            let way = normal * free[corner];
            if way.length() > 0.01 {
                points[corner] += way * (FLUSH + offset - normal.dot(points[corner])).max(0.0) / way.length_squared();
            }
        }
    }
}

/// The axis that a triangle lies exactly across, if there is one.
fn square_axis([a, b, c]: [DVec3; 3]) -> Option<usize> {
    (0..3).find(|axis| a[*axis] == b[*axis] && a[*axis] == c[*axis])
}

fn to_kernel(mesh: &Mesh, points: &[DVec3], index: u32) -> Manifold {
    let label = |triangle: &Triangle| index * LABELS + triangle.face.map_or(LABELS - 1, |face| face.index() as u32);
    Manifold::from_mesh_glp(&MeshGLP::<f64, u32> {
        num_prop: 3,
        vert_properties: points.iter().flat_map(DVec3::to_array).collect(),
        tri_verts: mesh.triangles.iter().flat_map(|triangle| triangle.corners).collect(),
        face_id: mesh.triangles.iter().map(label).collect(),
        ..MeshGLP::default()
    })
}

fn from_kernel(solid: &Manifold, cuts: &[Cut]) -> Mesh {
    let raw = solid.get_mesh_glp::<f64, u32>(-1);
    let triangle = |(corners, label): (&[u32; 3], &u32)| Triangle {
        corners: *corners,
        face: Face::ALL.get((label % LABELS) as usize).copied(),
        creases: [false; 3],
        cutter: (label / LABELS).checked_sub(1).and_then(|index| cuts.get(index as usize)).map(|cut| cut.id),
        is_lid: false,
    };
    let positions = raw.vert_properties.chunks_exact(3).map(DVec3::from_slice).collect();
    Mesh { positions, triangles: raw.tri_verts.as_chunks().0.iter().zip(&raw.face_id).map(triangle).collect() }
        .with_creases()
}
