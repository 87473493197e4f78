//! Choosing the plane to split a cell by.

use glam::DVec3;

use super::facets::{Cell, Facet, Notch};
use super::half_space::HalfSpace;
use crate::{Bounds, FLUSH};

/// Metres. A plane that misses a corner by less leaves a sliver.
const THIN: f64 = 0.03;

/// `None` for a cell that is one brush.
pub(super) fn best_splitter(cell: &Cell, most_sides: usize, work: &mut usize) -> Option<HalfSpace> {
    let mut faces = Vec::from_iter(cell.facets.iter().filter(|facet| !facet.is_on_wall));
    faces.sort_by_key(|facet| facet.face);
    faces.dedup_by_key(|facet| facet.face);
    let tries = if cell.facets.len() > 2000 { 4 } else { 24 };
    let notches = cell.notches.iter().step_by(cell.notches.len() / tries + 1);
    let mut candidates = Vec::from_iter(notches.flat_map(|notch| through_notch(cell, notch)));
    if candidates.is_empty() && faces.len() > most_sides {
        candidates.extend(halving(cell));
    }
    if candidates.is_empty() {
        *work += faces.len() * cell.facets.len();
        candidates
            .extend(faces.iter().map(|facet| facet.plane).filter(|plane| has_any_before(cell, plane)).take(tries));
    }
    *work += candidates.len() * (3 * cell.facets.len() + 2 * cell.notches.len());
    candidates
        .into_iter()
        .map(|plane| (merit(cell, &plane), plane))
        .reduce(|best, it| if it.0 > best.0 + 1e-9 { it } else { best })
        .map(|(_, plane)| plane)
}

/// Whether some of the solid is in front of a face's plane.
fn has_any_before(cell: &Cell, plane: &HalfSpace) -> bool {
    cell.facets.iter().any(|facet: &Facet| {
        let [low, high] = plane.heights(&facet.corners);
        high > FLUSH || (low >= -FLUSH && facet.plane.normal.dot(plane.normal) < -0.99)
    })
}

/// The planes of its two faces, those along an axis, and the one to the nearest corner behind it.
fn through_notch(cell: &Cell, notch: &Notch) -> Vec<HalfSpace> {
    let ([from, to], along) = (notch.edge, (notch.edge[1] - notch.edge[0]).normalize());
    let toward = |point: DVec3| HalfSpace::through([from, to, point]).filter(|it| notch.is_resolved_by(it));
    if notch.is_seam {
        return Vec::from_iter(toward(from + notch.planes[0].normal));
    }
    let axes = DVec3::AXES.into_iter().filter(|axis| axis.cross(along).length() > 0.1);
    let off_edge = |point: &DVec3| (point - from).reject_from_normalized(along).length();
    let corners = cell.facets.iter().flat_map(|facet| &facet.corners).copied();
    let behind = corners.filter(|corner| notch.planes.iter().all(|plane| plane.height(*corner) < -THIN / 4.0));
    let nearest = behind
        .min_by(|a, b| (off_edge(a) + 0.01 * a.distance(from)).total_cmp(&(off_edge(b) + 0.01 * b.distance(from))));
    notch.planes.into_iter().chain(axes.map(|axis| from + axis).chain(nearest).filter_map(toward)).collect()
}

/// Across each axis, through the corner that is nearest to the middle.
fn halving(cell: &Cell) -> Vec<HalfSpace> {
    let corners = || cell.facets.iter().filter(|facet| !facet.is_on_wall).flat_map(|facet| &facet.corners).copied();
    let Some(bounds) = Bounds::around(corners()) else { return Vec::new() };
    let across = |axis: usize| {
        let off_middle = |point: &DVec3| (point[axis] - bounds.centre()[axis]).abs();
        let at = corners().min_by(|a, b| off_middle(a).total_cmp(&off_middle(b)))?;
        let plane = HalfSpace::through([at, at + DVec3::AXES[(axis + 1) % 3], at + DVec3::AXES[(axis + 2) % 3]]);
        plane.filter(|_| off_middle(&at) < bounds.size()[axis] / 2.0 - 10.0 * FLUSH)
    };
    (0..3).filter_map(across).collect()
}

fn merit(cell: &Cell, plane: &HalfSpace) -> f64 {
    let mut merit = if plane.normal.abs().max_element() > 1.0 - 1e-9 { 1.0 } else { 0.0 };
    for notch in &cell.notches {
        merit += match plane.heights(&notch.span) {
            [low, high] if low < -FLUSH && high > FLUSH => -8.0,
            [low, high] if low >= -FLUSH && high <= FLUSH && notch.is_resolved_by(plane) => 8.0,
            _ => 0.0,
        };
    }
    let (mut sides, mut crossed, mut narrowest) = ([0_u32; 2], Vec::new(), THIN);
    for facet in &cell.facets {
        let [low, high] = plane.heights(&facet.corners);
        sides[usize::from(high > FLUSH)] += 1;
        if low < -FLUSH && high > FLUSH {
            crossed.push(facet.face);
            narrowest = narrowest.min(-low).min(high);
        }
    }
    crossed.sort_unstable();
    crossed.dedup();
    // Even halves keep a large solid quick.
    let balance = f64::from(sides[0].min(sides[1])) / 25.0;
    merit + balance - crossed.len() as f64 / 2.0 - 6.0 * (1.0 - narrowest / THIN)
}
