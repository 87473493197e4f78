//! The points of a plan or a sweep, as one list to edit.

use blockyard_level::{Plan, Shape, Solid, Sweep, round_lengths};
use glam::{DVec3, Vec3Swizzles as _};

#[derive(Clone, Debug)]
pub(crate) struct Points {
    /// In the entity's frame.
    pub(crate) all: Vec<DVec3>,
    /// For each, the bend of the side that leaves it, and which side that was.
    sides: Vec<(f64, usize)>,
    pub(crate) is_closed: bool,
    /// They are a plan's, which have no heights or bends.
    pub(crate) is_flat: bool,
    /// Of the solid's top over them.
    pub(crate) tallness: f64,
}

impl Points {
    pub(crate) fn of(solid: &Solid) -> Option<Self> {
        Some(match &solid.shape {
            Shape::Plan(plan) => {
                let all = Vec::from_iter(plan.outline.iter().map(|at| DVec3::new(at.x, 0.0, at.y)));
                Self {
                    sides: (0..all.len()).map(|side| (0.0, side)).collect(),
                    all,
                    is_closed: true,
                    is_flat: true,
                    tallness: plan.height,
                }
            }
            Shape::Sweep(sweep) => {
                let is_closed = sweep.path.len() > 3 && sweep.path.first() == sweep.path.last();
                let all = sweep.path[..sweep.path.len() - usize::from(is_closed)].to_vec();
                let sides = (0..all.len()).map(|side| (sweep.bend(side), side)).collect();
                Self { all, sides, is_closed, is_flat: false, tallness: sweep.tallness() }
            }
            _ => return None,
        })
    }

    pub(crate) fn side_count(&self) -> usize {
        self.all.len() - usize::from(!self.is_closed)
    }

    pub(crate) fn ends(&self, side: usize) -> [DVec3; 2] {
        [self.all[side], self.all[(side + 1) % self.all.len()]]
    }

    /// Level, and of unit length.
    pub(crate) fn right_of(&self, side: usize) -> DVec3 {
        let [from, to] = self.ends(side);
        (to - from).cross(DVec3::Y).normalize_or(DVec3::X)
    }

    pub(crate) fn middle(&self, side: usize) -> DVec3 {
        let [from, to] = self.ends(side);
        from.midpoint(to) + self.right_of(side) * self.bend(side)
    }

    pub(crate) fn bend(&self, side: usize) -> f64 {
        self.sides[side].0
    }

    pub(crate) fn set_bend(&mut self, side: usize, bend: f64) {
        self.sides[side].0 = bend;
    }

    /// An arc becomes its two halves.
    pub(crate) fn split(&mut self, side: usize) {
        let ([from, to], (bend, was)) = (self.ends(side), self.sides[side]);
        let half_bend = from.xz().distance(self.middle(side).xz()) / 2.0
            * ((2.0 * bend / from.xz().distance(to.xz())).atan() / 2.0).tan();
        self.all.insert(side + 1, self.middle(side));
        self.sides.splice(side..=side, [(blockyard_level::round_length(half_bend), was); 2]);
    }

    pub(crate) fn remove(&mut self, corner: usize) {
        self.all.remove(corner);
        self.sides.remove(corner);
    }

    /// Moves a side to its right. Those beside it keep their directions, unless they run on from it.
    pub(crate) fn push(&mut self, side: usize, distance: f64) {
        let (count, right) = (self.all.len(), self.right_of(side));
        let neighbours =
            [(side, (side + count - 1) % count, side > 0), ((side + 1) % count, (side + 2) % count, side + 2 < count)];
        let moves = neighbours.map(|(corner, beyond, has_one)| {
            let along = (self.all[beyond] - self.all[corner]).with_y(0.0).normalize_or_zero();
            (
                corner,
                if (self.is_closed || has_one) && along.dot(right).abs() > 0.1 {
                    along / along.dot(right)
                } else {
                    right
                },
            )
        });
        moves.into_iter().for_each(|(corner, way)| self.all[corner] += way * distance);
    }

    /// Each side keeps its material. A railing that is edited no longer follows.
    pub(crate) fn put_in(&self, solid: &mut Solid) {
        let points = self.all.iter().copied().map(round_lengths);
        match &solid.shape {
            Shape::Plan(plan) => {
                let plan = Plan { outline: points.map(|at| at.xz()).collect(), ..plan.clone() };
                solid.reshape_from(Shape::Plan(plan), |face| self.sides[face].1);
            }
            Shape::Sweep(sweep) => {
                let path =
                    points.clone().chain(points.take(usize::from(self.is_closed && self.all.len() > 2))).collect();
                let mut sweep = Sweep { path, follows: false, ..sweep.clone() };
                sweep.set_bends(self.sides.iter().take(sweep.path.len().saturating_sub(1)).map(|(bend, _)| *bend));
                solid.reshape_from(Shape::Sweep(sweep), |face| 2 * self.sides[face / 2].1 + face % 2);
            }
            _ => {}
        }
    }
}
