//! The player: what they ask for, where they look, and their eyes, which follow the body smoothly.

use std::f64::consts::FRAC_PI_2;

use blockyard_geometry::{Bounds, Ray};
use blockyard_level::Viewpoint;
use glam::{DQuat, DVec2, DVec3};

use crate::STEP;
use crate::obstacles::Obstacles;
use crate::walker::{Walker, Wish};

/// The share of a player's height that the eyes are at.
pub const EYES: f64 = 0.92;
/// The share of the way to their place that the eyes go in one step, which smooths stairs and crouching.
const EYE_EASE: f64 = 0.16;
/// The share of the walking speed that a ladder is climbed at.
pub const CLIMB: f64 = 0.6;

/// Where the player begins, and which way they look.
#[derive(Clone, Copy, Debug)]
pub enum Start {
    Feet(Viewpoint),
    Eyes(Viewpoint),
}

/// What the player is holding down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Controls {
    /// To the right and ahead. A length of one or more is full speed.
    pub heading: DVec2,
    pub run: bool,
    pub jump: bool,
    pub crouch: bool,
    /// It acts as it goes down.
    pub uses: bool,
}

/// All that a player does in one step.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Input {
    pub controls: Controls,
    /// Radians to the right and down.
    pub turn: DVec2,
    pub clicks: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Player {
    pub(crate) walker: Walker,
    pub(crate) yaw: f64,
    pitch: f64,
    /// Before and after the last step.
    eyes: [DVec3; 2],
    /// How far other things have moved and turned them in this step, and how much of that was a ride.
    moved: DVec3,
    turned: f64,
    ridden: DVec3,
    /// Metres along the ground, by their own legs.
    pub(crate) walked: f64,
}

impl Player {
    /// `spot` has the feet for its eye.
    pub(crate) fn new(metrics: blockyard_level::Player, spot: Viewpoint, walked: f64) -> Self {
        let (moved, turned, ridden) = Default::default();
        let eyes = [spot.eye + DVec3::Y * metrics.height * EYES; 2];
        Self {
            walker: Walker::new(metrics, spot.eye),
            yaw: spot.yaw,
            pitch: spot.pitch,
            eyes,
            moved,
            turned,
            ridden,
            walked,
        }
    }

    /// Radians to the right and down.
    pub(crate) fn turn(&mut self, by: DVec2) {
        (self.yaw, self.pitch) = (self.yaw - by.x, (self.pitch - by.y).clamp(-FRAC_PI_2, FRAC_PI_2));
    }

    /// The radius and the height.
    pub(crate) fn size(&self) -> [f64; 2] {
        [self.walker.metrics.radius, self.walker.height()]
    }

    pub(crate) fn bounds(&self) -> Bounds {
        let [radius, height] = self.size();
        Bounds::centred(self.walker.feet + DVec3::Y * height / 2.0, DVec3::new(2.0 * radius, height, 2.0 * radius))
    }

    pub(crate) fn begin_step(&mut self) {
        (self.moved, self.turned, self.ridden) = Default::default();
    }

    pub(crate) fn carry(&mut self, feet: DVec3, turn: f64, is_ridden: bool) {
        let moved = feet - std::mem::replace(&mut self.walker.feet, feet);
        (self.moved, self.yaw, self.turned) = (self.moved + moved, self.yaw + turn, self.turned + turn);
        self.ridden += moved * f64::from(is_ridden);
    }

    /// `ladder` is the bounds of one that they hold.
    pub(crate) fn walk(
        &mut self,
        obstacles: &mut Obstacles,
        Controls { heading, run, jump, crouch, .. }: Controls,
        ladder: Option<Bounds>,
    ) {
        let (before, metrics) = (self.walker, self.walker.metrics);
        let speed = match () {
            () if before.is_crouched => metrics.walk_speed / 2.0,
            () if run => metrics.run_speed,
            () => metrics.walk_speed,
        };
        let way = DQuat::from_rotation_y(self.yaw) * DVec3::new(heading.x, 0.0, -heading.y).clamp_length_max(1.0);
        let wish = Wish { velocity: way * speed, jump, crouch, climb: None };
        self.walker.step(
            obstacles,
            ladder.filter(|_| !jump).map_or(wish, |ladder| self.on_ladder(wish, way, ladder)),
            STEP,
        );
        if before.is_grounded && !self.walker.is_grounded && ladder.is_none() {
            self.walker.drift = self.ridden.with_y(0.0) / STEP;
        }
        let (resting, moved) = (self.resting_eyes(), self.walker.feet - before.feet);
        let is_walking = self.walker.is_grounded && before.is_grounded;
        self.walked += moved.with_y(0.0).length();
        let carried = self.eyes[1].y + self.moved.y + if is_walking { 0.0 } else { moved.y };
        let lag = ((carried - resting.y) * (1.0 - EYE_EASE)).clamp(-metrics.height / 2.0, metrics.height / 2.0);
        self.eyes = [self.eyes[1], resting + DVec3::Y * if lag.abs() < 1e-4 { 0.0 } else { lag }];
    }

    /// Going toward it is up, and away from it is down.
    fn on_ladder(&self, wish: Wish, way: DVec3, ladder: Bounds) -> Wish {
        let feet = self.walker.feet;
        let toward = (feet.clamp(ladder.min, ladder.max) - feet).with_y(0.0).try_normalize();
        let push = toward.map_or(way.length(), |toward| way.dot(toward));
        let rate = self.walker.metrics.walk_speed * CLIMB * way.length();
        match push {
            0.3.. if feet.y > ladder.max.y + 0.04 => Wish { climb: Some(0.0), ..wish },
            0.3.. => Wish { velocity: wish.velocity * 0.4, climb: Some(rate), ..wish },
            _ if self.walker.is_grounded => wish,
            ..-0.3 => Wish { velocity: DVec3::ZERO, climb: Some(-rate), ..wish },
            _ => Wish { velocity: wish.velocity * 0.4, climb: Some(0.0), ..wish },
        }
    }

    pub(crate) fn resting_eyes(&self) -> DVec3 {
        self.walker.feet + DVec3::Y * self.walker.height() * EYES
    }

    pub(crate) fn is_at_rest(&self) -> bool {
        self.walker.is_grounded && self.eyes == [self.resting_eyes(); 2]
    }

    pub(crate) fn look(&self) -> Ray {
        Ray { origin: self.resting_eyes(), direction: self.viewpoint(1.0).forward() }
    }

    /// When `share` of the last step had passed.
    pub(crate) fn viewpoint(&self, share: f64) -> Viewpoint {
        let (eye, yaw) = (self.eyes[0] + (self.eyes[1] - self.eyes[0]) * share, self.yaw - self.turned * (1.0 - share));
        Viewpoint { eye, yaw, pitch: self.pitch, distance: 10.0, orthographic: false }
    }
}
