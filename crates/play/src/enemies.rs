//! The stand-ins: their patrols, and what they see.

use blockyard_geometry::{Collision, Ray};
use blockyard_level::{Enemy, Entity, EntityId, Pose, World};
use glam::{DQuat, DVec3};

use crate::circuit::Circuit;
use crate::player::EYES;
use crate::route::Trip;
use crate::sight::{clear_distance, first_hit};
use crate::stage::Stage;

/// Metres above and below its line at which a patrol finds a floor to keep to.
const FLOOR_REACH: f64 = 1.25;

/// In the entity's own frame.
pub fn eyes_of(entity: &Entity, world: &World) -> DVec3 {
    entity.feet(world) + DVec3::Y * world.player.height * EYES
}

pub(crate) fn sees(stage: &Stage, id: EntityId, enemy: Enemy, point: DVec3) -> bool {
    let Some(entity) = stage.level.get(id) else { return false };
    let pose = stage.world_pose(id);
    let origin = pose.point(eyes_of(entity, stage.level.world()));
    let (direction, distance) = (point - origin).normalize_and_length();
    let [ahead, toward] = [-pose.axis(2), direction].map(|way| way.with_y(0.0).normalize_or_zero());
    distance <= enemy.range
        && ahead.dot(toward) >= libm::cos((enemy.angle / 2.0).to_radians()) - 1e-9
        && clear_distance(stage.scene(), Ray { origin, direction }, distance, |part| stage.level.is_within(part, id))
            == distance
}

/// Stands an enemy at a place in the world, with a turn.
pub(crate) fn stand(stage: &mut Stage, id: EntityId, feet: DVec3, rotation: DQuat) {
    let own = stage.level.get(id).map_or(DVec3::ZERO, |entity| entity.feet(stage.level.world()));
    stage.set_pose(id, stage.outer_pose(id).inverse() * Pose { translation: feet - own, rotation });
}

#[derive(Default)]
pub(crate) struct Patrols(Vec<(EntityId, Trip, f64)>);

impl Patrols {
    pub(crate) fn add(&mut self, stage: &Stage, entity: &Entity, enemy: Enemy) {
        let feet = stage.world_pose(entity.id).point(entity.feet(stage.level.world()));
        self.0.extend(enemy.route.map(|first| (entity.id, Trip::new(feet, first), enemy.speed)));
    }

    pub(crate) fn end(&mut self, id: EntityId) {
        self.0.retain(|(own, ..)| *own != id);
    }

    pub(crate) fn are_busy(&self, stage: &Stage) -> bool {
        self.0.iter().any(|(id, ..)| !stage.is_hidden(*id))
    }

    pub(crate) fn step(&mut self, stage: &mut Stage, circuit: &Circuit) {
        self.0.retain_mut(|(id, trip, speed)| {
            if stage.is_hidden(*id) || !circuit.is_enabled(*id) {
                return true;
            }
            let (from, to) = (trip.at, trip.ahead(&stage.level, *speed));
            trip.go(&stage.level, to, true);
            // A route is where it was drawn, and goes with whatever carries the enemy.
            let (now, drawn) =
                (stage.outer_pose(*id), stage.level.world_pose(stage.level.get(*id).and_then(|it| it.parent)));
            let [from, to] = [from, to].map(|at| (now * drawn.inverse()).point(at));
            if let Some(way) = (to - from).with_y(0.0).try_normalize() {
                let down = Ray { origin: to + DVec3::Y * FLOOR_REACH, direction: DVec3::NEG_Y };
                let is_floor = |part, body: &blockyard_geometry::Body| {
                    body.collision() != Collision::None && !stage.level.is_within(part, *id)
                };
                let feet = first_hit(stage.scene(), down, 2.0 * FLOOR_REACH, is_floor)
                    .map_or(to, |(distance, _)| down.at(distance));
                let facing = DQuat::from_rotation_y(libm::atan2(-way.x, -way.z));
                stand(stage, *id, feet, stage.world_pose(*id).rotation.rotate_towards(facing, 0.06));
            }
            !trip.has_ended()
        });
    }
}
