//! The player's body, one fixed step at a time.
//!
//! It is a cylinder, because a flat sole makes the step and jump heights exact, where a capsule would
//! roll over higher ledges. Rapier's controller slides it along what it meets. Stepping up and down is
//! done here, so that it happens only from the ground and costs no speed.

use blockyard_geometry::Bounds;
use blockyard_level::Player;
use glam::DVec3;
use rapier3d_f64::control::{CharacterLength, KinematicCharacterController};
use rapier3d_f64::parry::query::ShapeCastOptions;
use rapier3d_f64::prelude::{Cylinder, Pose, QueryPipeline};

use crate::obstacles::Obstacles;

/// Metres that the body keeps from walls.
const SKIN: f64 = 0.005;
/// Metres that it floats over the ground. This is more than the skin, so that a seam is never met.
const HOVER: f64 = 0.01;
const FASTEST_FALL: f64 = 80.0;
/// Degrees by which a measured slope may be off.
const SLOPE_SLACK: f64 = 0.25;

/// What the player is asking for during one step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wish {
    /// Level, in metres a second.
    pub(crate) velocity: DVec3,
    pub(crate) jump: bool,
    pub(crate) crouch: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Walker {
    metrics: Player,
    pub(crate) feet: DVec3,
    rise: f64,
    pub(crate) is_grounded: bool,
    pub(crate) is_crouched: bool,
}

/// The body in its present posture, among the obstacles near it. Places are those of its feet.
struct Sweeper<'a> {
    queries: QueryPipeline<'a>,
    figure: Cylinder,
    to_centre: DVec3,
    steepest: f64,
}

/// The cylinder of a player `height` tall, and how far its centre is above the feet.
pub(crate) fn figure(metrics: &Player, height: f64) -> (Cylinder, DVec3) {
    let half_height = (height - HOVER - SKIN) / 2.0 - 1e-4;
    (Cylinder::new(half_height, metrics.radius - SKIN - 1e-4), DVec3::Y * (half_height + HOVER))
}

impl Walker {
    pub(crate) fn new(metrics: Player, feet: DVec3) -> Self {
        Self { metrics, feet, rise: 0.0, is_grounded: false, is_crouched: false }
    }

    pub(crate) fn height(&self) -> f64 {
        if self.is_crouched { self.metrics.crouched_height } else { self.metrics.height }
    }

    pub(crate) fn step(&mut self, obstacles: &mut Obstacles, wish: Wish, seconds: f64) {
        let Player { gravity, step, .. } = self.metrics;
        let (standing, to_centre) = figure(&self.metrics, self.metrics.height);
        self.is_crouched = wish.crouch || (self.is_crouched && obstacles.block(self.feet + to_centre, standing));

        let (figure, to_centre) = figure(&self.metrics, self.height());
        let travel = wish.velocity * seconds;
        let reach =
            self.metrics.radius + self.metrics.height + step + 8.0 * travel.length() + 2.0 * FASTEST_FALL * seconds;
        let queries = obstacles.around(Bounds::point(self.feet).grown(reach));
        let sweeper = Sweeper { queries, figure, to_centre, steepest: (self.metrics.slope + SLOPE_SLACK).to_radians() };
        if self.is_grounded && wish.jump {
            (self.rise, self.is_grounded) = ((2.0 * gravity * self.metrics.jump).sqrt(), false);
        }
        if self.is_grounded { self.walk(&sweeper, travel) } else { self.fly(&sweeper, travel, seconds) }
    }

    fn walk(&mut self, sweeper: &Sweeper, travel: DVec3) {
        if travel == DVec3::ZERO {
            return;
        }
        // A slope that can be walked is followed even by a player with no step.
        let step = self.metrics.step.max(travel.length() * sweeper.steepest.tan()) + 1e-4;
        let (from, progress) = (self.feet, |to: DVec3| (to - self.feet).dot(travel));
        let mut to = sweeper.slide(from, travel);
        if progress(to) < 0.999 * travel.length_squared() {
            let lift = sweeper.cast(from, DVec3::Y, step, SKIN).map_or(step, |(distance, _)| distance);
            let over = sweeper.ground_under(sweeper.slide(from + DVec3::Y * lift, travel), lift + step);
            let is_a_step = |(over, normal): &(DVec3, DVec3)| {
                let of_slope = travel.length() * normal.y.min(1.0).acos().tan();
                progress(*over) > progress(to) + 1e-9 && over.y - from.y <= self.metrics.step.max(of_slope) + 1e-4
            };
            to = over.filter(is_a_step).map_or(to, |(over, _)| over);
        }
        let ground = sweeper.ground_under(to, step).map(|(ground, _)| ground);
        (self.feet, self.is_grounded) = (ground.unwrap_or(to), ground.is_some());
    }

    fn fly(&mut self, sweeper: &Sweeper, travel: DVec3, seconds: f64) {
        let rise = (self.rise - self.metrics.gravity * seconds).max(-FASTEST_FALL);
        let climb = self.rise.midpoint(rise) * seconds;
        let across = sweeper.slide(self.feet, travel);
        if let Some((ground, _)) = sweeper.ground_under(across, -climb).filter(|_| climb <= 0.0) {
            (self.feet, self.rise, self.is_grounded) = (ground, 0.0, true);
            return;
        }
        self.feet = sweeper.slide(across, DVec3::Y * climb);
        // A ceiling ends a jump, and two steep slopes that meet are ground enough to jump from.
        let is_stopped = climb.abs() > 1e-3 && (self.feet.y - across.y) / climb < 0.05;
        (self.rise, self.is_grounded) = (if is_stopped { 0.0 } else { rise }, is_stopped && climb < 0.0);
    }
}

impl Sweeper<'_> {
    fn pose(&self, feet: DVec3) -> Pose {
        Pose::from_translation(feet + self.to_centre)
    }

    fn slide(&self, feet: DVec3, travel: DVec3) -> DVec3 {
        let controller = KinematicCharacterController {
            offset: CharacterLength::Absolute(SKIN),
            max_slope_climb_angle: self.steepest,
            min_slope_slide_angle: self.steepest,
            snap_to_ground: None,
            ..KinematicCharacterController::default()
        };
        feet + controller.move_shape(0.0, &self.queries, &self.figure, &self.pose(feet), travel, drop).translation
    }

    /// How far the body can go before it is within `gap` of something, and that thing's normal.
    fn cast(&self, feet: DVec3, direction: DVec3, reach: f64, gap: f64) -> Option<(f64, DVec3)> {
        let options = ShapeCastOptions {
            max_time_of_impact: reach,
            target_distance: gap,
            stop_at_penetration: false,
            compute_impact_geometry_on_penetration: true,
        };
        let (_, hit) = self.queries.cast_shape(&self.pose(feet), direction, &self.figure, options)?;
        Some((hit.time_of_impact, hit.normal1))
    }

    /// Where the feet would stand, and the normal there, if there is ground that can be walked on within `reach` below them.
    fn ground_under(&self, feet: DVec3, reach: f64) -> Option<(DVec3, DVec3)> {
        let (distance, normal) = self.cast(feet, DVec3::NEG_Y, reach + HOVER + 1e-4, 0.0)?;
        (normal.y >= self.steepest.cos()).then(|| (feet - DVec3::Y * (distance - HOVER), normal))
    }
}
