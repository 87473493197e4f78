use glam::DVec3;

/// All that is behind a plane.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct HalfSpace {
    /// On the plane, counter-clockwise from outside. A map holds these, so they are corners of the solid where they can be.
    pub points: [DVec3; 3],
    pub normal: DVec3,
}

impl HalfSpace {
    /// `None` if the points are in line.
    pub fn through(points @ [a, b, c]: [DVec3; 3]) -> Option<Self> {
        let across = (b - a).cross(c - a);
        (across.length() > 1e-12 && across.is_finite()).then(|| Self { points, normal: across.normalize() })
    }

    /// In front of the plane.
    pub fn height(&self, point: DVec3) -> f64 {
        (point - self.points[0]).dot(self.normal)
    }

    pub(super) fn opposite(self) -> Self {
        let [a, b, c] = self.points;
        Self { points: [a, c, b], normal: -self.normal }
    }

    /// The lowest and the highest of some points.
    pub fn heights(&self, points: &[DVec3]) -> [f64; 2] {
        points
            .iter()
            .map(|point| self.height(*point))
            .fold([f64::MAX, f64::MIN], |[low, high], it| [low.min(it), high.max(it)])
    }

    /// What it holds of a convex polygon. A corner that is `near` the plane is on it.
    pub(super) fn clip(&self, polygon: &[DVec3], near: f64) -> Vec<DVec3> {
        let mut kept = Vec::with_capacity(polygon.len() + 1);
        for (from, to) in polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1)) {
            let (start, end) = (self.height(from), self.height(to));
            kept.extend((start <= near).then_some(from));
            if start.min(end) < -near && start.max(end) > near {
                kept.push(from + (to - from) * (start / (start - end)));
            }
        }
        kept
    }
}

/// What `all` leave of one plane, within `reach` of `middle`. Clipping stays exact where planes are nearly parallel.
pub fn face_polygon(face: &HalfSpace, all: &[HalfSpace], (middle, reach): (DVec3, f64), near: f64) -> Vec<DVec3> {
    let ((across, up), centre) = (face.normal.any_orthonormal_pair(), middle - face.normal * face.height(middle));
    let square = [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)];
    let mut polygon: Vec<_> = square.map(|(x, y)| centre + (across * x + up * y) * reach).into();
    for other in all {
        if other.heights(&polygon)[1] > near {
            polygon = other.clip(&polygon, near);
        }
    }
    polygon
}

pub(super) fn area(polygon: &[DVec3]) -> f64 {
    let spokes = polygon.windows(2).skip(1).map(|pair| (pair[0] - polygon[0]).cross(pair[1] - polygon[0]));
    spokes.sum::<DVec3>().length() / 2.0
}
