//! The walls of plans and sweeps, which stand at any angle, and the openings that sit in them.

use blockyard_geometry::{Bounds, FLUSH};
use blockyard_level::outline::{area, distance_to, nearest_share};
use blockyard_level::{Pose, Profile, Shape, Solid, round_length};
use glam::{DMat3, DQuat, DVec2, DVec3, Vec3Swizzles as _};

/// A straight stretch, in its solid's frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Wall {
    /// Along the middle of its foot.
    pub(crate) ends: [DVec3; 2],
    pub(crate) thickness: f64,
    pub(crate) height: f64,
    /// The stretches of one curve share it.
    pub(crate) segment: usize,
    /// Metres at each end that are in the corner.
    trims: [f64; 2],
    /// One over the radius, for a stretch of a curve that is too short to hold an opening alone.
    curvature: Option<f64>,
}

/// `line` is moved to its right by `aside`, and each point has the segment that leaves it.
fn walls_along(line: &[(DVec3, usize)], is_closed: bool, aside: f64, [thickness, height]: [f64; 2]) -> Vec<Wall> {
    const GENTLE_TURN: f64 = 0.6;
    const SHORT: f64 = 1.5;
    let (count, span) =
        (line.len(), |index: usize| (line[(index + 1) % line.len()].0 - line[index % line.len()].0).xz());
    let turn_at = |corner: usize| {
        if is_closed || (1..count - 1).contains(&corner) {
            span(corner + count - 1).angle_to(span(corner))
        } else {
            0.0
        }
    };
    let wall = |index: usize| {
        let (right, turns) = (span(index).perp().normalize_or_zero() * aside, [index, index + 1].map(turn_at));
        let sharpest = turns[0].abs().max(turns[1].abs());
        Wall {
            ends: [index, (index + 1) % count].map(|corner| line[corner].0 + DVec3::new(right.x, 0.0, right.y)),
            thickness,
            height,
            segment: line[index].1,
            trims: turns
                .map(|turn| (turn.clamp(-2.4, 2.4) / 2.0).tan())
                .map(|tan| aside * tan + thickness / 2.0 * tan.abs()),
            curvature: (sharpest > 0.0 && sharpest < GENTLE_TURN && span(index).length() < SHORT)
                .then(|| sharpest / span(index).length()),
        }
    };
    (0..count - usize::from(!is_closed)).map(wall).collect()
}

pub(crate) fn walls_of(solid: &Solid) -> Vec<Wall> {
    match &solid.shape {
        Shape::Plan(plan) if plan.wall > 0.0 => {
            let [floor, ceiling] = plan.clear_heights();
            let line = Vec::from_iter(plan.outline.iter().map(|at| DVec3::new(at.x, floor, at.y)).zip(0..));
            walls_along(&line, true, area(&plan.outline).signum() * plan.wall / 2.0, [plan.wall, ceiling - floor])
        }
        Shape::Sweep(sweep) if sweep.profile == Profile::Wall => walls_along(
            &Vec::from_iter(sweep.line().iter().map(|it| (it.at, it.segment))),
            false,
            0.0,
            [sweep.width, sweep.height],
        ),
        Shape::Sweep(sweep) if sweep.profile == Profile::Corridor => {
            let (shell, line) = (Profile::shell(sweep.width, sweep.height), sweep.line());
            let side = |(side, way): (usize, f64)| {
                let line = Vec::from_iter(line.iter().map(|it| (it.at + DVec3::Y * shell, 2 * it.segment + side)));
                walls_along(&line, false, way * (sweep.width - shell) / 2.0, [shell, sweep.height - 2.0 * shell])
            };
            [(0, -1.0), (1, 1.0)].into_iter().flat_map(side).collect()
        }
        _ => Vec::new(),
    }
}

pub(crate) fn nearest<'a>(walls: impl IntoIterator<Item = &'a Wall>, point: DVec3) -> Option<&'a Wall> {
    let distances = walls.into_iter().map(|wall| (wall, wall.distance_to(point)));
    distances.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(wall, _)| wall)
}

impl Wall {
    /// With no corners at its ends.
    pub(crate) fn straight(ends: [DVec3; 2], thickness: f64, height: f64) -> Self {
        Self { ends, thickness, height, segment: 0, trims: [0.0; 2], curvature: None }
    }

    fn flat(&self) -> [DVec2; 2] {
        self.ends.map(|end| end.xz())
    }

    fn length(&self) -> f64 {
        self.flat()[0].distance(self.flat()[1])
    }

    /// A path may wind over itself, so height counts too.
    pub(crate) fn distance_to(&self, point: DVec3) -> f64 {
        let foot = self.foot_near(point).y;
        distance_to(self.flat(), point.xz()) + (foot - point.y).max(point.y - foot - self.height - 1.0).max(0.0)
    }

    pub(crate) fn foot_near(&self, point: DVec3) -> DVec3 {
        self.ends[0].lerp(self.ends[1], nearest_share(self.flat(), point.xz()))
    }

    /// With X along it from its first end, and Z through it.
    pub(crate) fn frame(&self) -> Pose {
        let along = (self.ends[1] - self.ends[0]).with_y(0.0).normalize_or(DVec3::X);
        Pose {
            translation: self.ends[0],
            rotation: DQuat::from_mat3(&DMat3::from_cols(along, DVec3::Y, along.cross(DVec3::Y))),
        }
    }

    /// In that frame, with its foot as it is at `point`.
    pub(crate) fn bounds_near(&self, point: DVec3) -> Bounds {
        let (foot, [start, end]) = (self.foot_near(point).y - self.ends[0].y, self.trims);
        Bounds {
            min: DVec3::new(start, foot, -self.thickness / 2.0),
            max: DVec3::new((self.length() - end).max(start), foot + self.height, self.thickness / 2.0),
        }
    }

    pub(crate) fn is_curved(&self) -> bool {
        self.curvature.is_some()
    }

    pub(crate) fn has_room_for(&self, width: f64) -> bool {
        self.is_curved() || self.length() - self.trims[0] - self.trims[1] >= width - FLUSH
    }

    /// How deep an opening must be. A curve bends away from a flat one.
    pub(crate) fn depth_for(&self, width: f64) -> f64 {
        round_length(self.thickness + self.curvature.map_or(0.0, |it| (it * width * width / 3.0).min(width) + 0.02))
    }

    /// The pose of an opening that is as near as it can be to `point`, with its bottom `sill` over the foot.
    pub(crate) fn seat(&self, point: DVec3, size: DVec2, sill: f64) -> Pose {
        let margins = if self.is_curved() { [0.0; 2] } else { self.trims.map(|trim| trim + size.x / 2.0) };
        let along = self.frame().inverse().point(point).x.min(self.length() - margins[1]).max(margins[0]);
        let foot = self.ends[0].lerp(self.ends[1], along / self.length());
        Pose {
            translation: foot + DVec3::Y * (sill.min((self.height - size.y).max(0.0)) + size.y / 2.0),
            ..self.frame()
        }
    }
}
