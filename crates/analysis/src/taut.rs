//! Pulls a way tight. A search also bends where patches meet, though nothing is in the way there.

use crate::Walkable;
use crate::search::Corner;
use crate::walkable::Way;

const PASSES: usize = 3;
/// Metres that are worth another corner.
const LEAST_GAIN: f64 = 0.05;

impl Walkable {
    fn sees(&self, from: &Corner, to: &Corner) -> bool {
        self.is_straight(from.place(), to.place())
    }

    /// The place that is `length` from a corner on the way to another.
    fn toward(&self, from: &Corner, to: &Corner, length: f64) -> Option<Corner> {
        let at = from.at.move_towards(to.at, length);
        Some(Corner { at, node: self.walk_straight(from.place(), at)?, ..*from })
    }

    /// What `attempt` gives for about the greatest length up to `most` that it takes.
    fn furthest<T>(&self, most: f64, attempt: impl Fn(f64) -> Option<T>) -> Option<T> {
        let (mut best, mut good, mut bad) = (None, 0.0, most);
        // Most corners are tight already, which the first attempt shows.
        let mut length = self.grid.cell.min(most);
        while bad - good > self.grid.cell {
            match attempt(length) {
                Some(found) => (best, good) = (Some(found), length),
                None => bad = length,
            }
            length = good.midpoint(bad);
        }
        best
    }

    /// What takes the place of `bend`.
    fn shortcut(&self, before: &Corner, mut bend: Corner, after: &Corner) -> Vec<Corner> {
        if self.sees(before, after) {
            return Vec::new();
        }
        for (end, other) in [(after, before), (before, after)] {
            let slid = |length| self.toward(&bend, end, length).filter(|it| self.sees(other, it));
            bend = self.furthest(bend.at.distance(end.at), slid).unwrap_or(bend);
        }
        let cut = |length| {
            Some([self.toward(&bend, before, length)?, self.toward(&bend, after, length)?])
                .filter(|[a, b]| self.sees(a, b))
        };
        let is_worth = |[a, b]: &[Corner; 2]| 2.0 * a.at.distance(bend.at) - a.at.distance(b.at) > LEAST_GAIN;
        self.furthest(bend.at.distance(before.at).min(bend.at.distance(after.at)), cut)
            .filter(is_worth)
            .map_or(vec![bend], Vec::from)
    }

    pub(crate) fn pulled_tight(&self, mut way: Vec<Corner>) -> Vec<Corner> {
        for _ in 0..PASSES {
            let mut tight = Vec::<Corner>::with_capacity(way.len());
            for next in way {
                match tight[..] {
                    [.., before, bend @ Corner { way: Way::Walk, fixed: 0.0, .. }] if next.way == Way::Walk => {
                        tight.pop();
                        tight.extend(self.shortcut(&before, bend, &next));
                    }
                    _ => {}
                }
                tight.push(next);
            }
            way = tight;
        }
        way
    }
}
