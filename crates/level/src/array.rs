//! Where the copies of an array stand.

use std::sync::Arc;

use glam::{DQuat, DVec3, Vec3Swizzles as _};

use crate::limits::{MAX_COPIES, MAX_DISTANCE};
use crate::{Outcome, Pose, refuse};

#[derive(Clone, Debug, PartialEq)]
pub struct Array {
    /// With the first.
    pub count: u32,
    /// From each to the next.
    pub step: DVec3,
    /// Degrees from each to the next, about the array's own Y.
    pub turn: f64,
    /// A line that they are also spread along and turn with, or no points.
    pub path: Arc<[DVec3]>,
    /// Between them along that line. With zero they reach from end to end.
    pub spacing: f64,
}

impl Array {
    pub fn in_a_row(count: u32, step: DVec3) -> Self {
        Self { count, step, turn: 0.0, path: Arc::new([]), spacing: 0.0 }
    }

    pub(crate) fn check(&self) -> Outcome {
        if !(1..=MAX_COPIES).contains(&self.count) {
            refuse!("an array holds 1 to 10,000 copies, not {}", self.count);
        }
        let is_near = |at: &DVec3| at.length() <= MAX_DISTANCE;
        if !is_near(&self.step)
            || !(0.0..=MAX_DISTANCE).contains(&self.spacing)
            || !(-360.0..=360.0).contains(&self.turn)
        {
            refuse!("an array's step and spacing are at most 1,000 km, and its turn at most 360°");
        }
        if self.path.len() == 1
            || self.path.len() > 16_384
            || !self.path.iter().all(is_near)
            || self.path.windows(2).any(|it| it[0].xz() == it[1].xz())
        {
            refuse!("an array's path is 2 to 16,384 points within 1,000 km, with no two neighbours in one place");
        }
        Ok(())
    }

    /// Metres between copies along its path.
    pub fn spacing_on_path(&self) -> f64 {
        let length: f64 = self.path.windows(2).map(|pair| pair[0].distance(pair[1])).sum();
        let gaps = self.count - u32::from(self.path.first() != self.path.last());
        if self.spacing > 0.0 { self.spacing } else { length / f64::from(gaps.max(1)) }
    }

    /// What takes the first to each.
    pub(crate) fn motions(&self) -> impl Iterator<Item = Pose> {
        let (spacing, mut segment, mut passed) = (self.spacing_on_path(), 0, 0.0);
        let mut on_path = move |along: f64| {
            while segment + 2 < self.path.len() && passed + self.path[segment].distance(self.path[segment + 1]) < along
            {
                (passed, segment) = (passed + self.path[segment].distance(self.path[segment + 1]), segment + 1);
            }
            self.path.get(segment..segment + 2).map_or(Pose::IDENTITY, |ends| {
                let way = (ends[1] - ends[0]).normalize();
                Pose {
                    translation: ends[0] + way * (along - passed),
                    rotation: DQuat::from_rotation_y(way.x.atan2(way.z)),
                }
            })
        };
        let from_start = on_path(0.0).inverse();
        (0..self.count).map(f64::from).map(move |index| {
            let own = Pose {
                translation: self.step * index,
                rotation: DQuat::from_rotation_y((self.turn * index).to_radians()),
            };
            own * on_path(spacing * index) * from_start
        })
    }
}
