//! What the player is told to do: walking, using, defeating and waiting.

use std::f64::consts::{PI, TAU};

use blockyard_geometry::{Body, Bounds, Ray};
use blockyard_level::property::Unit;
use blockyard_level::{Components, EntityId, Message, Verb, WireAction, WireEvent};
use blockyard_play::{Controls, Fact, Input, STEP, first_hit};
use glam::{DVec2, DVec3, Vec3Swizzles as _};

use super::run::{Going, Run, Tried};
use crate::snapshot::collides;
use crate::{End, Follower, Way};

/// Seconds without getting anywhere after which the player is stuck: in a level at rest, and in one that moves.
const STUCK: [f64; 2] = [1.0, 20.0];
const MOST_ROUTES: usize = 3;
/// Radians in a step.
const FASTEST_TURN: f64 = 0.08;
/// Metres from which an enemy is clicked on.
const RANGE: f64 = 60.0;

/// What ends a walk before its route does.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Until {
    Arrival,
    Leaving(EntityId),
    Touching(EntityId),
    Reaching(EntityId),
}

impl Run<'_> {
    /// It fails if that is nothing that a player could do.
    pub(super) fn goal_of(&self, message: &Message) -> Tried<Until> {
        let target = self.level.actor_of(message.to);
        let own = target.and_then(|id| self.level.get(id)).map_or(Components::NONE, |it| it.components());
        Ok(match (message.verb, target) {
            (Verb::Wait, _) => Until::Arrival,
            (Verb::Walk | Verb::Event(WireEvent::Take | WireEvent::Enter), Some(id))
                if own.is_entered() || own.pickup.is_some() =>
            {
                Until::Touching(id)
            }
            (Verb::Walk, _) if target.is_some() || !message.path.is_empty() => Until::Arrival,
            (Verb::Event(WireEvent::Use), Some(id)) if own.reach().is_some() => Until::Reaching(id),
            (Verb::Action(WireAction::Defeat), Some(id)) if own.enemy.is_some() => Until::Reaching(id),
            (verb, _) => return self.fail(format!("the player cannot {} {}", verb.key(), self.level.name_of(target))),
        })
    }

    pub(super) async fn deed(&mut self, message: &Message) -> Tried {
        if message.verb == Verb::Wait {
            for _ in 0..(message.seconds / STEP).round() as u32 {
                self.tick(Input::default()).await?;
            }
            return Ok(());
        }
        let (target, until) = (self.level.actor_of(message.to), self.goal_of(message)?);
        let own = target.and_then(|id| self.level.get(id)).map_or(Components::NONE, |it| it.components());
        if let Until::Touching(id) = until
            && self.runtime.is_touching(id)
        {
            // Two triggers can be entered in one step. Otherwise it is to be entered anew.
            if let Some(place) = self.claim_entry(id) {
                self.cursor = self.cursor.min(place);
                return Ok(());
            }
            self.follow(End::Point(self.came_from), Until::Leaving(id), message.run).await?;
        }
        self.came_from = self.runtime.feet();
        // What was picked up on the way to something else still counts, with what followed.
        if own.pickup.is_some()
            && self.facts.iter().any(|(fact, _)| target.map(|id| Fact::Raised(id, WireEvent::Take)) == Some(*fact))
        {
            (self.cursor, self.since_deed) = (0, self.facts.len());
            return Ok(());
        }
        self.since_deed = self.facts.len();
        self.cursor = if self.is_unordered { self.cursor } else { self.since_deed };
        self.come_to_rest().await?;
        // A recorded place that is gone is left out.
        for place in message.path.iter().filter(|_| self.going != Going::Shortest).copied().collect::<Vec<_>>() {
            let until = if matches!(until, Until::Reaching(_)) { Until::Arrival } else { until };
            if self.going == Going::Straight {
                self.stride_to(place, until, message.run).await?;
                continue;
            }
            let route = self.walkable.route(&[self.runtime.feet(), place].map(End::Point));
            if route.is_ok_and(|it| it.missed.is_none()) {
                self.follow(End::Point(place), until, message.run).await?;
            }
        }
        if let Some(id) = target.filter(|id| !self.is_over(until) && self.runtime.is_hidden(*id)) {
            self.settle(STUCK[1]).await?;
            if self.runtime.is_hidden(id) {
                return self.fail(format!("{} is not there", self.level.name_of(target)));
            }
        }
        self.go(target, message, until).await?;
        match until {
            Until::Reaching(id) => {
                self.act_on(id, own.enemy.is_some() && message.verb != Verb::Event(WireEvent::Use)).await
            }
            Until::Touching(id) => {
                self.claim_entry(id);
                Ok(())
            }
            _ => Ok(()),
        }
    }

    /// The place among the facts of an entry since the latest deed began, if no walk has counted it yet.
    fn claim_entry(&mut self, id: EntityId) -> Option<usize> {
        let first = self.entered.get(&id).map_or(self.since_deed, |it| self.since_deed.max(*it));
        let place =
            (first..self.facts.len()).find(|place| self.facts[*place].0 == Fact::Raised(id, WireEvent::Enter))?;
        self.entered.insert(id, place + 1);
        Some(place)
    }

    /// Toward a point, whichever way the player faces.
    fn heading_to(&self, point: DVec3) -> DVec2 {
        let ahead = DVec2::from_angle(self.runtime.viewpoint().yaw).rotate((point - self.runtime.feet()).xz())
            * DVec2::new(1.0, -1.0);
        (ahead / self.level.world().player.radius).clamp_length_max(1.0)
    }

    /// It gives up on a place that takes much longer than a walk there.
    async fn stride_to(&mut self, place: DVec3, until: Until, run: bool) -> Tried {
        let player = self.level.world().player;
        let end = self.clock()
            + place.distance(self.runtime.feet()) / player.walk_speed
            + STUCK[usize::from(self.runtime.is_busy())].min(3.0);
        while !self.is_over(until) && self.clock() < end && (place - self.runtime.feet()).xz().length() > player.radius
        {
            self.steer(Input {
                controls: Controls { heading: self.heading_to(place), run, ..Controls::default() },
                ..Input::default()
            })
            .await?;
        }
        Ok(())
    }

    /// Seconds in which the player could act.
    fn clock(&self) -> f64 {
        self.runtime.time() - self.watched
    }

    /// One step, once any cut scene is over.
    async fn steer(&mut self, input: Input) -> Tried {
        while self.runtime.camera().is_some() {
            self.tick(Input::default()).await?;
            self.watched += STEP;
        }
        self.tick(input).await
    }

    /// A ride or a fall ends first.
    async fn come_to_rest(&mut self) -> Tried {
        let end = self.clock() + STUCK[1];
        loop {
            let before = self.runtime.feet();
            self.steer(Input::default()).await?;
            if (self.runtime.is_grounded() && self.runtime.feet().abs_diff_eq(before, 1e-6)) || self.clock() > end {
                return Ok(());
            }
        }
    }

    /// Where it now is.
    fn bounds_of(&self, id: EntityId) -> Bounds {
        let bodies =
            self.level.subtrees([id]).filter_map(|it| self.runtime.scene().body(it.id)).filter(|it| !it.is_cutter());
        let most = if self.level.get(id).is_some_and(|it| it.group.is_some()) { usize::MAX } else { 1 };
        bodies
            .take(most)
            .map(Body::bounds)
            .reduce(Bounds::union)
            .unwrap_or(Bounds::point(self.runtime.world_pose(id).translation))
    }

    fn has_happened(&self, wanted: impl Fn(Fact) -> bool) -> bool {
        self.facts[self.since_deed..].iter().any(|(fact, _)| wanted(*fact))
    }

    fn is_over(&self, until: Until) -> bool {
        match until {
            Until::Arrival => false,
            Until::Leaving(id) => !self.runtime.is_touching(id),
            Until::Touching(id) => {
                self.runtime.is_touching(id)
                    || self.has_happened(
                        |it| matches!(it, Fact::Raised(own, WireEvent::Take | WireEvent::Enter) if own == id),
                    )
            }
            Until::Reaching(id) => {
                self.has_happened(|it| it == Fact::Raised(id, WireEvent::Use))
                    || (self.runtime.is_grounded() && self.aim_at(id).is_some())
            }
        }
    }

    /// A point of it that is in sight and in reach.
    fn aim_at(&self, id: EntityId) -> Option<DVec3> {
        let (eyes, bounds) = (self.runtime.viewpoint().eye, self.bounds_of(id));
        let reach = self.level.get(id)?.components().reach().unwrap_or(RANGE);
        let nearest = eyes.clamp(bounds.min, bounds.max);
        let is_seen = |point: &DVec3| {
            let (direction, length) = (point - eyes).normalize_and_length();
            first_hit(self.runtime.scene(), Ray { origin: eyes, direction }, length, |_, body| body.is_rendered())
                .is_none_or(|(_, hit)| self.level.is_within(hit, id))
        };
        let is_near = nearest.distance(eyes.with_y(nearest.y.clamp(self.runtime.feet().y, eyes.y))) <= reach * 0.95;
        [bounds.centre(), nearest.lerp(bounds.centre(), 0.3)].into_iter().filter(|_| is_near).find(is_seen)
    }

    /// Says whether it got to the end of its route, or to what ends the walk.
    async fn follow(&mut self, end: End, until: Until, runs: bool) -> Tried<bool> {
        let route = match self.walkable.route(&[End::Point(self.runtime.feet()), end]) {
            Ok(route) => route,
            Err(_) => return self.fail("the player is where nobody can stand"),
        };
        let mut follower = Follower::new(&route, self.level.world().player, runs);
        let (mut mark, timeout) =
            ((self.runtime.feet(), self.clock()), self.clock() + 2.0 * route.walk_seconds + 2.0 * STUCK[1]);
        while let Some(input) = follower.steer(&self.runtime) {
            if self.is_over(until) {
                return Ok(true);
            }
            let (before, is_sent) = (self.runtime.feet(), follower.expects(|way| matches!(way, Way::Teleport(_))));
            self.steer(input).await?;
            let (feet, time) = (self.runtime.feet(), self.clock());
            mark = if mark.0.distance(feet) > 0.3 { (feet, time) } else { mark };
            if time - mark.1 > STUCK[usize::from(self.runtime.is_busy())]
                || time > timeout
                || (feet.distance(before) > 2.0 && !is_sent)
            {
                return Ok(self.is_over(until));
            }
        }
        Ok(true)
    }

    async fn go(&mut self, target: Option<EntityId>, message: &Message, until: Until) -> Tried {
        for _ in 0..MOST_ROUTES {
            if self.is_over(until) {
                return Ok(());
            }
            let end = match target {
                Some(id)
                    if self
                        .runtime
                        .world_pose(id)
                        .translation
                        .abs_diff_eq(self.level.world_pose(id).translation, 0.01) =>
                {
                    End::Entity(id)
                }
                Some(id) => End::Point(self.bounds_of(id).centre()),
                None => End::Point(message.path.last().copied().unwrap_or_default()),
            };
            let missed = self
                .walkable
                .route(&[End::Point(self.runtime.feet()), end])
                .map_or_else(|refusal| Err(refusal.0), |it| Ok(it.missed));
            let Ok(missed) = missed else { break };
            if !self.follow(end, until, message.run).await? {
                self.come_to_rest().await?;
                continue;
            }
            if let Until::Touching(id) = until {
                self.reach_for(id).await?;
            }
            match missed {
                _ if self.is_over(until) => return Ok(()),
                Some(goal) => {
                    let lengths = self.level.world().notation(Unit::Metres);
                    let gap = lengths
                        .text((goal.distance(self.runtime.feet()) / lengths.scale).round().max(1.0) * lengths.scale);
                    return self.fail(format!("there is no way, and the player stops {gap} short"));
                }
                None if until == Until::Arrival => return Ok(()),
                None => {}
            }
        }
        self.fail(self.obstacle().map_or("the player does not get there".into(), |id| {
            format!(
                "{} is {}",
                self.level.name_of(Some(id)),
                if self.runtime.is_locked(id) { "locked" } else { "in the way" }
            )
        }))
    }

    /// What the player has come up against.
    fn obstacle(&self) -> Option<EntityId> {
        let player = self.level.world().player;
        let ray = Ray {
            origin: self.runtime.feet() + DVec3::Y * player.height / 2.0,
            direction: self.runtime.viewpoint().forward().with_y(0.0).normalize_or(DVec3::Z),
        };
        let (_, hit) = first_hit(self.runtime.scene(), ray, 3.0 * player.radius, |_, body| collides(body))?;
        Some(self.level.lineage(hit).find(|it| self.level.mover_of(it).is_some()).map_or(hit, |it| it.id))
    }

    /// The last steps toward something that is near, with a jump if it is overhead.
    async fn reach_for(&mut self, id: EntityId) -> Tried {
        let (end, player) = (self.clock() + 2.0, self.level.world().player);
        while !self.is_over(Until::Touching(id))
            && self.clock() < end
            && self.bounds_of(id).distance_to(self.runtime.feet()) < 2.0 * player.height
        {
            let (bounds, feet) = (self.bounds_of(id), self.runtime.feet());
            let controls = Controls {
                heading: self.heading_to(bounds.centre()),
                jump: bounds.min.y > feet.y + player.height / 2.0,
                ..Controls::default()
            };
            self.steer(Input { controls, ..Input::default() }).await?;
        }
        Ok(())
    }

    /// Turns to it, and uses it or clicks on it.
    async fn act_on(&mut self, id: EntityId, clicks: bool) -> Tried {
        let (end, done) =
            (self.clock() + 3.0, if clicks { Fact::Defeated(id) } else { Fact::Raised(id, WireEvent::Use) });
        let mut has_pressed = false;
        while !self.has_happened(|it| it == done) {
            if self.clock() > end {
                return self.fail(format!("{} does not answer", self.level.name_of(Some(id))));
            }
            let view = self.runtime.viewpoint();
            let way = self.aim_at(id).unwrap_or(self.bounds_of(id).centre()) - view.eye;
            let turn = DVec2::new(
                (view.yaw - (-way.x).atan2(-way.z) + PI).rem_euclid(TAU) - PI,
                view.pitch - way.y.atan2(way.xz().length()),
            );
            let is_aimed = turn.length() <= FASTEST_TURN;
            has_pressed = !clicks && !has_pressed && self.runtime.usable() == Some(id);
            let controls = Controls { uses: has_pressed, ..Controls::default() };
            self.steer(Input { controls, turn: turn.clamp_length_max(FASTEST_TURN), clicks: clicks && is_aimed })
                .await?;
        }
        Ok(())
    }
}
