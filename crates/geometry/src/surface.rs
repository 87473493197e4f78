//! Bodies that are too many triangles to go through one by one: imported meshes and terrain.

use std::cell::Cell;

use blockyard_level::Pose;
use glam::DVec3;

use crate::{Body, Bounds, Patch, Ray, Role};

impl Body {
    /// Where the origin of a mesh or of terrain is in the world. Their boxes are not centred on it.
    pub fn origin(&self) -> Pose {
        self.pose * Pose::at(-self.centre_from_origin())
    }

    fn centre_from_origin(&self) -> DVec3 {
        match &self.role {
            Role::Prop(prop) => prop.model.extent().0,
            Role::Ground(terrain) => Patch::whole(terrain).bounds(terrain).centre(),
            _ => DVec3::ZERO,
        }
    }

    /// Visits the triangles in boxes that pass `wanted`, with whether each is two-sided. All are in the body's frame.
    fn search_triangles(&self, wanted: impl Fn(Bounds) -> bool, mut visit: impl FnMut([DVec3; 3], bool)) {
        match &self.role {
            Role::Prop(prop) => prop.search(wanted, visit),
            Role::Ground(terrain) => {
                let centre = self.centre_from_origin();
                let wanted = |Bounds { min, max }| wanted(Bounds { min: min - centre, max: max - centre });
                Patch::whole(terrain)
                    .search(terrain, &wanted, &mut |points| visit(points.map(|point| point - centre), false));
            }
            _ => {}
        }
    }

    /// The triangles of a mesh or of terrain that may reach into `region`. Both are in the world.
    pub fn triangles_within(&self, region: Bounds) -> Vec<[DVec3; 3]> {
        let (local, mut found) =
            (Bounds::of_box(self.pose.inverse() * Pose::at(region.centre()), region.size()), Vec::new());
        self.search_triangles(
            |bounds| bounds.overlaps(local),
            |points, _| {
                let is_near = Bounds::around(points).is_some_and(|bounds| bounds.overlaps(local));
                found.extend(is_near.then(|| points.map(|point| self.pose.point(point))));
            },
        );
        found
    }

    /// The height of the highest corner of a mesh or of terrain that is inside `region`.
    pub fn highest_corner_within(&self, region: Bounds) -> Option<f64> {
        let highest = Cell::new(None::<f64>);
        let may_beat =
            |bounds: Bounds| bounds.overlaps(region) && highest.get().is_none_or(|best| bounds.max.y > best + 1e-6);
        self.search_triangles(
            |local| may_beat(Bounds::of_box(self.pose * Pose::at(local.centre()), local.size())),
            |points, _| {
                let corners = points.into_iter().map(|point| self.pose.point(point));
                corners
                    .filter(|corner| may_beat(Bounds::point(*corner)))
                    .for_each(|corner| highest.set(Some(corner.y)));
            },
        );
        highest.get()
    }

    /// The distance to the nearest triangle that can be seen along a ray in the body's frame, and its normal on that side.
    pub(crate) fn cast_triangles(&self, ray: Ray) -> Option<(f64, DVec3)> {
        let nearest = Cell::new(None::<(f64, DVec3)>);
        let reach = || nearest.get().map_or(f64::INFINITY, |(distance, _)| distance);
        self.search_triangles(
            |bounds| ray.entry(bounds).is_some_and(|(entry, _)| entry <= reach()),
            |points @ [a, b, c], two_sided| {
                if let Some((distance, is_front)) = ray.crossing(points)
                    && (is_front || two_sided)
                    && (0.0..reach()).contains(&distance)
                {
                    let normal = (b - a).cross(c - a).normalize_or(DVec3::Y);
                    nearest.set(Some((distance, if is_front { normal } else { -normal })));
                }
            },
        );
        nearest.get()
    }
}
