//! Straight walks, from patch to patch.

use glam::DVec2;

use crate::Walkable;
use crate::walkable::{Ground, Node};

/// Portals lie along the axes.
pub(crate) fn nearest_on([a, b]: [DVec2; 2], to: DVec2) -> DVec2 {
    to.clamp(a.min(b), a.max(b))
}

impl Walkable {
    /// The patch in which a straight walk over plain ground ends, if it gets there.
    pub(crate) fn walk_straight(&self, (mut node, from): (Node, DVec2), to: DVec2) -> Option<Node> {
        let (way, half) = (to - from, self.grid.cell / 2.0);
        loop {
            let patch = self.patch(node);
            let border = DVec2::select(
                way.cmpgt(DVec2::ZERO),
                self.grid.middle(patch.last) + half,
                self.grid.middle(patch.first) - half,
            );
            let shares = DVec2::select(way.cmpeq(DVec2::ZERO), DVec2::MAX, (border - from) / way);
            let (axis, share) = (shares.min_position(), shares.min_element().min(1.0));
            // A way off other ground starts on its rim.
            if patch.ground != Ground::PLAIN && share * way.length() > 2.0 * half {
                return None;
            }
            if share > 1.0 - 1e-9 {
                return Some(node);
            }
            let exit = from + way * share;
            let is_exit = |ends: [DVec2; 2]| {
                ends.iter().all(|end| (end[axis] - border[axis]).abs() < 1e-6)
                    && nearest_on(ends, exit).abs_diff_eq(exit, 1e-6)
            };
            node = self.edges(node).portals.iter().find(|it| is_exit(it.ends))?.to;
        }
    }

    pub(crate) fn is_straight(&self, from: (Node, DVec2), (node, to): (Node, DVec2)) -> bool {
        // A corner on a border is in two patches.
        let leads_on = |end: Node| {
            self.edges(end).portals.iter().any(|it| it.to == node && nearest_on(it.ends, to).abs_diff_eq(to, 1e-6))
        };
        self.walk_straight(from, to).is_some_and(|end| end == node || leads_on(end))
    }
}
