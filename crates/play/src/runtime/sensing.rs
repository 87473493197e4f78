//! What the player sets off in one step, by touching, nearing, using and being seen.

use std::collections::BTreeSet;

use blockyard_geometry::{Bounds, Ray};
use blockyard_level::{EntityId, Opens, Viewpoint, WireAction, WireEvent};
use glam::DVec3;

use super::Runtime;
use crate::enemies::sees;
use crate::flight::launch_point;
use crate::sensors::{APPROACH, is_touchable};
use crate::sight::first_hit;

const BOARDING: u32 = (crate::BOARDING_SECONDS / crate::STEP + 0.5) as u32;
/// Metres from a launcher's middle within which a throw is aimed to land where its arc does.
const WIDEST_PAD: f64 = 2.5;

impl Runtime {
    /// `from` is where the feet were before the step.
    pub(super) fn sense(&mut self, from: DVec3) {
        let (bounds, back) = (self.player.bounds(), from - self.feet());
        let swept = bounds.union(Bounds::centred(bounds.centre() + back, bounds.size()));
        let mut near = self.sensors.near(&self.stage, swept);
        near.retain(|id| self.circuit.is_enabled(*id));
        self.sense_enemies(&near);
        self.sense_doors(&near);
        self.sense_lifts(&near);
        self.sense_use(&near);
        self.sense_touches(&near, from);
    }

    fn sense_enemies(&mut self, near: &[EntityId]) {
        let eyes = self.player.resting_eyes();
        let is_watching =
            |id: &EntityId| self.stage.components(*id).enemy.is_some_and(|it| sees(&self.stage, *id, it, eyes));
        let now = BTreeSet::from_iter(near.iter().copied().filter(is_watching));
        now.difference(&self.noticed.seen_by).for_each(|id| self.circuit.raise(*id, WireEvent::Spot));
        self.noticed.seen_by = now;
    }

    fn opening(&self, near: &[EntityId], opens: Opens) -> Vec<EntityId> {
        near.iter().copied().filter(|id| self.movers.get(*id).is_some_and(|it| it.mover.opens == opens)).collect()
    }

    fn sense_doors(&mut self, near: &[EntityId]) {
        let before = std::mem::take(&mut self.noticed.approached);
        for id in self.opening(near, Opens::Approach) {
            let Some(motion) = self.movers.get(id) else { continue };
            let [closed, _] = self.sensors.ends(&self.stage, id, motion);
            let (player, feet) = (self.player.bounds(), self.feet());
            // One on another storey is not approached, and a hatch underfoot is.
            let is_level = player.min.y < closed.max.y + 0.05 && player.max.y > closed.min.y - 0.05;
            if is_level && closed.distance_to(feet.with_y(closed.min.y)) <= APPROACH {
                self.noticed.approached.insert(id);
                // A locked one says so once for each approach.
                if motion.heeds_player() && !(motion.mover.locked && (before.contains(&id) || motion.is_opening())) {
                    self.act(id, WireAction::Open, 0.0);
                }
            }
        }
    }

    /// A lift takes whoever steps on it to its other end, and comes for someone who waits there.
    fn sense_lifts(&mut self, near: &[EntityId]) {
        let lifts = self.opening(near, Opens::Ride);
        let ground = if lifts.is_empty() { None } else { self.player.walker.ground(&mut self.stage.obstacles) };
        let ridden = ground.and_then(|ground| lifts.iter().copied().find(|id| self.stage.level.is_within(ground, *id)));
        let before = self.noticed.ridden;
        self.noticed.ridden = match ridden {
            Some(id) => {
                Some((id, before.filter(|(own, _)| *own == id).map_or(0, |(_, steps)| steps.saturating_add(1))))
            }
            // A jump is not getting off.
            None => before.filter(|_| !self.player.walker.is_grounded),
        };
        for id in lifts {
            let Some(motion) = self.movers.get(id).filter(|it| it.is_still() && it.heeds_player()) else { continue };
            let (ends, feet) = (self.sensors.ends(&self.stage, id, motion), self.feet());
            let is_waited_at = |end: Bounds| {
                let gap = end.distance_to(feet.with_y(end.max.y));
                self.player.walker.is_grounded
                    && (feet.y - end.max.y).abs() < 1.0
                    && gap > self.player.size()[0]
                    && gap < APPROACH
            };
            let [here, there] = if motion.is_opening() { [ends[1], ends[0]] } else { ends };
            let is_called = !motion.mover.locked && is_waited_at(there) && !is_waited_at(here);
            match self.noticed.ridden.filter(|(own, _)| *own == id) {
                Some((_, BOARDING)) if ridden.is_some() => self.act(id, WireAction::Toggle, 0.0),
                None if is_called => self.act(id, WireAction::Toggle, 0.0),
                None if !is_waited_at(here) => {}
                _ => self.movers.hold(id),
            }
        }
    }

    fn sense_use(&mut self, near: &[EntityId]) {
        self.noticed.usable = self.sensors.usable(&self.stage, &self.player, near, self.player.look());
        let mut used = self.noticed.usable.filter(|_| self.wants_use);
        self.wants_use = false;
        if let Some(ray) = self.click.take() {
            match self.enemy_on(ray) {
                Some(enemy) => {
                    self.circuit.facts.push(crate::Fact::Defeated(enemy));
                    self.act(enemy, WireAction::Defeat, 0.0);
                }
                None => used = self.sensors.usable(&self.stage, &self.player, near, ray).or(self.noticed.usable),
            }
        }
        if let Some(id) = used {
            self.circuit.raise(id, WireEvent::Use);
            if self.movers.get(id).is_some_and(|it| it.mover.opens == Opens::Use) {
                self.act(id, WireAction::Toggle, 0.0);
            }
        }
    }

    fn enemy_on(&self, ray: Ray) -> Option<EntityId> {
        let (_, hit) = first_hit(self.stage.scene(), ray, f64::MAX, |_, body| body.is_rendered())?;
        self.stage.level.lineage(hit).find(|it| it.components().enemy.is_some()).map(|it| it.id)
    }

    /// The way is gone along in strides of less than the player's width, so that nothing is too thin to be met.
    fn sense_touches(&mut self, near: &[EntityId], from: DVec3) {
        let (to, size, mut entered) = (self.feet(), self.player.size(), Vec::new());
        let touchable = Vec::from_iter(near.iter().copied().filter(|id| is_touchable(self.stage.components(*id))));
        let strides = (from.distance(to) / size[0]).ceil().clamp(1.0, 64.0);
        for feet in (1..=strides as u32).map(|stride| from.lerp(to, f64::from(stride) / strides)) {
            let now = BTreeSet::from_iter(
                touchable.iter().copied().filter(|id| self.sensors.is_touched(&mut self.stage, *id, feet, size)),
            );
            let before = std::mem::replace(&mut self.noticed.touched, now.clone());
            for &id in before.symmetric_difference(&now) {
                entered.extend(now.contains(&id).then_some(id));
                if self.stage.components(id).is_entered() && !self.stage.is_hidden(id) {
                    self.circuit.raise(id, if now.contains(&id) { WireEvent::Enter } else { WireEvent::Leave });
                }
            }
        }
        Vec::from_iter(self.noticed.touched.iter().chain(&entered).copied()).into_iter().for_each(|id| self.launch(id));
        entered.into_iter().for_each(|id| self.enter(id));
    }

    fn launch(&mut self, id: EntityId) {
        let Some(launcher) = self.stage.components(id).launcher else { return };
        let velocity = self.stage.world_pose(id).rotation * launcher.velocity;
        let aside = (launch_point(self.sensors.bounds(&self.stage, id)) - self.feet()).with_y(0.0);
        let flight = 2.0 * velocity.y / self.player.walker.metrics.gravity;
        let is_aimed = velocity.with_y(0.0).length() > 0.5;
        let correction =
            if is_aimed && flight > 0.25 && aside.length() < WIDEST_PAD { aside / flight } else { DVec3::ZERO };
        self.player.walker.throw(velocity + correction, is_aimed);
    }

    fn enter(&mut self, id: EntityId) {
        let own = self.stage.components(id).clone();
        if own.button.is_some_and(|it| it.by_touch) {
            self.circuit.raise(id, WireEvent::Use);
        }
        if own.pickup.is_some() && self.stage.set_hidden(id, true) {
            self.circuit.raise(id, WireEvent::Take);
        }
        if own.checkpoint.is_some() {
            self.spawn = Viewpoint { eye: self.stage.standing_place(id), pitch: 0.0, ..self.player.viewpoint(1.0) };
        }
        if own.hazard.is_some() {
            self.put_player(self.spawn);
        }
        own.teleporter.and_then(|it| it.target).into_iter().for_each(|target| self.teleport(target));
    }
}
