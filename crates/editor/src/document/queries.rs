//! Questions about the scene that several tools ask.

use blockyard_geometry::{Body, Bounds, Ray, Role};
use blockyard_level::EntityId;
use glam::DVec3;

use crate::Document;
use crate::document::openings::WIDEST_GAP;

impl Document {
    /// Where the first `reach` metres of `ray` are inside solids, as if nothing were cut, nearest first.
    pub(crate) fn solid_spans(&self, ray: Ray, reach: f64) -> Vec<(EntityId, [f64; 2])> {
        let mut spans = Vec::new();
        self.scene().search(
            |bounds| ray.entry(bounds).is_some_and(|(entry, _)| entry <= reach),
            |id, body| {
                if matches!(body.role, Role::Solid { .. }) {
                    let ahead = body.uncut_spans(ray).into_iter().filter(|[from, to]| *to > 0.0 && *from <= reach);
                    spans.extend(ahead.map(|span| (id, span)));
                }
            },
        );
        spans.sort_by(|a, b| a.1[0].total_cmp(&b.1[0]).then(a.0.cmp(&b.0)));
        spans
    }

    /// The box corners of an entity and of all under it that has substance. An icon has only its origin.
    pub(crate) fn corners_under(&self, id: EntityId) -> impl Iterator<Item = DVec3> + use<> {
        let of = |counts: fn(&Body) -> bool| {
            let bodies = self.level().subtrees([id]).filter_map(|entity| self.scene().body(entity.id));
            Some(Vec::from_iter(bodies.filter(|body| counts(body)).flat_map(Body::corners)))
                .filter(|all| !all.is_empty())
        };
        let corners = of(Body::is_surface).or_else(|| of(|body| !matches!(body.role, Role::Icon | Role::Marker)));
        corners.unwrap_or_else(|| vec![self.level().world_pose(id).translation]).into_iter()
    }

    /// The unlocked cutters that reach into `bounds`, or nearly.
    pub(crate) fn cutters_near(&self, bounds: Bounds) -> Vec<EntityId> {
        let (reach, mut found) = (bounds.grown(2.0 * WIDEST_GAP), Vec::new());
        self.scene()
            .search_cutters(|other| other.overlaps(reach), |id, body| found.extend((!body.locked).then_some(id)));
        found.sort_unstable();
        found
    }
}
