use blockyard_level::Face;
use glam::DVec3;
use rustc_hash::FxHashMap;

use crate::Ray;

/// The cosine between the normals of triangles that lie in one plane.
const FLAT: f64 = 0.999_99;

/// A closed surface whose triangles are counter-clockwise from outside.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Mesh {
    pub positions: Vec<DVec3>,
    pub triangles: Vec<Triangle>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Triangle {
    pub corners: [u32; 3],
    /// Bevels belong to none.
    pub face: Option<Face>,
    /// Whether the edge from each corner to the next is a crease, and so is drawn as a line.
    pub creases: [bool; 3],
    /// Which of the body's cuts made it, in which case `face` is that cutter's.
    pub cut: Option<u32>,
    /// In the mesh that shows a room from above, whether it is of the ceiling. The rest is closed without those.
    pub ceiling: Option<Ceiling>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ceiling {
    /// Its top, which casts a shadow but lets the view and clicks through.
    Lid,
    Seen,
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

    pub(crate) fn append(&mut self, other: Self) {
        let first = self.positions.len() as u32;
        self.positions.extend(other.positions);
        self.triangles.extend(
            other.triangles.into_iter().map(|it| Triangle { corners: it.corners.map(|corner| corner + first), ..it }),
        );
    }

    /// Adds a flat polygon, all of which can be seen from its first corner.
    pub(crate) fn add_polygon(&mut self, corners: &[u32], face: Option<Face>) {
        let fan = corners[1..].windows(2).map(|pair| [corners[0], pair[0], pair[1]]);
        self.triangles.extend(fan.map(|corners| Triangle {
            corners,
            face,
            creases: [false; 3],
            cut: None,
            ceiling: None,
        }));
    }

    /// Marks the edges across which the surface bends.
    pub(crate) fn with_creases(self) -> Self {
        self.with_creases_past(FLAT)
    }

    /// Only those whose normals are less alike than this cosine.
    pub(crate) fn with_creases_past(mut self, cosine: f64) -> Self {
        let edges = |[a, b, c]: [u32; 3]| [(a, b), (b, c), (c, a)];
        let normals: Vec<_> = self.triangles.iter().map(|triangle| self.normal(triangle)).collect();
        let with_normals = self.triangles.iter().zip(&normals);
        let beside: FxHashMap<_, _> =
            with_normals.flat_map(|(it, normal)| edges(it.corners).map(|edge| (edge, *normal))).collect();
        for (triangle, normal) in self.triangles.iter_mut().zip(normals) {
            let bends = |(from, to)| beside.get(&(to, from)).is_none_or(|other| normal.dot(*other) < cosine);
            triangle.creases = edges(triangle.corners).map(bends);
        }
        self
    }

    /// Whether two neighbouring triangles with these normals have a crease between them.
    pub(crate) fn bends(one: DVec3, other: DVec3) -> bool {
        one.dot(other) < FLAT
    }

    /// Each crease once, as its two ends.
    pub fn creases(&self) -> impl Iterator<Item = [DVec3; 2]> {
        self.triangles.iter().flat_map(move |triangle| {
            let edges = (0..3).filter(|edge| triangle.creases[*edge]);
            let ends = edges.map(|edge| [triangle.corners[edge], triangle.corners[(edge + 1) % 3]]);
            ends.filter(|[from, to]| from < to).map(move |ends| ends.map(|end| self.positions[end as usize]))
        })
    }

    /// The stretches of a ray's whole line that are inside the mesh, in order.
    pub(crate) fn spans(&self, ray: Ray) -> Vec<[f64; 2]> {
        let mut crossings: Vec<_> = self.triangles.iter().filter_map(|it| ray.crossing(self.points(it))).collect();
        crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (mut spans, mut entered) = (Vec::new(), None);
        for (distance, is_front) in crossings {
            match is_front {
                true => entered = entered.or(Some(distance)),
                false => spans.extend(entered.take().map(|entered| [entered, distance])),
            }
        }
        spans
    }
}
