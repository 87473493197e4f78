//! The quickest ways from some places to all others.
//!
//! Each patch keeps the corner that it is seen from and the part of its side that the view comes through.
//! So a way is straight until something bends it, whatever the shapes of the patches.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use blockyard_level::Progress;
use glam::{DVec2, DVec3, Vec3Swizzles as _};

use crate::Walkable;
use crate::walkable::{Effect, Ground, Link, Node, Way, nearest_on};

/// Where a way bends, or changes its kind.
#[derive(Clone, Copy)]
pub(crate) struct Corner {
    pub(crate) at: DVec2,
    pub(crate) node: Node,
    /// How it is come to.
    pub(crate) way: Way,
    /// The seconds of that which are no walking.
    pub(crate) fixed: f64,
    /// From the start, at a walk.
    pub(crate) seconds: f64,
    /// Seconds that are added for jumps, so that nobody hops to save a moment.
    pub(crate) effort: f64,
    pub(crate) previous: Option<u32>,
}

#[derive(Clone, Copy)]
struct Arrival {
    node: Node,
    corner: u32,
    /// `None` if the corner is in the patch.
    gate: Option<[DVec2; 2]>,
    /// The player has come into a hazard, a teleporter or a launcher, and goes where that sends them.
    is_caught: bool,
    /// At the middle of the patch.
    cost: f64,
    is_settled: bool,
}

pub(crate) struct Search<'a> {
    walkable: &'a Walkable,
    corners: Vec<Corner>,
    arrivals: Vec<Arrival>,
    /// For each patch, one more than the place of its arrival, or zero.
    places: Vec<u32>,
    queue: BinaryHeap<Reverse<(u64, u32)>>,
    goal: Option<DVec2>,
    is_spreading: bool,
}

/// The part of `portal` that can be seen from `eye` through `gate`.
fn seen_through(eye: DVec2, gate: Option<[DVec2; 2]>, portal @ [from, to]: [DVec2; 2]) -> Option<[DVec2; 2]> {
    let Some([a, b]) = gate.map(|ends| ends.map(|end| end - eye)) else { return Some(portal) };
    let turn = a.perp_dot(b);
    if turn.abs() < 1e-9 {
        return (a.dot(b) < 1e-9).then_some(portal);
    }
    let (mut first, mut last) = (0.0_f64, 1.0_f64);
    for side in [a, -b].map(|side| side * turn.signum()) {
        match [from, to].map(|end| side.perp_dot(end - eye)) {
            [near, far] if near < 0.0 && far < 0.0 => return None,
            [near, far] if near < 0.0 => first = first.max(near / (near - far)),
            [near, far] if far < 0.0 => last = last.min(near / (near - far)),
            _ => {}
        }
    }
    (first <= last).then(|| [first, last].map(|share| from.lerp(to, share)))
}

/// The gate for both of two views from `eye`, if they meet.
fn joined(eye: DVec2, gates: [[DVec2; 2]; 2]) -> Option<[DVec2; 2]> {
    let turn = |from: DVec2, to: DVec2| (from - eye).perp_dot(to - eye);
    let [one, other] = gates.map(|[a, b]| if turn(a, b) >= 0.0 { [a, b] } else { [b, a] });
    let meets = |(first, second): &([DVec2; 2], [DVec2; 2])| {
        turn(first[1], second[0]).abs() < 1e-6 && turn(first[0], second[1]) > 1e-6
    };
    [(one, other), (other, one)].into_iter().find(meets).map(|(first, second)| [first[0], second[1]])
}

impl Corner {
    pub(crate) fn place(&self) -> (Node, DVec2) {
        (self.node, self.at)
    }
}

impl<'a> Search<'a> {
    pub(crate) fn new(walkable: &'a Walkable, starts: &[(Node, DVec3)]) -> Self {
        let places = vec![0; walkable.node_count()];
        let mut search = Self {
            walkable,
            corners: Vec::new(),
            arrivals: Vec::new(),
            places,
            queue: BinaryHeap::new(),
            goal: None,
            is_spreading: false,
        };
        for &(node, at) in starts {
            let corner =
                Corner { at: at.xz(), node, way: Way::Walk, fixed: 0.0, seconds: 0.0, effort: 0.0, previous: None };
            search.offer(node, None, &[corner], None, false);
        }
        search
    }

    /// To the end.
    pub(crate) async fn spread(mut self, progress: &Progress) -> Self {
        self.is_spreading = true;
        while (0..300).all(|_| self.settle_next().is_some()) {
            progress.advance(0.0).await;
        }
        self
    }

    /// Says whether it got there.
    pub(crate) fn reach(&mut self, (goal, at): (Node, DVec3)) -> bool {
        self.goal = Some(at.xz()).filter(|_| !self.walkable.has_shortcuts());
        std::iter::from_fn(|| self.settle_next()).any(|node| node == goal)
    }

    fn arrival(&self, node: Node) -> Option<Arrival> {
        self.places[self.walkable.number(node)].checked_sub(1).map(|place| self.arrivals[place as usize])
    }

    pub(crate) fn has_reached(&self, node: Node) -> bool {
        self.places[self.walkable.number(node)] > 0
    }

    pub(crate) fn reached(&self) -> impl Iterator<Item = Node> {
        self.arrivals.iter().map(|it| it.node)
    }

    fn speed_on(&self, node: Node) -> f64 {
        self.walkable.grid.player.walk_speed / if self.walkable.patch(node).ground.is_low { 2.0 } else { 1.0 }
    }

    /// The corner at `at`, by a straight walk from another within a patch's kind of ground.
    fn walk(&self, from: &Corner, node: Node, at: DVec2) -> Corner {
        let way = match self.walkable.patch(node).ground {
            Ground { zone: Some((id, effect @ Effect::Stop(_))), .. } => {
                let zone = self.walkable.fixtures.zones.iter().find(|it| (it.id, it.effect) == (id, effect));
                Way::Board(id, zone.map_or(DVec3::ZERO, |it| it.origin))
            }
            Ground { is_low: true, .. } => Way::Crouch,
            _ => Way::Walk,
        };
        Corner {
            at,
            node,
            way,
            fixed: 0.0,
            seconds: from.seconds + from.at.distance(at) / self.speed_on(node),
            ..*from
        }
    }

    /// The end of the gate that a way to a portal must bend at, or else the part of that portal which is in sight.
    fn approach(&self, arrival: &Arrival, portal: [DVec2; 2]) -> (Option<DVec2>, [DVec2; 2]) {
        let eye = self.corners[arrival.corner as usize].at;
        let length = |end: DVec2| eye.distance(end) + end.distance(nearest_on(portal, end));
        match seen_through(eye, arrival.gate, portal) {
            Some(seen) => (None, seen),
            None => (arrival.gate.map(|[a, b]| if length(a) <= length(b) { a } else { b }), portal),
        }
    }

    /// The new corners on the way to a place in the patch, which is the last of them.
    fn corners_to(&self, arrival: &Arrival, at: DVec2) -> Vec<Corner> {
        let from = &self.corners[arrival.corner as usize];
        let bend = self.approach(arrival, [at; 2]).0.map(|bend| self.walk(from, arrival.node, bend));
        bend.into_iter().chain([self.walk(bend.as_ref().unwrap_or(from), arrival.node, at)]).collect()
    }

    /// At a walk, to a place in a patch.
    pub(crate) fn seconds_to(&self, node: Node, at: DVec2) -> Option<f64> {
        let last = self.corners_to(&self.arrival(node)?, at);
        let end = last[last.len() - 1];
        let eye = self.arrival(node)?.corner;
        let is_direct = last.len() == 1 || self.walkable.is_straight(self.corners[eye as usize].place(), end.place());
        Some(
            if is_direct {
                self.straightened(Corner { previous: Some(eye), ..self.walk(&self.corners[eye as usize], node, at) })
            } else {
                end
            }
            .seconds,
        )
    }

    /// Without the bends before it that nothing stands behind.
    fn straightened(&self, mut corner: Corner) -> Corner {
        while let Some(bend) = corner
            .previous
            .map(|place| &self.corners[place as usize])
            .filter(|it| [it.way, corner.way] == [Way::Walk; 2] && it.fixed == 0.0)
            && let Some(before) = bend.previous.map(|place| &self.corners[place as usize])
            && self.walkable.is_straight(before.place(), corner.place())
        {
            corner = Corner { previous: bend.previous, ..self.walk(before, corner.node, corner.at) };
        }
        corner
    }

    /// From the start. It is empty if the patch has not been reached.
    pub(crate) fn way_to(&self, node: Node, at: DVec2) -> Vec<Corner> {
        let Some(arrival) = self.arrival(node) else { return Vec::new() };
        let earlier = std::iter::successors(Some(self.corners[arrival.corner as usize]), |it| {
            Some(self.corners[it.previous? as usize])
        });
        let mut way = Vec::from_iter(self.corners_to(&arrival, at).into_iter().rev().chain(earlier));
        way.reverse();
        way
    }

    /// A way into a patch, from the corner `after` by some new ones.
    fn offer(&mut self, node: Node, after: Option<u32>, new: &[Corner], gate: Option<[DVec2; 2]>, is_caught: bool) {
        let Some(from) = new.last().or(after.map(|place| &self.corners[place as usize])) else { return };
        let middle = self.walkable.middle(node);
        let alike = self.arrival(node).filter(|it| new.is_empty() && Some(it.corner) == after);
        let wider = alike.and_then(|it| joined(from.at, [it.gate?, gate?]));
        let gate = wider.or(gate);
        let through = gate.filter(|_| seen_through(from.at, gate, [middle; 2]).is_none());
        let length = |by: DVec2| from.at.distance(by) + by.distance(middle);
        let cost = from.seconds
            + from.effort
            + through.map_or(length(middle), |[a, b]| length(a).min(length(b))) / self.speed_on(node);
        if self.arrival(node).is_some_and(|it| it.is_settled || (it.cost <= cost && wider.is_none())) {
            return;
        }
        // The queue goes by when the patch is entered, so that a large one does not wait for the small ones beyond it.
        let entry = gate.map_or(from.at, |gate| nearest_on(gate, from.at));
        let ahead = from.at.distance(entry).midpoint(length(middle))
            + self.goal.map_or(0.0, |goal| goal.distance(entry.midpoint(middle)) * 0.9);
        let turn = from.seconds + from.effort + ahead / self.walkable.grid.player.walk_speed;
        let corner = new.iter().fold(after, |previous, corner| {
            let corner = Corner { previous, ..*corner };
            // A single route is pulled tight afterwards, which costs less.
            self.corners.push(if self.is_spreading && corner.fixed == 0.0 {
                self.straightened(corner)
            } else {
                corner
            });
            Some(self.corners.len() as u32 - 1)
        });
        let arrival = Arrival { node, corner: corner.unwrap_or(0), gate, is_caught, cost, is_settled: false };
        let place = &mut self.places[self.walkable.number(node)];
        if *place == 0 {
            self.arrivals.push(arrival);
            *place = self.arrivals.len() as u32;
        }
        self.arrivals[*place as usize - 1] = arrival;
        self.queue.push(Reverse((turn.to_bits(), *place - 1)));
    }

    fn settle_next(&mut self) -> Option<Node> {
        let place = std::iter::from_fn(|| self.queue.pop())
            .map(|it| it.0.1 as usize)
            .find(|it| !self.arrivals[*it].is_settled)?;
        self.arrivals[place].is_settled = true;
        let (arrival, walkable) = (self.arrivals[place], self.walkable);
        let ground = walkable.patch(arrival.node).ground;
        if arrival.is_caught || !catches(ground) {
            walkable.transport_from(arrival.node).iter().for_each(|link| self.take(&arrival, link));
        }
        if !arrival.is_caught {
            walkable.edges(arrival.node).portals.iter().for_each(|portal| self.cross(&arrival, portal.to, portal.ends));
            // Nobody leaps at a platform that is elsewhere.
            let is_there = |link: &&Link| !matches!(walkable.patch(link.to).ground.zone, Some((_, Effect::Stop(1..))));
            walkable.edges(arrival.node).links.iter().filter(is_there).for_each(|link| self.take(&arrival, link));
        }
        Some(arrival.node)
    }

    fn is_settled(&self, node: Node) -> bool {
        self.places[self.walkable.number(node)]
            .checked_sub(1)
            .is_some_and(|place| self.arrivals[place as usize].is_settled)
    }

    fn cross(&mut self, arrival: &Arrival, to: Node, portal: [DVec2; 2]) {
        if self.is_settled(to) {
            return;
        }
        let [here, there] = [arrival.node, to].map(|node| self.walkable.patch(node).ground);
        let (from, (bend, gate)) = (self.corners[arrival.corner as usize], self.approach(arrival, portal));
        let bend = bend.map(|at| self.walk(&from, arrival.node, at));
        if here == there {
            return self.offer(to, Some(arrival.corner), bend.as_slice(), Some(gate), false);
        }
        let last = bend.unwrap_or(from);
        let mut border = self.walk(&last, arrival.node, nearest_on(gate, gate[0].midpoint(gate[1]).lerp(last.at, 0.5)));
        if let Some((id, Effect::Stop(1..))) = there.zone.filter(|_| here.zone != there.zone) {
            // It has to come first.
            border.fixed = self
                .walkable
                .snapshot
                .level
                .get(id)
                .and_then(|it| self.walkable.snapshot.level.mover_of(it))
                .map_or(0.0, |it| it.duration);
            border.seconds += border.fixed;
        }
        let new = Vec::from_iter(bend.into_iter().chain([border]));
        self.offer(to, Some(arrival.corner), &new, None, here.zone != there.zone && catches(there));
    }

    fn take(&mut self, arrival: &Arrival, link: &Link) {
        if self.is_settled(link.to) {
            return;
        }
        let own = self.corners[arrival.corner as usize];
        let mut new = if arrival.is_caught { Vec::new() } else { self.corners_to(arrival, link.ends[0].xz()) };
        let (from, effort) = (
            *new.last().unwrap_or(&own),
            match link.way {
                Way::Jump => 0.5,
                Way::RunningJump => 1.0,
                _ => 0.1,
            },
        );
        new.push(Corner {
            at: link.ends[1].xz(),
            node: link.to,
            way: link.way,
            fixed: link.seconds,
            seconds: from.seconds + link.seconds,
            effort: from.effort + effort,
            previous: None,
        });
        let there = self.walkable.patch(link.to).ground;
        // A teleporter does not send on someone who arrives in it.
        let is_spared = matches!((link.way, there.zone), (Way::Teleport(_), Some((_, Effect::Teleporter))));
        self.offer(link.to, Some(arrival.corner), &new, None, catches(there) && !is_spared);
    }
}

fn catches(ground: Ground) -> bool {
    matches!(ground.zone, Some((_, Effect::Hazard | Effect::Teleporter | Effect::Launcher)))
}
