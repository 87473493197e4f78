//! Pulls a way tight. A search also bends where patches meet, though nothing is in the way there.

use glam::DVec2;

use crate::Walkable;
use crate::search::{Corner, nearest_on};
use crate::walkable::{Ground, Node, Way};

const PASSES: usize = 3;
/// Metres that are worth another corner.
const LEAST_GAIN: f64 = 0.05;

impl Walkable {
    /// The patch in which a straight walk over plain ground ends, if it gets there.
    fn walk_straight(&self, from: &Corner, to: DVec2) -> Option<Node> {
        let (mut node, way, half) = (from.node, to - from.at, self.grid.cell / 2.0);
        loop {
            let patch = self.patch(node);
            let border = DVec2::select(
                way.cmpgt(DVec2::ZERO),
                self.grid.middle(patch.last) + half,
                self.grid.middle(patch.first) - half,
            );
            let shares = DVec2::select(way.cmpeq(DVec2::ZERO), DVec2::MAX, (border - from.at) / way);
            let (axis, share) = (shares.min_position(), shares.min_element().min(1.0));
            // A way off other ground starts on its rim.
            if patch.ground != Ground::PLAIN && share * way.length() > 2.0 * half {
                return None;
            }
            if share > 1.0 - 1e-9 {
                return Some(node);
            }
            let exit = from.at + way * share;
            let is_exit = |ends: [DVec2; 2]| {
                ends.iter().all(|end| (end[axis] - border[axis]).abs() < 1e-6)
                    && nearest_on(ends, exit).abs_diff_eq(exit, 1e-6)
            };
            node = self.edges(node).portals.iter().find(|it| is_exit(it.ends))?.to;
        }
    }

    fn sees(&self, from: &Corner, to: &Corner) -> bool {
        // A corner on a border is in two patches.
        let leads_on = |end: Node| {
            self.edges(end)
                .portals
                .iter()
                .any(|it| it.to == to.node && nearest_on(it.ends, to.at).abs_diff_eq(to.at, 1e-6))
        };
        self.walk_straight(from, to.at).is_some_and(|end| end == to.node || leads_on(end))
    }

    /// The place that is `length` from a corner on the way to another.
    fn toward(&self, from: &Corner, to: &Corner, length: f64) -> Option<Corner> {
        let at = from.at.move_towards(to.at, length);
        Some(Corner { at, node: self.walk_straight(from, at)?, ..*from })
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
