//! A path's arcs and rounded corners, as short straight pieces.

use std::f64::consts::PI;

use glam::{DVec2, DVec3, Vec3Swizzles as _};

/// Curves are coarser in a path that would have more.
pub(super) const MOST_STATIONS: usize = 8192;
/// Radians that one piece of a curve turns by.
const FINEST_TURN: f64 = PI / 24.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Station {
    pub at: DVec3,
    /// Of the path, from here to the next station.
    pub segment: usize,
}

/// From `from`, and short of `to`. A positive `turn` bows it to the right.
fn arc(
    [from, to]: [DVec3; 2],
    turn: f64,
    most: usize,
    segment_at: impl Fn(f64) -> usize,
) -> impl Iterator<Item = Station> {
    let (chord, count) = (to.xz() - from.xz(), ((turn.abs() / FINEST_TURN - 1e-9).ceil() as usize).clamp(1, most));
    (0..count).map(move |piece| {
        let share = piece as f64 / count as f64;
        let reach = if piece == 0 { 0.0 } else { (turn * share / 2.0).sin() / (turn / 2.0).sin() };
        let at = from.xz() + DVec2::from_angle(turn * (1.0 - share) / 2.0).rotate(chord) * reach;
        Station { at: DVec3::new(at.x, from.y + (to.y - from.y) * share, at.y), segment: segment_at(share) }
    })
}

pub(super) fn flattened(path: &[DVec3], bends: &[f64], radius: f64) -> Vec<Station> {
    let (last, most) = (path.len() - 1, (MOST_STATIONS / path.len()).max(2));
    let (bend, span) =
        (|index: usize| bends.get(index).copied().unwrap_or(0.0), |index: usize| (path[index + 1] - path[index]).xz());
    // How much of each segment beside it a rounded corner takes.
    let is_loop = last > 2 && path[0] == path[last];
    let trims = Vec::from_iter((0..=last).map(|corner| {
        let (before, after) = ((corner + last - 1) % last, corner % last);
        if (after == 0 && !is_loop) || bend(before) != 0.0 || bend(after) != 0.0 {
            return 0.0;
        }
        let spare = |segment: usize, is_end: bool| span(segment).length() / if is_end && !is_loop { 1.0 } else { 2.0 };
        let wanted = radius * (span(before).angle_to(span(after)).abs().min(PI - 0.01) / 2.0).tan();
        wanted.min(spare(before, corner == 1)).min(spare(after, corner + 1 == last))
    }));
    let inward = |from: usize, to: usize| path[from].lerp(path[to], trims[from] / span(from.min(to)).length());
    let mut all = Vec::new();
    for segment in 0..last {
        let ends = [inward(segment, segment + 1), inward(segment + 1, segment)];
        all.extend(arc(ends, 4.0 * (2.0 * bend(segment) / span(segment).length()).atan(), most, move |_| segment));
        if trims[segment + 1] > 0.0 {
            let next = (segment + 1) % last;
            let (ends, turn) = ([ends[1], inward(next, next + 1)], -span(segment).angle_to(span(next)));
            all.extend(arc(ends, turn, most, move |share| if share < 0.5 { segment } else { next }));
        }
    }
    all.push(Station { at: if is_loop { inward(0, 1) } else { path[last] }, segment: last - 1 });
    // Of two in one place the later stays, because the piece that leaves from there is its.
    all.reverse();
    all.dedup_by(|a, b| a.at.xz().distance(b.at.xz()) < 1e-4);
    all.reverse();
    all
}
