//! Union, Subtract, Intersect and Convex Hull.

use blockyard_level::polygon::{FLAT, normal};
use blockyard_level::{Flaw, Outcome, Pose, refuse};
use glam::DVec3;
use manifold_rust::linalg::Vec3;
use manifold_rust::manifold::Manifold;
use manifold_rust::types::{Error, OpType};

use crate::cut::flush::{has_sheet, swell};
use crate::modeling::draft::{Draft, refusal};
use crate::modeling::painted::Painted;
use crate::modeling::rebuild::{Merging, label};
use crate::shapes::combine::{from_library, to_library};
use crate::{FLUSH, Mesh};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Boolean {
    Union,
    Subtract,
    Intersect,
}

/// Of `first` with all the others, each of which has its pose in that one's frame.
pub fn boolean(first: &Painted, others: &[(Painted, Pose)], operation: Boolean) -> Outcome<Painted> {
    let mut draft = Draft::of(first);
    let own = draft.mesh(0..draft.faces.len()).map_err(refusal)?;
    let mesh_of = |(other, pose): &(Painted, Pose)| {
        let faces = draft.append(other, *pose);
        draft.mesh(faces).map_err(refusal)
    };
    let others = others.iter().map(mesh_of).collect::<Outcome<_>>()?;
    combined(&draft, &own, others, operation, Merging::OfOneLook)
}

/// The meshes are labelled with the draft's faces.
pub(super) fn combined(
    draft: &Draft,
    own: &Mesh,
    mut others: Vec<Mesh>,
    operation: Boolean,
    merging: Merging,
) -> Outcome<Painted> {
    let run = |others: &[Mesh]| {
        let all = Vec::from_iter([own].into_iter().chain(others).map(to_library));
        if all.iter().any(|it| it.status() != Error::NoError) {
            refuse!("could not be combined, because the boolean library refused one of the shapes");
        }
        let kind = [OpType::Add, OpType::Subtract, OpType::Intersect][operation as usize];
        Ok(from_library(&Manifold::batch_boolean(&all, kind)))
    };
    let mesh = run(&others)?;
    let exact = draft.clone().rebuilt(&mesh, merging);
    if exact.is_ok() && !has_sheet(&mesh) || matches!(exact, Err(Flaw::Empty)) {
        return exact.map_err(refusal);
    }
    // No numbers lie exactly in a slanted plane, so faces that are flush there leave a sheet or a crack.
    for other in &mut others {
        let mut points = other.positions.clone();
        swell(other, &mut points, FLUSH / 4.0);
        other.positions = points;
    }
    draft.clone().rebuilt(&run(&others)?, merging).or(exact).map_err(refusal)
}

/// A face that lies in the plane of an old one looks like it.
pub fn convex_hull(first: &Painted, others: &[(Painted, Pose)]) -> Outcome<Painted> {
    let mut draft = Draft::of(first);
    others.iter().for_each(|(other, pose)| _ = draft.append(other, *pose));
    let mut mesh =
        from_library(&Manifold::hull(&Vec::from_iter(draft.points.iter().map(|at| Vec3::new(at.x, at.y, at.z)))));
    let key = |normal: DVec3| (normal * 1e3).round().as_ivec3();
    let mut facing = rustc_hash::FxHashMap::<_, Vec<usize>>::default();
    draft
        .faces
        .iter()
        .enumerate()
        .for_each(|(face, it)| facing.entry(key(normal(&draft.points, it))).or_default().push(face));
    let plain = draft.add_face(Vec::new(), first.plain_look());
    for index in 0..mesh.triangles.len() {
        let (normal, [corner, ..]) = (mesh.normal(&mesh.triangles[index]), mesh.points(&mesh.triangles[index]));
        let is_level = |face: &usize| (draft.points[draft.faces[*face][0]] - corner).dot(normal).abs() < 5.0 * FLAT;
        mesh.triangles[index].face =
            label(facing.get(&key(normal)).into_iter().flatten().copied().find(is_level).unwrap_or(plain));
    }
    draft.rebuilt(&mesh, Merging::OfOneLook).map_err(refusal)
}
