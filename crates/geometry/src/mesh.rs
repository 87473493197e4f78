use blockyard_level::Face;
use glam::DVec3;

/// A closed surface whose triangles are counter-clockwise from outside.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    pub positions: Vec<DVec3>,
    pub triangles: Vec<Triangle>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Triangle {
    pub corners: [u32; 3],
    /// The side of the box that this belongs to. Bevels belong to none.
    pub face: Option<Face>,
    /// Whether the edge from each corner to the next is a crease, and so is drawn as a line.
    pub creases: [bool; 3],
}

impl Mesh {
    pub fn points(&self, triangle: &Triangle) -> [DVec3; 3] {
        triangle.corners.map(|corner| self.positions[corner as usize])
    }

    pub fn normal(&self, triangle: &Triangle) -> DVec3 {
        let [a, b, c] = self.points(triangle);
        (b - a).cross(c - a).normalize_or(DVec3::Y)
    }

    pub fn volume(&self) -> f64 {
        self.triangles.iter().map(|triangle| self.points(triangle)).map(|[a, b, c]| a.dot(b.cross(c))).sum::<f64>()
            / 6.0
    }

    pub(crate) fn add_point(&mut self, position: DVec3) -> u32 {
        self.positions.push(position);
        self.positions.len() as u32 - 1
    }

    /// Adds a flat convex polygon. `is_crease` is asked about the edge that leaves each corner.
    pub(crate) fn add_polygon(&mut self, corners: &[u32], face: Option<Face>, is_crease: impl Fn(usize) -> bool) {
        let last = corners.len() - 1;
        self.triangles.extend((1..last).map(|next| Triangle {
            corners: [corners[0], corners[next], corners[next + 1]],
            face,
            creases: [next == 1 && is_crease(0), is_crease(next), next + 1 == last && is_crease(last)],
        }));
    }
}
