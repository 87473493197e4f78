//! Which points of the polys that are being edited those same polys hide. Other solids hide none, as with an outline.

use blockyard_geometry::{Ray, Slice, View};
use glam::{DVec2, DVec3, UVec2};

use crate::selection::elements::Part;

/// Cells across the view, and down it.
const CELLS: u32 = 48;

pub(crate) struct Occlusion {
    pub(crate) seen_by: (View, Option<Slice>, bool),
    triangles: Vec<[DVec3; 3]>,
    /// The triangles that may cover each cell.
    cells: Vec<Vec<u32>>,
}

impl Occlusion {
    /// The last of `seen_by` says whether faces are seen through.
    pub(crate) fn new(parts: &[Part], seen_by @ (view, _, is_x_ray): (View, Option<Slice>, bool)) -> Self {
        let mut new = Self { seen_by, triangles: Vec::new(), cells: vec![Vec::new(); (CELLS * CELLS) as usize] };
        for part in parts.iter().filter(|_| !is_x_ray) {
            let points = Vec::from_iter((0..part.poly.vertices().len()).map(|vertex| part.point(vertex)));
            let spots = Vec::from_iter(points.iter().map(|point| view.project(*point)));
            for triangle in part.poly.triangles() {
                let (corners @ [a, b, c], spots) = (triangle.map(|it| points[it]), triangle.map(|it| spots[it]));
                let [low, high] = match spots {
                    _ if (b - a).cross(c - a).dot(view.sight_line(a)) >= 0.0 => continue,
                    [None, None, None] => continue,
                    [Some(a), Some(b), Some(c)] => [a.min(b).min(c) - 1.0, a.max(b).max(c) + 1.0],
                    _ => [DVec2::ZERO, view.size()],
                };
                if high.cmpge(DVec2::ZERO).all() && low.cmple(view.size()).all() {
                    let [low, high] = [low, high].map(|at| new.cell(at));
                    for cell in
                        (low.y..=high.y).flat_map(|row| (low.x..=high.x).map(move |column| row * CELLS + column))
                    {
                        new.cells[cell as usize].push(new.triangles.len() as u32);
                    }
                    new.triangles.push(corners);
                }
            }
        }
        new
    }

    fn cell(&self, at: DVec2) -> UVec2 {
        (at / self.seen_by.0.size() * f64::from(CELLS)).as_uvec2().min(UVec2::splat(CELLS - 1))
    }

    /// Where a point is on the screen, unless it is off it, hidden or sliced away.
    pub(crate) fn spot(&self, point: DVec3) -> Option<DVec2> {
        let (view, slice, _) = &self.seen_by;
        let is_kept = |point| slice.is_none_or(|slice| slice.keeps(point));
        let at = view
            .project(point)
            .filter(|at| at.cmpge(DVec2::ZERO).all() && at.cmple(view.size()).all() && is_kept(point))?;
        let (ray, cell) = (Ray { origin: point, direction: -view.sight_line(point) }, self.cell(at));
        let reach = if view.viewpoint().orthographic { f64::MAX } else { point.distance(view.viewpoint().eye) };
        let mut crossings = self.cells[(cell.y * CELLS + cell.x) as usize]
            .iter()
            .filter_map(|it| ray.crossing(self.triangles[*it as usize]));
        (!crossings.any(|(distance, _)| (5e-4..reach).contains(&distance) && is_kept(ray.at(distance)))).then_some(at)
    }
}
