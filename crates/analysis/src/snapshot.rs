use blockyard_geometry::{Body, Bounds, Collision, Ray, Scene};
use blockyard_level::{Entity, EntityId, Level, Player};
use glam::DVec3;

/// A level with its scene, as they were at one moment.
#[derive(Default)]
pub struct Snapshot {
    pub level: Level,
    pub scene: Scene,
}

impl Snapshot {
    pub(crate) fn player(&self) -> Player {
        self.level.world().player
    }

    /// The entities that have components and a place, in the order of their ids.
    pub(crate) fn fixtures(&self) -> impl Iterator<Item = &Entity> {
        self.scene.fixtures_where(|_| true).into_iter().filter_map(|(id, _)| Some(&**self.level.get(id)?))
    }

    pub fn starts(&self) -> Vec<EntityId> {
        self.fixtures().filter(|it| it.components().player_start.is_some()).map(|it| it.id).collect()
    }

    pub fn scenarios(&self) -> impl Iterator<Item = EntityId> {
        self.scene.diagrams().filter(|id| self.level.get(*id).is_some_and(|it| it.components().scenario.is_some()))
    }

    pub(crate) fn areas(&self) -> Vec<(EntityId, &Body)> {
        let areas = self.fixtures().filter(|it| it.components().area.is_some());
        areas.filter_map(|it| Some((it.id, self.scene.body(it.id)?))).collect()
    }

    pub(crate) fn bounds_of(&self, id: EntityId) -> Bounds {
        let own = self.scene.body(id).filter(|_| self.level.get(id).is_some_and(|it| it.group.is_none()));
        own.map_or_else(|| self.scene.subtree_bounds(&self.level, id), Body::bounds)
    }

    pub(crate) fn name(&self, id: EntityId) -> String {
        self.level.name_of(Some(id))
    }

    /// What someone at `feet` would land on, and where.
    pub(crate) fn floor_under(&self, feet: DVec3) -> Option<(EntityId, DVec3)> {
        let ray = Ray { origin: feet + DVec3::Y * self.player().step.max(0.05), direction: DVec3::NEG_Y };
        let (distance, id) = blockyard_play::first_hit(&self.scene, ray, f64::MAX, |_, body| collides(body))?;
        Some((id, ray.at(distance)))
    }

    /// A solid that has a point inside it, of those that `counts` passes.
    pub(crate) fn solid_at(&self, point: DVec3, counts: impl Fn(EntityId, &Body) -> bool) -> Option<EntityId> {
        let found = std::cell::Cell::new(None);
        self.scene.search(
            |bounds| found.get().is_none() && bounds.overlaps(Bounds::point(point)),
            |id, body| {
                if body.is_solid() && counts(id, body) && body.holds(point) {
                    found.set(Some(id));
                }
            },
        );
        found.get()
    }
}

pub(crate) fn collides(body: &Body) -> bool {
    body.collision() != Collision::None
}

/// Whether feet at a point are in an area. One that is drawn on a floor begins exactly at the feet.
pub(crate) fn is_in_area(area: &Body, feet: DVec3) -> bool {
    let point = feet + DVec3::Y * 0.25;
    area.holds(point) || area.hollow_holds(point, 0.0)
}
