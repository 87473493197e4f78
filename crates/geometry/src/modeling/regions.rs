//! Merges triangles that lie in one plane into polygons.

use std::collections::{BTreeMap, VecDeque};

use blockyard_level::polygon::{FLAT, THIN, area};
use glam::DVec3;
use rustc_hash::FxHashMap;

/// Each polygon, with the triangle that it grew from. A polygon has no holes, so the rim of one takes two.
/// `may_join` is given that triangle and another.
pub(super) fn regions(
    points: &[DVec3],
    triangles: &[[usize; 3]],
    may_join: impl Fn(usize, usize) -> bool,
) -> Vec<(usize, Vec<usize>)> {
    let sides =
        |(&[a, b, c], index): (&[usize; 3], usize)| [((a, b), (index, c)), ((b, c), (index, a)), ((c, a), (index, b))];
    let beside = FxHashMap::from_iter(triangles.iter().zip(0..).flat_map(sides));
    let areas = Vec::from_iter(triangles.iter().map(|triangle| area(points, triangle)));
    // A sliver's normal is the least sure, so the largest go first.
    let mut seeds = Vec::from_iter(0..triangles.len());
    seeds.sort_by(|a, b| areas[*b].length_squared().total_cmp(&areas[*a].length_squared()));
    let (mut is_taken, mut found) = (vec![false; triangles.len()], Vec::new());
    for seed in seeds {
        if std::mem::replace(&mut is_taken[seed], true) {
            continue;
        }
        let ([a, b, c], normal) = (triangles[seed], areas[seed].normalize_or_zero());
        let (mut next, mut pending) =
            (BTreeMap::from([(a, b), (b, c), (c, a)]), VecDeque::from([(a, b), (b, c), (c, a)]));
        while let Some((from, to)) = pending.pop_front() {
            let Some(&(other, apex)) = beside.get(&(to, from)).filter(|(other, _)| !is_taken[*other]) else { continue };
            let [shared, one, another] =
                [(from, to), (from, apex), (to, apex)].map(|(a, b)| points[a].distance(points[b]));
            // Three points in a line go to whichever face their long side is on.
            let fits = match areas[other].length() <= 2.0 * THIN * shared.max(one).max(another) {
                true => shared >= one.max(another),
                false => {
                    areas[other].dot(normal) > 0.0
                        && (points[apex] - points[a]).dot(normal).abs() <= FLAT / 2.0
                        && may_join(seed, other)
                }
            };
            let (gone, new): (_, &[_]) = match next.get(&apex) {
                _ if !fits => continue,
                None => (None, &[(from, apex), (apex, to)]),
                Some(_) if next.len() > 3 && next.get(&to) == Some(&apex) => (Some(to), &[(from, apex)]),
                Some(after) if next.len() > 3 && *after == from => (Some(from), &[(apex, to)]),
                Some(_) => continue,
            };
            gone.and_then(|vertex| next.remove(&vertex));
            next.extend(new.iter().copied());
            pending.extend(new);
            is_taken[other] = true;
        }
        let outline = std::iter::successors(next.keys().next().copied(), |vertex| next.get(vertex).copied());
        found.push((seed, outline.take(next.len()).collect()));
    }
    found
}

/// The loops that some directed edges form.
pub(super) fn loops(edges: impl IntoIterator<Item = (usize, usize)>) -> Vec<Vec<usize>> {
    let (mut edges, mut found) = (std::collections::BTreeSet::from_iter(edges), Vec::new());
    while let Some((first, mut at)) = edges.pop_first() {
        let mut path = vec![first];
        while let Some(&edge) = edges.range((at, 0)..(at + 1, 0)).next().filter(|_| at != first) {
            edges.remove(&edge);
            path.push(std::mem::replace(&mut at, edge.1));
        }
        found.push(path);
    }
    found
}

pub(super) fn sides(outline: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    outline.iter().copied().zip(outline.iter().copied().cycle().skip(1))
}

/// The edges of some polygons that no other of them has, as loops that run as they do.
pub(super) fn rims<'a>(polygons: impl Iterator<Item = &'a [usize]>) -> Vec<Vec<usize>> {
    let all = rustc_hash::FxHashSet::from_iter(polygons.flat_map(sides));
    loops(all.iter().copied().filter(|&(from, to)| !all.contains(&(to, from))))
}
