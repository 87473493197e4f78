//! Finds what the player is near, is touching and could use.

use blockyard_geometry::{Bounds, Index, Ray};
use blockyard_level::{Components, EntityId, IdMap, Opens, Pose};
use glam::DVec3;

use crate::movers::{Motion, Movers};
use crate::player::Player;
use crate::sight::{blocks_sight, first_hit};
use crate::stage::Stage;

/// Metres from a mover at which it is approached.
pub const APPROACH: f64 = 2.25;
/// On a lift before it sets off, in which the player can get all the way on.
pub const BOARDING_SECONDS: f64 = 0.4;
/// Metres by which the player may miss what they cannot enter, and still touch it.
const TOUCH: f64 = 0.02;
const GRIP: f64 = 0.1;
/// About the origin of an entity that has no shape.
const POINT_SIZE: DVec3 = DVec3::new(1.0, 2.0, 1.0);

/// The entities that heed the player, by the regions in which they do.
#[derive(Default)]
pub(crate) struct Sensors {
    /// Of each, its box in its own frame, and its region.
    all: IdMap<(Bounds, Bounds)>,
    index: Index,
}

pub(crate) fn is_touchable(components: &Components) -> bool {
    components.is_entered() || components.pickup.is_some() || components.button.is_some_and(|it| it.by_touch)
}

fn placed(pose: Pose, extent: Bounds) -> Bounds {
    Bounds::of_box(pose * Pose::at(extent.centre()), extent.size())
}

impl Sensors {
    pub(crate) fn add(&mut self, stage: &Stage, movers: &Movers, id: EntityId) {
        let own = stage.components(id);
        let is_drawn_to = own.mover.is_some_and(|it| matches!(it.opens, Opens::Approach | Opens::Ride));
        if is_touchable(own) || is_drawn_to || own.reach().is_some() || own.enemy.is_some() {
            let inward = stage.world_pose(id).inverse();
            let parts = stage.parts_of(id).map(|(_, body)| Bounds::of_box(inward * body.pose, body.size));
            let extent = parts.reduce(Bounds::union).unwrap_or(Bounds::centred(DVec3::ZERO, POINT_SIZE));
            self.all.insert(id, (extent, extent));
            let region = self.region(stage, movers, id);
            self.all.insert(id, (extent, region));
            self.index.update(id, None, Some(region));
        }
    }

    /// In the world, where it now is.
    pub(crate) fn bounds(&self, stage: &Stage, id: EntityId) -> Bounds {
        placed(stage.world_pose(id), self.all[&id].0)
    }

    /// The same of a mover, when it is closed and when it is open.
    pub(crate) fn ends(&self, stage: &Stage, id: EntityId, motion: &Motion) -> [Bounds; 2] {
        match motion.mover.route {
            Some(_) => [self.bounds(stage, id); 2],
            None => [0.0, 1.0].map(|share| {
                placed(stage.outer_pose(id) * motion.mover.pose_at(motion.authored, share), self.all[&id].0)
            }),
        }
    }

    fn region(&self, stage: &Stage, movers: &Movers, id: EntityId) -> Bounds {
        let own = stage.components(id);
        let reach = [own.reach(), own.enemy.map(|it| it.range)].into_iter().flatten().fold(GRIP, f64::max);
        let ends = movers.get(id).into_iter().flat_map(|motion| self.ends(stage, id, motion));
        ends.map(|end| end.grown(APPROACH)).fold(self.bounds(stage, id).grown(reach), Bounds::union)
    }

    /// Catches up with what has moved in this step.
    pub(crate) fn follow(&mut self, stage: &Stage, movers: &Movers) {
        for id in stage.moved() {
            if let Some(&(extent, before)) = self.all.get(&id) {
                let region = self.region(stage, movers, id);
                self.all.insert(id, (extent, region));
                self.index.update(id, Some(before), Some(region));
            }
        }
    }

    pub(crate) fn settle(&mut self) {
        self.index.settle();
    }

    /// Those that are present and whose regions reach into `bounds`, in the order of their ids.
    pub(crate) fn near(&self, stage: &Stage, bounds: Bounds) -> Vec<EntityId> {
        let mut found = Vec::new();
        self.index
            .search(&|region| region.overlaps(bounds), &mut |id| found.extend((!stage.is_hidden(id)).then_some(id)));
        found.sort_unstable();
        found
    }

    /// Whether a figure of this radius and height touches it.
    pub(crate) fn is_touched(&self, stage: &mut Stage, id: EntityId, feet: DVec3, [radius, height]: [f64; 2]) -> bool {
        let margin = match stage.components(id) {
            Components { ladder: Some(_), .. } => GRIP,
            // Standing on the floor over one is not being in it.
            Components { trigger: Some(_), .. } => -1e-3,
            _ => TOUCH,
        };
        let size = DVec3::new(2.0 * radius, height, 2.0 * radius) + 2.0 * margin;
        let figure = Bounds::centred(feet + DVec3::Y * height / 2.0, size);
        if !self.bounds(stage, id).overlaps(figure) {
            return false;
        }
        let parts = Vec::from_iter(stage.parts_of(id).map(|(part, _)| part));
        parts.is_empty() || parts.into_iter().any(|part| stage.obstacles.meets(part, figure))
    }

    /// Of `near`, what the player would use: within its reach, in sight, and most nearly where they look.
    pub(crate) fn usable(&self, stage: &Stage, player: &Player, near: &[EntityId], look: Ray) -> Option<EntityId> {
        let score = |id: EntityId| {
            let (reach, bounds) = (stage.components(id).reach()?, self.bounds(stage, id));
            let (eyes, feet) = (look.origin, player.walker.feet);
            let nearest = eyes.clamp(bounds.min, bounds.max);
            let distance = nearest.distance(feet.with_y(nearest.y.clamp(feet.y, eyes.y)));
            let aimed =
                look.entry(bounds.grown(0.1)).map(|(entry, _)| look.at(entry.max(0.0)).clamp(bounds.min, bounds.max));
            let [toward, ahead] = [nearest - eyes, look.direction].map(|way| way.with_y(0.0));
            let facing = toward.normalize_or_zero().dot(ahead.normalize_or_zero());
            // At arm's length, facing it is enough.
            let is_faced = distance <= 2.0 && (facing > 0.5 || toward.length() < 0.1);
            let is_seen = |point: DVec3| {
                let (direction, length) = (point - eyes).normalize_and_length();
                let hit = first_hit(stage.scene(), Ray { origin: eyes, direction }, length - 1e-3, |_, body| {
                    blocks_sight(body)
                });
                hit.is_none_or(|(_, part)| stage.level.is_within(part, id))
            };
            let is_in_sight = || [aimed.unwrap_or(nearest), bounds.centre()].into_iter().any(is_seen);
            (distance <= reach && (aimed.is_some() || is_faced) && is_in_sight())
                .then(|| if aimed.is_some() { distance / reach - 3.0 } else { -facing })
        };
        near.iter().filter_map(|id| Some((score(*id)?, *id))).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, id)| id)
    }
}
