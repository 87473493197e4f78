use blockyard_level::Pose;
use glam::{BVec3, DMat3, DVec3};

/// Metres within which faces coincide. It is well above the micrometre that lengths are rounded to.
pub const FLUSH: f64 = 2e-5;

/// A box along the world's axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub min: DVec3,
    pub max: DVec3,
}

impl Bounds {
    pub fn point(point: DVec3) -> Self {
        Self { min: point, max: point }
    }

    pub fn around(points: impl IntoIterator<Item = DVec3>) -> Option<Self> {
        points.into_iter().map(Self::point).reduce(Self::union)
    }

    pub fn centred(centre: DVec3, size: DVec3) -> Self {
        Self { min: centre - size / 2.0, max: centre + size / 2.0 }
    }

    /// The bounds of a box of `size` whose centre is at `pose`.
    pub fn of_box(pose: Pose, size: DVec3) -> Self {
        let is_turned = pose.rotation != Pose::IDENTITY.rotation;
        Self::centred(pose.translation, if is_turned { DMat3::from_quat(pose.rotation).abs() * size } else { size })
    }

    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Where they do not overlap, it is flat and on the side of `other` that is nearest.
    pub fn intersection(self, other: Self) -> Self {
        Self { min: self.min.clamp(other.min, other.max), max: self.max.clamp(other.min, other.max) }
    }

    pub fn grown(self, margin: f64) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    pub fn centre(self) -> DVec3 {
        (self.min + self.max) / 2.0
    }

    pub fn size(self) -> DVec3 {
        self.max - self.min
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    pub fn distance_to(self, point: DVec3) -> f64 {
        point.distance(point.max(self.min).min(self.max))
    }

    /// Bit `n` of a corner's index says whether it is at the far end of axis `n`.
    pub fn corners(self) -> [DVec3; 8] {
        std::array::from_fn(|bits| {
            DVec3::select(BVec3::new(bits & 1 != 0, bits & 2 != 0, bits & 4 != 0), self.max, self.min)
        })
    }
}

/// Whether two boxes, each a centre and a size, share any volume. Touching is not overlapping.
pub(crate) fn boxes_overlap(one: (Pose, DVec3), other: (Pose, DVec3)) -> bool {
    let apart = one.0.translation - other.0.translation;
    if one.0.rotation == other.0.rotation {
        return (one.0.rotation.conjugate() * apart).abs().cmplt((one.1 + other.1) / 2.0 - FLUSH).all();
    }
    let [own, others] = [one, other].map(|(pose, _)| [0, 1, 2].map(|axis| pose.axis(axis)));
    let across = own.iter().flat_map(|a| others.iter().map(|b| a.cross(*b))).filter(|axis| axis.length() > 1e-6);
    own.into_iter().chain(others).chain(across.map(DVec3::normalize)).all(|axis| {
        let reach = |axes: [DVec3; 3], size: DVec3| DVec3::from(axes.map(|it| it.dot(axis))).abs().dot(size) / 2.0;
        apart.dot(axis).abs() < reach(own, one.1) + reach(others, other.1) - FLUSH
    })
}
