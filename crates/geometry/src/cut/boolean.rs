//! Cuts one cell with the boolean library, in calls that are each short.

use std::cell::RefCell;

use blockyard_level::{Face, Outcome, Progress, Solid, refuse};
use glam::DVec3;
use indexmap::IndexSet;
use manifold_rust::manifold::Manifold;
use manifold_rust::types::{Error, MeshGLP, OpType};
use rustc_hash::FxBuildHasher;

use crate::cut::cells::Cell;
use crate::cut::flush;
use crate::cut::flush::{Faces, bounds_of};
use crate::cut::operand::{Operand, Piece};
use crate::{Bounds, FLUSH, Mesh, Triangle, solid_mesh};

/// The solid and the cell have these numbers, and the cutters those after.
const SOLID: u32 = 0;
const CELL: u32 = 1;
const FIRST_CUTTER: u32 = 2;
/// A piece that grows past this many triangles is better cut in halves.
const LARGE: usize = 1500;
/// A cutter is settled against at most this many others, and shares a step with at most as many.
const NEIGHBOURS: usize = 64;

pub(super) struct Subtraction<'a> {
    pub(super) work: &'a std::cell::Cell<u64>,
    pub(super) solid: &'a Mesh,
    pub(super) faces: &'a Faces,
    pub(super) cutters: &'a [Operand],
    pub(super) progress: &'a Progress,
}

/// A mesh whose corners have been moved, with the number that labels its faces.
struct Placed<'a> {
    mesh: &'a Mesh,
    points: Vec<DVec3>,
    number: u32,
}

impl Subtraction<'_> {
    /// With `may_give_up`, it is `None` once the piece has grown large.
    pub(super) async fn within(&self, cell: &Cell, may_give_up: bool) -> Outcome<Option<Piece>> {
        let mut cutters = self.settled(cell).await;
        if cutters.is_empty() && cell.is_whole() {
            let on_seam = vec![false; self.solid.positions.len()];
            return Ok(Some(Piece { mesh: self.solid.clone(), on_seam, is_cut: false }));
        }
        let labels = &Labels::default();
        let mut solid =
            to_library(&[&Placed { mesh: self.solid, points: self.solid.positions.clone(), number: SOLID }], labels);
        if !cell.is_whole() {
            let unit = solid_mesh(&Solid::block(DVec3::ONE));
            let corner = |point: &DVec3| DVec3::select(point.cmpgt(DVec3::ZERO), cell.bounds.max, cell.bounds.min);
            let inside = Placed { mesh: &unit, points: unit.positions.iter().map(corner).collect(), number: CELL };
            solid = self.apply(&solid, OpType::Intersect, &to_library(&[&inside], labels)).await?;
        }
        // The library breaks exact ties by the way that corners point, which an inside corner can get wrong.
        // With the cutters a micrometre larger there is no tie.
        let mut tries = 0;
        let (left, mesh) = loop {
            let Some(left) = self.take_away(&solid, &cutters, labels, may_give_up).await? else { return Ok(None) };
            let mesh = from_library(&left, labels);
            if tries == 3 || !flush::has_sheet(&mesh) {
                break (left, mesh);
            }
            cutters.iter_mut().for_each(|cutter| flush::swell(cutter.mesh, &mut cutter.points, FLUSH / 20.0));
            tries += 1;
        };
        Ok(Some(opened(mesh, left.volume() < solid.volume() * (1.0 - 1e-9))))
    }

    async fn settled(&self, cell: &Cell) -> Vec<Placed<'_>> {
        let (mut earlier, mut placed) = (Vec::<Faces>::new(), Vec::new());
        for (index, number) in cell.cutters.iter().zip(FIRST_CUTTER..) {
            let Operand { mesh, pose, .. } = &self.cutters[*index as usize];
            let mut points: Vec<_> = mesh.positions.iter().map(|point| pose.point(*point)).collect();
            let reach = bounds_of(&points).grown(FLUSH);
            if reach.overlaps(self.faces.bounds) {
                let others = earlier.iter().filter(|it| it.bounds.overlaps(reach)).take(NEIGHBOURS);
                let near: Vec<_> = [self.faces].into_iter().chain(others).collect();
                flush::settle(mesh, &mut points, &near);
                self.work.update(|work| work + (near.len() * mesh.triangles.len() / 16) as u64);
                earlier.push(Faces::of(mesh, &points, -1.0));
                placed.push(Placed { mesh, points, number });
                self.progress.advance(0.0).await;
            }
        }
        placed
    }

    async fn take_away(
        &self,
        solid: &Manifold,
        cutters: &[Placed<'_>],
        labels: &Labels,
        may_give_up: bool,
    ) -> Outcome<Option<Manifold>> {
        let mut left = solid.clone();
        for step in steps_of(cutters) {
            if may_give_up && left.num_tri() > LARGE.max(2 * solid.num_tri()) {
                return Ok(None);
            }
            left = self.apply(&left, OpType::Subtract, &to_library(&step, labels)).await?;
            if left.is_empty() {
                break;
            }
        }
        Ok(Some(left))
    }

    async fn apply(&self, one: &Manifold, operation: OpType, other: &Manifold) -> Outcome<Manifold> {
        let result = one.boolean(other, operation);
        // An operand that the library could not take counts there as empty, and leaves no mark on the result.
        if let Some(error) = [one, other, &result].map(Manifold::status).into_iter().find(|it| *it != Error::NoError) {
            refuse!("the boolean library refused its shape or a cutter's ({error:?})");
        }
        self.work.update(|work| work + (one.num_tri() + other.num_tri() + result.num_tri()) as u64);
        self.progress.advance(0.0).await;
        Ok(result)
    }
}

/// Cutters that are apart from each other go in one step, so a wall of a few windows takes just one.
fn steps_of<'a, 'b>(cutters: &'a [Placed<'b>]) -> Vec<Vec<&'a Placed<'b>>> {
    let mut steps: Vec<Vec<(Bounds, &Placed)>> = Vec::new();
    for cutter in cutters {
        let (reach, recent) = (bounds_of(&cutter.points).grown(FLUSH), steps.len().saturating_sub(NEIGHBOURS));
        let has_room = |step: &&mut Vec<(Bounds, _)>| {
            step.len() < NEIGHBOURS && step.iter().all(|(other, _)| !other.overlaps(reach))
        };
        match steps[recent..].iter_mut().find(has_room) {
            Some(step) => step.push((reach, cutter)),
            None => steps.push(vec![(reach, cutter)]),
        }
    }
    steps.into_iter().map(|step| step.into_iter().map(|(_, cutter)| cutter).collect()).collect()
}

/// The library carries one number for each triangle through a cut. This says what each number stands for.
#[derive(Default)]
struct Labels(RefCell<IndexSet<(u32, Option<Face>), FxBuildHasher>>);

fn to_library(parts: &[&Placed], labels: &Labels) -> Manifold {
    // Within the tolerance, the library merges the corners that an edge grazing a face would make.
    let mut raw = MeshGLP::<f64, u32> { num_prop: 3, tolerance: FLUSH / 200.0, ..MeshGLP::default() };
    for Placed { mesh, points, number } in parts {
        let first = raw.vert_properties.len() as u32 / 3;
        raw.vert_properties.extend(points.iter().flat_map(DVec3::to_array));
        raw.tri_verts.extend(mesh.triangles.iter().flat_map(|triangle| triangle.corners).map(|corner| first + corner));
        raw.face_id
            .extend(mesh.triangles.iter().map(|it| labels.0.borrow_mut().insert_full((*number, it.face)).0 as u32));
    }
    Manifold::from_mesh_glp(&raw)
}

/// Until [`opened`], each triangle's `cut` is the number of the mesh that it came from.
fn from_library(solid: &Manifold, labels: &Labels) -> Mesh {
    let labels = labels.0.borrow();
    let raw = solid.get_mesh_glp::<f64, u32>(-1);
    let triangle = |(corners, label): (&[u32; 3], &u32)| Triangle {
        corners: *corners,
        face: labels[*label as usize].1,
        creases: [false; 3],
        cut: Some(labels[*label as usize].0),
        ceiling: None,
    };
    let positions = raw.vert_properties.chunks_exact(3).map(DVec3::from_slice).collect();
    Mesh { positions, triangles: raw.tri_verts.as_chunks().0.iter().zip(&raw.face_id).map(triangle).collect() }
        .with_creases()
}

/// Takes off the faces that the cell made.
fn opened(mut mesh: Mesh, has_lost_volume: bool) -> Piece {
    let mut on_seam = vec![false; mesh.positions.len()];
    for cap in mesh.triangles.extract_if(.., |triangle| triangle.cut == Some(CELL)) {
        cap.corners.iter().for_each(|corner| on_seam[*corner as usize] = true);
    }
    mesh.triangles.iter_mut().for_each(|it| it.cut = it.cut.and_then(|number| number.checked_sub(FIRST_CUTTER)));
    // With no face made and no part gone, any difference in volume is rounding.
    Piece { is_cut: has_lost_volume || mesh.triangles.iter().any(|it| it.cut.is_some()), mesh, on_seam }
}
