//! The longest lines of sight in a level, and which areas see each other.

use blockyard_level::{EntityId, Progress};
use glam::{DVec3, Vec3Swizzles as _};
use rustc_hash::FxHashMap;

use crate::{Sight, Walkable};

/// Places that are tried against each other, in the level and in each area.
const MOST_PLACES: [usize; 2] = [600, 48];
const MOST_LINES: usize = 6;
const MOST_AREAS: usize = 64;

#[derive(Debug, Default)]
pub struct Sightlines {
    /// From eye to eye, the longest first. No two are much alike.
    pub lines: Vec<[DVec3; 2]>,
    /// The pairs of areas that see each other.
    pub areas: Vec<[EntityId; 2]>,
}

/// About `most` of some places, evenly spread.
fn thinned(all: &[DVec3], most: usize) -> Vec<DVec3> {
    let keep_one_in = |side: f64| {
        let key = |point: &DVec3| (point / DVec3::new(side, side.min(2.0), side)).floor().as_ivec3();
        let off_middle = |point: &DVec3| (point.xz() / side).fract_gl().distance(glam::DVec2::splat(0.5));
        let mut cells = FxHashMap::default();
        for point in all {
            let kept = cells.entry(key(point)).or_insert(*point);
            *kept = if off_middle(point) < off_middle(kept) { *point } else { *kept };
        }
        Vec::from_iter(cells.into_values())
    };
    let mut sides = std::iter::successors(Some(1.0), |side| Some(side * 1.5)).take(20);
    sides
        .find_map(|side| Some(keep_one_in(side)).filter(|kept| kept.len() <= most))
        .unwrap_or_else(|| all[..most].into())
}

impl Sightlines {
    pub async fn of(walkable: &Walkable, progress: &Progress) -> Self {
        let (sight, starts, mut found) = (Sight::new(&walkable.snapshot), walkable.snapshot.starts(), Self::default());
        let search = walkable.search_from(&starts, progress).await;
        let counts = |node| (starts.is_empty() || search.has_reached(node)) && !walkable.patch(node).ground.is_low;
        let mut all = Vec::new();
        for tile in walkable.flats() {
            all.extend(tile.filter(|(node, _)| counts(*node)).map(|(_, quad)| quad.middle()));
            progress.advance(0.0).await;
        }
        let places = thinned(&all, MOST_PLACES[0]);
        let pairs = (0..places.len()).flat_map(|one| (0..one).map(move |other| [one as u16, other as u16]));
        let ends = |pair: [u16; 2]| pair.map(|place| places[usize::from(place)]);
        let mut pairs =
            Vec::from_iter(pairs.map(|pair| ((ends(pair)[0].distance(ends(pair)[1]) as f32).to_bits(), pair)));
        progress.advance(0.1).await;
        pairs.sort_unstable();
        for some in pairs.rchunks(256) {
            for [from, to] in some.iter().rev().map(|(_, pair)| ends(*pair).map(|feet| sight.eyes(feet, false))) {
                if found.lines.len() < MOST_LINES
                    && !found.lines.iter().any(|line| is_alike(*line, [from, to]))
                    && sight.is_clear(from, to)
                {
                    let to = walkable.farthest_along(&sight, from, to);
                    found.lines.push([walkable.farthest_along(&sight, to, from), to]);
                }
            }
            progress.advance(0.7 * 256.0 / pairs.len() as f64).await;
        }
        found.lines.sort_by(|a, b| b[0].distance(b[1]).total_cmp(&a[0].distance(a[1])));
        let mut earlier = Vec::<(EntityId, Vec<DVec3>)>::new();
        for (id, area) in walkable.snapshot.areas().into_iter().take(MOST_AREAS) {
            let places = walkable
                .places_in(area, 1.0)
                .filter(|(node, _)| counts(*node))
                .map(|(_, feet)| sight.eyes(feet, false));
            let own = thinned(&Vec::from_iter(places), MOST_PLACES[1]);
            for (other, places) in &earlier {
                found.areas.extend(
                    own.iter().any(|eye| places.iter().any(|it| sight.is_clear(*eye, *it))).then_some([*other, id]),
                );
                progress.advance(0.0).await;
            }
            earlier.push((id, own));
        }
        found
    }
}

/// Whether the second mostly runs beside the first.
fn is_alike([from, to]: [DVec3; 2], other: [DVec3; 2]) -> bool {
    let off = |point: DVec3| {
        point.distance(from.lerp(to, ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0)))
    };
    other.into_iter().all(|end| off(end) < from.distance(to) * 0.15)
}

impl Walkable {
    /// The eyes of someone who backs away from `eye`, for as long as they can walk and see it.
    fn farthest_along(&self, sight: &Sight, eye: DVec3, from: DVec3) -> DVec3 {
        let (stride, lift) =
            ((from - eye).with_y(0.0).normalize_or(DVec3::X) * self.grid.cell, sight.eyes(DVec3::ZERO, false));
        let further = |at: &DVec3| {
            let (_, height) = self.step_to((at + stride).xz(), at.y - lift.y).filter(|(ground, _)| !ground.is_low)?;
            Some((at + stride).with_y(height + lift.y)).filter(|next| sight.is_clear(eye, *next))
        };
        std::iter::successors(Some(from), further).take(400).last().unwrap_or(from)
    }
}
