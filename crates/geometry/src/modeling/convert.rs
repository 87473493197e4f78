//! Any solid as a poly.

use blockyard_level::{Flaw, Look, Outcome, Solid};
use glam::DVec3;
use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use crate::modeling::booleans::{Boolean, combined};
use crate::modeling::draft::{Draft, refusal};
use crate::modeling::painted::Painted;
use crate::modeling::rebuild::{Merging, label};
use crate::shapes::combine::{from_library, to_library};
use crate::{Body, Mesh, Triangle, solid_mesh};

/// The same form as a poly, in its entity's frame.
pub fn from_solid(solid: &Solid) -> Outcome<Painted> {
    match solid.as_poly() {
        Some(poly) => Ok(Painted::new(poly, &solid.paint)),
        None => from_mesh(Draft::blank(solid.paint.whole), solid_mesh(solid), solid.centre(), |it| {
            solid.paint.look(it.face)
        }),
    }
}

/// The same, of what its cutters leave.
pub fn from_cut_body(solid: &Solid, body: &Body) -> Outcome<Painted> {
    let Some(mesh) = body.mesh() else { return from_solid(solid) };
    let look =
        |it: &Triangle| Look { material: body.material_of(it), alignment: body.alignment_of(it).unwrap_or_default() };

    let draft =
        solid.as_poly().map_or(Draft::blank(solid.paint.whole), |poly| Draft::of(&Painted::new(poly, &solid.paint)));
    from_mesh(draft, mesh.clone(), solid.centre(), look)
}

fn from_mesh(mut draft: Draft, mut mesh: Mesh, centre: DVec3, look: impl Fn(&Triangle) -> Look) -> Outcome<Painted> {
    let (mut places, known) = (IndexMap::<_, _, FxBuildHasher>::default(), draft.faces.len());
    mesh.positions.iter_mut().for_each(|point| *point += centre);
    for triangle in &mut mesh.triangles {
        let own = triangle
            .face
            .filter(|_| triangle.cut.is_none())
            .and_then(|face| face.id.own_index())
            .filter(|it| *it < known);
        let new = || draft.add_face(Vec::new(), look(triangle));
        let place = own.unwrap_or_else(|| *places.entry((triangle.face, triangle.cut)).or_insert_with(new));
        triangle.face = label(place);
    }
    match draft.clone().rebuilt(&mesh, Merging::OfOneLook) {
        // The posts of a railing reach into its rails.
        Err(flaw @ Flaw::Crossing(_)) => {
            let mut parts = Vec::from_iter(to_library(&mesh).decompose().iter().map(from_library));
            let last = parts.pop().ok_or_else(|| refusal(flaw))?;
            combined(&draft, &last, parts, Boolean::Union, Merging::OfOneLook)
        }
        outcome => outcome.map_err(refusal),
    }
}
