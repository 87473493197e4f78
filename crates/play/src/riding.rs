//! Moving something that may carry or push the player.

use blockyard_level::{Entity, EntityId, Pose};
use glam::DVec3;

use crate::player::Player;
use crate::stage::Stage;

/// Metres that a thing goes between looks at the player, so that nothing passes through them.
const STRIDE: f64 = 0.08;
const MOST_STRIDES: f64 = 64.0;

/// Takes an entity along `pose_at`, from zero to one. If that would squeeze the player, nothing moves and it gives false.
pub(crate) fn shift(stage: &mut Stage, player: &mut Player, id: EntityId, pose_at: impl Fn(f64) -> Pose) -> bool {
    let (old, new) = (stage.pose(id), pose_at(1.0));
    let Some(swept) = stage.set_pose(id, new).filter(|swept| swept.overlaps(player.bounds().grown(0.05))) else {
        return true;
    };
    stage.set_pose(id, old);
    let turn = (0..3).map(|axis| old.axis(axis).distance(new.axis(axis))).fold(0.0, f64::max);
    let travel = old.translation.distance(new.translation) + turn * swept.size().length();
    let (strides, before) = ((travel / STRIDE).ceil().clamp(1.0, MOST_STRIDES), *player);
    let has_room = (1..=strides as u32).all(|stride| {
        let pose = if f64::from(stride) == strides { new } else { pose_at(f64::from(stride) / strides) };
        take_along(stage, player, id, pose)
    });
    if !has_room {
        stage.set_pose(id, old);
        *player = before;
    }
    has_room
}

/// The same for other properties, which may make a solid grow.
pub(crate) fn reshape(stage: &mut Stage, player: &mut Player, record: Entity) -> bool {
    let (id, before) = (record.id, stage.record(record.id).cloned());
    let is_near = stage.set_record(record) && stage.body(id).is_some_and(|it| it.bounds().overlaps(player.bounds()));
    let has_room = !is_near || take_along(stage, player, id, stage.pose(id));
    before.filter(|_| !has_room).into_iter().for_each(|it| _ = stage.set_record(it));
    has_room
}

fn take_along(stage: &mut Stage, player: &mut Player, id: EntityId, pose: Pose) -> bool {
    let rides = player.walker.ground(&mut stage.obstacles).is_some_and(|ground| stage.level.is_within(ground, id));
    let (before, feet) = (stage.world_pose(id), player.walker.feet);
    stage.set_pose(id, pose);
    let motion = stage.world_pose(id) * before.inverse();
    let carried = if rides { motion.point(feet) } else { feet };
    let (figure, to_centre) = player.walker.figure();
    let Some(push) = stage.obstacles.way_out(carried + to_centre, figure, 3.0 * STRIDE) else { return false };
    let ahead = motion.rotation * DVec3::NEG_Z;
    let turn =
        if rides && ahead.y.abs() < 1e-6 && motion.rotation.y != 0.0 { libm::atan2(-ahead.x, -ahead.z) } else { 0.0 };
    player.carry(carried + push, turn, rides);
    true
}
