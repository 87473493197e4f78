//! One face on its own: its normal, and its triangles.
//!
//! Libraries leave out corners that lie in line, or give them triangles of no area. Either would break a closed mesh.

use glam::{DVec2, DVec3};
use rustc_hash::FxHashMap;

use crate::{Budget, Flaw};

/// Metres. A triangle that is thinner than this is only the rounding of three points in a line.
pub const THIN: f64 = 3e-6;
/// Metres within which a face is flat.
pub const FLAT: f64 = 2e-5;

/// Along its normal, and twice as long as its area.
pub fn area(points: &[DVec3], corners: &[usize]) -> DVec3 {
    let spoke = |corner: usize| points[corner] - points[corners[0]];
    corners[1..].windows(2).map(|pair| spoke(pair[0]).cross(spoke(pair[1]))).sum()
}

pub fn normal(points: &[DVec3], corners: &[usize]) -> DVec3 {
    area(points, corners).normalize_or(DVec3::Y)
}

/// The mean of its corners.
pub fn middle(points: &[DVec3], corners: &[usize]) -> DVec3 {
    corners.iter().map(|corner| points[*corner]).sum::<DVec3>() / corners.len() as f64
}

pub fn is_flat(points: &[DVec3], corners: &[usize]) -> bool {
    let (normal, middle) = (normal(points, corners), middle(points, corners));
    corners.iter().all(|corner| (points[*corner] - middle).dot(normal).abs() <= FLAT)
}

/// Two fewer triangles than it has corners. One that is not flat folds along ridges, as a sheet over its corners would.
pub fn triangulate(
    points: &[DVec3],
    corners: &[usize],
    face: usize,
    budget: &mut Budget,
) -> Result<Vec<[usize; 3]>, Flaw> {
    if corners.len() < 3 {
        return Err(Flaw::Collapsed(face));
    }
    let (across, up) = normal(points, corners).any_orthonormal_pair();
    let spokes = corners.iter().map(|corner| points[*corner] - points[corners[0]]);
    let flat = Vec::from_iter(spokes.map(|spoke| DVec2::new(spoke.dot(across), spoke.dot(up))));
    let mut triangles = clip_ears(&flat, budget)?.ok_or(Flaw::Collapsed(face))?;
    if !is_flat(points, corners) {
        turn_valleys(&mut triangles, &flat, |corner| points[corners[corner]], budget)?;
    }
    triangles.iter_mut().for_each(|triangle| *triangle = triangle.map(|corner| corners[corner]));
    Ok(triangles)
}

fn has_area([a, b, c]: [DVec2; 3]) -> bool {
    let longest = a.distance_squared(b).max(b.distance_squared(c)).max(c.distance_squared(a));
    (b - a).perp_dot(c - a) > THIN * longest.sqrt()
}

fn clip_ears(flat: &[DVec2], budget: &mut Budget) -> Result<Option<Vec<[usize; 3]>>, Flaw> {
    let count = flat.len();
    let mut links = Vec::from_iter((0..count).map(|own| [(own + count - 1) % count, own, (own + 1) % count]));
    let is_convex = |link: [usize; 3]| has_area(link.map(|corner| flat[corner]));
    // Only a corner that is not convex can be the first to reach into an ear.
    let mut dents = Vec::from_iter((0..count).filter(|corner| !is_convex(links[*corner])));
    let (mut triangles, mut tip, mut misses) = (Vec::with_capacity(count - 2), 1, 0);
    while triangles.len() < count - 2 {
        let ear @ [before, _, after] = links[tip];
        let (mut looks, [a, b, c]) = (1, ear.map(|corner| flat[corner]));
        let sides = [(c, a), (a, b), (b, c)].map(|(from, to)| (from, (to - from).normalize_or_zero()));
        let reaches_in = |dent: &usize| {
            looks += 1;
            sides.iter().all(|(from, way)| way.perp_dot(flat[*dent] - from) >= -THIN) && !ear.contains(dent)
        };
        if is_convex(ear) && !dents.iter().any(reaches_in) {
            (links[before][2], links[after][0]) = (after, before);
            triangles.push(ear);
            dents.retain(|dent| (*dent != before && *dent != after) || !is_convex(links[*dent]));
            // Skipping one avoids a fan of slivers.
            (tip, misses) = (links[after][2], 0);
        } else if misses > count - triangles.len() {
            return Ok(None);
        } else {
            (tip, misses) = (after, misses + 1);
        }
        budget.spend(looks + 8)?;
    }
    Ok(Some(triangles))
}

fn turn_valleys(
    triangles: &mut [[usize; 3]],
    flat: &[DVec2],
    point: impl Fn(usize) -> DVec3,
    budget: &mut Budget,
) -> Result<(), Flaw> {
    let sides =
        |[a, b, c]: [usize; 3], index: usize| [((a, b), (c, index)), ((b, c), (a, index)), ((c, a), (b, index))];
    let mut apexes = FxHashMap::from_iter(triangles.iter().zip(0..).flat_map(|(it, index)| sides(*it, index)));
    let mut pending = Vec::from_iter(triangles.iter().flat_map(|&[a, b, c]| [(a, b), (b, c), (c, a)]));
    while let Some((a, b)) = pending.pop() {
        budget.spend(20)?;
        let Some((&(c, one), &(d, other))) = apexes.get(&(a, b)).zip(apexes.get(&(b, a))) else { continue };
        let crossing = (point(b) - point(a)).cross(point(d) - point(c));
        let is_valley = (point(a) - point(c)).dot(crossing) > FLAT / 2.0 * crossing.length();
        let turned = [[a, d, c], [b, c, d]];
        if is_valley && turned.iter().all(|it| has_area(it.map(|corner| flat[corner]))) {
            [triangles[one], triangles[other]] = turned;
            _ = (apexes.remove(&(a, b)), apexes.remove(&(b, a)));
            apexes.extend(sides(turned[0], one).into_iter().chain(sides(turned[1], other)));
            pending.extend([(a, d), (d, b), (b, c), (c, a)]);
        }
    }
    Ok(())
}
