//! The player's body, one fixed step at a time.
//!
//! It is a cylinder, because a flat sole makes the step and jump heights exact, where a capsule would
//! roll over higher ledges. Rapier's controller slides it along what it meets. Stepping up and down is
//! done here, so that it happens only from the ground and costs no speed.

use blockyard_geometry::Bounds;
use blockyard_level::{EntityId, Player};
use glam::DVec3;
use rapier3d_f64::control::{CharacterLength, KinematicCharacterController};
use rapier3d_f64::parry::query::{ShapeCastHit, ShapeCastOptions};
use rapier3d_f64::prelude::{ColliderHandle, Cylinder, Pose, QueryPipeline, Ray};

use crate::obstacles::Obstacles;

/// Metres that the body keeps from walls.
const SKIN: f64 = 0.005;
/// Metres that it floats over the ground. This is more than the skin, so that a seam is never met.
const HOVER: f64 = 0.01;
pub(crate) const FASTEST_FALL: f64 = 80.0;
/// Degrees by which a measured slope may be off.
const SLOPE_SLACK: f64 = 0.25;

/// What the player is asking for during one step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wish {
    /// Level, in metres a second.
    pub(crate) velocity: DVec3,
    pub(crate) jump: bool,
    pub(crate) crouch: bool,
    /// Metres a second up a ladder that they hold.
    pub(crate) climb: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Walker {
    pub(crate) metrics: Player,
    pub(crate) feet: DVec3,
    rise: f64,
    /// The level velocity that they left the ground with, beside their own.
    pub(crate) drift: DVec3,
    /// They cannot steer until they land or meet a wall.
    is_thrown: bool,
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
        Self { metrics, feet, rise: 0.0, drift: DVec3::ZERO, is_thrown: false, is_grounded: false, is_crouched: false }
    }

    pub(crate) fn height(&self) -> f64 {
        if self.is_crouched { self.metrics.crouched_height } else { self.metrics.height }
    }

    pub(crate) fn figure(&self) -> (Cylinder, DVec3) {
        figure(&self.metrics, self.height())
    }

    pub(crate) fn throw(&mut self, velocity: DVec3, is_aimed: bool) {
        (self.rise, self.drift, self.is_thrown, self.is_grounded) = (velocity.y, velocity.with_y(0.0), is_aimed, false);
    }

    /// What they stand on.
    pub(crate) fn ground(&self, obstacles: &mut Obstacles) -> Option<EntityId> {
        let sweeper = self.is_grounded.then(|| self.sweeper(obstacles, 0.0))?;
        let (collider, _) = sweeper.first_met(self.feet, DVec3::NEG_Y, 3.0 * HOVER, 0.0)?;
        Some(EntityId(sweeper.queries.colliders.get(collider)?.user_data as u64))
    }

    /// For a step in which they go `travel` metres.
    fn sweeper<'a>(&self, obstacles: &'a mut Obstacles, travel: f64) -> Sweeper<'a> {
        let ((figure, to_centre), Player { radius, height, step, slope, .. }) = (self.figure(), self.metrics);
        let queries = obstacles.around(Bounds::point(self.feet).grown(radius + height + step + 8.0 * travel + 1.5));
        Sweeper { queries, figure, to_centre, steepest: (slope + SLOPE_SLACK).to_radians() }
    }

    pub(crate) fn step(&mut self, obstacles: &mut Obstacles, wish: Wish, seconds: f64) {
        let (standing, to_centre) = figure(&self.metrics, self.metrics.height);
        self.is_crouched = wish.crouch || (self.is_crouched && obstacles.block(self.feet + to_centre, standing));

        let travel = (wish.velocity * f64::from(!self.is_thrown) + self.drift) * seconds;
        let is_disturbed = std::mem::take(&mut obstacles.is_disturbed);
        let sweeper = self.sweeper(obstacles, travel.length() + self.rise.max(0.0) * seconds / 8.0);
        if self.is_grounded && wish.jump {
            (self.rise, self.is_grounded) = ((2.0 * self.metrics.gravity * self.metrics.jump).sqrt(), false);
        }
        match wish.climb.filter(|_| self.rise <= 0.0) {
            Some(rate) => self.climb(&sweeper, wish.velocity * seconds, rate * seconds),
            None if !self.is_grounded => self.fly(&sweeper, travel, seconds),
            None if travel != DVec3::ZERO => self.walk(&sweeper, travel),
            None if is_disturbed => self.stand(&sweeper, self.feet, self.metrics.step),
            None => {}
        }
        if self.is_grounded {
            (self.drift, self.is_thrown) = (DVec3::ZERO, false);
        }
    }

    fn climb(&mut self, sweeper: &Sweeper, travel: DVec3, up: f64) {
        let to = sweeper.slide(sweeper.slide(self.feet, travel), DVec3::Y * up);
        (self.feet, self.is_grounded, self.rise, self.drift, self.is_thrown) = (to, false, 0.0, DVec3::ZERO, false);
        if up <= 0.0 {
            self.stand(sweeper, to, 0.0);
        }
    }

    /// On the ground within `reach` under `at`, or else in the air there.
    fn stand(&mut self, sweeper: &Sweeper, at: DVec3, reach: f64) {
        let ground = sweeper.ground_under(at, reach).map(|(ground, _)| ground);
        (self.feet, self.is_grounded) = (ground.unwrap_or(at), ground.is_some());
    }

    fn walk(&mut self, sweeper: &Sweeper, travel: DVec3) {
        // A slope that can be walked is followed even by a player with no step.
        let step = self.metrics.step.max(travel.length() * libm::tan(sweeper.steepest)) + 1e-4;
        let (from, progress) = (self.feet, |to: DVec3| (to - self.feet).dot(travel));
        let mut to = sweeper.slide(from, travel);
        if progress(to) < 0.999 * travel.length_squared() {
            // A sole that steps onto a slope from the side comes to rest further up it.
            let spare = self.metrics.step / 4.0;
            let lift = sweeper.cast(from, DVec3::Y, step + spare, SKIN).map_or(step + spare, |(distance, _)| distance);
            let over = sweeper.ground_under(sweeper.slide(from + DVec3::Y * lift, travel), lift + step);
            let is_a_step = |(over, normal): &(DVec3, DVec3)| {
                let slope = normal.with_y(0.0).length() / normal.y;
                let highest = (self.metrics.step + spare * (2.0 * slope).min(1.0)).max(travel.length() * slope);
                progress(*over) > progress(to) + 1e-9 && over.y - from.y <= highest + 1e-4
            };
            to = over.filter(is_a_step).map_or(to, |(over, _)| over);
        }
        self.stand(sweeper, to, step);
    }

    fn fly(&mut self, sweeper: &Sweeper, travel: DVec3, seconds: f64) {
        let rise = (self.rise - self.metrics.gravity * seconds).max(-FASTEST_FALL);
        let climb = self.rise.midpoint(rise) * seconds;
        let across = sweeper.slide(self.feet, travel);
        self.is_thrown &= across.distance(self.feet) > travel.length() / 2.0;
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
        self.first_met(feet, direction, reach, gap).map(|(_, hit)| (hit.time_of_impact, hit.normal1))
    }

    fn first_met(&self, feet: DVec3, direction: DVec3, reach: f64, gap: f64) -> Option<(ColliderHandle, ShapeCastHit)> {
        let options = ShapeCastOptions {
            max_time_of_impact: reach,
            target_distance: gap,
            stop_at_penetration: false,
            compute_impact_geometry_on_penetration: true,
        };
        self.queries.cast_shape(&self.pose(feet), direction, &self.figure, options)
    }

    /// Where the feet would stand, and the normal there, if there is ground that can be walked on within `reach` below them.
    fn ground_under(&self, feet: DVec3, reach: f64) -> Option<(DVec3, DVec3)> {
        let (_, hit) = self.first_met(feet, DVec3::NEG_Y, reach + HOVER + 1e-4, 0.0)?;
        let is_floor = |normal: &DVec3| normal.y >= libm::cos(self.steepest);
        // Where the sole's rim meets the edge of a slope, the contact is steeper than the slope is.
        let of_face = || {
            let origin = hit.witness1 + (DVec3::Y * 5.0 - hit.normal1.with_y(0.0).normalize_or_zero()) * HOVER;
            let (_, face) = self.queries.cast_ray_and_get_normal(&Ray::new(origin, DVec3::NEG_Y), 8.0 * HOVER, true)?;
            Some(face.normal).filter(is_floor)
        };
        let normal = Some(hit.normal1).filter(is_floor).or_else(of_face)?;
        Some((feet - DVec3::Y * (hit.time_of_impact - HOVER), normal))
    }
}
