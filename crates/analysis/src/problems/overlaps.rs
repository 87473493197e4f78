//! Solids that are in one place, and faces that would flicker.

use blockyard_geometry::{Body, Bounds};
use blockyard_level::{EntityId, MaterialId, ProblemKind, Progress};
use glam::DVec3;

use super::{MOST, Mend, Problem};
use crate::Snapshot;
use crate::polygon::{ON_PLANE, Plane, area, middle, sides};

/// That one solid is compared with, and the pairs of their triangles.
const MOST_NEIGHBOURS: usize = 64;
const MOST_PAIRS: usize = 100_000;
/// Square metres.
const SMALLEST_FLICKER: f64 = 0.005;

pub(super) async fn find(snapshot: &Snapshot, progress: &Progress) -> Vec<Problem> {
    let (mut twins, mut flickers) = (Vec::new(), Vec::new());
    let solids = snapshot
        .level
        .walk()
        .filter_map(|it| Some((it.id, snapshot.scene.body(it.id).filter(|body| body.is_solid())?)));
    for (place, (id, body)) in solids.enumerate() {
        let (inner, others) = (body.bounds().grown(-ON_PLANE), std::cell::RefCell::new(Vec::new()));
        snapshot.scene.search(
            |bounds| others.borrow().len() < MOST_NEIGHBOURS && bounds.overlaps(inner),
            |other, it| others.borrow_mut().extend((other < id && it.is_solid()).then_some(other)),
        );
        let mut others = others.into_inner();
        others.sort_unstable();
        if let Some(twin) = others.iter().find(|other| are_twins(snapshot, [id, **other])) {
            let text = format!("{} is in the same place as {}.", snapshot.name(id), snapshot.name(*twin));
            twins.push(Problem::new(snapshot, ProblemKind::Duplicate, id, text).mended_by(Mend::Delete));
        } else if let Some((other, bounds)) =
            others.iter().find_map(|other| Some((*other, flicker(snapshot, body, snapshot.scene.body(*other)?)?)))
        {
            let text =
                format!("{} and {} have faces in one plane, which flicker.", snapshot.name(id), snapshot.name(other));
            flickers
                .push(Problem { bounds: bounds.grown(0.5), ..Problem::new(snapshot, ProblemKind::Flicker, id, text) });
        }
        if twins.len().max(flickers.len()) == MOST {
            break;
        }
        if !others.is_empty() || place % 256 == 0 {
            progress.advance(0.0).await;
        }
    }
    [twins, flickers].concat()
}

/// A clip or a trigger over a solid of its shape is meant to be there.
fn are_twins(snapshot: &Snapshot, ids: [EntityId; 2]) -> bool {
    let [Some(one), Some(other)] = ids.map(|id| snapshot.scene.body(id)) else { return false };
    let is_near = |a: DVec3, b: DVec3| a.abs_diff_eq(b, 1e-3);
    let has_corners = || {
        let [own, others] = [one, other].map(Body::vertices);
        own.len() == others.len() && own.iter().take(64).all(|corner| others.iter().any(|it| is_near(*it, *corner)))
    };
    let acts = |id| snapshot.level.lineage(id).any(|it| it.components().has_logic());
    let [bounds, other_bounds] = [one, other].map(Body::bounds);
    is_near(bounds.min, other_bounds.min)
        && is_near(bounds.max, other_bounds.max)
        && one.role == other.role
        && acts(ids[0]) == acts(ids[1])
        && has_corners()
}

/// Where two solids show different materials on the same piece of one plane.
fn flicker(snapshot: &Snapshot, one: &Body, other: &Body) -> Option<Bounds> {
    if !one.is_rendered() || !other.is_rendered() {
        return None;
    }
    let is_drawn = |material: Option<MaterialId>| {
        material.and_then(|id| snapshot.level.materials().get(id)).is_none_or(|it| it.opacity > 0.0)
    };
    let shared = one.bounds().intersection(other.bounds()).grown(ON_PLANE);
    let [own, others] = [one, other].map(|body| {
        let faces = body.painted_triangles(shared).into_iter().filter(|(_, material)| is_drawn(*material));
        Vec::from_iter(faces.filter_map(|(corners, material)| Some((Plane::of(corners)?, corners, material))))
    });
    let pairs = own.iter().flat_map(|face| others.iter().map(move |other| (face, other))).take(MOST_PAIRS);
    let clashing = pairs.filter(|((plane, _, material), (other, corners, theirs))| {
        material != theirs
            && plane.normal.dot(other.normal) > 0.9999
            && corners.iter().all(|it| plane.height_of(*it).abs() < ON_PLANE)
    });
    clashing.into_iter().find_map(|((plane, corners, _), (_, others, _))| {
        let inward = |(from, to): (DVec3, DVec3)| Plane::through(from, plane.normal.cross(to - from).normalize());
        let overlap = sides(corners).map(inward).fold(others.to_vec(), |left, side| side.front_of(&left));
        let before = (area(&overlap) > SMALLEST_FLICKER).then(|| middle(&overlap) + plane.normal * 0.01)?;
        // Nobody looks at the underside of a level.
        let is_seen = snapshot.solid_at(before, |_, it| it.is_rendered()).is_none()
            && (plane.normal.y > -0.9
                || snapshot.floor_under(before - DVec3::Y * snapshot.player().height / 2.0).is_some());
        is_seen.then(|| Bounds::around(overlap))?
    })
}
