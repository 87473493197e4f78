use blockyard_level::Progress;
use glam::DVec3;

use super::facets::Cell;
use super::half_space::{HalfSpace, area, face_polygon};
use crate::{Bounds, FLUSH};

/// Joining compares every pair.
const MOST_JOINED: usize = 5000;

#[derive(Clone, Debug)]
pub struct BrushSide {
    pub plane: HalfSpace,
    /// The triangle of the mesh that shows most of it, unless it is inside the solid.
    pub triangle: Option<usize>,
}

#[derive(Clone, Debug)]
pub struct Brush {
    pub sides: Vec<BrushSide>,
    corners: Vec<DVec3>,
    bounds: Bounds,
}

fn is_same(one: &HalfSpace, other: &HalfSpace) -> bool {
    one.normal.dot(other.normal) > 0.9999 && one.heights(&other.points).iter().all(|height| height.abs() <= FLUSH)
}

/// `None` for a cell that holds no volume.
pub(super) fn brush_of(cell: &Cell, within: Bounds) -> Option<Brush> {
    let mut planes = Vec::<HalfSpace>::new();
    let of_facets = cell.facets.iter().filter(|facet| !facet.is_on_wall).map(|facet| &facet.plane);
    for plane in cell.walls.iter().chain(of_facets) {
        planes.extend((!planes.iter().any(|known| is_same(known, plane))).then_some(plane));
    }
    let (mut sides, mut corners) = (Vec::new(), Vec::new());
    for plane in &planes {
        let polygon = face_polygon(plane, &planes, (within.centre(), within.size().length()), 1e-8);
        if area(&polygon) > FLUSH * FLUSH {
            let is_on_it = |facet: &&super::facets::Facet| {
                facet.plane.normal.dot(plane.normal) > 0.99
                    && plane.heights(&facet.corners).iter().all(|it| it.abs() <= 2.0 * FLUSH)
            };
            let shown =
                cell.facets.iter().filter(is_on_it).max_by(|a, b| area(&a.corners).total_cmp(&area(&b.corners)));
            sides.push(BrushSide { plane: *plane, triangle: shown.map(|facet| facet.triangle) });
            corners.extend(polygon);
        }
    }
    let is_thick = sides.len() >= 4 && sides.iter().all(|side| side.plane.heights(&corners)[0] < -3.0 * FLUSH);
    Some(Brush { bounds: Bounds::around(corners.iter().copied()).filter(|_| is_thick)?, sides, corners })
}

impl Brush {
    /// The two as one, if they meet at a side and are convex together.
    fn with(&self, other: &Self, is_alike: impl Fn(usize, usize) -> bool) -> Option<Self> {
        if !self.bounds.grown(FLUSH).overlaps(other.bounds.grown(FLUSH)) {
            return None;
        }
        let pairs = self
            .sides
            .iter()
            .enumerate()
            .flat_map(|own| other.sides.iter().enumerate().map(move |theirs| (own, theirs)));
        let ((own, _), (theirs, _)) =
            pairs.into_iter().find(|((_, a), (_, b))| is_same(&a.plane.opposite(), &b.plane))?;
        let mut sides = Vec::<BrushSide>::new();
        for (brush, shared, beyond) in [(self, own, other), (other, theirs, self)] {
            for (_, side) in brush.sides.iter().enumerate().filter(|(index, _)| *index != shared) {
                if side.plane.heights(&beyond.corners)[1] > 1e-7 {
                    return None;
                }
                match sides.iter_mut().find(|known| is_same(&known.plane, &side.plane)) {
                    Some(known) if known.triangle.zip(side.triangle).is_some_and(|(a, b)| !is_alike(a, b)) => {
                        return None;
                    }
                    Some(known) => known.triangle = known.triangle.or(side.triangle),
                    None => sides.push(side.clone()),
                }
            }
        }
        Some(Self {
            sides,
            corners: [&self.corners[..], &other.corners].concat(),
            bounds: self.bounds.union(other.bounds),
        })
    }
}

pub(super) async fn joined(
    brushes: Vec<Brush>,
    is_alike: impl Fn(usize, usize) -> bool,
    most_sides: usize,
    progress: &Progress,
) -> Vec<Brush> {
    if brushes.len() > MOST_JOINED {
        return brushes;
    }
    let mut done = Vec::<Brush>::new();
    for (count, mut brush) in brushes.into_iter().enumerate() {
        let join =
            |brush: &Brush, other: &Brush| other.with(brush, &is_alike).filter(|both| both.sides.len() <= most_sides);
        while let Some((index, both)) =
            done.iter().enumerate().find_map(|(index, other)| Some((index, join(&brush, other)?)))
        {
            brush = both;
            done.remove(index);
        }
        done.push(brush);
        if count % 64 == 63 {
            progress.advance(0.0).await;
        }
    }
    done
}
