use blockyard_level::{Outcome, Pose, refuse, round_lengths};

use crate::modeling::clip::{Plane, clip};
use crate::modeling::draft::{Draft, displacement, refusal};
use crate::modeling::painted::Painted;

/// Up to this many faces, a convex inside is found plane by plane, which lets small faces vanish.
const FEW_FACES: usize = 64;

/// Leaves walls of an even thickness around a closed hollow.
pub fn hollow(painted: &Painted, thickness: f64) -> Outcome<Painted> {
    let too_thick = || refuse!("is too thin for walls of that thickness");
    let Some(inside) = inside_of(painted, thickness) else { return too_thick() };
    let mut draft = Draft::of(painted);
    draft.append(&inside, Pose::IDENTITY).for_each(|face| draft.faces[face].reverse());
    draft.checked().map_err(refusal)
}

fn inside_of(painted: &Painted, thickness: f64) -> Option<Painted> {
    let (poly, faces) = (&painted.poly, painted.poly.faces());
    let plane =
        |face, depth: f64| Plane { point: poly.middle(face) - poly.normal(face) * depth, normal: poly.normal(face) };
    let is_outermost = |face| poly.vertices().iter().all(|vertex| plane(face, 0.0).height(*vertex) <= 0.0);
    if faces.count() <= FEW_FACES && (0..faces.count()).all(is_outermost) {
        return (0..faces.count())
            .try_fold(painted.clone(), |left, face| clip(&left, plane(face, thickness), painted.looks[face]).ok());
    }
    let (mut draft, normals) = (Draft::of(painted), Vec::from_iter((0..faces.count()).map(|face| poly.normal(face))));
    for (vertex, point) in draft.points.iter_mut().enumerate() {
        *point = round_lengths(
            *point + displacement(faces.around(vertex).map(|it| (normals[faces.face(it)], -thickness))).0,
        );
    }
    let keeps_way = |[from, to]: [usize; 2]| {
        (draft.points[to] - draft.points[from]).dot(poly.vertices()[to] - poly.vertices()[from]) > 0.0
    };
    faces.edges().all(|edge| keeps_way(faces.ends(edge))).then(|| draft.checked().ok())?
}
