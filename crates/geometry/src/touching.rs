use glam::DVec3;

use crate::{Body, Bounds, FLUSH};

/// Solids with more edges than this are told apart by their faces alone.
const MOST_EDGE_PAIRS: usize = 4096;

impl Body {
    /// Whether the two meet or overlap. A hole in either counts as filled, and so does any hollow but a room's.
    pub fn touches(&self, other: &Self) -> bool {
        let floats_in =
            |inner: &Self, outer: &Self| inner.corners().into_iter().all(|corner| outer.hollow_holds(corner, FLUSH));
        if !self.bounds().grown(FLUSH).overlaps(other.bounds()) || floats_in(self, other) || floats_in(other, self) {
            return false;
        }
        let is_square_box = |body: &Self| body.form.is_none() && body.pose.rotation == glam::DQuat::IDENTITY;
        if is_square_box(self) && is_square_box(other) {
            return true;
        }
        let [(own, own_normals, own_edges), (others, normals, edges)] = [self, other].map(Self::hull);
        let own_edges = if own_edges.len() * edges.len() > MOST_EDGE_PAIRS { &[] } else { &own_edges[..] };
        let across = own_edges.iter().flat_map(|a| edges.iter().filter_map(|b| a.cross(*b).try_normalize()));
        own_normals.into_iter().chain(normals).chain(across).all(|axis| {
            let [[low, high], [other_low, other_high]] = [&own, &others].map(|points| {
                let places = points.iter().map(|point| point.dot(axis));
                places.fold([f64::MAX, f64::MIN], |[low, high], place| [low.min(place), high.max(place)])
            });
            low <= other_high + FLUSH && other_low <= high + FLUSH
        })
    }

    /// Whether it is a room, with a point of the world inside it and `margin` clear of its walls.
    pub fn hollow_holds(&self, point: DVec3, margin: f64) -> bool {
        let hollow = self.form.as_ref().and_then(|form| form.uncut.hollow);
        hollow.is_some_and(|it| it.grown(-margin).overlaps(Bounds::point(self.pose.inverse().point(point))))
    }

    /// Its corners before cuts, and the directions of its faces and its edges, in the world.
    fn hull(&self) -> (Vec<DVec3>, Vec<DVec3>, Vec<DVec3>) {
        let axes = Vec::from([0, 1, 2].map(|axis| self.pose.axis(axis)));
        let Some(mesh) = self.form.as_ref().map(|form| &form.uncut.mesh) else {
            return (self.corners().into(), axes.clone(), axes);
        };
        (
            mesh.positions.iter().map(|point| self.pose.point(*point)).collect(),
            mesh.triangles.iter().map(|it| self.pose.rotation * mesh.normal(it)).chain(axes).collect(),
            mesh.creases().map(|[from, to]| self.pose.rotation * (to - from)).collect(),
        )
    }
}
