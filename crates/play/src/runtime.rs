use std::f64::consts::FRAC_PI_2;

use blockyard_geometry::Scene;
use blockyard_level::{Player, Viewpoint};
use glam::{DQuat, DVec2, DVec3};
use rapier3d_f64::prelude::Cylinder;

use crate::obstacles::Obstacles;
use crate::spawn::{distance_to_floor, nearest_free_spot, out_of_the_ground};
use crate::walker::{Walker, Wish, figure};

/// Seconds. Every frame rate takes the same steps, and so the same path.
const STEP: f64 = 1.0 / 120.0;
/// The share of a player's height that the eyes are at.
const EYES: f64 = 0.92;
/// The share of the way to their place that the eyes go in one step, which smooths stairs and crouching.
const EYE_EASE: f64 = 0.16;
/// Metres below everything at which the player has fallen off the world.
const ABYSS: f64 = 25.0;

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
}

pub struct Runtime {
    obstacles: Obstacles,
    metrics: Player,
    spawn: Viewpoint,
    lowest: f64,
    has_floor: bool,
    walker: Walker,
    yaw: f64,
    pitch: f64,
    controls: Controls,
    /// A jump that was asked for since the last step, however briefly.
    wants_jump: bool,
    /// Before and after the last step.
    eyes: [DVec3; 2],
    /// Time that has passed and is less than a step.
    owed: f64,
}

impl Runtime {
    /// Takes its own copy of the scene.
    pub fn new(scene: &Scene, metrics: Player, start: Start) -> Self {
        let mut obstacles = Obstacles::new(scene.clone());
        let wanted = match start {
            Start::Feet(viewpoint) => viewpoint,
            Start::Eyes(viewpoint) => {
                // An eye just over a floor stands on that floor, and not in the room under it.
                let floor = distance_to_floor(scene, viewpoint.eye).unwrap_or(f64::INFINITY);
                Viewpoint { eye: viewpoint.eye - DVec3::Y * floor.min(metrics.height * EYES), ..viewpoint }
            }
        };
        let wanted = Viewpoint { eye: out_of_the_ground(scene, wanted.eye), ..wanted };
        let (standing, to_centre) = figure(&metrics, metrics.height);
        let standing = Cylinder { radius: metrics.radius, ..standing };
        let feet = nearest_free_spot(&mut obstacles, wanted.eye + to_centre, standing) - to_centre;
        let mut runtime = Self {
            lowest: scene.bounds().map_or(feet.y, |bounds| bounds.min.y.min(feet.y)) - ABYSS,
            has_floor: distance_to_floor(scene, feet + to_centre).is_some(),
            obstacles,
            metrics,
            spawn: Viewpoint { eye: feet, ..wanted },
            walker: Walker::new(metrics, feet),
            yaw: wanted.yaw,
            pitch: wanted.pitch,
            controls: Controls::default(),
            wants_jump: false,
            eyes: [feet; 2],
            owed: 0.0,
        };
        runtime.respawn();
        runtime
    }

    fn respawn(&mut self) {
        (self.walker, self.yaw, self.pitch) =
            (Walker::new(self.metrics, self.spawn.eye), self.spawn.yaw, self.spawn.pitch);
        self.eyes = [self.resting_eyes(); 2];
    }

    pub fn set_controls(&mut self, controls: Controls) {
        self.wants_jump |= controls.jump;
        self.controls = controls;
    }

    /// Radians to the right and down.
    pub fn turn(&mut self, by: DVec2) {
        (self.yaw, self.pitch) = (self.yaw - by.x, (self.pitch - by.y).clamp(-FRAC_PI_2, FRAC_PI_2));
    }

    pub fn advance(&mut self, seconds: f64) {
        self.owed += seconds;
        // The slack keeps rounding from putting a step off until the next frame.
        while self.owed >= STEP - 1e-9 {
            self.owed -= STEP;
            self.step();
        }
    }

    fn step(&mut self) {
        let Controls { heading, run, jump, crouch } = self.controls;
        let speed = match () {
            () if self.walker.is_crouched => self.metrics.walk_speed / 2.0,
            () if run => self.metrics.run_speed,
            () => self.metrics.walk_speed,
        };
        let velocity =
            DQuat::from_rotation_y(self.yaw) * DVec3::new(heading.x, 0.0, -heading.y).clamp_length_max(1.0) * speed;
        let (jump, before) = (jump | std::mem::take(&mut self.wants_jump), self.walker);
        self.walker.step(&mut self.obstacles, Wish { velocity, jump, crouch }, STEP);

        let (resting, moved) = (self.resting_eyes(), self.walker.feet - before.feet);
        let carried = self.eyes[1].y + if self.walker.is_grounded && before.is_grounded { 0.0 } else { moved.y };
        let lag =
            ((carried - resting.y) * (1.0 - EYE_EASE)).clamp(-self.metrics.height / 2.0, self.metrics.height / 2.0);
        self.eyes = [self.eyes[1], resting + DVec3::Y * if lag.abs() < 1e-4 { 0.0 } else { lag }];
        if self.walker.feet.y < self.lowest {
            self.respawn();
        }
    }

    fn resting_eyes(&self) -> DVec3 {
        self.walker.feet + DVec3::Y * self.walker.height() * EYES
    }

    /// Whether time passing would change nothing.
    pub fn is_at_rest(&self) -> bool {
        let Controls { heading, crouch, .. } = self.controls;
        let is_asked_to_move =
            heading != DVec2::ZERO || self.wants_jump || self.controls.jump || crouch != self.walker.is_crouched;
        self.walker.is_grounded && !is_asked_to_move && self.eyes == [self.resting_eyes(); 2]
    }

    /// Whether there is anything under the start to land on.
    pub fn has_floor(&self) -> bool {
        self.has_floor
    }

    pub fn feet(&self) -> DVec3 {
        self.walker.feet
    }

    /// Between the last two steps, so that motion is smooth at any frame rate.
    pub fn viewpoint(&self) -> Viewpoint {
        let eye = self.eyes[0] + (self.eyes[1] - self.eyes[0]) * (self.owed / STEP).clamp(0.0, 1.0);
        Viewpoint { eye, yaw: self.yaw, pitch: self.pitch, distance: 10.0, orthographic: false }
    }
}
