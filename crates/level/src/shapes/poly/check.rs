//! Whether closed surfaces bound a solid: that none touches itself or another, and that all face outward.

use std::f64::consts::TAU;

use glam::DVec3;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};

use crate::polygon::THIN;
use crate::{Budget, Faces, Flaw};

/// Metres within which triangles touch. It is below the micrometre that lengths are rounded to.
const TOUCH: f64 = 2e-7;

pub(super) struct Surface<'a> {
    pub(super) points: &'a [DVec3],
    pub(super) faces: &'a Faces,
    pub(super) triangles: &'a [[usize; 3]],
}

/// A triangle's place in the list, and its face.
pub(super) type Part = (usize, usize);
type Extent = [DVec3; 2];
type Tree<T> = RTree<GeomWithData<Rectangle<[f64; 3]>, T>>;

pub(super) fn extent(points: impl IntoIterator<Item = DVec3>) -> Extent {
    points.into_iter().fold([DVec3::INFINITY, DVec3::NEG_INFINITY], |[low, high], at| [low.min(at), high.max(at)])
}

fn meet([low, high]: Extent, [other_low, other_high]: Extent) -> bool {
    low.cmple(other_high + TOUCH).all() && other_low.cmple(high + TOUCH).all()
}

fn tree_of(items: impl Iterator<Item = (Extent, Part)>) -> Tree<Part> {
    let boxed = items.map(|([low, high], it)| GeomWithData::new(Rectangle::from_corners(low.into(), high.into()), it));
    RTree::bulk_load(boxed.collect())
}

fn near(tree: &Tree<Part>, [low, high]: Extent) -> impl Iterator<Item = Part> {
    let envelope = AABB::from_corners((low - TOUCH).into(), (high + TOUCH).into());
    tree.locate_in_envelope_intersecting(envelope).map(|it| it.data)
}

impl Surface<'_> {
    pub(super) fn parts(&self, face: usize) -> impl Iterator<Item = Part> + use<> {
        self.faces.triangles(face).map(move |triangle| (triangle, face))
    }

    fn corners(&self, triangle: usize) -> [DVec3; 3] {
        self.triangles[triangle].map(|vertex| self.points[vertex])
    }

    fn extent_of(&self, parts: &[Part]) -> Extent {
        extent(parts.iter().flat_map(|(triangle, _)| self.corners(*triangle)))
    }

    fn within(&self, parts: &[Part], region: Extent) -> impl Iterator<Item = (Extent, Part)> {
        parts.iter().map(|part| (extent(self.corners(part.0)), *part)).filter(move |(own, _)| meet(*own, region))
    }

    /// Without `others`, among `some` themselves.
    pub(super) fn check_apart(&self, some: &[Part], others: Option<&[Part]>, budget: &mut Budget) -> Result<(), Flaw> {
        let rest = others.unwrap_or(some);
        let (few, many) = if some.len() <= rest.len() { (some, rest) } else { (rest, some) };
        let many = Vec::from_iter(self.within(many, self.extent_of(few)));
        let tree = tree_of(self.within(few, extent(many.iter().flat_map(|(own, _)| *own))));
        for (own, (triangle, face)) in many {
            for (other, other_face) in near(&tree, own) {
                budget.spend(20)?;
                // A face that crosses itself makes its neighbours cross too.
                let is_due = other_face < face || (others.is_some() && other_face != face);
                if is_due && self.touch(triangle, other) {
                    return Err(Flaw::Crossing([face.min(other_face), face.max(other_face)]));
                }
            }
        }
        Ok(())
    }

    /// Anywhere but at the vertices and the edge that they share.
    fn touch(&self, one: usize, other: usize) -> bool {
        let split = |own: usize, beside: usize| {
            let mut sorted = self.triangles[own];
            sorted.sort_unstable_by_key(|vertex| !self.triangles[beside].contains(vertex));
            sorted.map(|vertex| self.points[vertex])
        };
        let (own @ [a, b, c], others @ [_, e, f]) = (split(one, other), split(other, one));
        match self.triangles[one].iter().filter(|vertex| self.triangles[other].contains(vertex)).count() {
            0 => !are_apart(own, &others) && !is_parted_by_edges(own, others),
            1 => segment_meets([b, c], others) || segment_meets([e, f], own),
            // Neighbours run along their edge in opposite ways. Otherwise it is a diagonal of both their faces.
            2 if sides(self.triangles[one]).iter().any(|side| sides(self.triangles[other]).contains(side)) => true,
            2 => {
                let along = (b - a).normalize_or_zero();
                let [own, other] = [c, f].map(|apex| (apex - a).reject_from_normalized(along));
                own.dot(other) > 0.0 && own.cross(other).length() < THIN * own.length().max(other.length())
            }
            _ => true,
        }
    }

    /// Each surface must be the outside of a part that is inside no other, or of a hollow in one.
    pub(super) fn check_outward(&self, budget: &mut Budget) -> Result<(), Flaw> {
        let mut faces = Vec::from_iter(0..self.faces.count());
        faces.sort_by_key(|face| self.faces.shell(*face));
        let shells = faces.chunk_by(|a, b| self.faces.shell(*a) == self.faces.shell(*b));
        let shells =
            Vec::from_iter(shells.map(|shell| Vec::from_iter(shell.iter().flat_map(|face| self.parts(*face)))));
        let boxes = shells.iter().enumerate().filter(|_| shells.len() > 1);
        let tree = tree_of(boxes.map(|(index, shell)| (self.extent_of(shell), (index, 0))));
        for (index, shell) in shells.iter().enumerate() {
            let (point, mut winding) = (self.corners(shell[0].0)[0], 0.0);
            let seen = |part: &Part| self.corners(part.0).map(|corner| corner - point);
            for (other, _) in near(&tree, [point; 2]).filter(|(other, _)| *other != index) {
                budget.spend(20 * shells[other].len())?;
                winding += shells[other].iter().map(seen).map(half_solid_angle).sum::<f64>() / TAU;
            }
            let is_hollow = shell.iter().map(seen).map(|[a, b, c]| a.dot(b.cross(c))).sum::<f64>() < 0.0;
            match (winding.round() as i32, is_hollow) {
                (0, false) | (1, true) => {}
                (1.., false) => return Err(Flaw::Nested),
                _ => return Err(Flaw::InsideOut),
            }
        }
        Ok(())
    }
}

fn sides([a, b, c]: [usize; 3]) -> [(usize, usize); 3] {
    [(a, b), (b, c), (c, a)]
}

/// Of a triangle, from the origin.
fn half_solid_angle(corners: [DVec3; 3]) -> f64 {
    let [a, b, c] = corners.map(DVec3::normalize_or_zero);
    a.dot(b.cross(c)).atan2(1.0 + a.dot(b) + b.dot(c) + c.dot(a))
}

/// Whether there is a gap between two sets of points along an axis.
fn parts(axis: DVec3, some: &[DVec3], others: &[DVec3]) -> bool {
    let span = |points: &[DVec3]| {
        let places = points.iter().map(|point| (point - some[0]).dot(axis));
        places.fold([f64::MAX, f64::MIN], |[low, high], it| {
            [if it < low { it } else { low }, if it > high { it } else { high }]
        })
    };
    let ([low, high], [other_low, other_high]) = (span(some), span(others));
    let gap = (other_low - high).max(low - other_high);
    gap > 0.0 && gap * gap > TOUCH * TOUCH * axis.length_squared()
}

/// By the triangle's own plane, or by one that stands on an edge of it.
fn are_apart(triangle @ [a, b, c]: [DVec3; 3], points: &[DVec3]) -> bool {
    let normal = (b - a).cross(c - a);
    parts(normal, &triangle, points)
        || [b - a, c - b, a - c].iter().any(|edge| parts(normal.cross(*edge), &triangle, points))
}

fn is_parted_by_edges(one @ [a, b, c]: [DVec3; 3], other @ [d, e, f]: [DVec3; 3]) -> bool {
    let is_parting = |edge: DVec3| [e - d, f - e, d - f].iter().any(|it| parts(edge.cross(*it), &one, &other));
    are_apart(other, &one) || [b - a, c - b, a - c].into_iter().any(is_parting)
}

fn segment_meets(ends @ [from, to]: [DVec3; 2], triangle @ [a, b, c]: [DVec3; 3]) -> bool {
    let others = [(b - a).cross(c - a), b - a, c - b, a - c];
    !are_apart(triangle, &ends) && !others.iter().any(|other| parts((to - from).cross(*other), &triangle, &ends))
}
