use blockyard_level::Pose;
use glam::DVec3;

use crate::Bounds;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    pub origin: DVec3,
    /// Of unit length.
    pub direction: DVec3,
}

impl Ray {
    pub fn at(self, distance: f64) -> DVec3 {
        self.origin + self.direction * distance
    }

    /// This ray as seen from the frame `pose`.
    pub fn within(self, pose: Pose) -> Self {
        let undo = pose.rotation.conjugate();
        Self { origin: undo * (self.origin - pose.translation), direction: undo * self.direction }
    }

    /// Where the ray meets a plane, from either side.
    pub fn plane_point(self, on_plane: DVec3, normal: DVec3) -> Option<DVec3> {
        let slope = self.direction.dot(normal);
        let distance = (on_plane - self.origin).dot(normal) / slope;
        (slope.abs() > 1e-6 && distance >= 0.0).then(|| self.at(distance))
    }

    /// The share of the way from `from` to `to` at which that line comes nearest to the ray.
    pub fn nearest_share(self, from: DVec3, to: DVec3) -> f64 {
        let across = (to - from).reject_from_normalized(self.direction);
        ((self.origin - from).dot(across) / across.length_squared().max(1e-18)).clamp(0.0, 1.0)
    }

    /// The distance at which the ray enters `bounds`, negative from inside, and the axis it enters along.
    pub fn entry(self, bounds: Bounds) -> Option<(f64, usize)> {
        let (mut enter, mut leave, mut entry_axis) = (f64::NEG_INFINITY, f64::INFINITY, 0);
        for axis in 0..3 {
            let (low, high) = (bounds.min[axis] - self.origin[axis], bounds.max[axis] - self.origin[axis]);
            let speed = self.direction[axis];
            if speed.abs() < 1e-14 {
                if low > 0.0 || high < 0.0 {
                    return None;
                }
                continue;
            }
            let (first, second) = (low / speed, high / speed);
            if first.min(second) > enter {
                (enter, entry_axis) = (first.min(second), axis);
            }
            leave = leave.min(first.max(second));
        }
        (enter <= leave && leave >= 0.0).then_some((enter, entry_axis))
    }

    /// A quicker [`Self::entry`] for many bounds, each grown by `margin`.
    pub(crate) fn entries(self, margin: f64) -> impl Fn(Bounds) -> Option<f64> {
        // With no infinity, a ray that lies in a side of the bounds makes no NaN.
        let slowness = self.direction.recip().clamp(DVec3::splat(-1e30), DVec3::splat(1e30));
        let [low, high] = [self.origin + margin, self.origin - margin];
        move |bounds| {
            let [first, second] = [(bounds.min - low) * slowness, (bounds.max - high) * slowness];
            let (enter, leave) = (first.min(second).max_element(), first.max(second).min_element());
            (enter <= leave && leave >= 0.0).then_some(enter)
        }
    }

    /// Where the ray's whole line meets a counter-clockwise triangle, and whether that is from its front.
    pub fn crossing(self, [a, b, c]: [DVec3; 3]) -> Option<(f64, bool)> {
        let normal = (b - a).cross(c - a);
        let slope = self.direction.dot(normal);
        let distance = (a - self.origin).dot(normal) / slope;
        let point = self.at(distance);
        // The slack keeps a ray from slipping between two triangles that share an edge.
        let slack = -1e-9 * normal.length_squared();
        let inside =
            [(a, b), (b, c), (c, a)].iter().all(|&(from, to)| (to - from).cross(point - from).dot(normal) >= slack);
        (slope.abs() > 1e-12 * normal.length() && inside).then_some((distance, slope < 0.0))
    }
}
