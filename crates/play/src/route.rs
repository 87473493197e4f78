//! Going from waypoint to waypoint.

use blockyard_level::{EntityId, Level};
use glam::DVec3;

use crate::STEP;

/// Of the stops that are remembered for the way back.
const LONGEST_TRAIL: usize = 4096;

#[derive(Clone, Debug)]
pub(crate) struct Trip {
    pub(crate) at: DVec3,
    /// `None` at the end.
    to: Option<EntityId>,
    /// The stops so far, the latest last.
    trail: Vec<EntityId>,
    is_returning: bool,
    pause: f64,
}

impl Trip {
    pub(crate) fn new(at: DVec3, first: EntityId) -> Self {
        Self { at, to: Some(first), trail: Vec::new(), is_returning: false, pause: 0.0 }
    }

    pub(crate) fn has_ended(&self) -> bool {
        self.to.is_none()
    }

    /// Whether it is on its way back, or has come back.
    pub(crate) fn is_returning(&self) -> bool {
        self.is_returning
    }

    /// From the end that it has come to.
    pub(crate) fn turn_round(&mut self) {
        (self.to, self.is_returning) = (self.trail.pop(), !self.is_returning);
    }

    /// Where one step at `speed` would take it.
    pub(crate) fn ahead(&self, level: &Level, speed: f64) -> DVec3 {
        let goal = self.to.filter(|_| self.pause <= 0.0).map(|to| level.world_pose(to).translation);
        goal.map_or(self.at, |goal| self.at.move_towards(goal, speed * STEP))
    }

    /// Takes that step. With `turns_back`, it goes to and fro where the route is no loop.
    pub(crate) fn go(&mut self, level: &Level, at: DVec3, turns_back: bool) {
        (self.at, self.pause) = (at, self.pause - STEP);
        let reached = self.to.filter(|to| self.pause < 0.0 && level.world_pose(*to).translation == at);
        let Some((id, stop)) = reached.and_then(|id| Some((id, level.get(id)?.components().waypoint?))) else { return };
        self.pause = stop.wait;
        if self.is_returning && self.trail.is_empty() && !turns_back {
            self.trail.push(id);
            self.to = None;
            return;
        }
        self.is_returning = (self.is_returning || (turns_back && stop.next.is_none())) && !self.trail.is_empty();
        if self.is_returning {
            self.to = self.trail.pop();
        } else {
            self.trail.drain(..if self.trail.len() == LONGEST_TRAIL { LONGEST_TRAIL / 2 } else { 0 });
            self.trail.push(id);
            self.to = stop.next;
        }
    }

    /// Goes back to the latest stop, and on from there.
    pub(crate) fn back_off(&mut self) {
        self.to = self.trail.pop().or(self.to);
    }
}
