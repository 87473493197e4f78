//! Convex polygons in space.

use glam::DVec3;

/// Metres within which a point lies in a plane.
pub(crate) const ON_PLANE: f64 = 1e-4;

#[derive(Clone, Copy)]
pub(crate) struct Plane {
    pub(crate) normal: DVec3,
    pub(crate) offset: f64,
}

impl Plane {
    pub(crate) fn through(point: DVec3, normal: DVec3) -> Self {
        Self { normal, offset: normal.dot(point) }
    }

    /// `None` for a triangle with no area.
    pub(crate) fn of([a, b, c]: [DVec3; 3]) -> Option<Self> {
        Some((b - a).cross(c - a)).filter(|it| it.length() > 1e-8).map(|it| Self::through(a, it.normalize()))
    }

    pub(crate) fn flipped(self) -> Self {
        Self { normal: -self.normal, offset: -self.offset }
    }

    pub(crate) fn height_of(self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.offset
    }

    /// The part of a polygon that is in front of it. That is empty for one which only touches it, or lies in it.
    pub(crate) fn front_of(self, polygon: &[DVec3]) -> Vec<DVec3> {
        if polygon.iter().all(|point| self.height_of(*point) <= ON_PLANE) {
            return Vec::new();
        }
        let mut part = Vec::with_capacity(polygon.len() + 1);
        for (from, to) in sides(polygon) {
            let [a, b] = [from, to].map(|point| self.height_of(point));
            part.extend((a >= -ON_PLANE).then_some(from));
            part.extend((a.min(b) < -ON_PLANE && a.max(b) > ON_PLANE).then(|| from.lerp(to, a / (a - b))));
        }
        part
    }
}

pub(crate) fn sides(polygon: &[DVec3]) -> impl Iterator<Item = (DVec3, DVec3)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

pub(crate) fn area(polygon: &[DVec3]) -> f64 {
    sides(polygon).map(|(from, to)| (from - polygon[0]).cross(to - polygon[0])).sum::<DVec3>().length() / 2.0
}

pub(crate) fn middle(polygon: &[DVec3]) -> DVec3 {
    polygon.iter().sum::<DVec3>() / polygon.len() as f64
}
