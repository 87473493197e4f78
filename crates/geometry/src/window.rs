//! The part of the world that a rectangle of the screen shows.

use glam::{DVec2, DVec3};

use crate::{Bounds, Overlap, View};

/// Planes that face into it, each as a point and a normal: its four sides, and the near plane.
pub struct Window([(DVec3, DVec3); 5]);

impl Window {
    pub fn new(view: &View, low: DVec2, high: DVec2) -> Self {
        let [right, down] = [DVec3::X, DVec3::NEG_Y].map(|axis| view.rotation() * axis);
        let side = |at: DVec2, along: DVec3| (view.unproject(at, 1.0), view.ray(at).direction.cross(along));
        let near = if view.viewpoint().orthographic { DVec3::ZERO } else { view.forward() };
        Self([
            side(low, -down),
            side(high, down),
            side(low, right),
            side(high, -right),
            (view.viewpoint().eye + near * View::NEAR, near),
        ])
    }

    pub(crate) fn overlap_of(&self, bounds: Bounds) -> Overlap {
        self.overlap(bounds.centre(), |normal| normal.abs().dot(bounds.size()) / 2.0)
    }

    /// Of a box with a pose and a size.
    pub fn overlap_of_box(&self, pose: blockyard_level::Pose, size: DVec3) -> Overlap {
        self.overlap(pose.translation, |normal| (pose.rotation.conjugate() * normal).abs().dot(size) / 2.0)
    }

    fn overlap(&self, centre: DVec3, reach_along: impl Fn(DVec3) -> f64) -> Overlap {
        let mut overlap = Overlap::Inside;
        for (point, normal) in self.0 {
            let (inward, reach) = (normal.dot(centre - point), reach_along(normal));
            if inward < -reach {
                return Overlap::Outside;
            }
            overlap = if inward < reach { Overlap::Partly } else { overlap };
        }
        overlap
    }
}
