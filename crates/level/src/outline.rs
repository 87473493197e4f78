//! Closed outlines in a plan, as X and Z.

use clipper2_rust::{EndType, FillRule, JoinType, Paths64, Point64, inflate_paths_64, intersect_64};
use glam::DVec2;

use crate::limits::{MAX_POINTS, MAX_SIDE, MIN_SIDE};
use crate::{Outcome, refuse};

/// The library counts in whole numbers, and this many make a metre.
const SCALE: f64 = 1e7;
/// A corner that would reach further than this many times the offset is blunted.
const MITRE_LIMIT: f64 = 4.0;

/// Each side, as its two ends.
pub fn sides(outline: &[DVec2]) -> impl Iterator<Item = [DVec2; 2]> + Clone {
    (0..outline.len()).map(|index| [outline[index], outline[(index + 1) % outline.len()]])
}

/// It is positive where the inside is on the side of each edge that `perp` points to.
pub fn area(outline: &[DVec2]) -> f64 {
    sides(outline).map(|[from, to]| (from - outline[0]).perp_dot(to - outline[0])).sum::<f64>() / 2.0
}

pub fn bounds(points: impl IntoIterator<Item = DVec2>) -> [DVec2; 2] {
    points.into_iter().fold([DVec2::INFINITY, DVec2::NEG_INFINITY], |[low, high], at| [low.min(at), high.max(at)])
}

/// The share of the way along a segment at which it is nearest to a point.
pub fn nearest_share([from, to]: [DVec2; 2], point: DVec2) -> f64 {
    ((point - from).dot(to - from) / from.distance_squared(to).max(1e-18)).clamp(0.0, 1.0)
}

pub fn distance_to(segment: [DVec2; 2], point: DVec2) -> f64 {
    point.distance(segment[0].lerp(segment[1], nearest_share(segment, point)))
}

fn distance_between(one: [DVec2; 2], other: [DVec2; 2]) -> f64 {
    let parts = |[from, to]: [DVec2; 2], [a, b]: [DVec2; 2]| {
        (to - from).perp_dot(a - from) * (to - from).perp_dot(b - from) < 0.0
    };
    let ends = [
        distance_to(one, other[0]),
        distance_to(one, other[1]),
        distance_to(other, one[0]),
        distance_to(other, one[1]),
    ];
    if parts(one, other) && parts(other, one) { 0.0 } else { ends.into_iter().fold(f64::MAX, f64::min) }
}

/// The pairs of segments that come within `reach` of each other and that `counts` passes, the earlier first.
pub(crate) fn near_pairs(
    segments: &[[DVec2; 2]],
    reach: f64,
    counts: impl Fn(usize, usize) -> bool,
) -> impl Iterator<Item = [usize; 2]> {
    let boxes = Vec::from_iter(segments.iter().map(|ends| bounds(*ends)));
    let [low, high] = bounds(segments.iter().flatten().copied());
    let (axis, mut order) = ((high - low).max_position(), Vec::from_iter(0..segments.len()));
    order.sort_by(|a, b| boxes[*a][0][axis].total_cmp(&boxes[*b][0][axis]));
    (0..order.len()).flat_map(move |place| {
        let [low, high] = boxes[order[place]];
        let later = order[place + 1..].iter().take_while(|other| boxes[**other][0][axis] < high[axis] + reach);
        let close = later
            .filter(|other| boxes[**other][0].cmplt(high + reach).all() && boxes[**other][1].cmpgt(low - reach).all());
        let pairs = close.map(|other| [order[place].min(*other), order[place].max(*other)]);
        Vec::from_iter(pairs.filter(|[a, b]| counts(*a, *b) && distance_between(segments[*a], segments[*b]) < reach))
    })
}

/// Two sides that cross or touch. Unless it `is_closed`, the last corner is not joined to the first.
pub fn crossing(points: &[DVec2], is_closed: bool) -> Option<[usize; 2]> {
    let all = Vec::from_iter(sides(points).take(points.len().saturating_sub(usize::from(!is_closed))));
    // Neighbours always touch, and count only if one folds back along the other.
    let folds = |[from, corner]: [DVec2; 2], [_, to]: [DVec2; 2]| {
        distance_to([from, corner], to).min(distance_to([corner, to], from)) < 1e-5
    };
    let counts = |a: usize, b: usize| match () {
        () if a + 1 == b => folds(all[a], all[b]),
        () if is_closed && a == 0 && b + 1 == all.len() => folds(all[b], all[a]),
        () => true,
    };
    near_pairs(&all, 1e-5, counts).next()
}

/// `key` is what the file calls the list.
pub(crate) fn check_points(key: &str, least: usize, points: impl ExactSizeIterator<Item = f64> + Clone) -> Outcome {
    if !(least..=MAX_POINTS).contains(&points.len()) {
        refuse!("{key} must hold {least} to 4,096 points, not {}", points.len());
    }
    if !points.clone().all(|farthest| farthest <= MAX_SIDE / 2.0) {
        refuse!("{key} must stay within 50 km of its origin");
    }
    Ok(())
}

pub(crate) fn check(key: &str, outline: &[DVec2]) -> Outcome {
    check_points(key, 3, outline.iter().map(|at| at.length()))?;
    if let Some(index) = sides(outline).position(|[from, to]| from.distance(to) < MIN_SIDE) {
        refuse!("{key} has two corners in one place, at its corner {}", index + 1);
    }
    if let Some([one, other]) = crossing(outline, true) {
        refuse!("{key} crosses itself, at its sides {} and {}", one + 1, other + 1);
    }
    Ok(())
}

fn to_library(outlines: &[&[DVec2]]) -> Paths64 {
    let path = |outline: &&[DVec2]| {
        let mut path = Vec::from_iter(
            outline.iter().map(|at| Point64::new((at.x * SCALE).round() as i64, (at.y * SCALE).round() as i64)),
        );
        if area(outline) < 0.0 {
            path.reverse();
        }
        path
    };
    outlines.iter().map(path).collect()
}

fn from_library(paths: Paths64) -> Vec<Vec<DVec2>> {
    let outline =
        |path: Vec<Point64>| Vec::from_iter(path.into_iter().map(|at| DVec2::new(at.x as f64, at.y as f64) / SCALE));
    paths.into_iter().map(outline).filter(|it| area(it) > MIN_SIDE * MIN_SIDE).collect()
}

fn inflated(paths: &Paths64, by: f64) -> Paths64 {
    inflate_paths_64(paths, by * SCALE, JoinType::Miter, EndType::Polygon, MITRE_LIMIT, 0.0)
}

/// Grown, or shrunk if `by` is negative. Each piece that is left has a positive area, and any holes are filled.
pub fn offset(outline: &[DVec2], by: f64) -> Vec<Vec<DVec2>> {
    from_library(inflated(&to_library(&[outline]), by))
}

/// What is open of the first outline once it has one `wall` around it and the others together. Those within `gap` count as touching.
pub fn shared_inside(outlines: &[&[DVec2]], wall: f64, gap: f64) -> Vec<Vec<DVec2>> {
    let inside = inflated(&inflated(&to_library(outlines), gap / 2.0), -wall - gap / 2.0);
    // Walls far from the others are left alone, and so keep their faces.
    let near_others = inflated(&to_library(&outlines[1..]), MITRE_LIMIT * wall + gap);
    let own = intersect_64(&inflated(&to_library(&outlines[..1]), gap), &near_others, FillRule::NonZero);
    from_library(intersect_64(&inside, &own, FillRule::NonZero))
}

/// Scaled about the middle of its bounds.
pub(crate) fn grown_by(points: &[DVec2], growth: DVec2) -> impl Iterator<Item = DVec2> {
    let [low, high] = bounds(points.iter().copied());
    let scale = (high - low + growth).max(DVec2::splat(MIN_SIDE)) / (high - low).max(DVec2::splat(1e-9));
    let moved = move |at: DVec2| (low.midpoint(high) + (at - low.midpoint(high)) * scale).map(crate::round_length);
    points.iter().map(move |at| DVec2::select(growth.abs().cmplt(DVec2::splat(1e-7)), *at, moved(*at)))
}

/// Along X or Z.
pub(crate) fn mirrored(outline: &[DVec2], axis: usize) -> impl Iterator<Item = DVec2> {
    outline.iter().map(move |at| at * (1.0 - 2.0 * DVec2::AXES[axis / 2]) + 0.0)
}

/// Whether two overlap, or come within `gap` of each other.
pub fn meet(one: &[DVec2], other: &[DVec2], gap: f64) -> bool {
    !intersect_64(&inflated(&to_library(&[one]), gap + 1e-4), &to_library(&[other]), FillRule::NonZero).is_empty()
}
