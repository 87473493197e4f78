//! Steers the real walker along a route.

use blockyard_level::{EntityId, Player};
use blockyard_play::{Controls, Input, Runtime, STEP};
use glam::{DVec2, Vec3Swizzles as _};

use crate::{Leg, Route, Way};

/// Metres from a corner at which it counts as reached, and the same where something is in the way.
const NEAR: [f64; 2] = [0.03, 0.3];
/// Metres from a platform at which it is waited for.
const WAITING: f64 = 0.6;
/// Radians in a step.
const FASTEST_TURN: f64 = 0.06;

pub struct Follower {
    /// The next last.
    legs: Vec<Leg>,
    /// Those that are yet to be used.
    doors: Vec<EntityId>,
    player: Player,
    runs: bool,
    has_left_ground: bool,
    /// From the end of the leg, at the latest step.
    distance: f64,
}

impl Follower {
    pub fn new(route: &Route, player: Player, runs: bool) -> Self {
        let legs = route.legs.iter().rev().copied().collect();
        Self { legs, doors: route.doors.clone(), player, runs, has_left_ground: false, distance: f64::MAX }
    }

    /// The leg that it is on. `None` at the end.
    pub fn leg(&self) -> Option<Leg> {
        self.legs.last().copied()
    }

    /// The platform that it must wait for, and where that should come to.
    pub fn awaited(&self, runtime: &Runtime) -> Option<EntityId> {
        let [.., Leg { way: Way::Board(id, stop), .. }, Leg { to, way }] = self.legs[..] else { return None };
        let is_aboard = matches!(way, Way::Board(..) | Way::Ride(_));
        let is_near = to.xz().distance(runtime.feet().xz()) < WAITING + self.player.radius;
        (!is_aboard && is_near && runtime.world_pose(id).translation.distance(stop) > 0.1).then_some(id)
    }

    fn has_reached(&self, runtime: &Runtime, Leg { to, way }: Leg) -> bool {
        let (distance, rise) = (to.xz().distance(runtime.feet().xz()), (to.y - runtime.feet().y).abs());
        let near = match way {
            Way::Teleport(_) | Way::Launch(_) | Way::Ride(_) => 1.0,
            _ => NEAR[usize::from(self.distance - distance < 1e-3)],
        };
        let is_level =
            rise < if matches!(way, Way::Ride(_)) { 0.05 } else { self.player.step + 2.0 * self.player.radius };
        // A lift may set off before its middle is reached.
        let is_aboard = matches!(self.legs[..], [.., Leg { way: Way::Ride(_), .. }, Leg { way: Way::Board(..), .. }]);
        distance < near
            && (is_level || is_aboard)
            && (runtime.is_grounded() || matches!(way, Way::Walk | Way::Teleport(_)))
    }

    /// Whether this leg or the next is of a kind.
    pub(crate) fn expects(&self, is_it: impl Fn(Way) -> bool) -> bool {
        self.legs.iter().rev().take(2).any(|leg| is_it(leg.way))
    }

    /// For one step. `None` at the end.
    pub fn steer(&mut self, runtime: &Runtime) -> Option<Input> {
        // What acts on touch may do so a little before its border.
        if let [.., next @ Leg { way: Way::Teleport(_) | Way::Launch(_), .. }, leg] = self.legs[..]
            && (next.to.xz().distance(runtime.feet().xz()) < 1.0
                || (leg.to.distance(runtime.feet()) < 1.0 && !runtime.is_grounded()))
        {
            self.legs.pop();
        }
        while self.leg().is_some_and(|leg| self.has_reached(runtime, leg)) {
            self.legs.pop();
            (self.has_left_ground, self.distance) = (false, f64::MAX);
        }
        let Leg { to, way } = self.leg()?;
        self.has_left_ground |= !runtime.is_grounded();
        let aim = match way {
            Way::Teleport(middle) if to.xz().distance(runtime.feet().xz()) > 1.0 => middle,
            Way::Launch(middle) if !self.has_left_ground => middle,
            Way::Ride(_) => runtime.feet(),
            _ if self.awaited(runtime).is_some() => runtime.feet(),
            _ => to,
        };
        let run = way == Way::RunningJump || (self.runs && matches!(way, Way::Walk | Way::Board(..)));
        let (offset, yaw) = ((aim - runtime.feet()).xz(), runtime.viewpoint().yaw);
        self.distance = to.xz().distance(runtime.feet().xz());
        let is_about_to_crouch =
            matches!(self.legs[..], [.., Leg { way: Way::Crouch, .. }, _] if self.distance < NEAR[1]);
        let stride = STEP * if run { self.player.run_speed } else { self.player.walk_speed };
        let ahead = DVec2::from_angle(yaw).rotate(offset) * DVec2::new(1.0, -1.0);
        let turn =
            if offset.length() > NEAR[1] { ahead.angle_to(DVec2::Y).clamp(-FASTEST_TURN, FASTEST_TURN) } else { 0.0 };

        let used = runtime
            .usable()
            .filter(|id| !runtime.is_opening(*id))
            .and_then(|id| self.doors.iter().position(|door| *door == id));
        let controls = Controls {
            heading: (DVec2::from_angle(turn).rotate(ahead) / stride).clamp_length_max(1.0),
            run,
            jump: matches!(way, Way::Jump | Way::RunningJump) && !self.has_left_ground,
            crouch: way == Way::Crouch || is_about_to_crouch,
            uses: used.map(|place| self.doors.remove(place)).is_some(),
        };
        Some(Input {
            controls,
            turn: DVec2::new(turn, runtime.viewpoint().pitch.clamp(-FASTEST_TURN, FASTEST_TURN) / 2.0),
            clicks: false,
        })
    }
}
