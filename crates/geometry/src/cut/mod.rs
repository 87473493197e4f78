//! Takes cutters away from a mesh.

mod flush;

use std::sync::Arc;

use blockyard_level::{EntityId, Face, Paint, Pose};
use glam::DVec3;
use manifold_rust::manifold::Manifold;
use manifold_rust::types::{Error, MeshGLP};

pub use self::flush::FLUSH;
use self::flush::{Faces, bounds_of};
use crate::{Bounds, Mesh, Triangle};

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

/// A mesh whose corners have been moved, with the number that labels its faces.
struct Operand<'a> {
    mesh: &'a Mesh,
    points: Vec<DVec3>,
    number: u32,
}

/// What is left of `mesh`, or `None` if the cutters take nothing from it.
pub(crate) fn subtract(mesh: &Mesh, cuts: &[Cut]) -> Option<Mesh> {
    let own = Faces::of(mesh, &mesh.positions, 1.0);
    let (mut earlier, mut cutters) = (Vec::<Faces>::new(), Vec::new());
    for (cut, number) in cuts.iter().zip(1..) {
        let mut points: Vec<_> = cut.mesh.positions.iter().map(|point| cut.pose.point(*point)).collect();
        let reach = bounds_of(&points).grown(FLUSH);
        if reach.overlaps(own.bounds) {
            let near: Vec<_> =
                [&own].into_iter().chain(earlier.iter().filter(|it| it.bounds.overlaps(reach))).collect();
            flush::settle(&cut.mesh, &mut points, &near);
            earlier.push(Faces::of(&cut.mesh, &points, -1.0));
            cutters.push(Operand { mesh: &cut.mesh, points, number });
        }
    }
    let solid = to_kernel(&[&Operand { mesh, points: mesh.positions.clone(), number: 0 }]);
    let mut left = from_kernel(&take_away(&solid, &cutters)?, cuts);
    // The kernel breaks exact ties by the way that corners point, which an inside corner can get wrong.
    // With the cutters a micrometre larger there is no tie.
    for _ in 0..3 {
        if !flush::has_sheet(&left) {
            break;
        }

        cutters.iter_mut().for_each(|cutter| flush::swell(cutter.mesh, &mut cutter.points, FLUSH / 20.0));
        left = from_kernel(&take_away(&solid, &cutters)?, cuts);
    }
    // With no face made and no part gone, any difference in volume is rounding.
    (left.triangles.iter().any(|it| it.cutter.is_some()) || left.volume() < mesh.volume() * (1.0 - 1e-9))
        .then_some(left)
}

/// Cutters that are apart from each other go in one step, so a wall of many windows takes just one.
fn take_away(solid: &Manifold, cutters: &[Operand]) -> Option<Manifold> {
    let mut steps: Vec<Vec<(Bounds, &Operand)>> = Vec::new();
    for cutter in cutters {
        let reach = bounds_of(&cutter.points).grown(FLUSH);
        match steps.iter_mut().find(|step| step.iter().all(|(other, _)| !other.overlaps(reach))) {
            Some(step) => step.push((reach, cutter)),
            None => steps.push(vec![(reach, cutter)]),
        }
    }
    let joined = steps.into_iter().map(|step| to_kernel(&Vec::from_iter(step.into_iter().map(|(_, cutter)| cutter))));
    Some(joined.fold(solid.clone(), |left, step| left.difference(&step))).filter(|left| left.status() == Error::NoError)
}

fn to_kernel(parts: &[&Operand]) -> Manifold {
    // Within the tolerance, the kernel merges the corners that an edge grazing a face would make.
    let mut raw = MeshGLP::<f64, u32> { num_prop: 3, tolerance: FLUSH / 200.0, ..MeshGLP::default() };
    for Operand { mesh, points, number } in parts {
        let first = raw.vert_properties.len() as u32 / 3;
        raw.vert_properties.extend(points.iter().flat_map(DVec3::to_array));
        raw.tri_verts.extend(mesh.triangles.iter().flat_map(|triangle| triangle.corners).map(|corner| first + corner));
        raw.face_id.extend(
            mesh.triangles.iter().map(|it| number * LABELS + it.face.map_or(LABELS - 1, |face| face.index() as u32)),
        );
    }
    Manifold::from_mesh_glp(&raw)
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
