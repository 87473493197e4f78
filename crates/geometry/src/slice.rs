//! A plane that cuts away all on one side of it, for seeing inside.

use blockyard_level::{EntityId, Side};
use glam::DVec3;

use crate::{Body, Bounds, Hit, Ray, Role, Scene};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slice {
    /// The way toward what is cut away.
    pub side: Side,
    /// Where it crosses that axis.
    pub place: f64,
}

impl Slice {
    /// Metres. A face that lies in the plane is kept, and does not flicker.
    const MARGIN: f64 = 0.002;

    /// Metres into what is cut away. It is negative for what is kept.
    pub fn beyond(self, point: DVec3) -> f64 {
        (point[self.side.axis()] - self.place) * self.side.sign() - Self::MARGIN
    }

    pub fn keeps(self, point: DVec3) -> bool {
        self.beyond(point) <= 0.0
    }

    pub fn keeps_some_of(self, bounds: Bounds) -> bool {
        self.keeps(bounds.min) || self.keeps(bounds.max)
    }

    pub fn crosses(self, bounds: Bounds) -> bool {
        self.keeps(bounds.min) != self.keeps(bounds.max)
    }

    /// As [`Scene::cast`], on what is kept. A solid that is cut through is met on its cap.
    pub fn cast(self, scene: &Scene, ray: Ray, accept: impl Fn(EntityId, &Body) -> bool) -> Option<Hit> {
        if self.keeps(ray.origin) {
            return scene.cast(ray, accept).filter(|hit| self.keeps(hit.point));
        }
        let normal = self.side.normal();
        let distance =
            Some(self.beyond(ray.origin) / -ray.direction.dot(normal)).filter(|it| (0.0..1e9).contains(it))?;
        let (point, mut cap) = (ray.at(distance), None);
        scene.search(
            |bounds| bounds.overlaps(Bounds::point(point)),
            |id, body| {
                let has_cap = matches!(body.role, Role::Solid { rendered: true, .. });
                if has_cap && cap.is_none_or(|it: Hit| it.id < id) && accept(id, body) && body.holds(point) {
                    let face = Side::toward(body.pose.rotation.conjugate() * normal).into();
                    cap = Some(Hit { id, distance, point: point - normal * Self::MARGIN, normal, face, cutter: None });
                }
            },
        );
        cap.or_else(|| {
            scene.cast(Ray { origin: point, ..ray }, accept).map(|hit| Hit { distance: distance + hit.distance, ..hit })
        })
    }
}
